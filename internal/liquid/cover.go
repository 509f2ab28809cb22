package liquid

import (
	"math"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/liquid/lattice"
	"github.com/mote-engine/mote/internal/particles"
)

// A body covers a share of the cells and faces round it: its shape, blurred as the grid's weights blur a drop.
// The shares on each axis sum to its volume. The pressure's force on it is minus the sum of share × ∇p, so a
// body of any size or shape gets Archimedes' lift exactly, even one far smaller than a cell.

// A patch is what a body covers of one cell.
type patch struct {
	tile int32
	spot uint8
	cell int32
	at   coord
	// arm leads from the body's centre to the cell's, and gap is how far that is outside the body.
	arm triple
	gap float32
	// room is the share of the cell that it covers, and upper the share of each upper face.
	room  float32
	upper triple
	// next is the patch across each upper face. It counts among those of all bodies, or is noPatch.
	next [3]int32
	// core holds the faces that lead into the body's core, where there are no patches, by faceBit.
	core uint8
	// attached is the share of each upper face that is liquid which moves with the body, and wet its mass for each unit of that share.
	attached, wet triple
	// area is what the cell's pressure pushes the body on, as a vector that points out of the body.
	area triple
}

const (
	// blur is how far a body's cover reaches on each side of its surface, in cells.
	blur = 1
	// mostCoveredCells bounds the box of cells that a body is measured in. A larger body is met only where there is liquid.
	mostCoveredCells = 1 << 15
)

// coverAt returns the share of a cell's weight that lies behind a flat surface, some gap from its centre.
func coverAt(gap float32) float32 {
	tail := 1 - clamp(abs(gap), 0, blur)
	tail = float32(tail * tail * 0.5)
	if gap < 0 {
		return 1 - tail
	}
	return tail
}

// patchReach returns how far from a body's surface a cell may be and still have a face that it partly covers.
func (s *Solver) patchReach() float32 {
	aspect := &s.grid.Aspect
	return blur + 0.5/min(aspect[0], aspect[1], aspect[s.dims-1])
}

// addBodyCells accelerates the bodies, and makes the cells round the surfaces of those that are near drops.
func (s *Solver) addBodyCells() {
	g, all := &s.grid, s.bodies.all
	s.accelerateBodies()
	s.bodies.patches = s.bodies.patches[:0]
	s.bodies.spans = resize(s.bodies.spans, len(all))
	wetTiles, widened := int32(len(g.tiles)), false
	for i := range all {
		b, span := &all[i], &s.bodies.spans[i]
		*span = patchSpan{first: len(s.bodies.patches)}
		center := g.Locate(b.p)
		reach := g.PerSize.Scale(b.Radius + float64(float64(s.patchReach())*g.Side))
		lo, hi := center.Sub(reach), center.Add(reach)
		size := hi.Sub(lo).Add(fmath.Splat(1))
		switch {
		case b.cuts:
		case !(lo.Abs().Sum()+hi.Abs().Sum() < lattice.Limit) || size.X*size.Y*size.Z > mostCoveredCells:
			if !widened {
				g.widen()
				g.widen()
				widened = true
			}
			s.patchExisting(b)
		case g.anyTile(ceil(lo), floor(hi), wetTiles):
			span.core = s.patchBox(b, ceil(lo), floor(hi))
			span.whole = true
		}
		span.end = len(s.bodies.patches)
	}
	for i, span := range s.bodies.spans {
		all[i].patches = s.bodies.patches[span.first:span.end]
	}
}

// A patchSpan is where a body's patches are.
type patchSpan struct {
	first, end int
	// whole is whether they go all round the body. Core is then the number of cells inside them that have none.
	whole bool
	core  int
}

func floor(v Vec) coord {
	return coord{X: int32(math.Floor(v.X)), Y: int32(math.Floor(v.Y)), Z: int32(math.Floor(v.Z))}
}

func ceil(v Vec) coord { return coord{}.Sub(floor(v.Neg())) }

// anyTile reports whether a box of cells overlaps any of the tiles below some number.
func (g *tiling) anyTile(lo, hi coord, below int32) bool {
	// Each step goes to the next tile's first cell. Where space wraps, that may be nearer.
	advance := func(at coord, axis int) int32 {
		wrapped := g.Wrapped(at).Along(axis)
		step := 1<<g.bits[axis] - wrapped&(1<<g.bits[axis]-1)
		if period := g.Period.Along(axis); period != 0 {
			step = min(step, period-wrapped)
		}
		return at.Along(axis) + step
	}
	var at coord
	for at.Z = lo.Z; at.Z <= hi.Z; at.Z = advance(at, 2) {
		for at.Y = lo.Y; at.Y <= hi.Y; at.Y = advance(at, 1) {
			for at.X = lo.X; at.X <= hi.X; at.X = advance(at, 0) {
				key, _ := g.place(g.Wrapped(at))
				if number := g.index.Find(key); number != 0 && number < below {
					return true
				}
			}
		}
	}
	return false
}

// patchBox makes the cells round a body's surface, in a box, and gives it their patches.
// It returns the number of cells in the body's core that have none.
func (s *Solver) patchBox(b *body, lo, hi coord) (core int) {
	g, reach := &s.grid, s.patchReach()
	for axis := range s.dims {
		// A box that goes right round a wrapped axis must meet each cell once.
		if period := g.Period.Along(axis); period != 0 {
			hi = hi.Moved(axis, min(0, lo.Along(axis)+period-1-hi.Along(axis)))
		}
	}
	var lastKey, at coord
	var tile int32
	for at.Z = lo.Z; at.Z <= hi.Z; at.Z++ {
		for at.Y = lo.Y; at.Y <= hi.Y; at.Y++ {
			for at.X = lo.X; at.X <= hi.X; at.X++ {
				wrapped := g.Wrapped(at)
				arm, gap := s.measureFrom(b, wrapped)
				if gap >= reach {
					continue
				}
				key, spot := g.place(wrapped)
				if tile == 0 || key != lastKey {
					tile = g.add(key)
					lastKey = key
				}
				if gap < -reach && g.tiles[tile].cells>>spot&1 == 0 {
					core++
					continue
				}
				g.tiles[tile].cells |= 1 << spot
				s.addPatch(tile, spot, arm, gap)
			}
		}
	}
	return core
}

// patchExisting gives a body the patches of the cells that exist.
func (s *Solver) patchExisting(b *body) {
	g := &s.grid
	for number := range g.tiles {
		t := &g.tiles[number]
		for spot := range spotsIn(t.cells) {
			if arm, gap := s.measureFrom(b, g.coordOf(t, spot)); gap < s.patchReach() {
				s.addPatch(int32(number), spot, arm, gap)
			}
		}
	}
}

// measureFrom returns a cell's offset from a body's centre, and its gap from the body's surface.
func (s *Solver) measureFrom(b *body, at coord) (arm triple, gap float32) {
	arm = s.armTo(b, at)
	return arm, s.gapFrom(b, arm)
}

// armTo returns a cell's offset from a body's centre.
func (s *Solver) armTo(b *body, at coord) triple {
	return s.in.Walls.Space.Nearest(s.grid.Point(at.Vec()).Sub(b.p)).Scale(1 / s.grid.Side).Floats()
}

func (s *Solver) gapFrom(b *body, arm triple) float32 {
	if !b.shaped {
		return arm.length() - b.radius
	}
	distance, _ := b.distance(arm.vec().Scale(s.grid.Side))
	return float32(distance / s.grid.Side)
}

func (s *Solver) addPatch(tile int32, spot int, arm triple, gap float32) {
	p := particles.Grow(&s.bodies.patches)
	*p = patch{}
	p.tile = tile
	p.spot = uint8(spot)
	p.at = s.grid.coordOf(&s.grid.tiles[tile], spot)
	p.arm = arm
	p.gap = gap
}

// coverBodies takes from each cell's opening what the bodies cover.
func (s *Solver) coverBodies() {
	g := &s.grid
	if !s.bodies.any() {
		return
	}
	for i := range s.bodies.all {
		b, span := &s.bodies.all[i], &s.bodies.spans[i]
		for k := range b.patches {
			s.openPatch(b, int32(i), &b.patches[k], int32(span.first+k))
		}
		for k := range b.patches {
			s.measurePatch(b, &b.patches[k], span)
		}
		if span.whole {
			s.matchVolume(b, float32(span.core))
		}
		for k := range b.patches {
			g.addCover(&b.patches[k])
		}
	}
	for k := range s.bodies.patches {
		g.limitCover(&s.bodies.patches[k])
	}
	for k := 1; k < len(g.openings); k++ {
		g.subtractCover(&g.openings[k])
	}
}

// openPatch finds a patch's cell, on the body's side of any wall, and gives it an opening.
func (s *Solver) openPatch(b *body, number int32, p *patch, index int32) {
	g := &s.grid
	t := &g.tiles[p.tile]
	p.cell = t.first + int32(t.ranks[p.spot])
	if g.cells[p.cell].opening == 0 {
		t.obstructed |= 1 << p.spot
		g.cells[p.cell].opening = int32(len(g.openings))
		o := particles.Grow(&g.openings)
		*o = unobstructed
		o.cell = p.cell
		o.at = p.at
	}
	o := &g.openings[g.cells[p.cell].opening]
	if o.cut != nil && len(o.cut.Regions) > 1 && p.gap > 0 {
		// A point just inside the body, as near to the centre as can be, is on the body's side.
		_, normal := b.distance(p.arm.vec().Scale(g.Side))
		inside := g.Point(p.at.Vec()).AddScaled(normal, -float64(p.gap+min(0.2, b.radius))*g.Side)
		p.cell = g.cellOfRegion(o, o.cut.RegionAt(s.offsetFrom(p.at, inside), s.dims))
		o = &g.openings[g.cells[p.cell].opening]
	}
	o.patch = index + 1
	o.coverers++
	if p.gap < -s.patchReach() {
		g.cells[p.cell].flags |= buried
	}
	if b.excludes && p.gap < blur {
		o.noteBody(number+1, p.gap)
	}
}

// noteBody keeps the two nearest bodies.
func (o *opening) noteBody(number int32, gap float32) {
	if o.bodies[0] == 0 || gap < o.gaps[0] {
		o.bodies = [2]int32{number, o.bodies[0]}
		o.gaps = [2]float32{gap, o.gaps[0]}
	} else if o.bodies[1] == 0 || gap < o.gaps[1] {
		o.bodies[1] = number
		o.gaps[1] = gap
	}
}

// measurePatch finds what a body covers of a cell and its upper faces. A face counts only if it leads to another of
// the body's patches, or into its core. The areas of a sunken body then sum to nothing, so its depth gives it no lift.
func (s *Solver) measurePatch(b *body, p *patch, span *patchSpan) {
	g := &s.grid
	c := &g.cells[p.cell]
	o := &g.openings[c.opening]
	p.room = coverAt(p.gap)
	for axis := range s.dims {
		p.next[axis] = noPatch
		for side, j := range c.next[axis] {
			next := g.openings[g.cells[j].opening].patch - 1
			patched := int(next) >= span.first && int(next) < span.end
			switch {
			case c.isClosed(axis, side) || o.oneWay&faceBit(axis, side) != 0:
			case !patched && p.gap < -0.5:
				p.core |= faceBit(axis, side)
			case patched && side == 1:
				p.next[axis] = next
				arm := p.arm
				arm[axis] += 0.5 / g.Aspect[axis]
				p.upper[axis] = coverAt(s.gapFrom(b, arm))
			}
		}
	}
}

// noPatch stands for the patch beyond a face that leads to none.
const noPatch = -1

// matchVolume makes the shares that a body covers sum to its volume: those of cells, and those of the faces on each axis.
func (s *Solver) matchVolume(b *body, core float32) {
	g, bs := &s.grid, &s.bodies
	bs.shares = resize(bs.shares, len(b.patches))
	for axis := -1; axis < s.dims; axis++ {
		volume, shares := b.volume-core, bs.shares[:0]
		for k := range b.patches {
			p := &b.patches[k]
			o := &g.openings[g.cells[p.cell].opening]
			switch {
			case axis < 0 && p.room > 0:
				shares = append(shares, newShare(&p.room, o.wallRoom))
			case axis < 0:
			case p.core&faceBit(axis, 1) != 0:
				volume--
			case p.upper[axis] > 0:
				shares = append(shares, newShare(&p.upper[axis], o.open[axis][1]))
			}
		}
		fitShares(shares, volume)
	}
}

// A share is what a body covers of a cell or a face, and the most that walls leave it.
type share struct {
	value *float32
	limit float32
	// weight is what it counts for in a sum.
	weight float32
}

// newShare fits a value within a limit. Walls and the body are both blurred, so a little of the body would be in the wall.
func newShare(value *float32, limit float32) share {
	*value = min(*value*(limit+float32(*value*(1-limit))), limit)
	return share{value, limit, 1}
}

// fitShares scales the odds of some shares alike, until they sum to a volume.
// The blur of a curved surface adds volume, and scaling the odds takes it from the fringe while the inside stays full.
func fitShares(shares []share, volume float32) {
	const mostIterations, tolerance = 8, 2e-4
	for range mostIterations {
		var sum, slope float32
		for _, s := range shares {
			weighted := float32(*s.value * s.weight)
			sum += weighted
			slope += weighted * (s.limit - *s.value) / (s.limit + leastVolume)
		}
		if !(abs(sum-volume) > tolerance*volume && slope > 0) {
			return
		}
		// This is Newton's step, which is exact for small shares.
		odds := clamp(1+(volume-sum)/slope, max(volume/sum, 0)/4, 4)
		for _, s := range shares {
			scaled := float32(*s.value * odds)
			*s.value = s.limit * scaled / (scaled + (s.limit - *s.value) + leastVolume)
		}
	}
}

// addCover adds a patch to what all bodies cover.
func (g *grid) addCover(p *patch) {
	c := &g.cells[p.cell]
	o := &g.openings[c.opening]
	o.coveredRoom += p.room
	for axis := range g.Dims {
		if p.upper[axis] > 0 {
			o.covered[axis][1] += p.upper[axis]
			g.openings[g.cells[c.next[axis][1]].opening].covered[axis][0] += p.upper[axis]
		}
	}
}

// limitCover shares out a face that bodies which touch would more than cover.
func (g *grid) limitCover(p *patch) {
	o := &g.openings[g.cells[p.cell].opening]
	for axis := range g.Dims {
		if total, limit := o.covered[axis][1], o.open[axis][1]; total > limit {
			p.upper[axis] *= limit / total
		}
		for side := range 2 {
			if p.core&faceBit(axis, side) != 0 {
				o.core |= faceBit(axis, side)
			}
		}
	}
}

// subtractCover takes what bodies cover from an opening, and closes its faces toward their cores.
func (g *grid) subtractCover(o *opening) {
	c := &g.cells[o.cell]
	o.room = max(o.room-o.coveredRoom, 0)
	for axis := range g.Dims {
		for side, j := range c.next[axis] {
			o.covered[axis][side] = min(o.covered[axis][side], o.open[axis][side])
			if o.core&faceBit(axis, side) != 0 || c.is(buried) || g.cells[j].is(buried) {
				o.covered[axis][side] = o.open[axis][side]
				c.close(axis, side)
			}
			o.open[axis][side] -= o.covered[axis][side]
		}
	}
}
