package impact

import (
	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
)

// redirect predicts the next events of a ball whose path has just changed. The slot parted cannot be met next; it may be its own.
func (w *worker) redirect(r ballRef, b *ball, parted int32) {
	// The index holds straight paths, as seen by an observer in free fall.
	g := w.in.Gravity
	t := b.time
	radius := b.radius
	if b.is(inSolver) {
		radius += Pad(b.A, g, b.V.Len()*(1-t/w.in.Rules.Step), w.in.Rules.Step) // it grows only from t on
	} else if w.in.Plans != nil {
		radius += Pad(b.A, g, 0, w.in.Rules.Step)
	}
	velocity := b.V.AddScaled(g, -t)
	found, crossesFence := w.index.Redirect(b.slot, parted, &b.home, b.P.AddScaled(velocity.AddScaled(g, t/2), -t), velocity, radius, t)
	b.state &^= nearWall | wallPredicted
	if crossesFence && !b.is(inSolver|stuck) {
		b.state |= nearWall
		left := (w.in.Rules.Step - b.time) * (1 + 0x1p-20)
		if reach := fmath.Splat(float64(b.radius*(1+0x1p-20))).AddScaled(b.V.Abs().AddScaled(b.A.Abs(), left), left); !w.in.Walls.IsClearWithin(b.P, reach) {
			w.predictWall(r, b)
		}
	}
	if found == nil {
		w.follow(r, b, parted)
		return
	}
	w.subdomain.Followed++
	if len(found) > 0 {
		w.predictGroups(r, b, found)
	}
	if crossesFence && w.wraps {
		w.predictOthers(r, b, w.index.Images(b.slot, t), parted)
	}
}

func (w *worker) predictWall(r ballRef, b *ball) {
	step := w.in.Rules.Step
	b.wall = w.walls(b).Sweep(&b.Path, b.radius, step-b.time)
	if b.wall.Time != collide.Never {
		b.wall.Time = min(b.wall.Time+b.time, step)
		b.state |= wallPredicted
		w.queue.push(collisionEvent{time: b.wall.Time, a: r, b: r, predictedAt: w.clock})
	}
}

// follow predicts b's meetings on the next leg of its path.
func (w *worker) follow(r ballRef, b *ball, parted int32) {
	w.subdomain.Followed++
	horizon := w.in.Rules.Step
	if b.is(wallPredicted) {
		horizon = b.wall.Time
	}
	found, until := w.index.Follow(b.slot, &b.home, w.now, horizon)
	if until < horizon {
		w.queue.push(collisionEvent{time: until, a: r, predictedAt: w.clock})
	}
	w.predictOthers(r, b, found, parted)
}

// predictOthers is predictPair for some slots, but for parted.
func (w *worker) predictOthers(r ballRef, b *ball, slots []int32, parted int32) {
	for _, slot := range slots {
		if slot != parted {
			w.predictPair(r, b, slot)
		}
	}
}
