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
	"slices"
	"strings"
	"testing/fstest"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/format/xmltree"
	"github.com/mote-engine/mote/internal/tree"
)

// Options are those of scene.ConvertOptions.
type Options struct {
	Layers      []string
	YAxis       mote.YAxis
	FlipY       bool
	TextureName string
}

// Result is a scene, and the texture that it names, if any.
type Result struct {
	Text        []byte
	TextureName string
	Texture     []byte // a PNG
	Warnings    []string
}

// MaxBytes bounds both a file and its scene.
const MaxBytes = xmltree.MaxBytes

type format int

const (
	unknown format = iota
	effect
	level
)

// sniff goes by content, and by the name for a file too damaged to tell.
func sniff(name string, data []byte) format {
	const enough = 4096
	head := strings.TrimSpace(tree.Decode(data[:min(len(data), enough)]))
	isXML := strings.HasPrefix(head, "<") && !strings.HasPrefix(head, "<<")
	switch extension := strings.ToLower(filepath.Ext(name)); {
	case bytes.HasPrefix(data, []byte("bplist0")):
		return effect
	case isXML && (strings.Contains(head, "<map") || strings.Contains(head, "<tileset")), extension == ".tmx":
		return level
	case isXML, extension == ".pex", extension == ".plist":
		return effect
	}
	return unknown
}

// Opens reports whether a file is an effect or a map, which open wherever a scene does.
func Opens(name string, data []byte) bool { return sniff(name, data) != unknown }

// Convert converts an effect, a map or a maze. Files opens what lies beside it.
func Convert(name string, data []byte, files fs.FS, options Options) (*Result, error) {
	kind, extension := sniff(name, data), strings.ToLower(filepath.Ext(name))
	switch {
	case len(data) > MaxBytes:
		return nil, fmt.Errorf("is larger than %d MiB, the limit", MaxBytes>>20)
	case options.YAxis != "" && options.YAxis != mote.YUp && options.YAxis != mote.YDown:
		return nil, fmt.Errorf("the y axis %q is unknown; use up or down", options.YAxis)
	case kind == unknown && slices.Contains([]string{".yaml", ".yml", ".json", ".tmj"}, extension):
		return nil, errors.New("is not a file to convert; give a .pex or .plist effect, a Tiled map saved as .tmx, or a maze")
	case kind != level && len(options.Layers) > 0:
		return nil, errors.New("is not a Tiled map, so it has no layers to choose")
	}
	w := &writer{Options: options}
	base := strings.ToValidUTF8(filepath.Base(name), "_")
	stem := strings.TrimSuffix(base, path.Ext(base))
	w.TextureName = cmp.Or(options.TextureName, stem+"-texture.png")
	w.line("# Converted from %q by mote convert.", base)
	w.line("version: 1")
	w.line("title: %q", cmp.Or(stem, base))
	var err error
	switch kind {
	case effect:
		err = w.effect(data, files)
	case level:
		err = w.level(data, files)
	default:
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
