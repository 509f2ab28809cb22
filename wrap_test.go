package mote_test

import (
	"math"
	"slices"
	"testing"

	"github.com/mote-engine/mote"
)

// A wrapped space has no special place, so a scene that is shifted over an edge must go as it does in the middle.
func TestCollidersReachAcrossEdgesThatWrap(t *testing.T) {
	inBothDimensions(t, func(t *testing.T, dims int) {
		for name, motion := range map[string]mote.Motion{"fixed": {}, "drifting": {Velocity: vec{X: 1.5}}, "spinning": {Spin: vec{Z: 0.5}}} {
			play := func(middle vec) (ends []mote.Particle, impulse, torque vec) {
				w := newRig(t, mote.Config{Dimensions: dims, Bounds: cube(dims, 2, mote.EdgeWrap)})
				wrapped := func(p vec) vec { return vec{X: math.Remainder(p.X, 4), Y: math.Remainder(p.Y, 4)} }
				half := cube(dims, 0.3).Max
				sure(w.AddCollider(mote.Collider{Name: "box", Shape: mote.Box{Min: middle.Sub(half), Max: middle.Add(half)}, Motion: motion}))
				glue := w.material(mote.Material{Kind: mote.Spark, OnHit: []mote.Action{{Stick: true}}})
				var handles []mote.ParticleHandle
				for i, m := range []mote.MaterialName{"steel", "spark", glue} {
					handles = append(handles, w.add(m, wrapped(middle.Add(vec{X: 1, Y: 0.2 - 0.15*float64(i)})), vec{X: -2}))
				}
				w.step(5)
				w = throughAFile(w)
				box := sure(w.FindCollider("box"))
				for range 35 {
					w.step(1)
					stats := sure(w.ColliderStats(box))
					impulse, torque = impulse.Add(stats.Force.Scale(1.0/60)), torque.Add(stats.Torque.Scale(1.0/60))
				}
				for _, h := range handles {
					p := w.get(w.ParticleHandle(h.ID()))
					p.Position = wrapped(p.Position.Sub(middle))
					ends = append(ends, p)
				}
				return ends, impulse, torque
			}
			want, impulse, torque := play(vec{})
			check := rig{t: t}
			for _, middle := range []vec{{X: 1.65}, {X: 1.9}, {X: 2, Y: -1.9}} {
				got, gotImpulse, gotTorque := play(middle)
				check.near(name+": the impulse", gotImpulse, impulse)
				check.near(name+": the angular impulse", gotTorque, torque)
				for i := range got {
					check.near(name+": a position", got[i].Position, want[i].Position)
					check.near(name+": a velocity", got[i].Velocity, want[i].Velocity)
				}
			}
			if impulse.X > -3 {
				t.Errorf("%s: the box got only the impulse %v", name, impulse)
			}
		}
	})
}

func TestThingsRestOnTheImageOfACollider(t *testing.T) {
	w := newRig(t, mote.Config{Gravity: vec{Y: -9.8}, Bounds: cube(2, 2, mote.EdgeWrap, mote.EdgeWall)})
	cup := w.wall(mote.Polyline{{X: 1.5, Y: 1}, {X: 1.5}, {X: 2.8}, {X: 2.8, Y: 1}})
	water := w.material(mote.Material{Kind: mote.Liquid, Radius: mote.Fixed(0.04)})
	w.add("clay", vec{X: -1.5, Y: 0.9}, vec{})
	w.must(w.Place(mote.Placement{Material: water, In: mote.Box{Min: vec{X: -2}, Max: vec{X: -1.2, Y: 0.6}}}))
	w.step(120)
	for id, p := range see(w.Particles()) {
		if p.at.Y < 0 || p.at.Y > 0.6 || p.at.X > -1.2 && p.at.X < 1.5 {
			t.Fatalf("particle %d is at %v, outside the cup", id, p.at)
		}
	}
	if shown := slices.Collect(w.ColliderTransforms(cup)); len(shown) != 2 || shown[1].Origin != (vec{X: -4}) {
		t.Errorf("the cup is shown at %v", shown)
	}
}

func TestQueriesReachAcrossEdgesThatWrap(t *testing.T) {
	inBothDimensions(t, func(t *testing.T, dims int) {
		w := newRig(t, mote.Config{Dimensions: dims, Bounds: cube(dims, 2, mote.EdgeWrap)})
		near, hidden := w.add("steel", vec{X: -1.95}, vec{}), w.add("steel", vec{X: -1.3, Y: 1}, vec{})
		rock := w.wall(round(dims, vec{X: -1.7, Y: 1}, 0.2))

		hit, _, err := w.CastRay(mote.Ray{From: vec{X: 1}, To: vec{X: 1.99}})
		w.must(err)
		w.near("where a ray meets a ball that lies over the edge", hit.Point, vec{X: 1.95})
		w.near("its normal", hit.Normal, vec{X: -1})
		hit, _, err = w.CastRay(mote.Ray{From: vec{X: 1, Y: 1}, To: vec{X: 3, Y: 1}})
		w.must(err)
		if w.near("where a ray that wraps meets a wall", hit.Point, vec{X: -1.9, Y: 1}); hit.Collider != rock || math.Abs(hit.Fraction-0.55) > 1e-6 {
			t.Errorf("that ray gives %+v", hit)
		}
		for radius, want := range map[float64][]mote.ParticleHandle{0.3: {near}, 3: {near, hidden}} {
			if got := sure(w.ParticlesIn(round(dims, vec{X: 1.9}, radius))); !slices.Equal(got, want) {
				t.Errorf("within %v there are %v, want %v", radius, got, want)
			}
		}
		if got := sure(w.CollidersAt(vec{X: 1.95, Y: 1}, 0.2)); len(got) != 1 {
			t.Errorf("a ball at the edge overlaps %v", got)
		}
		w.must(w.ApplyRadialImpulse(mote.RadialImpulse{Center: vec{X: 1.75, Y: 1}, Radius: 1.5, Speed: 2, Uniform: true, Sheltered: true}))
		w.near("the velocity of a ball across the edge", w.get(near).Velocity, vec{X: 0.3, Y: -1}.Scale(2/math.Hypot(0.3, 1)))
		w.near("that of one behind a wall there", w.get(hidden).Velocity, vec{})
	})
}
