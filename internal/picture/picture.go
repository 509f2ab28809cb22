// Package picture reads the image files of textures, within limits. Scenes check their
// files with it, and the renderer loads them with it, so that both refuse the same ones.
package picture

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
)

const (
	// MaxSide is the most pixels along a side.
	MaxSide  = 4096
	maxBytes = 128 << 20
	// maxPixels bounds all the textures of a world together.
	maxPixels = 4 * MaxSide * MaxSide
)

// Reader reads the textures of one world. The zero value is ready.
type Reader struct {
	pixels, framePixels int
	atlases             map[string]image.Image
}

// Read returns the image in a file. Without files, the name is a path of the operating system.
func (r *Reader) Read(files fs.FS, name string) (image.Image, error) {
	file, err := open(files, name)
	if err != nil {
		return nil, unreadable(name, err)
	}
	defer func() { _ = file.Close() }()
	return r.decode(name, io.LimitReader(file, maxBytes))
}

type systemFiles struct{}

func (systemFiles) Open(name string) (fs.File, error)     { return os.Open(name) }
func (systemFiles) Stat(name string) (fs.FileInfo, error) { return os.Stat(name) }

// open looks first, since a pipe would wait for a writer.
func open(files fs.FS, name string) (fs.File, error) {
	if files == nil {
		files = systemFiles{}
	}
	info, err := fs.Stat(files, name)
	if err != nil {
		return nil, err
	}
	if !info.Mode().IsRegular() {
		return nil, errors.New("it is a directory, a device or a pipe; name an ordinary file")
	}
	return files.Open(name)
}

// decode reads the header first, since a small file can claim any number of pixels.
func (r *Reader) decode(name string, file io.Reader) (image.Image, error) {
	var header bytes.Buffer
	size, _, err := image.DecodeConfig(io.TeeReader(file, &header))
	switch {
	case errors.Is(err, image.ErrFormat):
		return nil, fmt.Errorf("%q is not an image; use a PNG, JPEG or GIF file", name)
	case err != nil:
		return nil, unreadable(name, err)
	case size.Width > MaxSide || size.Height > MaxSide:
		return nil, fmt.Errorf("%q is %dx%d pixels; use at most %d a side", name, size.Width, size.Height, MaxSide)
	case r.pixels+size.Width*size.Height > maxPixels:
		return nil, fmt.Errorf("%q takes the textures past %d pixels in all; use smaller ones", name, maxPixels)
	}
	r.pixels += size.Width * size.Height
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
