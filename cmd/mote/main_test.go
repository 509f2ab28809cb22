//go:build unix

package main

import (
	"bufio"
	"fmt"
	"io"
	"os"
	"os/exec"
	"os/signal"
	"strings"
	"syscall"
	"testing"
)

// asCommand makes the test binary act as mote.
const asCommand = "MOTE_TEST_AS_COMMAND"

func TestMain(m *testing.M) {
	if os.Getenv(asCommand) != "" {
		main()
	}
	os.Exit(m.Run())
}

func command(t *testing.T, line string) *exec.Cmd {
	self, err := os.Executable()
	must(t, err)
	cmd := exec.CommandContext(t.Context(), self, strings.Fields(line)...)
	cmd.Env = append(os.Environ(), asCommand+"=1")
	return cmd
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestSignalsLeaveWholeOutput(t *testing.T) {
	// A child inherits a signal that is ignored, as it is when the tests run under nohup, but not one that is watched.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGHUP)
	defer signal.Reset(syscall.SIGHUP)
	for _, ending := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP} {
		t.Run(ending.String(), func(t *testing.T) { expectWholeOutputAfter(t, ending) })
	}
}

func TestNohupStillHolds(t *testing.T) {
	cmd := command(t, "run cradle --steps 20000 --stats -")
	shielded := exec.CommandContext(t.Context(), "sh", append([]string{"-c", `trap '' HUP; exec "$@"`, "sh"}, cmd.Args...)...)
	shielded.Env = cmd.Env
	pipe, err := shielded.StdoutPipe()
	must(t, err)
	must(t, shielded.Start())
	stdout := bufio.NewReader(pipe)
	_, err = stdout.ReadString('\n') // it cannot end before the rest is read
	must(t, err)
	must(t, shielded.Process.Signal(syscall.SIGHUP))
	_, err = io.Copy(io.Discard, stdout)
	must(t, err)
	must(t, shielded.Wait())
}

func expectWholeOutputAfter(t *testing.T, ending os.Signal) {
	t.Chdir(t.TempDir())
	cmd := command(t, "run cradle --steps 1e15 --out p.csv --stats -")
	pipe, err := cmd.StdoutPipe()
	must(t, err)
	must(t, cmd.Start())
	stdout := bufio.NewReader(pipe)
	_, err = stdout.ReadString('\n') // it is stepping once the header comes
	must(t, err)
	must(t, cmd.Process.Signal(ending))
	stats, err := io.ReadAll(stdout)
	must(t, err)
	if _ = cmd.Wait(); cmd.ProcessState.ExitCode() != 130 {
		t.Errorf("it ended with %v", cmd.ProcessState)
	}
	particles, err := os.ReadFile("p.csv")
	must(t, err)
	lastStep := strings.Count(string(stats), "\n") - 1
	if strings.Count(string(particles), fmt.Sprintf("\n%d,", lastStep)) != 5 || !strings.HasSuffix(string(particles), ",1\n") {
		t.Errorf("the statistics end at step %d, and the particles are:\n%s", lastStep, particles)
	}
}

func TestStandardOutputRedirectedToAFile(t *testing.T) {
	t.Chdir(t.TempDir())
	log, err := os.Create("log")
	must(t, err)
	_, err = log.WriteString("before\n")
	must(t, err)
	cmd := command(t, "run bounce --steps 0 --out /dev/stdout")
	cmd.Stdout = log
	must(t, cmd.Run())
	must(t, log.Close())
	want := "before\nstep,time,id,material,x,y,vx,vy,spin,radius,mass\n0,0,0,ball,40,450,15,0,0,12,1\n"
	if got, _ := os.ReadFile("log"); string(got) != want {
		t.Errorf("got\n%s", got)
	}
}
