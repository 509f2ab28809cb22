package mote

import (
	"slices"
	"strconv"

	"github.com/mote-engine/mote/internal/solver/ballistic"
)

// Action is what happens when a particle's lifetime ends, or when it hits something.
// It may name materials that are added later, up to the next step.
type Action struct {
	_ struct{}

	// Material is what to spawn from the particle.
	Material MaterialName `key:"material"`
	// Count is how many to spawn.
	Count *int `key:"count" default:"1"`
	// InheritVelocity is the part of the particle's velocity that they take: after the bounce, for a hit.
	InheritVelocity float64 `key:"inherit_velocity" default:"0"`

	Launch

	// Remove removes the particle that hit.
	Remove bool `key:"remove" default:"false" excludes:"become,stick"`
	// Become changes the particle that hit to this material. It keeps its id.
	Become MaterialName `key:"become"`
	// Stick holds the particle where it hit, for the rest of its life.
	Stick bool `key:"stick" default:"false"`
	// With limits it to hits on the material or the colliders of this name, or on "bounds".
	// Give it to a collider's action that spawns, or what that spawns will hit and spawn in turn.
	With string `key:"with"`
	// MinSpeed limits it to hits that close at this speed or more, along the normal.
	MinSpeed float64 `key:"min_speed" default:"0"`
}

const (
	maxActions = 256 // in one list
	boundsName = "bounds"
)

func cloneActions(actions []Action) []Action {
	actions = slices.Clone(actions)
	for i := range actions {
		actions[i].Count = copied(actions[i].Count)
	}
	return actions
}

func checkActions(check checker, key string, actions []Action) {
	if len(actions) > maxActions {
		check.fail(key, "has %d actions; give at most %d", len(actions), maxActions)
		return
	}
	for i := range actions {
		actions[i].check(check.under(key+"."+strconv.Itoa(i)), key == "on_hit")
	}
}

func (a *Action) check(check checker, onHit bool) {
	a.compile(check)
	check.finite("inherit_velocity", a.InheritVelocity)
	check.nonNegative("min_speed", a.MinSpeed)
	check.nonNegative("count", float64(valueOr(a.Count, 1)))
	changes := a.Remove || a.Stick || a.Become != ""
	switch {
	case !onHit && (changes || a.With != "" || a.MinSpeed != 0):
		check.fail("", "can only spawn; remove, become, stick, with and min_speed belong in on_hit")
	case a.Material == "" && (!onHit || a.Count != nil || a.InheritVelocity != 0 || a.Launch != Launch{}):
		check.fail("material", "is missing; name the material to spawn")
	case a.Material == "" && !changes:
		check.fail("", "does nothing; give a material to spawn, or remove, become or stick")
	case a.Remove && (a.Stick || a.Become != ""):
		check.fail("remove", "cannot be given together with become or stick; keep one")
	}
}

// A spawner is the part of an Action that makes particles.
type spawner struct {
	material uint16
	count    int
	inherit  float64
	launcher launcher
}

// compileActions fills in the sky's reactions and the filter, and returns an error for the materials that are missing.
func (w *World) compileActions() error {
	t, check := &w.tables, w.checker()
	t.spawners, t.sky.Materials, t.sky.Colliders, t.ballsReact = t.spawners[:0], t.sky.Materials[:0], nil, false
	t.rules.Filter = w.compileFilter(check)
	for i := range w.materials {
		m, under := &w.materials[i], check.under("materials."+string(w.materials[i].Name))
		t.sky.Materials = append(t.sky.Materials, ballistic.Material{
			Restitution: m.Restitution, Friction: m.Friction, Report: m.Report,
			OnHit: w.reactions(under.under("on_hit"), m.OnHit), OnDeath: w.reactions(under.under("on_death"), m.OnDeath),
		})
		t.ballsReact = t.ballsReact || m.store == w.balls && len(m.OnHit) > 0
	}
	for i := range w.colliders.entries {
		if e := &w.colliders.entries[i]; len(e.value.OnHit) > 0 {
			if t.ballsReact = true; t.sky.Colliders == nil {
				t.sky.Colliders = map[uint64][]ballistic.Reaction{}
			}
			t.sky.Colliders[e.serial] = w.reactions(check.under("colliders."+strconv.Itoa(i)+".on_hit"), e.value.OnHit)
		}
	}
	return check.err()
}

func (w *World) reactions(check checker, actions []Action) (reactions []ballistic.Reaction) {
	index := func(check checker, key string, name MaterialName) int32 {
		if name != "" {
			if m := w.checkMaterial(check, key, name); m != nil {
				return int32(m.index)
			}
		}
		return ballistic.None
	}
	for i := range actions {
		a, check := &actions[i], check.under(strconv.Itoa(i))
		r := ballistic.Reaction{
			Spawner: ballistic.None, Count: int64(valueOr(a.Count, 1)), Become: index(check, "become", a.Become),
			Remove: a.Remove, Stick: a.Stick, MinSpeed: a.MinSpeed, Filtered: a.With != "", Material: ballistic.None,
		}
		if material := index(check, "material", a.Material); material != ballistic.None {
			r.Spawner = int32(len(w.tables.spawners))
			w.tables.spawners = append(w.tables.spawners, spawner{uint16(material), int(r.Count), a.InheritVelocity, a.compile(check)})
		}
		if m := w.material(MaterialName(a.With)); m != nil {
			r.Material = int32(m.index)
		}
		if r.Filtered {
			r.Colliders = w.wallsNamed(a.With)
		}
		reactions = append(reactions, r)
	}
	return reactions
}

// wallsNamed returns the serials of the colliders with a name; the bounds' is 0.
func (w *World) wallsNamed(name string) (serials []uint64) {
	if name == boundsName {
		serials = append(serials, 0)
	}
	for i := range w.colliders.entries {
		if e := &w.colliders.entries[i]; e.value.Name == name {
			serials = append(serials, e.serial)
		}
	}
	return serials
}
