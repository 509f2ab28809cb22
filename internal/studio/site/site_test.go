package site

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/mote-engine/mote/internal/studio/web"
)

// page returns a site without its engine and its pictures, which take long to make.
func page(t *testing.T, extra string) Site {
	s := Site{"extra.txt": []byte(extra)}
	if err := s.addAll(web.Files); err != nil {
		t.Fatal(err)
	}
	if err := s.addAll(web.Workers); err != nil {
		t.Fatal(err)
	}
	s.addServiceWorker()
	return s
}

func TestTheServiceWorkerChangesWithAnyFile(t *testing.T) {
	first := page(t, "a")[serviceWorker]
	if !bytes.Equal(first, page(t, "a")[serviceWorker]) || bytes.Equal(first, page(t, "b")[serviceWorker]) || !bytes.Contains(first, []byte(`"js/main.js"`)) {
		t.Errorf("it begins %.300s", first)
	}
}

func TestASiteReplacesOnlyAnEarlierOne(t *testing.T) {
	folder := filepath.Join(t.TempDir(), "new")
	for range 2 {
		if err := CheckFolder(folder); err != nil {
			t.Fatal(err)
		}
		if err := page(t, "").Write(folder); err != nil {
			t.Fatal(err)
		}
	}
	if err := os.WriteFile(filepath.Join(folder, "index.html"), []byte("<h1>My own page</h1>"), 0o644); err != nil {
		t.Fatal(err)
	}
	if CheckFolder(folder) == nil {
		t.Error("someone's own site would be overwritten")
	}
}
