package particlecsv

import (
	"encoding/binary"
	"errors"
	"fmt"
	"image/color"
	"math"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf16"

	"github.com/mote-engine/mote/internal/fmath"
)

func inUTF16(order binary.AppendByteOrder, text string) string {
	var data []byte
	for _, unit := range utf16.Encode([]rune(text)) {
		data = order.AppendUint16(data, unit)
	}
	return string(data)
}

const clean = "x,y,material\n1.5,-2,café\n1234.5,0.25,=b\n"

var savedForms = map[string]string{
	"clean":           clean,
	"BOM and CRLF":    "\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
	"CR":              strings.ReplaceAll(clean, "\n", "\r"),
	"UTF-16":          inUTF16(binary.LittleEndian, "\ufeff🙂\n"+strings.ReplaceAll(clean, ",", "\t")),
	"unmarked UTF-16": inUTF16(binary.BigEndian, clean),
	"Windows-1252":    strings.ReplaceAll(clean, "é", "\xe9"),
	"semicolons":      "x;y;material;;\n1,5;-2;café;;\n;;;;\n1.234,5;0,25;'=b;;",
	"sep line":        "sep=:\n" + strings.ReplaceAll(clean, ",", ":"),
	"titles":          "Positions in x and y,,\n\"unclosed\n\n" + clean + "\n# the end\n",
	"header's form":   " Material , \"Y\" ,X\ncafé, \u22122 ,+1.5\n\"=b\",2.5E-1,\"1,234.5\"\n",
	"quoted commas":   "x,y,material\n\"1,5\",-2,café\n\"1\u00a0234,5\",\"0,25\",=b\n",
	"aligned":         "# x   y  material\n  1.5  -2  café\n1234.5 .25\t=b \n",
	"row numbers":     ",x,y,material\n0,1.5,-2,café\n,x,y,material\n1,1234.5,0.25,=b\n",
	"steps":           "step,x,y,material\n9,0,0,a\n9,0,0,a\n9,0,0,a\n10,1.5,-2,café\n9,0,0,a\n10,1234.5,0.25,=b\n",
	"times":           "time,x,y,z,material\n0,0,0,0,a\n0.1,1.5,-2,0,café\n0.1,1234.5,0.25,0,=b\n",
}

func TestSavedFormsReadAlike(t *testing.T) {
	for name, text := range savedForms {
		table, err := Read(iotest.OneByteReader(strings.NewReader(text)), 2, 2)
		if err != nil {
			t.Errorf("%s: %v", name, err)
			continue
		}
		got := ""
		for _, row := range table.Rows {
			got += fmt.Sprint(row.values[:2], table.Materials[row.Material])
		}
		if want := "[1.5 -2]café[1234.5 0.25]=b"; got != want {
			t.Errorf("%s: read %s, want %s", name, got, want)
		}
	}
}

var refusals = map[string]string{
	"":                              "has no header",
	"1,2\n3,4\n":                    "has no header",
	"PK\x03\x04\x00":                "line 1: is not text",
	"title\nx,y,raduis\n":           `line 2, column 3: "raduis" is not a known column`,
	"x,vx\n":                        "line 1: has no column y",
	"x,y,X\n":                       `line 1, column 3: "X" repeats column 1`,
	"x,y\n1\n":                      "line 2: has 1 of the header's 2 cells",
	"x,y\n1,5,2,5\n":                `line 2, column 3: "2" is past`,
	"x,,y\n1,2,3\n":                 `line 2, column 2: "2" is in a column with no name`,
	"x,y\r\n\r\n1,\r\n":             "line 3, column y: is empty",
	"x,y\n1,NaN\n":                  `line 2, column y: "NaN" is not a finite`,
	"x,y\n#DIV/0!,1\n":              `line 2, column x: "#DIV/0!" is not a finite`,
	"x,y\n1e39,0\n":                 `line 2, column x: "1e39" is too large`,
	"x,y,z\n1,2,3\n":                "line 2, column z: is 3 in a world of 2",
	"x\ty\n1,234\t2\n":              `line 2, column x: "1,234" is ambiguous`,
	"x;y\n1.234;2\n":                `line 2, column x: "1.234" is ambiguous`,
	"x;y\n1.234;2,5\n":              `line 2, column y: "2,5" has a different decimal mark`,
	"x,y\n1,\"2\n3,4\n":             "line 2, column 2: has a quote that is never closed",
	"x,y,color\n1,2,#12345\n":       `line 2, column color: "#12345" is not a known color`,
	"x,y\n1,2\n1,2\n1,2\n":          "line 4: is past the 2 particles",
	"step,x,y\n0,1,2\n0,1,2\n0,1,2": "line 4: is past the 2 particles",
}

func TestRefusalsNameThePlaceAndCause(t *testing.T) {
	check := func(text, want string) {
		if _, err := Read(strings.NewReader(text), 2, 2); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%.40q: error = %v, want %s", text, err, want)
		}
	}
	for text, want := range refusals {
		check(text, want)
	}
	check("x,y\n"+strings.Repeat("1", maxLine+1), "line 2: is longer than")
}

func TestFloat32RoundTrips(t *testing.T) {
	random, values := fmath.NewRand(1, 0), []float32{}
	var text strings.Builder
	text.WriteString("x,y\n")
	for len(values) < 5000 {
		if v := math.Float32frombits(uint32(random.Uint64())); math.Abs(float64(v)) <= math.MaxFloat32 {
			values = append(values, v)
			fmt.Fprintf(&text, "%v,0\n", v)
		}
	}
	table, err := Read(strings.NewReader(text.String()), 2, len(values))
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range values {
		if got, _ := table.Rows[i].Number(X); got != float64(want) {
			t.Fatalf("read %v, want %v", got, want)
		}
	}
}

func TestColors(t *testing.T) {
	for text, want := range map[string]color.NRGBA{
		"#F80": {255, 136, 0, 255}, "#10203040": {16, 32, 48, 64}, "RebeccaPurple": {102, 51, 153, 255},
		"rgb(1, 2, 3)": {1, 2, 3, 255}, "rgba(1,2,3,0.2)": {1, 2, 3, 51}, "rgb(100% 0 0 / 20%)": {255, 0, 0, 51},
		"hsl(120, 100%, 50%)": {0, 255, 0, 255}, "transparent": {},
	} {
		table, err := Read(strings.NewReader("color;x;y\n"+text+";0;0"), 2, 1)
		if err != nil {
			t.Fatal(err)
		}
		if got, ok := table.Rows[0].Color(); !ok || got != want {
			t.Errorf("%s = %v, want %v", text, got, want)
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, text := range savedForms {
		f.Add(text)
	}
	for text := range refusals {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		table, err := Read(strings.NewReader(text), 2, 8)
		if err != nil {
			if _, ok := errors.AsType[*Error](err); !ok {
				t.Fatalf("%v names no place", err)
			}
			return
		}
		for _, row := range table.Rows {
			for column := range Mass + 1 {
				if value, ok := row.Number(column); math.IsNaN(value) || math.IsInf(value, 0) || !ok && column <= Y {
					t.Fatalf("line %d has %v = %v, %v", row.Line, column, value, ok)
				}
			}
		}
	})
}
