package liquid

import (
	"math"
	"slices"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/liquid/cutcell"
	"github.com/mote-engine/mote/internal/liquid/lattice"
)

// No drop fits between a crate and the floor that it lies on, so the grid has no pressure there. The crate would stick
// like a suction cup. Real liquid seeps into such a crack, so the crack takes the mean pressure of the liquid round its
// rim, plus the weight of the liquid in between. That liquid also supplies the volume that the crack gains as it opens.

// cracks is the memory of the search for a body's cracks. It goes breadth first, over the regions of the body's outline.
type cracks struct {
	// rims lists the liquid where the body meets something else, and places those of the crack being searched.
	rims, places []place
	// marks has an entry for each cell in the index.
	index lattice.Index
	marks []mark
	// flooded is the queue of the searches over cells.
	flooded []int32
}

// A place is a region of a body's outline.
type place struct {
	at      coord
	outline *cutcell.Cell
	region  int
	// cell is the liquid there, if it is on a rim, and otherwise 0.
	cell int32
}

// A mark is what the search knows of a cell. It has a bit for each region that has been met, and for each that is a rim but in no crack yet.
type mark struct{ seen, rims uint64 }

// A crack sums the areas of one.
type crack struct {
	// pressure is that at the origin, which is the arm of its first rim. Gradient is how it grows at rest.
	pressure         float32
	gradient, origin triple
	// area and lever are those of an even pressure, and impulse and angular what the gradient adds from the origin.
	area, lever, impulse, angular triple
	// emerges is whether the dry surface that it belongs to reaches above its liquid. It may then be open to the air, as behind a gate.
	emerges bool
}

// crackWidth, in cells, is the width below which a gap that is open to the air is a crack.
const crackWidth = 1.2

func (c *cracks) markOf(at coord) *mark {
	number, added := c.index.Add(at)
	if added {
		c.marks = append(c.marks, mark{})
	}
	return &c.marks[number]
}

// wetCracks gives a body the areas in the cracks that liquid reaches, and the impulse of the liquid's weight in them.
func (s *Solver) wetCracks(b *body) {
	c := &s.bodies.cracks
	if !s.findRims(b) {
		return
	}
	s.walls.moving.Solids = s.solidsNear(b.p, b.Radius+float64(3*s.cutReach()))
	for _, rim := range c.rims {
		if m := c.markOf(rim.at); m.rims>>rim.region&1 != 0 {
			m.rims &^= 1 << rim.region
			s.wetCrack(b, rim)
		}
	}
}

// findRims marks all the liquid on a body as met, and reports whether any is on a rim.
func (s *Solver) findRims(b *body) bool {
	g, c := &s.grid, &s.bodies.cracks
	isRim := func(f facet) bool {
		return g.isFed(f.cell) && g.openings[g.cells[f.cell].opening].isBetween() && s.isNarrowAt(b, f)
	}
	if !slices.ContainsFunc(b.facets, isRim) {
		return false
	}
	c.rims = c.rims[:0]
	c.index.Reset(0)
	c.marks = append(c.marks[:0], mark{})
	for _, f := range b.facets {
		if !g.isFed(f.cell) {
			continue
		}
		o := &g.openings[g.cells[f.cell].opening]
		p := place{at: o.at, outline: s.walls.moving.Outline(o.cut, &b.solid.Owner), cell: f.cell}
		if p.outline == nil {
			continue
		}
		if p.region = o.cut.RegionIn(p.outline, o.region); p.region < 0 {
			continue
		}
		m := c.markOf(p.at)
		m.seen |= 1 << p.region
		if isRim(f) {
			m.rims |= 1 << p.region
			c.rims = append(c.rims, p)
		}
	}
	return true
}

// isNarrowAt reports whether anything is within a crack's width of a body at a facet. A cell may reach both across a much wider
// gap. A rim there would come and go as a raft bobbed in shallow liquid, and so would its lift, which would keep the raft rocking.
func (s *Solver) isNarrowAt(b *body, f facet) bool {
	offset := f.arm.vec().Scale(s.grid.Side)
	gap, normal := b.distance(offset)
	foot, reach := b.p.Add(offset).AddScaled(normal, -gap), float64(crackWidth*s.grid.Side)
	for _, other := range s.bodies.cutting {
		if other != b && isNear(&other.solid, foot, reach) {
			return true
		}
	}
	narrow := false
	s.view(s.walls.moving.Walls).Within(foot, reach, func(_ *collide.Piece, gap float64, _ Vec) bool {
		narrow = gap < reach
		return !narrow
	})
	return narrow
}

// wetCrack searches the crack that begins at a rim, and wets it.
func (s *Solver) wetCrack(b *body, first place) {
	g, c := &s.grid, &s.bodies.cracks
	sum := crack{pressure: g.cells[first.cell].pressure, origin: s.armTo(b, first.at)}
	sum.gradient = s.gainAt(first.cell).times(s.densityBetween(first.cell, first.cell))
	c.places = append(c.places[:0], first)
	for done := 0; done != len(c.places); done++ {
		from := c.places[done]
		for axis := range s.dims {
			for side, face := range from.outline.Regions[from.region].Faces[axis] {
				if face.Open > 0 {
					s.searchFrom(b, &sum, from, g.Wrapped(from.at.Moved(axis, int32(2*side-1))), face, axis)
				}
			}
		}
	}
	for _, p := range c.places {
		if p.cell == 0 {
			sum.add(s.areaInCrack(b, &sum, p, s.scaledArea(p.outline.Regions[p.region].Area)), s.armTo(b, p.at))
		}
		s.addPockets(b, &sum, p)
	}
	if sum.area != (triple{}) || sum.lever != (triple{}) {
		s.shareAmongRims(b, &sum)
	}
}

// searchFrom adds the place across a face to a crack, if it is a new part of its dry surface or of its rim.
func (s *Solver) searchFrom(b *body, sum *crack, from place, at coord, face cutcell.Face, axis int) {
	c, cutter := &s.bodies.cracks, &s.walls.moving
	cut := cutter.Cut(at)
	if cut == nil {
		return
	}
	next := place{at: at, outline: cutter.Outline(cut, &b.solid.Owner)}
	if next.outline == nil {
		return
	}
	next.region = next.outline.RegionBehind(face, axis)
	m, bit := c.markOf(at), uint64(1)<<next.region
	if m.rims&bit != 0 && from.cell == 0 {
		m.rims &^= bit
		c.places = append(c.places, c.rims[slices.IndexFunc(c.rims, func(p place) bool { return p.at == at && p.region == next.region })])
	}
	if m.seen&bit != 0 {
		return
	}
	m.seen |= bit
	area := triple(next.outline.Regions[next.region].Area)
	switch {
	case !(area.length() > 0):
	case sum.pressure+sum.gradient.dot(s.footOf(b, next, area).minus(sum.origin)) > 0:
		c.places = append(c.places, next)
	default:
		sum.emerges = true
	}
}

func (c *crack) add(area, arm triple) {
	lever, head := arm.cross(area), c.gradient.dot(arm.minus(c.origin))
	c.area = c.area.plus(area)
	c.lever = c.lever.plus(lever)
	c.impulse = c.impulse.minus(area.times(head))
	c.angular = c.angular.minus(lever.times(head))
}

// addPockets gives the facets in pockets at a place the pressure of the crack, instead of their own.
func (s *Solver) addPockets(b *body, sum *crack, at place) {
	g := &s.grid
	for k := range b.facets {
		f := &b.facets[k]
		o := &g.openings[g.cells[f.cell].opening]
		if o.at != at.at || g.isFed(f.cell) || o.cut.RegionIn(at.outline, o.region) != at.region {
			continue
		}
		if at.cell == 0 {
			f.area = triple{} // The crack has it already.
			continue
		}
		area := s.areaInCrack(b, sum, at, f.area)
		sum.add(area, f.arm)
		f.area = f.area.minus(area)
	}
}

// shareAmongRims gives each cell round a crack an equal share of its area.
func (s *Solver) shareAmongRims(b *body, sum *crack) {
	g, first := &s.grid, len(b.covers)
	for _, p := range s.bodies.cracks.places {
		if p.cell != 0 {
			b.covers = append(b.covers, cover{cell: g.roomyCellBy(p.cell)})
		}
	}
	share := 1 / float32(len(b.covers)-first)
	var head float32
	for k := first; k < len(b.covers); k++ {
		c := &b.covers[k]
		c.area = sum.area.times(share)
		c.lever = sum.lever.times(share)
		head += float32(share * sum.gradient.dot(s.armTo(b, g.openings[g.cells[c.cell].opening].at).minus(sum.origin)))
	}
	b.push(sum.impulse.plus(sum.area.times(head)).vec(), sum.angular.plus(sum.lever.times(head)).vec())
}

// roomyCellBy returns the roomiest of the obstructed cells of liquid within two steps of one.
// All that a crack draws would have to race through a nook at its rim, and the crack could hardly open.
func (g *grid) roomyCellBy(i int32) int32 {
	for range 2 {
		for _, pair := range g.cells[i].next[:g.Dims] {
			for _, j := range pair {
				if next := &g.cells[j]; next.liquid && next.opening != 0 && g.openings[next.opening].room > g.openings[g.cells[i].opening].room {
					i = j
				}
			}
		}
	}
	return i
}

// footOf returns the arm of about the nearest point of a body's surface to a place, where that has some area.
func (s *Solver) footOf(b *body, at place, area triple) triple {
	room := at.outline.Regions[at.region].Room
	// A centre that lies d in front of a flat surface has the room 1 - (1 - d)² / 2.
	gap := sqrt(2*room) - 1
	if room > 0.5 {
		gap = 1 - sqrt(2*max(1-room, 0))
	}
	return s.armTo(b, at.at).minus(area.times(gap / area.length()))
}

// areaInCrack returns the part of an area at a place that has a crack's pressure.
func (s *Solver) areaInCrack(b *body, sum *crack, at place, area triple) triple {
	if !sum.emerges || !(area.length() > 0) {
		return area
	}
	foot := b.p.AddScaled(s.footOf(b, at, area).vec(), s.grid.Side)
	return area.minus(s.unfaced(b, foot, area.vec()).Floats())
}

// unfaced returns the part of an area, at a point on a body's surface, that nothing lies across a crack from.
// At an edge that is what looks along the crack, as the dry side of a gate does.
func (s *Solver) unfaced(b *body, foot, area Vec) Vec {
	const squarely, slightly = 0.85, 0.2
	normal, _ := area.Unit()
	reach := float64(crackWidth / 2 * s.grid.Side)
	middle := foot.AddScaled(normal, reach)
	meet := func(gap float64, away Vec) {
		// A thin wall that the middle is beyond faces the other way.
		switch cosine := math.Abs(away.Dot(normal)); {
		case gap >= reach:
		case cosine > squarely:
			area = Vec{}
		case cosine > slightly:
			area = area.AddScaled(away, -area.Dot(away))
		}
	}
	for _, other := range s.walls.moving.Solids {
		if other != &b.solid && other.Reaches(middle, reach) {
			meet(other.Gap(middle))
		}
	}
	s.view(s.walls.moving.Walls).Within(middle, reach, func(_ *collide.Piece, gap float64, away Vec) bool {
		meet(gap, away)
		return area != Vec{}
	})
	return area
}
