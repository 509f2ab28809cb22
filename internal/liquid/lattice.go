package liquid

import (
	"math"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/geom"
)

// A lattice is how space is cut into cells.
type lattice struct {
	dims    int
	cell    float64    // the side that was asked for
	size    Vec        // a cell's sides: that, stretched to fit the bounds a whole number of times
	perSize Vec        // their inverses
	aspect  [3]float32 // cell over each side
	volume  float64
	origin  Vec
	period  coord // the cells round each axis that wraps
}

// A coord is a place in a lattice of cells, strips or tiles.
type coord struct{ x, y, z int32 }

func (c coord) along(axis int) int32 {
	switch axis {
	case 0:
		return c.x
	case 1:
		return c.y
	}
	return c.z
}

func (c coord) moved(axis int, by int32) coord {
	switch axis {
	case 0:
		c.x += by
	case 1:
		c.y += by
	default:
		c.z += by
	}
	return c
}

// corner returns the cell at a corner of the node that starts at c. Bit k of a corner is its step along axis k.
func (c coord) corner(corner int) coord {
	return coord{c.x + int32(corner&1), c.y + int32(corner>>1&1), c.z + int32(corner>>2)}
}

func (c coord) vec() Vec { return Vec{X: float64(c.x), Y: float64(c.y), Z: float64(c.z)} }

// coordLimit bounds coords. Beyond it float32 cannot place a particle within a cell, and it flies alone.
const coordLimit = 1 << 22

// fit chooses the cells for a space.
func (l *lattice) fit(space *geom.Space, liquids []Liquid) {
	side := 0.0
	for i := range liquids {
		side = max(side, 4*liquids[i].Radius)
	}
	*l = lattice{dims: space.Dims, cell: side, size: fmath.Splat(side)}
	for axis := range l.dims {
		length, origin := space.Box.Size().Axis(axis), space.Box.Min.Axis(axis)
		count := max(math.Round(length/side), 1)
		if !(count < coordLimit) || space.Edges[axis] == geom.Remove {
			continue
		}
		if space.Edges[axis] == geom.Wrap {
			l.period = l.period.moved(axis, int32(count))
		} else { // counting from the cell nearest to 0 keeps all of a position's precision
			origin += float64(fmath.Clamp(math.Round(-origin/length*count), 0, count) * (length / count))
		}
		l.size, l.origin = l.size.WithAxis(axis, length/count), l.origin.WithAxis(axis, origin)
	}
	l.perSize, l.volume = Vec{X: 1 / l.size.X, Y: 1 / l.size.Y}, l.size.X*l.size.Y
	if l.dims == 3 {
		l.perSize.Z, l.volume = 1/l.size.Z, l.volume*l.size.Z
	} else {
		l.size.Z = 0
	}
	for axis := range l.dims {
		l.aspect[axis] = float32(side / l.size.Axis(axis))
	}
}

// locate returns a point in cells, counted so that centres are whole numbers.
func (l *lattice) locate(p Vec) Vec {
	d := p.Sub(l.origin)
	at := Vec{X: float64(d.X*l.perSize.X) - 0.5, Y: float64(d.Y*l.perSize.Y) - 0.5}
	if l.dims == 3 {
		at.Z = float64(d.Z*l.perSize.Z) - 0.5
	}
	return at
}

// point undoes locate.
func (l *lattice) point(at Vec) Vec {
	return l.origin.Add(Vec{X: float64((at.X + 0.5) * l.size.X), Y: float64((at.Y + 0.5) * l.size.Y), Z: float64((at.Z + 0.5) * l.size.Z)})
}

// onSeam reports whether a cell has a face where space wraps.
func (l *lattice) onSeam(c coord) bool {
	ends := func(at, period int32) bool { return period != 0 && (at == 0 || at == period-1) }
	return ends(c.x, l.period.x) || ends(c.y, l.period.y) || ends(c.z, l.period.z)
}

func (l *lattice) wrapped(c coord) coord {
	if l.period == (coord{}) {
		return c
	}
	wrap := func(at, period int32) int32 {
		if period == 0 {
			return at
		}
		return (at%period + period) % period
	}
	return coord{wrap(c.x, l.period.x), wrap(c.y, l.period.y), wrap(c.z, l.period.z)}
}
