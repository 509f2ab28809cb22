package impact

import (
	"math"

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
	now      float64
	clock    int32 // counts events
	lastPass appointment
	parted   int32 // the slot of a ball that cannot be met next, or -1
}

func newWorker(s *Sweeper) *worker {
	w := &worker{Sweeper: s, parted: -1}
	w.queue.balls = &w.table
	return w
}

// ballsPerBucket gives a dilute gas about one appointment for each bucket of the queue.
const ballsPerBucket = 12

func (w *worker) sweep(t *tile) {
	w.tile, w.now, w.clock, w.lastPass = t, 0, 0, appointment{}
	w.index.Build(&w.setup, &w.balls, t.parts, &t.layout)
	t.reset(len(w.index.Row))
	w.table.reset(len(w.index.Row))
	w.queue.reset(len(w.index.Row)/ballsPerBucket+1, w.in.Rules.Step)

	w.predictWalls()
	w.predictPairs()
	for e, ok := w.queue.pop(); ok; e, ok = w.queue.pop() {
		a, b := w.table.at(e.a), w.table.at(e.b)
		if a.changed > e.made || b.changed > e.made {
			continue
		}
		w.now = e.time
		w.clock++
		switch {
		case e.b == 0:
			w.follow(e.a, a)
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
		if !walls.Space.Wraps() {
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
			b.state |= moved // it ends too near a wall for float32 to move it
		}
	}
}

// predictPairs finds the first meeting of every pair, as the step begins.
func (w *worker) predictPairs() {
	followSlot := func(slot int32) { w.follow(w.ball(slot)) }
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
	if w.in.Walls.Space.Wraps() {
		for slot := range kernel.Rows(w.index.Walled) {
			followSlot(slot)
		}
	}
	for next := 0; next < len(rows); {
		var groups []kernel.Group
		groups, next = w.index.Pairs(next)
		for i := range groups {
			with := groups[i].With
			for slot := range kernel.Rows(groups[i : i+1]) {
				if slot != with && (w.in.Held == 0 || flags[rows[with]] != store.Held || flags[rows[slot]] != store.Held) {
					r, b := w.ball(with)
					w.predictPair(r, b, slot)
				}
			}
		}
	}
}

// redirect predicts the next events of a ball whose path has just changed.
func (w *worker) redirect(r ballRef, b *ball) {
	w.reindex(b)
	w.predict(r, b)
}

// reindex tells the index of b's new path.
func (w *worker) reindex(b *ball) {
	// The index holds straight paths, as seen by an observer in free fall.
	g, t, step := w.in.Gravity, b.time, w.in.Rules.Step
	velocity := b.V.AddScaled(g, -t)
	start := b.P.AddScaled(velocity.AddScaled(g, t/2), -t)
	radius := b.radius
	if b.is(ghost) {
		radius += Pad(b.A, g, b.V.Len(), step)
	} else if b.A != g {
		radius += Pad(b.A, g, 0, step)
	}
	w.index.Redirect(b.slot, start, velocity, radius)
}

func (w *worker) predict(r ballRef, b *ball) {
	b.wall = geom.Contact{Time: geom.Never}
	left := (w.in.Rules.Step - b.time) * (1 + 0x1p-20)
	reach := fmath.Splat(float64(b.radius*(1+0x1p-20))).AddScaled(b.V.Abs().AddScaled(b.A.Abs(), left), left)
	if !w.in.Walls.QuietWithin(b.P, reach) && !b.is(ghost) {
		w.predictWall(r, b)
	}
	w.follow(r, b)
}

func (w *worker) predictWall(r ballRef, b *ball) {
	step := w.in.Rules.Step
	b.wall = w.walls(b).Sweep(&b.Path, b.radius, step-b.time)
	if b.wall.Time != geom.Never {
		b.wall.Time = min(b.wall.Time+b.time, step)
		w.queue.push(appointment{time: b.wall.Time, a: r, b: r, made: w.clock})
	}
}

// follow predicts b's meetings on the next leg of its path.
func (w *worker) follow(r ballRef, b *ball) {
	w.tile.Followed++
	horizon := w.in.Rules.Step
	if b.wall.Time < horizon {
		horizon = b.wall.Time
	}
	found, until := w.index.Follow(b.slot, b.home, w.now, horizon)
	if until < horizon {
		w.queue.push(appointment{time: until, a: r, made: w.clock})
	}
	for _, slot := range found {
		if slot != w.parted {
			w.predictPair(r, b, slot)
		}
	}
}

// report writes the tile's results.
func (w *worker) report() {
	t, step := w.tile, w.in.Rules.Step
	tiled := len(w.tiling.tiles) > 1
	t.reach = t.layout.Cell + w.setup.Fall // of any ball that was never loaded
	for r := ballRef(1); r <= w.table.count; r++ {
		b := w.table.at(r)
		if tiled {
			w.addTravel(b, step)
			if reach := b.travel + float64(w.index.Paths.Reach[b.slot]); reach > t.reach {
				t.reach = reach
			}
			if x := float64(b.start); b.changed != 0 && !(x > t.lo+w.tiling.halo && x < t.hi-w.tiling.halo) {
				w.tiling.witness(t, x, b.digest())
			}
		}
		if !b.is(owned) {
			continue
		}
		if b.is(touched) {
			t.Touched = append(t.Touched, b.row)
		}
		if b.is(spun) {
			t.Spins = append(t.Spins, Spin{b.row, b.rim.Scale(1 / b.radius)})
		}
		if b.is(moved) && w.in.Held > 0 && w.in.Balls.Flags[b.row]&store.Held != 0 {
			t.Released = append(t.Released, b.row)
		}
		switch {
		case !b.is(moved):
		case b.is(ghost):
			a := store.Grow(&t.Arrivals)
			a.Row, a.Time, a.P, a.V = b.row, b.time, b.P, b.V
		default:
			end := b.positionAt(step)
			if !w.in.Walls.QuietWithin(end, fmath.Splat(b.radius+float64(kernel.BlurScale*end.Abs().Sum()))) {
				end = w.in.Walls.Of(b.material).Settle(end, w.in.Balls.Pos.At(int(b.row)), b.radius)
			}
			o := store.Grow(&t.Outcomes)
			o.Row, o.P, o.V = b.row, end, b.velocityAt(step)
		}
	}
}

// digest returns a hash of b's events and of the path that they left it on.
func (b *ball) digest() uint64 {
	h := b.history + uint64(b.state&ghost)
	for _, x := range [...]float64{b.P.X, b.P.Y, b.P.Z, b.V.X, b.V.Y, b.V.Z, b.rim.Sum()} {
		h = (h<<7 | h>>57) + math.Float64bits(x)*0x9e3779b97f4a7c15
	}
	return fmath.Mix(h)
}
