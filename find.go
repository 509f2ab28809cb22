package mote

import (
	"fmt"
	"slices"
)

// FindMaterial returns the index of a material in [World.Materials], which is what [Batch.Material] holds.
func (w *World) FindMaterial(name MaterialName) (uint16, error) {
	check := w.checker()
	if m := w.checkMaterial(check, "name", name); m != nil {
		return m.index, nil
	}
	return 0, check.err()
}

// FindCollider returns the first collider with a name, such as one that a scene gave it.
func (w *World) FindCollider(name string) (ColliderHandle, error) {
	h, err := w.colliders.named(w, "collider", name, func(p *collider) string { return p.Name })
	return ColliderHandle{h}, err
}

// Collider returns a collider as it was given, to read, or to change for [World.SetCollider]; or [ErrGone].
func (w *World) Collider(h ColliderHandle) (Collider, error) {
	p, err := w.colliders.get(w, h.ref)
	if err != nil {
		return Collider{}, err
	}
	return p.clone(), nil
}

// FindEmitter returns the first emitter with a name, such as one that a scene gave it.
func (w *World) FindEmitter(name string) (EmitterHandle, error) {
	h, err := w.emitters.named(w, "emitter", name, (*emitter).publicName)
	return EmitterHandle{h}, err
}

// Emitter returns an emitter as it was given, to read, or to change for [World.SetEmitter]; or [ErrGone].
func (w *World) Emitter(h EmitterHandle) (Emitter, error) {
	p, err := w.emitters.get(w, h.ref)
	if err != nil {
		return Emitter{}, err
	}
	return p.clone(), nil
}

// FindForce returns the first force with a name, such as one that a scene gave it.
func (w *World) FindForce(name string) (ForceHandle, error) {
	h, err := w.forces.named(w, "force", name, func(p *force) string { return p.Name })
	return ForceHandle{h}, err
}

// Force returns a force as it was given, to read, or to change for [World.SetForce]; or [ErrGone].
func (w *World) Force(h ForceHandle) (Force, error) {
	p, err := w.forces.get(w, h.ref)
	if err != nil {
		return Force{}, err
	}
	return p.clone(), nil
}

// FindZone returns the first zone with a name, such as one that a scene gave it.
func (w *World) FindZone(name string) (ZoneHandle, error) {
	h, err := w.zones.named(w, "zone", name, func(p *zone) string { return p.Name })
	return ZoneHandle{h}, err
}

// Zone returns a zone as it was given, to read, or to change for [World.SetZone]; or [ErrGone].
func (w *World) Zone(h ZoneHandle) (Zone, error) {
	p, err := w.zones.get(w, h.ref)
	if err != nil {
		return Zone{}, err
	}
	return p.clone(), nil
}

// publicName hides the emitters of spawned effects.
func (e *emitter) publicName() string {
	if e.effect != nil {
		return ""
	}
	return e.Name
}

func (r *registry[T]) named(w *World, kind, name string, nameOf func(*T) string) (ref[T], error) {
	for i := range r.entries {
		if e := &r.entries[i]; name != "" && nameOf(&e.value) == name {
			return ref[T]{w, e.serial, e.era}, nil
		}
	}
	const mostListed = 12
	var known []string
	for i := 0; i < len(r.entries) && len(known) < mostListed; i++ {
		if other := nameOf(&r.entries[i].value); other != "" && !slices.Contains(known, other) {
			known = append(known, other)
		}
	}
	advice := "none has a name"
	if len(known) > 0 {
		advice = fmt.Sprintf("use one of %q", known)
	}
	return ref[T]{}, &FieldError{Key: "name", Problem: fmt.Sprintf("there is no %s named %q; %s", kind, name, advice)}
}
