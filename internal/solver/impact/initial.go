package impact

import (
	"math"
	"math/bits"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/particles"
)

// predictWalls finds each ball's first wall, and follows those near an edge that wraps.
func (w *worker) predictWalls() {
	s, step := w.in.Balls, w.in.Rules.Step
	for slot := range kernel.Rows(w.index.NearWall) {
		row := int(w.index.Row[slot])
		if s.Flags[row]&(particles.Held|particles.Stuck) != 0 {
			continue
		}
		walls := w.in.Walls.At(s.Material[row], 0)
		if !w.wraps {
			// Most balls among colliders are near none, and need not be loaded.
			path := collide.Path{P: s.Pos.At(row), V: s.Vel.At(row), A: w.acceleration(int32(row))}
			travel := float64(step * (path.V.Len() + float64(path.A.Len()*step)))
			if !walls.Near(path.P, float64(s.Radius[row])+travel+float64(2*path.RoundingError(step)), step) {
				continue
			}
		}
		r, b := w.ball(slot)
		if walls.Overlaps(b.P, float64(b.radius*(1-overlapShare))-float64(overlapBlur*b.P.Abs().Sum())) {
			w.scheduleHandover(b)
			continue
		}
		w.predictWall(r, b)
		walls.Time = step
		if walls.Near(b.At(step), b.radius+b.RoundingError(step), 0) {
			b.state |= moved | nearWall // it ends too near a wall for float32 to move it
		}
	}
}

// predictPairs finds the first meeting of every pair, as the step begins.
func (w *worker) predictPairs() {
	followSlot := func(slot int32) {
		r, b := w.ball(slot)
		w.follow(r, b, noSlot)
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
		for slot := range kernel.Rows(w.index.NearWall) {
			followSlot(slot)
		}
	}
	w.predictHomePairs()
}

// predictHomePairs is predictPairs for the balls that stay near their home cells. It tries them as isolated pairs while they are few.
func (w *worker) predictHomePairs() {
	flags, rows := w.in.Balls.Flags, w.index.Row
	dilute := w.falling && !w.Queued && w.subdomain.pairs*diluteRatio < len(rows)
	w.subdomain.pairs = 0
	for next := 0; next < len(rows); {
		var groups []kernel.Group
		groups, next = w.index.Pairs(next)
		if len(rows) > cachedBalls {
			w.prefetch(groups)
		}
		for i := range groups {
			with := groups[i].With
			for slot := range kernel.Rows(groups[i : i+1]) {
				w.subdomain.pairs++
				if slot == with || w.in.Held > 0 && flags[rows[with]] == particles.Held && flags[rows[slot]] == particles.Held {
					continue
				}
				if !dilute || !w.addCandidate(with, slot) {
					r, b := w.ball(with)
					w.predictPair(r, b, slot)
				}
			}
		}
		dilute = dilute && w.subdomain.pairs*diluteRatio < len(rows)
	}
	w.resolveIsolated()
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
