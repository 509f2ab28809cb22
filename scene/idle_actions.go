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
	named := s.partnersByName()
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
	for i := range s.Colliders {
		c := &s.Colliders[i]
		warn(fmt.Sprint("colliders.", i), c.OnHit, func(with *partners) string { return with.whyNotStoppedBy(c) })
	}
	return warnings
}

// partners is all that one name under with stands for.
type partners struct {
	name      string
	material  *mote.Material
	colliders []*mote.Collider
	bounds    bool // It stands for walls of the bounds.
}

func (s *Scene) partnersByName() map[string]*partners {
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
	for i := range s.Colliders {
		with := entry(s.Colliders[i].Name)
		with.colliders = append(with.colliders, &s.Colliders[i])
	}
	delete(named, "")
	return named
}

func stops(c *mote.Collider, material mote.MaterialName) bool {
	return len(c.Materials) == 0 || slices.Contains(c.Materials, material)
}

// whyNotMetBy says why no particle of a material can meet the partners, or is empty if one can.
func (p *partners) whyNotMetBy(m *mote.Material) string {
	other := p.material
	switch {
	case p.bounds || slices.ContainsFunc(p.colliders, func(c *mote.Collider) bool { return stops(c, m.Name) }):
		return ""
	case other == nil && len(p.colliders) > 0:
		return fmt.Sprintf("the collider %q lets %q through; add that to its materials", p.name, m.Name)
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

// whyNotStoppedBy says why no hit on a collider can involve the partners, or is empty if one can.
func (p *partners) whyNotStoppedBy(c *mote.Collider) string {
	switch {
	case p.name == c.Name || p.material != nil && stops(c, p.material.Name):
		return ""
	case p.material != nil:
		return fmt.Sprintf("the collider lets %q through; add that to its materials", p.name)
	}
	return "only particles hit a collider; name a material"
}
