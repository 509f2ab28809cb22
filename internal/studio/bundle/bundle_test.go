package bundle

import (
	"archive/zip"
	"bytes"
	"slices"
	"strings"
	"testing"

	"github.com/mote-engine/mote/scene"
)

const placing = "materials: {a: {radius: 0.1}}\nparticles:\n  - {material: a, file: data/a.csv} # inside\n  - {material: a, file: ../a.csv}\n"

func zipOf(t testing.TB, files Files) []byte {
	var packed bytes.Buffer
	archive := zip.NewWriter(&packed)
	for _, name := range files.Names() {
		entry, _ := archive.Create(name)
		_, _ = entry.Write(files[name])
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return packed.Bytes()
}

func particlesOf(t *testing.T, b *Bundle) int {
	t.Helper()
	s, err := scene.Parse("", []byte(b.Text), b.Files)
	if err != nil {
		t.Fatal(err)
	}
	world, err := s.Build()
	if err != nil {
		t.Fatal(err)
	}
	return world.Len()
}

func TestADownloadHoldsWhatItNeedsAndOpensAgain(t *testing.T) {
	source := Source{Memory: Files{"data/a.csv": []byte("x,y\n0,0\n"), "../a.csv": []byte("x,y\n1,0\n2,0\n"), "unused.csv": nil}}
	gathered, err := source.Gather("my.yaml", placing)
	if err != nil {
		t.Fatal(err)
	}
	if !slices.Equal(gathered.Files.Names(), []string{"a-2.csv", "data/a.csv"}) || gathered.Text != strings.Replace(placing, "../a", "a-2", 1) {
		t.Errorf("it holds %q, and\n%s", gathered.Files.Names(), gathered.Text)
	}
	name, data, err := gathered.Pack()
	if err != nil {
		t.Fatal(err)
	}
	opened, err := Open(Files{name: data})
	if err != nil || opened.Name != "my.yaml" || particlesOf(t, opened) != 3 {
		t.Errorf("%+v, %v", opened, err)
	}
}

func TestAZippedFolderOpens(t *testing.T) {
	opened, err := Open(Files{"work.ZIP": zipOf(t, Files{
		"work/my.yaml": []byte("\ufeff" + strings.ReplaceAll(placing, "\n", "\r\n")), "work/data/a.csv": []byte("x,y\n0,0\n"), "__MACOSX/work/._a.yaml": {0},
	})})
	if err != nil || opened.Text != placing || len(opened.Warnings) > 0 || particlesOf(t, opened) != 2 {
		t.Errorf("%+v, %v", opened, err)
	}
}

func TestAMazeOpens(t *testing.T) {
	opened, err := Open(Files{"maze.txt": []byte("#####\n#S G#\n#####\n")})
	if err != nil || opened.Name != "maze.yaml" || !strings.Contains(opened.Text, "grid") {
		t.Errorf("%+v, %v", opened, err)
	}
}

func TestWhatCannotBeOpenedIsNamed(t *testing.T) {
	for name, c := range map[string]struct {
		data []byte
		want string
	}{
		"bomb.zip":  {zipOf(t, Files{"a.yaml": make([]byte, MaxBytes+1)}), "at most"},
		"cut.zip":   {[]byte("PK\x03\x04"), "cut.zip"},
		"empty.zip": {zipOf(t, nil), "no file"},
		"a.yaml":    {[]byte("ab\x00\x01\x02"), "not text"},
		"long.yaml": {bytes.Repeat([]byte("#"), MaxText+1), "longer than"},
		"a.mote":    {[]byte("junk"), "a.mote"},
		"a.pex":     {[]byte("<particleEmitterConfig>"), "a.pex"},
		"a.png":     {[]byte("junk"), "not an image"},
		"a.stl":     {[]byte("solid a\nfacet"), "a.stl"},
		"a.tsx":     {[]byte("<tileset/>"), "together with"},
		"a.csv":     {[]byte("x,y\n"), "drop the table"},
		"a.docx":    {[]byte("junk"), "a.docx is no scene"},
	} {
		if _, err := Open(Files{name: c.data}); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: %v", name, err)
		}
	}
}
