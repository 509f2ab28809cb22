package mote

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/sim"
)

// A ref is the inside of every handle. T keeps a handle of one kind from being converted to another.
type ref[T any] struct {
	world *World
	id    sim.Ref
}

// describe is the String of a handle.
func (r ref[T]) describe(kind string) string {
	if r.world == nil {
		return "no " + kind
	}
	return kind + " " + strconv.FormatUint(r.id.Serial, 10)
}

// ParticleHandle refers to a particle in a world, wherever it moves in memory. Finding the particle takes constant
// time on average, however many there are. The zero value refers to none.
type ParticleHandle struct{ ref[Particle] }

func (h ParticleHandle) String() string { return h.describe("particle") }

// ID returns the particle's id. Ids count from 0 in order of creation and are never
// reused, unless [World.Restore] rewinds them.
func (h ParticleHandle) ID() uint64 { return h.id.Serial }

// ParticleHandle returns the handle of the particle with that id, as [Batch.ID] gives it.
// It does not check that the particle is alive.
func (w *World) ParticleHandle(id uint64) ParticleHandle {
	return ParticleHandle{ref[Particle]{w, w.sim.ParticleRef(id)}}
}

// ColliderHandle refers to a collider in a world. The zero value refers to none.
type ColliderHandle struct{ ref[Collider] }

func (h ColliderHandle) String() string { return h.describe("collider") }

// BodyHandle refers to a body in a world. The zero value refers to none.
type BodyHandle struct{ ref[Body] }

func (h BodyHandle) String() string { return h.describe("body") }

// JointHandle refers to a joint in a world. The zero value refers to none.
type JointHandle struct{ ref[Joint] }

func (h JointHandle) String() string { return h.describe("joint") }

// EmitterHandle refers to an emitter in a world. The zero value refers to none.
type EmitterHandle struct{ ref[Emitter] }

func (h EmitterHandle) String() string { return h.describe("emitter") }

// ForceHandle refers to a force in a world. The zero value refers to none.
type ForceHandle struct{ ref[Force] }

func (h ForceHandle) String() string { return h.describe("force") }

// ZoneHandle refers to a zone in a world. The zero value refers to none.
type ZoneHandle struct{ ref[Zone] }

func (h ZoneHandle) String() string { return h.describe("zone") }

// EffectHandle refers to one spawning of an effect. The zero value refers to none.
type EffectHandle struct{ ref[Effect] }

func (h EffectHandle) String() string { return h.describe("effect") }

// colliderHandle returns the handle for a serial in an event or a query, which may be that of the bounds or a body instead.
func (w *World) colliderHandle(serial uint64) ColliderHandle {
	if serial == 0 || serial > collide.BodySerials {
		return ColliderHandle{}
	}
	return ColliderHandle{ref[Collider]{w, w.sim.ColliderRef(serial)}}
}

func (w *World) bodyHandle(serial uint64) BodyHandle {
	return BodyHandle{ref[Body]{w, w.sim.BodyRef(serial)}}
}

// wallBodyHandle is colliderHandle for a body.
func (w *World) wallBodyHandle(serial uint64) BodyHandle {
	if serial <= collide.BodySerials {
		return BodyHandle{}
	}
	return w.bodyHandle(serial - collide.BodySerials)
}

// locate returns where a particle is stored, or ErrGone.
func (w *World) locate(h ParticleHandle) (sim.Location, error) {
	if h.world == w {
		if at, found := w.sim.Locate(h.id); found {
			return at, nil
		}
	}
	return sim.Location{}, ErrGone
}

// locateToChange is locate for a particle that is about to be changed.
func (w *World) locateToChange(h ParticleHandle) (sim.Location, error) {
	if w.sim.Busy() {
		return sim.Location{}, ErrStepping
	}
	return w.locate(h)
}

// find returns the part that a handle refers to, or ErrGone. It is valid until the registry changes.
func find[T, Part any](w *World, parts *sim.Registry[Part], h ref[T]) (*Part, error) {
	part := parts.Find(h.id)
	if part == nil || h.world != w {
		return nil, ErrGone
	}
	return part, nil
}

// findToChange is find for a part that is about to be changed.
func findToChange[T, Part any](w *World, parts *sim.Registry[Part], h ref[T]) (*Part, error) {
	if w.sim.Busy() {
		return nil, ErrStepping
	}
	return find(w, parts, h)
}

// findNamed returns the first part with a name, or an error that lists some of the names that there are.
func findNamed[T, Part any](w *World, parts *sim.Registry[Part], kind, name string, nameOf func(*Part) string) (ref[T], error) {
	const mostListed = 12
	for i := range parts.Entries {
		if e := &parts.Entries[i]; name != "" && nameOf(&e.Value) == name {
			return ref[T]{w, e.Ref}, nil
		}
	}
	var known []string
	for i := 0; i < len(parts.Entries) && len(known) < mostListed; i++ {
		if other := nameOf(&parts.Entries[i].Value); other != "" && !slices.Contains(known, other) {
			known = append(known, other)
		}
	}
	advice := "none has a name"
	if len(known) > 0 {
		advice = fmt.Sprintf("use one of %q", known)
	}
	return ref[T]{}, &FieldError{Key: "name", Problem: fmt.Sprintf("there is no %s named %q; %s", kind, name, advice)}
}
