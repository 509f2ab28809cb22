package impact

import (
	"math"
	"math/bits"

	"github.com/mote-engine/mote/internal/broadphase"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/geom"
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/store"
)

// A worker sweeps one tile at a time.
type worker struct {
	*Sweeper
	tile     *tile
	index    broadphase.Index
	table    ballTable
	queue    queue
	warmth   uint32 // keeps the compiler from dropping what warm reads
	duets    duets
	now      float64
	clock    int32 // counts events
	lastPass appointment
	tiled    bool // there are other tiles
}

const noSlot = -1

func newWorker(s *Sweeper) *worker {
	w := &worker{Sweeper: s}
	w.queue.balls = &w.table
	return w
}

func (w *worker) sweep(t *tile) {
	w.tile, w.now, w.clock, w.lastPass, w.tiled = t, 0, 0, appointment{}, len(w.tiling.tiles) > 1
	w.index.Build(&w.setup, &w.balls, t.parts, &t.layout)
	t.reset(len(w.index.Row))
	w.table.reset(len(w.index.Row))
	w.queue.reset(len(w.index.Row), w.in.Rules.Step)
	w.resetDuets()

	w.predictWalls()
	w.predictPairs()
	for e, ok := w.next(); ok; e, ok = w.next() {
		a, b := w.table.at(e.a), w.table.at(e.b)
		if a.changed > e.made || b.changed > e.made {
			continue
		}
		w.now = e.time
		w.clock++
		switch {
		case e.b == 0:
			w.follow(e.a, a, noSlot)
		case a == b:
			w.meetWall(e.a, a)
		default:
			w.meet(e, a, b)
		}
	}
	w.report()
}

// predictWalls finds each ball's first wall, and follows those near an edge that wraps.
func (w *worker) predictWalls() {
	s, step := w.in.Balls, w.in.Rules.Step
	for slot := range kernel.Rows(w.index.Walled) {
		row := int(w.index.Row[slot])
		if s.Flags[row]&store.Held != 0 {
			continue
		}
		walls := w.in.Walls.At(s.Material[row], 0)
		if !w.wraps {
			// Most balls among colliders are near none, and need not be loaded.
			path := geom.Path{P: s.Pos.At(row), V: s.Vel.At(row), A: w.acceleration(int32(row))}
			travel := float64(step * (path.V.Len() + float64(path.A.Len()*step)))
			if !walls.Near(path.P, float64(s.Radius[row])+travel+float64(2*path.Blur(step)), step) {
				continue
			}
		}
		r, b := w.ball(slot)
		if walls.Near(b.P, float64(b.radius*(1-overlapShare))-float64(overlapBlur*b.P.Abs().Sum()), 0) {
			w.overlapped(b)
			continue
		}
		w.predictWall(r, b)
		if walls.Time = step; walls.Near(b.At(step), b.radius+b.Blur(step), 0) {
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
	if w.in.Held-w.in.Passing > len(flags)*7/8 {
		// Ghosts ignore each other, so it is quicker to ask the few free balls.
		for slot, row := range rows {
			if flags[row] != store.Held {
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
				if w.tile.pairs++; slot == with || w.in.Held > 0 && flags[rows[with]] == store.Held && flags[rows[slot]] == store.Held {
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

// redirect predicts the next events of a ball whose path has just changed. The slot parted cannot be met next.
func (w *worker) redirect(r ballRef, b *ball, parted int32) {
	// The index holds straight paths, as seen by an observer in free fall.
	g, t, radius := w.in.Gravity, b.time, b.radius
	if b.is(ghost) {
		radius += Pad(b.A, g, b.V.Len()*(1-t/w.in.Rules.Step), w.in.Rules.Step) // it grows only from t on
	} else if w.in.Plans != nil {
		radius += Pad(b.A, g, 0, w.in.Rules.Step)
	}
	velocity := b.V.AddScaled(g, -t)
	found, nearWall := w.index.Turn(b.slot, parted, &b.home, b.P.AddScaled(velocity.AddScaled(g, t/2), -t), velocity, radius, t)
	if b.state &^= walled | bound; nearWall && !b.is(ghost) {
		b.state |= walled
		left := (w.in.Rules.Step - b.time) * (1 + 0x1p-20)
		if reach := fmath.Splat(float64(b.radius*(1+0x1p-20))).AddScaled(b.V.Abs().AddScaled(b.A.Abs(), left), left); !w.in.Walls.QuietWithin(b.P, reach) {
			w.predictWall(r, b)
		}
	}
	if found == nil {
		w.follow(r, b, parted)
		return
	}
	w.tile.Followed++
	if len(found) > 0 {
		w.predictGroups(r, b, found)
	}
}

func (w *worker) predictWall(r ballRef, b *ball) {
	step := w.in.Rules.Step
	b.wall = w.walls(b).Sweep(&b.Path, b.radius, step-b.time)
	if b.wall.Time != geom.Never {
		b.wall.Time, b.state = min(b.wall.Time+b.time, step), b.state|bound
		w.queue.push(appointment{time: b.wall.Time, a: r, b: r, made: w.clock})
	}
}

// follow predicts b's meetings on the next leg of its path.
func (w *worker) follow(r ballRef, b *ball, parted int32) {
	w.tile.Followed++
	horizon := w.in.Rules.Step
	if b.is(bound) {
		horizon = b.wall.Time
	}
	found, until := w.index.Follow(b.slot, &b.home, w.now, horizon)
	if until < horizon {
		w.queue.push(appointment{time: until, a: r, made: w.clock})
	}
	for _, slot := range found {
		if slot != parted {
			w.predictPair(r, b, slot)
		}
	}
}
