package cli

import (
	"fmt"
	"maps"
	"os"
	"strings"
	"testing"
)

// busyScene has something in every column and chart, a wall that moves for a while, and a body that a zone removes.
const busyScene = `duration: 2
gravity: [0, -9.81]
bounds: {min: [0, 0], max: [1, 2]}
materials:
  sand: {radius: 0.03, friction: 0.5, restitution: 0.5}
  ash: {kind: spark, lifetime: 0.3}
particles: [{material: sand, count: 30, in: {box: {min: [0, 1], max: [1, 2]}}}]
emitters: [{material: ash, rate: 50, at: [0.5, 1.5], speed: 1}]
colliders:
  - {name: shelf, box: {min: [0.2, 0.4], max: [0.6, 0.5]}}
  - {circle: {center: [0.8, 0.3], radius: 0.1}, motion: {velocity: [0, 0.1]}, stop: 1}
bodies:
  - {name: doomed, circle: {center: [0.08, 0.9], radius: 0.04}}
  - {name: vane, box: {min: [0.7, 0.7], max: [0.9, 0.74]}, spin: 3}
joints: [{hinge: {at: [0.8, 0.72]}, bodies: [vane]}]
zones: [{name: floor, in: {box: {min: [0, 0], max: [1, 0.2]}}}, {in: {box: {min: [0, 0.5], max: [0.12, 0.7]}}, remove: true}]
`

func inFolderWithBusyScene(t *testing.T) {
	t.Chdir(t.TempDir())
	saveText(t, "busy.yaml", busyScene)
}

func expectFiles(t *testing.T, want map[string]string) {
	t.Helper()
	got := filesUnder(t, ".")
	for name, content := range got {
		if wanted, exists := want[name]; !exists {
			t.Errorf("%s is left over", name)
		} else if content != wanted {
			t.Errorf("%s differs: it has %d bytes, and should have %d", name, len(content), len(wanted))
		}
	}
	for name := range want {
		if _, exists := got[name]; !exists {
			t.Errorf("%s is missing", name)
		}
	}
}

func TestResumedOutputsEndAsUnbrokenOnes(t *testing.T) {
	for _, out := range []string{"p.csv --every 7 --only sand", "p.xyz --every 7", "p.pvd --every 7", "p.pvd", "p.csv"} {
		t.Run(out, func(t *testing.T) {
			const others = " --save a.mote --stats s.csv --plot s.svg --out "
			inFolderWithBusyScene(t)
			succeed(t, "run busy.yaml"+others+out)
			want := filesUnder(t, ".")
			inFolderWithBusyScene(t)
			succeed(t, "run busy.yaml --steps 0"+others+out)
			for _, steps := range []int{3, 4, 0, 20, 50} {
				succeed(t, fmt.Sprint("run a.mote --steps ", steps, others, out))
			}
			// A run that saves nothing leaves the outputs ahead of the snapshot, as a kill does.
			succeed(t, "run a.mote --steps 9 --stats s.csv --out "+out)
			succeed(t, "run a.mote"+others+strings.Fields(out)[0])
			expectFiles(t, want)
		})
	}
}

func TestResumingNeverLosesEarlierRows(t *testing.T) {
	inFolderWithBusyScene(t)
	for _, out := range []string{"p.csv", "p.xyz", "p.pvd"} {
		succeed(t, "run busy.yaml --steps 10 --every 2 --out "+out)
	}
	succeed(t, "run busy.yaml --steps 10 --save bare.mote")
	succeed(t, "run busy.yaml --steps 10 --save a.mote --stats s.csv --out q.csv --every 2")
	saveText(t, "s.csv", strings.ReplaceAll(filesUnder(t, ".")["s.csv"], ",", ";"))
	before := filesUnder(t, ".")
	for line, want := range map[string]string{
		"run bare.mote --stats s.csv":             "they would be lost",
		"run bare.mote --every 2 --out p.csv":     "they would be lost",
		"run bare.mote --every 2 --out p.xyz":     "they would be lost",
		"run bare.mote --every 2 --out p.pvd":     "they would be lost",
		"run a.mote --out q.csv --stats s.csv":    "s.csv is not as it was at step 10",
		"run a.mote --out q.csv --every 3":        "begun with --every 2",
		"run a.mote --out q.csv --only ash":       "begun with other materials",
		"run a.mote --out q.csv --plot no/p.png":  "does not exist",
		"run a.mote --out s.csv --every 1 --json": "they would be lost",
	} {
		if got := invoke(t.Context(), line); got.status != statusBadInput || !strings.Contains(got.stderr, want) {
			t.Errorf("mote %s: %+v; want %q", line, got, want)
		}
		expectFiles(t, before)
	}
}

func TestResumingIntoNewFiles(t *testing.T) {
	inFolderWithBusyScene(t)
	succeed(t, "run busy.yaml --steps 10 --save a.mote --stats s.csv")
	for range 2 {
		succeed(t, "run a.mote --steps 2 --stats second.csv")
		if got := strings.Join(stepsIn(t, "second.csv"), " "); got != "10 11 12" {
			t.Errorf("the new file holds steps %s", got)
		}
	}
	_ = os.Remove("s.csv")
	for _, c := range [][2]string{{"run a.mote --stats s.csv", "does not hold the steps before 10"}, {"run a.mote --save a.mote", "saved with --stats s.csv"}} {
		if got := invoke(t.Context(), c[0]); got.status != statusDone || !strings.Contains(got.stderr, c[1]) {
			t.Errorf("mote %s: %+v; want the warning %q", c[0], got, c[1])
		}
	}
}

func TestNoOutputReplacesAnInput(t *testing.T) {
	t.Chdir(t.TempDir())
	saveText(t, "start.csv", "x,y\n1,1\n")
	saveText(t, "walls.csv", "1,0\n0,1\n")
	saveText(t, "dot.yaml", "title: dot")
	if result := invoke(t.Context(), "render dot.yaml --steps 0 --size 4x4 -o fx-texture.png"); result.status != statusDone {
		t.Fatalf("%+v", result)
	}
	saveText(t, "s.yaml", `{materials: {a: {kind: spark, texture: fx-texture.png}}, particles: [{material: a, file: start.csv}], colliders: [grid: {file: walls.csv, origin: [5, 5]}]}`)
	saveText(t, "fx.pex", strings.Replace(swirlPex, "dot.png", "fx-texture.png", 1))
	succeed(t, "run s.yaml --steps 1 --save a.mote")
	lines := map[string]string{
		"run s.yaml --stats start.csv":         "the input start.csv",
		"run s.yaml --out ./walls.csv":         "the input walls.csv",
		"run s.yaml --plot fx-texture.png":     "the input fx-texture.png",
		"run a.mote --out start.csv":           "the input start.csv",
		"render s.yaml -o fx-texture.png":      "the input fx-texture.png",
		"run fx.pex --plot fx-texture.png":     "the input fx-texture.png",
		"convert fx.pex -o fx.yaml":            "the input fx-texture.png",
		"run s.yaml --out p.csv --stats p.csv": "own file",
	}
	if os.Symlink("start.csv", "link.csv") == nil && os.Symlink("new.csv", "link.png") == nil && os.Link("s.yaml", "hard.mote") == nil {
		maps.Copy(lines, map[string]string{
			"run s.yaml --out link.csv":                "the input start.csv",
			"run s.yaml --save hard.mote":              "the input s.yaml",
			"run s.yaml --out new.csv --plot link.png": "own file",
		})
	}
	before := filesUnder(t, ".")
	for line, want := range lines {
		if got := invoke(t.Context(), line); got.status != statusBadInput || !strings.Contains(got.stderr, want) {
			t.Errorf("mote %s: %+v; want %q", line, got, want)
		}
	}
	expectFiles(t, before)
}
