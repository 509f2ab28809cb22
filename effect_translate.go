package mote

import (
	"slices"
	"strconv"
)

// A translator restates the parts of an Effect in a world's terms: its names, its gravity and its way up.
type translator struct {
	*Effect
	flips bool
}

func (t translator) owns(name MaterialName) bool {
	return slices.ContainsFunc(t.Materials, func(m Material) bool { return m.Name == name })
}

func (t translator) name(name MaterialName) MaterialName {
	if !t.owns(name) {
		return name
	}
	return MaterialName(t.Name) + "/" + name
}

// vec turns a vector over, if the effect is. It is a half turn about x.
func (t translator) vec(v Vec) Vec {
	if !t.flips {
		return v
	}
	return Vec{X: v.X, Y: 0 - v.Y, Z: 0 - v.Z}
}

func (t translator) vecRange(r VecRange) VecRange {
	if !t.flips {
		return r
	}
	lo, hi := t.vec(r.Max), t.vec(r.Min)
	lo.X, hi.X = r.Min.X, r.Max.X
	return VecRange{lo, hi}
}

func (t translator) material(m Material) Material {
	m = m.withDefaults()
	if m.Name = t.name(m.Name); t.Gravity != nil {
		m.GravityScale = new(0.0)
	}
	for i, name := range m.PassThrough {
		m.PassThrough[i] = t.name(name)
	}
	for _, actions := range [...][]Action{m.OnDeath, m.OnHit} {
		for i := range actions {
			a := &actions[i]
			a.Material, a.Become, a.With = t.name(a.Material), t.name(a.Become), string(t.name(MaterialName(a.With)))
			a.Velocity, a.Spin, a.Direction = t.vecRange(a.Velocity), t.vecRange(a.Spin), t.vec(a.Direction)
		}
	}
	for i := 0; i < len(m.Rotation) && t.flips; i++ {
		m.Rotation[i] = Range{0 - m.Rotation[i].Max, 0 - m.Rotation[i].Min}
	}
	return m
}

// checkNames complains of the materials that the effect's own name, and that are nowhere. Every step would fail on them.
func (t translator) checkNames(check checker, w *World) {
	for i := range t.Materials {
		m, check := w.material(t.name(t.Materials[i].Name)), check.under("materials."+string(t.Materials[i].Name))
		need := func(key string, name MaterialName) {
			if name != "" {
				w.checkMaterial(check, key, name)
			}
		}
		for k, name := range m.PassThrough {
			need("pass_through."+strconv.Itoa(k), name)
		}
		for k := range m.OnDeath {
			need("on_death."+strconv.Itoa(k)+".material", m.OnDeath[k].Material)
		}
		for k := range m.OnHit {
			need("on_hit."+strconv.Itoa(k)+".material", m.OnHit[k].Material)
			need("on_hit."+strconv.Itoa(k)+".become", m.OnHit[k].Become)
		}
	}
}

// force returns f with a list of materials, even if it had none.
func (t translator) force(check checker, f Force) Force {
	if f = f.clone(); f.Name != "" {
		f.Name = string(t.Name) + "/" + f.Name
	}
	if len(f.Materials) == 0 {
		for i := range t.Materials {
			f.Materials = append(f.Materials, t.Materials[i].Name)
		}
	}
	if len(f.Materials) == 0 {
		check.fail("", "has nothing to act on; give the effect materials of its own")
	}
	for i, name := range f.Materials {
		switch f.Materials[i] = t.name(name); {
		case !t.owns(name):
			check.fail("materials."+strconv.Itoa(i), "the effect has no material named %q; its forces act only on its own", name)
		case !f.shared() && t.spawns(name):
			check.fail("materials", "this force goes with each spawning, and so cannot act on %q, which an action makes; list only emitted sparks", name)
		}
	}
	return f
}

// spawns reports whether any action makes particles of a material.
func (t translator) spawns(name MaterialName) bool {
	makes := func(a Action) bool { return a.Material == name || a.Become == name }
	return slices.ContainsFunc(t.Materials, func(m Material) bool {
		return slices.ContainsFunc(m.OnDeath, makes) || slices.ContainsFunc(m.OnHit, makes)
	})
}

// upright turns over a force that is shared, and that t.force made.
func (t translator) upright(f Force) Force {
	for _, v := range [...]*Vec{f.Force, f.Acceleration} {
		if v != nil {
			*v = t.vec(*v)
		}
	}
	if f.Drag != nil {
		f.Drag.Wind = t.vec(f.Drag.Wind)
	}
	return f
}

// weights returns the forces that stand for the effect's own gravity.
func (t translator) weights() (forces []Force) {
	for i := range t.Materials {
		m := &t.Materials[i]
		if a := t.vec(valueOr(t.Gravity, Vec{})).Scale(valueOr(m.GravityScale, 1)); a != (Vec{}) {
			forces = append(forces, Force{Acceleration: &a, Materials: []MaterialName{t.name(m.Name)}})
		}
	}
	return forces
}
