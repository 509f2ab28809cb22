// Package tiled reads the solid parts of a Tiled map (.tmx), in its own pixels, with y down.
package tiled

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/format/xmltree"
)

type element = xmltree.Element

// Level is the chosen layers of a map.
type Level struct {
	TileWidth, TileHeight int
	Size                  fmath.Vec // 0 for an infinite map
	Sheets                []*Sheet
	Objects               []Object
	Warnings              []string
}

// Sheet is the tiles of all the layers that have one offset.
type Sheet struct {
	Layers []string
	Offset fmath.Vec
	Runs   []Run
}

// Run is solid tiles side by side, from a column up to but without another. Runs may overlap.
type Run struct{ Row, From, To int32 }

const (
	maxMagnitude = 1e9
	maxWarnings  = 50
	maxLayers    = 10_000
)

// A layer holds tiles, objects or an image.
type layer struct {
	*element
	names    []string // of its groups, and its own
	offset   fmath.Vec
	parallax bool
}

func (l *layer) path() string { return strings.Join(l.names, "/") }

type reader struct {
	Level
	files         fs.FS
	layers        []layer
	tilesets      []*tileset
	documents     map[string]*document
	tiles, points int
	bytes         int   // of other files
	err           error // the first
}

// Read reads the layers or groups of those names, or without names, those that sound solid.
// Tilesets and templates are opened in files.
func Read(data []byte, files fs.FS, names []string) (*Level, error) {
	root, err := xmltree.Parse(data)
	if err != nil {
		return nil, err
	}
	if root.Name != "map" {
		return nil, root.Errorf("<%.40s> is not a Tiled map; give the .tmx file", root.Name)
	}
	if kind := cmp.Or(root.Attr("orientation"), "orthogonal"); kind != "orthogonal" {
		return nil, root.Errorf("the map's orientation is %.40q; only orthogonal maps become colliders", kind)
	}
	r := &reader{files: files, documents: map[string]*document{}}
	r.TileWidth, r.TileHeight = r.whole(root, "tilewidth"), r.whole(root, "tileheight")
	if r.TileWidth < 1 || r.TileHeight < 1 {
		r.fail(root, "the map needs a tilewidth and a tileheight of 1 or more")
	}
	if root.Attr("infinite") != "1" {
		r.Size = fmath.Vec{X: float64(r.number(root, "width", 0) * float64(r.TileWidth)), Y: float64(r.number(root, "height", 0) * float64(r.TileHeight))}
	}
	r.tilesets = r.tilesetsOf(root, ".")
	r.list(root, layer{})
	for _, l := range r.choose(names) {
		if r.err == nil {
			r.read(&l)
		}
	}
	if len(r.Sheets)+len(r.Objects) == 0 {
		r.warn("the chosen layers hold nothing solid")
	}
	return &r.Level, r.err
}

func (r *reader) list(group *element, parent layer) {
	for _, e := range group.Children {
		if !slices.Contains([]string{"layer", "objectgroup", "imagelayer", "group"}, e.Name) {
			continue
		}
		l := layer{element: e, names: append(slices.Clone(parent.names), fmt.Sprintf("%.200s", e.Attr("name")))}
		l.offset = parent.offset.Add(fmath.Vec{X: r.number(e, "offsetx", 0), Y: r.number(e, "offsety", 0)})
		l.parallax = parent.parallax || r.number(e, "parallaxx", 1) != 1 || r.number(e, "parallaxy", 1) != 1
		switch {
		case e.Name == "group":
			r.list(e, l)
		case len(r.layers) == maxLayers:
			r.fail(e, "the map has more than %d layers, the limit", maxLayers)
			return
		default:
			r.layers = append(r.layers, l)
		}
	}
}

var (
	solidName   = regexp.MustCompile(`(?i)colli[sd]|wall|ground|solid`)
	sceneryName = regexp.MustCompile(`(?i)(back|fore|mid)[ _-]?ground|wallpaper|(^|[^a-z])no[nt]?[ _-]?(solid|colli)`)
)

func soundsSolid(name string) bool {
	return solidName.MatchString(name) && !sceneryName.MatchString(name)
}

func (l *layer) isNamed(name string) bool {
	return strings.Contains(strings.ToLower("/"+l.path()+"/"), strings.ToLower("/"+strings.TrimSpace(name)+"/"))
}

func (r *reader) choose(names []string) (chosen []layer) {
	for _, name := range names {
		if r.err == nil && !slices.ContainsFunc(r.layers, func(l layer) bool { return l.isNamed(name) }) {
			r.err = fmt.Errorf("has no layer named %.80q; %s", name, r.advise())
		}
	}
	for _, l := range r.layers {
		guessed := len(names) == 0 && slices.ContainsFunc(l.names, soundsSolid) && !sceneryName.MatchString(l.Attr("name"))
		if guessed || slices.ContainsFunc(names, l.isNamed) {
			chosen = append(chosen, l)
		}
	}
	if chosen == nil && r.err == nil {
		r.err = errors.New("has no layer named like collision, walls, ground or solid; " + r.advise())
	}
	return chosen
}

func (r *reader) advise() string {
	const mostListed = 100
	var paths []string
	for _, l := range r.layers[:min(len(r.layers), mostListed)] {
		paths = append(paths, strconv.Quote(l.path()))
	}
	if paths == nil {
		return "it has no layers at all"
	}
	return "choose with 'mote convert --layer NAME' from " + strings.Join(paths, ", ")
}

func (r *reader) read(l *layer) {
	if l.parallax {
		r.warn("layer %q: parallax is ignored", l.path())
	}
	switch l.Name {
	case "layer":
		r.readTiles(l)
	case "objectgroup":
		for _, e := range l.Children {
			if e.Name == "object" && r.err == nil {
				r.readObject(l, e)
			}
		}
	default:
		r.warn("layer %q is an image, which cannot collide; it is left out", l.path())
	}
}

func (r *reader) warn(format string, args ...any) {
	if len(r.Warnings) > maxWarnings {
		return
	}
	if text := fmt.Sprintf(format, args...); !slices.Contains(r.Warnings, text) {
		if len(r.Warnings) == maxWarnings {
			text = "there are more warnings than these"
		}
		r.Warnings = append(r.Warnings, text)
	}
}

func (r *reader) fail(e *element, format string, args ...any) {
	if r.err == nil {
		r.err = e.Errorf(format, args...)
	}
}

func (r *reader) number(e *element, name string, absent float64) float64 {
	if text := e.Attr(name); text != "" {
		return r.parse(e, name, text)
	}
	return absent
}

func (r *reader) parse(e *element, name, text string) float64 {
	value, err := strconv.ParseFloat(text, 64)
	if err != nil || !(math.Abs(value) <= maxMagnitude) {
		r.fail(e, "%s: %.40q is not a number from -%g to %[3]g", name, text, maxMagnitude)
		return 0
	}
	return value
}

func (r *reader) whole(e *element, name string) int {
	value := r.number(e, name, 0)
	if value != math.Trunc(value) {
		r.fail(e, "%s: %g is not a whole number", name, value)
	}
	return int(value)
}
