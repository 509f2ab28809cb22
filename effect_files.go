package mote

import (
	"io/fs"
	"maps"
	"path"
	"strings"

	"github.com/mote-engine/mote/internal/format/datafile"
)

// A mount is a texture of an effect, in the files that the effect came with.
type mount struct {
	files fs.FS
	name  string
}

// mount returns the name under which the world's Files open a texture of an effect.
func (w *World) mount(e *Effect, texture string) string {
	if texture == "" || e.Files == nil {
		return texture
	}
	if !strings.Contains(texture, "..") { // Cleaning "link/.." would change where it leads.
		texture = path.Clean(texture)
	}
	name := strings.ReplaceAll(string(e.Name)+":"+texture, "/", ":")
	mounts := map[string]mount{}
	maps.Copy(mounts, w.mounts) // Copies of the world share the old map.
	mounts[name] = mount{e.Files, texture}
	w.mounts = mounts
	return name
}

// mountedFiles is a world's own files, with the textures of its effects.
type mountedFiles struct {
	own    fs.FS
	mounts map[string]mount
}

func (f *mountedFiles) find(name string) (fs.FS, string) {
	if m, found := f.mounts[name]; found {
		return m.files, m.name
	} else if f.own == nil {
		return datafile.System{}, name
	}
	return f.own, name
}

func (f *mountedFiles) Open(name string) (fs.File, error) {
	files, name := f.find(name)
	return files.Open(name)
}

func (f *mountedFiles) Stat(name string) (fs.FileInfo, error) { return fs.Stat(f.find(name)) }
