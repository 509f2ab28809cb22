package cli

import (
	"os"
	"path/filepath"

	"github.com/mote-engine/mote/internal/atomicfile"
	"github.com/mote-engine/mote/scene"
)

// A destination is a file that a flag says to write.
type destination struct{ flag, path string }

// checkApart refuses two destinations that are one file.
func checkApart(destinations []destination) error {
	for i, a := range destinations {
		for _, b := range destinations[i+1:] {
			if sameOutput(a.path, b.path) {
				return badInputf("--%s and --%s both write to %s; give each its own file", a.flag, b.flag, a.path)
			}
		}
	}
	return nil
}

// checkNotInputs refuses a destination that is one of the files to be read.
func checkNotInputs(destinations []destination, inputs []string) error {
	for _, input := range inputs {
		for _, d := range destinations {
			if !atomicfile.IsStream(input) && sameFile(d.path, input) {
				return badInputf("--%s: writing %s would destroy the input %s; choose another name", d.flag, d.path, input)
			}
		}
	}
	return nil
}

// inputsOf returns the paths of the scene of that name, and of the files that it needs.
func inputsOf(name string, s *scene.Scene) []string {
	return append(pathsBeside(name, s.FileNames()), name)
}

// pathsBeside returns the paths of the files that the file at origin names.
func pathsBeside(origin string, names []string) (paths []string) {
	folder, _ := filepath.Split(origin)
	if atomicfile.IsStream(origin) { // A pipe has no folder.
		folder = ""
	}
	for _, name := range names {
		if !filepath.IsAbs(name) {
			name = folder + name
		}
		paths = append(paths, name)
	}
	return paths
}

// sameFile reports whether both paths lead to one file that exists, by whatever links or spelling.
func sameFile(a, b string) bool {
	infoA, _ := os.Stat(a)
	infoB, _ := os.Stat(b)
	return os.SameFile(infoA, infoB)
}

// sameOutput reports whether writing to both paths would lose or garble one of them.
func sameOutput(a, b string) bool {
	if sameFile(a, os.DevNull) {
		return false
	}
	if atomicfile.IsStdout(a) && atomicfile.IsStdout(b) {
		return true
	}
	return resolved(a) == resolved(b) || !atomicfile.IsStream(a) && sameFile(a, b)
}

// resolved returns an absolute path without links, as far as it exists.
func resolved(path string) string {
	if target, err := atomicfile.FollowLinks(path); err == nil {
		path = target
	}
	folder, name := filepath.Split(path)
	if whole, err := filepath.EvalSymlinks(folder + "."); err == nil {
		folder = whole
	}
	path, _ = filepath.Abs(filepath.Join(folder, name))
	return path
}
