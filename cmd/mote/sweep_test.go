//go:build unix

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"go.yaml.in/yaml/v4"
)

// inSweepExamples moves to a copy of the examples, with mote on PATH.
func inSweepExamples(t *testing.T) {
	folder := t.TempDir()
	must(t, os.CopyFS(folder, os.DirFS("../../examples/sweep")))
	self, err := os.Executable()
	must(t, err)
	t.Chdir(folder)
	must(t, os.Mkdir("bin", 0o777))
	must(t, os.Symlink(self, "bin/mote"))
	t.Setenv("PATH", filepath.Join(folder, "bin")+":"+os.Getenv("PATH"))
	t.Setenv("PARALLEL_HOME", folder)
	t.Setenv(asCommand, "1")
}

// summaryAfter runs shell lines, and returns the summary.csv that they make, without timings.
func summaryAfter(t *testing.T, lines ...string) string {
	t.Helper()
	must(t, os.RemoveAll("results"))
	for _, line := range lines {
		if output, err := exec.CommandContext(t.Context(), "sh", "-c", line).CombinedOutput(); err != nil {
			t.Fatalf("%s: %v\n%s", line, err, output)
		}
	}
	table, err := os.ReadFile("results/summary.csv")
	must(t, err)
	return regexp.MustCompile(`(?m),[^,]*,$`).ReplaceAllString(string(table), "")
}

func TestSweepExamplesAgree(t *testing.T) {
	inSweepExamples(t)
	want := summaryAfter(t, "SLURM_CPUS_PER_TASK=1 sh slurm.sbatch") // outside an array, it is a plain sweep
	if strings.Count(want, ",ok,") != 12 {
		t.Fatalf("a plain sweep gives\n%s", want)
	}
	t.Run("GNU parallel", func(t *testing.T) {
		if _, err := exec.LookPath("parallel"); err != nil && os.Getenv("CI") != "true" {
			t.Skip("needs GNU parallel")
		}
		if got := summaryAfter(t, "./parallel.sh --jobs 4"); got != want {
			t.Errorf("got\n%s\nwant\n%s", got, want)
		}
	})
	t.Run("the arguments of the Kubernetes Job", func(t *testing.T) {
		var job struct {
			Spec struct {
				Completions int
				Template    struct {
					Spec struct{ Containers []struct{ Args []string } }
				}
			}
		}
		manifest, err := os.ReadFile("kubernetes.yaml")
		must(t, err)
		must(t, yaml.Unmarshal(manifest, &job))
		var pods []string
		for i := range job.Spec.Completions {
			pods = append(pods, fmt.Sprintf("JOB_COMPLETION_INDEX=%d mote %s", i, strings.Join(job.Spec.Template.Spec.Containers[0].Args, " ")))
		}
		if got := summaryAfter(t, pods...); got != want {
			t.Errorf("got\n%s\nwant\n%s", got, want)
		}
	})
}
