package mote_test

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/mote-engine/mote"
)

func withCollider(t *testing.T, dims int, c mote.Collider) (*mote.World, mote.ColliderHandle) {
	t.Helper()
	w, err := mote.NewWorld(mote.Config{Dimensions: dims, Step: 0.25})
	if err != nil {
		t.Fatal(err)
	}
	h, err := w.AddCollider(c)
	if err != nil {
		t.Fatal(err)
	}
	return w, h
}

// expectCopies takes a step, and checks where a point of the collider is in each copy.
func expectCopies(t *testing.T, w *mote.World, h mote.ColliderHandle, point mote.Vec, want ...mote.Vec) {
	t.Helper()
	if err := w.Step(); err != nil {
		t.Fatal(err)
	}
	var got []mote.Vec
	for at := range w.ColliderTransforms(h) {
		got = append(got, at.Apply(point))
	}
	if !slices.EqualFunc(got, want, func(a, b mote.Vec) bool { return a.Sub(b).Len() < 1e-12 }) {
		t.Errorf("at time %g the point is at %v, want %v", w.Time(), got, want)
	}
}

func TestColliderTransformsFollowMotionRepeatAndTimes(t *testing.T) {
	w, h := withCollider(t, 2, mote.Collider{
		Shape: mote.Circle{Radius: 1}, Start: 0.5, Stop: new(1.0), Repeat: []mote.Repeat{{Count: 2, Offset: mote.Vec{X: 10}}},
		Motion: mote.Motion{Velocity: mote.Vec{Y: 4}, Spin: mote.Vec{Z: 2 * math.Pi}},
	})
	rim := mote.Vec{X: 1}
	expectCopies(t, w, h, rim)
	expectCopies(t, w, h, rim, mote.Vec{X: -1, Y: 2}, mote.Vec{X: 9, Y: 2})
	expectCopies(t, w, h, rim, mote.Vec{Y: 2}, mote.Vec{X: 10, Y: 2})
	expectCopies(t, w, h, rim)
}

func TestMoveColliderArrivesAndRests(t *testing.T) {
	given := mote.Collider{Shape: mote.Sphere{Center: mote.Vec{Z: 5}, Radius: 1}}
	w, h := withCollider(t, 3, given)
	point := mote.Vec{Y: 1, Z: 5}
	for _, to := range []mote.Pose{{Offset: mote.Vec{Y: 9}}, {Offset: mote.Vec{X: 2}, Rotate: mote.Vec{X: 90, Y: 90}}} {
		if err := w.MoveCollider(h, to); err != nil {
			t.Fatal(err)
		}
	}
	expectCopies(t, w, h, point, mote.Vec{X: 3, Z: 5})
	expectCopies(t, w, h, point, mote.Vec{X: 3, Z: 5})
	if err := w.SetCollider(h, given); err != nil {
		t.Fatal(err)
	}
	expectCopies(t, w, h, point, point)
}

func TestDrivenColliderTakesTheShortestTurn(t *testing.T) {
	w, h := withCollider(t, 2, mote.Collider{Shape: mote.Segment{To: mote.Vec{X: 2}}})
	spark, _ := w.AddMaterial(mote.Material{Kind: mote.Spark})
	above, _ := w.AddParticle(mote.Particle{Material: spark, Position: mote.Vec{X: 1, Y: 0.1}})
	below, _ := w.AddParticle(mote.Particle{Material: spark, Position: mote.Vec{X: 1, Y: -0.1}})
	if err := errors.Join(w.MoveCollider(h, mote.Pose{Rotate: mote.Vec{Z: 340}, Pivot: &mote.Vec{}}), w.Step()); err != nil {
		t.Fatal(err)
	}
	a, _ := w.Particle(above)
	b, _ := w.Particle(below)
	if a.Velocity != (mote.Vec{}) || b.Velocity.Y > -1 {
		t.Errorf("the sparks above and below move at %v and %v", a.Velocity, b.Velocity)
	}
}

func TestBadCollidersAreRefusedByKey(t *testing.T) {
	ball, step := mote.Sphere{Radius: 1}, mote.Vec{X: 3}
	for want, c := range map[string]mote.Collider{
		"cone.radii":              {Shape: mote.Cone{To: step}},
		"cone.radii.1":            {Shape: mote.Cone{To: step, Radii: [2]float64{1, math.NaN()}}},
		"cone.to":                 {Shape: mote.Cone{Radii: [2]float64{1, 2}}},
		"materials.0":             {Shape: ball, Materials: []mote.MaterialName{"none"}},
		"stop":                    {Shape: ball, Start: 2, Stop: new(1.0)},
		"motion.spin":             {Shape: ball, Motion: mote.Motion{Spin: mote.Vec{Y: 1e9}}},
		"motion.oscillate.period": {Shape: ball, Motion: mote.Motion{Oscillate: mote.Oscillation{Amplitude: step, Period: 1e-9}}},
		"repeat":                  {Shape: ball, Repeat: make([]mote.Repeat, 9)},
		"repeat.0.count":          {Shape: ball, Repeat: []mote.Repeat{{Offset: step}}},
		"repeat.0.offset":         {Shape: ball, Repeat: []mote.Repeat{{Count: 2}}},
		"repeat.1.count":          {Shape: ball, Repeat: []mote.Repeat{{Count: 1000, Offset: step}, {Count: math.MaxInt, Offset: step}}},
	} {
		w, _ := mote.NewWorld(mote.Config{Dimensions: 3})
		_, err := w.AddCollider(c)
		if field, ok := errors.AsType[*mote.FieldError](err); !ok || field.Key != want {
			t.Errorf("got %v, want a complaint of %s", err, want)
		}
	}
}

func TestMoveAndForceRefuseWhatTheyCannotDo(t *testing.T) {
	w, h := withCollider(t, 2, mote.Collider{Shape: mote.Circle{Radius: 1}, Motion: mote.Motion{Velocity: mote.Vec{X: 1}}})
	_, unnamed := w.ColliderStats(h)
	for want, err := range map[string]error{
		"name": unnamed, "motion": w.MoveCollider(h, mote.Pose{}), "offset": w.MoveCollider(h, mote.Pose{Offset: mote.Vec{X: math.Inf(1)}}),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want a complaint of %s", err, want)
		}
	}
	if err := w.MoveCollider(mote.ColliderHandle{}, mote.Pose{}); !errors.Is(err, mote.ErrGone) {
		t.Errorf("moving no collider gave %v", err)
	}
}
