package physicstest

import (
	"github.com/mote-engine/mote"
)

// box returns a box of some size round a centre.
func (s setting) box(center, size vec) mote.Box {
	half := s.vec(size.X, size.Y, size.Z).Scale(0.5)
	return mote.Box{Min: center.Sub(half), Max: center.Add(half)}
}

// crate returns a cube of mass 1 that stands on a point.
func (s setting) crate(foot vec, side float64) mote.Body {
	return mote.Body{Shape: s.box(foot.Add(vec{Y: side / 2}), vec{X: side, Y: side, Z: side}), Mass: 1}
}

// solid adds a body as it is, unscaled.
func (l *lab) solid(b mote.Body) mote.BodyHandle {
	l.t.Helper()
	h, err := l.AddBody(b)
	l.must(err)
	return h
}

func (l *lab) join(j mote.Joint, bodies ...mote.BodyHandle) mote.JointHandle {
	l.t.Helper()
	j.Handles = bodies
	h, err := l.AddJoint(j)
	l.must(err)
	return h
}

func (l *lab) state(h mote.BodyHandle) mote.BodyState {
	l.t.Helper()
	s, err := l.BodyState(h)
	l.must(err)
	return s
}

func (l *lab) jointState(h mote.JointHandle) mote.JointState {
	l.t.Helper()
	s, err := l.JointState(h)
	l.must(err)
	return s
}

func (l *lab) floor() mote.ColliderHandle {
	return l.collider(mote.Collider{Name: "floor", Shape: mote.Plane{Normal: vec{Y: 1}}})
}

// bodiesOfEveryKind drops bodies, some joined and some far from the rest, among grains, sparks and a wall that turns.
func bodiesOfEveryKind(l *lab) {
	l.collider(mote.Collider{Shape: l.box(vec{X: -2, Y: -2.4}, vec{X: 1, Y: 0.1, Z: 1}), Motion: mote.Motion{Spin: vec{Z: 2}}})
	l.wall(l.round(vec{X: 2, Y: -3}, 0.6, false))
	var last mote.BodyHandle
	for i := range 40 {
		at := l.vec(float64(7*(i%8)-25)/10, float64(9*(i/8)-18)/10, 0.05*float64(i%3))
		tilted := l.box(at, vec{X: 0.4, Y: 0.2, Z: 0.3})
		tilted.Rotate = vec{Z: float64(17 * i)}
		rod := mote.Capsule{From: at.Sub(vec{X: 0.15}), To: at.Add(vec{X: 0.15, Y: 0.05}), Radius: 0.07}
		b := mote.Body{Density: float64(100 + 90*i), Friction: 0.4, Restitution: 0.2 * float64(i%4), Spin: vec{Z: float64(i%5 - 2)}}
		b.Shapes = [][]mote.Shape{{tilted}, {rod}, {l.round(at, 0.17, false)}, {tilted, rod}}[i%4]
		h := l.solid(b)
		switch i % 16 {
		case 1:
			l.join(mote.Joint{Hinge: &mote.Hinge{At: at.Sub(vec{X: 0.35}), Limits: &[2]float64{-40, 40}}}, last, h)
		case 4:
			l.join(mote.Joint{Slider: &mote.Slider{Direction: vec{X: 1, Y: 1}, Motor: &mote.SliderMotor{Speed: 0.5, MaxForce: 900}}}, h)
		case 6:
			l.join(mote.Joint{Link: &mote.Link{From: at, To: at.Add(vec{X: 0.3, Y: 0.3})}, Strength: 1500}, h)
		case 11:
			l.join(mote.Joint{Link: &mote.Link{From: at.Sub(vec{X: 0.7}), To: at, Stiffness: 4000, Damping: 0.1}}, last, h)
		}
		last = h
	}
	sand := l.material(mote.Material{Radius: mote.Fixed(0.06), Friction: 0.5, Restitution: 0.3, RollingFriction: 0.1})
	l.scatter(sand, 120, mote.Box{Min: l.vec(-1, -2.9, -0.3), Max: l.vec(1.3, -2, 0.3)}, 1)
	l.scatter(l.material(mote.Material{Kind: mote.Spark, Restitution: 0.8}), 60, mote.Box{Min: l.vec(-2, 2.2, -0.3), Max: l.vec(2, 2.9, 0.3)}, 4)
}

// wallOfCrates is an island that is large enough for the kernels, with a ball thrown into it.
func wallOfCrates(l *lab) {
	l.floor()
	for i := range 70 {
		at := vec{X: float64(31*(i%10)+10*(i/10%2)) / 100, Y: float64(30*(i/10)+15) / 100}
		l.solid(mote.Body{Shape: l.box(at, cube(0.3)), Mass: 1, Friction: 0.5})
	}
	l.solid(mote.Body{Shape: l.round(vec{X: -0.5, Y: 1}, 0.25, false), Mass: 3, Restitution: 0.3, Velocity: vec{X: 8}})
}

// highest returns the greatest value of a measure over some seconds.
func (l *lab) highest(seconds float64, measure func() float64) (most float64) {
	most = measure()
	for end := l.Time() + seconds; l.Time() < end; {
		l.step(1)
		most = max(most, measure())
	}
	return most
}

func cube(side float64) vec { return vec{X: side, Y: side, Z: side} }
