package liquid

const (
	// evening is the share of a cell's crowding that one substep undoes, up to mostEvening of the cell.
	evening, mostEvening = 0.5, 0.25
	// roomError is how far the room of an obstructed cell may be off, in cells. Crowding below it is left alone.
	roomError = 0.03
	// surfaceError is how much more than full chance may leave a cell. Where only that side is corrected, it must be allowed, or the liquid would swell.
	surfaceError = 0.1
)

// crowding returns the volume that should move out of a cell.
//
// A cell under a flat surface at depth d is rightly short of full by (1 - d)²/2, and
// the cell of air above it then holds d²/2. At a slant or an edge, the cell is short by
// between the most of that along any axis, and the sum over all.
func (s *Solver) crowding(i int32) float32 {
	g := &s.grid
	c := &g.cells[i]
	var most, sum float32
	for axis := range s.dims {
		var short float32
		for side, j := range c.next[axis] {
			if next := &g.cells[j]; !c.isClosed(axis, side) && !next.liquid && next.fill < surfaceFill {
				above := 1 - sqrt(2*next.fill)
				short += float32(above * above * 0.5)
			}
		}
		most = max(most, short)
		sum += short
	}
	volume := s.deposits[i].Volume
	over, under := volume-(1-most), volume-(1-sum)
	if c.opening != 0 {
		// Near the surface, such a cell cannot be more than full, nor short by more than an open one. Between those, nothing says how full it should be.
		room := g.openings[c.opening].room
		over, under = volume-room-roomError, volume-room+roomError
		if over > 0 {
			over -= s.stuckVolume(i)
		}
		if p := s.planeOf(c); sum > 0 || p.known() && p.depth < 1 {
			over -= float32(surfaceError * room)
			under += sum + float32(surfaceError*room)
			if sum == 0 || c.is(ghost) {
				under = 0
			}
		} else if (c.is(ghost) || g.openings[c.opening].foot != triple{}) && g.openings[c.opening].coveredRoom == 0 {
			// Drops keep a radius from a wall, so a cell in one could be full only if all near it were pressed against it.
			under += float32(0.3 * room)
		} else if g.openings[c.opening].coveredRoom == 0 {
			under = volume - room
		}
	}
	return min(float32(evening*(max(over, 0)+min(under, 0))), mostEvening)
}

// stuckVolume returns the crowding that is left alone in an obstructed cell, because its liquid is nearly still.
//
// Crowding comes of motion, and is undone as it comes. What stays at rest is a drop in a nook that is too small for it, which no
// shift can move. The volume that the shift asked of it would raise the surface instead, and do work there for ever.
// The more room a cell has, the less of a nook it is.
func (s *Solver) stuckVolume(i int32) float32 {
	slip := s.meanVelocity(i).minus(s.gainAt(i))
	for axis := range s.dims {
		slip[axis] -= s.frameVelocity(i, axis)
	}
	speed, slow := slip.length(), slowShore*sqrt(s.weight)
	if !(speed < slow) {
		return 0
	}
	halfDrop := 0.5 / float32(int(1)<<s.dims)
	return float32(halfDrop * (1 - speed/slow) * (1 - s.grid.openings[s.grid.cells[i].opening].room))
}
