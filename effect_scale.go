package mote

import (
	"cmp"
	"image/color"
	"slices"

	"github.com/mote-engine/mote/internal/particles"
	"github.com/mote-engine/mote/internal/sim"
)

// A scaler makes an effect a similar one: lengths grow by one factor, times and densities stay,
// and so masses grow as volumes do. Every other quantity follows from its units.
type scaler struct{ length, mass float64 }

func newScaler(scale float64, dims int) scaler {
	s := scaler{scale, scale * scale}
	if dims == 3 {
		s.mass *= scale
	}
	return s
}

// scaled returns e at its Scale, sharing no memory that it changes.
func (e Effect) scaled(dims int) Effect {
	if e.Scale == 0 || e.Scale == 1 {
		return e
	}
	s := newScaler(e.Scale, dims)
	e.Materials = mapped(e.Materials, s.material)
	e.Emitters = mapped(e.Emitters, s.emitter)
	e.Forces = mapped(e.Forces, s.force)
	e.Gravity = copied(e.Gravity)
	s.vecs(e.Gravity, &e.Origin)
	return e
}

func mapped[List ~[]T, T any](list List, change func(T) T) List {
	list = slices.Clone(list)
	for i := range list {
		list[i] = change(list[i])
	}
	return list
}

func (s scaler) vec(v Vec) Vec      { return v.Scale(s.length) }
func (s scaler) span(r Range) Range { return Range{r.Min * s.length, r.Max * s.length} }

// vecs scales those that are there, in place.
func (s scaler) vecs(all ...*Vec) {
	for _, v := range all {
		if v != nil {
			*v = s.vec(*v)
		}
	}
}

func (s scaler) numbers(all ...*float64) {
	for _, x := range all {
		*x *= s.length
	}
}

func (s scaler) launch(l *Launch) {
	l.Speed = s.span(l.Speed)
	s.vecs(&l.Velocity.Min, &l.Velocity.Max)
}

func (s scaler) motion(m *Motion) { s.vecs(&m.Velocity, m.Pivot, &m.Oscillate.Amplitude) }

func (s scaler) action(a Action) Action {
	s.launch(&a.Launch)
	a.MinSpeed *= s.length
	return a
}

func (s scaler) material(m Material) Material {
	if m.Mass == (Range{}) && m.Radius == (Range{}) && m.Density == 0 {
		m.Mass = Fixed(1) // A point's default mass must be scaled too.
	}
	m.Radius = s.span(m.Radius)
	m.Mass = Range{m.Mass.Min * s.mass, m.Mass.Max * s.mass}
	m.Size = mapped(m.Size, s.span)
	m.Viscosity *= s.length * s.length
	m.SurfaceTension *= s.length * s.length * s.length
	m.OnDeath = mapped(m.OnDeath, s.action)
	m.OnHit = mapped(m.OnHit, s.action)
	m.Flock.Speed = s.span(m.Flock.Speed)
	s.numbers(&m.Flock.Sight, &m.Flock.Spacing)
	m.ColorRange = s.span(m.ColorRange)
	if m.ColorBy == ColorByPressure {
		m.ColorRange = s.span(m.ColorRange)
	}
	return m
}

func (s scaler) emitter(e Emitter) Emitter {
	e = e.clone()
	e.At = s.vec(e.At)
	e.In = s.shape(e.In)
	e.PerDistance /= s.length
	s.launch(&e.Launch)
	s.motion(&e.Motion)
	return e
}

func (s scaler) force(f Force) Force {
	f = f.clone()
	f.In = s.shape(f.In)
	s.motion(&f.Motion)
	s.vecs(f.Force, f.Acceleration)
	switch {
	case f.Force != nil:
		*f.Force = f.Force.Scale(s.mass)
	case f.Drag != nil:
		f.Drag.Wind = s.vec(f.Drag.Wind)
		f.Drag.Quadratic = f.Drag.Quadratic * s.mass / s.length
	case f.Spring != nil:
		f.Spring.Center = s.vec(f.Spring.Center)
		f.Spring.Stiffness *= s.mass
	case f.Attractor != nil:
		a := f.Attractor
		a.Center = s.vec(a.Center)
		a.Softening *= s.length
		a.Strength = a.Strength * s.length * s.length * s.length
	case f.Vortex != nil:
		v := f.Vortex
		v.Center = s.vec(v.Center)
		v.Radius = cmp.Or(v.Radius, 1)
		s.numbers(&v.Radius, &v.Strength, &v.Pull, &v.Lift)
	case f.Turbulence != nil:
		f.Turbulence.Size = cmp.Or(f.Turbulence.Size, 1)
		s.numbers(&f.Turbulence.Size, &f.Turbulence.Strength)
	case f.Follow != nil:
		f.Follow.Grid = s.grid(f.Follow.Grid)
		f.Follow.Speed *= s.length
	case f.Radial != nil:
		r := f.Radial
		r.Center = s.vec(r.Center)
		r.Outward = s.span(r.Outward)
		r.Around = s.span(r.Around)
	case f.Orbit != nil:
		f.Orbit.Center = s.vec(f.Orbit.Center)
		f.Orbit.Radius = mapped(f.Orbit.Radius, s.span)
	}
	return f
}

func (s scaler) grid(g Grid) Grid {
	g.Origin = s.vec(g.Origin)
	g.Cell = cmp.Or(g.Cell, 1) * s.length
	return g
}

func (s scaler) shape(shape Shape) Shape {
	switch p := shape.(type) {
	case Segment:
		s.vecs(&p.From, &p.To)
		return p
	case Polyline:
		return mapped(p, s.vec)
	case Polygon:
		return mapped(p, s.vec)
	case Box:
		s.vecs(&p.Min, &p.Max)
		return p
	case Circle:
		p.Center = s.vec(p.Center)
		p.Radius *= s.length
		return p
	case Sphere:
		p.Center = s.vec(p.Center)
		p.Radius *= s.length
		return p
	case Capsule:
		s.vecs(&p.From, &p.To)
		p.Radius *= s.length
		return p
	case Cylinder:
		p.From = s.vec(p.From)
		p.To = s.vec(p.To)
		p.Radius *= s.length
		return p
	case Cone:
		s.vecs(&p.From, &p.To)
		s.numbers(&p.Radii[0], &p.Radii[1])
		return p
	case Plane:
		s.vecs(&p.Point)
		return p
	case Grid:
		return s.grid(p)
	case Mesh:
		p.Scale = cmp.Or(p.Scale, 1) * s.length
		p.Offset = s.vec(p.Offset)
		return p
	}
	return shape
}

// Variation is how one spawning differs from its effect. It lasts through changes of material, and is handed
// to the particles that actions spawn. The zero value changes nothing.
type Variation struct {
	_ struct{}

	// Tint multiplies its particles' colours, and their opacity. The zero value stands for white.
	Tint color.NRGBA
	// Scale multiplies its lengths and speeds, and the sizes of its particles but for those of liquids. Times stay,
	// and so do gravity and the forces that all spawnings share. It is from 1/1000 to 1000, and 0 means 1.
	Scale float64
}

const maxVariationScale = 1000

// variedEffect returns the effect that spawnings at a scale are instances of. It is nil if the checker has complained.
func (w *World) variedEffect(check checker, f *sim.Effect, scale float32) *sim.Effect {
	if scale == 0 || scale == 1 {
		return f
	}
	if !(scale >= 1.0/maxVariationScale && scale <= maxVariationScale) {
		check.fail("scale", "%v is out of range; use from 1/%d to %[2]d", scale, maxVariationScale)
		return nil
	}
	s := newScaler(float64(scale), w.config.Dimensions)
	saved := *givenEffect(f)
	saved.Emitters = mapped(saved.Emitters, s.emitter)
	saved.Forces = mapped(saved.Forces, s.force)
	saved.Origin = s.vec(saved.Origin)
	varied := w.compileEffect(check, saved, nil, slices.Index(w.sim.Effects, f))
	if check.err() != nil {
		return nil
	}
	return varied
}

// points returns about how many points the shapes of an effect have.
func (e *savedEffect) points() (n int) {
	count := func(shape Shape) {
		switch s := shape.(type) {
		case Polyline:
			n += len(s)
		case Polygon:
			n += len(s)
		case Mesh:
			n += len(s.Vertices) + len(s.Indices)
		case Grid:
			for _, row := range s.Rows {
				n += len(row)
			}
		}
	}
	for i := range e.Emitters {
		count(e.Emitters[i].In)
	}
	for i := range e.Forces {
		count(e.Forces[i].In)
		if follow := e.Forces[i].Follow; follow != nil {
			count(follow.Grid)
		}
	}
	return n
}

// Varied reports whether any of the batch may have a tint or a scale, from a [Variation].
func (b *Batch) Varied() bool { return b.tint != nil }

// Tint returns the colour that multiplies that of row i. It is white for most.
func (b *Batch) Tint(i int) color.NRGBA {
	if b.tint == nil {
		return particles.UnpackTint(0)
	}
	return particles.UnpackTint(b.tint[i])
}

// Scale returns the number that multiplies the Size of row i's [Look]. Its Radius has been multiplied already.
func (b *Batch) Scale(i int) float32 {
	if b.scale == nil || b.scale[i] == 0 {
		return 1
	}
	return b.scale[i]
}
