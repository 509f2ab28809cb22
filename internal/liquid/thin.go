package liquid

import "github.com/mote-engine/mote/internal/liquid/lattice"

// Cells are cut by samples a third of a cell apart, which miss some or all of the volume of a thin body. A sheet of wood
// would then sink. So such a body also covers what it lacks, spread over the faces round its surface, and has Archimedes' lift.

const (
	// thinBody is the volume for each unit of wet surface, in cells, from which the cut is right to about 2%.
	thinBody = 1
	// heavyBody is the density, in that of the densest liquid, from which the lift on a thin body is too small to matter.
	heavyBody = 5
)

// An outlineSum is the volume that a body's outline encloses, as the faces on each axis see it, and its area.
type outlineSum struct {
	volume Vec
	area   float64
}

// makeUpVolume lets a thin body cover the volume that its cut misses.
func (s *Solver) makeUpVolume(b *body) {
	var wet, densest float32
	for _, f := range b.facets {
		if s.grid.cells[f.cell].liquid {
			wet += f.area.length()
			densest = max(densest, s.densityBetween(f.cell, f.cell))
		}
	}
	if b.volume > thinBody*wet || b.mass < mostMass && b.mass > float64(heavyBody*densest*b.volume) {
		return
	}
	sum, ok := s.measureOutline(b, mostOutlineCells*len(b.facets))
	if !ok {
		return
	}
	for _, f := range b.facets {
		for axis := range s.dims {
			lacking := (float64(b.volume) - sum.volume.Axis(axis)) / sum.area
			s.coverFaces(b, f, axis, float32(float32(lacking)*f.area.length()))
		}
	}
}

// mostOutlineCells bounds the cells that an outline is measured in, for each one near liquid. A body with more is mostly dry.
const mostOutlineCells = 8

// measureOutline sums a body's whole outline, wet or dry, and reports whether that took at most some number of cells.
func (s *Solver) measureOutline(b *body, budget int) (sum outlineSum, ok bool) {
	g := &s.grid
	center, reach := g.Locate(b.p), g.PerSize.Scale(b.Radius+s.cutReach())
	if !(center.Abs().Sum()+reach.Sum() < lattice.Limit) {
		return sum, false
	}
	s.walls.moving.Solids = s.solidsNear(b.p, b.Radius+float64(3*s.cutReach()))
	ok = s.addOutline(&sum, b, ceil(center.Sub(reach)), floor(center.Add(reach)), &budget)
	return sum, ok && sum.area > 0
}

// addOutline adds the part of an outline that is in a box of cells, by halving the box.
func (s *Solver) addOutline(sum *outlineSum, b *body, lo, hi coord, budget *int) bool {
	g, cutter := &s.grid, &s.walls.moving
	first, last := g.Point(lo.Vec()), g.Point(hi.Vec())
	if !isNear(&b.solid, first.Add(last).Scale(0.5), float64(last.Sub(first).Len()/2)+g.Size.Len()) {
		return true
	}
	if lo != hi {
		size, axis := hi.Sub(lo), 0
		for other := range s.dims {
			if size.Along(other) > size.Along(axis) {
				axis = other
			}
		}
		half := size.Along(axis) / 2
		return s.addOutline(sum, b, lo, hi.Moved(axis, half-size.Along(axis)), budget) && s.addOutline(sum, b, lo.Moved(axis, half+1), hi, budget)
	}
	at := g.Wrapped(lo)
	if cut := cutter.Cut(at); cut != nil {
		outline, arm := cutter.Outline(cut, &b.solid.Owner), s.armTo(b, at)
		for k := 0; outline != nil && k < len(outline.Regions); k++ {
			// This is the divergence theorem.
			area := s.scaledArea(outline.Regions[k].Area)
			sum.volume = sum.volume.Add(triple{area[0] * arm[0], area[1] * arm[1], area[2] * arm[2]}.vec())
			sum.area += float64(area.length())
		}
	}
	*budget--
	return *budget >= 0
}

// coverFaces has a body cover some volume of the two faces of a facet's cell along an axis.
func (s *Solver) coverFaces(b *body, f facet, axis int, volume float32) {
	g := &s.grid
	c := &g.cells[f.cell]
	o := &g.openings[c.opening]
	var open [2]float32
	for side, j := range c.next[axis] {
		if g.cells[j].opening != 0 && o.oneWay&faceBit(axis, side) == 0 {
			open[side] = o.open[axis][side]
		}
	}
	const mostShare = 0.5
	share := clamp(volume/(open[0]+open[1]+leastVolume), -mostShare, mostShare)
	for side, j := range c.next[axis] {
		covered := float32(share * open[side])
		if covered == 0 {
			continue
		}
		beyond := &g.openings[g.cells[j].opening]
		o.open[axis][side] -= covered
		beyond.open[axis][1-side] -= covered
		var area triple
		area[axis] = outward(side) * covered * g.Aspect[axis]
		b.covers = append(b.covers, cover{f.cell, area.times(-1), area.cross(f.arm)}, cover{j, area, s.armTo(b, beyond.at).cross(area)})
	}
}
