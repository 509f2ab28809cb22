package mote_test

import (
	"errors"
	"iter"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/mote-engine/mote"
)

type vec = mote.Vec

// A rig is a world that fails its test on any error. It has the materials
// steel (elastic), clay (inelastic), sensor and spark, all of mass 1 and, but for spark, radius 0.1.
type rig struct {
	*mote.World
	t *testing.T
}

func newRig(t *testing.T, config mote.Config) rig {
	t.Helper()
	w, err := mote.NewWorld(config)
	r := rig{w, t}
	r.must(err)
	for _, m := range []mote.Material{
		{Name: "steel", Radius: mote.Fixed(0.1), Restitution: 1},
		{Name: "clay", Radius: mote.Fixed(0.1)},
		{Name: "sensor", Radius: mote.Fixed(0.1), Restitution: 1, Sensor: true},
		{Name: "spark", Kind: mote.Spark, Restitution: 1},
	} {
		m.Mass = mote.Fixed(1)
		_, err := w.AddMaterial(m)
		r.must(err)
	}
	return r
}

func square(half float64) *mote.Bounds {
	return &mote.Bounds{Min: vec{X: -half, Y: -half}, Max: vec{X: half, Y: half}}
}

func (r rig) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

func (r rig) add(material mote.MaterialName, position, velocity vec) mote.ParticleHandle {
	r.t.Helper()
	h, err := r.AddParticle(mote.Particle{Material: material, Position: position, Velocity: velocity})
	r.must(err)
	return h
}

// scatter fills the bounds with particles at a speed of 2.
func (r rig) scatter(material mote.MaterialName, count int) {
	r.t.Helper()
	bounds := r.Config().Bounds
	r.must(r.Place(mote.Placement{
		Material: material, Count: &count, In: mote.Box{Min: bounds.Min, Max: bounds.Max}, Launch: mote.Launch{Speed: mote.Fixed(2)},
	}))
}

func (r rig) wall(shape mote.Shape) mote.ColliderHandle {
	r.t.Helper()
	h, err := r.AddCollider(mote.Collider{Shape: shape})
	r.must(err)
	return h
}

func (r rig) get(h mote.ParticleHandle) mote.Particle {
	r.t.Helper()
	p, err := r.Particle(h)
	r.must(err)
	return p
}

func (r rig) step(steps int) {
	r.t.Helper()
	for range steps {
		r.must(r.Step())
	}
}

func (r rig) near(what string, got, want vec) {
	r.t.Helper()
	if !(got.Sub(want).Len() <= 2e-3) {
		r.t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func (r rig) gone(what string, err error) {
	r.t.Helper()
	if !errors.Is(err, mote.ErrGone) {
		r.t.Errorf("%s gives %v, want ErrGone", what, err)
	}
}

// blames fails unless err is a FieldError for each of keys, and for no other.
func blames(t *testing.T, err error, keys ...string) {
	t.Helper()
	var got []string
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		for _, each := range joined.Unwrap() {
			if field, ok := errors.AsType[*mote.FieldError](each); ok {
				got = append(got, field.Key)
			}
		}
	}
	if !slices.Equal(got, keys) {
		t.Errorf("the error %q blames %q, want %q", err, got, keys)
	}
}

// inBothDimensions runs a test in two dimensions and in three.
func inBothDimensions(t *testing.T, test func(t *testing.T, dims int)) {
	t.Run("2D", func(t *testing.T) { test(t, 2) })
	t.Run("3D", func(t *testing.T) { test(t, 3) })
}

// cube is square, in any dimensions.
func cube(dims int, half float64, edge ...mote.Edge) *mote.Bounds {
	corner := vec{X: half, Y: half, Z: half * float64(dims-2)}
	return &mote.Bounds{Min: corner.Scale(-1), Max: corner, Edge: edge}
}

func round(dims int, center vec, radius float64) mote.Shape {
	if dims == 2 {
		return mote.Circle{Center: center, Radius: radius}
	}
	return mote.Sphere{Center: center, Radius: radius}
}

func randomVec(random *rand.Rand, dims int, half float64) vec {
	draw := func() float64 { return half * (2*random.Float64() - 1) }
	return vec{X: draw(), Y: draw(), Z: draw() * float64(dims-2)}
}

// sure returns a value that came without an error.
func sure[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func (r rig) material(m mote.Material) mote.MaterialName { return sure(r.AddMaterial(m)) }

func (r rig) advance(steps float64) int { return sure(r.Advance(steps * r.Config().Step)) }

// A seen particle is a row of a batch.
type seen struct {
	at, velocity vec
	radius, age  float64
	material     uint16
	tag          uint64
}

func see(batches iter.Seq[mote.Batch]) map[uint64]seen {
	all := map[uint64]seen{}
	for b := range batches {
		for i, id := range b.ID {
			p := seen{
				at: vec{X: float64(b.X[i]), Y: float64(b.Y[i])}, velocity: vec{X: float64(b.VX[i]), Y: float64(b.VY[i])},
				radius: float64(b.Radius[i]), age: float64(b.Age(i)), material: b.Material[i],
			}
			if b.Z != nil {
				p.at.Z, p.velocity.Z = float64(b.Z[i]), float64(b.VZ[i])
			}
			if b.Tag != nil {
				p.tag = b.Tag[i]
			}
			all[id] = p
		}
	}
	return all
}
