package scenefile

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestForeignFileIsShownAsASceneAndNeverOverwritten(t *testing.T) {
	path := filepath.Join(t.TempDir(), "a.pex")
	if err := os.WriteFile(path, []byte(`<particleEmitterConfig><maxParticles value="7"/></particleEmitterConfig>`), 0o666); err != nil {
		t.Fatal(err)
	}
	f, err := Open(path)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = f.Close() }()
	content := f.State()
	if content.Writable || !strings.Contains(content.Text, "max_alive: 7") || len(f.Warnings()) == 0 {
		t.Fatalf("%+v", content)
	}
	if err := f.Save("title: x", content.Version, nil); !errors.Is(err, errForeign) {
		t.Errorf("saving gave %v", err)
	}
}
