package cli

import (
	"image/gif"
	"image/png"
	"os"
	"strings"
	"testing"
)

func TestMazeOutputs(t *testing.T) {
	t.Chdir(t.TempDir())
	saveText(t, "m.txt", "S0\n1G")
	saveText(t, "shut.txt", "010")
	saveText(t, "mouse.txt", "+--+--+\n|S  G |\n+--+--+")
	for line, want := range map[string]string{
		"maze m.txt --json":                        `{"found": true, "path": [[0, 0], [0, 1], [1, 1]], "visited": 3}`,
		"maze m.txt --json --start 0,1 --goal 0,1": `{"found": true, "path": [[0, 1]], "visited": 1}`,
		"maze shut.txt --json --method bfs":        `{"found": false, "path": [], "visited": 1}`,
		"maze m.txt":                               " S  1\n███ G\n",
		"maze mouse.txt":                           "+---+---+\n| S   G |\n+---+---+\n",
		"maze":                                     "20 moves from row 1, column 1 to row 8, column 8",
	} {
		if got := succeed(t, line); !strings.Contains(got, want) {
			t.Errorf("mote %s printed %q, want %q", line, got, want)
		}
	}
}

func TestMazePictures(t *testing.T) {
	t.Chdir(t.TempDir())
	saveText(t, "m.txt", "S0\n1G")
	open := func(name string) *os.File {
		result := invoke(t.Context(), "maze m.txt -o "+name)
		file, err := os.Open(name)
		if err != nil {
			t.Fatalf("%+v", result)
		}
		t.Cleanup(func() { _ = file.Close() })
		return file
	}
	picture, err := png.Decode(open("m.png"))
	if err != nil {
		t.Fatal(err)
	}
	// The path's link from the start crosses the middle of the top row; the wall below has none.
	size := picture.Bounds().Dx()
	_, onPath, _, _ := picture.At(size/2, size/3).RGBA()
	_, onWall, _, _ := picture.At(size/3, 2*size/3).RGBA()
	if onPath < 2*onWall {
		t.Errorf("green is %d on the path and %d on the wall", onPath, onWall)
	}
	if film, err := gif.DecodeAll(open("m.gif")); err != nil || len(film.Image) < 3 {
		t.Errorf("want a frame for each step: %v", err)
	}
}

func TestMazeBadInput(t *testing.T) {
	t.Chdir(t.TempDir())
	saveText(t, "ragged.txt", "111\n10\n111")
	for line, want := range map[string]string{
		"maze ragged.txt":   "ragged.txt:2: row 1 has a length of 2",
		"maze --start 0,3":  "--start: row 0, column 3 is inside a wall",
		"maze --goal 10,1":  "--goal: row 10, column 1 is outside",
		"maze --goal 3":     "is not a cell",
		"maze --method a*":  "use dfs or bfs",
		"maze -o m.jpg":     ".png or .gif",
		"maze -o no/m.png":  "no/m.png",
		"maze missing.txt":  "missing.txt: ",
		"maze one.txt more": "one FILE",
	} {
		if got := invoke(t.Context(), line); got.status != statusBadInput || got.stdout != "" || !strings.Contains(got.stderr, want) {
			t.Errorf("mote %s: %+v, want %q", line, got, want)
		}
	}
}
