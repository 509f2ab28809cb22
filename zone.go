package mote

import (
	"iter"
	"slices"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/motion"
)

// Zone is a region that removes particles, changes their material, or only measures them.
// It tests their centres at the end of each step. Its times count from when it is added.
type Zone struct {
	_ struct{}

	// Name heads its columns in the statistics.
	Name string `key:"name"`
	// In is its shape.
	In Shape `key:"in,required"`
	// Remove removes the particles in it.
	Remove bool `key:"remove" default:"false" excludes:"become"`
	// Become changes the particles in it to this material. They keep their ids.
	Become MaterialName `key:"become"`
	// Materials limits it to the particles of these.
	Materials []MaterialName `key:"materials,oneOrList"`
	// Start is when it appears, in seconds.
	Start float64 `key:"start" default:"0"`
	// Stop is when it vanishes, in seconds. Without it, never.
	Stop *float64 `key:"stop"`
	// Motion moves it.
	Motion Motion `key:"motion"`
}

// ZoneHandle refers to a zone in a world. The zero value refers to none.
type ZoneHandle struct{ ref[zone] }

func (h ZoneHandle) String() string { return h.describe("zone") }

// A zone is a Zone as a world holds it.
type zone struct {
	Zone
	presence
	shape   *collide.Shape
	only    motion.MaterialSet
	removed int64
}

// AddZone adds a zone.
func (w *World) AddZone(z Zone) (ZoneHandle, error) {
	if w.calling {
		return ZoneHandle{}, ErrStepping
	}
	compiled, err := w.compileZone(z, 0, w.Time())
	if err != nil {
		return ZoneHandle{}, err
	}
	return ZoneHandle{w.zones.add(w, compiled)}, nil
}

// SetZone replaces a zone. It keeps its count of particles removed, and its times
// still count from when it was first added.
func (w *World) SetZone(h ZoneHandle, z Zone) error {
	if w.calling {
		return ErrStepping
	}
	i, err := w.zones.find(w, h.ref)
	if err != nil {
		return err
	}
	old := &w.zones.entries[i].value
	compiled, err := w.compileZone(z, h.serial, old.added)
	if err == nil {
		compiled.removed = old.removed
		*old = compiled
	}
	return err
}

// RemoveZone removes a zone.
func (w *World) RemoveZone(h ZoneHandle) error { return w.zones.retire(w, h.ref) }

// Zones yields every zone, in the order they were added.
func (w *World) Zones() iter.Seq2[ZoneHandle, Zone] {
	return func(yield func(ZoneHandle, Zone) bool) {
		for _, e := range slices.Clone(w.zones.entries) {
			if !yield(ZoneHandle{ref[zone]{w, e.serial, e.era}}, e.value.clone()) {
				return
			}
		}
	}
}

func (z Zone) clone() Zone {
	z.In, z.Materials, z.Stop, z.Motion = cloneShape(z.In), slices.Clone(z.Materials), copied(z.Stop), z.Motion.clone()
	return z
}

func (w *World) compileZone(z Zone, serial uint64, added float64) (zone, error) {
	check := w.checker()
	compiled := zone{Zone: z.clone(), shape: check.volume(z.In), only: w.materialSet(check, z.Materials)}
	compiled.presence = newPresence(check, added, z.Start, z.Stop, &z.Motion, middle(compiled.shape))
	if z.Become != "" {
		if m := w.checkMaterial(check, "become", z.Become); m != nil {
			w.checkFit(check, "become", m.Radius.Max)
		}
		if z.Remove {
			check.fail("become", "cannot be given together with remove; keep one")
		}
	}
	for i := range w.zones.entries {
		if e := &w.zones.entries[i]; z.Name != "" && e.value.Name == z.Name && e.serial != serial {
			check.fail("name", "there is a zone named %q already; choose another name", z.Name)
		}
	}
	compiled.In = check.withoutFile(compiled.In)
	return compiled, check.err()
}
