package mote

import (
	"iter"
	"slices"

	"github.com/mote-engine/mote/internal/sim"
)

// Zone is a region that removes particles, changes their material, or only measures them.
// It catches every centre that crosses it, however thin it is. Its times count from when it is added.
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

// AddZone adds a zone, which acts from the next step on. The materials that it names must have been added.
func (w *World) AddZone(z Zone) (ZoneHandle, error) {
	if w.sim.Busy() {
		return ZoneHandle{}, ErrStepping
	}
	compiled, err := w.compileZone(z, 0, w.Time())
	if err != nil {
		return ZoneHandle{}, err
	}
	return ZoneHandle{ref[Zone]{w, w.sim.AddZone(compiled)}}, nil
}

// SetZone replaces a zone. It keeps its count of particles removed, and its times
// still count from when it was first added.
func (w *World) SetZone(h ZoneHandle, z Zone) error {
	old, err := findToChange(w, &w.sim.Zones, h.ref)
	if err != nil {
		return err
	}
	compiled, err := w.compileZone(z, h.id.Serial, old.Added)
	if err != nil {
		return err
	}
	w.sim.SetZone(old, compiled)
	return nil
}

// RemoveZone removes a zone. The particles that reported entering it report leaving it in the next step.
func (w *World) RemoveZone(h ZoneHandle) error {
	if _, err := findToChange(w, &w.sim.Zones, h.ref); err != nil {
		return err
	}
	w.sim.RemoveZone(h.id)
	return nil
}

// Zones yields every zone, in the order they were added. The loop may change the world.
func (w *World) Zones() iter.Seq2[ZoneHandle, Zone] {
	return func(yield func(ZoneHandle, Zone) bool) {
		for _, e := range slices.Clone(w.sim.Zones.Entries) {
			if !yield(ZoneHandle{ref[Zone]{w, e.Ref}}, givenZone(&e.Value).clone()) {
				return
			}
		}
	}
}

// FindZone returns the zone with a name, such as one that a scene gave it.
func (w *World) FindZone(name string) (ZoneHandle, error) {
	h, err := findNamed[Zone](w, &w.sim.Zones, "zone", name, func(z *sim.Zone) string { return z.Name })
	return ZoneHandle{h}, err
}

// Zone returns a zone as it was given, to read, or to change for [World.SetZone]; or [ErrGone].
func (w *World) Zone(h ZoneHandle) (Zone, error) {
	z, err := find(w, &w.sim.Zones, h.ref)
	if err != nil {
		return Zone{}, err
	}
	return givenZone(z).clone(), nil
}

func givenZone(z *sim.Zone) *Zone { return z.Source.(*Zone) }

func (z Zone) clone() Zone {
	z.In = cloneShape(z.In)
	z.Materials = slices.Clone(z.Materials)
	z.Stop = copied(z.Stop)
	z.Motion = z.Motion.clone()
	return z
}

// compileZone checks a zone. Serial is that of the zone that it replaces, or 0.
func (w *World) compileZone(z Zone, serial uint64, added float64) (sim.Zone, error) {
	check := w.checker()
	z = z.clone()
	compiled := sim.Zone{
		Source: &z, Name: z.Name, Shape: check.volume(z.In), Only: w.materialSet(check, z.Materials),
		Remove: z.Remove, Become: string(z.Become),
	}
	compiled.Schedule = compileSchedule(check, added, z.Start, z.Stop, &z.Motion, middle(compiled.Shape))
	if z.Become != "" {
		if m := w.checkMaterial(check, "become", z.Become); m != nil {
			w.checkFit(check, "become", m.Radius.Max)
		}
		if z.Remove {
			check.fail("become", "cannot be given together with remove; keep one")
		}
	}
	for i := range w.sim.Zones.Entries {
		if e := &w.sim.Zones.Entries[i]; z.Name != "" && e.Value.Name == z.Name && e.Serial != serial {
			check.fail("name", "there is a zone named %q already; choose another name", z.Name)
		}
	}
	z.In = check.withoutFile(z.In)
	return compiled, check.err()
}
