package scenefile

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

	"github.com/mote-engine/mote/internal/format/snapfile"
	"github.com/mote-engine/mote/internal/studio/bundle"
	"github.com/mote-engine/mote/scene"
)

var errSnapshot = errors.New("a snapshot cannot be saved over; download its scene instead")

// loadSnapshot returns nil for a file that is not one.
func loadSnapshot(path string) (*scene.Scene, error) {
	if !strings.EqualFold(filepath.Ext(path), ".mote") && !beginsAsSnapshot(path) {
		return nil, nil
	}
	s, err := scene.Load(path)
	if err == nil && len(s.Source()) > bundle.MaxText {
		return nil, fmt.Errorf("the scene in %s is larger than the studio's limit of %d MiB; use mote render", path, bundle.MaxText>>20)
	}
	return s, err
}

func beginsAsSnapshot(path string) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer func() { _ = file.Close() }()
	head, _ := io.ReadAll(io.LimitReader(file, int64(len(snapfile.Magic))))
	return snapfile.Is(head)
}

// Snapshot returns the scene that resumes the file as it was when opened, or nil if it is no snapshot.
func (f *File) Snapshot() *scene.Scene {
	if f.snapshot == nil {
		return nil
	}
	return new(*f.snapshot)
}
