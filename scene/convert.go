package scene

import (
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"slices"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/convert"
	"github.com/mote-engine/mote/internal/format/xmltree"
)

// ConvertOptions are the choices of [Convert]. The zero value is what [Load] uses.
type ConvertOptions struct {
	_ struct{}

	// Layers names the solid layers or groups of a Tiled map or an LDtk level. Without it, they are those
	// named like collision or solid; or if there are none, like walls, ground or platforms, floors excepted.
	Layers []string
	// Level names a level of an LDtk project. Without it, the first.
	Level string
	// Values names the solid values of LDtk's IntGrid layers, by number, identifier or group. Without it, all but 0.
	Values []string
	// YAxis is the scene's. Coordinates are mirrored to suit it, so the picture
	// stays the same. Without it, it is the file's own.
	YAxis mote.YAxis
	// FlipY takes the file's y to point the other way, which turns it upside down.
	FlipY bool
	// TextureName is what the scene calls an effect's texture. Without it, "NAME-texture.png".
	TextureName string
}

// Conversion is another tool's file as a scene.
type Conversion struct {
	// Text is the scene, in YAML with comments.
	Text []byte
	// Texture is the PNG file that the scene knows as TextureName, or nil.
	Texture     []byte
	TextureName string
	// Notes say which level, layers and values were taken, and which were left out.
	Notes []string
	// Warnings name what could not be honoured.
	Warnings []string

	name  string
	files fs.FS
	read  []string // the names of the files that it was made from
}

// Convert reads a Particle Designer or Cocos effect, a Tiled map, an LDtk level or a maze from fsys,
// or if that is nil, from the operating system. A fault is returned as an [*Error].
func Convert(fsys fs.FS, name string, options ConvertOptions) (*Conversion, error) {
	var beside fs.FS = relativeFiles{fsys, path.Dir(name)}
	if fsys == nil {
		fsys, beside = osFiles("."), osFiles(filepath.Dir(name))
	}
	data, err := read(fsys, name)
	if err != nil {
		return nil, err
	}
	return convertData(name, data, beside, options)
}

func convertData(name string, data []byte, files fs.FS, options ConvertOptions) (*Conversion, error) {
	if files == nil {
		files = osFiles(".")
	}
	noted := &notedFiles{files: files}
	r, err := convert.Convert(name, data, noted, convert.Options{
		Level: options.Level, Layers: options.Layers, Values: options.Values,
		YAxis: options.YAxis, FlipY: options.FlipY, TextureName: options.TextureName,
	})
	if placed, ok := errors.AsType[*xmltree.Error](err); ok {
		return nil, &Error{File: name, Line: placed.Line, Column: 1, Problem: placed.Problem}
	} else if err != nil {
		return nil, &Error{File: name, Problem: err.Error()}
	}
	return &Conversion{Text: r.Text, Texture: r.Texture, TextureName: r.TextureName, Notes: r.Notes, Warnings: r.Warnings, name: name, files: files, read: noted.names}, nil
}

const convertedSuffix = " (converted)"

// Scene parses the text. See [Parse] for overrides and errors.
func (c *Conversion) Scene(overrides ...string) (*Scene, error) {
	files := c.files
	if files == nil {
		files = osFiles(".")
	}
	files = (&convert.Result{TextureName: c.TextureName, Texture: c.Texture}).Over(files)
	// Lines in errors are those of the text, so its name must not pass for the file's.
	s, err := Parse(c.name+convertedSuffix, c.Text, files, overrides...)
	if err == nil {
		s.warnings = slices.Clone(c.Warnings)
		s.origin = c
	}
	return s, err
}

// Warnings name the actions that can never fire, and what could not be honoured if the scene came from another tool's file.
func (s *Scene) Warnings() []string { return slices.Concat(s.warnings, s.idleActions()) }

// Notes say which parts were taken and which left out, if the scene came from a level.
func (s *Scene) Notes() []string {
	if s.origin == nil {
		return nil
	}
	return slices.Clone(s.origin.Notes)
}

func parseForeign(name string, data []byte, files fs.FS, overrides []string) (*Scene, error) {
	c, err := convertData(name, data, files, ConvertOptions{})
	if err != nil {
		return nil, err
	}
	return c.Scene(overrides...)
}
