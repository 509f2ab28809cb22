package mote_test

import (
	"errors"
	"math"
	"reflect"
	"testing"

	"github.com/mote-engine/mote"
)

func crateShape(dims int, center vec, half float64) mote.Box {
	box := cube(dims, half)
	return mote.Box{Min: box.Min.Add(center), Max: box.Max.Add(center)}
}

func (r rig) body(b mote.Body) mote.BodyHandle { return sure(r.AddBody(b)) }

func (r rig) state(h mote.BodyHandle) mote.BodyState { return sure(r.BodyState(h)) }

func TestBadBodiesAreRefused(t *testing.T) {
	box := crateShape(2, vec{}, 1)
	r := newRig(t, mote.Config{Bounds: square(10)})
	r.body(mote.Body{Name: "taken", Shape: box})
	for _, c := range []struct {
		body mote.Body
		key  string
	}{
		{mote.Body{}, ""},
		{mote.Body{Shape: mote.Segment{To: vec{X: 1}}}, ""},
		{mote.Body{Shape: mote.Box{Max: vec{X: 1}}}, ""},
		{mote.Body{Shape: mote.Circle{Radius: 1, Hollow: true}}, ""},
		{mote.Body{Shape: mote.Circle{}}, "circle.radius"},
		{mote.Body{Shape: mote.Sphere{Radius: 1}}, "sphere"},
		{mote.Body{Shape: mote.Polygon{{}, {X: 1}, {X: 2}}}, "polygon"},
		{mote.Body{Shape: mote.Polygon{{}, {X: 1, Y: 1}, {X: 1}, {Y: 1}}}, "polygon"},
		{mote.Body{Shape: make(mote.Polygon, 300)}, "polygon"},
		{mote.Body{Shape: box, Shapes: []mote.Shape{box}}, "shapes"},
		{mote.Body{Shapes: []mote.Shape{box, nil}}, "shapes.1"},
		{mote.Body{Shape: crateShape(2, vec{X: 20}, 1)}, ""},
		{mote.Body{Shape: box, Mass: -1}, "mass"},
		{mote.Body{Shape: box, Mass: 1, Density: 1}, "mass"},
		{mote.Body{Shape: box, Density: math.NaN()}, "density"},
		{mote.Body{Shape: box, Name: "taken"}, "name"},
		{mote.Body{Shape: box, Spin: vec{X: 1}}, "spin"},
		{mote.Body{Shape: box, Spin: vec{Z: 1}, LockRotation: true}, "spin"},
		{mote.Body{Shape: box, Restitution: 2}, "restitution"},
		{mote.Body{Shape: box, Materials: []mote.MaterialName{"nothing"}}, "materials.0"},
	} {
		_, err := r.AddBody(c.body)
		blames(t, err, c.key)
	}
}

func TestBadJointsAreRefused(t *testing.T) {
	r := newRig(t, mote.Config{})
	a := r.body(mote.Body{Name: "a", Shape: crateShape(2, vec{}, 1)})
	gone := r.body(mote.Body{Shape: crateShape(2, vec{X: 3}, 1)})
	r.must(r.RemoveBody(gone))
	one, hinge := []string{"a"}, &mote.Hinge{}
	for _, c := range []struct {
		joint mote.Joint
		key   string
	}{
		{mote.Joint{Hinge: hinge}, "bodies"},
		{mote.Joint{Hinge: hinge, Bodies: []string{"a", "b"}}, "bodies.1"},
		{mote.Joint{Hinge: hinge, Bodies: []string{""}}, "bodies.0"},
		{mote.Joint{Hinge: hinge, Bodies: []string{"a", "a"}}, "bodies"},
		{mote.Joint{Hinge: hinge, Handles: []mote.BodyHandle{a, gone}}, "bodies.1"},
		{mote.Joint{Hinge: hinge, Bodies: one, Strength: -1}, "strength"},
		{mote.Joint{Bodies: one}, ""},
		{mote.Joint{Bodies: one, Hinge: hinge, Link: &mote.Link{}}, ""},
		{mote.Joint{Bodies: one, Hinge: &mote.Hinge{Axis: vec{X: 1}}}, "hinge.axis"},
		{mote.Joint{Bodies: one, Hinge: &mote.Hinge{Limits: &[2]float64{5, -5}}}, "hinge.limits"},
		{mote.Joint{Bodies: one, Hinge: &mote.Hinge{Motor: &mote.HingeMotor{MaxTorque: -1}}}, "hinge.motor.max_torque"},
		{mote.Joint{Bodies: one, Slider: &mote.Slider{}}, "slider.direction"},
		{mote.Joint{Bodies: one, Link: &mote.Link{}}, "link.to"},
		{mote.Joint{Bodies: one, Link: &mote.Link{To: vec{X: 1}, Damping: 1}}, "link.damping"},
	} {
		_, err := r.AddJoint(c.joint)
		blames(t, err, c.key)
	}
}

func TestMassFollowsFromTheShape(t *testing.T) {
	r := newRig(t, mote.Config{})
	ell := r.state(r.body(mote.Body{Shape: mote.Polygon{{}, {X: 2}, {X: 2, Y: 1}, {X: 1, Y: 1}, {X: 1, Y: 2}, {Y: 2}}, Density: 10}))
	overlapping := r.state(r.body(mote.Body{Shapes: []mote.Shape{mote.Box{Max: vec{X: 2, Y: 1}}, mote.Box{Max: vec{X: 1, Y: 2}}}, Density: 10}))
	for _, s := range []mote.BodyState{ell, overlapping} {
		if math.Abs(s.Mass-30) > 1e-3 || s.Position.Sub(vec{X: 5.0 / 6, Y: 5.0 / 6}).Len() > 1e-3 {
			t.Errorf("it has a mass of %g at %v", s.Mass, s.Position)
		}
	}
}

func TestBodiesAreChangedBetweenSteps(t *testing.T) {
	inBothDimensions(t, func(t *testing.T, dims int) {
		r := newRig(t, mote.Config{Dimensions: dims})
		given := mote.Body{Name: "crate", Shape: crateShape(dims, vec{X: 1}, 0.5), Mass: 6}
		h := r.body(given)
		if found := sure(r.FindBody("crate")); found != h || !reflect.DeepEqual(sure(r.Body(h)), given) {
			t.Errorf("found %v, as %+v", found, sure(r.Body(h)))
		}
		r.must(r.ApplyBodyImpulse(h, vec{Y: 12}, vec{X: 1.5}))
		r.near("the velocity", r.state(h).Velocity, vec{Y: 2})
		r.near("the spin", r.state(h).Spin, vec{Z: 6})
		r.near("the momentum", r.Stats().Momentum, vec{Y: 12})

		r.must(r.MoveBody(h, mote.Pose{At: &vec{X: 5, Y: 5}, Rotate: vec{Z: 90}}))
		r.must(r.SetBodyVelocity(h, vec{X: 60}, vec{}))
		r.near("a corner", sure(r.BodyTransform(h)).Apply(vec{X: 1.5, Y: 0.5}), vec{X: 4.5, Y: 5.5})
		r.advance(1.25)
		r.near("the middle, as drawn", sure(r.InterpolatedBodyTransform(h)).Apply(vec{X: 1}), vec{X: 5.25, Y: 5})

		given.Shape = crateShape(dims, vec{X: 2}, 0.5)
		r.must(r.SetBody(h, given))
		r.near("the centre of its new shape", r.state(h).Position, vec{X: 6, Y: 6})
		r.near("the angle", vec{X: r.state(h).Angle}, vec{X: 90})

		joint := sure(r.AddJoint(mote.Joint{Bodies: []string{"crate"}, Hinge: &mote.Hinge{}}))
		r.must(r.RemoveBody(h))
		_, err := r.JointState(joint)
		r.gone("the joint of a body that is gone", err)
		r.gone("an impulse", r.ApplyBodyImpulse(h, vec{}, vec{}))
		r.step(1)
	})
}

func TestSteeringAMotorKeepsItsHold(t *testing.T) {
	r := newRig(t, mote.Config{})
	cart := r.body(mote.Body{Shape: crateShape(2, vec{}, 1), Velocity: vec{X: 5}, LockRotation: true})
	wheel := r.body(mote.Body{Shape: round(2, vec{X: 1}, 0.5), Velocity: vec{X: 5}})
	h := sure(r.AddJoint(mote.Joint{Handles: []mote.BodyHandle{cart, wheel}, Hinge: &mote.Hinge{At: vec{X: 1}}}))
	for _, spin := range []float64{math.Pi, -4 * math.Pi} {
		j := sure(r.Joint(h))
		j.Hinge.Motor = &mote.HingeMotor{Spin: spin, MaxTorque: 1e9}
		r.must(r.SetJoint(h, j))
		r.step(60)
	}
	if s := sure(r.JointState(h)); math.Abs(s.Position+540) > 0.01 || s.To.Sub(vec{X: 11}).Len() > 1e-4 {
		t.Errorf("the joint is %+v", s)
	}
}

func TestBodiesAreInEventsAndQueries(t *testing.T) {
	inBothDimensions(t, func(t *testing.T, dims int) {
		r := newRig(t, mote.Config{Dimensions: dims})
		wall := r.wall(mote.Plane{Point: vec{X: 2.5}, Normal: vec{X: -1}})
		h := r.body(mote.Body{Shape: crateShape(dims, vec{}, 0.5), Velocity: vec{X: 4}, Mass: 2, Restitution: 1, OnHit: []mote.Action{{Remove: true}}})
		gate := sure(r.AddZone(mote.Zone{In: mote.Box{Min: vec{X: 1.01, Y: -1}, Max: vec{X: 1.02, Y: 1}}}))
		pit := sure(r.AddZone(mote.Zone{In: crateShape(dims, vec{X: -3}, 1), Remove: true}))
		spark := r.add("spark", vec{X: 1.5, Y: 0.2}, vec{})

		if hit, _, _ := r.CastRay(mote.Ray{From: vec{X: -3}, To: vec{X: 3}}); hit.Body != h || hit.Collider != (mote.ColliderHandle{}) {
			t.Errorf("a ray meets %+v", hit)
		}
		if hit, _, _ := r.CastRay(mote.Ray{To: vec{X: 3}}); hit.Collider != wall {
			t.Errorf("a ray from inside meets %+v", hit)
		}
		if in, by := sure(r.BodiesAt(vec{X: 0.6}, 0)), sure(r.BodiesAt(vec{X: 0.6}, 0.2)); len(in) != 0 || len(by) != 1 || len(sure(r.CollidersAt(vec{}, 1))) != 0 {
			t.Errorf("the point is in %v, and the ball in %v", in, by)
		}

		var hits []mote.Hit
		var impacts []mote.BodyHit
		var crossings []mote.Crossing
		var deaths []mote.Death
		for range 120 {
			r.step(1)
			hits, impacts = append(hits, r.Hits()...), append(impacts, r.BodyHits()...)
			crossings, deaths = append(crossings, r.Crossings()...), append(deaths, r.Deaths()...)
		}
		if len(hits) != 1 || hits[0].Body != h || hits[0].Particle != spark || r.Len() != 0 {
			t.Errorf("the particles' hits are %+v", hits)
		}
		if len(impacts) != 1 || impacts[0].Body != h || impacts[0].Collider != wall || math.Abs(impacts[0].Time-0.5) > 1e-6 || math.Abs(impacts[0].Impulse-16) > 1e-6 {
			t.Errorf("its impacts are %+v", impacts)
		}
		if len(crossings) != 6 {
			t.Fatalf("its crossings are %+v", crossings)
		}
		for i, zone := range []mote.ZoneHandle{gate, gate, gate, gate, pit, pit} {
			if c := crossings[i]; c.Body != h || c.Zone != zone || c.Entered != (i%2 == 0) {
				t.Errorf("crossing %d is %+v", i, c)
			}
		}
		if len(deaths) != 1 || deaths[0].Body != h || deaths[0].Zone != pit || math.Abs(deaths[0].Time-1.5) > 0.02 {
			t.Errorf("the deaths are %+v", deaths)
		}
		_, err := r.BodyState(h)
		r.gone("a body that a zone removed", err)
	})
}

func TestABrokenJointIsAnEvent(t *testing.T) {
	r := newRig(t, mote.Config{Gravity: vec{Y: -10}})
	r.body(mote.Body{Name: "load", Shape: crateShape(2, vec{}, 0.5), Mass: 3})
	h := sure(r.AddJoint(mote.Joint{Bodies: []string{"load"}, Hinge: &mote.Hinge{At: vec{Y: 0.5}}, Strength: 29}))
	r.step(1)
	if breaks := r.Breaks(); len(breaks) != 1 || breaks[0].Joint != h || r.Stats().Broken != 1 {
		t.Errorf("the breaks are %+v", breaks)
	}
	_, err := r.Joint(h)
	r.gone("a broken joint", err)
}

func TestParticlesLeaveANewBodyUnlessItLetsThemThrough(t *testing.T) {
	inBothDimensions(t, func(t *testing.T, dims int) {
		r := newRig(t, mote.Config{Dimensions: dims})
		buried, spark := r.add("steel", vec{X: 0.6}, vec{}), r.add("spark", vec{X: -0.6}, vec{})
		ghost := r.add("clay", vec{Y: -2}, vec{Y: 60})
		h := r.body(mote.Body{Shape: crateShape(dims, vec{}, 1), Materials: []mote.MaterialName{"steel", "spark"}})
		r.step(4)
		if ball, point := r.get(buried), r.get(spark); ball.Position.X < 1.09 || point.Position.X > -1 || ball.Velocity.Len() > 0.01 {
			t.Errorf("they are at %v and %v", ball.Position, point.Position)
		}
		r.near("what passes through", r.get(ghost).Position, vec{Y: 2})
		r.near("the body", r.state(h).Velocity, vec{})
	})
}

func TestABodyThatLeavesTheRangeIsReported(t *testing.T) {
	r := newRig(t, mote.Config{Step: 2})
	h := r.body(mote.Body{Shape: crateShape(2, vec{}, 1), Velocity: vec{X: 1e15}})
	if diverged, ok := errors.AsType[*mote.DivergedError](r.Step()); !ok || !diverged.Body {
		t.Errorf("the error is %v", diverged)
	}
	r.step(1)
	r.near("where it stays", r.state(h).Position, vec{})
}

func TestBodiesContinueFromFilesAndRollbacks(t *testing.T) {
	inBothDimensions(t, func(t *testing.T, dims int) {
		r := newRig(t, mote.Config{Dimensions: dims, Gravity: vec{Y: -10}, Bounds: cube(dims, 4)})
		sure(r.AddZone(mote.Zone{In: crateShape(dims, vec{Y: -3}, 2)}))
		for i := range 3 {
			r.body(mote.Body{Shape: crateShape(dims, vec{X: -3, Y: float64(i) - 3.5}, 0.5), Friction: 0.5, Mass: 5})
		}
		r.add("clay", vec{X: -3, Y: -0.9}, vec{})
		r.body(mote.Body{Name: "a", Shapes: []mote.Shape{crateShape(dims, vec{X: 2}, 0.2), round(dims, vec{X: 2.3}, 0.2)}, Mass: 2})
		r.body(mote.Body{Name: "b", Shape: round(dims, vec{X: 3}, 0.2), Mass: 1})
		sure(r.AddJoint(mote.Joint{Bodies: []string{"a"}, Hinge: &mote.Hinge{At: vec{X: 1.5}, Limits: &[2]float64{-100, 0}}}))
		sure(r.AddJoint(mote.Joint{Bodies: []string{"a", "b"}, Link: &mote.Link{From: vec{X: 2.3}, To: vec{X: 3}, Stiffness: 90}}))
		play := func(r rig) uint64 {
			r.step(20)
			r.body(mote.Body{Shape: round(dims, vec{X: -1, Y: -2}, 0.3), Velocity: vec{X: -9}, Mass: 20})
			r.step(30)
			return r.Hash()
		}
		for _, steps := range []int{0, 7, 150} {
			r.step(steps)
			var saved, loaded mote.Snapshot
			r.Save(&saved)
			r.must(loaded.UnmarshalBinary(sure(saved.MarshalBinary())))
			other := newRig(t, mote.Config{})
			other.must(other.Restore(&loaded))
			want := play(r)
			r.must(r.Restore(&saved))
			if fromFile, rolledBack := play(other), play(r); fromFile != want || rolledBack != want {
				t.Errorf("after %d more steps, a file gives %x and a rollback %x, not %x", steps, fromFile, rolledBack, want)
			}
			r.must(r.Restore(&saved))
		}
		for h := range r.Bodies() {
			if !r.state(h).Asleep {
				t.Error("the stack never slept, so that was not tried")
			}
			break
		}
	})
}
