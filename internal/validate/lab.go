package validate

import (
	"cmp"
	"math"
	"slices"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/fmath"
)

type vec = mote.Vec

const (
	tick    = 1.0 / 60 // the default step
	gravity = 9.81
)

var earth = vec{Y: -gravity}

// vec drops z in two dimensions.
func (t *trial) vec(x, y, z float64) vec { return vec{X: x, Y: y, Z: byDims(t, 0, z)} }

// A lab is a world that ends its trial on any error. Its lower-case methods take and
// give lengths as written, and the world sees them scaled. Masses and times are not scaled.
type lab struct {
	*mote.World
	t *trial
}

func (t *trial) lab(config mote.Config) lab {
	config.Dimensions, config.Threads, config.Gravity = t.Dims, 1, config.Gravity.Scale(t.Scale)
	config.Step = cmp.Or(config.Step, t.Step)
	if config.Bounds != nil {
		b := *config.Bounds
		b.Min, b.Max = b.Min.Scale(t.Scale), b.Max.Scale(t.Scale)
		config.Bounds = &b
	}
	world, err := mote.NewWorld(config)
	t.must(err)
	return lab{world, t}
}

func (l lab) clone() lab { return lab{l.Clone(), l.t} }

func (l lab) material(m mote.Material) mote.MaterialName {
	m.Radius = mote.Range{Min: m.Radius.Min * l.t.Scale, Max: m.Radius.Max * l.t.Scale}
	if m.Mass == (mote.Range{}) {
		m.Mass = mote.Fixed(1)
	}
	name, err := l.AddMaterial(m)
	l.t.must(err)
	return name
}

// wall adds a collider as it is, unscaled.
func (l lab) wall(shape mote.Shape) mote.ColliderHandle {
	h, err := l.AddCollider(mote.Collider{Shape: shape})
	l.t.must(err)
	return h
}

func (l lab) add(material mote.MaterialName, position, velocity vec) mote.ParticleHandle {
	return l.put(mote.Particle{Material: material, Position: position, Velocity: velocity})
}

func (l lab) put(p mote.Particle) mote.ParticleHandle {
	h, err := l.AddParticle(scaled(p, l.t.Scale))
	l.t.must(err)
	return h
}

// scatter places balls at random in a box, all with one speed.
func (l lab) scatter(material mote.MaterialName, count int, low, high vec, speed float64) {
	k := l.t.Scale
	in := mote.Box{Min: low.Scale(k), Max: high.Scale(k)}
	l.t.must(l.Place(mote.Placement{Material: material, Count: &count, In: in, Launch: mote.Launch{Speed: mote.Fixed(speed * k)}}))
}

func scaled(p mote.Particle, k float64) mote.Particle {
	p.Position, p.Velocity, p.Radius = p.Position.Scale(k), p.Velocity.Scale(k), p.Radius*k
	return p
}

func (l lab) step() { l.t.must(l.Step()) }

// run takes the whole steps nearest to some seconds.
func (l lab) run(seconds float64) {
	for range int(math.Round(seconds / l.Config().Step)) {
		l.step()
	}
}

func (l lab) get(h mote.ParticleHandle) mote.Particle {
	p, err := l.Particle(h)
	l.t.must(err)
	return scaled(p, 1/l.t.Scale)
}

func (l lab) set(h mote.ParticleHandle, p mote.Particle) {
	l.t.must(l.SetParticle(h, scaled(p, l.t.Scale)))
}

// all returns every particle, in order of id.
func (l lab) all() []mote.Particle {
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

func (l lab) stats() mote.Stats {
	s, k := l.Stats(), l.t.Scale
	s.KineticEnergy, s.PotentialEnergy, s.Temperature = s.KineticEnergy/(k*k), s.PotentialEnergy/(k*k), s.Temperature/(k*k)
	s.Momentum, s.Pressure = s.Momentum.Scale(1/k), s.Pressure*byDims(l.t, 1, k)
	return s
}

// energy returns the kinetic energy plus the potential.
func (l lab) energy() float64 {
	s := l.stats()
	return s.KineticEnergy + s.PotentialEnergy
}

// dice is a seeded source of numbers.
type dice struct {
	fmath.Rand
	dims int
}

func (t *trial) dice() *dice { return &dice{fmath.NewRand(1, 0), t.Dims} }

func (d *dice) direction() vec { return vec(d.Direction(d.dims)) }

// each returns a vector of independent draws.
func (d *dice) each(draw func() float64) vec {
	v := vec{X: draw(), Y: draw()}
	if d.dims == 3 {
		v.Z = draw()
	}
	return v
}

func (d *dice) jitter(most float64) vec {
	return d.each(func() float64 { return d.Between(-most, most) })
}

func (d *dice) gaussian() vec {
	return d.each(func() float64 {
		sin, _ := fmath.SinCosDegrees(d.Between(0, 360))
		return sin * math.Sqrt(-2*fmath.Log(1-d.Float()))
	})
}

// polar returns the unit vector of the xy plane at an angle in degrees.
func polar(degrees float64) vec {
	sin, cos := fmath.SinCosDegrees(degrees)
	return vec{X: cos, Y: sin}
}

func cross(a, b vec) vec { return vec(fmath.Vec(a).Cross(fmath.Vec(b))) }
