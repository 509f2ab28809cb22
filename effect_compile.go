package mote

import (
	"cmp"
	"io/fs"
	"math"
	"slices"
	"strconv"

	"github.com/mote-engine/mote/internal/motion"
	"github.com/mote-engine/mote/internal/pose"
	"github.com/mote-engine/mote/internal/sim"
)

// savedEffect is what is left of an Effect once its materials and shared forces have joined the world.
type savedEffect struct {
	Name     EffectName     `key:"name"`
	Emitters []Emitter      `key:"emitters"`
	Forces   []Force        `key:"forces"` // A shared force leaves a zero Force in its place.
	Heirs    []MaterialName `key:"heirs"`  // The materials that actions make, and that forces which go with a spawning act on.
	Origin   Vec            `key:"origin"`
	YAxis    YAxis          `key:"y_axis"`
	Removed  bool           `key:"removed"` // Then it has only its name.
}

// removedEffect returns what is left of an effect that has been removed.
func removedEffect(name EffectName) *sim.Effect {
	return &sim.Effect{Source: &savedEffect{Name: name, Removed: true}, Name: string(name)}
}

// install adds an effect. On an error it leaves the world half changed.
func (w *World) install(e *Effect) error {
	check := w.checker()
	if w.sim.Effect(string(e.Name)) != nil {
		check.fail("name", "there is an effect named %q already; choose another name", e.Name)
	}
	check.vec("gravity", valueOr(e.Gravity, Vec{}))
	if check.err() != nil {
		return check.err()
	}
	wasRemoved := w.sim.EffectIndex(string(e.Name)) < len(w.sim.Effects)
	t := translator{Effect: e, flips: e.YAxis != w.config.YAxis}
	for i := range e.Materials {
		m := t.material(e.Materials[i])
		m.Texture = w.mount(e, m.Texture)
		var err error
		isRepeated := slices.ContainsFunc(e.Materials[:i], func(other Material) bool { return other.Name == e.Materials[i].Name })
		if wasRemoved && !isRepeated && w.material(m.Name) != nil {
			err = w.SetMaterial(m)
		} else {
			_, err = w.AddMaterial(m)
		}
		if e.Materials[i].Name == "" {
			err = &FieldError{Problem: "has no name; give one, for the emitters to use"}
		}
		check.under("materials." + cmp.Or(string(e.Materials[i].Name), strconv.Itoa(i))).include(err)
	}
	if err := check.err(); err != nil {
		return err
	}
	t.checkNames(check, w)
	saved := savedEffect{Name: e.Name, Origin: e.Origin, YAxis: e.YAxis, Forces: make([]Force, len(e.Forces))}
	for _, given := range e.Emitters {
		given.Material = t.name(given.Material)
		saved.Emitters = append(saved.Emitters, given)
	}
	for i := range e.Forces {
		check := check.under("forces." + strconv.Itoa(i))
		if f := t.force(check, e.Forces[i]); f.shared() {
			_, err := w.AddForce(t.flipForce(f))
			check.include(err)
		} else {
			saved.Forces[i] = f
		}
	}
	for i := range e.Materials {
		name := t.name(e.Materials[i].Name)
		if t.spawns(e.Materials[i].Name) && slices.ContainsFunc(saved.Forces, func(f Force) bool { return slices.Contains(f.Materials, name) }) {
			saved.Heirs = append(saved.Heirs, name)
		}
	}
	for _, f := range t.gravityForces() {
		_, err := w.AddForce(f)
		check.under("gravity").include(err)
	}
	w.addEffect(check, saved, e.Files)
	return check.err()
}

// shared reports whether one force can serve all the spawnings of an effect.
func (f *Force) shared() bool {
	anywhere := f.Force != nil || f.Acceleration != nil || f.Drag != nil || f.Turbulence != nil || f.Func != nil
	return anywhere && f.In == nil && f.Start == 0 && f.Stop == nil && f.Motion == Motion{}
}

// maxEffectParts bounds the pairs of an emitter and a force.
const maxEffectParts = 256

func (w *World) addEffect(check checker, saved savedEffect, files fs.FS) {
	if f := w.compileEffect(check, saved, files, w.sim.EffectIndex(string(saved.Name))); f != nil {
		w.sim.AddEffect(f)
	}
}

// compileEffect compiles the parts that go with each spawning, for the effect at a place in the world's list.
// Files, unless it is nil, is where their shapes are read from.
func (w *World) compileEffect(check checker, saved savedEffect, files fs.FS, place int) *sim.Effect {
	f := &sim.Effect{
		Source: &saved, Name: string(saved.Name), Frame: pose.Pose{Shift: saved.Origin.inner().Neg()},
		Forces: make([][]*motion.Force, len(saved.Heirs)+len(saved.Emitters)), Heirs: len(saved.Heirs),
	}
	check.vec("origin", saved.Origin)
	oneOf(check, "y_axis", saved.YAxis, YUp, YDown)
	if saved.YAxis != w.config.YAxis {
		f.Frame = new(pose.UpsideDown()).After(&f.Frame)
	}
	if len(saved.Emitters) == 0 {
		check.fail("emitters", "are missing; an effect needs at least one")
	} else if max(len(saved.Emitters), len(saved.Forces), len(saved.Heirs)) > maxEffectParts {
		check.fail("", "has %d emitters and %d forces; give at most %d of each", len(saved.Emitters), len(saved.Forces), maxEffectParts)
		return nil
	}
	check.yDown = saved.YAxis == YDown
	if files != nil {
		check.files = files
	}
	for _, name := range saved.Heirs {
		heir, err := w.compileEmitter(check.separate(), Emitter{Material: name}, 0, true)
		check.include(err)
		f.Emitters = append(f.Emitters, heir)
	}
	for i, given := range saved.Emitters {
		check := check.under("emitters." + strconv.Itoa(i))
		e, err := w.compileEmitter(check.separate(), given, 0, true)
		check.include(err)
		if err == nil && e.MaxAlive > 0 && w.sim.Materials[e.Material].Kind != sim.Spark {
			check.fail("max_alive", "counts only sparks in an effect; remove it, or emit a material of kind spark")
		}
		saved.Emitters[i] = *givenEmitter(&e)
		f.Emitters = append(f.Emitters, e)
		f.Duration = max(f.Duration, given.duration())
	}
	for i := range saved.Forces {
		if len(saved.Forces[i].Materials) > 0 {
			w.addOwnForce(check.under("forces."+strconv.Itoa(i)), f, place, i)
		}
	}
	return f
}

// addOwnForce gives one of an effect's forces to each emitter whose sparks it acts on.
func (w *World) addOwnForce(check checker, f *sim.Effect, place, index int) {
	// Its serial, which chooses its random stream, is far from those of the world's own forces.
	const firstSerial, serialsEach = 1 << 48, 1 << 20
	serial := firstSerial + serialsEach*uint64(place) + uint64(index)
	given := &givenEffect(f).Forces[index]
	own, err := w.compileForce(check.separate(), *given, serial, 0)
	if err != nil {
		check.include(err)
		return
	}
	*given = *givenForce(&own)
	if own.Custom {
		check.fail("func", "serves all spawnings, so it cannot have a shape, a motion or times in an effect; remove them")
	}
	for _, name := range given.Materials {
		if w.material(name).Kind != sim.Spark {
			check.fail("materials", "this force goes with each spawning, and so acts only on sparks; leave out %q", name)
		}
	}
	for i := range f.Emitters {
		if own.Only.Has(f.Emitters[i].Material) {
			f.Forces[i] = append(f.Forces[i], &own.Force)
		}
	}
}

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

// vec turns a vector half a turn about x, if the effect is turned over.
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
	lo := t.vec(r.Max)
	hi := t.vec(r.Min)
	lo.X = r.Min.X
	hi.X = r.Max.X
	return VecRange{lo, hi}
}

func (t translator) material(m Material) Material {
	m = m.withDefaults()
	m.Name = t.name(m.Name)
	if t.Gravity != nil {
		m.GravityScale = new(0.0)
	}
	for i, name := range m.PassThrough {
		m.PassThrough[i] = t.name(name)
	}
	for _, actions := range [...][]Action{m.OnDeath, m.OnHit} {
		for i := range actions {
			a := &actions[i]
			a.Material = t.name(a.Material)
			a.Become = t.name(a.Become)
			a.With = string(t.name(MaterialName(a.With)))
			a.Velocity = t.vecRange(a.Velocity)
			a.Spin = t.vecRange(a.Spin)
			a.Direction = t.vec(a.Direction)
		}
	}
	for i := 0; i < len(m.Rotation) && t.flips; i++ {
		m.Rotation[i] = Range{0 - m.Rotation[i].Max, 0 - m.Rotation[i].Min}
	}
	return m
}

// checkNames refuses a name in the effect's materials that no material has, since every step would fail on it.
func (t translator) checkNames(check checker, w *World) {
	for i := range t.Materials {
		m := givenMaterial(w.material(t.name(t.Materials[i].Name)))
		check := check.under("materials." + string(t.Materials[i].Name))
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
	f = f.clone()
	if f.Name != "" {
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
		f.Materials[i] = t.name(name)
		if !t.owns(name) {
			check.fail("materials."+strconv.Itoa(i), "the effect has no material named %q; its forces act only on its own", name)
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

// flipForce turns over a shared force that t.force returned, if the effect is turned over.
func (t translator) flipForce(f Force) Force {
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

// gravityForces returns the forces that stand for the effect's own gravity.
func (t translator) gravityForces() (forces []Force) {
	for i := range t.Materials {
		m := &t.Materials[i]
		if a := t.vec(valueOr(t.Gravity, Vec{})).Scale(valueOr(m.GravityScale, 1)); a != (Vec{}) {
			forces = append(forces, Force{Acceleration: &a, Materials: []MaterialName{t.name(m.Name)}})
		}
	}
	return forces
}

// duration returns the seconds from its start after which an emitter emits nothing.
func (e *Emitter) duration() (seconds float64) {
	stop := valueOr(e.Stop, math.Inf(1))
	if e.Rate > 0 || e.PerDistance > 0 {
		return stop
	}
	for _, b := range e.Bursts {
		if b.Every > 0 {
			return stop
		}
		seconds = max(seconds, b.Time)
	}
	return seconds
}
