package session

import (
	"errors"
	"io/fs"

	"github.com/mote-engine/mote/internal/studio/bundle"
	"github.com/mote-engine/mote/scene"
)

// File is the scene file that the studio was started on. Sessions share it.
type File interface {
	// ID is that of every FileState.
	ID() string
	State() FileState
	// Changed returns a channel that is closed when the file next changes.
	Changed() <-chan struct{}
	// Assets returns the files that its scene may read.
	Assets() fs.FS
	// Snapshot returns the scene that resumes it, or nil if it is no snapshot.
	Snapshot() *scene.Scene
	// Save writes the text, and the new files that it needs. It returns ErrChanged unless the file has that version, or is missing.
	Save(text, version string, assets bundle.Files) error
}

// FileState is a File at one moment.
type FileState struct {
	// ID tells the file from every other on its machine, in every run of the studio.
	ID   string `json:"id"`
	Name string `json:"name"`
	// Path is the file as the command was given it.
	Path string `json:"path"`
	// Writable is false for a snapshot, or another tool's file.
	Writable bool `json:"writable"`
	// Text is its scene. If the file is missing, it is a blank one.
	Text string `json:"text"`
	// Version differs whenever the bytes do. It is empty if the file is missing, or cannot be read.
	Version string `json:"version"`
	// Problem says why a file that is there cannot be read.
	Problem  string   `json:"problem"`
	Warnings []string `json:"warnings"`
}

// ErrChanged is returned by a save that would overwrite someone else's.
var ErrChanged = errors.New("the file has changed on disk since the page read it")

// saved answers a save with the file as it is now, whether or not that holds the page's text.
type saved struct {
	File     FileState `json:"file"`
	Conflict bool      `json:"conflict"`
	// Written names the page's files that now lie in the scene's folder.
	Written []string `json:"written"`
}

func (s *session) hasFile(id string) bool { return s.File != nil && id == s.File.ID() }

func (s *session) save(r *request) (*saved, error) {
	if !s.hasFile(r.File) {
		return nil, errors.New("only the file that the studio was started on can be saved; download this scene instead")
	}
	assets, err := unsavedAssets(r.Text, bundle.Source{Folder: s.File.Assets(), Memory: r.Files})
	if err != nil {
		return nil, err
	}
	err = s.File.Save(r.Text, r.Version, assets)
	switch {
	case errors.Is(err, ErrChanged):
		return &saved{File: s.File.State(), Conflict: true}, nil
	case err != nil:
		return nil, err
	}
	return &saved{File: s.File.State(), Written: assets.Names()}, nil
}

// unsavedAssets returns the files that a text needs, and that only the page has.
func unsavedAssets(text string, source bundle.Source) (bundle.Files, error) {
	assets := bundle.Files{}
	if len(source.Memory) == 0 {
		return assets, nil
	}
	needed, _, _ := source.Needs(text)
	for _, name := range needed {
		if source.InFolder(name) {
			continue
		}
		data, err := fs.ReadFile(source.Memory, name)
		if err != nil {
			return nil, err
		}
		assets[name] = data
	}
	return assets, nil
}
