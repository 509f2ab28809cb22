package contact

import (
	"math"
	"slices"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/particles"
)

// The last substep has no use for the free velocities, so they hold the bodies' tallies. These are the floats of one.
const (
	ballLoad = iota
	touches
	holds
	wallLoad
)

// endRound ends the last substep, and writes the bodies to the store and their contacts to the State.
func (s *Solver) endRound() {
	s.allocateState()
	s.run((*Solver).tallyBlock, len(s.blocks))
	s.run((*Solver).tallySeam, len(s.blocks)-1)
	s.Overlap = 0
	s.Walls = s.Walls[:0]
	for _, b := range s.blocks {
		s.tally(b, &b.far)
		s.storeWallImpulses(b)
		virial := 0.0
		for _, lane := range b.totals.Virial {
			virial += lane
		}
		b.log.Virial.Add(virial * float64(s.substep-s.first))
		s.Overlap = max(s.Overlap, float64(slices.Max(b.totals.Overlap[:]))/2)
	}
	s.speedBounds.crushed = s.speedBounds.crushed || s.crushed()
	s.run((*Solver).storeBlock, len(s.blocks))
	for _, b := range s.blocks {
		s.Diverged = append(s.Diverged, b.diverged...)
	}
}

func (s *Solver) tallyBlock(_, piece int) {
	b := s.blocks[piece]
	s.solveWalls(b, s.substep-1)
	clear(b.integration.Free)
	b.totals = kernel.MeasureJob{Tallies: s.free, Touch: 1 + touchShare}
	s.tally(b, &b.inner)
	s.storePairImpulses(b)
	for i := range b.walls {
		c := &b.walls[i]
		body := &s.bodies[c.slot]
		tally := s.free[int(c.slot)*s.floats:]
		body.flags |= nearWall
		if c.given != (Vec{}) {
			c.piece.LogImpulse(&b.log, c.given, -1/float64(body.inverseMass))
		}
		if c.load > 0 || c.gap < 0 {
			tally[holds], tally[wallLoad] = 1, tally[wallLoad]+float32(c.load/float64(body.inverseMass))
		}
	}
	s.shortenEntries(b, s.substep-1)
}

func (s *Solver) tallySeam(_, piece int) { s.tally(s.blocks[piece], &s.blocks[piece].seam) }

func (s *Solver) tally(b *block, group *kernel.ContactJob) {
	b.totals.ContactJob = group
	s.Kernels.MeasureContacts(&b.totals)
}

func (s *Solver) storeBlock(_, piece int) {
	b := s.blocks[piece]
	b.diverged = b.diverged[:0]
	if len(s.InitialOverlap) > 0 {
		s.storeInitialOverlaps(b)
	}
	if s.anyStuck {
		s.loadSupports(b)
	}
	s.storeTotals(b)
	if s.dims == 2 {
		s.storeDiscs(b)
	} else {
		s.storeSpheres(b)
	}
	for _, j := range b.entries {
		if !s.bodies[j.slot].is(pending) {
			s.pendingHandover(int(s.index.Row[j.slot])).Time = entered
		}
	}
}

func (s *Solver) storeTotals(b *block) {
	balls := s.in.Balls
	tallies := b.integration.Free
	floats := s.floats
	bodies := s.bodies[b.from:b.to]
	owners := s.Owners[b.from:b.to]
	isCompressed := s.Compressed[b.from:b.to]
	perArea := float32(1 / (s.h * 2 * math.Pi * float64(s.dims-1)))
	held := 0 // a ball's surface is 2πr or 4πr²
	for i, ball := range s.index.Row[b.from:b.to] {
		row := s.rows[ball]
		tally := tallies[i*floats : i*floats+4 : i*floats+4]
		size := bodies[i].radius
		owners[i] = balls.ID[row]
		isCompressed[i] = tally[ballLoad] > 0
		s.ownerIndex.ofRow[row] = b.from + int32(i)
		if floats == 8 {
			size *= size
		}
		balls.Pressure[row] = (tally[ballLoad] + tally[wallLoad]) * perArea / size
		flags := balls.Flags[row] &^ particles.Held
		if tally[ballLoad]+tally[holds] > 0 {
			flags |= particles.Held
			held++
		}
		balls.Flags[row] = flags
		if tally[ballLoad]+tally[touches] > 0 {
			balls.Touched[row] = s.in.Stamp
		}
	}
	b.held = held
}

// storeDiscs moves a block's bodies through the last substep. One that has kept near a path
// that is clear of walls needs no more care. Adding 0 gives a zero one sign, whatever the kernels.
func (s *Solver) storeDiscs(b *block) {
	balls := s.in.Balls
	h := float32(s.h)
	elapsed := float32(float64(s.substep-s.first) * s.h)
	bodies := s.bodies[b.from:b.to]
	reach := s.index.Paths.Reach[b.from:b.to]
	paths := s.index.Paths.Rows(int(b.from), int(b.to))
	for i, ball := range s.index.Row[b.from:b.to] {
		body, row := &bodies[i], s.rows[ball]
		v := b.integration.Velocity[4*i : 4*i+4 : 4*i+4]
		place := b.integration.Place[4*i : 4*i+4 : 4*i+4]
		x, y := place[0]+float32(v[0]*h), place[1]+float32(v[1]*h)
		offX := x - float32(paths.Vel[0][i]*elapsed)
		offY := y - float32(paths.Vel[1][i]*elapsed)
		margin := reach[i] - body.radius
		x, y = body.origin[0]+x, body.origin[1]+y
		size := (float32(x*x) + float32(y*y)) + (float32(v[0]*v[0]) + float32(v[1]*v[1]))
		if body.is(nearWall|pending|stuck) || !(float32(offX*offX)+float32(offY*offY) <= margin*margin && size < fmath.Limit*fmath.Limit) {
			s.storeSwept(b, b.from+int32(i))
			continue
		}
		balls.Pos[0][row] = x + 0
		balls.Pos[1][row] = y + 0
		balls.Vel[0][row] = v[0] + 0
		balls.Vel[1][row] = v[1] + 0
		if spin := balls.Spin[2]; spin != nil {
			spin[row] = float32(v[2]*place[2]) + 0
		}
	}
}

// storeSpheres is storeDiscs for 3D.
func (s *Solver) storeSpheres(b *block) {
	balls := s.in.Balls
	paths := &s.index.Paths
	h := float32(s.h)
	elapsed := float32(float64(s.substep-s.first) * s.h)
	for slot := b.from; slot < b.to; slot++ {
		body := &s.bodies[slot]
		v := (*[8]float32)(s.velocity[8*int(slot):])
		place := (*[3]float32)(s.displacement[8*int(slot):])
		var end [3]float32
		var astray, size float32
		for axis := range 3 {
			move := place[axis] + float32(v[axis]*h)
			off := move - float32(paths.Vel[axis][slot]*elapsed)
			end[axis] = body.origin[axis] + move
			astray += float32(off * off)
			size += (float32(end[axis]*end[axis]) + float32(v[axis]*v[axis]))
		}
		if margin := paths.Reach[slot] - body.radius; body.is(nearWall|pending|stuck) || !(astray <= margin*margin && size < fmath.Limit*fmath.Limit) {
			s.storeSwept(b, slot)
			continue
		}
		for axis, row := 0, s.rowOf(slot); axis < 3; axis++ {
			balls.Pos[axis][row] = end[axis] + 0
			balls.Vel[axis][row] = v[axis] + 0
			if spin := balls.Spin[axis]; spin != nil {
				spin[row] = float32(v[4+axis]*v[7]) + 0
			}
		}
	}
}

// storeSwept stores a body that may have met a wall, or left the engine's range.
func (s *Solver) storeSwept(b *block, slot int32) {
	body := &s.bodies[slot]
	balls := s.in.Balls
	row := s.rowOf(slot)
	if body.is(pending | stuck) {
		return
	}
	listed := fmath.FromFloats(body.origin)
	since := s.timeOf(s.first)
	v, rim := s.read(s.velocity, slot)
	m := movement{p: listed, v: v, radius: float64(body.radius), material: body.material}
	if a := s.pendingHandover(int(s.index.Row[slot])); a != nil {
		m.p = a.P
		since = max(a.Time, since)
	}
	start := m.p
	move := listed.Sub(m.p).Add(s.displacementOf(slot)).AddScaled(v, s.h)
	s.displace(&m, move, s.in.Walls.At(body.material, since))
	if !m.p.InRange() || !m.v.InRange() {
		m.p, m.v, rim = start, Vec{}, Vec{}
		b.diverged = append(b.diverged, balls.ID[row])
	}
	s.storeMovement(b, row, &m)
	if balls.Spin[0] != nil {
		balls.Spin.Set(int(row), rim.Scale(1/m.radius).Add(Vec{}))
	}
}

// storeMovement writes the end of a movement to the store.
func (s *Solver) storeMovement(b *block, row int32, m *movement) {
	balls := s.in.Balls
	balls.Pos.Set(int(row), m.p.Add(Vec{}))
	balls.Vel.Set(int(row), m.v.Add(Vec{}))
	if m.stopped && balls.Flags[row]&particles.Held == 0 {
		balls.Flags[row] |= particles.Held
		b.held++
	}
}
