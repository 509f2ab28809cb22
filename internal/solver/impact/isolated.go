package impact

import (
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/particles"
)

// An isolated pair is two smooth balls whose only event in the step is to meet each other, as are most impacts of a
// dilute gas. Kernels find and resolve such pairs in bulk, with the arithmetic of resolvePair, and without the queue.
//
// Each of their balls stays in the index, on its old path, with a reach wide enough to cover its bent one.
// If another ball comes near that later, the pair is requeued, and goes through the queue after all.
type isolatedPairs struct {
	collide        kernel.CollideJob
	meetings       kernel.MeetingJob
	chosen, others []int32  // the candidates that are isolated, for all that is known, and the rest
	ranks          []uint32 // the priority of each candidate that may be chosen
	pairs          int32    // the lanes in use
	priority       []uint32 // of each slot's first meeting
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
	// These have half as much room again as a dilute gas needs, so that chance does not make them grow.
	d.chosen = particles.Resize(d.chosen, slots/10)[:0]
	d.others = particles.Resize(d.others, slots/10)
	d.ranks = particles.Resize(d.ranks, slots/10)
	d.meetings.Meetings = particles.Resize(d.meetings.Meetings, slots/5)
	d.meetings.Keys = particles.Resize(d.meetings.Keys, slots/5)
	d.latest = collisionEvent{}
	d.overdue = particles.Resize(d.overdue, 0)
	d.collide = kernel.CollideJob{
		Pairs: particles.Resize(d.collide.Pairs, slots/10/kernel.Lanes)[:0], Index: w.index.RedirectJob(), Radius: w.in.Balls.Radius, Mass: w.in.Balls.Mass,
		Gravity: [3]float64{g.X, g.Y, g.Z}, Step: w.in.Rules.Step, TouchShare: overlapShare, TouchBlur: overlapBlur, Still: stillShare * stillShare,
	}
	d.priority = particles.Resize(d.priority, slots)
}

// resolveIsolated resolves the candidates that are isolated, and gives the queue the others that still matter.
func (w *worker) resolveIsolated() {
	d, refs := &w.isolated, w.table.bySlot
	if d.pairs == 0 {
		return
	}
	for pair := d.pairs; pair%kernel.Lanes != 0; pair++ { // Lanes that stay unused must name some ball.
		block, lane := d.at(pair)
		for side := range block.Balls {
			block.Balls[side].Slot[lane], block.Balls[side].Row[lane] = 0, 0
		}
	}
	w.Kernels.Collide(&d.collide)
	w.rankMeetings()
	w.chooseFirstMeetings()
	w.keepIsolated()
	for _, pair := range d.others {
		block, lane := d.at(pair)
		first, second := block.Balls[0].Slot[lane], block.Balls[1].Slot[lane]
		// A meeting with a ball of an isolated pair would come after that pair's own, which invalidates it.
		if time := block.Time[lane]; refs[first]|refs[second] >= 0 && time > 0 && time <= w.in.Rules.Step {
			a, _ := w.ball(first)
			b, _ := w.ball(second)
			w.queue.push(collisionEvent{time: time, a: a, b: b})
		}
	}
	t := w.subdomain
	t.Isolated = len(d.chosen)
	t.Tested += int(d.pairs)
	t.Followed += 2 * t.Isolated
}

// keepIsolated keeps the chosen pairs that meet nothing after their impact, and gives the queue the rest.
func (w *worker) keepIsolated() {
	d, refs := &w.isolated, w.table.bySlot
	job := &d.meetings
	job.Pairs, job.Index, job.Chosen = d.collide.Pairs, d.collide.Index, d.chosen
	job.Meetings = particles.Resize(job.Meetings, 2*len(d.chosen))
	job.Keys = particles.Resize(job.Keys, 2*len(d.chosen))
	w.Kernels.CountMeetings(job)
	count := 0
	for n, pair := range d.chosen {
		block, lane := d.at(pair)
		first, second := block.Balls[0].Slot[lane], block.Balls[1].Slot[lane]
		meetings := job.Meetings[2*n : 2*n+2]
		if max(meetings[0], meetings[1]) <= kernel.OwnMeetings {
			refs[first], refs[second] = isolatedRef(pair), isolatedRef(pair)
			d.chosen[count] = pair
			count++
			continue
		}
		refA, a := w.load(first)
		refB, b := w.load(second)
		if meetings[0] <= kernel.OwnMeetings {
			a.lastPartner = refB
		}
		if meetings[1] <= kernel.OwnMeetings {
			b.lastPartner = refA
		}
		w.queue.push(collisionEvent{time: block.Time[lane], a: refA, b: refB})
	}
	d.chosen = d.chosen[:count]
}

// requeue loads the balls of an isolated pair, and returns its impact to the queue.
func (w *worker) requeue(ref ballRef) {
	block, lane := w.isolated.at(int32(^ref))
	w.subdomain.Requeued++
	var refs [2]ballRef
	for side := range refs {
		refs[side], _ = w.load(block.Balls[side].Slot[lane])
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
