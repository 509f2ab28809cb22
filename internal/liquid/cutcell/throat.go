package cutcell

import (
	"math"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/liquid/lattice"
)

// The grid spreads the flow through a pipe over whole faces, so it does not say where the pipe's mouth is.
// An element therefore notes the middle of any passage that is narrow, but open, for drops to be led to.

// widestThroat is the width of the widest such passage, in sides of a cell.
const widestThroat = 4.5 * dropRadius

// noteThroat moves the element's throat to the middle of a way from one wall to another, if that is narrow and open.
func (s *sampler) noteThroat(start, along Vec, width float64) {
	if side := s.lattice.Side; width > Narrowest*side && width < widestThroat*side {
		s.throat = start.AddScaled(along, width/2)
		s.hasThroat = true
	}
}

// probeBore looks for a throat inside one hollow piece, straight across from the wall that is nearest to a sample.
func (s *sampler) probeBore(f *field, sample int) {
	side, normal := s.lattice.Side, fmath.FromFloats(f.normal[sample])
	foot := s.point(sample).AddScaled(normal, -float64(f.gap[sample])*side)
	depth := float64(widestThroat / 2 * side)
	if gap, across := f.piece.Gap(foot.AddScaled(normal, depth)); across.Dot(normal) < opposed {
		s.noteThroat(foot, normal, depth+gap)
	}
}

// keepThroat gives an element its throat, if that lies in it or just beyond.
func (s *sampler) keepThroat(e *Element) {
	const beyond = 0.1
	place := s.lattice.Locate(s.throat).Sub(s.lattice.Locate(s.center))
	if !s.hasThroat || len(e.Parts) == 0 || max(math.Abs(place.X), math.Abs(place.Y), math.Abs(place.Z)) > 0.5+beyond {
		return
	}
	e.throat = place.Add(Vec{X: 0.5, Y: 0.5, Z: float64(0.5 * float64(s.lattice.Dims-2))}).Floats()
	e.hasThroat = true
}

// ThroatNear returns the way from a point to the nearest throat of a region.
// Lengths are in cells, and the point is an offset from the centre.
func (c *Cell) ThroatNear(r *Region, point Vec, dims int) (way Vec, found bool) {
	for corner, e := range c.Elements[:1<<dims] {
		if !e.hasThroat || &c.Regions[c.RegionOf(corner, e.PartAt(&e.throat, dims))] != r {
			continue
		}
		offset := fmath.FromFloats(e.throat).Sub(lattice.Corner(corner).Vec()).Sub(point)
		if !found || offset.Dot(offset) < way.Dot(way) {
			way = offset
			found = true
		}
	}
	return way, found
}
