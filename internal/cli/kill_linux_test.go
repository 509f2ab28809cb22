package cli

import (
	"maps"
	"math/rand/v2"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"
)

// killRepeatedly starts the line that next gives, and kills it at a random moment, until it ends by itself.
func killRepeatedly(t *testing.T, seed uint64, next func() string) {
	t.Helper()
	random := rand.New(rand.NewPCG(seed, 1))
	// The time allowed grows, so that the run ends on a machine of any speed.
	for kills, allowed := 0, 5*time.Millisecond; ; kills, allowed = kills+1, allowed+allowed/8 {
		cmd := childProcess(t, next())
		var said strings.Builder
		cmd.Stderr = &said
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		timer := time.AfterFunc(time.Duration(random.Int64N(int64(allowed))), func() { _ = cmd.Process.Kill() })
		err := cmd.Wait()
		timer.Stop()
		if cmd.ProcessState.Exited() {
			if err != nil || kills == 0 || strings.Contains(said.String(), "warning") {
				t.Fatalf("after %d kills: %v: %s", kills, err, &said)
			}
			return
		}
		for name := range filesUnder(t, ".") {
			if name != "." && strings.Contains("/"+name, "/.") {
				t.Fatalf("%s is hidden", name)
			}
		}
	}
}

func TestKilledRunsEndAsUnbrokenOnes(t *testing.T) {
	for i, out := range []string{"p.csv --every 3", "p.xyz --every 7", "p.pvd --every 9", "p.xyz"} {
		t.Run(out, func(t *testing.T) {
			flags := " --save a.mote --stats s.csv --plot s.svg --out " + out
			inFolderWithBusyScene(t)
			succeed(t, "run busy.yaml --steps 200"+flags) // which is past the scene's duration
			want := filesUnder(t, ".")
			inFolderWithBusyScene(t)
			killRepeatedly(t, uint64(i), func() string {
				if _, err := os.Stat("a.mote"); err != nil {
					return "run busy.yaml --steps 200 --checkpoint 1ms" + flags
				}
				return "run a.mote --checkpoint 1ms" + flags
			})
			expectFiles(t, want)
		})
	}
}

func TestKilledSweepsEndAsUnbrokenOnes(t *testing.T) {
	t.Setenv("SLURM_ARRAY_TASK_ID", "")
	t.Setenv("JOB_COMPLETION_INDEX", "")
	const line = "sweep busy.yaml --vary seed=1..3 --threads 2 --dir d --save a.mote --stats s.csv --plot s.svg --out p.pvd --every 25"
	timing := regexp.MustCompile(`(?m)"step_seconds": .*|,[^,\n]*,$`)
	withoutTimings := func() map[string]string {
		files := filesUnder(t, ".")
		for name, content := range files {
			if strings.HasSuffix(name, "summary.csv") || strings.HasSuffix(name, "result.json") {
				files[name] = timing.ReplaceAllString(content, "")
			}
		}
		return files
	}
	inFolderWithBusyScene(t)
	sweepSays(t, line, statusDone, "3 ok")
	want := withoutTimings()
	inFolderWithBusyScene(t)
	killRepeatedly(t, 1, func() string { return line + " --checkpoint 1ms" })
	if got := withoutTimings(); !maps.Equal(got, want) {
		t.Error("the files differ, in more than their timings")
		expectFiles(t, want)
	}
}
