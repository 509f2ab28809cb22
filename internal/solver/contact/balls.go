package contact

import (
	"math"
	"slices"

	"github.com/mote-engine/mote/internal/event"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/neighbor"
	"github.com/mote-engine/mote/internal/particles"
)

// ballColumns are the balls that the solver has in this step, as columns: those that it held
// already, in row order, and then those that the sweep hands over, likewise.
type ballColumns struct {
	rows []int32
	// paths are straight, from the start of the round. Their radii have margins.
	paths      neighbor.Balls
	radius     []float32
	mass       []float32 // infinite for a stuck ball
	anyStuck   bool
	impacts    []int32 // so far in this step
	forceIndex []int32 // in forces.all
	forces     forceTable
	chunkStats []statistics // of each chunk

	handovers []event.Handover // the Time of each becomes entered once the solver has moved its ball
	lateOrder []uint64         // for each ball that was handed over, its row << 32 | its place in handovers
	released  bool             // whether the sweep took any body back
}

const entered = -1

// Collect takes the held balls as they are before the sweep moves them. It returns their
// number, and how many are sensors. If none is held, saying so saves looking.
func (s *Solver) Collect(balls *particles.Store, anyHeld bool) (held, sensors int) {
	rows := s.rows[:0]
	s.dims = balls.Dims
	s.handovers = s.handovers[:0]
	s.released = false
	s.anyStuck = false
	if anyHeld {
		for row, flags := range balls.Flags {
			if flags&particles.Held != 0 {
				rows = append(rows, int32(row))
				s.anyStuck = s.anyStuck || flags&particles.Stuck != 0
				sensors += int(flags & particles.Sensor / particles.Sensor)
			}
		}
	}
	s.rows = rows
	s.positions().Resize(s.dims, len(rows))
	s.velocities().Resize(s.dims, len(rows))
	s.gatherMotion(balls, 0, len(rows))
	return len(rows), sensors
}

// Rows returns those of the balls that Collect took.
func (s *Solver) Rows() []int32 { return s.rows }

// Transfer gives the solver the balls that a sweep handed over, and takes away those that it took back.
func (s *Solver) Transfer(balls *particles.Store, handovers []event.Handover, released []int32) {
	s.handovers = append(s.handovers, handovers...)
	for _, row := range released {
		balls.Flags[row] &^= particles.Held
		s.released = true
	}
}

func (b *ballColumns) positions() *particles.Vectors  { return (*particles.Vectors)(&b.paths.Pos) }
func (b *ballColumns) velocities() *particles.Vectors { return (*particles.Vectors)(&b.paths.Vel) }

func (s *Solver) gatherMotion(balls *particles.Store, from, to int) {
	for axis := range s.dims {
		s.Kernels.Gather(s.paths.Pos[axis][from:to], balls.Pos[axis], s.rows[from:to])
		s.Kernels.Gather(s.paths.Vel[axis][from:to], balls.Vel[axis], s.rows[from:to])
	}
}

func (s *Solver) dropReleased(balls *particles.Store) {
	if !s.released {
		return
	}
	kept := 0
	s.anyStuck = false
	for i, row := range s.rows {
		if balls.Flags[row]&particles.Held == 0 {
			continue
		}
		s.anyStuck = s.anyStuck || balls.Flags[row]&particles.Stuck != 0
		for axis := range s.dims {
			s.paths.Pos[axis][kept] = s.paths.Pos[axis][i]
			s.paths.Vel[axis][kept] = s.paths.Vel[axis][i]
		}
		s.rows[kept] = row
		kept++
	}
	s.rows = s.rows[:kept]
}

// addHandovers appends the balls that were handed over, sorted by row. The sweep lists them in an order that depends on the threads.
func (s *Solver) addHandovers() {
	held, n := len(s.rows), len(s.rows)+len(s.handovers)
	s.lateOrder = particles.Resize(s.lateOrder, len(s.handovers))
	for k := range s.handovers {
		s.lateOrder[k] = uint64(s.handovers[k].Row)<<32 | uint64(k)
	}
	slices.Sort(s.lateOrder)
	for _, late := range s.lateOrder {
		s.rows = append(s.rows, int32(late>>32))
		s.anyStuck = s.anyStuck || s.isStuck(len(s.rows)-1)
	}
	for axis := range s.dims {
		s.paths.Pos[axis] = slices.Grow(s.paths.Pos[axis][:held], n-held)[:n]
		s.paths.Vel[axis] = slices.Grow(s.paths.Vel[axis][:held], n-held)[:n]
	}
	s.paths.Radius = particles.Resize(s.paths.Radius, n)
	s.radius = particles.Resize(s.radius, n)
	s.mass = particles.Resize(s.mass, n)
	s.impacts = particles.Resize(s.impacts, n)
	s.forceIndex = particles.Resize(s.forceIndex, n)
	s.chunkStats = particles.Resize(s.chunkStats, (n+bodyChunk-1)/bodyChunk)
}

// firstLate returns the first body that the sweep handed over in this step.
func (b *ballColumns) firstLate() int { return len(b.rows) - len(b.lateOrder) }

// pendingHandover returns a ball's handover, or nil if the solver has had it since the round began.
func (b *ballColumns) pendingHandover(ball int) *event.Handover {
	if late := ball - b.firstLate(); late >= 0 {
		if a := &b.handovers[uint32(b.lateOrder[late])]; a.Time != entered {
			return a
		}
	}
	return nil
}

// bodyChunk is how many bodies one piece of work loads.
const bodyChunk = 2048

func (s *Solver) runBodies(phase func(s *Solver, worker, piece int)) { s.run(phase, len(s.chunkStats)) }

func (s *Solver) chunk(piece int) (from, to int) {
	return piece * bodyChunk, min((piece+1)*bodyChunk, len(s.rows))
}

func (s *Solver) loadChunk(_, piece int) {
	from, to := s.chunk(piece)
	s.Kernels.Gather(s.radius[from:to], s.in.Balls.Radius, s.rows[from:to])
	s.Kernels.Gather(s.mass[from:to], s.in.Balls.Mass, s.rows[from:to])
	for ball := from; ball < to && s.anyStuck; ball++ {
		if s.isStuck(ball) {
			s.mass[ball] = float32(math.Inf(1))
		}
	}
	clear(s.impacts[from:to])
	s.placeHandovers(from, to)
	s.assignForces(from, to)
	s.sumChunk(&s.chunkStats[piece], from, to)
}

// reloadChunk readies bodies for another round.
func (s *Solver) reloadChunk(_, piece int) {
	from, to := s.chunk(piece)
	s.gatherMotion(s.in.Balls, from, to)
	s.placeHandovers(from, to)
	s.widenPaths(from, to)
}

// placeHandovers puts the bodies that are still pending where they will enter.
func (s *Solver) placeHandovers(from, to int) {
	for i := max(from, s.firstLate()); i < to; i++ {
		if a := s.pendingHandover(i); a != nil {
			a.P = s.in.Walls.Space.Wrapped(a.P)
			s.positions().Set(i, a.P)
			s.velocities().Set(i, a.V)
			if a.Time == 0 {
				a.Time = entered
			}
		}
	}
}

// A body's margin is how far it may leave its path without missing a contact: marginRadii of
// its radius plus marginTravel of its travel, up to mostMarginRadii; and what forces may add.
const marginRadii, marginTravel, mostMarginRadii = 0.1, 0.1, 0.6

// widenPaths gives the paths their margins, and traces back those of the bodies that are still pending.
func (s *Solver) widenPaths(from, to int) {
	now := s.timeOf(s.substep)
	left := float32(s.in.Rules.Step - now)
	travel, fall := marginTravel*left, left*left/2
	radii := s.radius[from:to]
	widened := s.paths.Radius[from:to]
	index := s.forceIndex[from:to]
	vx, vy, vz := s.paths.Vel[0][from:to], s.paths.Vel[1][from:to], s.paths.Vel[2]
	for i, radius := range radii {
		d := &s.forces.all[index[i]]
		speed := fmath.Abs32(vx[i]) + fmath.Abs32(vy[i]) + d.wallSpeed
		if vz != nil {
			speed += fmath.Abs32(vz[from+i])
		}
		margin := float32(marginRadii*radius) + float32(travel*speed)
		if most := mostMarginRadii * radius; !(margin < most) {
			margin = most
		}
		if s.anyLively && s.isLively(from+i) {
			margin = livelyMarginRadii * radius
		}
		widened[i] = radius + (float32(margin) + float32(d.magnitude*fall))
	}
	for i := max(from, s.firstLate()); i < to; i++ {
		if a := s.pendingHandover(i); a != nil {
			s.positions().Set(i, a.P.AddScaled(a.V, min(0, now-a.Time)))
		}
	}
}
