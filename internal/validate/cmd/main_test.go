package main

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/mote-engine/mote/internal/validate"
)

func quick() []chapter {
	experiments := slices.DeleteFunc(validate.Gases(), func(e validate.Experiment) bool { return e.Name != "integrators" })
	return []chapter{{"Gases", outcomesOf(experiments)}}
}

func TestTwoRunsWriteTheSameFiles(t *testing.T) {
	var written [2][]byte
	for i := range written {
		dir := t.TempDir()
		if status := run([]string{"-dir", dir}, quick(), io.Discard); status != 0 {
			t.Fatal("status", status)
		}
		for _, name := range []string{"validation.md", "validation/integrators.png"} {
			content, err := os.ReadFile(filepath.Join(dir, name))
			if err != nil {
				t.Fatal(err)
			}
			written[i] = append(written[i], content...)
		}
	}
	if !bytes.Equal(written[0], written[1]) || !bytes.Contains(written[0], []byte("| Order of `rk4` | 4 ± 0.3 | ")) {
		t.Errorf("the files differ, or lack a row:\n%.1500s", written[0])
	}
}

func TestAFailureShowsInThePageAndTheStatus(t *testing.T) {
	dir, chapters := t.TempDir(), quick()
	chapters[0].outcomes[0].Dims = []int{2, 4}
	status := run([]string{"-dir", dir}, chapters, io.Discard)
	page, _ := os.ReadFile(filepath.Join(dir, "validation.md"))
	if status != 1 || !bytes.Contains(page, []byte("**6 of 7**")) || !bytes.Contains(page, []byte("out of range**")) {
		t.Errorf("status %d, and\n%s", status, page)
	}
}

func TestBadArguments(t *testing.T) {
	for want, arguments := range map[string][]string{
		"choose from integrators": {"-only", "sandcastle"},
		"unexpected argument":     {"heap"},
		"give -dir":               {"-dir", filepath.Join(t.TempDir(), "absent")},
	} {
		var log strings.Builder
		if status := run(arguments, quick(), &log); status != 2 || !strings.Contains(log.String(), want) {
			t.Errorf("%q: status %d, and %q", arguments, status, log.String())
		}
	}
}
