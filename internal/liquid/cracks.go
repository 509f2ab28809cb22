package liquid

import (
	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/liquid/cutcell"
	"github.com/mote-engine/mote/internal/liquid/lattice"
)

// No drop fits between a crate and the floor that it lies on, so the grid has no pressure there. The crate would stick
// like a suction cup. Real liquid seeps into such a crack, so each part of one takes the pressure of the nearest liquid at
// its rim, plus the weight of the liquid in between. The same cell then supplies the volume that the crack gains as it opens.

// cracks is the memory of the search for a body's cracks. It goes breadth first, over the regions of the body's outline.
type cracks struct {
	queue []crack
	// seen has a bit for each region that has been met, for each cell in the index.
	index lattice.Index
	seen  []uint64
}

// A crack is a region of a body's outline, and the cell of liquid that feeds it.
type crack struct {
	at      coord
	outline *cutcell.Cell
	region  int
	rim     int32
	// head is how much greater its pressure is than the rim's.
	head float32
}

// crackWidth, in cells, is the width below which a gap without liquid is a crack. Drops enter one that is a little narrower.
const crackWidth = 0.8

// visit reports whether a region is met for the first time.
func (c *cracks) visit(at coord, region int) bool {
	number, added := c.index.Add(at)
	if added {
		c.seen = append(c.seen, 0)
	}
	fresh := c.seen[number]>>region&1 == 0
	c.seen[number] |= 1 << region
	return fresh
}

// wetCracks gives a body facets in the cracks that liquid reaches, and the impulse of the liquid's weight in them.
func (s *Solver) wetCracks(b *body) {
	g, c, cutter := &s.grid, &s.bodies.cracks, &s.walls.moving
	if !s.findRims(b) {
		return
	}
	cutter.Solids = s.solidsNear(b.p, b.Radius+float64(3*s.cutReach()))
	for done := 0; done != len(c.queue); done++ {
		from := c.queue[done]
		gradient := s.gainAt(from.rim).times(s.densityBetween(from.rim, from.rim))
		for axis := range s.dims {
			for side, face := range from.outline.Regions[from.region].Faces[axis] {
				next := crack{at: g.Wrapped(from.at.Moved(axis, int32(2*side-1))), rim: from.rim}
				next.head = from.head + outward(side)*gradient[axis]/g.Aspect[axis]
				if face.Open > 0 && s.isCrack(b, &next, face, axis) {
					s.wetCrack(b, next)
				}
			}
		}
	}
}

// findRims starts the search at the liquid where a body meets something else, and reports whether there is any.
func (s *Solver) findRims(b *body) bool {
	g, c := &s.grid, &s.bodies.cracks
	c.queue = c.queue[:0]
	for _, f := range b.facets {
		o := &g.openings[g.cells[f.cell].opening]
		if o.region.Patches == nil || !g.cells[f.cell].liquid {
			continue
		}
		if len(c.queue) == 0 {
			c.index.Reset(0)
			c.seen = append(c.seen[:0], 0)
		}
		outline := s.walls.moving.Outline(o.cut, &b.solid.Owner)
		if region := o.cut.RegionIn(outline, o.region); c.visit(o.at, region) {
			c.queue = append(c.queue, crack{at: o.at, outline: outline, region: region, rim: f.cell})
		}
	}
	return len(c.queue) > 0
}

// isCrack reports whether a face of a body's outline leads to a new part of a crack. It fills in that part's outline and region.
func (s *Solver) isCrack(b *body, next *crack, face cutcell.Face, axis int) bool {
	g, cutter := &s.grid, &s.walls.moving
	cut := cutter.Cut(next.at)
	if cut == nil {
		return false
	}
	if next.outline = cutter.Outline(cut, &b.solid.Owner); next.outline == nil || next.outline == cut {
		return false
	}
	next.region = next.outline.RegionBehind(face, axis)
	// The search began at all the liquid that shares a cell, so this region has none if it is new.
	if !s.bodies.cracks.visit(next.at, next.region) {
		return false
	}
	region := &next.outline.Regions[next.region]
	normal, area := triple(region.Area).vec().Unit()
	if area == 0 {
		return false
	}
	// A centre that lies d in front of a flat surface has the room 1 - (1 - d)² / 2.
	gap := sqrt(2*region.Room) - 1
	if region.Room > 0.5 {
		gap = 1 - sqrt(2*max(1-region.Room, 0))
	}
	foot := g.Point(next.at.Vec()).AddScaled(normal, -float64(gap)*g.Side)
	weight := float32(s.gainAt(next.rim).dot(normal.Floats()) * s.densityBetween(next.rim, next.rim))
	return g.cells[next.rim].pressure+next.head > float32(weight*gap) && s.isFaced(b, foot, normal)
}

// isFaced reports whether anything lies across a crack from a point on a body's surface.
func (s *Solver) isFaced(b *body, foot, normal Vec) (faced bool) {
	reach := float64(crackWidth / 2 * s.grid.Side)
	middle := foot.AddScaled(normal, reach)
	// A wall that the middle is beyond faces the other way. One at right angles only makes a corner.
	const leastCosine = 0.7
	opposes := func(gap float64, away Vec) bool {
		cosine := away.Dot(normal)
		return gap < 0 || gap < reach && cosine*cosine > leastCosine*leastCosine
	}
	for _, other := range s.walls.moving.Solids {
		if other != &b.solid && other.Reaches(middle, reach) && opposes(other.Gap(middle)) {
			return true
		}
	}
	collide.View{Walls: s.walls.moving.Walls, Time: s.now()}.Within(middle, reach, func(_ *collide.Piece, gap float64, away Vec) bool {
		faced = opposes(gap, away)
		return !faced
	})
	return faced
}

func (s *Solver) wetCrack(b *body, c crack) {
	f := facet{cell: c.rim, area: s.scaledArea(c.outline.Regions[c.region].Area), arm: s.armTo(b, c.at)}
	b.covers = append(b.covers, f)
	impulse := f.area.vec().Scale(-float64(c.head))
	b.push(impulse, f.arm.vec().Cross(impulse))
	s.bodies.cracks.queue = append(s.bodies.cracks.queue, c)
}
