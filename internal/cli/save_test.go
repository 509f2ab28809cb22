package cli

import (
	"context"
	"os"
	"strings"
	"testing"
	"time"
)

const falling = `duration: 1
gravity: [0, -9.81]
bounds: {min: [0, 0], max: [1, 2]}
materials: {sand: {radius: 0.03, friction: 0.5}}
particles: [{material: sand, count: 80, in: {box: {min: [0, 0], max: [1, 1]}}}]
`

func inFolderWithScene(t *testing.T) {
	t.Chdir(t.TempDir())
	saveText(t, "falling.yaml", falling)
}

func TestResumingFinishesTheScene(t *testing.T) {
	inFolderWithScene(t)
	want := summaryOf(t, succeed(t, "run falling.yaml --json"))
	succeed(t, "run falling.yaml --steps 20 --save a.mote")
	succeed(t, "run a.mote --steps 15 --save a.mote --checkpoint 10m")
	got := summaryOf(t, succeed(t, "run a.mote --json --threads 3 --kernel go"))
	for _, key := range []string{"hash", "steps", "collisions", "wall_hits"} {
		if got[key] != want[key] {
			t.Errorf("%s is %v, and unbroken %v", key, got[key], want[key])
		}
	}
	if got["threads"] != 3.0 || got["kernel"] != "go" {
		t.Errorf("the flags did not apply: %v", got)
	}
	if got := summaryOf(t, succeed(t, "run a.mote --json --set duration=1.5"))["steps"]; got != 90.0 {
		t.Errorf("a longer duration ends at step %v", got)
	}
	succeed(t, "check a.mote")
	if result := invoke(t.Context(), "render a.mote -o a.png --size 32x32 --steps 1"); result.status != statusDone {
		t.Errorf("render: %+v", result)
	}
}

func TestAnInterruptedRunIsSaved(t *testing.T) {
	inFolderWithScene(t)
	ctx, interrupt := context.WithCancel(t.Context())
	done := make(chan outcome, 1)
	go func() { done <- invoke(ctx, "run falling.yaml --steps 1e9 --json --save a.mote --checkpoint 20ms") }()
	awaitFile(t, "a.mote")
	interrupt()
	result := <-done
	want, got := summaryOf(t, result.stdout), summaryOf(t, succeed(t, "run a.mote --steps 0 --json"))
	if result.status != statusInterrupted || got["hash"] != want["hash"] || got["steps"] != want["steps"] {
		t.Errorf("%+v, and the snapshot has %v", result, got)
	}
}

func TestBadSnapshotsAndFlags(t *testing.T) {
	inFolderWithScene(t)
	succeed(t, "run falling.yaml --steps 1 --save a.mote")
	data, err := os.ReadFile("a.mote")
	if err != nil {
		t.Fatal(err)
	}
	saveText(t, "cut.mote", string(data[:len(data)/2]))
	saveText(t, "empty.mote", "")
	saveText(t, "text.mote", falling)
	data[len(data)/2]++
	saveText(t, "altered.mote", string(data))
	for line, want := range map[string]string{
		"run cut.mote":                            "cut.mote: the snapshot is truncated",
		"check empty.mote":                        "empty.mote: the snapshot is truncated",
		"run text.mote":                           "text.mote: is not a mote snapshot",
		"render altered.mote -o a.png":            "altered.mote: the snapshot was altered",
		"run a.mote --set seed=2":                 "--set seed=2: a snapshot continues",
		"run a.mote --set view.zom=2":             "zoom",
		"run a.mote --set duration=-1":            "duration",
		"run a.mote --checkpoint 1s":              "add --save",
		"run a.mote --save a.mote --checkpoint 0": "above 0",
		"run a.mote --save falling.yaml":          "end it in .mote",
		"run a.mote --save no/a.mote":             "does not exist",
	} {
		if result := invoke(t.Context(), line); result.status != statusBadInput || !strings.Contains(result.stderr, want) {
			t.Errorf("mote %s: %+v; want %q", line, result, want)
		}
	}
}

func awaitFile(t *testing.T, name string) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); time.Now().Before(deadline); time.Sleep(time.Millisecond) {
		if _, err := os.Stat(name); err == nil {
			return
		}
	}
	t.Fatalf("%s never appeared", name)
}
