package kernel

import (
	"math"
	"slices"
	"testing"
)

func TestCountingSort(t *testing.T) {
	sameAsTwin(t, func(s Set, tr *trial) any {
		keys, next, rows := guarded(tr, tr.n, uint32(1<<30)), guarded(tr, tr.n+1, int32(-7)), guarded(tr, tr.n, int32(-7))
		clear(next)
		for i := range keys {
			keys[i] = uint32(tr.IntN(len(next)))
		}
		s.Tally(next, keys)
		if sum := s.Accumulate(next); int(sum) != tr.n {
			t.Errorf("%d keys add up to %d", tr.n, sum)
		}
		sorted := guarded(tr, tr.n, uint32(7))
		s.Deal(rows, next, sorted, keys, 100)
		if !slices.IsSortedFunc(rows, func(a, b int32) int { return (int(keys[a-100])-int(keys[b-100]))*1000 + int(a-b) }) {
			t.Errorf("rows %v are not in the order of keys %v", rows, keys)
		}
		return []any{rows, next, sorted}
	})
}

func TestGatherPaths(t *testing.T) {
	sameAsTwin(t, func(s Set, tr *trial) any {
		job := GatherJob{To: tr.paths(), From: tr.paths(), Rows: guarded(tr, tr.n, int32(-1<<30))}
		for i := range job.Rows {
			job.Rows[i] = int32(tr.IntN(tr.n))
		}
		s.GatherPaths(&job)
		return nil
	})
}

// turns returns a job with random cells, which are large enough for many paths to stay at home.
func (t *trial) turns(paths *Paths) *TurnJob {
	const mask = 31
	job := &TurnJob{
		Fence: t.fence(), Probe: Probe{To: 0.25}, Paths: paths, PerCell: []float32{0, 0.1, 0.5}[t.IntN(3)], Mask: mask,
		Offsets: [9]uint32{mask, 3, 6, 9, 12, 15, 18, 21, 24}, Awkward: make([]uint8, mask+1), Found: t.groups(9 * GroupsFor(t.n)),
	}
	job.Keys, job.Start = t.cells(mask)
	job.Awkward[t.IntN(mask)] = 1
	return job
}

func TestTurn(t *testing.T) {
	sameAsTwin(t, func(s Set, tr *trial) any {
		if tr.n == 0 {
			return nil
		}
		job := tr.turns(new(tr.paths()))
		job.Slot, job.Parted = int32(tr.IntN(tr.n)), int32(tr.IntN(tr.n+1)-1)
		job.Paths.Probe(&job.Probe, int32(tr.IntN(tr.n)), 0.1, 0.25)
		found, walled := s.Turn(job, &[4]float32{tr.number(-3, 3), tr.number(-3, 3), tr.number(-3, 3)})
		return []any{found == Unscanned, walled, slices.Collect(Rows(job.Found[:max(found, 0)]))}
	})
}

func TestCollideAndSeclude(t *testing.T) {
	met, alone := 0, 0
	t.Cleanup(func() {
		if alone < 50 || met < 2*alone {
			t.Errorf("%d pairs met, and %d of them were alone", met, alone)
		}
	})
	sameAsTwin(t, func(s Set, tr *trial) any {
		paths, radius := tr.paths(), tr.column(0.1, 0.9)
		copy(paths.Reach, radius)
		job := CollideJob{
			Duets: make([]Duets, tr.n/(2*Lanes)), Turn: tr.turns(&paths), Radius: radius, Mass: tr.column(0.5, 3),
			Gravity: [3]float64{0.5, -2, float64(tr.dims - 2)}, Step: 0.25, TouchShare: 0.01, TouchBlur: 0.001, Still: 0.01,
		}
		for slot := range 2 * Lanes * len(job.Duets) {
			d, lane := &job.Duets[slot/(2*Lanes)], slot/2%Lanes
			d.Balls[slot%2].Slot[lane], d.Balls[slot%2].Row[lane], d.Restitution[lane] = int32(slot), int32(slot), tr.Float64()
		}
		s.Collide(&job)
		var results []any
		seclude := SecludeJob{Duets: job.Duets, Turn: job.Turn}
		for pair := range Lanes * len(job.Duets) {
			d, lane := &job.Duets[pair/Lanes], pair%Lanes
			if results = append(results, d.Time[lane]); d.Time[lane] == 0 || math.IsInf(d.Time[lane], 1) {
				continue
			}
			results = append(results, d.Speed[lane], d.Impulse[lane], d.Distance[lane], LaneVec(&d.Point, lane), LaneVec(&d.Normal, lane), d.Awkward[lane])
			for _, ball := range d.Balls {
				results = append(results, LaneVec(&ball.Pos, lane), LaneVec(&ball.Vel, lane), LaneVec(&ball.After.Pos, lane), LaneVec(&ball.After.Vel, lane))
			}
			seclude.Chosen = append(seclude.Chosen, int32(pair))
		}
		chosen := seclude.Chosen[:s.Seclude(&seclude)]
		met, alone = met+len(seclude.Chosen), alone+len(chosen)
		return append(results, chosen)
	})
}
