package impact

import (
	"math"

	"github.com/mote-engine/mote/internal/event"
	"github.com/mote-engine/mote/internal/geom"
)

// When a ball leaves the sweep for the contact solver. None of these is a speed
// or a length, so that scenes of any scale behave alike.
const (
	// collapseLoss is the sum of 1 - restitution, over a ball's impacts in one step,
	// past which they are an inelastic collapse: relative speeds have fallen e⁴-fold.
	collapseLoss = 4
	// wallCollapseLoss is the same for a ball that only walls have stopped.
	wallCollapseLoss = 32

	// A ball's budget of events for one step is its part of sharedBudget, but at
	// least leastBudget. An event with no travel since the last costs stallCost,
	// since a jammed ball can have endlessly many.
	sharedBudget = 1 << 22
	leastBudget  = 1 << 13
	stallCost    = 32

	// shatterRadii is how many radii a step an impact on a held ball must close at
	// to stay in the sweep. The solver's substeps resolve slower ones.
	shatterRadii = 8
	// ghostDeflections is how many walls a ghost's predicted path follows before it stops.
	ghostDeflections = 4
)

// spend charges b for an event now.
func (w *worker) spend(b *ball) {
	b.spent++
	if b.changed != 0 && (w.now-b.time)*b.V.Abs().Sum() <= b.radius*0x1p-24 {
		b.spent += stallCost - 1
	}
}

// haunt makes b a ghost with a predicted velocity, and notes its true state.
func (w *worker) haunt(b *ball, predicted Vec) {
	b.handover = int32(len(w.handovers))
	w.handovers = append(w.handovers, event.Arrival{Row: b.row, Time: b.time, P: b.P, V: b.V})
	b.V, b.A = predicted, Vec{}
	b.state |= ghost
}

// handOver gives the solver a free ball that has been advanced to now.
func (w *worker) handOver(b *ball, predicted Vec) {
	w.haunt(b, predicted)
	b.deflections = 0
}

// overlapped arranges to hand over a ball that starts inside another, or inside a wall.
func (w *worker) overlapped(b *ball) {
	if b.is(ghost) || b.wall == (geom.Contact{}) {
		return
	}
	b.wall = geom.Contact{} // at once, with no piece
	r := w.table.bySlot[b.slot]
	w.queue.push(appointment{a: r, b: r})
}

// shatters reports whether a free ball strikes a ghost too fast for the solver.
func (w *worker) shatters(a, b *ball, speed float64) bool {
	return speed*w.in.Rules.Step > shatterRadii*math.Min(a.radius, b.radius) &&
		max(a.spent, b.spent) <= w.budget && max(a.loss, b.loss) <= collapseLoss
}

// release brings b to the present, and takes it back from the solver if it is a ghost.
func (w *worker) release(b *ball) {
	w.advance(b)
	if b.is(ghost) {
		b.V, b.A = w.handovers[b.handover].V, w.acceleration(b.row)
		b.state = b.state&^ghost | moved
	}
}

// join hands over the free one of a pair as it reaches the other, a ghost.
// The solver resolves their impact, with the held ball's true velocity. Until then
// it is predicted to go along with that ball, so that those behind it follow in their turn.
func (w *worker) join(e appointment, a, b *ball) {
	r, free, held := e.a, a, b
	if a.is(ghost) {
		r, free, held = e.b, b, a
	}
	w.advance(free)
	w.handOver(free, held.V)
	w.redirect(r, free)
}

// deflectGhost keeps a predicted path inside the walls, since an impact may release the ball there.
func (w *worker) deflectGhost(b *ball, piece *geom.Piece) {
	if piece.Wraps() {
		piece.Carry(&b.Path)
	} else {
		b.V = geom.Flatten(b.V, piece.Touch(&b.Path, b.radius).Normal)
	}
	if b.deflections++; b.deflections >= ghostDeflections {
		b.V = Vec{}
	}
}
