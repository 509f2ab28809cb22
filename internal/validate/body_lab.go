package validate

import (
	"fmt"
	"math"

	"github.com/mote-engine/mote"
)

// Bodies returns the experiments on rigid bodies and joints.
func Bodies() []Experiment {
	return []Experiment{boxOnSlope, pyramid, struckBody, tumbling, pendulum, springLink, gasPiston, seesaw, crateOnSand, fastBodies}
}

// box returns a box round a centre, turned about z, at the trial's scale.
func (t *trial) box(center, size vec, degrees float64) mote.Box {
	half := t.vec(size.X, size.Y, size.Z).Scale(0.5)
	return mote.Box{Min: center.Sub(half).Scale(t.Scale), Max: center.Add(half).Scale(t.Scale), Rotate: vec{Z: degrees}}
}

// round returns a circle or a sphere, at the trial's scale.
func (t *trial) round(center vec, radius float64) mote.Shape {
	center, radius = center.Scale(t.Scale), radius*t.Scale
	return byDims[mote.Shape](t, mote.Circle{Center: center, Radius: radius}, mote.Sphere{Center: center, Radius: radius})
}

func cube(side float64) vec { return vec{X: side, Y: side, Z: side} }

// body adds a body whose shapes are scaled already. Unless it says otherwise, its mass is 1.
func (l lab) body(b mote.Body) mote.BodyHandle {
	b.Velocity = b.Velocity.Scale(l.t.Scale)
	if b.Mass == 0 && b.Density == 0 {
		b.Mass = 1
	}
	h, err := l.AddBody(b)
	l.t.must(err)
	return h
}

// join adds a joint as it is, unscaled.
func (l lab) join(j mote.Joint, bodies ...mote.BodyHandle) mote.JointHandle {
	j.Handles = bodies
	h, err := l.AddJoint(j)
	l.t.must(err)
	return h
}

func (l lab) state(h mote.BodyHandle) mote.BodyState {
	s, err := l.BodyState(h)
	l.t.must(err)
	k := 1 / l.t.Scale
	s.Position, s.Velocity, s.Support = s.Position.Scale(k), s.Velocity.Scale(k), s.Support.Scale(k)
	return s
}

// axesOf returns where a body has turned x, y and z.
func (l lab) axesOf(h mote.BodyHandle) [3]vec {
	at, err := l.BodyTransform(h)
	l.t.must(err)
	return at.Axes
}

// periodOf returns the mean time between a signal's rises through zero, over some periods. It takes steps until it has seen those.
func (l lab) periodOf(periods int, signal func() float64) float64 {
	const patience = 100 // Seconds.
	var rises []float64
	for before := signal(); len(rises) <= periods; {
		l.step()
		now := signal()
		if before < 0 && now >= 0 {
			rises = append(rises, l.Time()-l.Config().Step*now/(now-before))
		}
		if before = now; l.Time() > patience {
			l.t.must(fmt.Errorf("it swung only %d times in %d s", len(rises), patience))
		}
	}
	return (rises[periods] - rises[0]) / float64(periods)
}

// percentOff returns by how much a value misses another, in percent of that.
func percentOff(got, want float64) float64 { return 100 * math.Abs(got/want-1) }
