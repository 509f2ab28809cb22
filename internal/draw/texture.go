package draw

import (
	"io/fs"

	"github.com/mote-engine/mote/internal/picture"
	"github.com/mote-engine/mote/internal/raster"
)

// textures reads each file once.
type textures struct {
	loaded map[string]*raster.Texture
	reader picture.Reader
}

// load returns the texture in a file, or nil if the name is empty.
func (t *textures) load(files fs.FS, name string) (*raster.Texture, error) {
	if name == "" || t.loaded[name] != nil {
		return t.loaded[name], nil
	}
	image, err := t.reader.Read(files, name)
	if err != nil {
		return nil, err
	}
	if t.loaded == nil {
		t.loaded = map[string]*raster.Texture{}
	}
	t.loaded[name] = raster.NewTexture(image)
	return t.loaded[name], nil
}
