// Package lattice cuts space into the cells of a liquid's grid, and keeps sparse sets of them.
package lattice

import (
	"math"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
)

// Vec is a point or direction.
type Vec = fmath.Vec

// A Lattice is how space is cut into cells.
type Lattice struct {
	Dims int
	// Side is the side of a cell that was asked for. It is the grid's unit of length.
	Side float64
	// Size is a cell's true sides, which are stretched to fit the bounds a whole number of times.
	Size Vec
	// PerSize holds their inverses, and Aspect holds Side over each of them.
	PerSize Vec
	Aspect  [3]float32
	Volume  float64
	// Origin is the lowest corner of cell 0.
	Origin Vec
	// Period is the number of cells round each axis that wraps, and 0 for the others.
	Period Coord
}

// Fit returns the lattice for a space, with cells of about that side.
func Fit(space *collide.Space, side float64) Lattice {
	l := Lattice{Dims: space.Dims, Side: side, Volume: 1}
	for axis := range l.Dims {
		size, origin := side, 0.0
		length := space.Box.Size().Axis(axis)
		count := max(math.Round(length/side), 1)
		if count < Limit && space.Edges[axis] != collide.Remove {
			size = length / count
			origin = space.Box.Min.Axis(axis)
			if space.Edges[axis] == collide.Wrap {
				l.Period = l.Period.Moved(axis, int32(count))
			} else {
				// Counting from the cell nearest to 0 keeps all of a position's precision.
				origin += float64(fmath.Clamp(math.Round(-origin/size), 0, count) * size)
			}
		}
		l.Size = l.Size.WithAxis(axis, size)
		l.PerSize = l.PerSize.WithAxis(axis, 1/size)
		l.Origin = l.Origin.WithAxis(axis, origin)
		l.Aspect[axis] = float32(side / size)
		l.Volume *= size
	}
	return l
}

// Locate returns a point in cells, counted so that centres are whole numbers.
func (l *Lattice) Locate(p Vec) Vec {
	d := p.Sub(l.Origin)
	at := Vec{X: float64(d.X*l.PerSize.X) - 0.5, Y: float64(d.Y*l.PerSize.Y) - 0.5}
	if l.Dims == 3 {
		at.Z = float64(d.Z*l.PerSize.Z) - 0.5
	}
	return at
}

// Point is the inverse of Locate.
func (l *Lattice) Point(at Vec) Vec {
	return l.Origin.Add(Vec{X: float64((at.X + 0.5) * l.Size.X), Y: float64((at.Y + 0.5) * l.Size.Y), Z: float64((at.Z + 0.5) * l.Size.Z)})
}

// Wraps reports whether any axis wraps.
func (l *Lattice) Wraps() bool { return l.Period != Coord{} }

// OnSeam reports whether a cell has a face where space wraps.
func (l *Lattice) OnSeam(c Coord) bool {
	ends := func(at, period int32) bool { return period != 0 && (at == 0 || at == period-1) }
	return ends(c.X, l.Period.X) || ends(c.Y, l.Period.Y) || ends(c.Z, l.Period.Z)
}

// Wrapped brings a cell within the period of each axis that wraps.
func (l *Lattice) Wrapped(c Coord) Coord {
	if !l.Wraps() {
		return c
	}
	wrap := func(at, period int32) int32 {
		if period == 0 {
			return at
		}
		return (at%period + period) % period
	}
	return Coord{wrap(c.X, l.Period.X), wrap(c.Y, l.Period.Y), wrap(c.Z, l.Period.Z)}
}
