package scene

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mote-engine/mote/internal/format/filekind"
	"github.com/mote-engine/mote/internal/format/yamltree"
)

// maxFileSize is room for well over 100,000 colliders.
const maxFileSize = 16 << 20

// Load reads the scene file at a path, or if there is none, the built-in scene
// of that name. See [Parse] for overrides and errors.
func Load(name string, overrides ...string) (*Scene, error) {
	info, err := os.Stat(name)
	if err != nil || info.IsDir() {
		if data, err := Builtin(name); err == nil {
			return Parse(name, data, osFiles("."), overrides...)
		}
	}
	if errors.Is(err, fs.ErrNotExist) {
		return nil, &Error{File: name, Problem: "there is no such file or built-in scene; " + adviseName(name)}
	}
	data, err := read(osFiles("."), name)
	if err != nil {
		return nil, err
	}
	folder := filepath.Dir(name)
	if info == nil || !info.Mode().IsRegular() || folder == "/dev" { // a pipe has no neighbours
		folder = "."
	}
	return Parse(name, data, osFiles(folder), overrides...)
}

func adviseName(name string) string {
	for _, extension := range []string{".yaml", ".yml", ".json"} {
		if _, err := os.Stat(name + extension); err == nil {
			return fmt.Sprintf("did you mean %q?", name+extension)
		}
	}
	if guess := closest(strings.TrimSuffix(name, filepath.Ext(name)), Builtins()); guess != "" {
		return fmt.Sprintf("did you mean %q?", guess)
	}
	return "check the path, or use " + either(Builtins())
}

// LoadFS reads a scene file, and later the files that it names, from fsys,
// such as an embed.FS. See [Parse] for overrides and errors.
func LoadFS(fsys fs.FS, name string, overrides ...string) (*Scene, error) {
	if fsys == nil {
		return nil, &Error{File: name, Problem: "there is no file system to read it from; give one, or use Load"}
	}
	data, err := read(fsys, name)
	if err != nil {
		return nil, err
	}
	return Parse(name, data, relativeFiles{fsys, path.Dir(name)}, overrides...)
}

// read returns a file's bytes, stopping just past the limit.
func read(fsys fs.FS, name string) (data []byte, err error) {
	file, err := fsys.Open(name)
	if err == nil {
		data, err = io.ReadAll(io.LimitReader(file, maxFileSize+1))
		if err == nil && len(data) > maxFileSize {
			data, err = readRest(file, name, data)
		}
		_ = file.Close()
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	if err != nil {
		return nil, &Error{File: name, Problem: fmt.Sprintf("cannot be read: %v; give a scene file", err)}
	}
	return data, nil
}

// Parse reads a scene from YAML or JSON. Errors call it name. The files that it
// names are opened in files; nil means the operating system's. It also
// reads a snapshot, and a .pex or .plist effect, a Tiled map or an LDtk project, as [Convert] does.
//
// Each override is PATH=VALUE, and replaces or adds a key: "seed=7",
// "particles.0.count=100". VALUE is YAML.
//
// Faults are returned as [*Error], all at once. A well-written scene with
// impossible values, such as a negative radius, fails only in [Scene.Build].
func Parse(name string, data []byte, files fs.FS, overrides ...string) (*Scene, error) {
	if isSnapshot(name, data) {
		return parseSnapshot(name, data, overrides)
	}
	switch kind := filekind.Of(name, data); {
	case strings.HasSuffix(name, convertedSuffix), kind == filekind.Scene, kind == filekind.Unknown:
	case kind.Opens():
		return parseForeign(name, data, files, overrides)
	default:
		return nil, &Error{File: name, Problem: kind.Advice()}
	}
	if len(data) > maxFileSize {
		return nil, &Error{File: name, Problem: fmt.Sprintf("is larger than %d MiB; put long lists of particles in a CSV file", maxFileSize>>20)}
	}
	d := decoder{faults: &faults{file: name}, vars: variables{values: map[string]float64{}}}
	root := yamltree.Parse(name, data, d.report)
	switch {
	case root == nil:
		return nil, d.err()
	case root.Kind == yamltree.Empty:
		d.fail(root, "the scene is empty; start from a built-in one, which 'mote scenes gas' prints")
		return nil, d.err()
	case !d.expect(root, yamltree.Mapping, "a scene: lines of key: value, with keys such as materials and particles"):
		return nil, d.err()
	}
	for _, override := range overrides {
		root.Override(override, d.report)
	}
	s := &Scene{Version: formatVersion, Duration: defaultDuration, source: root, text: yamltree.Decode(data), overrides: slices.Clone(overrides)}
	if s.Files = files; files == nil {
		s.Files = osFiles(".")
	}
	understood := d.scene(root, s)
	if len(d.errors) == 0 {
		return s, nil
	}
	if understood && d.dims != 0 && !d.overflow {
		s.build(d.faults) // for the rest of its faults
	}
	return nil, d.err()
}
