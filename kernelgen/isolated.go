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

// fetchBall copies the balls of some lanes out of their rows.
func fetchBall(j, balls Ref, lanes Rows, dims int) pairedBall {
	b := pairedBall{Ref: balls, lanes: lanes}
	b.before = newPath(pathColumns(j.Field("Index", "Paths"), dims).At(b.at("Slot").Indices()).Vec())
	pathColumns(balls.Field("Before"), dims).At(lanes).Store(b.before.numbers())
	rows := b.at("Row").Indices()
	radius, mass := j.Field("Radius").At(rows).Float(), j.Field("Mass").At(rows).Float()
	b.at("Radius").Store(radius)
	b.at("Mass").Store(mass)
	b.pos, b.vel, b.radius, b.mass = simd.Map(b.before.pos, Float.Double), simd.Map(b.before.vel, Float.Double), radius.Double(), mass.Double()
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

// bend sets the ball's After and Chord, for a kick of some size at time t.
// It tests whether the ball stays at home and within the fence.
func (b pairedBall) bend(index Ref, t Float, kick Vec, size Float) Mask {
	dims, step := len(kick), index.Field("Probe", "To").Float()
	before := newPath(pathColumns(b.Field("Before"), dims).At(b.lanes).Vec())
	after := probe{path{before.pos.Sub(kick.Scale(t)), before.vel.Add(kick), before.reach}, t, step}
	atHome, nearWall := after.judge(index, before.pos.AddScaled(before.vel, step.Mul(0.5)))
	pathColumns(b.Field("After"), dims).At(b.lanes).Store(after.numbers())
	late := step.Sub(t).Div(step)
	b.Field("Chord", "Vel").Axes(dims).At(b.lanes).Store(before.vel.AddScaled(kick, late))
	// The bent path is furthest from its chord at the impact.
	b.Field("Chord", "Reach").At(b.lanes).Store(after.reach.Add(size.Mul(t).Mul(late)))
	return atHome.AndNot(nearWall)
}

// ownMeetings is how many paths the balls of an isolated pair meet: as they part, each touches the old paths of both.
const ownMeetings = 4

// TestIsolation does an IsolationJob. It moves the pairs that are isolated to the front of Chosen, and returns their number.
func TestIsolation(k *Kernel) {
	j := simd.Arg[*kernel.IsolationJob](k, "j")
	index, chosen := j.Field("Index"), j.Field("Chosen")
	dims := dimsOf(k, index.Field("Paths", "Pos"))
	isolated := simd.NewVar(k.Index(0))
	k.For(0, chosen.Len(), 1, func(n Index) {
		k.Block(func(rejectIf func(Condition)) {
			pair := chosen.At(n).Index()
			pairs, lane := j.Field("Pairs").At(pair.ShiftRight(3)), pair.And(kernel.Lanes-1)
			time, meetings := pairs.Field("Time").At(lane).Double().Float(), simd.NewVar(k.Index(0))
			for _, ball := range pairs.Field("Balls").Axes(2) {
				q := probe{newPath(pathColumns(ball.Field("After"), dims).At(lane).Vec()), time, index.Field("Probe", "To").Float()}
				q.scanNeighbors(k, index, ball.Field("Slot").At(lane), rejectIf, func(_ Rows, bits Index) {
					meetings.Set(meetings.Get().Add(bits.OnesCount()))
				})
			}
			rejectIf(meetings.Get().Equal(ownMeetings).Not())
			for _, ball := range pairs.Field("Balls").Axes(2) {
				chord := pathColumns(ball.Field("Chord"), dims)[dims:].At(lane).Vec()
				pathColumns(index.Field("Paths"), dims)[dims:].At(ball.Field("Slot").At(lane).Index()).Store(chord)
			}
			chosen.At(isolated.Get()).Store(pair)
			isolated.Set(isolated.Get().Add(1))
		})
	})
	k.Result("isolated", isolated.Get())
}
