package meshfile

import (
	"encoding/binary"
	"math"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
)

func binarySTL(header string, count uint32, coordinates ...float32) string {
	data := binary.LittleEndian.AppendUint32([]byte(header+strings.Repeat(" ", headerSize-len(header))), count)
	for ; len(coordinates) > 0; coordinates = coordinates[9:] {
		data, _ = binary.Append(append(data, make([]byte, 12)...), binary.LittleEndian, coordinates[:9])
		data = append(data, 0, 0)
	}
	return string(data)
}

// Each of these is a rectangle of 2 by 3.
var (
	corners = []float32{0, 0, 0, 2, 0, 0, 2, 3, 0, 0, 0, 0, 0, 3, 0, 2, 3, 0}
	stl     = "solid a b\nfacet normal nan nan nan\n outer loop\n  vertex 0 0 0\n  vertex 2.0e+00 0 0\n  vertex 2 3 0\n endloop\nendfacet\nendsolid\n" +
		"solid\nfacet normal 0 0 1\n outer loop\n\tvertex\t0 0 0\n  vertex 0 3,0 0\n  vertex 2 3 0\n endloop\nendfacet\nendsolid a b"
	obj = "# solid\nmtllib a.mtl\no a\nv 0 0 0\nv 2 0 0 1 0 0\nv 2 3 0 # a corner\nv 0 3 0\nvn 0 0 1\nvt 0 0\nusemtl b\nl 1 2\nf 1/1/1 2//1 \\\n -2/1 -1\nv 9 9 9\n"
)

func area(m *Mesh) (sum float64) {
	for i := 0; i < len(m.Indices); i += 3 {
		sum += m.area(m.Indices[i], m.Indices[i+1], m.Indices[i+2]).Len() / 2
	}
	return sum
}

func TestEveryFormReads(t *testing.T) {
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(obj)
	for name, text := range map[string]string{
		"binary":               binarySTL("", 2, corners...),
		"binary, called solid": binarySTL("solid a\nfacet normal", 2, corners...),
		"binary, padded":       binarySTL("solid", 2, corners...) + "\r\n",
		"text":                 stl,
		"text, from Windows":   "\ufeff" + strings.ToUpper(strings.ReplaceAll(stl, "\n", "\r\n")),
		"OBJ":                  obj,
		"OBJ, in UTF-16":       wide,
		"OBJ, faces first":     "f 1 2 3 4\rv 0 0 0\rv 2 0 0\rv 2 3 0\rv 0 3 0",
		// A fan from the first corner of this U would cover its notch.
		"OBJ, concave": "v 0 0 0\nv 3 0 0\nv 3 2.5 0\nv 2 2.5 0\nv 2 1 0\nv 1 1 0\nv 1 2.5 0\nv 0 2.5 0\nf 3 4 5 6 7 8 1 2",
	} {
		if m, err := Parse([]byte(text)); err != nil || area(m) != 6 {
			t.Errorf("%s: %v, with an area of %v", name, err, area(m))
		}
	}
}

func TestBadFiles(t *testing.T) {
	for text, want := range map[string]string{
		"":                                          "has no faces",
		binarySTL("solid", 4e9, corners...):         "claims 4000000000 triangles, and has room for 2",
		binarySTL("", 2, corners...)[:150]:          "is truncated",
		binarySTL("", 0, corners...):                "goes on after them",
		stl[:len(stl)-40]:                           "truncated",
		strings.TrimSuffix(stl, "endsolid a b"):     "does not end with endsolid",
		strings.Replace(stl, "2 3 0", "2 NaN 0", 1): `line 6: "NaN" is not a number`,
		binarySTL("", 1, 0, 0, 0, 1, 0, 0, 0, float32(math.NaN()), 0): "triangle 1 has the vertex [0, NaN, 0]",
		obj + "f 1 2 6":  `line 15: the face names the vertex "6", and the file has 5`,
		obj + "f 0 1 2":  `the vertex "0"`,
		obj + "f 1 2 -6": `the vertex "-6"`,
		obj + "f 1 2":    "three vertices",
		obj + "v 1 2":    "three coordinates",
	} {
		if _, err := Parse([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v; want %q", err, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{binarySTL("solid", 2, corners...), stl, obj} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if m, err := Parse(data); err == nil && (len(m.Indices)%3 != 0 || math.IsNaN(area(m))) {
			t.Errorf("%d indices, with an area of %v", len(m.Indices), area(m))
		}
	})
}
