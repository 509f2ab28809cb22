//go:build unix

package atomicfile

import (
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func start(t *testing.T, path, text string) *File {
	t.Helper()
	file, err := Create(path)
	must(t, err)
	_, err = file.Write([]byte(text))
	must(t, err)
	return file
}

func expectContent(t *testing.T, path, want string) {
	t.Helper()
	if got, err := os.ReadFile(path); string(got) != want {
		t.Errorf("%s holds %q, %v; want %q", path, got, err, want)
	}
}

func TestWholeOrAsItWas(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.WriteFile("out", []byte("old"), 0o600))
	start(t, "out", "abandoned").Discard()
	file := start(t, "out", "new")
	expectContent(t, "out", "old")
	must(t, file.Commit())
	file.Discard()
	expectContent(t, "out", "new")
	if entries, _ := os.ReadDir("."); len(entries) != 1 {
		t.Errorf("left behind: %v", entries)
	}
	if info, _ := os.Stat("out"); info.Mode().Perm() != 0o600 {
		t.Errorf("the mode became %v", info.Mode())
	}
}

func TestWritesThroughLinks(t *testing.T) {
	folder := t.TempDir()
	must(t, os.Symlink("target", filepath.Join(folder, "link")))
	must(t, start(t, filepath.Join(folder, "link"), "new").Commit())
	expectContent(t, filepath.Join(folder, "target"), "new")
}

func TestRefusesAtOnce(t *testing.T) {
	t.Chdir(t.TempDir())
	must(t, os.Symlink("loop", "loop"))
	for path, want := range map[string]string{"missing/out": "folder missing does not exist", ".": "directory", "": "empty", "loop": "links"} {
		if _, err := Create(path); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v; want %q", path, err, want)
		}
	}
}

func TestPipesAreWrittenDirectly(t *testing.T) {
	pipe := filepath.Join(t.TempDir(), "pipe")
	must(t, syscall.Mkfifo(pipe, 0o600))
	read := make(chan struct{})
	go func() {
		defer close(read)
		expectContent(t, pipe, "streamed")
	}()
	must(t, start(t, pipe, "streamed").Commit())
	<-read
	if !IsStream(pipe) {
		t.Error("the pipe was replaced")
	}
}
