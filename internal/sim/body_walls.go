package sim

import (
	"slices"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/pose"
)

// To sparks, boids, newborns and rays a body is a kinematic collider, and to the sweep of the balls it is the place where
// the contact solver takes over. So each body is among the walls, with an image on each side along an axis that wraps.

// A bodyWall is one image of a body.
type bodyWall struct {
	*collide.Kinematic
	serial uint64 // Among the walls.
	shift  fmath.Vec
}

// A bodyPath is which path the bodies' walls are given.
type bodyPath uint8

const (
	predicted bodyPath = iota // They keep their velocities.
	forBalls                  // Likewise, but they are thicker by as much as they may stray from that.
	asMoved                   // They go from where they began the step to where they now are.
)

func (p *wallParts) addBody(b *Body, builder *collide.Builder, space *collide.Space) {
	var lo, hi [3]float64
	for axis := range 3 {
		if space.Period.Axis(axis) > 0 {
			lo[axis], hi[axis] = -1, 1
		}
	}
	for image, shift := range slices.Insert(slices.Collect(collide.Images(space.Period, lo, hi)), 0, fmath.Vec{}) {
		shapes := make([]collide.Collider, len(b.Shapes))
		for i, shape := range b.Shapes {
			shapes[i] = collide.Collider{
				Serial: b.wallSerial(), Shape: shape, Copy: image*len(shapes) + i, Only: b.Only,
				Restitution: b.Surface.Restitution, Friction: b.Surface.Friction,
			}
		}
		k := builder.Kinematic(space.Dims, shapes)
		p.moving = append(p.moving, k)
		p.bodies = append(p.bodies, bodyWall{k, b.wallSerial(), shift})
	}
}

// mayHaveParticles reports whether anything in this step can meet the bodies' walls. Posing those costs as much as moving the bodies.
func (w *World) mayHaveParticles() bool { return w.Len() > 0 || w.Emitters.Len() > 0 }

// poseBodies gives the bodies' walls their tracks for the step.
func (w *World) poseBodies(path bodyPath) {
	cache := &w.wallCache
	w.tables.bodiesPosed = true
	for _, k := range cache.bodies {
		b := w.bodyOfWall(k.serial)
		track, base := w.trackOfBody(b, path)
		track.Pivot = track.Pivot.Add(k.shift)
		base.Shift = base.Shift.Add(k.shift)
		k.Awake = !b.Asleep
		k.Slack = 0
		if path == forBalls && k.Awake {
			k.Slack = w.engine.bodies.solver.Find(b.Serial).Reach
		}
		k.Begin(&track, &base, w.Time(), w.Config.Step)
	}
	if len(cache.bodies) > 0 {
		cache.walls.UpdateSweptBounds()
	}
}

// trackOfBody returns a body's track over the step, and the pose that it starts from.
func (w *World) trackOfBody(b *Body, path bodyPath) (pose.Track, pose.Pose) {
	if b.Asleep {
		return pose.Track{}, b.Pose()
	}
	track := pose.Track{Window: pose.Always(), Origin: w.Time(), Pivot: b.P, Velocity: b.V, Spin: b.Spin}
	if path != asMoved {
		return track, b.Pose()
	}
	track.Pivot = b.before.P
	track.Velocity = w.moveOfBody(b).Scale(1 / w.Config.Step)
	track.Spin = b.Q.Times(b.before.Q.Inverse()).Log().Scale(1 / w.Config.Step)
	return track, b.poseAt(b.before.P, b.before.Q)
}

// rideOn returns the move of a body's riders from some seconds into the step to its end.
func (w *World) rideOn(b *Body, seconds float64) (move carrierMove) {
	track, base := w.trackOfBody(b, w.engine.bodies.path)
	from, to := track.At(w.Time()+seconds), track.At(w.endOfStep())
	move = carrierMove{moves: !b.Asleep, from: from.After(&base), to: to.After(&base), period: w.Config.Space.Period}
	move.center = move.from.Apply(b.Shape.Center)
	return move
}

// restoreBodyWalls is restoreWalls for the bodies.
func (w *World) restoreBodyWalls(to *State) {
	differs := func(b *Body, in *State) bool {
		other := in.Bodies.bySerial(b.Serial)
		return other == nil || other.Source != b.Source
	}
	for b := range w.Bodies.values() {
		if differs(b, to) {
			w.reindex(b.wallSerial())
		}
	}
	for b := range to.Bodies.values() {
		if differs(b, &w.State) {
			w.reindex(b.wallSerial())
		}
	}
}
