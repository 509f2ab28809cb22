package cli

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"
	"time"
)

// TestChildProcess is the command, when a test starts this program again.
func TestChildProcess(t *testing.T) {
	line := os.Getenv("MOTE_TEST_LINE")
	if line == "" {
		t.Skip("only for child processes")
	}
	if os.Getenv("MOTE_TEST_SMALL_DISK") != "" {
		if err := syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 1000, Max: 1000}); err != nil {
			t.Fatal(err)
		}
	}
	os.Exit(execute(t.Context(), strings.Fields(line), os.Stdout, os.Stderr))
}

func childProcess(t *testing.T, line string, env ...string) *exec.Cmd {
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	cmd := exec.CommandContext(t.Context(), self, "-test.run=^TestChildProcess$")
	cmd.Env = append(append(os.Environ(), env...), "MOTE_TEST_LINE="+line)
	return cmd
}

func TestAKilledRunLeavesItsLastCheckpoint(t *testing.T) {
	inFolderWithScene(t)
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 12 {
		name := fmt.Sprint(i, ".mote")
		// At this interval it is nearly always writing.
		cmd := childProcess(t, "run falling.yaml --steps 1e9 --checkpoint 1ns --save "+name)
		if err := cmd.Start(); err != nil {
			t.Fatal(err)
		}
		awaitFile(t, name)
		time.Sleep(time.Duration(random.Int64N(int64(30 * time.Millisecond))))
		if err := cmd.Process.Kill(); err != nil {
			t.Fatal(err)
		}
		_ = cmd.Wait()
		expectTrueSnapshot(t, name)
	}
}

func TestAFullDiskSpoilsNoSnapshot(t *testing.T) {
	inFolderWithScene(t)
	succeed(t, "run falling.yaml --steps 5 --save a.mote")
	before, _ := os.ReadFile("a.mote")
	for _, line := range []string{"run a.mote --save a.mote", "run a.mote --steps 1e9 --save a.mote --checkpoint 1ms"} {
		cmd := childProcess(t, line, "MOTE_TEST_SMALL_DISK=1")
		said, _ := cmd.CombinedOutput()
		if cmd.ProcessState.ExitCode() != 1 || !bytes.Contains(said, []byte("cannot write a.mote")) {
			t.Errorf("mote %s: %v: %s", line, cmd.ProcessState, said)
		}
		after, _ := os.ReadFile("a.mote")
		if files, _ := os.ReadDir("."); !bytes.Equal(before, after) || len(files) != 2 {
			t.Errorf("mote %s changed the snapshot, or left files behind: %v", line, files)
		}
	}
	if result := invoke(t.Context(), "run a.mote --save /dev/full"); result.status != 1 || !strings.Contains(result.stderr, "no space left") {
		t.Errorf("/dev/full: %+v", result)
	}
}

// expectTrueSnapshot checks that a file holds some step of falling.yaml.
func expectTrueSnapshot(t *testing.T, name string) {
	t.Helper()
	got := summaryOf(t, succeed(t, "run "+name+" --steps 0 --json"))
	if want := summaryOf(t, succeed(t, fmt.Sprint("run falling.yaml --json --steps ", got["steps"]))); got["hash"] != want["hash"] {
		t.Fatalf("the snapshot has %v; want %v", got, want)
	}
}
