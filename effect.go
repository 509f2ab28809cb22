package mote

import (
	"cmp"
	"fmt"
	"io/fs"
	"math"
	"slices"
	"strconv"

	"github.com/mote-engine/mote/internal/motion"
	"github.com/mote-engine/mote/internal/particles"
	"github.com/mote-engine/mote/internal/pose"
)

// EffectName identifies an effect within a world.
type EffectName string

// Effect is something to spawn many times: an explosion, a torch, a splash. Add it to a world once
// with [World.AddEffect], and then [World.Spawn] it. Package scene makes one from a scene or a .pex file.
type Effect struct {
	_ struct{}

	// Name identifies it. If it is empty, AddEffect makes one up.
	Name EffectName
	// Materials join the world as "NAME/material", and all its spawnings share them.
	// A name in the effect that none of them has is that of one of the world's own.
	Materials []Material
	// Emitters begin anew at each spawning. A MaxAlive counts the sparks of that emitter and that spawning alone.
	Emitters []Emitter
	// Forces act on its own materials. A force, acceleration, drag, turbulence or Func with no shape, motion or times is
	// like gravity: the same for all spawnings, however they are turned. Any other force goes with each spawning, and
	// acts on that one's sparks alone. It cannot act on other kinds of material, nor on those that an [Action] makes.
	Forces []Force
	// Gravity replaces the world's, for its materials.
	Gravity *Vec
	// Scale multiplies every length, and keeps times and densities: 100 takes an effect from metres to the pixels
	// of a game that has 100 to the metre. 0 means 1. For several sizes, add the effect under several names.
	Scale float64
	// Origin is the point of it that is put at a [Pose]'s Offset.
	Origin Vec
	// YAxis is the way up that it was made for. If the world's is the other, it is turned over, and so looks
	// the same. Without it, it is the world's.
	YAxis YAxis
	// Files is where its textures and grids are opened. Nil means the world's.
	Files fs.FS
}

// An effect is an Effect as a world holds it. It never changes, so copies of the world share it.
type effect struct {
	savedEffect
	frame    pose.Pose         // takes its origin to the world's, and its y to the world's way up
	emitters []emitter         // as if spawned at time 0
	forces   [][]*motion.Force // that go with each emitter, likewise
	lasts    float64           // seconds after which it emits nothing
}

// savedEffect is what is left of an Effect once its materials and shared forces have joined the world.
type savedEffect struct {
	Name     EffectName `key:"name"`
	Emitters []Emitter  `key:"emitters"`
	Forces   []Force    `key:"forces"` // one that is shared leaves a gap, without materials
	Origin   Vec        `key:"origin"`
	YAxis    YAxis      `key:"y_axis"`
}

// AddEffect readies an effect for [World.Spawn], and returns its name. On an error it adds nothing.
func (w *World) AddEffect(e Effect) (EffectName, error) {
	if w.calling {
		return "", ErrStepping
	}
	for n := len(w.effects); e.Name == ""; n++ {
		if name := EffectName(fmt.Sprint("effect", n)); w.effect(name) == nil {
			e.Name = name
		}
	}
	if check := w.checker(); e.Scale != 0 && !check.positive("scale", e.Scale) {
		return "", check.err()
	}
	e.YAxis = cmp.Or(e.YAxis, w.config.YAxis)
	e = e.scaled(w.config.Dimensions)
	if err := w.emptyCopy().install(&e); err != nil {
		return "", err
	}
	return e.Name, w.install(&e)
}

// emptyCopy returns a copy of the world without its particles.
func (w *World) emptyCopy() *World {
	return w.copyWith(func(s *particles.Store) *particles.Store { return particles.New(s.Dims, s == w.balls) })
}

func (w *World) effect(name EffectName) *effect {
	for _, f := range w.effects {
		if f.Name == name {
			return f
		}
	}
	return nil
}

// install adds an effect. On an error it leaves the world half changed.
func (w *World) install(e *Effect) error {
	check := w.checker()
	if w.effect(e.Name) != nil {
		check.fail("name", "there is an effect named %q already; choose another name", e.Name)
	}
	if check.vec("gravity", valueOr(e.Gravity, Vec{})); check.err() != nil {
		return check.err()
	}
	t := translator{Effect: e, flips: e.YAxis != w.config.YAxis}
	for i := range e.Materials {
		m := t.material(e.Materials[i])
		m.Texture = w.mount(e, m.Texture)
		_, err := w.AddMaterial(m)
		if e.Materials[i].Name == "" {
			err = &FieldError{Problem: "has no name; give one, for the emitters to use"}
		}
		check.under("materials." + cmp.Or(string(e.Materials[i].Name), strconv.Itoa(i))).adopt(err)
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
			_, err := w.AddForce(t.upright(f))
			check.adopt(err)
		} else {
			saved.Forces[i] = f
		}
	}
	for _, f := range t.weights() {
		_, err := w.AddForce(f)
		check.under("gravity").adopt(err)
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

// addEffect compiles the parts that go with each spawning.
func (w *World) addEffect(check checker, saved savedEffect, files fs.FS) {
	f := &effect{savedEffect: saved, frame: pose.Pose{Shift: saved.Origin.inner().Neg()}, forces: make([][]*motion.Force, len(saved.Emitters))}
	check.vec("origin", saved.Origin)
	if oneOf(check, "y_axis", saved.YAxis, YUp, YDown); saved.YAxis != w.config.YAxis {
		f.frame = new(pose.UpsideDown()).After(&f.frame)
	}
	if len(saved.Emitters) == 0 {
		check.fail("emitters", "are missing; an effect needs at least one")
	} else if max(len(saved.Emitters), len(saved.Forces)) > maxEffectParts {
		check.fail("", "has %d emitters and %d forces; give at most %d of each", len(saved.Emitters), len(saved.Forces), maxEffectParts)
		return
	}
	// Its grids are read from its own files, and its own way up.
	defer func(own Config) { w.config = own }(w.config)
	if w.config.YAxis = saved.YAxis; files != nil {
		w.config.Files = files
	}
	for i, given := range saved.Emitters {
		check := check.under("emitters." + strconv.Itoa(i))
		e, err := w.compileEmitter(given, 0, true)
		if check.adopt(err); err == nil && e.MaxAlive > 0 && w.materials[e.material].Kind != Spark {
			check.fail("max_alive", "counts only sparks in an effect; remove it, or emit a material of kind spark")
		}
		e.effect, e.part = f, i
		f.emitters, f.Emitters[i], f.lasts = append(f.emitters, e), e.Emitter, max(f.lasts, e.lasts())
	}
	for i := range saved.Forces {
		if len(saved.Forces[i].Materials) > 0 {
			w.addOwnForce(check.under("forces."+strconv.Itoa(i)), f, i)
		}
	}
	w.effects = append(slices.Clip(w.effects), f)
}

// addOwnForce gives one of an effect's forces to each emitter whose sparks it acts on.
func (w *World) addOwnForce(check checker, f *effect, index int) {
	const firstSeed, seedsEach = 1 << 48, 1 << 20 // clear of the serials of the world's own forces
	own, err := w.compileForce(f.Forces[index], firstSeed+seedsEach*uint64(len(w.effects))+uint64(index), 0)
	if check.adopt(err); err != nil {
		return
	}
	if f.Forces[index] = own.Force; own.Func != nil {
		check.fail("func", "serves all spawnings, so it cannot have a shape, a motion or times in an effect; remove them")
	}
	for _, name := range own.Materials {
		if w.material(name).Kind != Spark {
			check.fail("materials", "this force goes with each spawning, and so acts only on sparks; leave out %q", name)
		}
	}
	for i := range f.emitters {
		if own.compiled.Only.Has(f.emitters[i].material) {
			f.forces[i] = append(f.forces[i], &own.compiled)
		}
	}
}

// lasts returns the seconds from its start after which an emitter emits nothing.
func (e *Emitter) lasts() (seconds float64) {
	stop := valueOr(e.Stop, math.Inf(1))
	if e.Rate > 0 || e.PerDistance > 0 {
		return stop
	}
	for _, b := range e.Bursts {
		if seconds = max(seconds, b.Time); b.Every > 0 {
			return stop
		}
	}
	return seconds
}

// placed returns the pose of an effect's parts when the effect is at a pose. Without an effect, that is the same.
func (f *effect) placed(at pose.Pose) pose.Pose {
	if f == nil {
		return at
	}
	return at.After(&f.frame)
}
