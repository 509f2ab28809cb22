package maze_test

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/mote-engine/mote/maze"
)

func read(t *testing.T, text string) *maze.Maze {
	t.Helper()
	m, err := maze.Read(strings.NewReader(text))
	if err != nil {
		t.Fatalf("%q: %v", text, err)
	}
	return m
}

// sketch writes a maze on one line.
func sketch(m *maze.Maze) string {
	var out strings.Builder
	rows, cols := m.Size()
	for row := range rows {
		for col := range cols {
			symbol := "."
			switch c := (maze.Cell{Row: row, Col: col}); {
			case m.Wall(c):
				symbol = "#"
			case c == m.Start():
				symbol = "S"
			case slices.Contains(m.Goals(), c):
				symbol = "G"
			}
			out.WriteString(symbol)
		}
		out.WriteString("/")
	}
	return out.String()
}

var spellings = []string{
	"1001\n1010\n1100",
	"\ufeff\r\n1001 \r\n1010\r\n\r\n1100\r\n\r\n\x1a",
	"1001\r1010\r1100\r",
	"1\xa00\xa00\xa01\n1\xa00\xa01\xa00\n1\xa01\xa00\xa00", // no-break spaces in Windows-1252
	"\xff\xfe" + strings.Join(strings.Split("1001\r\n1010\r\n1100", ""), "\x00") + "\x00",
	"1, 0, 0, 1\n1, 0, 1, 0\n1, 1, 0, 0\n",
	"sep=;\n1;0;0;1\n1;0;1;0\n1;1;0;0\n;;;\n",
	"# my maze\n1 S 0 1\n1\t0\t1\t0\n1 1 0 G\n",
	`"1","0","0","1"` + "\n" + `"1","0","1","0"` + "\n" + `"1","1","0","0"`,
	"1.0e+00 0.0 0. 1\n1 0 1 0\n1 1 0 0",
	"{1,0,0,1},\n{1,0,1,0},\n{1,1,0,0}",
	"int maze[3][4] =\n{\n {1,0,0,1}, // row 0\n /* 1 */ {1,0,1,0},\n {1,1,0,0}\n};\nint x;",
	"m := [3][4]int{{1,0,0,1},{1,0,1,0},{1,1,0,0}}",
	"```\nmaze = np.array([[1, 0, 0, 1],  # top\n [1, 0,\n 1, 0], [1, 1, 0, 0]])\n```",
	`["1001", "1010", "1100"]`,
	"#..#\n#.#.\n##..\n",
	"  #S #\n  # # \n  ## G\n",
	"# . . #\n# . # .\n# # . .\n",
	"#,,,#\n#,,#,\n#,#,,\n",
	"maze = [\n \"#  #\",\n \"# # \",\n \"##  \",\n]",
	"[['#',' ',' ','#'],\n['#',' ','#',' '],\n['#','#',' ',' ']]",
	"type octile\nheight 3\nwidth 4\nmap\n@.GO\nTSW.\n@@S.\n",
}

func TestSpellings(t *testing.T) {
	for _, text := range spellings {
		if got := sketch(read(t, text)); got != "#S.#/#.#./##.G/" {
			t.Errorf("%q reads as %s", text, got)
		}
	}
}

func TestTrimmedSpacesAreOpenWithAWarning(t *testing.T) {
	m := read(t, "####\n#S\n#G #\n####\n")
	if got := sketch(m); got != "####/#S../#G.#/####/" || len(m.Warnings()) != 1 {
		t.Errorf("got %s, warning %q", got, m.Warnings())
	}
}

const mouse = `
o---o---o---o
| G   G |   |
o   o---o . o
|   .     S |
o---o---o---o
`

func TestMicromouseCountsCells(t *testing.T) {
	m := read(t, mouse)
	if got := sketch(m); got != "GG./..S/" || !m.Fenced() {
		t.Fatalf("got %s", got)
	}
	want := []maze.Cell{{Row: 1, Col: 2}, {Row: 1, Col: 1}, {Row: 1, Col: 0}, {Row: 0, Col: 0}}
	if got := run(t, m, maze.BreadthFirst).Path(); !slices.Equal(got, want) {
		t.Errorf("path %v, want %v", got, want)
	}
}

func TestFaults(t *testing.T) {
	const header = "type octile\nheight 2\nwidth 2\nmap\n"
	for text, want := range map[string]string{
		"":                                     "holds no maze",
		"111\n10\n111":                         "line 2: row 1 has a length of 2 where others have 3",
		"\n1111\n101\n111":                     "line 2: row 0 has a length of 4",
		"###\n#.\n###":                         "row 1 has a length of 2",
		"###\n#  #\n###":                       "row 1 has a length of 4",
		"111\n121":                             "line 2: row 1, column 1 is '2'",
		"S0\n0S":                               "row 1, column 1 is a second start",
		"11\n11":                               "no open cell",
		"\x89PNG\x00\x00":                      "is not text",
		"+--+\n|  |":                           "cut short",
		"+--+--+\n|  |  |\n+--+":               "line 3: the line of posts at row 0",
		"+--+\n|x |\n+--+":                     "row 0, column 0",
		header + "..\n":                        "1 rows where the header says 2",
		header + "..\n...":                     "line 6: row 1 has a length of 3",
		header + "..\n.?":                      "row 1, column 1 is '?'",
		"type x\nheight 9999\nwidth 9999\nmap": "the limit",
	} {
		if _, err := maze.Read(strings.NewReader(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestSamples(t *testing.T) {
	const folder = "../../shared/data/mazes"
	files, err := os.ReadDir(folder)
	if errors.Is(err, fs.ErrNotExist) {
		t.Skip("no sample mazes")
	}
	for _, file := range files {
		data, err := os.ReadFile(filepath.Join(folder, file.Name()))
		if err != nil {
			t.Fatal(err)
		}
		m := read(t, string(data))
		if !checkSearches(t, m) {
			t.Errorf("%s has no way through", file.Name())
		}
		if file.Name() == "classroom.txt" && sketch(m) != sketch(maze.Default()) {
			t.Error("the default maze is not the classroom's")
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, text := range append(spellings, mouse) {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if m, err := maze.Read(strings.NewReader(text)); err == nil && len(text) < 2000 {
			checkSearches(t, m)
		}
	})
}
