package physicstest

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/mote-engine/mote"
)

type vec = mote.Vec

// A setting is the dimensions and the unit of length of an experiment.
type setting struct {
	dims  int
	scale float64
}

var (
	flat  = []int{2}
	both  = []int{2, 3}
	kinds = []mote.Kind{mote.Ball, mote.Spark}
)

// atEveryScale runs an experiment, in parallel, with lengths as written and 1,000 times larger and smaller.
func atEveryScale(t *testing.T, dims []int, experiment func(*testing.T, setting)) {
	t.Helper()
	scales := []float64{1, 1000, 0.001}
	if testing.Short() {
		scales = scales[:1]
	}
	atScales(t, dims, scales, experiment)
}

// atUnitScale runs an experiment, in parallel, with lengths as written.
func atUnitScale(t *testing.T, dims []int, experiment func(*testing.T, setting)) {
	t.Helper()
	atScales(t, dims, []float64{1}, experiment)
}

func atScales(t *testing.T, dims []int, scales []float64, experiment func(*testing.T, setting)) {
	t.Helper()
	t.Parallel()
	for _, d := range dims {
		for _, scale := range scales {
			t.Run(fmt.Sprintf("%dD_x%g", d, scale), func(t *testing.T) {
				t.Parallel()
				experiment(t, setting{d, scale})
			})
		}
	}
}

// long skips a test that takes more than a moment, under -short.
func long(t *testing.T) {
	t.Helper()
	if testing.Short() {
		t.Skip("long")
	}
}

// vec drops z in two dimensions.
func (s setting) vec(x, y, z float64) vec {
	if s.dims == 2 {
		z = 0
	}
	return vec{X: x, Y: y, Z: z}
}

// cube returns bounds that reach half from the origin on every axis.
func (s setting) cube(half float64, edge mote.Edge) *mote.Bounds {
	return &mote.Bounds{Min: s.vec(-half, -half, -half), Max: s.vec(half, half, half), Edge: []mote.Edge{edge}}
}

// round returns a circle or a sphere.
func (s setting) round(center vec, radius float64, hollow bool) mote.Shape {
	if s.dims == 2 {
		return mote.Circle{Center: center, Radius: radius, Hollow: hollow}
	}
	return mote.Sphere{Center: center, Radius: radius, Hollow: hollow}
}

// A lab is a world that fails its test on any error. Its lower-case methods take and
// give lengths as written, and the world sees them scaled. Masses and times are not scaled.
type lab struct {
	*mote.World
	setting
	t testing.TB
}

// lab returns an empty world. It has one thread unless told otherwise, since tests run side by side.
func (s setting) lab(t testing.TB, config mote.Config) *lab {
	t.Helper()
	config.Dimensions, config.Threads = s.dims, cmp.Or(config.Threads, 1)
	config.Gravity = config.Gravity.Scale(s.scale)
	if config.Bounds != nil {
		b := *config.Bounds
		b.Min, b.Max = b.Min.Scale(s.scale), b.Max.Scale(s.scale)
		config.Bounds = &b
	}
	world, err := mote.NewWorld(config)
	l := &lab{world, s, t}
	l.must(err)
	return l
}

func (l *lab) must(err error) {
	l.t.Helper()
	if err != nil {
		l.t.Fatal(err)
	}
}

func (s setting) scaledRange(r mote.Range) mote.Range {
	return mote.Range{Min: r.Min * s.scale, Max: r.Max * s.scale}
}

func (s setting) scaledLaunch(l mote.Launch) mote.Launch {
	l.Speed = s.scaledRange(l.Speed)
	l.Velocity = mote.VecRange{Min: l.Velocity.Min.Scale(s.scale), Max: l.Velocity.Max.Scale(s.scale)}
	return l
}

func (s setting) scaledShape(shape mote.Shape) mote.Shape {
	k := s.scale
	points := func(points []vec) []vec {
		points = slices.Clone(points)
		for i := range points {
			points[i] = points[i].Scale(k)
		}
		return points
	}
	switch v := shape.(type) {
	case mote.Segment:
		return mote.Segment{From: v.From.Scale(k), To: v.To.Scale(k)}
	case mote.Polyline:
		return mote.Polyline(points(v))
	case mote.Polygon:
		return mote.Polygon(points(v))
	case mote.Box:
		v.Min, v.Max = v.Min.Scale(k), v.Max.Scale(k)
		return v
	case mote.Circle:
		v.Center, v.Radius = v.Center.Scale(k), v.Radius*k
		return v
	case mote.Sphere:
		v.Center, v.Radius = v.Center.Scale(k), v.Radius*k
		return v
	case mote.Cylinder:
		v.From, v.To, v.Radius = v.From.Scale(k), v.To.Scale(k), v.Radius*k
		return v
	case mote.Cone:
		return mote.Cone{From: v.From.Scale(k), To: v.To.Scale(k), Radii: [2]float64{v.Radii[0] * k, v.Radii[1] * k}}
	case mote.Plane:
		v.Point = v.Point.Scale(k)
		return v
	}
	if shape != nil && k != 1 {
		panic(fmt.Sprintf("scaledShape lacks a case for %T", shape))
	}
	return shape
}

func (l *lab) material(m mote.Material) mote.MaterialName {
	l.t.Helper()
	m.Radius = l.scaledRange(m.Radius)
	if m.Mass == (mote.Range{}) && l.scale != 1 {
		m.Density = cmp.Or(m.Density, 1000) / math.Pow(l.scale, float64(l.dims))
	}
	name, err := l.AddMaterial(m)
	l.must(err)
	return name
}

// body adds a material of mass 1.
func (l *lab) body(kind mote.Kind, radius, restitution float64) mote.MaterialName {
	l.t.Helper()
	return l.material(mote.Material{Kind: kind, Radius: mote.Fixed(radius), Mass: mote.Fixed(1), Restitution: restitution})
}

func (l *lab) add(material mote.MaterialName, position, velocity vec) mote.ParticleHandle {
	l.t.Helper()
	h, err := l.AddParticle(mote.Particle{Material: material, Position: position.Scale(l.scale), Velocity: velocity.Scale(l.scale)})
	l.must(err)
	return h
}

func (l *lab) place(p mote.Placement) {
	l.t.Helper()
	p.At, p.In, p.Launch = p.At.Scale(l.scale), l.scaledShape(p.In), l.scaledLaunch(p.Launch)
	p.Spacing, p.Jitter = p.Spacing*l.scale, p.Jitter*l.scale
	l.must(l.Place(p))
}

// scatter places particles at random in a shape, all with one speed.
func (l *lab) scatter(material mote.MaterialName, count int, in mote.Shape, speed float64) {
	l.t.Helper()
	l.place(mote.Placement{Material: material, Count: &count, In: in, Launch: mote.Launch{Speed: mote.Fixed(speed)}})
}

func boxOf(b *mote.Bounds) mote.Box { return mote.Box{Min: b.Min, Max: b.Max} }

// wall adds a collider that is only a shape.
func (l *lab) wall(shape mote.Shape) {
	l.t.Helper()
	l.collider(mote.Collider{Shape: shape})
}

func (l *lab) collider(c mote.Collider) mote.ColliderHandle {
	l.t.Helper()
	c.Shape = l.scaledShape(c.Shape)
	c.Motion.Velocity, c.Motion.Oscillate.Amplitude = c.Motion.Velocity.Scale(l.scale), c.Motion.Oscillate.Amplitude.Scale(l.scale)
	h, err := l.AddCollider(c)
	l.must(err)
	return h
}

// force adds a force as it is, unscaled.
func (l *lab) force(f mote.Force) mote.ForceHandle {
	l.t.Helper()
	h, err := l.AddForce(f)
	l.must(err)
	return h
}

func (l *lab) step(steps int) {
	l.t.Helper()
	for range steps {
		if err := l.Step(); err != nil {
			l.t.Fatal(err)
		}
	}
}

// run takes the whole steps nearest to some seconds.
func (l *lab) run(seconds float64) {
	l.t.Helper()
	l.step(int(math.Round(seconds / l.Config().Step)))
}

func (l *lab) get(h mote.ParticleHandle) mote.Particle {
	l.t.Helper()
	p, err := l.Particle(h)
	l.must(err)
	p.Position, p.Velocity, p.Radius = p.Position.Scale(1/l.scale), p.Velocity.Scale(1/l.scale), p.Radius/l.scale
	return p
}

// all returns every particle, in order of id.
func (l *lab) all() []mote.Particle {
	l.t.Helper()
	var ids []uint64
	for batch := range l.Particles() {
		ids = append(ids, batch.ID...)
	}
	slices.Sort(ids)
	all := make([]mote.Particle, len(ids))
	for i, id := range ids {
		all[i] = l.get(l.ParticleHandle(id))
	}
	return all
}

func (l *lab) stats() mote.Stats {
	s, square := l.Stats(), l.scale*l.scale
	s.KineticEnergy, s.PotentialEnergy, s.Temperature = s.KineticEnergy/square, s.PotentialEnergy/square, s.Temperature/square
	s.Momentum, s.Pressure = s.Momentum.Scale(1/l.scale), s.Pressure*math.Pow(l.scale, float64(l.dims-2))
	return s
}

// energy returns the kinetic energy plus the potential.
func (l *lab) energy() float64 {
	s := l.stats()
	return s.KineticEnergy + s.PotentialEnergy
}
