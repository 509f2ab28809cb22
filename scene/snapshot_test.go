package scene

import (
	"bytes"
	"flag"
	"fmt"
	"image"
	"image/png"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/mote-engine/mote"
)

var (
	writeSnapshots = flag.String("write-snapshots", "", "a folder to leave a snapshot of each built-in scene in")
	readSnapshots  = flag.String("read-snapshots", "", "a folder of snapshots that another platform wrote")
)

func takeSteps(t *testing.T, w *mote.World, n int) {
	t.Helper()
	for range n {
		if err := w.Step(); err != nil {
			t.Fatal(err)
		}
	}
}

func parsedAndBuilt(t *testing.T, name string, data []byte, files fs.FS, overrides ...string) (*Scene, *mote.World) {
	t.Helper()
	s, err := Parse(name, data, files, overrides...)
	if err != nil {
		t.Fatal(err)
	}
	s.Threads = 1
	w, err := s.Build()
	if err != nil {
		t.Fatal(err)
	}
	return s, w
}

func snapshotOf(t *testing.T, s *Scene, w *mote.World) []byte {
	t.Helper()
	var file bytes.Buffer
	if err := s.Save(&file, w); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

const resumedSteps = 3

func TestEveryBuiltinResumes(t *testing.T) {
	// Particles × steps before saving. The snapshots for other platforms are taken much later.
	work, mostSteps := 10_000, 60
	if *writeSnapshots != "" {
		work, mostSteps = 300_000, 120
	}
	for _, name := range Builtins() {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			text, _ := Builtin(name)
			s, unbroken := parsedAndBuilt(t, name, text, nil)
			for done := 0; done < work && unbroken.Steps() < int64(mostSteps); done += unbroken.Len() {
				takeSteps(t, unbroken, 1)
			}
			file := snapshotOf(t, s, unbroken)
			again, resumed := parsedAndBuilt(t, name+".mote", file, nil)
			takeSteps(t, unbroken, resumedSteps)
			takeSteps(t, resumed, resumedSteps)
			if resumed.Hash() != unbroken.Hash() || !bytes.Equal(snapshotOf(t, again, resumed), snapshotOf(t, s, unbroken)) {
				t.Errorf("resumed, it has hash %x and %+v; unbroken, %x and %+v", resumed.Hash(), resumed.Stats(), unbroken.Hash(), unbroken.Stats())
			}
			expectRollbackToRepeat(t, resumed)
			if *writeSnapshots != "" {
				if err := os.WriteFile(filepath.Join(*writeSnapshots, fmt.Sprintf("%s.%016x.mote", name, unbroken.Hash())), file, 0o666); err != nil {
					t.Fatal(err)
				}
			}
		})
	}
}

func expectRollbackToRepeat(t *testing.T, w *mote.World) {
	var before mote.Snapshot
	w.Save(&before)
	takeSteps(t, w, 1)
	hash, stats := w.Hash(), w.Stats()
	if err := w.Restore(&before); err != nil {
		t.Fatal(err)
	}
	if takeSteps(t, w, 1); w.Hash() != hash || w.Stats() != stats {
		t.Errorf("a step taken again gives %+v; want %+v", w.Stats(), stats)
	}
}

func TestSnapshotsFromAnotherPlatform(t *testing.T) {
	if *readSnapshots == "" {
		t.Skip(".ci/run gives it -read-snapshots")
	}
	paths, _ := filepath.Glob(filepath.Join(*readSnapshots, "*.mote"))
	if len(paths) != len(Builtins()) {
		t.Errorf("there are %d snapshots of %d scenes", len(paths), len(Builtins()))
	}
	for _, path := range paths {
		file, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		_, w := parsedAndBuilt(t, path, file, nil)
		if takeSteps(t, w, resumedSteps); !strings.HasSuffix(path, fmt.Sprintf(".%016x.mote", w.Hash())) {
			t.Errorf("%s resumes to %016x", path, w.Hash())
		}
	}
}

const sceneWithFiles = `# A comment.
title: Files
duration: 3
view: {zoom: 2}
materials:
  dot: {radius: 0.1, texture: art/dot.png}
particles: [{material: dot, file: ./dots.csv}]
colliders: [{grid: {file: maze.txt}}]
forces: [{follow: {grid: {file: maze.txt}}}]
zones: [{in: {grid: {file: maze.txt, origin: [9, 9]}}}]
`

func TestASnapshotNeedsNoOtherFile(t *testing.T) {
	var texture bytes.Buffer
	if err := png.Encode(&texture, image.NewGray(image.Rect(0, 0, 2, 2))); err != nil {
		t.Fatal(err)
	}
	files := fstest.MapFS{
		"art/dot.png": {Data: texture.Bytes()}, "dots.csv": {Data: []byte("x,y\n1.5,1.5\n")}, "maze.txt": {Data: []byte("1111\n1001\n1111\n")},
	}
	s, w := parsedAndBuilt(t, "files.yaml", []byte(sceneWithFiles), files, "seed=7", "materials.dot.radius=0.2")
	start := w.Hash()
	takeSteps(t, w, 5)
	loaded, resumed := parsedAndBuilt(t, "a.mote", snapshotOf(t, s, w), nil)
	loaded, resumed = parsedAndBuilt(t, "b.mote", snapshotOf(t, loaded, resumed), nil, "view.zoom=4")
	if loaded.Title != "Files" || loaded.Steps() != 180 || loaded.View.Zoom != 4 || resumed.Hash() != w.Hash() {
		t.Errorf("got %+v", loaded)
	}
	if got, _ := fs.ReadFile(resumed.Config().Files, "art/dot.png"); !bytes.Equal(got, texture.Bytes()) {
		t.Errorf("the texture is %q", got)
	}
	if _, anew := parsedAndBuilt(t, "source", []byte(loaded.Source()), loaded.Files); anew.Hash() != start || !strings.Contains(loaded.Source(), "# A comment.") {
		t.Errorf("its source does not give the same start:\n%s", loaded.Source())
	}
}

func TestASnapshotMayBeLargerThanASceneFile(t *testing.T) {
	s, w := parsedAndBuilt(t, "many", []byte("materials: {a: {kind: spark}}\nparticles: [{material: a, at: [0, 0], count: 520000}]"), nil)
	file := snapshotOf(t, s, w)
	if _, err := LoadFS(fstest.MapFS{"big": {Data: file}}, "big"); err != nil || len(file) <= maxFileSize {
		t.Errorf("%d bytes: %v", len(file), err)
	}
}
