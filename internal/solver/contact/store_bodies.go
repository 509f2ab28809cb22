package contact

import (
	"math"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/particles"
)

// A body's tally is what its constraints come to in the last substep. That
// substep has no use for the free velocities, so the tallies take their place. These are the floats of one.
const (
	ballLoad = iota // the sum of the normal impulses from balls
	touches         // how many balls it touches
	holds           // more than 0 if a contact is near enough to keep it in the solver
	wallLoad        // the sum of the normal impulses from walls
)

// storeBodies moves the bodies through the round's last substep, and writes them to the store.
func (s *Solver) storeBodies() {
	s.run((*Solver).storeBlock, len(s.blocks))
	for _, b := range s.blocks {
		s.Diverged = append(s.Diverged, b.diverged...)
	}
}

func (s *Solver) storeBlock(_, piece int) {
	b := s.blocks[piece]
	b.diverged = b.diverged[:0]
	if len(s.PlasticOverlap) > 0 {
		s.storePlastic(b)
	}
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
	perArea := float32(1 / (s.h * 2 * math.Pi * float64(s.dims-1))) // a ball's surface is 2πr or 4πr²
	held := 0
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
// that is clear of walls needs no sweep. Adding 0 gives a zero one sign, whatever the kernels.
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
		var offSquare, size float32
		for axis := range 3 {
			move := place[axis] + float32(v[axis]*h)
			off := move - float32(paths.Vel[axis][slot]*elapsed)
			end[axis] = body.origin[axis] + move
			offSquare += float32(off * off)
			size += float32(end[axis]*end[axis]) + float32(v[axis]*v[axis])
		}
		if margin := paths.Reach[slot] - body.radius; body.is(nearWall|pending|stuck) || !(offSquare <= margin*margin && size < fmath.Limit*fmath.Limit) {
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
	if body.is(stuck) {
		s.carryBonded(slot)
	}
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
