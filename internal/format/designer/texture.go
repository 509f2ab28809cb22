package designer

import (
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"encoding/base64"
	"errors"
	"fmt"
	"image"
	"io"
	"io/fs"
	"path"
	"strings"

	_ "golang.org/x/image/tiff" // what Particle Designer embeds

	"github.com/mote-engine/mote/internal/picture"
)

// maxUnpacked holds the largest texture as a plain TIFF.
const maxUnpacked = 65 << 20

// Texture returns the embedded picture, or else the one among files. If it finds neither, it warns and returns nil.
func (e *Effect) Texture(files fs.FS) image.Image {
	var problems []string
	if e.TextureData != "" {
		texture, err := unpack(e.TextureData)
		if err == nil {
			return texture
		}
		problems = append(problems, fmt.Sprintf("the embedded texture is unusable (%v)", err))
	}
	if name := strings.ReplaceAll(e.TextureName, `\`, "/"); name != "" {
		var reader picture.Reader
		texture, err := reader.Read(files, name)
		if err != nil && path.Base(name) != name { // editors keep the folder it had on another machine
			texture, err = reader.Read(files, path.Base(name))
		}
		if err == nil {
			if problems != nil {
				e.warn("%s; using %.80q", problems[0], name)
			}
			return texture
		}
		problems = append(problems, fmt.Sprintf("texture: %.300v", err))
	}
	if problems == nil {
		problems = []string{"there is no texture"}
	}
	e.warn("%s; drawing a soft dot", strings.Join(problems, "; "))
	return nil
}

func unpack(text string) (image.Image, error) {
	data, err := base64.RawStdEncoding.DecodeString(strings.TrimRight(strings.Join(strings.Fields(text), ""), "="))
	if err != nil {
		return nil, err
	}
	var content io.Reader = bytes.NewReader(data)
	if bytes.HasPrefix(data, []byte{0x1f, 0x8b}) {
		content, err = gzip.NewReader(content)
	} else if bytes.HasPrefix(data, []byte{0x78}) {
		content, err = zlib.NewReader(content)
	}
	if err == nil {
		data, err = io.ReadAll(io.LimitReader(content, maxUnpacked+1))
	}
	if err != nil {
		return nil, err
	} else if len(data) > maxUnpacked {
		return nil, fmt.Errorf("it unpacks to more than %d MiB, the limit", maxUnpacked>>20)
	}
	size, _, err := image.DecodeConfig(bytes.NewReader(data))
	switch {
	case err != nil:
		return nil, err
	case max(size.Width, size.Height) > picture.MaxSide:
		return nil, fmt.Errorf("it is %dx%d pixels, and the limit is %d a side", size.Width, size.Height, picture.MaxSide)
	case min(size.Width, size.Height) < 1:
		return nil, errors.New("it has no pixels")
	}
	texture, _, err := image.Decode(bytes.NewReader(data))
	return texture, err
}
