package bundle

import (
	"archive/zip"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/mote-engine/mote/internal/convert"
	"github.com/mote-engine/mote/internal/format/snapfile"
	"github.com/mote-engine/mote/internal/format/yamltree"
	"github.com/mote-engine/mote/scene"
)

// Kind is what a file is to the studio.
type Kind string

// The kinds of file.
const (
	Scene    Kind = "scene"
	Snapshot Kind = "snapshot"
	Foreign  Kind = "foreign" // another tool's effect or level
	Mesh     Kind = "mesh"
	Texture  Kind = "texture"
	Table    Kind = "table"   // of particles
	Tileset  Kind = "tileset" // or another part of a level
	Other    Kind = "other"   // perhaps a maze, or a scene under an unusual name
)

// precedence orders the kinds. Of several files, the first by it is opened, and the others serve it.
var precedence = []Kind{Scene, Snapshot, Foreign, Mesh, Texture, Other, Table, Tileset}

var kindsByExtension = map[string]Kind{
	".yaml": Scene, ".yml": Scene, ".mote": Snapshot, ".stl": Mesh, ".obj": Mesh, ".csv": Table, ".tsv": Table,
	".png": Texture, ".jpg": Texture, ".jpeg": Texture, ".gif": Texture, ".tsx": Tileset, ".tsj": Tileset, ".ldtkl": Tileset,
}

func extension(name string) string { return strings.ToLower(path.Ext(name)) }

// KindOf tells what a file is.
func KindOf(name string, data []byte) Kind {
	kind, known := kindsByExtension[extension(name)]
	switch {
	case snapfile.Is(data):
		return Snapshot
	case known:
		return kind
	case convert.Opens(name, data):
		return Foreign
	case extension(name) == ".json":
		return Scene
	}
	return Other
}

// Open makes a scene of some files, or of a zip archive of them. It reads them as the command does.
// A mesh or a texture alone gets a scene that shows it.
func Open(files Files) (*Bundle, error) {
	files, err := unpacked(files)
	if err != nil {
		return nil, err
	}
	if len(files) == 0 {
		return nil, errors.New("there is no file to open")
	}
	rank := func(name string) int { return slices.Index(precedence, KindOf(name, files[name])) }
	main := slices.MinFunc(files.Names(), func(a, b string) int { return cmp.Compare(rank(a), rank(b)) })
	beside := Files{}
	for name, data := range files {
		beside[strings.TrimPrefix(name, path.Dir(main)+"/")] = data
	}
	b, err := openMain(Base(main), beside)
	if err != nil {
		return nil, err
	}
	if len(b.Text) > MaxText {
		return nil, fmt.Errorf("%s: %w", Base(main), ErrTextTooLong)
	}
	for _, name := range files.Names() {
		if kind := KindOf(name, files[name]); name != main && slices.Contains([]Kind{Scene, Snapshot, Foreign}, kind) {
			b.Warnings = append(b.Warnings, name+" was not opened; open one scene at a time")
		}
	}
	return b, nil
}

func openMain(name string, files Files) (*Bundle, error) {
	data, sceneName := files[name], Stem(name)+".yaml"
	kind := KindOf(name, data)
	switch kind {
	case Scene:
		return openScene(name, files)
	case Mesh:
		return showMesh(name, data)
	case Texture:
		return showTexture(name, data)
	case Table:
		return nil, fmt.Errorf("%s is a table of particles; open a scene, and drop the table on that", name)
	case Tileset:
		return nil, fmt.Errorf("%s is only a part of a level; open it together with the level's own file", name)
	}
	s, err := scene.Parse(name, data, files)
	if err != nil && kind == Other {
		s, err = openMaze(name, files)
	}
	if err != nil {
		return nil, err
	}
	if kind == Snapshot {
		return &Bundle{Name: sceneName, Text: s.Source(), Files: Files{name: data}, Snapshot: name}, nil
	}
	b, err := Source{Folder: s.Files}.Gather(sceneName, s.Source())
	if err == nil {
		b.Warnings = slices.Concat(s.Notes(), s.Warnings())
	}
	return b, err
}

// openScene opens a scene even if it has faults, so that they can be corrected in the page.
func openScene(name string, files Files) (*Bundle, error) {
	b := &Bundle{Name: name, Text: yamltree.Decode(files[name]), Files: maps.Clone(files)}
	if strings.Contains(b.Text, "\x00") {
		return nil, fmt.Errorf("%s is not text; give a scene in YAML or JSON", name)
	}
	delete(b.Files, name)
	return b, nil
}

func openMaze(name string, files Files) (*scene.Scene, error) {
	converted, err := scene.Convert(files, name, scene.ConvertOptions{})
	if err != nil {
		return nil, fmt.Errorf("%s is no scene, snapshot, effect, level, maze, mesh or texture that mote reads", name)
	}
	return converted.Scene()
}

// unpacked returns files with each zip archive replaced by what it holds.
func unpacked(files Files) (Files, error) {
	all := Files{}
	for _, name := range files.Names() {
		if extension(name) != ".zip" {
			all[name] = files[name]
		} else if err := all.unzip(files[name]); err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
	}
	return all, all.Check()
}

func (f Files) unzip(data []byte) error {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return err
	}
	for _, entry := range archive.File {
		// macOS adds a hidden file beside each.
		if entry.FileInfo().IsDir() || strings.HasPrefix(Base(entry.Name), ".") {
			continue
		}
		content, err := entry.Open()
		if err != nil {
			return err
		}
		f[entry.Name], err = io.ReadAll(io.LimitReader(content, MaxBytes+1))
		if err = cmp.Or(err, content.Close(), f.Check()); err != nil {
			return err
		}
	}
	return nil
}
