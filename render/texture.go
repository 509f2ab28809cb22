package render

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	_ "image/gif" // textures may be in any of these formats
	_ "image/jpeg"
	_ "image/png"
	"io"
	"io/fs"
	"os"

	"github.com/mote-engine/mote/internal/raster"
)

const (
	maxTextureSide  = 4096
	maxTextureBytes = 128 << 20
	// maxTexels bounds all the textures of a world together.
	maxTexels = 4 * maxTextureSide * maxTextureSide
)

// textures reads each file once.
type textures struct {
	loaded map[string]*raster.Texture
	texels int
}

// load returns the texture in a file, or nil if the name is empty.
func (t *textures) load(files fs.FS, name string) (*raster.Texture, error) {
	if name == "" || t.loaded[name] != nil {
		return t.loaded[name], nil
	}
	var file fs.File
	var err error
	if files == nil {
		file, err = os.Open(name)
	} else {
		file, err = files.Open(name)
	}
	if err != nil {
		return nil, unreadable(name, err)
	}
	defer func() { _ = file.Close() }()
	picture, err := t.decode(name, io.LimitReader(file, maxTextureBytes))
	if err != nil {
		return nil, err
	}
	if t.loaded == nil {
		t.loaded = map[string]*raster.Texture{}
	}
	t.loaded[name] = raster.NewTexture(picture)
	return t.loaded[name], nil
}

// decode reads the header first, since a small file can claim any number of pixels.
func (t *textures) decode(name string, file io.Reader) (image.Image, error) {
	var header bytes.Buffer
	size, _, err := image.DecodeConfig(io.TeeReader(file, &header))
	switch {
	case errors.Is(err, image.ErrFormat):
		return nil, fmt.Errorf("%q is not an image; use a PNG, JPEG or GIF file", name)
	case err != nil:
		return nil, unreadable(name, err)
	case size.Width > maxTextureSide || size.Height > maxTextureSide:
		return nil, fmt.Errorf("%q is %dx%d pixels; use at most %d a side", name, size.Width, size.Height, maxTextureSide)
	case t.texels+size.Width*size.Height > maxTexels:
		return nil, fmt.Errorf("%q takes the textures past %d pixels in all; use smaller ones", name, maxTexels)
	}
	t.texels += size.Width * size.Height
	picture, _, err := image.Decode(io.MultiReader(&header, file))
	if err == nil && picture.Bounds().Empty() {
		err = errors.New("it has no pixels")
	}
	if err != nil {
		return nil, unreadable(name, err)
	}
	return picture, nil
}

func unreadable(name string, err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return fmt.Errorf("cannot read %q: %w", name, err)
}
