package cli

import (
	"context"
	"encoding/csv"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync"
	"testing"
)

const sweptScene = `
duration: 0.2
bounds: {min: [0, 0], max: [4, 4]}
materials: {a: {radius: 0.1}}
particles: [{material: a, file: start.csv, speed: 5}]
`

func startSweeping(t *testing.T) {
	t.Chdir(t.TempDir())
	t.Setenv("SLURM_ARRAY_TASK_ID", "")
	t.Setenv("JOB_COMPLETION_INDEX", "")
	saveText(t, "s.yaml", sweptScene)
	saveText(t, "start.csv", "x,y\n1,1\n2,2\n")
}

func sweepSays(t *testing.T, line string, status int, words ...string) {
	t.Helper()
	result := invoke(t.Context(), line)
	for _, word := range words {
		if result.status != status || !strings.Contains(result.stdout+result.stderr, word) {
			t.Fatalf("mote %s: want status %d and %q, got %+v", line, status, word, result)
		}
	}
}

// sweptRows returns the rows of a summary.csv, without the timings.
func sweptRows(t *testing.T, dir string) (rows []map[string]string) {
	t.Helper()
	table, err := csv.NewReader(strings.NewReader(filesUnder(t, dir)[dir+"/summary.csv"])).ReadAll()
	if err != nil || len(table) == 0 {
		t.Fatalf("%s has no summary: %v", dir, err)
	}
	for _, cells := range table[1:] {
		row := map[string]string{}
		for i, name := range table[0] {
			row[name] = cells[i]
		}
		delete(row, "step_seconds")
		rows = append(rows, row)
	}
	return rows
}

func TestSweepGivesWhatRunGives(t *testing.T) {
	startSweeping(t)
	sweepSays(t, "sweep s.yaml --vary seed=1..2 --vary gravity=[0,0],[0,-9] --out p.csv --stats s.csv --save end.mote --dir d", statusDone, "4 runs, 4 ok")
	files, hashes := filesUnder(t, "d"), map[string]bool{}
	for _, row := range sweptRows(t, "d") {
		alone := succeed(t, "run s.yaml --json --threads 1 --out p.csv --stats s.csv --set seed="+row["seed"]+" --set gravity="+row["gravity"])
		for field, value := range summaryOf(t, alone) {
			if field != "step_seconds" && row[field] != fmt.Sprint(value) {
				t.Errorf("%s is %v in a run, but the row is %v", field, value, row)
			}
		}
		for _, name := range []string{"p.csv", "s.csv"} {
			if files["d/"+row["run"]+"/"+name] != filesUnder(t, name)[name] {
				t.Errorf("%s differs in %s", name, row["run"])
			}
		}
		if resumed := summaryOf(t, succeed(t, "run --json d/"+row["run"]+"/end.mote")); resumed["hash"] != row["hash"] {
			t.Errorf("the snapshot gives %v, but the row is %v", resumed, row)
		}
		hashes[row["hash"]] = true
	}
	if len(hashes) != 4 {
		t.Errorf("got the results %v", hashes)
	}
}

func TestSweepRedoesOnlyWhatItMust(t *testing.T) {
	startSweeping(t)
	const line = "sweep s.yaml --dir d --out p.xyz --vary seed=2..3"
	sweepSays(t, line, statusDone, "ran 2,")
	sweepSays(t, line+" --threads 1 --kernel go", statusDone, "ran 0, skipped 2")
	sweepSays(t, line+",1", statusDone, "ran 1, skipped 2")
	saveText(t, "d/seed=2/result.json", `{"status": "o`)
	_ = os.Remove("d/seed=3/p.xyz")
	sweepSays(t, line, statusDone, "ran 2,")
	saveText(t, "start.csv", "x,y\n3,3\n")
	sweepSays(t, line, statusDone, "ran 2,", "start.csv changed")
	saveText(t, "s.yaml", sweptScene+"gravity: [0, 1]\n")
	sweepSays(t, line+" --shard 0/2", statusDone, "the scene changed", "1 ok, 1 pending")
	sweepSays(t, line+" --steps 3", statusDone, "ran 2,", "changed")
	sweepSays(t, line+" --steps 4", statusDone, "ran 2,", "the flags changed")

	before := filesUnder(t, "d")
	saveText(t, "s.yaml", sweptScene+"gravty: [0, 1]\n")
	if sweepSays(t, line, statusBadInput, "s.yaml:6:1: gravty"); !maps.Equal(filesUnder(t, "d"), before) {
		t.Error("a slip in the scene spoilt the results")
	}
}

func TestSweepCarriesOnPastFailureAndKeepsTextAsText(t *testing.T) {
	startSweeping(t)
	const line = "sweep s.yaml --vary materials.a.radius=-1,0.2 --vary title==A1+1 --dir d"
	sweepSays(t, line, statusFailed, "1 ok, 1 failed")
	sweepSays(t, line, statusFailed, "ran 1, skipped 1")
	bad, good := sweptRows(t, "d")[0], sweptRows(t, "d")[1]
	if bad["status"] != "failed" || bad["materials.a.radius"] != "-1" || !strings.HasPrefix(bad["error"], "'--vary materials.a.radius=-1") ||
		good["status"] != "ok" || good["title"] != "'=A1+1" {
		t.Errorf("got %v and %v", bad, good)
	}
}

func TestShardsTogetherGiveOneSweep(t *testing.T) {
	startSweeping(t)
	const line = "sweep s.yaml --vary seed=1..4 --vary materials.a.radius=0.1,-1,0.2 --dir "
	invoke(t.Context(), line+"one")
	var shards sync.WaitGroup
	for _, shard := range []string{"0/5", "1/5", "2/5", "3/5", "4/5", "4/5"} {
		shards.Go(func() { invoke(t.Context(), line+"together --shard "+shard) })
	}
	shards.Wait()
	for _, index := range []string{"1", "0"} {
		t.Setenv("JOB_COMPLETION_INDEX", index)
		sweepSays(t, line+"pods --shard auto/2", statusFailed, "shard "+index+"/2: ran 6,")
	}
	for _, dir := range []string{"together", "pods"} {
		if got, want := sweptRows(t, dir), sweptRows(t, "one"); len(want) != 12 || !reflect.DeepEqual(got, want) {
			t.Errorf("%s has\n%v\nwant\n%v", dir, got, want)
		}
	}
}

// interruptOnWrite is a standard error that presses Ctrl-C.
type interruptOnWrite context.CancelFunc

func (interrupt interruptOnWrite) Write(p []byte) (int, error) {
	interrupt()
	return len(p), nil
}

func TestInterruptedSweepShowsOnlyFinishedRuns(t *testing.T) {
	startSweeping(t)
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	line := strings.Fields("sweep s.yaml --vary duration=1e9,0.1,2e9 --out p.pvd --threads 2 --dir d")
	status := execute(ctx, line, new(strings.Builder), interruptOnWrite(cancel))
	var statuses []string
	for _, row := range sweptRows(t, "d") {
		statuses = append(statuses, row["status"])
	}
	shown, _ := filepath.Glob("d/*/p.pvd")
	if status != statusInterrupted || !slices.Equal(statuses, []string{"pending", "ok", "pending"}) || len(shown) != 1 {
		t.Errorf("status %d, runs %v, files %v", status, statuses, shown)
	}
}

// stepOfCheckpoint runs a sweep of one endless run until it has a checkpoint past some step, then interrupts it.
func stepOfCheckpoint(t *testing.T, past float64) (path string, step float64) {
	t.Helper()
	ctx, interrupt := context.WithCancel(t.Context())
	done := make(chan outcome)
	go func() { done <- invoke(ctx, "sweep s.yaml --vary duration=1e9 --stats s.csv --checkpoint 5ms --dir d") }()
	look := func() {
		paths, _ := filepath.Glob("d/unfinished/*/*/checkpoint.mote")
		for _, found := range paths {
			if result := invoke(t.Context(), "run --steps 0 --json "+found); result.status == statusDone {
				path, step = found, summaryOf(t, result.stdout)["steps"].(float64)
			}
		}
	}
	for step <= past {
		look()
	}
	interrupt()
	if result := <-done; result.status != statusInterrupted {
		t.Fatalf("%+v", result)
	}
	look()
	return path, step
}

func TestASweepCarriesOnFromItsCheckpoints(t *testing.T) {
	startSweeping(t)
	first, step := stepOfCheckpoint(t, 0)
	// Only a run that carries on keeps what lies in its folder.
	saveText(t, filepath.Join(filepath.Dir(first), "outputs", "witness"), "")
	second, later := stepOfCheckpoint(t, step)
	outputs := filepath.Join(filepath.Dir(second), "outputs")
	if _, err := os.Stat(filepath.Join(outputs, "witness")); err != nil {
		t.Errorf("the run began again: %v", err)
	}
	if rows := stepsIn(t, filepath.Join(outputs, "s.csv")); len(rows) != int(later)+1 {
		t.Errorf("%d rows at step %v", len(rows), later)
	}
}

func TestASweepReplacesNoInput(t *testing.T) {
	startSweeping(t)
	sweepSays(t, "sweep s.yaml --vary seed=1 --out p.csv --dir d", statusDone, "1 ok")
	before := filesUnder(t, ".")
	sweepSays(t, "sweep s.yaml --vary seed=1 --set particles.0.file=d/seed=1/p.csv --dir d", statusBadInput, "would destroy the input d/seed=1/p.csv")
	if !maps.Equal(filesUnder(t, "."), before) {
		t.Error("the files have changed")
	}
}

func TestSweepRefusesBadFlagsBeforeWriting(t *testing.T) {
	startSweeping(t)
	for flags, want := range map[string]string{
		"--vary sed=1..3":                 `--vary sed=1: sed: unknown key; did you mean "seed"`,
		"--vary seed=1..1000000000":       "at most 100000 runs",
		"--vary seed=1 --shard 2/2":       "from 0 to 1",
		"--vary seed=1 --out ../p.csv":    "name alone",
		"--vary seed=1 --out p.txt":       "names no format",
		"--vary seed=1 --set seed=2":      "keep one",
		"--vary seed=1 --jobs 0":          "1 or more",
		"--vary seed=1 -o p.csv --only b": "no material named",
		"":                                `"vary"`,
	} {
		sweepSays(t, "sweep s.yaml --dir d "+flags, statusBadInput, want)
	}
	if _, err := os.Stat("d"); err == nil {
		t.Error("the folder was made")
	}
}
