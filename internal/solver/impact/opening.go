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
	for slot := range kernel.Rows(w.index.Walled) {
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
		if walls.Near(b.P, float64(b.radius*(1-overlapShare))-float64(overlapBlur*b.P.Abs().Sum()), 0) {
			w.overlapped(b)
			continue
		}
		w.predictWall(r, b)
		if walls.Time = step; walls.Near(b.At(step), b.radius+b.RoundingError(step), 0) {
			b.state |= moved | walled // it ends too near a wall for float32 to move it
		}
	}
}

// predictPairs finds the first meeting of every pair, as the step begins.
func (w *worker) predictPairs() {
	followSlot := func(slot int32) {
		r, b := w.ball(slot)
		w.follow(r, b, noSlot)
	}
	for slot := range kernel.Rows(w.index.Strays) {
		w.tile.strays++
		followSlot(slot)
	}
	flags, rows := w.in.Balls.Flags, w.index.Row
	if w.in.Held-w.in.Sensors > len(flags)*7/8 {
		// Ghosts ignore each other, so it is quicker to ask the few free balls.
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
		for slot := range kernel.Rows(w.index.Walled) {
			followSlot(slot)
		}
	}
	w.predictHomePairs()
}

// predictHomePairs does that for the balls that are at home, as duets while they are few.
func (w *worker) predictHomePairs() {
	flags, rows := w.in.Balls.Flags, w.index.Row
	dilute := w.falling && !w.Queued && w.tile.pairs*duetShare < len(rows)
	w.tile.pairs = 0
	for next := 0; next < len(rows); {
		var groups []kernel.Group
		if groups, next = w.index.Pairs(next); len(rows) > cachedBalls {
			w.warm(groups)
		}
		for i := range groups {
			with := groups[i].With
			for slot := range kernel.Rows(groups[i : i+1]) {
				if w.tile.pairs++; slot == with || w.in.Held > 0 && flags[rows[with]] == particles.Held && flags[rows[slot]] == particles.Held {
					continue
				}
				if !dilute || !w.audition(with, slot) {
					r, b := w.ball(with)
					w.predictPair(r, b, slot)
				}
			}
		}
		dilute = dilute && w.tile.pairs*duetShare < len(rows)
	}
	w.castDuets()
}

// cachedBalls is about the most balls whose rows stay in the cache.
const cachedBalls = 8192

// warm reads the rows of the balls of some groups. A short loop waits for many at once.
func (w *worker) warm(groups []kernel.Group) {
	s, rows := w.in.Balls, w.index.Row
	ids := s.ID
	masses, materials, flags := s.Mass[:len(ids)], s.Material[:len(ids)], s.Flags[:len(ids)]
	sum := uint32(0)
	for _, g := range groups {
		a, b := rows[g.With], rows[int(g.Base)+bits.TrailingZeros32(g.Mask)]
		sum += uint32(ids[a]^ids[b]) ^ math.Float32bits(masses[a]) ^ math.Float32bits(masses[b]) ^ uint32(materials[a]^materials[b]) ^ uint32(flags[a]^flags[b])
	}
	w.warmth = sum
}
