package impact

import (
	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
)

const noSlot = -1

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
	if b.state &^= walled | bound; nearWall && !b.is(ghost|stuck) {
		b.state |= walled
		left := (w.in.Rules.Step - b.time) * (1 + 0x1p-20)
		if reach := fmath.Splat(float64(b.radius*(1+0x1p-20))).AddScaled(b.V.Abs().AddScaled(b.A.Abs(), left), left); !w.in.Walls.IsClearWithin(b.P, reach) {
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
	if b.wall.Time != collide.Never {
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
