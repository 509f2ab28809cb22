package scenefile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
)

// confined opens the ordinary files under a folder. No path or link leads out of it.
type confined struct{ root *os.Root }

var (
	errOutside = errors.New("the studio opens only files under the scene's folder; move it there")
	errSpecial = errors.New("it is not an ordinary file")
)

func (c confined) Open(name string) (fs.File, error) {
	if _, err := c.Stat(name); err != nil {
		return nil, err
	}
	file, err := c.root.Open(filepath.FromSlash(name))
	if err != nil {
		return nil, err
	}
	return file, nil
}

func (c confined) Stat(name string) (info fs.FileInfo, err error) {
	switch local := filepath.FromSlash(name); {
	case !filepath.IsLocal(local):
		err = errOutside
	default:
		info, err = c.root.Stat(local)
		if err != nil || info.Mode().IsRegular() {
			return info, err
		}
		err = errSpecial // opening a pipe would wait for ever
	}
	return nil, &fs.PathError{Op: "open", Path: name, Err: err}
}
