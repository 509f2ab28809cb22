package impact

import (
	"math"
	"math/bits"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/particles"
)

// report writes the subdomain's results.
func (w *worker) report() {
	t := w.subdomain
	w.reportIsolated()
	for r := ballRef(1); r <= w.table.count; r++ {
		b := w.table.at(r)
		if w.decomposed {
			w.recordBorder(b)
		}
		if !b.is(owned) {
			continue
		}
		if b.is(touched) {
			t.Touched = append(t.Touched, b.row)
		}
		if !b.is(moved) {
			continue
		}
		if b.is(spun) {
			t.Spins = append(t.Spins, Spin{b.row, b.rim.Scale(1 / b.radius)})
		}
		if w.in.Held > 0 && w.in.Balls.Flags[b.row]&particles.Held != 0 {
			t.Released = append(t.Released, b.row)
		}
		if b.is(inSolver) {
			a := particles.Grow(&t.Handovers)
			a.Row = b.row
			a.Time = b.time
			a.P = b.P
			a.V = b.V
		} else {
			w.reportOutcome(b)
		}
	}
}

// reportOutcome lists the outcome of a free ball.
func (w *worker) reportOutcome(b *ball) {
	step := w.in.Rules.Step
	p, v := b.positionAt(step), b.velocityAt(step)
	if b.is(nearWall) && !w.in.Walls.IsClearWithin(p, fmath.Splat(b.radius+float64(kernel.BlurScale*p.Abs().Sum()))) {
		p = w.in.Walls.Of(b.material).RoundPosition(p, w.in.Balls.Pos.At(int(b.row)), b.radius)
	}
	if !(p.Dot(p)+v.Dot(v) <= fmath.Limit*fmath.Limit) && (!p.InRange() || !v.InRange()) {
		w.subdomain.Diverged = append(w.subdomain.Diverged, b.row)
		return
	}
	o := particles.Grow(&w.subdomain.Outcomes)
	o.Row = b.row
	o.P[0], o.P[1], o.P[2] = float32(p.X), float32(p.Y), float32(p.Z)
	o.V[0], o.V[1], o.V[2] = float32(v.X), float32(v.Y), float32(v.Z)
}

// recordBorder gives the decomposition what it needs to know of b, to tell whether the subdomains agree.
func (w *worker) recordBorder(b *ball) {
	t := w.subdomain
	w.addTravel(b, w.in.Rules.Step)
	start, radius := float64(b.start), float64(w.index.Paths.Reach[b.slot])
	inner := start > t.innerLo && start < t.innerHi
	if !inner || !(radius+b.travel < w.decomposition.halo/2) {
		w.decomposition.addReach(t, start, radius, b.travel)
	}
	if !inner && b.changed != 0 {
		w.decomposition.addHistory(t, start, b.digest(w.in.Rules.Step))
	}
}

// digest returns a hash of b's events and of where they leave it.
func (b *ball) digest(step float64) uint64 {
	history := b.history + uint64(b.state&inSolver)
	if b.is(spun) {
		history = mixHistory(history, b.rim.Sum())
	}
	return fingerprint(b.row, history, b.positionAt(step).Rounded(), b.velocityAt(step).Rounded())
}

// mixHistory adds a number to a ball's history.
func mixHistory(history uint64, x float64) uint64 {
	return (bits.RotateLeft64(history, 7) ^ math.Float64bits(x)) * 0x9e3779b97f4a7c15
}

func fingerprint(row int32, history uint64, p, v Vec) uint64 {
	return fmath.Mix(mixHistory(mixHistory(history+uint64(row), p.Sum()), v.Sum()))
}
