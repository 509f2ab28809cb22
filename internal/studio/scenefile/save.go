package scenefile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mote-engine/mote/internal/atomicfile"
	"github.com/mote-engine/mote/internal/studio/bundle"
	"github.com/mote-engine/mote/internal/studio/session"
)

// Save replaces the file at once, if it still has that version or is gone. It writes UTF-8, and keeps
// the file's line endings and byte-order mark. The assets go under its folder first, and replace nothing.
func (f *File) Save(text, version string, assets bundle.Files) error {
	if f.snapshot != nil {
		return errSnapshot
	}
	if f.foreign {
		return errForeign
	}
	f.saving.Lock()
	defer f.saving.Unlock()
	old, err := f.unchanged(version)
	if err != nil {
		return err
	}
	for _, name := range assets.Names() {
		if err := f.addAsset(name, assets[name]); err != nil {
			return fmt.Errorf("cannot put %s beside the scene: %w", name, err)
		}
	}
	if bytes.Contains(old, []byte("\r\n")) || bytes.Contains(old, []byte("\r\x00\n")) {
		text = strings.ReplaceAll(text, "\n", "\r\n")
	}
	if bytes.HasPrefix(old, []byte("\ufeff")) {
		text = "\ufeff" + text
	}
	out, err := atomicfile.Create(f.path)
	if err != nil {
		return err
	}
	defer out.Discard()
	if _, err := io.WriteString(out, text); err != nil {
		return err
	}
	if _, err := f.unchanged(version); err != nil { // Writing took time.
		return err
	}
	return out.Commit()
}

func (f *File) unchanged(version string) ([]byte, error) {
	data, err := f.read()
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return nil, nil
	case err == nil && digest(data) != version:
		return nil, session.ErrChanged
	}
	return data, err
}

// addAsset writes a new file. The page has no password, so it may add only the kinds of file that scenes read.
func (f *File) addAsset(name string, data []byte) error {
	local := filepath.FromSlash(name)
	isMaze := slices.Contains([]string{".txt", ".map"}, strings.ToLower(filepath.Ext(local)))
	switch kind := bundle.KindOf(name, nil); {
	case !filepath.IsLocal(local):
		return errOutside
	case kind != bundle.Texture && kind != bundle.Mesh && kind != bundle.Table && !isMaze:
		return errors.New("the studio writes only textures, meshes, tables and mazes; copy it there yourself")
	}
	if err := f.folder.MkdirAll(filepath.Dir(local), 0o777); err != nil {
		return err
	}
	file, err := f.folder.OpenFile(local, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	if err = errors.Join(err, file.Sync(), file.Close()); err != nil {
		return errors.Join(err, f.folder.Remove(local))
	}
	return nil
}
