package main

import (
	"math"

	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/kernelgen/simd"
)

// The arithmetic here is that of the event queue in package impact, operation for operation.

type vec64 = simd.Vector[float64]

// A pairedBall is some lanes of a kernel.PairedBalls.
type pairedBall struct {
	Ref
	lanes        Rows
	before       path
	pos, vel     vec64
	radius, mass Double
}

func (b pairedBall) at(name string) Ref { return b.Field(name).At(b.lanes) }

// fetchBall reads the balls of some lanes from their slots and rows.
func fetchBall(j, balls Ref, lanes Rows, dims int) pairedBall {
	b := pairedBall{Ref: balls, lanes: lanes}
	b.before = newPath(pathColumns(j.Field("Index", "Paths"), dims).At(b.at("Slot").Indices()).Vec())
	rows := b.at("Row").Indices()
	b.radius, b.mass = j.Field("Radius").At(rows).Float().Double(), j.Field("Mass").At(rows).Float().Double()
	b.pos, b.vel = simd.Map(b.before.pos, Float.Double), simd.Map(b.before.vel, Float.Double)
	return b
}

// fall takes the ball through some time of free fall.
func (b *pairedBall) fall(gravity vec64, t Double) {
	b.pos = b.pos.AddScaled(b.vel.AddScaled(gravity, t.Mul(0.5)), t)
	b.vel = b.vel.AddScaled(gravity, t)
}

// timeOfImpact returns an IsolatedPairs.Time. With d and v the differences of position and velocity,
// |d + v t|² = contact² has the roots t = (closing ± √discriminant) / v².
func timeOfImpact(j Ref, a, b pairedBall) Double {
	d, v, contact := b.pos.Sub(a.pos), b.vel.Sub(a.vel), a.radius.Add(b.radius)
	square, speeds := d.Dot(d), a.vel.Dot(a.vel).Add(b.vel.Dot(b.vel))
	var size Double
	for _, x := range a.pos {
		size = size.Add(x.Abs())
	}
	touch := contact.Add(contact.Mul(j.Field("TouchShare").Double()).Add(size.Mul(j.Field("TouchBlur").Double())))
	hard := square.AtMost(touch.Square()).Or(speeds.Greater(kernel.SafeSpeedSquare))
	closing, room := d.Dot(v).Neg(), square.Sub(contact.Square())
	discriminant := closing.Square().Sub(v.Dot(v).Mul(room))
	t := room.Div(closing.Add(discriminant.Sqrt()))
	still := contact.Mul(j.Field("Still").Double()).Mul(contact).Mul(speeds)
	meets := closing.Greater(0).And(discriminant.Greater(still)).And(t.AtMost(j.Field("Step").Double()))
	return simd.Select(meets, t, math.Inf(1)).Unless(hard)
}

// Collide does a CollideJob.
func Collide(k *Kernel) {
	j := simd.Arg[*kernel.CollideJob](k, "j")
	dims := dimsOf(k, j.Field("Index", "Paths", "Pos"))
	k.For(0, j.Field("Pairs").Len(), 1, func(n Index) {
		k.For(0, kernel.Lanes, k.Lanes(), func(lane Index) {
			k.Shortcuts(func(skipUnless func(Mask)) {
				collide(k, j, j.Field("Pairs").At(n), simd.Span(lane, k.Lanes()), dims, skipUnless)
			})
		})
	})
}

func collide(k *Kernel, j, pairs Ref, lanes Rows, dims int, skipUnless func(Mask)) {
	at := func(name string) Ref { return pairs.Field(name).At(lanes) }
	a, b := fetchBall(j, pairs.Field("Balls").At(0), lanes, dims), fetchBall(j, pairs.Field("Balls").At(1), lanes, dims)
	step, t := j.Field("Step").Double(), timeOfImpact(j, a, b)
	if k.Scalar() {
		at("Time").Store(t)
		skipUnless(t.Greater(0).And(t.AtMost(step)))
	}
	gravity := simd.PerAxis(dims, func(axis int) Double { return j.Field("Gravity").At(axis).Double() })
	a.fall(gravity, t)
	b.fall(gravity, t)
	apart := a.pos.Sub(b.pos)
	distance := apart.Dot(apart).Sqrt()
	normal := simd.Map(apart, func(x Double) Double { return x.Div(distance) })
	speed := b.vel.Sub(a.vel).Dot(normal)
	at("Time").Store(t.Unless(t.AtMost(step).AndNot(speed.Greater(0))))
	impulse := at("Restitution").Double().Add(1).Mul(speed).Div(a.mass.Inverse().Add(b.mass.Inverse()))
	at("Speed").Store(speed)
	at("Impulse").Store(impulse)
	at("Distance").Store(distance)
	pairs.Field("Normal").Axes(dims).At(lanes).Store(normal)
	pairs.Field("Point").Axes(dims).At(lanes).Store(a.pos.AddScaled(normal, a.radius.Neg()))

	// leave takes a ball on to the end of the step, and tests whether its path is simple.
	leave := func(ball pairedBall, push Double) Mask {
		kick := normal.Scale(push)
		ball.vel = ball.vel.Add(kick)
		ball.fall(gravity, step.Sub(t))
		ball.Field("Pos").Axes(dims).At(lanes).Store(simd.Map(ball.pos, Double.Float))
		ball.Field("Vel").Axes(dims).At(lanes).Store(simd.Map(ball.vel, Double.Float))
		return ball.bend(j.Field("Index"), t.Float(), simd.Map(kick, Double.Float), push.Float().Abs())
	}
	simple := leave(a, impulse.Mul(a.mass.Inverse())).And(leave(b, impulse.Mul(b.mass.Inverse()).Neg()))
	at("FullSearch").Store(k.Int(-1).Unless(simple))
}

// bend sets the ball's After, Sphere and Detour, for a kick of some size at time t.
// It tests whether the ball stays at home and within the fence.
func (b pairedBall) bend(index Ref, t Float, kick Vec, size Float) Mask {
	before, step := b.before, index.Field("Probe", "To").Float()
	after := probe{path{before.pos.Sub(kick.Scale(t)), before.vel.Add(kick), before.reach}, t, step}
	atHome, nearWall := after.judge(index, before.pos.AddScaled(before.vel, step.Mul(0.5)))
	pathColumns(b.Field("After"), len(kick)).At(b.lanes).Store(after.numbers())
	after.sphere(index).store(b.Field("Sphere"), b.lanes)
	b.at("Detour").Store(size.Mul(step.Sub(t)))
	return atHome.AndNot(nearWall)
}

// CountMeetings does a MeetingJob.
func CountMeetings(k *Kernel) {
	j := simd.Arg[*kernel.MeetingJob](k, "j")
	index, meetings := j.Field("Index"), j.Field("Meetings")
	paths := index.Field("Paths")
	dims := dimsOf(k, paths.Field("Pos"))
	// chosen returns the place of a ball that is numbered as in Meetings.
	chosen := func(n Index) (pairs, balls Ref, lane Index) {
		pair := j.Field("Chosen").At(n.ShiftRight(1)).Index()
		pairs = j.Field("Pairs").At(pair.ShiftRight(3))
		return pairs, pairs.Field("Balls").At(n.And(1)), pair.And(kernel.Lanes - 1)
	}
	k.For(0, meetings.Len(), 1, func(n Index) {
		_, balls, lane := chosen(n)
		slot := balls.Field("Slot").At(lane).Index()
		key := index.Field("Keys").At(slot).Index()
		j.Field("Keys").At(n).Store(key)
		meetings.At(n).Store(index.Field("FullSearch").At(key).Index().Mul(kernel.OwnMeetings + 1))
		widen(paths, slot, balls.Field("Detour").At(lane).Float(), index.Field("PerCell").Float())
	})
	k.For(0, meetings.Len(), kernel.BlockProbes, func(block Index) {
		search := blockSearch{
			paths: paths, overlaps: j.Field("Overlaps"), probes: meetings.Len().Sub(block).Min(kernel.BlockProbes), runs: 1 + 2*otherRuns[dims], known: kernel.OwnMeetings,
			probe: func(n Index) probe {
				pairs, balls, lane := chosen(block.Add(n))
				return probe{newPath(pathColumns(balls.Field("After"), dims).At(lane).Vec()), pairs.Field("Time").At(lane).Double().Float(), index.Field("Probe", "To").Float()}
			},
			sphere: func(n Index) sphere {
				_, balls, lane := chosen(block.Add(n))
				return loadSphere(balls.Field("Sphere"), lane)
			},
			run: func(n Index, run int) (from, to Index) {
				return neighborRun(index, j.Field("Keys").At(block.Add(n)).Index(), run)
			},
		}
		search.each(k, func(n Index, _ Rows, bits Index) {
			count := meetings.At(block.Add(n))
			count.Store(count.Index().Add(bits.OnesCount()))
		})
	})
}
