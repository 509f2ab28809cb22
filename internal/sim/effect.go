package sim

import (
	"slices"

	"github.com/mote-engine/mote/internal/motion"
	"github.com/mote-engine/mote/internal/particles"
	"github.com/mote-engine/mote/internal/pose"
)

// Effect is a template of emitters and forces. It never changes, so copies of a world share it.
// An instance of it is a run of the world's emitters, one for each of its own, and has the Ref of the first.
type Effect struct {
	Source any

	Name     string
	Frame    pose.Pose         // Takes its origin to the world's, and its y to the world's way up.
	Emitters []Emitter         // As if it were spawned at time 0. It has none once it has been removed.
	Forces   [][]*motion.Force // Those that go with each emitter, likewise.
	Heirs    int               // How many of the first emitters are heirs.
	Duration float64           // The seconds after which it emits nothing.
}

// AddEffect adds an effect, or replaces the one that has its name.
func (w *World) AddEffect(f *Effect) {
	at := w.EffectIndex(f.Name)
	w.Effects = slices.Clone(w.Effects) // Copies of the world share the old list.
	if at == len(w.Effects) {
		w.Effects = append(w.Effects, nil)
	}
	w.Effects[at] = f
}

// EffectIndex returns the place in the list that the effect of a name has, had before it was removed, or would get.
func (s *State) EffectIndex(name string) int {
	if i := slices.IndexFunc(s.Effects, func(f *Effect) bool { return f.Name == name }); i >= 0 {
		return i
	}
	return len(s.Effects)
}

// Effect returns the effect of that name, or nil.
func (s *State) Effect(name string) *Effect {
	for _, f := range s.Effects {
		if f.Name == name && len(f.Emitters) > 0 {
			return f
		}
	}
	return nil
}

// poseOfParts returns the pose of an effect's parts when the effect is at a pose. Without an effect, that is the same.
func (f *Effect) poseOfParts(at pose.Pose) pose.Pose {
	if f == nil {
		return at
	}
	return at.After(&f.Frame)
}

// Spawn starts an instance of an effect, which has been scaled to suit the variation. On an error it adds no emitter.
func (w *World) Spawn(f *Effect, at PivotPose, variation particles.Variation) (Ref, error) {
	first, instance := len(w.Emitters.Entries), w.Emitters.Last+1
	for part := range f.Emitters {
		e := w.instantiate(f, part, w.Time())
		e.variation = variation
		e.instance = instance
		w.MoveEmitter(&e, at, true)
		if _, err := w.startEmitter(&e); err != nil {
			w.releaseStores(w.Emitters.Entries[first:])
			w.Emitters.Entries = w.Emitters.Entries[:first]
			return Ref{}, err
		}
	}
	return w.Emitters.Entries[first].Ref, nil
}

// instantiate returns one emitter of an instance that begins at some time. It has no pose yet.
func (w *World) instantiate(f *Effect, part int, time float64) Emitter {
	e := f.Emitters[part]
	e.Effect = f
	e.Part = part
	e.Added = time
	e.Window.Delay(time)
	e.Track.Delay(time)
	e.Stream.Since += time
	e.Stream.Window.Delay(time)
	e.Bursts = slices.Clone(e.Bursts)
	for i := range e.Bursts {
		e.Bursts[i].Time += time
	}
	if e.actsOnSparks() || e.MaxAlive > 0 {
		e.store = w.newStore()
	}
	return e
}

// actsOnSparks reports whether an emitter's sparks need it for as long as they live.
func (e *Emitter) actsOnSparks() bool { return e.Local || len(e.OwnForces()) > 0 }

// OwnForces returns the forces of its effect that act on its sparks alone.
func (e *Emitter) OwnForces() []*motion.Force {
	if e.Effect == nil {
		return nil
	}
	return e.Effect.Forces[e.Part]
}

// LeadsInstance reports whether it is the first emitter of an instance that has not been stopped.
func (e *Emitter) LeadsInstance() bool { return e.Effect != nil && e.Part == 0 && !e.stopped }

// Instance returns the emitters of an instance, or nil if it has finished or been stopped.
func (s *State) Instance(ref Ref) []Entry[Emitter] {
	first := s.Emitters.Find(ref)
	if first == nil || !first.LeadsInstance() {
		return nil
	}
	i, _ := s.Emitters.search(ref.Serial)
	return s.Emitters.Entries[i:][:len(first.Effect.Emitters)]
}

// StopEmitter makes an emitter of an instance cease for good.
func (s *State) StopEmitter(e *Emitter) {
	e.stopped = true
	e.Window.Stop = min(e.Window.Stop, s.Time())
	e.Stream.Window = e.Window
}

// removeFinishedEffects removes the instances that have finished. It runs once a step has been counted.
func (w *World) removeFinishedEffects() {
	if len(w.Effects) == 0 {
		return
	}
	all := w.Emitters.Entries
	kept := 0
	for i := 0; i < len(all); {
		parts := all[i : i+1]
		if f := all[i].Value.Effect; f != nil {
			parts = all[i : i+len(f.Emitters)]
		}
		switch {
		case w.hasFinished(parts):
			w.releaseStores(parts)
		case kept < i:
			kept += copy(all[kept:], parts)
		default:
			kept += len(parts)
		}
		i += len(parts)
	}
	clear(all[kept:])
	w.Emitters.Entries = all[:kept]
}

// hasFinished reports whether some emitters are an instance that has nothing more to emit or to act on.
func (w *World) hasFinished(parts []Entry[Emitter]) bool {
	const margin = 1e-3 // In steps. A burst on the border of two steps belongs to the later.
	first := &parts[0].Value
	if first.Effect == nil || !first.stopped && w.timeBefore(margin) <= first.Added+first.Effect.Duration {
		return false
	}
	for i := range parts {
		if e := &parts[i].Value; e.actsOnSparks() && e.store.Len() > 0 {
			return false
		}
	}
	return first.lineage() == 0 || !w.hasAncestors(first.instance)
}

func (w *World) releaseStores(parts []Entry[Emitter]) {
	for i := range parts {
		w.releaseStore(&parts[i].Value)
	}
}
