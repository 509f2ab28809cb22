package mote

import (
	"cmp"
	"slices"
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
