package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/pprof/profile"
)

func TestBadFlags(t *testing.T) {
	for arguments, want := range map[string]string{
		"-workloads gas":           "choose from gas-5k",
		"-rounds 0":                "at least 1",
		"-rows (":                  "-rows",
		"-mote-only -rows LAMMPS":  "nothing to run",
		"-cpuprofile no/such/file": "-cpuprofile",
		"-fast":                    "-h lists",
		"cliffs":                   "-workloads",
	} {
		var stdout, stderr strings.Builder
		status := run(t.Context(), strings.Fields(arguments), t.TempDir(), &stdout, &stderr)
		if status != 2 || stdout.Len() > 0 || !strings.Contains(stderr.String(), want) {
			t.Errorf("%s: status %d, %q; want 2, with %q", arguments, status, &stderr, want)
		}
	}
}

func TestProfileOfOneRow(t *testing.T) {
	dir := t.TempDir()
	t.Setenv("MOTE_BENCH_FROM", dir)
	var stdout, stderr strings.Builder
	arguments := []string{"-workloads", "gas-5k,cliffs", "-rows", "^100 balls", "-rounds", "2", "-cpuprofile", "cpu.prof"}
	if status := run(t.Context(), arguments, dir, &stdout, &stderr); status != 0 {
		t.Fatalf("status %d: %s", status, &stderr)
	}
	if out := stdout.String(); !strings.Contains(out, "| 100 balls") || strings.Contains(out, "gas-5k") {
		t.Errorf("the report has the wrong rows:\n%s", out)
	}
	encoded, err := os.ReadFile(filepath.Join(dir, "cpu.prof"))
	if err != nil {
		t.Fatal(err)
	}
	if _, err := profile.ParseData(encoded); err != nil {
		t.Error(err)
	}
}
