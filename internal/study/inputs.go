package study

import (
	"crypto/sha256"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"sync"
)

// Inputs is all that a result depends on, besides the varied values. It holds no path of the scene's, since machines differ in those.
type Inputs struct {
	Version string `json:"mote"`
	// Scene, and the values of Files, are digests of content.
	Scene string            `json:"scene"`
	Files map[string]string `json:"files,omitempty"`
	Flags string            `json:"flags"`
}

// Source tells what the inputs are now.
type Source struct {
	// Scene is a path, or the name of a built-in scene.
	Scene          string
	Version, Flags string

	mutex   sync.Mutex
	digests map[fileVersion]string
}

// A fileVersion is a file as it was at some time. Each is read once.
type fileVersion struct {
	path           string
	size, modified int64
}

// Inputs returns those of a run that is about to start. Note adds the files.
func (s *Source) Inputs() Inputs {
	return Inputs{Version: s.Version, Scene: s.sceneDigest(), Files: map[string]string{}, Flags: s.Flags}
}

// Note adds the files of those names to the inputs.
func (s *Source) Note(inputs *Inputs, names []string) {
	for _, name := range names {
		inputs.Files[name] = s.fileDigest(name)
	}
}

// change names what is no longer as it was, or returns "".
func (s *Source) change(was Inputs) string {
	switch {
	case was.Scene != s.sceneDigest():
		return "the scene"
	case was.Flags != s.Flags:
		return "the flags"
	case was.Version != s.Version:
		return "the version of mote"
	}
	first := ""
	for name, digest := range was.Files {
		if digest != s.fileDigest(name) && (first == "" || name < first) {
			first = name
		}
	}
	return first
}

func (s *Source) sceneDigest() string {
	if digest := s.digest(s.Scene); digest != "" {
		return digest
	}
	return "built-in " + s.Scene
}

func (s *Source) fileDigest(name string) string {
	if folder, _ := filepath.Split(s.Scene); !filepath.IsAbs(name) {
		name = folder + name
	}
	return s.digest(name)
}

// digest returns "" for what is not a readable file.
func (s *Source) digest(path string) string {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return ""
	}
	key := fileVersion{path, info.Size(), info.ModTime().UnixNano()}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if digest, known := s.digests[key]; known {
		return digest
	}
	file, err := os.Open(path)
	if err != nil {
		return ""
	}
	defer file.Close() //nolint:errcheck // it was only read
	hash := sha256.New()
	if _, err := io.Copy(hash, file); err != nil {
		return ""
	}
	if s.digests == nil {
		s.digests = map[fileVersion]string{}
	}
	s.digests[key] = fmt.Sprintf("%x", hash.Sum(nil))
	return s.digests[key]
}

func (in Inputs) equal(other Inputs) bool {
	return in.Version == other.Version && in.Scene == other.Scene && in.Flags == other.Flags && maps.Equal(in.Files, other.Files)
}
