package cli

import (
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

const flatScene = `
step: 0.1
bounds: {min: [-5, -5], max: [5, 5], edge: [wrap, wall]}
materials:
  big ball: {radius: {min: 0.1, max: 0.2}, restitution: 1}
  ash: {kind: spark, lifetime: 0.35}
particles: [{material: big ball, count: 30, in: {box: {min: [-4, -4], max: [4, 4]}}, speed: 3, spin: 2}]
emitters: [{material: ash, rate: 50, at: [0, -4], speed: 1}]
colliders:
  - {segment: {from: [0, 0], to: [1, 0]}, motion: {velocity: [0, 1]}}
  - {circle: {center: [-3, 3], radius: 0.5}, repeat: [{count: 2, offset: [2, 0]}]}
  - box: {min: [2, 2], max: [4, 3], rotate: 90}
  - grid: {rows: ["10", "11"], origin: [-4, -3]}
  - polygon: [[2, -2], [3, -2], [3, -1]]
`

const solidScene = `
dimensions: 3
step: 0.1
bounds: {min: [0, 0, 0], max: [6, 8, 10]}
materials: {a: {radius: 0.1}, b: {radius: 0.2}}
particles:
  - {material: a, count: 9, in: {box: {min: [0, 6, 0], max: [6, 8, 10]}}, speed: 1}
  - {material: b, count: 9, in: {box: {min: [0, 6, 0], max: [6, 8, 10]}}, speed: 1, spin: [1, 2, 3]}
colliders:
  - sphere: {center: [2, 2, 2], radius: 1}
  - cylinder: {from: [4, 1, 4], to: [4, 3, 4], radius: 0.5}
  - cone: {from: [3, 3, 6], to: [3, 3, 8], radii: [0, 2]}
  - plane: {point: [0, 0.5, 0], normal: [0, 1, 0]}
  - mesh: {vertices: [[0, 0, 0], [1, 0, 0], [0, 1, 1]], scale: 2, rotate: [0, 0, 90], offset: [3, 1, 1]}
`

func TestOtherToolsReadWhatTheCSVHolds(t *testing.T) {
	const python = "/usr/bin/python3" // Debian's, which has Debian's packages
	script, _ := filepath.Abs("testdata/readers.py")
	t.Chdir(t.TempDir())
	saveText(t, "flat.yaml", flatScene)
	saveText(t, "solid.yaml", solidScene)
	for _, format := range []string{".csv", ".xyz", ".pvd"} {
		succeed(t, "run flat.yaml --steps 10 --every 4 --stats a&b.stats.csv --out a&b"+format)
		succeed(t, "run solid.yaml --steps 2 --every 1 --only b --out solid"+format)
	}
	got, err := exec.CommandContext(t.Context(), python, script, "a&b", "solid").CombinedOutput()
	if missing := len(got) == 0 || strings.Contains(string(got), "ModuleNotFoundError"); err != nil && missing && os.Getenv("CI") != "true" {
		t.Skip("needs python3-ase and python3-meshio")
	}
	const want = `the energy agrees at step 0
the energy agrees at step 4
the energy agrees at step 8
the energy agrees at step 10
a&b 4 frames of ash big_ball periodic True False False width 10.0
4 files of walls
-1 line -5 -5 0 5 5 0
0 line 0 1 0 1 1 0
1 line -3.5 2.5 0 -0.5 3.5 0
2 line 2.5 1.5 0 3.5 3.5 0
3 line -4 -3 0 -2 -1 0
4 line 2 -2 0 3 -1 0
solid 3 frames of b periodic False False False width 6.0
1 files of walls
-1 quad 0 0 0 6 8 10
0 quad 1 1 1 3 3 3
1 quad 3.5 1 3.5 4.5 3 4.5
2 quad 1 1 6 5 5 8
3 quad -4.07 0.5 -2.07 10.07 0.5 12.07
4 triangle 1 1 1 3 3 3
`
	if err != nil || !strings.HasSuffix(string(got), want) {
		t.Errorf("%v:\n%s", err, got)
	}
}

// filesUnder returns the content of every file, and "" for every folder.
func filesUnder(t *testing.T, root string) map[string]string {
	t.Helper()
	files := map[string]string{}
	err := filepath.WalkDir(root, func(path string, _ fs.DirEntry, err error) error {
		data, _ := os.ReadFile(path)
		files[filepath.ToSlash(path)] = string(data)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func TestASeriesIsReplacedWholeOrNotAtAll(t *testing.T) {
	t.Chdir(t.TempDir())
	const short = "run bounce --steps 2 --every 1 --out p.pvd"
	succeed(t, short)
	before := filesUnder(t, ".")
	for _, out := range []string{"p.pvd", "p.xyz"} {
		diverging := "run bounce --set bounds.edge=remove --set bounds.max=[1e15,1e15] --set gravity=[0,1e15] --set step=0.5 --every 1 --out " + out
		result := invoke(t.Context(), diverging)
		kept, _ := filepath.Glob(strings.Replace(out, "p.pvd", "p.diverged*", 1))
		for _, name := range kept {
			_ = os.RemoveAll(name)
		}
		if result.status != statusFailed || len(kept) == 0 || !maps.Equal(filesUnder(t, "."), before) {
			t.Errorf("after %+v, which kept %v, the other files are not as they were", result, kept)
		}
	}
	for _, earlier := range []string{short, "run bounce --steps 9 --every 2 --out p.pvd"} {
		succeed(t, earlier)
		if succeed(t, short); !maps.Equal(filesUnder(t, "."), before) {
			t.Errorf("files remain from %s", earlier)
		}
	}
}
