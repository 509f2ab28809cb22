package sim

import (
	"math"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/particles"
)

// Far from the origin a slow particle travels only a few float32 spacings in a step, or less than one, and rounding
// takes the same part of that every time. So what rounding takes is kept in the store's Residual, and given back once
// it comes to a spacing: compensated summation (Kahan 1965). The solvers know nothing of it.
const (
	// farCoordinate is where this begins. A store with no particle so far out pays only for a glance at some of its rows.
	farCoordinate = 256
	// slowShare of its coordinates is the travel of a slow particle in a step. Rounding takes under 0.4% of a longer one.
	slowShare = 0x1p-16
)

// A slowParticle is one in free flight, far from the origin, as it began the step.
type slowParticle struct {
	store    *particles.Store
	row      int
	pos, vel [3]float32
}

// farthest returns the greatest size of any coordinate of some rows.
func (w *World) farthest(s *particles.Store, from, to int) (coordinate float32) {
	for axis := range s.Dims {
		lo, hi := w.engine.kernels.Extent(s.Pos[axis][from:to])
		coordinate = max(coordinate, -lo, hi)
	}
	return coordinate
}

// needsResiduals reports whether a store has ever been seen to reach far. Each step looks at another part of a large one.
func (w *World) needsResiduals(s *particles.Store) bool {
	const mostParts, leastRows = 64, 512
	if n := s.Len(); n > 0 && s.Residual[0] == nil {
		parts := min(1+n/leastRows, mostParts)
		part := int(uint64(w.Steps) % uint64(parts))
		if w.farthest(s, part*n/parts, (part+1)*n/parts) >= farCoordinate {
			s.AddResidual()
		}
	}
	return s.Residual[0] != nil
}

// listSlowParticles adds those of a store to the list for compensateRounding, before its solver runs.
func (w *World) listSlowParticles(s *particles.Store) {
	const block = 1024
	if !w.needsResiduals(s) {
		return
	}
	perSpeed := float32(w.Config.Step / slowShare)
	for from := 0; from < s.Len(); from += block {
		to := min(from+block, s.Len())
		farthest := w.farthest(s, from, to)
		if farthest < farCoordinate {
			continue
		}
		// One axis rules out nearly all of those that are not slow.
		most := farthest / perSpeed
		for i, vx := range s.Vel[0][from:to] {
			if row := from + i; vx*vx <= most*most && isSlow(s, row, perSpeed) {
				w.engine.slow = append(w.engine.slow, slowParticle{s, row, s.Pos.At(row).Floats(), s.Vel.At(row).Floats()})
			}
		}
	}
}

func isSlow(s *particles.Store, row int, perSpeed float32) bool {
	coordinate, speed := s.Pos.Largest(row), s.Vel.Largest(row)
	return speed > 0 && speed*perSpeed < coordinate && coordinate >= farCoordinate && isFree(s, row)
}

func isFree(s *particles.Store, row int) bool {
	return s.Flags == nil || s.Flags[row]&(particles.Held|particles.Stuck) == 0
}

// compensateRounding gives the listed particles what rounding took from their travel, and empties the list.
func (w *World) compensateRounding() {
	for i := range w.engine.slow {
		p := &w.engine.slow[i]
		for axis := 0; axis < p.store.Dims && isFree(p.store, p.row); axis++ {
			w.compensateAxis(p, axis)
		}
	}
	w.engine.slow = w.engine.slow[:0]
}

func (w *World) compensateAxis(p *slowParticle, axis int) {
	s := p.store
	x, residual := s.Pos[axis][p.row], &s.Residual[axis][p.row]
	travel := float64((float64(p.vel[axis]) + float64(s.Vel[axis][p.row])) * (w.Config.Step / 2))
	lost := travel - (float64(x) - float64(p.pos[axis]))
	owed := float64(*residual) + lost
	next := math.Nextafter32(x, float32(math.Copysign(math.MaxFloat32, owed)))
	spacing := float64(next) - float64(x)
	switch {
	case travel == 0 || math.Abs(lost) > math.Abs(spacing): // It rests, or more than rounding has turned it.
		*residual = 0
	case math.Abs(owed+owed) <= math.Abs(spacing):
		*residual = float32(owed)
	case w.mayNudge(s, p.row, fmath.Vec{}.WithAxis(axis, spacing)):
		s.Pos.Set(p.row, w.Config.Space.Confine(s.Pos.At(p.row).WithAxis(axis, float64(next)), float64(s.Radius[p.row])))
		*residual = float32(owed - spacing)
	default:
		*residual = 0
	}
}

// mayNudge reports whether a particle may move by one spacing: it does not touch a wall that lies that way.
// It may then sink into one by less than any thin wall's skin, and bounces off that as the next step begins.
func (w *World) mayNudge(s *particles.Store, row int, nudge fmath.Vec) (may bool) {
	p, radius := s.Pos.At(row), float64(s.Radius[row])
	walls := w.wallsAt(s.Material[row], w.Config.Step)
	may = p.Add(nudge).InRange()
	if may && !walls.IsClearWithin(p, fmath.Splat(radius)) {
		walls.Within(p, radius, func(_ *collide.Piece, _ float64, normal fmath.Vec) bool {
			may = normal.Dot(nudge) >= 0
			return may
		})
	}
	return may
}
