package contact

import (
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/store"
)

const (
	// checkSubsteps is how often the bodies are compared with their paths.
	checkSubsteps = 3
	// A round ends when strayedShare of the bodies are past their margins, or any is
	// lostRadii of its radius past.
	strayedShare = 1.0 / 16
	lostRadii    = 0.75
)

// takeSubsteps goes on until the step ends, or the contacts are out of date.
func (s *Solver) takeSubsteps() {
	s.run((*Solver).warmBlock, len(s.blocks))
	s.run((*Solver).warmSeam, len(s.blocks)-1)
	s.Kernels.Warm(&s.rest.ContactJob)
	for {
		s.run((*Solver).solveBlock, len(s.blocks))
		s.run((*Solver).solveSeam, len(s.blocks)-1)
		s.solve(&s.rest)
		if s.substep++; s.substep == s.substeps || s.outOfDate() {
			return
		}
	}
}

func (s *Solver) warmBlock(_, piece int) {
	s.Kernels.Warm(&s.blocks[piece].inner.ContactJob)
	s.warmWalls(s.blocks[piece])
}

func (s *Solver) warmSeam(_, piece int) { s.Kernels.Warm(&s.blocks[piece].seam.ContactJob) }

// solveBlock ends the last substep for a block's bodies, and begins this one.
// Doing both at once saves waiting for the other threads in between.
func (s *Solver) solveBlock(_, piece int) {
	b := s.blocks[piece]
	b.strayed, b.lost = 0, false
	if s.substep > s.first {
		s.solveWalls(b, s.substep-1)
		s.Kernels.Advance(s.stateOf(b))
		if (s.substep-s.first)%checkSubsteps == 0 && s.substep+2 < s.substeps {
			s.checkPaths(b)
		}
	}
	s.admitJoins(b)
	s.solve(&b.inner)
}

func (s *Solver) solveSeam(_, piece int) { s.solve(&s.blocks[piece].seam) }

func (s *Solver) solve(g *group) {
	for row := range kernel.Rows(g.Impacts[:s.Kernels.Solve(&g.ContactJob)]) {
		s.strike(g, &g.Batches[row/kernel.Lanes], row%kernel.Lanes)
	}
}

// stateOf returns the part of the state that holds a block's bodies.
func (s *Solver) stateOf(b *block) *kernel.AdvanceJob {
	from, to, all := int(b.from)*s.floats, int(b.to)*s.floats, &s.state
	return &kernel.AdvanceJob{
		Velocity: all.Velocity[from:to], Free: all.Free[from:to], Place: all.Place[from:to],
		Time: all.Time[from:to], Keep: all.Keep[from:to], Gain: all.Gain[from:to],
	}
}

// admitJoins starts the waiting bodies whose time has come, for their share of
// this substep, and gives those that started in the last a whole one.
func (s *Solver) admitJoins(b *block) {
	for _, j := range b.joins {
		switch seat := &s.seats[j.slot]; int(j.substep) {
		case s.substep:
			body := &s.bodies[seat.body]
			s.seatBody(j.slot, body, fmath.Clamp(float64(s.substep+1)-body.arrival/s.h, 0, 1))
			seat.waiting = false
		case s.substep - 1:
			s.write(s.state.Time, j.slot, fmath.Splat(s.h), Vec{}, 0, 0)
		}
	}
}

// checkPaths counts the bodies that have left the paths that their contacts were listed for.
func (s *Solver) checkPaths(b *block) {
	elapsed, velocities := float64(s.substep-s.first)*s.h, (*store.Vectors)(&s.index.Paths.Vel)
	for slot := b.from; slot < b.to; slot++ {
		seat := &s.seats[slot]
		off := s.moved(slot).AddScaled(velocities.At(int(slot)), -elapsed)
		if square := float32(off.Dot(off)); square > seat.margin*seat.margin && !seat.waiting {
			far := seat.margin + float32(lostRadii*seat.radius)
			b.strayed, b.lost = b.strayed+1, b.lost || square > far*far
		}
	}
}

func (s *Solver) outOfDate() bool {
	strayed := 0
	for _, b := range s.blocks {
		if strayed += b.strayed; b.lost {
			return true
		}
	}
	return float64(strayed) > strayedShare*float64(len(s.seats))
}
