package impact

import (
	"math"

	"github.com/mote-engine/mote/internal/collide"
)

// When a ball leaves the sweep for the contact solver. None of these is a speed
// or a length, so that scenes of any scale behave alike.
const (
	// collapseLoss is the sum of 1 - restitution, over a ball's impacts in one step,
	// past which they are an inelastic collapse (McNamara and Young 1994): relative speeds have fallen e⁴-fold.
	collapseLoss = 4
	// wallCollapseLoss is the same for a ball that only walls have stopped.
	wallCollapseLoss = 32

	// A ball's budget of events for one step is its part of sharedBudget, but at
	// least leastBudget. An event with no travel since the last costs stallCost,
	// since a jammed ball can have endlessly many.
	sharedBudget = 1 << 22
	leastBudget  = 1 << 13
	stallCost    = 32

	// exactImpactRadii is how many radii a step an impact on a held ball must close at
	// to stay in the sweep. The solver's substeps resolve slower ones.
	exactImpactRadii = 8
	// outrunRadii a step is half a radius in each of the solver's most substeps.
	outrunRadii = 32
)

// Pad returns what to add to a ball's radius, so that the broad phase, which sees
// straight paths in free fall, misses none of its meetings. A held ball has no
// acceleration, and speed is its own; for a free ball it is 0.
func Pad(acceleration, gravity Vec, speed, step float64) float64 {
	// The parabola parts from the straight path by a t²/2; joinTime allows twice that again.
	return float64(acceleration.Sub(gravity).Len()*step*step*1.5) + float64(speed*step)
}

// chargeEvent charges b for an event now.
func (w *worker) chargeEvent(b *ball) {
	b.spent++
	if b.changed != 0 && (w.now-b.time)*b.V.Abs().Sum() <= b.radius*0x1p-24 {
		b.spent += stallCost - 1
	}
}

// handOver gives the solver a ball as it is at its last event. From then on its path is only a prediction.
func handOver(b *ball) {
	b.A = Vec{}
	b.state |= inSolver
}

// scheduleHandover arranges to hand over a ball that starts inside another, or inside a wall.
func (w *worker) scheduleHandover(b *ball) {
	if b.is(inSolver) || b.is(wallPredicted) && b.wall == (collide.Contact{}) {
		return
	}
	b.wall = collide.Contact{}
	b.state |= wallPredicted // at once, with no piece
	r := w.table.bySlot[b.slot]
	w.queue.push(collisionEvent{a: r, b: r})
}

// tooFastForSolver reports whether a free ball and a held ball with that relative speed are too fast for the solver.
func (w *worker) tooFastForSolver(a, b *ball, speed float64) bool {
	return speed*w.in.Rules.Step > exactImpactRadii*min(a.radius, b.radius) && max(a.spent, b.spent) <= w.budget
}

// outruns reports whether b is too fast for the solver's shortest substep.
func (w *worker) outruns(b *ball) bool { return b.V.Len()*w.in.Rules.Step > outrunRadii*b.radius }

// joinTime returns how long after from a free ball may first touch a held ball, or collide.Never.
//
// The solver may stop or turn an inelastic ball at any time, so the held ball stands
// for a sphere round its straight path that grows at its speed s. Joining early is
// harmless, since the solver then finds the impact itself.
func (w *worker) joinTime(relative *collide.Path, held *ball, contact, from, horizon float64) float64 {
	growth := 0.0
	if w.surface(held).Restitution < 1 {
		growth = held.V.Len()
	}
	contact += float64(growth*(from-held.time)) + float64(relative.A.Len()*horizon*horizon/2)
	room := relative.P.Dot(relative.P) - float64(contact*contact)
	if room <= 0 {
		return 0
	}
	// |P + V t| = contact + s t is a quadratic, as for two spheres.
	closing := float64(contact*growth) - relative.P.Dot(relative.V)
	discriminant := float64(closing*closing) - float64((relative.V.Dot(relative.V)-float64(growth*growth))*room)
	if discriminant < 0 || closing+math.Sqrt(discriminant) <= 0 {
		return collide.Never
	}
	return room / (closing + math.Sqrt(discriminant))
}

// resolveHeld resolves an event of a free ball with a held ball. It reports whether that is an impact
// in the sweep, for which it has taken the held ball back from the solver. If not, the free ball is handed over too.
func (w *worker) resolveHeld(e collisionEvent, a, b *ball) bool {
	distance := w.nearest(a.positionAt(w.now).Sub(b.positionAt(w.now))).Len()
	r := e.a
	free := a
	held := b
	if a.is(inSolver) {
		r = e.b
		free = b
		held = a
	}
	if w.in.Bonds.Has(held.row) || distance > (a.radius+b.radius)*(1+overlapShare) || !w.tooFastForSolver(a, b, a.velocityAt(w.now).Sub(b.velocityAt(w.now)).Len()) ||
		w.walls(held).Sweep(&held.Path, held.radius/2, w.now-held.time).Time != collide.Never {
		w.advance(free)
		handOver(free)
		w.redirect(r, free, free.slot)
		return false
	}
	w.advance(held)
	held.A = w.acceleration(held.row)
	held.state &^= inSolver
	return true
}
