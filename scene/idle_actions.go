package scene

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/mote-engine/mote"
)

// idleActions returns a warning for each action whose partner its owner can never meet.
// A partner that is not in the scene at all is an error of Build.
func (s *Scene) idleActions() (warnings []string) {
	walls := s.walls()
	named := s.partnersByName(walls)
	warn := func(owner string, actions []mote.Action, whyNot func(with *partners) string) {
		for i := range actions {
			with := named[actions[i].With]
			if with == nil || len(warnings) == maxErrors {
				continue
			}
			if reason := whyNot(with); reason != "" {
				warnings = append(warnings, fmt.Sprintf("%s.on_hit.%d.with: this action can never fire, since %s", owner, i, reason))
			}
		}
	}
	for i := range s.Materials {
		m := &s.Materials[i]
		warn("materials."+string(m.Name), m.OnHit, func(with *partners) string { return with.whyNotMetBy(m) })
	}
	for _, w := range walls {
		warn(w.key, w.onHit, func(with *partners) string { return with.whyNotStoppedBy(w) })
	}
	return warnings
}

// A wall is a collider or a body, which are alike to actions.
type wall struct {
	key, kind, name string
	materials       []mote.MaterialName
	onHit           []mote.Action
}

func (s *Scene) walls() (walls []*wall) {
	for i := range s.Colliders {
		c := &s.Colliders[i]
		walls = append(walls, &wall{fmt.Sprint("colliders.", i), "collider", c.Name, c.Materials, c.OnHit})
	}
	for i := range s.Bodies {
		b := &s.Bodies[i]
		walls = append(walls, &wall{fmt.Sprint("bodies.", i), "body", b.Name, b.Materials, b.OnHit})
	}
	return walls
}

// partners is all that one name under with stands for.
type partners struct {
	name     string
	material *mote.Material
	walls    []*wall
	bounds   bool // It stands for walls of the bounds.
}

func (s *Scene) partnersByName(walls []*wall) map[string]*partners {
	named := map[string]*partners{}
	entry := func(name string) *partners {
		if named[name] == nil {
			named[name] = &partners{name: name}
		}
		return named[name]
	}
	entry("bounds").bounds = s.Bounds != nil && (len(s.Bounds.Edge) == 0 || slices.Contains(s.Bounds.Edge, mote.EdgeWall))
	for i := range s.Materials {
		entry(string(s.Materials[i].Name)).material = &s.Materials[i]
	}
	for _, w := range walls {
		with := entry(w.name)
		with.walls = append(with.walls, w)
	}
	delete(named, "")
	return named
}

func (w *wall) stops(material mote.MaterialName) bool {
	return len(w.materials) == 0 || slices.Contains(w.materials, material)
}

// whyNotMetBy says why no particle of a material can meet the partners, or is empty if one can.
func (p *partners) whyNotMetBy(m *mote.Material) string {
	other := p.material
	switch {
	case p.bounds || slices.ContainsFunc(p.walls, func(w *wall) bool { return w.stops(m.Name) }):
		return ""
	case other == nil && len(p.walls) > 0:
		return fmt.Sprintf("the %s %q lets %q through; add that to its materials", p.walls[0].kind, p.name, m.Name)
	case other == nil:
		return "the scene has no bounds with walls"
	}
	switch kind := cmp.Or(other.Kind, mote.Ball); {
	case (kind == mote.Spark || kind == mote.Boid) && (m.Kind == mote.Spark || m.Kind == mote.Boid):
		return "sparks and boids never meet each other; make one of the two a ball"
	case kind == mote.Spark || kind == mote.Boid:
		return fmt.Sprintf("nothing feels a %s; give the action to %q, with %q", kind, other.Name, m.Name)
	case kind == mote.Liquid && other == m:
		return "a liquid does not meet itself"
	case slices.Contains(m.PassThrough, other.Name) || slices.Contains(other.PassThrough, m.Name):
		return fmt.Sprintf("%q and %q pass through each other; remove that pass_through", m.Name, other.Name)
	}
	return ""
}

// whyNotStoppedBy says why no hit on a wall can involve the partners, or is empty if one can.
func (p *partners) whyNotStoppedBy(w *wall) string {
	switch {
	case p.name == w.name || p.material != nil && w.stops(p.material.Name):
		return ""
	case p.material != nil:
		return fmt.Sprintf("the %s lets %q through; add that to its materials", w.kind, p.name)
	}
	return fmt.Sprintf("only particles set off the actions of a %s; name a material", w.kind)
}
