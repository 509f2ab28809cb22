package scene

import (
	"io/fs"
	"os"
	"path"
	"path/filepath"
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
