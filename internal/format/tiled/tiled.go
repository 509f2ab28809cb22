// Package tiled reads the solid parts of a Tiled map, in XML or JSON.
package tiled

import (
	"cmp"
	"fmt"
	"io/fs"
	"math"
	"slices"
	"strconv"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/format/level"
	"github.com/mote-engine/mote/internal/format/xmltree"
)

type element = xmltree.Element

// A layer holds tiles, objects or an image.
type layer struct {
	*element
	level.Layer
	offset   fmath.Vec
	parallax bool
	blocks   []block // its tiles, once they have been decoded
}

type reader struct {
	level.Level
	cellWidth, cellHeight int
	files                 fs.FS
	layers                []*layer
	tilesets              []*tileset
	unknownTile           *tile
	documents             map[string]*document
	tiles                 int
	bytes                 int   // of other files
	err                   error // the first
}

// Read reads the layers or groups of those names, or without names, those whose names suggest that they are solid.
// Tilesets and templates are opened in files.
func Read(data []byte, files fs.FS, names []string) (*level.Level, error) {
	root, err := parse(data)
	if err != nil {
		return nil, err
	}
	if root.Name != "map" {
		return nil, root.Errorf("this %.40q is not a Tiled map; give the .tmx or .tmj file", root.Name)
	}
	if kind := cmp.Or(root.Attr("orientation"), "orthogonal"); kind != "orthogonal" {
		return nil, root.Errorf("the map's orientation is %.40q; only orthogonal maps become colliders", kind)
	}
	r := &reader{files: files, documents: map[string]*document{}}
	r.cellWidth = r.whole(root, "tilewidth")
	r.cellHeight = r.whole(root, "tileheight")
	if r.cellWidth < 1 || r.cellHeight < 1 {
		r.fail(root, "the map needs a tilewidth and a tileheight of 1 or more")
		return nil, r.err
	}
	r.Cell = r.cellWidth
	if root.Attr("infinite") != "1" {
		r.Size = fmath.Vec{X: float64(r.number(root, "width", 0) * float64(r.cellWidth)), Y: float64(r.number(root, "height", 0) * float64(r.cellHeight))}
	}
	r.unknownTile = r.measureTile(nil, nil, nil)
	r.tilesets = r.tilesetsOf(root, ".")
	r.list(root, &layer{})
	var choices []level.Layer
	for _, l := range r.layers {
		choices = append(choices, l.Layer)
	}
	chosen, err := r.Choose(choices, names)
	r.err = cmp.Or(r.err, err)
	for _, i := range chosen {
		if r.err == nil {
			r.read(r.layers[i])
		}
	}
	if r.IsEmpty() {
		r.Warn("the chosen layers hold nothing solid")
	}
	return &r.Level, r.err
}

func (r *reader) list(group *element, parent *layer) {
	for _, e := range group.Children {
		if !slices.Contains([]string{"layer", "objectgroup", "imagelayer", "group"}, e.Name) {
			continue
		}
		l := &layer{element: e}
		l.Names = append(slices.Clone(parent.Names), fmt.Sprintf("%.200s", e.Attr("name")))
		l.IsImage = e.Name == "imagelayer"
		l.IsFloor = func() bool { return r.isFloor(l) }
		l.offset = parent.offset.Add(fmath.Vec{X: r.number(e, "offsetx", 0), Y: r.number(e, "offsety", 0)})
		l.parallax = parent.parallax || r.number(e, "parallaxx", 1) != 1 || r.number(e, "parallaxy", 1) != 1
		switch {
		case e.Name == "group":
			r.list(e, l)
		case len(r.layers) == level.MaxLayers:
			r.fail(e, "the map has more than %d layers, the limit", level.MaxLayers)
			return
		default:
			r.layers = append(r.layers, l)
		}
	}
}

func (r *reader) read(l *layer) {
	if l.parallax {
		r.Warn("layer %q: parallax is ignored", l.Path())
	}
	switch l.Name {
	case "layer":
		r.readTiles(l)
	case "objectgroup":
		for _, e := range l.Children {
			if e.Name == "object" && r.err == nil {
				r.readObject(l, e)
				r.checkLimits(e)
			}
		}
	default:
		r.Warn("layer %q is an image, which cannot collide; it is left out", l.Path())
	}
}

func (r *reader) checkLimits(e *element) {
	if err := r.Err(); err != nil {
		r.fail(e, "%v", err)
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
	if err != nil || !(math.Abs(value) <= level.MaxMagnitude) {
		r.fail(e, "%s: %.40q is not a number from -%g to %[3]g", name, text, level.MaxMagnitude)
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
