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
	s.readyState()
	s.run((*Solver).tallyBlock, len(s.blocks))
	s.run((*Solver).tallySeam, len(s.blocks)-1)
	s.Overlap, s.Walls = 0, s.Walls[:0]
	for _, b := range s.blocks {
		s.tally(b, &b.rest)
		s.rememberWalls(b)
		virial := 0.0
		for _, lane := range b.tally.Virial {
			virial += lane
		}
		b.log.Virial.Add(virial * float64(s.substep-s.first))
		s.Overlap = max(s.Overlap, float64(slices.Max(b.tally.Overlap[:]))/2)
	}
	s.pace.crushed = s.pace.crushed || s.crushed()
	s.run((*Solver).storeBlock, len(s.blocks))
	for _, b := range s.blocks {
		s.Diverged = append(s.Diverged, b.diverged...)
	}
}

func (s *Solver) tallyBlock(_, piece int) {
	b := s.blocks[piece]
	s.solveWalls(b, s.substep-1)
	clear(b.advance.Free)
	b.tally = kernel.MeasureJob{Tallies: s.free, Touch: 1 + touchShare}
	s.tally(b, &b.inner)
	s.rememberPairs(b)
	for i := range b.walls {
		c := &b.walls[i]
		seat, tally := &s.seats[c.slot], s.free[int(c.slot)*s.floats:]
		if seat.marks |= walled; c.given != (Vec{}) {
			c.piece.LogImpulse(&b.log, c.given, -1/float64(seat.inverseMass))
		}
		if c.load > 0 || c.gap < 0 {
			tally[holds], tally[wallLoad] = 1, tally[wallLoad]+float32(c.load/float64(seat.inverseMass))
		}
	}
	s.shortenJoins(b, s.substep-1)
}

func (s *Solver) tallySeam(_, piece int) { s.tally(s.blocks[piece], &s.blocks[piece].seam) }

func (s *Solver) tally(b *block, group *kernel.ContactJob) {
	b.tally.ContactJob = group
	s.Kernels.MeasureContacts(&b.tally)
}

func (s *Solver) storeBlock(_, piece int) {
	b := s.blocks[piece]
	b.diverged = b.diverged[:0]
	if len(s.InitialOverlap) > 0 {
		s.rememberAllowances(b)
	}
	if s.anyStuck {
		s.loadSupports(b)
	}
	s.storeTallies(b)
	if s.dims == 2 {
		s.storeDiscs(b)
	} else {
		s.storeSpheres(b)
	}
	for _, j := range b.joins {
		if !s.seats[j.slot].is(waiting) {
			s.awaited(int(s.index.Row[j.slot])).Time = joined
		}
	}
}

func (s *Solver) storeTallies(b *block) {
	balls, tallies, floats := s.in.Balls, b.advance.Free, s.floats
	seats, owners, isPacked := s.seats[b.from:b.to], s.Owners[b.from:b.to], s.Compressed[b.from:b.to]
	perArea, held := float32(1/(s.h*2*math.Pi*float64(s.dims-1))), 0 // a ball's surface is 2πr or 4πr²
	for i, body := range s.index.Row[b.from:b.to] {
		row, tally, size := s.rows[body], tallies[i*floats:i*floats+4:i*floats+4], seats[i].radius
		owners[i], isPacked[i], s.recaller.ofRow[row] = balls.ID[row], tally[ballLoad] > 0, b.from+int32(i)
		if floats == 8 {
			size *= size
		}
		balls.Pressure[row] = (tally[ballLoad] + tally[wallLoad]) * perArea / size
		flags := balls.Flags[row] &^ particles.Held
		if tally[ballLoad]+tally[holds] > 0 {
			flags |= particles.Held
			held++
		}
		if balls.Flags[row] = flags; tally[ballLoad]+tally[touches] > 0 {
			balls.Touched[row] = s.in.Stamp
		}
	}
	b.held = held
}

// storeDiscs moves a block's bodies through the last substep. One that has kept near a path
// that is clear of walls needs no more care. Adding 0 gives a zero one sign, whatever the kernels.
func (s *Solver) storeDiscs(b *block) {
	balls, h, elapsed := s.in.Balls, float32(s.h), float32(float64(s.substep-s.first)*s.h)
	seats, reach, paths := s.seats[b.from:b.to], s.index.Paths.Reach[b.from:b.to], s.index.Paths.Rows(int(b.from), int(b.to))
	for i, body := range s.index.Row[b.from:b.to] {
		seat, row := &seats[i], s.rows[body]
		v, place := b.advance.Velocity[4*i:4*i+4:4*i+4], b.advance.Place[4*i:4*i+4:4*i+4]
		x, y := place[0]+float32(v[0]*h), place[1]+float32(v[1]*h)
		offX, offY, margin := x-float32(paths.Vel[0][i]*elapsed), y-float32(paths.Vel[1][i]*elapsed), reach[i]-seat.radius
		x, y = seat.at[0]+x, seat.at[1]+y
		size := (float32(x*x) + float32(y*y)) + (float32(v[0]*v[0]) + float32(v[1]*v[1]))
		if seat.is(walled|waiting|stuck) || !(float32(offX*offX)+float32(offY*offY) <= margin*margin && size < fmath.Limit*fmath.Limit) {
			s.storeWithCare(b, b.from+int32(i))
			continue
		}
		balls.Pos[0][row], balls.Pos[1][row], balls.Vel[0][row], balls.Vel[1][row] = x+0, y+0, v[0]+0, v[1]+0
		if spin := balls.Spin[2]; spin != nil {
			spin[row] = float32(v[2]*place[2]) + 0
		}
	}
}

// storeSpheres is storeDiscs for 3D.
func (s *Solver) storeSpheres(b *block) {
	balls, paths, h, elapsed := s.in.Balls, &s.index.Paths, float32(s.h), float32(float64(s.substep-s.first)*s.h)
	for slot := b.from; slot < b.to; slot++ {
		seat, v, place := &s.seats[slot], (*[8]float32)(s.velocity[8*int(slot):]), (*[3]float32)(s.place[8*int(slot):])
		var end [3]float32
		var astray, size float32
		for axis := range 3 {
			move := place[axis] + float32(v[axis]*h)
			off := move - float32(paths.Vel[axis][slot]*elapsed)
			end[axis] = seat.at[axis] + move
			astray, size = astray+float32(off*off), size+(float32(end[axis]*end[axis])+float32(v[axis]*v[axis]))
		}
		if margin := paths.Reach[slot] - seat.radius; seat.is(walled|waiting|stuck) || !(astray <= margin*margin && size < fmath.Limit*fmath.Limit) {
			s.storeWithCare(b, slot)
			continue
		}
		for axis, row := 0, s.rowOf(slot); axis < 3; axis++ {
			balls.Pos[axis][row], balls.Vel[axis][row] = end[axis]+0, v[axis]+0
			if spin := balls.Spin[axis]; spin != nil {
				spin[row] = float32(v[4+axis]*v[7]) + 0
			}
		}
	}
}

// storeWithCare stores a body that may have met a wall, or left the engine's range.
func (s *Solver) storeWithCare(b *block, slot int32) {
	seat, balls, row := &s.seats[slot], s.in.Balls, s.rowOf(slot)
	if seat.is(waiting | stuck) {
		return
	}
	listed, since := fmath.FromFloats(seat.at), s.timeOf(s.first)
	v, rim := s.read(s.velocity, slot)
	m := movement{p: listed, v: v, radius: float64(seat.radius), material: seat.material}
	if a := s.awaited(int(s.index.Row[slot])); a != nil {
		m.p, since = a.P, max(a.Time, since)
	}
	start, move := m.p, listed.Sub(m.p).Add(s.moved(slot)).AddScaled(v, s.h)
	if s.displace(&m, move, s.in.Walls.At(seat.material, since)); !m.p.InRange() || !m.v.InRange() {
		m.p, m.v, rim = start, Vec{}, Vec{}
		b.diverged = append(b.diverged, balls.ID[row])
	}
	s.land(b, row, &m)
	if balls.Spin[0] != nil {
		balls.Spin.Set(int(row), rim.Scale(1/m.radius).Add(Vec{}))
	}
}

// land writes the end of a movement to the store.
func (s *Solver) land(b *block, row int32, m *movement) {
	balls := s.in.Balls
	balls.Pos.Set(int(row), m.p.Add(Vec{}))
	balls.Vel.Set(int(row), m.v.Add(Vec{}))
	if m.stopped && balls.Flags[row]&particles.Held == 0 {
		balls.Flags[row] |= particles.Held
		b.held++
	}
}
