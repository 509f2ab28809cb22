package impact

import (
	"math"
	"math/bits"

	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/particles"
)

// roundingShare of a path's coordinates is more than twice what rounding to float32 can add to its travel.
const roundingShare = 0x1p-18

// predictWalls finds each ball's first wall.
func (w *worker) predictWalls() {
	s, step := w.in.Balls, w.in.Rules.Step
	for slot := range kernel.Rows(w.index.NearWall) {
		row := int(w.index.Row[slot])
		if s.Flags[row]&(particles.Held|particles.Stuck) != 0 {
			continue
		}
		// Most balls among colliders are near none, and need not be loaded. Nor need most of those that reach over an edge that wraps.
		p := s.Pos.At(row)
		travel := float64(step * (s.Vel.At(row).Len() + float64(w.acceleration(int32(row)).Len()*step)))
		travel += float64(roundingShare * (p.Abs().Sum() + travel))
		walls := w.in.Walls.At(s.Material[row], 0)
		if !w.mayWrap(p, travel) && (w.onlyWraps || !walls.Near(p, float64(s.Radius[row])+travel, step)) {
			continue
		}
		r, b := w.ball(slot)
		if walls.Overlaps(b.P, float64(b.radius*(1-overlapShare))-float64(overlapBlur*b.P.Abs().Sum())) {
			w.scheduleHandover(b)
			continue
		}
		w.predictWall(r, b)
		walls.Time = step
		if !b.is(wallPredicted) && walls.Near(b.At(step), b.radius+b.RoundingError(step), 0) {
			b.state |= moved | nearWall // it ends too near a wall for float32 to move it
		}
	}
}

// mayWrap reports whether a centre within some distance of p may be at an edge that wraps.
func (w *worker) mayWrap(p Vec, distance float64) bool {
	box := &w.in.Walls.Space.Box
	return w.wraps && !(p.X-distance > box.Min.X && p.Y-distance > box.Min.Y && p.Z-distance > box.Min.Z &&
		p.X+distance < box.Max.X && p.Y+distance < box.Max.Y && p.Z+distance < box.Max.Z)
}

// predictPairs finds the first meeting of every pair, as the step begins.
func (w *worker) predictPairs() {
	followSlot := func(slot int32) {
		r, b := w.ball(slot)
		b.state |= followed
		w.follow(r, b, slot)
	}
	for slot := range kernel.Rows(w.index.Oversized) {
		w.subdomain.oversized++
		followSlot(slot)
	}
	flags, rows := w.in.Balls.Flags, w.index.Row
	if w.in.Held-w.in.Sensors > len(flags)*7/8 {
		// Held balls ignore each other, so it is quicker to ask the few free balls.
		for slot, row := range rows {
			if flags[row] != particles.Held {
				followSlot(int32(slot))
			}
		}
		return
	}
	for slot := range w.index.Unpaired() {
		followSlot(slot)
	}
	if w.wraps {
		w.predictImages()
	}
	w.predictHomePairs()
}

// predictImages is predictPairs for the balls at home that meet across an edge that wraps. One of each pair reaches over it.
func (w *worker) predictImages() {
	for slot := range kernel.Rows(w.index.NearWall) {
		if w.table.bySlot[slot] > 0 && w.table.at(w.table.bySlot[slot]).is(followed) {
			continue
		}
		w.subdomain.Followed++
		for _, other := range w.index.Images(slot, 0) {
			w.predictSlots(slot, other)
		}
	}
}

// predictHomePairs is predictPairs for the balls that stay near their home cells. It tries them as isolated pairs while they are few.
func (w *worker) predictHomePairs() {
	slots := len(w.index.Row)
	dilute := w.falling && !w.Queued && w.subdomain.pairs*diluteRatio < slots
	w.subdomain.pairs = 0
	for next := 0; next < slots; {
		var groups []kernel.Group
		groups, next = w.index.Pairs(next)
		if slots > cachedBalls {
			w.prefetch(groups)
		}
		w.subdomain.pairs += len(groups)
		if dilute = dilute && w.subdomain.pairs*diluteRatio < slots; dilute {
			w.addCandidates(groups)
			continue
		}
		for i := range groups {
			for slot := range kernel.Rows(groups[i : i+1]) {
				w.predictSlots(groups[i].With, slot)
			}
		}
	}
	w.resolveIsolated()
}

// predictSlots is predictPair for two slots, as the step begins. It does not load two balls that the solver holds.
func (w *worker) predictSlots(first, second int32) {
	flags, rows := w.in.Balls.Flags, w.index.Row
	if first == second || w.in.Held > 0 && flags[rows[first]] == particles.Held && flags[rows[second]] == particles.Held {
		return
	}
	r, b := w.ball(first)
	w.predictPair(r, b, second)
}

// cachedBalls is about the most balls whose rows stay in the cache.
const cachedBalls = 8192

// prefetch reads the rows of the balls of some groups. A short loop waits for many at once.
func (w *worker) prefetch(groups []kernel.Group) {
	s, rows := w.in.Balls, w.index.Row
	ids := s.ID
	masses := s.Mass[:len(ids)]
	materials := s.Material[:len(ids)]
	flags := s.Flags[:len(ids)]
	sum := uint32(0)
	for _, g := range groups {
		a := rows[g.With]
		b := rows[int(g.Base)+bits.TrailingZeros32(g.Mask)]
		sum += uint32(ids[a]^ids[b]) ^ math.Float32bits(masses[a]) ^ math.Float32bits(masses[b]) ^ uint32(materials[a]^materials[b]) ^ uint32(flags[a]^flags[b])
	}
	w.prefetched = sum
}
