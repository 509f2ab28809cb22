package mote

import (
	"iter"
	"slices"
)

// EffectHandle refers to one spawning of an effect. The zero value refers to none.
type EffectHandle struct{ ref[effect] }

func (h EffectHandle) String() string { return h.describe("effect") }

// Spawn starts an effect at a pose. It needs no tidying up: it goes away once it has finished, and one
// that emits for ever runs until [World.StopEffect]. It is cheap unless an emitter has a Prewarm, which runs now.
func (w *World) Spawn(name EffectName, at Pose) (EffectHandle, error) {
	if w.calling {
		return EffectHandle{}, ErrStepping
	}
	f, check := w.effect(name), w.checker()
	if f == nil {
		check.fail("", "there is no effect named %q; add it first", name)
		return EffectHandle{}, check.err()
	}
	to, first := f.compilePose(check, &at), len(w.emitters.entries)
	if err := check.err(); err != nil {
		return EffectHandle{}, err
	}
	for part := range f.emitters {
		e := w.spawned(f, part, w.Time())
		e.random = w.random(emitterStreams, w.emitters.last+1)
		if w.aim(&e, to, true); e.Prewarm > 0 {
			if err := w.prewarm(&e); err != nil {
				w.release(&e)
				w.dismiss(w.emitters.entries[first:])
				w.emitters.entries = w.emitters.entries[:first]
				return EffectHandle{}, err
			}
		}
		w.emitters.add(w, e)
	}
	return EffectHandle{ref[effect](w.emitters.refTo(w, w.emitters.entries[first].serial))}, nil
}

func (f *effect) compilePose(check checker, p *Pose) placing {
	to := p.compile(check, f.Origin.inner())
	to.pivot = f.frame.Apply(to.pivot)
	return to
}

// spawned returns an emitter of an effect that begins at some time, yet to be aimed.
func (w *World) spawned(f *effect, part int, time float64) emitter {
	e := f.emitters[part]
	e.added, e.flow.Since, e.bursts = time, e.flow.Since+time, slices.Clone(e.bursts)
	e.window.Delay(time)
	e.flow.Window.Delay(time)
	e.track.Delay(time)
	for i := range e.bursts {
		e.bursts[i].Time += time
	}
	if e.holds() || e.MaxAlive > 0 {
		e.own = w.newStore()
	}
	return e
}

// holds reports whether an emitter's sparks need it for as long as they live.
func (e *emitter) holds() bool { return e.carries() || len(e.ownForces()) > 0 }

// spawning returns the emitters of a spawning that is playing. Its handle is that of the first, and the others follow.
func (w *World) spawning(h EffectHandle) ([]entry[emitter], error) {
	i, err := w.emitters.find(w, ref[emitter](h.ref))
	if err != nil || w.emitters.entries[i].value.stopped {
		return nil, ErrGone
	}
	return w.emitters.entries[i:][:len(w.emitters.entries[i].value.effect.emitters)], nil
}

// Playing reports whether a spawning has more to emit, or sparks that move with it, and has not been
// stopped. Once it is not playing its handle is gone, though its particles may live on.
func (w *World) Playing(h EffectHandle) bool {
	_, err := w.spawning(h)
	return err == nil
}

// Effects yields every spawning that is playing, with its effect's name, in the order they were spawned.
func (w *World) Effects() iter.Seq2[EffectHandle, EffectName] {
	return func(yield func(EffectHandle, EffectName) bool) {
		for _, e := range slices.Clone(w.emitters.entries) {
			if v := &e.value; v.effect != nil && v.part == 0 && !v.stopped && !yield(EffectHandle{ref[effect]{w, e.serial, e.era}}, v.effect.Name) {
				return
			}
		}
	}
}

// MoveEffect takes a spawning to a pose, as [World.MoveEmitter] does. Its forces go with it.
func (w *World) MoveEffect(h EffectHandle, to Pose) error {
	if w.calling {
		return ErrStepping
	}
	parts, err := w.spawning(h)
	if err != nil {
		return err
	}
	check := w.checker()
	target := parts[0].value.effect.compilePose(check, &to)
	if err := check.err(); err != nil {
		return err
	}
	for i := range parts {
		w.aim(&parts[i].value, target, to.Jump)
	}
	return nil
}

// StopEffect makes a spawning cease to emit. Its particles live on.
func (w *World) StopEffect(h EffectHandle) error {
	if w.calling {
		return ErrStepping
	}
	parts, err := w.spawning(h)
	for i := range parts {
		parts[i].value.stop(w)
	}
	return err
}

func (e *emitter) stop(w *World) {
	e.stopped, e.window.Stop = true, min(e.window.Stop, w.Time())
	e.flow.Window = e.window
}

// retireEffects removes the spawnings that have finished, once a step has been counted.
func (w *World) retireEffects() {
	all, kept := w.emitters.entries, 0
	if len(w.effects) == 0 || len(all) == 0 || all[0].serial == 0 { // that is a prewarm's
		return
	}
	for i := 0; i < len(all); {
		parts := all[i : i+1]
		if f := all[i].value.effect; f != nil {
			parts = all[i : i+len(f.emitters)]
		}
		switch {
		case w.finished(parts):
			w.dismiss(parts)
		case kept < i:
			kept += copy(all[kept:], parts)
		default:
			kept += len(parts)
		}
		i += len(parts)
	}
	clear(all[kept:])
	w.emitters.entries = all[:kept]
}

func (w *World) finished(parts []entry[emitter]) bool {
	const late = 1e-3 // steps; a burst on the border of two belongs to the later
	first := &parts[0].value
	if first.effect == nil || !first.stopped && w.timeLess(late) <= first.added+first.effect.lasts {
		return false
	}
	for i := range parts {
		if e := &parts[i].value; e.holds() && e.own.Len() > 0 {
			return false
		}
	}
	return true
}

func (w *World) dismiss(parts []entry[emitter]) {
	for i := range parts {
		w.release(&parts[i].value)
	}
}
