package liquid

import (
	"math"
	"math/bits"
)

// onlyPressure reports whether nothing but the pressure changes the faces. A plain cell is then published as soon as it is applied.
func (s *Solver) onlyPressure() bool { return !s.viscous && len(s.grid.branches) == 0 }

// applyPressure changes the faces in a band that have liquid on either side.
func (s *Solver) applyPressure(_ *worker, piece int) {
	b := s.bands[piece]
	for k := range b.tiles {
		t := &b.tiles[k]
		prefetchAhead(s, t, s.grid.cells)
		s.applyPlain(t)
		_, some := s.grid.besideLiquid(t)
		for i := range t.each((t.liquid | some | t.obstructed) &^ t.plain) {
			s.applyTo(i)
		}
		for i := t.firstVirtual(); i < t.end; i++ {
			s.applyTo(i)
		}
	}
}

func (s *Solver) applyPlain(t *tile) {
	cells, pressure, crowding := s.grid.cells, s.projection.pressure.X, s.projection.crowding.X
	units, direct := s.flowUnits, s.onlyPressure()
	for i := range t.each(t.plain) {
		c, flow := &cells[i], &s.flows[i]
		p, q := pressure[c.row], crowding[c.row]
		for axis, aspect := range s.grid.Aspect[:s.dims] {
			faces := &s.faces[axis][i]
			below, above := cells[c.next[axis][0]].row, cells[c.next[axis][1]].row
			lower := face{faces[0].mass, faces[0].velocity, float32(aspect * (pressure[below] - p)), float32(aspect * (crowding[below] - q))}
			upper := face{faces[1].mass, faces[1].velocity, float32(aspect * (p - pressure[above])), float32(aspect * (q - crowding[above]))}
			if direct {
				flow.Faces[axis][0], flow.Faces[axis][1] = units.flow(lower), units.flow(upper)
			} else {
				faces[0], faces[1] = lower, upper
				c.solved = math.MaxUint8
			}
		}
		if direct {
			s.publishContent(i, c, flow, p)
		}
	}
}

// applyTo changes the faces of any cell.
func (s *Solver) applyTo(i int32) {
	cells := s.grid.cells
	c := &cells[i]
	for axis := range s.dims {
		for side, j := range c.next[axis] {
			// The face is worked out from a side that has liquid.
			own, other, facing := i, j, side
			if !c.liquid {
				own, other, facing = j, i, 1-side
			}
			if !cells[own].liquid || c.isClosed(axis, side) {
				continue
			}
			f := &s.faces[axis][i][side]
			push := s.pushAcross(own, other, axis, facing)
			o := &s.grid.openings[c.opening]
			open, volume := o.open[axis][side], f.mass/s.densityBetween(i, j)
			if !cells[other].liquid {
				push = s.shareAtSurface(push, own, axis, facing, open, volume)
			}
			if most := usualLoad(open, o.covered[axis][side]); volume > most {
				push.change = f.shareAmong(push.change, s.gainAt(own)[axis], s.frameVelocity(own, axis), most/volume)
			}
			f.change += push.change
			f.shift = clamp(push.shift, -mostShift, mostShift)
			c.solved |= faceBit(axis, side)
		}
	}
}

// usualLoad returns the most volume that chance may put on a face, which is open and covered by some shares.
//
// What a wall and a ball squeeze from between them must all pass the open share. Where that is next to nothing,
// the pressure drives it at any speed, so no drop may count as being in it.
func usualLoad(open, covered float32) float32 {
	const perOpen, least, narrow = 1.2, 0.02, 0.1
	if open < narrow*covered {
		return open * (perOpen + least/(narrow*covered))
	}
	return float32(perOpen*open) + least
}

// shareAmong returns the push that drops get from a face, if the equations have counted only some share of their mass.
// They may be slowed by all of it, but any speed that it adds would be energy from nothing beyond that share.
// Gain is what forces have added to the face in this substep, and frame is the vessel's velocity.
func (f *face) shareAmong(change, gain, frame, share float32) float32 {
	slip := f.velocity + f.change - frame
	before, after := slip-gain, slip+change
	excess := float32(max(abs(after)-abs(before), 0) * (1 - share))
	if after < 0 {
		return change + excess
	}
	return change - excess
}

// mostShift, in cells, bounds how far crowding moves liquid through a narrow face in a substep.
const mostShift = 0.5

// A push is what the two solves do to a face.
type push struct {
	change, shift float32
	// depth is the length of liquid that it acts on, which is less than a cell at the surface.
	depth float32
}

// pushAcross returns the push on a face of a cell of liquid.
func (s *Solver) pushAcross(own, other int32, axis, side int) push {
	cells, pressure, crowding := s.grid.cells, s.projection.pressure.X, s.projection.crowding.X
	row, next := cells[own].row, cells[other].row
	depth, outside := float32(1), pressure[next]
	if next == 0 {
		depth, outside = s.surfaceAcross(own, other, axis, side)
	}
	mobility := outward(side) * s.grid.Aspect[axis] / (depth * s.densityBetween(own, other))
	return push{float32(mobility * (pressure[row] - outside)), float32(mobility * (crowding[row] - crowding[next])), depth}
}

// shareAtSurface returns the push that the drops round a face at the surface get. The face is open by some share, and they have put a volume on it.
//
// The equations give such a face only the liquid up to the surface, which may be next to none, and can then push it very hard at no cost.
// The drops that share with it weigh more than that. They would gain energy, so the rest of their weight gets the cell's mean push.
func (s *Solver) shareAtSurface(own push, i int32, axis, side int, open, volume float32) push {
	c := &s.grid.cells[i]
	weight := float32(own.depth * open)
	if weight >= volume || c.isClosed(axis, 1-side) {
		return own
	}
	inner := s.pushAcross(i, c.next[axis][1-side], axis, 1-side)
	innerWeight := float32(inner.depth * s.grid.openings[c.opening].open[axis][1-side])
	// This is the inner face's share of the mean, times the share of the weight that takes the mean.
	share := innerWeight / (weight + innerWeight + leastVolume) * (1 - weight/volume)
	own.change += float32(share * (inner.change - own.change))
	own.shift += float32(share * (inner.shift - own.shift))
	return own
}

// followingShare × the blend is the share of its own motion that a face just outside the liquid gives up
// for its neighbours'. Without it the outermost drops would drift off, and with all of it nothing would splash.
const followingShare = 2.5

// extrapolate gives the wet faces just outside the liquid the mean change of their
// solved neighbours, since drops at the surface and at walls share with both.
func (s *Solver) extrapolate(_ *worker, piece int) {
	tiles := s.bands[piece].tiles
	for k := range tiles {
		t := &tiles[k]
		for i := range t.each(^t.liquid | t.obstructed) {
			s.extrapolateTo(i)
		}
		for i := t.firstVirtual(); i < t.end; i++ {
			s.extrapolateTo(i)
		}
	}
}

func (s *Solver) extrapolateTo(i int32) {
	cells := s.grid.cells
	c := &cells[i]
	unsolved := ^c.solved & (1<<(2*s.dims) - 1)
	if unsolved == 0 {
		return
	}
	around := c.solved
	for _, pair := range c.next[:s.dims] {
		around |= cells[pair[0]].solved | cells[pair[1]].solved
	}
	for ; unsolved != 0 && around != 0; unsolved &= unsolved - 1 {
		face := bits.TrailingZeros8(unsolved)
		if f := &s.faces[face/2][i][face%2]; f.mass > 0 {
			s.extrapolateFace(f, i, face/2, face%2)
		}
	}
}

func (s *Solver) extrapolateFace(f *face, i int32, axis, side int) {
	following := min(followingShare*s.blend, 1)
	var change, shift, count float32
	add := func(j int32, side int) {
		if s.grid.cells[j].solved&faceBit(axis, side) != 0 {
			other := &s.faces[axis][j][side]
			weight := other.mass + leastVolume
			change += float32(weight * (other.change + float32(following*(other.velocity-f.velocity))))
			shift += float32(weight * other.shift)
			count += weight
		}
	}
	for across, pair := range s.grid.cells[i].next[:s.dims] {
		if across == axis {
			add(i, 1-side)
			add(pair[side], side)
		} else {
			add(pair[0], side)
			add(pair[1], side)
		}
	}
	if count > 0 {
		f.change += change / count
		f.shift = shift / count
	}
}

// mergeBranches gives the cell at the fork of each branch the mean of its ways, by the liquid that each may carry.
func (s *Solver) mergeBranches() {
	g := &s.grid
	for _, b := range g.branches {
		c := &g.cells[b.cell]
		j := c.next[b.axis][b.side]
		if c.solved&faceBit(b.axis, b.side) == 0 {
			continue
		}
		from, to := &s.faces[b.axis][b.cell][b.side], &s.faces[b.axis][j][1-b.side]
		own := s.deposits[b.cell].Volume + leastVolume
		share := own / (own + s.deposits[g.cells[j].next[b.axis][1-b.side]].Volume)
		to.change += float32(share * ((from.velocity + from.change) - (to.velocity + to.change)))
		to.shift += float32(share * (from.shift - to.shift))
	}
}
