package liquid

import (
	"github.com/mote-engine/mote/internal/liquid/cutcell"
	"github.com/mote-engine/mote/internal/particles"
)

// An opening is what walls and bodies leave of a cell.
type opening struct {
	cell int32
	at   coord
	// room is the volume that would count toward the cell if all its open space were full, and
	// open is the share of each face that liquid may pass.
	room float32
	open [3][2]float32

	// cut and region are nil if no wall cuts it. First and virtual are then unused; otherwise they are the cells of the first two regions.
	cut            *cutcell.Cell
	region         *cutcell.Region
	first, virtual int32
	// wallRoom is the room that walls alone leave.
	wallRoom float32
	// wallArea is the area that its pressure pushes walls on, as a vector that points into the liquid.
	wallArea triple
	// edgeDrag is the rate at which walls that bend away slow its liquid.
	edgeDrag float32
	// oneWay holds the faces that are branches, by faceBit.
	oneWay uint8
	// facing points out of the bodies that cut it, or is 0. If its centre lies in them or beyond, foot leads from there to their surface.
	facing, foot triple

	// covered is the share of each face that bodies take, and coveredRoom the room.
	covered     [3][2]float32
	coveredRoom float32
	// core holds the faces that lead into the core of a body, by faceBit.
	core uint8
	// drag is the sum of the bodies' drags on each upper face.
	drag triple
	// patch is the one that covered it last, counting from 1.
	patch int32
	// coverers is how many bodies reach it.
	coverers int32
	// bodies holds the two nearest that keep drops out, counting from 1, and gaps their distances.
	bodies [2]int32
	gaps   [2]float32
}

// unobstructed is the opening of a cell with nothing in it.
var unobstructed = opening{room: 1, wallRoom: 1, open: [3][2]float32{{1, 1}, {1, 1}, {1, 1}}}

// A branch is a face that a wall's end splits, of which the cell beyond has a place for only the wider way.
type branch struct {
	cell       int32
	axis, side int
}

// cellOfRegion returns the cell of one of the regions round an opening's centre.
func (g *grid) cellOfRegion(o *opening, region int) int32 {
	if region == 0 {
		return o.first
	}
	return o.virtual + int32(region) - 1
}

// offsetFrom returns where a point is from the centre of a cell, up to one cell on each axis.
func (s *Solver) offsetFrom(at coord, p Vec) (offset triple) {
	g := &s.grid
	d := s.in.Walls.Space.Nearest(p.Sub(g.Point(at.Vec())))
	for axis := range s.dims {
		offset[axis] = clamp(float32(d.Axis(axis)*g.PerSize.Axis(axis)), -1, 1)
	}
	return offset
}

// addOpenings gives openings to a tile's cells that walls cut, and starts its virtual cells.
func (g *grid) addOpenings(t *tile) {
	next, virtual := t.firstOpening, t.firstVirtual()
	for spot := range spotsIn(t.obstructed) {
		cut, first := t.walls.cells[spot], t.first+int32(t.ranks[spot])
		for k := range cut.Regions {
			o := &g.openings[next]
			*o = opening{}
			o.at = g.coordOf(t, spot)
			o.cut = cut
			o.region = &cut.Regions[k]
			o.first = first
			o.virtual = virtual
			o.cell = g.cellOfRegion(o, k)
			g.cells[o.cell] = g.cells[first]
			g.cells[o.cell].opening = next
			next++
		}
		virtual += int32(len(cut.Regions) - 1)
	}
}

// openingsEach is how many openings one piece of work takes.
const openingsEach = 128

// runOpenings runs a phase whose pieces are runs of openings.
func (s *Solver) runOpenings(p phase) {
	s.run(p, (len(s.grid.openings)-1+openingsEach-1)/openingsEach)
}

// openingRange returns the openings of a piece.
func (s *Solver) openingRange(piece int) (from, to int) {
	from = 1 + piece*openingsEach
	return from, min(from+openingsEach, len(s.grid.openings))
}

// connectOpenings leads each face that a wall cuts to the right region beyond it.
func (s *Solver) connectOpenings() {
	g := &s.grid
	s.runOpenings((*Solver).connect)
	g.branches = particles.Resize(g.branches, 0)
	for k := range g.openings {
		o := &g.openings[k]
		for face := 0; o.oneWay>>face != 0; face++ {
			if o.oneWay>>face&1 == 0 {
				continue
			}
			b := branch{o.cell, face / 2, face % 2}
			g.branches = append(g.branches, b)
			beyond := &g.openings[g.cells[g.cells[b.cell].next[b.axis][b.side]].opening]
			beyond.wallArea[b.axis] -= float32(outward(b.side) * o.open[b.axis][b.side])
		}
	}
}

func (s *Solver) connect(_ *worker, piece int) {
	g := &s.grid
	from, to := s.openingRange(piece)
	for k := from; k < to; k++ {
		o := &g.openings[k]
		c := &g.cells[o.cell]
		o.room = o.region.Room
		o.wallRoom = o.region.Room
		for axis := range s.dims {
			for side := range 2 {
				g.connectFace(o, c, axis, side)
			}
			o.wallArea[axis] = o.open[axis][1] - o.open[axis][0]
		}
	}
}

func (g *grid) connectFace(o *opening, c *cell, axis, side int) {
	f, j := o.region.Faces[axis][side], c.next[axis][side]
	if f.Open == 0 || j == 0 && leadsIntoWall(o.region, f) {
		c.close(axis, side)
		return
	}
	o.open[axis][side] = f.Open
	beyond := &g.openings[g.cells[j].opening]
	if beyond.cut == nil {
		return
	}
	region := beyond.cut.RegionBehind(f, axis)
	c.next[axis][side] = g.cellOfRegion(beyond, region)
	if !f.Matches(beyond.cut.Regions[region].Faces[axis][1-side], axis) {
		o.oneWay |= faceBit(axis, side)
	}
}

// wallPatch is one owner's share of the wall that a cell pushes on.
type wallPatch = cutcell.Patch

// wallPatches divides an opening's wall area among the owners of its walls. Each takes its own estimate, and all but
// bodies a share of what their sum is over or short. The result may use a buffer's memory.
func (o *opening) wallPatches(buffer []wallPatch) []wallPatch {
	if o.region.Patches == nil {
		return append(buffer[:0], wallPatch{Owner: o.region.Owner, Area: o.wallArea})
	}
	patches := buffer[:0]
	patches = append(patches, o.region.Patches...)
	for axis, rest := range o.wallArea {
		const leastShare = 1e-6 // so that walls with no area on this axis share alike
		var total float32
		for _, p := range patches {
			rest -= p.Area[axis]
			if !p.Owner.IsBody() {
				total += abs(p.Area[axis]) + leastShare
			}
		}
		for i := range patches {
			if area := &patches[i].Area[axis]; !patches[i].Owner.IsBody() {
				*area += rest * (abs(*area) + leastShare) / total
			}
		}
	}
	return patches
}

// hasOwner reports whether any wall round the opening moves or measures its load.
func (o *opening) hasOwner() bool {
	return o.region != nil && (o.region.Owner != nil || o.region.Patches != nil)
}
