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
	for _, pair := range w.isolated.isolation.Chosen {
		block, lane := w.isolated.at(pair)
		a, b := &block.Balls[0], &block.Balls[1]
		if w.table.bySlot[a.Slot[lane]] > 0 {
			continue
		}
		w.reportIsolatedBall(b, lane, block.Time[lane])
		if !w.reportIsolatedBall(a, lane, block.Time[lane]) {
			continue
		}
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

// reportIsolatedBall lists the outcome of one ball of an isolated pair, and reports whether it is the subdomain's own.
func (w *worker) reportIsolatedBall(b *kernel.PairedBalls, lane int, time float64) bool {
	t, row := w.subdomain, b.Row[lane]
	if w.decomposed {
		// It stays at home, so within two cells of its start.
		start := float64(b.Before.Pos[w.decomposition.axis][lane])
		margin := w.decomposition.halo + float64(2*t.layout.Cell) + w.setup.Fall
		if !(start > t.lo+margin && start < t.hi-margin) && !w.recordIsolatedBorder(b, lane, time, start) {
			return false
		}
	}
	t.Touched = append(t.Touched, row)
	o := particles.Grow(&t.Outcomes)
	o.Row = row
	o.P[0], o.P[1], o.P[2] = b.Pos[0][lane], b.Pos[1][lane], b.Pos[2][lane]
	o.V[0], o.V[1], o.V[2] = b.Vel[0][lane], b.Vel[1][lane], b.Vel[2][lane]
	return true
}

// recordIsolatedBorder is recordBorder for one ball of an isolated pair. It reports whether that is the subdomain's own.
func (w *worker) recordIsolatedBorder(b *kernel.PairedBalls, lane int, time, start float64) bool {
	t, axis := w.subdomain, w.decomposition.axis
	before := math.Abs(float64(b.Before.Vel[axis][lane]))
	after := math.Abs(float64(b.After.Vel[axis][lane]))
	t.reach = max(t.reach, float64(before*time)+float64(after*(w.in.Rules.Step-time))+float64(b.After.Reach[lane])+w.setup.Fall)
	w.decomposition.addBorderBall(t, start, fingerprint(b.Row[lane], mixHistory(0, time), kernel.LaneVec(&b.Pos, lane), kernel.LaneVec(&b.Vel, lane)))
	return w.decomposition.owns(t, start)
}
