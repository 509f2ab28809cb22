package tiled

import (
	"cmp"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/format/level"
)

// The bits of a tile's id that flip it. The diagonal flip comes first.
const (
	flipX        = 1 << 31
	flipY        = 1 << 30
	flipDiagonal = 1 << 29
	idBits       = 1<<28 - 1
)

// A tile is one picture of a tileset, measured in its own pixels from its upper left.
type tile struct {
	set          *element // nil if it is unknown
	size, offset fmath.Vec
	// shapes are those drawn for it in the collision editor.
	shapes []level.Object
}

// measureTile reads a tile from its tileset's element and its own. Either may be nil.
func (r *reader) measureTile(l *layer, set, own *element) *tile {
	side := func(name string, usual int) float64 {
		return max(1, cmp.Or(r.number(own, name, 0), r.number(own.Child("image"), name, 0), r.number(set, "tile"+name, 0), float64(usual)))
	}
	offset := set.Child("tileoffset")
	t := &tile{
		set:    set,
		size:   fmath.Vec{X: side("width", r.cellWidth), Y: side("height", r.cellHeight)},
		offset: fmath.Vec{X: r.number(offset, "x", 0), Y: r.number(offset, "y", 0)},
	}
	group := own.Child("objectgroup")
	if group == nil {
		return t
	}
	for _, e := range group.Children {
		if e.Name != "object" || e.Attr("gid") != "" {
			continue
		}
		in := instance{own: e}
		o := level.Object{Rotation: r.number(e, "rotation", 0)}
		if problem := r.shape(&in, &o); problem != "" {
			r.Warn("layer %q: a collision shape of tile %.20s in tileset %.80q %s; it is left out", l.Path(), own.Attr("id"), set.Attr("name"), problem)
			continue
		}
		t.shapes = append(t.shapes, r.placed(o, e, fmath.Vec{}))
	}
	return t
}

// whole returns the tile's rectangle.
func (t *tile) whole() level.Object {
	return level.Object{Kind: level.Box, Center: t.size.Scale(0.5), Half: t.size.Scale(0.5)}
}

// drawnIn returns the map from a tile's pixels to a box that it is drawn in, flipped as its id says.
func (t *tile) drawnIn(corner, size fmath.Vec, id uint32) func(fmath.Vec) fmath.Vec {
	return func(p fmath.Vec) fmath.Vec {
		own := t.size
		if id&flipDiagonal != 0 {
			p = fmath.Vec{X: p.Y, Y: p.X}
			own = fmath.Vec{X: own.Y, Y: own.X}
		}
		if id&flipX != 0 {
			p.X = own.X - p.X
		}
		if id&flipY != 0 {
			p.Y = own.Y - p.Y
		}
		return corner.Add(fmath.Vec{X: p.X * size.X / own.X, Y: p.Y * size.Y / own.Y})
	}
}

// inCell returns drawnIn for a tile in a layer. It stands on the lower left corner of its cell, whatever its size.
func (t *tile) inCell(lattice level.Lattice, column, row int32, id uint32) func(fmath.Vec) fmath.Vec {
	frame := t.size
	if t.set.Attr("tilerendersize") == "grid" {
		frame = fmath.Vec{X: float64(lattice.Width), Y: float64(lattice.Height)}
	}
	size, offset := t.fitted(frame)
	if id&flipDiagonal != 0 {
		frame = fmath.Vec{X: frame.Y, Y: frame.X}
		size = fmath.Vec{X: size.Y, Y: size.X}
	}
	center := lattice.Corner(column, row+1).Add(offset).Add(fmath.Vec{X: frame.X / 2, Y: -frame.Y / 2})
	return t.drawnIn(center.AddScaled(size, -0.5), size, id)
}

// fitted returns the size at which a tile is drawn in the middle of a frame, and its offset, which stretches with it.
func (t *tile) fitted(frame fmath.Vec) (size, offset fmath.Vec) {
	size = frame
	if t.set.Attr("fillmode") == "preserve-aspect-fit" {
		size = t.size.Scale(min(frame.X/t.size.X, frame.Y/t.size.Y))
	}
	return size, fmath.Vec{X: t.offset.X * size.X / t.size.X, Y: t.offset.Y * size.Y / t.size.Y}
}
