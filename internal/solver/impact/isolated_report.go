package impact

import (
	"math"

	"github.com/mote-engine/mote/internal/event"
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/particles"
)

// reportIsolated writes the results of the isolated pairs that were never requeued.
func (w *worker) reportIsolated() {
	t := w.subdomain
	margin := float64(2*t.layout.Cell) + w.setup.Fall
	for _, pair := range w.isolated.chosen {
		block, lane := w.isolated.at(pair)
		a, b := &block.Balls[0], &block.Balls[1]
		if w.table.bySlot[a.Slot[lane]] > 0 {
			continue
		}
		ownsA, ownsB := true, true
		// Both balls stay at home, so within two cells of the point of impact.
		if at := block.Point[w.decomposition.axis][lane]; w.decomposed && !(at > t.innerLo+margin && at < t.innerHi-margin) {
			ownsA, ownsB = w.recordIsolatedBorder(a, lane, block.Time[lane]), w.recordIsolatedBorder(b, lane, block.Time[lane])
		}
		if ownsB {
			t.addIsolatedOutcome(b, lane)
		}
		if !ownsA {
			continue
		}
		t.addIsolatedOutcome(a, lane)
		t.Log.Collisions++
		t.Log.Virial.Add(block.Impulse[lane] * block.Distance[lane])
		hit := particles.Grow(&t.Log.Hits)
		*hit = event.Hit{}
		hit.A = a.ID[lane]
		hit.B = b.ID[lane]
		hit.MaterialA = a.Material[lane]
		hit.MaterialB = b.Material[lane]
		hit.Time = block.Time[lane]
		hit.Speed = block.Speed[lane]
		hit.Impulse = block.Impulse[lane]
		hit.Point = kernel.LaneVec(&block.Point, lane)
		hit.Normal = kernel.LaneVec(&block.Normal, lane)
	}
}

// addIsolatedOutcome lists the outcome of one ball of an isolated pair.
func (r *Result) addIsolatedOutcome(b *kernel.PairedBalls, lane int) {
	row := b.Row[lane]
	r.Touched = append(r.Touched, row)
	o := particles.Grow(&r.Outcomes)
	o.Row = row
	o.P[0], o.P[1], o.P[2] = b.Pos[0][lane], b.Pos[1][lane], b.Pos[2][lane]
	o.V[0], o.V[1], o.V[2] = b.Vel[0][lane], b.Vel[1][lane], b.Vel[2][lane]
}

// recordIsolatedBorder is recordBorder for one ball of an isolated pair. It reports whether that is the subdomain's own.
func (w *worker) recordIsolatedBorder(b *kernel.PairedBalls, lane int, time float64) bool {
	t, axis, slot := w.subdomain, w.decomposition.axis, b.Slot[lane]
	start := float64(w.index.Paths.Pos[axis][slot])
	before := math.Abs(float64(w.index.Paths.Vel[axis][slot]))
	after := math.Abs(float64(b.After.Vel[axis][lane]))
	w.decomposition.addReach(t, start, float64(b.After.Reach[lane]), float64(before*time)+float64(after*(w.in.Rules.Step-time))+w.setup.Fall)
	w.decomposition.addHistory(t, start, fingerprint(b.Row[lane], mixHistory(0, time), kernel.LaneVec(&b.Pos, lane), kernel.LaneVec(&b.Vel, lane)))
	return t.owns(start)
}
