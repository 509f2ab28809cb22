package mote

import (
	"cmp"
	"fmt"
	"io/fs"
	"iter"
	"math"
	"slices"
	"strings"

	"github.com/mote-engine/mote/internal/particles"
	"github.com/mote-engine/mote/internal/sim"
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
	// acts on that one's sparks alone, those that an [Action] makes included. It cannot act on other kinds of material.
	Forces []Force
	// Gravity replaces the world's, for its materials.
	Gravity *Vec
	// Scale multiplies every length, and keeps times and densities: 100 takes an effect from metres to the pixels
	// of a game that has 100 to the metre. 0 means 1. A [Variation] scales one spawning.
	Scale float64
	// Origin is the point of it that is put at a [Pose]'s Offset.
	Origin Vec
	// YAxis is the way up that it was made for. If the world's is the other, it is turned over, and so looks
	// the same. Without it, it is the world's.
	YAxis YAxis
	// Files is where its textures and grids are opened. Nil means the world's.
	Files fs.FS
}

// AddEffect readies an effect for [World.Spawn], and returns its name. It stays until [World.RemoveEffect].
// On an error it adds nothing.
func (w *World) AddEffect(e Effect) (EffectName, error) {
	if w.sim.Busy() {
		return "", ErrStepping
	}
	for n := len(w.sim.Effects); e.Name == ""; n++ {
		if name := fmt.Sprint("effect", n); w.sim.EffectIndex(name) == len(w.sim.Effects) {
			e.Name = EffectName(name)
		}
	}
	if check := w.checker(); e.Scale != 0 && !check.positive("scale", e.Scale) {
		return "", check.err()
	}
	e.YAxis = cmp.Or(e.YAxis, w.config.YAxis)
	e = e.scaled(w.config.Dimensions)
	trial := &World{sim: w.sim.EmptyCopy(), config: w.config}
	defer trial.sim.ReleaseWalls()
	if err := trial.install(&e); err != nil {
		return "", err
	}
	return e.Name, w.install(&e)
}

// Spawn starts an effect at a pose. It needs no tidying up: it goes away once it has finished, and one
// that emits for ever runs until [World.StopEffect]. It is cheap unless an emitter has a Prewarm, which runs now.
func (w *World) Spawn(name EffectName, at Pose) (EffectHandle, error) {
	return w.SpawnVaried(name, at, Variation{})
}

// SpawnVaried is [World.Spawn] with a tint or a scale of the spawning's own.
func (w *World) SpawnVaried(name EffectName, at Pose, v Variation) (EffectHandle, error) {
	if w.sim.Busy() {
		return EffectHandle{}, ErrStepping
	}
	check := w.checker()
	f := w.sim.Effect(string(name))
	if f == nil {
		check.fail("", "there is no effect named %q; add it first", name)
		return EffectHandle{}, check.err()
	}
	variation := particles.Variation{Tint: particles.PackTint(v.Tint), Scale: float32(v.Scale)}
	if variation.Scale == 0 && v.Scale != 0 {
		variation.Scale = math.SmallestNonzeroFloat32 // It is too small, and must not pass for none.
	}
	if f = w.variedEffect(check, f, variation.Scale); f == nil {
		return EffectHandle{}, check.err()
	}
	target := at.compileFor(check, f)
	if err := check.err(); err != nil {
		return EffectHandle{}, err
	}
	id, err := w.sim.Spawn(f, target, variation)
	if err != nil {
		return EffectHandle{}, publicError(err)
	}
	return EffectHandle{ref[Effect]{w, id}}, nil
}

// RemoveEffect removes an effect with its spawnings, every particle of its own materials, and the forces that act on those alone.
// The materials stay in [World.Materials], and an effect that is then added under the same name replaces them, though not their kinds.
func (w *World) RemoveEffect(name EffectName) error {
	if w.sim.Busy() {
		return ErrStepping
	}
	f := w.sim.Effect(string(name))
	if f == nil {
		return &FieldError{Problem: fmt.Sprintf("there is no effect named %q", name)}
	}
	own := make([]bool, len(w.sim.Materials))
	for i := range own {
		// It is that of the effect with the longest name that it begins with.
		material, owner := w.sim.Materials[i].Name, ""
		for _, other := range w.sim.Effects {
			if strings.HasPrefix(material, other.Name+"/") && len(other.Name) > len(owner) {
				owner = other.Name
			}
		}
		own[i] = owner == f.Name
	}
	w.sim.RemoveEffect(f, removedEffect(name), own)
	return nil
}

// Playing reports whether a spawning has more to emit, or sparks that move with it, and has not been
// stopped. Once it is not playing its handle is gone, though its particles may live on.
func (w *World) Playing(h EffectHandle) bool { return h.world == w && w.sim.Instance(h.id) != nil }

// Effects yields every spawning that is playing, with its effect's name, in the order they were spawned.
// The loop may change the world.
func (w *World) Effects() iter.Seq2[EffectHandle, EffectName] {
	return func(yield func(EffectHandle, EffectName) bool) {
		for _, e := range slices.Clone(w.sim.Emitters.Entries) {
			if e.Value.LeadsInstance() && !yield(EffectHandle{ref[Effect]{w, e.Ref}}, EffectName(e.Value.Effect.Name)) {
				return
			}
		}
	}
}

// MoveEffect takes a spawning to a pose, as [World.MoveEmitter] does. Its forces go with it.
func (w *World) MoveEffect(h EffectHandle, to Pose) error {
	emitters, err := w.emittersToChange(h)
	if err != nil {
		return err
	}
	check := w.checker()
	target := to.compileFor(check, emitters[0].Value.Effect)
	if err := check.err(); err != nil {
		return err
	}
	for i := range emitters {
		w.sim.MoveEmitter(&emitters[i].Value, target, to.Jump)
	}
	return nil
}

// StopEffect makes a spawning cease to emit. Its particles live on.
func (w *World) StopEffect(h EffectHandle) error {
	emitters, err := w.emittersToChange(h)
	for i := range emitters {
		w.sim.StopEmitter(&emitters[i].Value)
	}
	return err
}

// emittersToChange returns the emitters of a spawning that is about to be changed.
func (w *World) emittersToChange(h EffectHandle) ([]sim.Entry[sim.Emitter], error) {
	if w.sim.Busy() {
		return nil, ErrStepping
	}
	if !w.Playing(h) {
		return nil, ErrGone
	}
	return w.sim.Instance(h.id), nil
}

// compileFor is compile for the pose of an effect, whose pivot is given in the effect's own terms.
func (p *Pose) compileFor(check checker, f *sim.Effect) sim.PivotPose {
	target := p.compile(check, givenEffect(f).Origin.inner())
	target.Pivot = f.Frame.Apply(target.Pivot)
	if p.At != nil {
		target.Offset = p.At.inner().Sub(target.Pivot)
	}
	return target
}

func givenEffect(f *sim.Effect) *savedEffect { return f.Source.(*savedEffect) }
