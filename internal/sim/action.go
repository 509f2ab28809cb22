package sim

import (
	"errors"
	"strconv"
	"strings"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/solver/ballistic"
)

// Action is what happens when a particle dies or hits something. It names materials and colliders,
// which may be added later, so the names are resolved with the tables.
type Action struct {
	Material        string // What to spawn, if anything.
	Count           int
	InheritVelocity float64
	Launcher        Launcher

	Remove, Stick bool
	Become        string
	With          string // Limits it to hits on a material, on colliders or on "bounds".
	MinSpeed      float64
}

// A spawner is the part of an Action that makes particles. A ballistic.Trigger holds its index in the tables.
type spawner struct {
	*Action
	material uint16
}

// A linker resolves the names in materials and colliders, and collects those that no material has.
type linker struct {
	*World
	missing []error
}

// linkNames fills in the filter and the reactions of the tables.
func (w *World) linkNames() {
	t := &w.tables
	l := linker{World: w}
	t.rules.Filter = l.filter()
	t.spawners = t.spawners[:0]
	t.withNames = t.withNames[:0]
	t.ballsReact = false
	env := &t.environment
	env.Materials = env.Materials[:0]
	for i := range w.Materials {
		m := &w.Materials[i]
		env.Materials = append(env.Materials, ballistic.Material{
			Restitution: m.Surface.Restitution, Friction: m.Surface.Friction, Report: m.Report,
			OnHit:   l.reactions("materials", m.Name, "on_hit", m.OnHit),
			OnDeath: l.reactions("materials", m.Name, "on_death", m.OnDeath),
		})
		t.ballsReact = t.ballsReact || m.Kind == Ball && len(m.OnHit) > 0
	}
	env.Colliders = nil
	i := -1
	for c := range w.Colliders.All() {
		i++
		if len(c.Value.OnHit) == 0 {
			continue
		}
		if env.Colliders == nil {
			env.Colliders = map[uint64][]ballistic.Reaction{}
		}
		env.Colliders[c.Serial] = l.reactions("colliders", strconv.Itoa(i), "on_hit", c.Value.OnHit)
		t.ballsReact = true
	}
	l.linkBodies()
	w.linkPartners()
	t.missingMaterials = errors.Join(l.missing...)
}

// linkBodies gives the bodies' walls their reactions, as if they were colliders.
func (l *linker) linkBodies() {
	env := &l.tables.environment
	i := -1
	for b := range l.Bodies.values() {
		i++
		if len(b.OnHit) == 0 {
			continue
		}
		if env.Colliders == nil {
			env.Colliders = map[uint64][]ballistic.Reaction{}
		}
		env.Colliders[b.wallSerial()] = l.reactions("bodies", strconv.Itoa(i), "on_hit", b.OnHit)
		l.tables.ballsReact = true
	}
}

// material returns the index of a material that is named under a key, or ballistic.None.
func (l *linker) material(name string, key ...string) int32 {
	if m := l.Material(name); m != nil {
		return int32(m.Index)
	}
	l.missing = append(l.missing, &Problem{Key: strings.Join(key, "."), Text: l.NoSuchMaterial(name)})
	return ballistic.None
}

// filter returns the table of which materials meet, or nil if all do.
func (l *linker) filter() *collide.Filter {
	if !l.Filtered {
		return nil
	}
	filter := new(collide.Filter)
	for i := range l.Materials {
		m := &l.Materials[i]
		for k, name := range m.PassThrough {
			if other := l.material(name, "materials", m.Name, "pass_through", strconv.Itoa(k)); other != ballistic.None {
				filter.Exclude(m.Index, uint16(other))
			}
		}
	}
	return filter
}

// reactions resolves the actions under the key section.owner.list.
func (l *linker) reactions(section, owner, list string, actions []Action) (reactions []ballistic.Reaction) {
	for i := range actions {
		a := &actions[i]
		r := ballistic.Reaction{
			Spawner: ballistic.None, Count: int64(a.Count), Become: ballistic.None, Remove: a.Remove, Stick: a.Stick,
			MinSpeed: a.MinSpeed, Filtered: a.With != "", Material: ballistic.None,
		}
		if a.Become != "" {
			r.Become = l.material(a.Become, section, owner, list, strconv.Itoa(i), "become")
		}
		if a.Material != "" {
			if material := l.material(a.Material, section, owner, list, strconv.Itoa(i), "material"); material != ballistic.None {
				r.Spawner = int32(len(l.tables.spawners))
				l.tables.spawners = append(l.tables.spawners, spawner{a, uint16(material)})
			}
		}
		if r.Filtered {
			r.Colliders = l.wallsNamed(a.With)
			if m := l.Material(a.With); m != nil {
				r.Material = int32(m.Index)
			}
		}
		reactions = append(reactions, r)
	}
	return reactions
}

// wallsNamed returns the serials of the colliders and the body with a name. That of the bounds is 0.
func (l *linker) wallsNamed(name string) (serials []uint64) {
	l.tables.withNames = append(l.tables.withNames, name)
	if name == "bounds" {
		serials = append(serials, 0)
	}
	for i := range l.Colliders.Entries {
		if c := &l.Colliders.Entries[i]; c.Value.Name == name {
			serials = append(serials, c.Serial)
		}
	}
	for b := range l.Bodies.values() {
		if b.Name == name {
			serials = append(serials, b.wallSerial())
		}
	}
	return serials
}
