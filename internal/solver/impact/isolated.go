package impact

import (
	"math/bits"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/particles"
)

// An isolated pair is two smooth balls whose only event in the step is to meet each other, as are most impacts of a
// dilute gas. Kernels find and resolve such pairs in bulk, with the arithmetic of resolvePair, and without the queue.
//
// Each of their balls stays in the index, on a straight path wide enough to cover its bent one.
// If another ball comes near that later, the pair is requeued, and goes through the queue after all.
type isolatedPairs struct {
	collide   kernel.CollideJob
	isolation kernel.IsolationJob
	pairs     int32    // the lanes in use
	priority  []uint32 // of each slot's first meeting; all 0 between sweeps
	// latest is the furthest that the queue has got, and overdue the pairs that were requeued after it passed their time.
	latest  collisionEvent
	overdue []collisionEvent
}

// diluteRatio is the fewest balls for each pair that may meet, for enough of those to be isolated.
const diluteRatio = 6

func (d *isolatedPairs) at(pair int32) (block *kernel.IsolatedPairs, lane int) {
	return &d.collide.Pairs[uint32(pair)/kernel.Lanes], int(uint32(pair) % kernel.Lanes)
}

// isolatedRef is the ballRef of both balls of an isolated pair.
func isolatedRef(pair int32) ballRef { return ballRef(^pair) }

func (w *worker) resetIsolated() {
	d := &w.isolated
	g := w.in.Gravity
	slots := len(w.index.Row)
	d.pairs = 0
	d.latest = collisionEvent{}
	d.isolation.Chosen = particles.Resize(d.isolation.Chosen, slots/10)[:0]
	d.overdue = particles.Resize(d.overdue, 0)
	d.collide = kernel.CollideJob{
		Pairs: particles.Resize(d.collide.Pairs, slots/10/kernel.Lanes)[:0], Index: w.index.RedirectJob(), Radius: w.in.Balls.Radius, Mass: w.in.Balls.Mass,
		Gravity: [3]float64{g.X, g.Y, g.Z}, Step: w.in.Rules.Step, TouchShare: overlapShare, TouchBlur: overlapBlur, Still: stillShare * stillShare,
	}
	if len(d.priority) < slots {
		d.priority = make([]uint32, slots+slots/8)
	}
}

// addCandidate takes a pair that may meet as a candidate for an isolated pair, if it is simple enough.
func (w *worker) addCandidate(first, second int32) bool {
	s, d := w.in.Balls, &w.isolated
	a, b := w.index.Row[first], w.index.Row[second]
	_, side := bits.Sub64(s.ID[b], s.ID[a], 0) // 1 if b has the lower id, which no branch could predict
	materialA, materialB := s.Material[a], s.Material[b]
	surfaceA := &w.in.Surfaces[materialA]
	surfaceB := &w.in.Surfaces[materialB]
	if s.Flags[a]|s.Flags[b] != 0 || surfaceA.Friction > 0 && surfaceB.Friction > 0 || !w.in.Rules.Filter.Collides(materialA, materialB) {
		return false
	}
	if d.pairs%kernel.Lanes == 0 {
		block := particles.Grow(&d.collide.Pairs)
		for side := range block.Balls { // lanes that stay unused must name some ball
			block.Balls[side].Slot = [kernel.Lanes]int32{}
			block.Balls[side].Row = [kernel.Lanes]int32{}
		}
	}
	block, lane := d.at(d.pairs)
	one, other := &block.Balls[side&1], &block.Balls[^side&1]
	one.Slot[lane] = first
	one.Row[lane] = a
	other.Slot[lane] = second
	other.Row[lane] = b
	one.ID[lane], other.ID[lane] = s.ID[a], s.ID[b]
	one.Material[lane], other.Material[lane] = materialA, materialB
	block.Restitution[lane] = collide.Mix(surfaceA.Restitution, surfaceB.Restitution)
	d.pairs++
	return true
}

// resolveIsolated resolves the candidates that are isolated, and gives the queue the others that still matter.
func (w *worker) resolveIsolated() {
	d, refs := &w.isolated, w.table.bySlot
	w.Kernels.Collide(&d.collide)
	w.chooseIsolated()
	d.isolation.Pairs = d.collide.Pairs
	d.isolation.Index = d.collide.Index
	d.isolation.Chosen = d.isolation.Chosen[:w.Kernels.TestIsolation(&d.isolation)]
	t := w.subdomain
	t.Isolated = len(d.isolation.Chosen)
	t.Tested += int(d.pairs)
	t.Followed += 2 * t.Isolated
	for _, pair := range d.isolation.Chosen {
		block, lane := d.at(pair)
		refs[block.Balls[0].Slot[lane]], refs[block.Balls[1].Slot[lane]] = isolatedRef(pair), isolatedRef(pair)
	}
	for pair := range d.pairs {
		block, lane := d.at(pair)
		first := block.Balls[0].Slot[lane]
		second := block.Balls[1].Slot[lane]
		d.priority[first], d.priority[second] = 0, 0
		// A meeting with a ball of an isolated pair would come after that pair's own, which invalidates it.
		if time := block.Time[lane]; refs[first]|refs[second] >= 0 && time > 0 && time <= w.in.Rules.Step {
			a, _ := w.ball(first)
			b, _ := w.ball(second)
			w.queue.push(collisionEvent{time: time, a: a, b: b})
		}
	}
}

// chooseIsolated lists the candidates that are the first meeting of both their balls, with no tie.
func (w *worker) chooseIsolated() {
	d, step := &w.isolated, w.in.Rules.Step
	// A priority is higher for an earlier time, and is even. An odd one stands for a tie.
	perSecond := (1 << 30) / step
	priorityAt := func(t float64) uint32 { return 2 + 2*uint32(int32((step-t)*perSecond)) }
	for pair := range d.pairs {
		block, lane := d.at(pair)
		switch t := block.Time[lane]; {
		case t == 0:
			r, b := w.ball(block.Balls[0].Slot[lane])
			w.predictPair(r, b, block.Balls[1].Slot[lane])
		case t <= step:
			priority := priorityAt(t)
			raisePriority(&d.priority[block.Balls[0].Slot[lane]], priority)
			raisePriority(&d.priority[block.Balls[1].Slot[lane]], priority)
		}
	}
	refs := w.table.bySlot
	for pair := range d.pairs {
		block, lane := d.at(pair)
		first := block.Balls[0].Slot[lane]
		second := block.Balls[1].Slot[lane]
		if t := block.Time[lane]; t <= step && block.FullSearch[lane] == 0 && refs[first]|refs[second] == 0 {
			if priority := priorityAt(t); d.priority[first] == priority && d.priority[second] == priority {
				d.isolation.Chosen = append(d.isolation.Chosen, pair)
			}
		}
	}
}

func raisePriority(first *uint32, priority uint32) {
	if priority == *first {
		priority++
	}
	*first = max(*first, priority)
}

// requeue loads the balls of an isolated pair, and returns its impact to the queue.
func (w *worker) requeue(ref ballRef) {
	block, lane := w.isolated.at(int32(^ref))
	w.subdomain.Requeued++
	var refs [2]ballRef
	for side := range refs {
		ball := &block.Balls[side]
		w.index.Restore(ball.Slot[lane], kernel.LaneVec(&ball.Before.Vel, lane), ball.Before.Reach[lane])
		refs[side], _ = w.load(ball.Slot[lane])
	}
	e := collisionEvent{time: block.Time[lane], a: refs[0], b: refs[1]}
	if w.queue.before(e, w.isolated.latest) {
		// Nothing has come near them so far, so the impact is the same now as it would have been.
		w.table.at(e.a).state |= overdue
		w.table.at(e.b).state |= overdue
		w.isolated.overdue = append(w.isolated.overdue, e)
		return
	}
	// The impact may yet be prevented, so its balls must look again for the meetings that it hid.
	for _, r := range refs {
		w.queue.push(collisionEvent{time: w.isolated.latest.time, a: r})
	}
}

// next returns the next event to resolve.
func (w *worker) next() (collisionEvent, bool) {
	d := &w.isolated
	if last := len(d.overdue) - 1; last >= 0 {
		e := d.overdue[last]
		d.overdue = d.overdue[:last]
		return e, true
	}
	e, ok := w.queue.pop()
	if w.queue.before(d.latest, e) {
		d.latest = e
	}
	return e, ok
}
