// Package convert writes other tools' files as scenes. Opening such a file
// directly reads the same text, so that both behave alike.
package convert

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"strings"
	"testing/fstest"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/format/filekind"
	"github.com/mote-engine/mote/internal/format/mazetext"
	"github.com/mote-engine/mote/internal/format/xmltree"
)

// Options are those of scene.ConvertOptions.
type Options struct {
	Level          string
	Layers, Values []string
	YAxis          mote.YAxis
	FlipY          bool
	TextureName    string
}

// Result is a scene, and the texture that it names, if any.
type Result struct {
	Text            []byte
	TextureName     string
	Texture         []byte // a PNG
	Notes, Warnings []string
}

// MaxBytes bounds both a file and its scene.
const MaxBytes = xmltree.MaxBytes

// Limit returns the most bytes that a file which begins with head may have.
func Limit(name string, head []byte) int {
	if filekind.Of(name, head) == filekind.LDtk {
		return maxLDtkBytes
	}
	return MaxBytes
}

// Opens reports whether a file is an effect or a level, which open wherever a scene does.
func Opens(name string, data []byte) bool { return filekind.Of(name, data).Opens() }

// Convert converts an effect, a level or a maze. Files opens what lies beside it.
func Convert(name string, data []byte, files fs.FS, options Options) (*Result, error) {
	kind := filekind.Of(name, data)
	if kind == filekind.Scene || kind == filekind.Particles {
		if _, err := mazetext.Read(bytes.NewReader(data)); err == nil { // under a title such as "maze: 1"
			kind = filekind.Maze
		}
	}
	switch {
	case len(data) > MaxBytes && len(data) > Limit(name, data):
		return nil, fmt.Errorf("is larger than %d MiB, the limit", Limit(name, data)>>20)
	case options.YAxis != "" && options.YAxis != mote.YUp && options.YAxis != mote.YDown:
		return nil, fmt.Errorf("the y axis %q is unknown; use up or down", options.YAxis)
	case !kind.Opens() && kind != filekind.Maze && kind != filekind.Unknown:
		return nil, errors.New(kind.Advice())
	case kind != filekind.TiledMap && kind != filekind.LDtk && len(options.Layers) > 0:
		return nil, errors.New("is not a Tiled map or an LDtk project, so it has no layers to choose")
	case kind != filekind.LDtk && (options.Level != "" || len(options.Values) > 0):
		return nil, errors.New("is not an LDtk project, so it has no levels or IntGrid values to choose")
	}
	w := &writer{Options: options}
	base := strings.ToValidUTF8(filepath.Base(name), "_")
	stem := strings.TrimSuffix(base, path.Ext(base))
	w.TextureName = cmp.Or(options.TextureName, stem+"-texture.png")
	w.line("# Converted from %q by mote convert.", base)
	w.line("version: 1")
	w.line("title: %q", cmp.Or(stem, base))
	var err error
	if kind.Opens() {
		err = w.effectOrLevel(kind, data, files)
	} else {
		err = w.maze(data)
	}
	if err != nil {
		return nil, err
	} else if w.text.Len() > MaxBytes {
		return nil, fmt.Errorf("would make a scene of more than %d MiB, the limit; convert a part of it", MaxBytes>>20)
	}
	w.result.Text = w.text.Bytes()
	return &w.result, nil
}

// Over returns files with the texture added.
func (r *Result) Over(files fs.FS) fs.FS {
	if r.Texture == nil {
		return files
	}
	return overlay{files, r.TextureName, fstest.MapFS{held: {Data: r.Texture}}}
}

// held is the texture's name in memory, where not every name is valid.
const held = "texture.png"

type overlay struct {
	under   fs.FS
	name    string
	texture fs.FS
}

func (o overlay) Open(name string) (fs.File, error) {
	if name == o.name {
		return o.texture.Open(held)
	}
	return o.under.Open(name)
}

func (o overlay) Stat(name string) (fs.FileInfo, error) {
	if name == o.name {
		return fs.Stat(o.texture, held)
	}
	return fs.Stat(o.under, name)
}
