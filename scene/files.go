package scene

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
)

// osFiles opens files relative to a folder. Unlike os.DirFS, it follows ".." and absolute paths.
type osFiles string

func (folder osFiles) path(name string) string {
	if name = filepath.FromSlash(name); folder == "." || filepath.IsAbs(name) {
		return name
	}
	return string(folder) + string(filepath.Separator) + name // Join would cancel ".." against a link
}

func (folder osFiles) Open(name string) (fs.File, error) {
	file, err := os.Open(folder.path(name))
	if err != nil {
		return nil, err
	}
	return file, nil
}

// Stat does not open the file, so it does not wait on a pipe.
func (folder osFiles) Stat(name string) (fs.FileInfo, error) { return os.Stat(folder.path(name)) }

// relativeFiles opens files relative to a folder of a file system. Unlike fs.Sub, it follows "..".
type relativeFiles struct {
	fsys   fs.FS
	folder string
}

func (r relativeFiles) Open(name string) (fs.File, error) {
	return r.fsys.Open(path.Join(r.folder, name))
}

func (r relativeFiles) Stat(name string) (fs.FileInfo, error) {
	return fs.Stat(r.fsys, path.Join(r.folder, name))
}

// notedFiles remembers the names that were asked for, whether or not they were found.
type notedFiles struct {
	files fs.FS
	names []string
}

func (n *notedFiles) Open(name string) (fs.File, error) {
	n.names = append(n.names, name)
	return n.files.Open(name)
}

func (n *notedFiles) Stat(name string) (fs.FileInfo, error) {
	n.names = append(n.names, name)
	return fs.Stat(n.files, name)
}

// FileNames returns the names of the files that the scene needs, sorted, and relative to the scene file: its data
// and textures. If it came from another tool's file, they are those which that file names, such as tilesets.
func (s *Scene) FileNames() []string {
	names := s.dataFiles()
	for i := range s.Materials {
		names = append(names, s.Materials[i].Texture)
	}
	for i := range s.Bodies {
		names = append(names, s.Bodies[i].Texture)
	}
	for _, carried := range s.assets {
		names = append(names, carried.Name)
	}
	names = slices.DeleteFunc(names, func(name string) bool {
		return name == "" || s.origin != nil && name == s.origin.TextureName // which is only in memory
	})
	if s.origin != nil {
		names = append(names, s.origin.read...)
	}
	slices.Sort(names)
	return slices.Compact(names)
}
