package session

import (
	"iter"
	"reflect"
	"slices"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/scene"
)

// A liveList is one of a scene's lists whose entries a running world can change.
type liveList interface {
	// field is its name in scene.Scene.
	field() string
	// match makes the world's entries those of s.
	match(s *scene.Scene) error
}

func (sim *simulation) liveLists() []liveList {
	w, s := sim.world, sim.scene
	return []liveList{
		newList(s, "Colliders", w.Colliders(), w.AddCollider, sim.setCollider, w.RemoveCollider),
		newList(s, "Forces", w.Forces(), w.AddForce, w.SetForce, w.RemoveForce),
		newList(s, "Emitters", w.Emitters(), w.AddEmitter, w.SetEmitter, w.RemoveEmitter),
		newList(s, "Zones", w.Zones(), w.AddZone, w.SetZone, w.RemoveZone),
	}
}

// setCollider sweeps a collider that is dragged as a whole, so that it pushes particles along.
func (sim *simulation) setCollider(h mote.ColliderHandle, c mote.Collider) error {
	if !sim.dragging {
		return sim.world.SetCollider(h, c)
	}
	for handle, given := range sim.world.Colliders() {
		if handle != h {
			continue
		}
		if offset, whole := shiftOf(given, c); whole && sim.world.MoveCollider(h, mote.Pose{Offset: offset}) == nil {
			return nil
		}
	}
	return sim.world.SetCollider(h, c)
}

// cosmetic is the fields of a scene that the world does not depend on. Vars are worked into the others.
var cosmetic = []string{"Title", "Description", "Vars", "Duration", "View"}

// become changes the running world to that of next, if it can do so without starting again.
func (sim *simulation) become(next *scene.Scene) bool {
	before, after := reflect.ValueOf(*sim.scene), reflect.ValueOf(*next)
	for field := range before.Type().Fields() {
		free := !field.IsExported() || slices.Contains(cosmetic, field.Name) ||
			slices.ContainsFunc(sim.lists, func(l liveList) bool { return l.field() == field.Name })
		if !free && !reflect.DeepEqual(before.FieldByIndex(field.Index).Interface(), after.FieldByIndex(field.Index).Interface()) {
			return false
		}
	}
	if !seemsSound(*next) {
		return false
	}
	parts := func(s *scene.Scene) []any { return []any{s.Colliders, s.Forces, s.Emitters, s.Zones} }
	if !reflect.DeepEqual(parts(sim.scene), parts(next)) {
		// Its past would not match the text. A drag changes it at every tick, so a mark waits until that is over.
		const settlingSteps = 6
		sim.timeline = timeline{next: sim.world.Steps() + settlingSteps}
	}
	for _, list := range sim.lists {
		if list.match(next) != nil {
			return false
		}
	}
	if !reflect.DeepEqual(sim.scene.View, next.View) && sim.look(next.View) != nil {
		return false
	}
	sim.scene = next
	return true
}

// seemsSound builds a scene without its crowds, which finds nearly every fault and is quick enough for a drag.
func seemsSound(s scene.Scene) bool {
	s.Particles = slices.DeleteFunc(slices.Clone(s.Particles), func(p mote.Placement) bool { return p.In != nil || p.File != "" })
	for i := range s.Particles {
		s.Particles[i].Count = nil
	}
	s.Emitters = slices.Clone(s.Emitters)
	for i := range s.Emitters {
		s.Emitters[i].Prewarm = min(s.Emitters[i].Prewarm, 0)
	}
	_, err := s.Build()
	return err == nil
}

type list[Entry, Handle any] struct {
	name    string
	entries []Entry
	handles []Handle
	add     func(Entry) (Handle, error)
	set     func(Handle, Entry) error
	remove  func(Handle) error
}

func newList[Entry, Handle any](s *scene.Scene, name string, built iter.Seq2[Handle, Entry],
	add func(Entry) (Handle, error), set func(Handle, Entry) error, remove func(Handle) error,
) liveList {
	l := &list[Entry, Handle]{name: name, add: add, set: set, remove: remove}
	l.entries = slices.Clone(l.in(s))
	for handle := range built {
		l.handles = append(l.handles, handle)
	}
	return l
}

func (l *list[Entry, Handle]) field() string { return l.name }

func (l *list[Entry, Handle]) in(s *scene.Scene) []Entry {
	return reflect.ValueOf(s).Elem().FieldByName(l.name).Interface().([]Entry)
}

func (l *list[Entry, Handle]) match(s *scene.Scene) error {
	wanted := l.in(s)
	for i := 0; i < max(len(wanted), len(l.entries)); {
		var err error
		switch same := i < min(len(wanted), len(l.entries)) && reflect.DeepEqual(l.entries[i], wanted[i]); {
		case same:
			i++
		case len(l.entries) > len(wanted):
			err = l.remove(l.handles[i])
			l.entries, l.handles = slices.Delete(l.entries, i, i+1), slices.Delete(l.handles, i, i+1)
		case i < len(l.entries):
			if err = l.set(l.handles[i], wanted[i]); err == nil {
				l.entries[i] = wanted[i]
			}
			i++
		default:
			var handle Handle
			if handle, err = l.add(wanted[i]); err == nil {
				l.entries, l.handles = append(l.entries, wanted[i]), append(l.handles, handle)
			}
			i++
		}
		if err != nil {
			return err
		}
	}
	return nil
}
