package mote

import (
	"slices"
	"strconv"

	"github.com/mote-engine/mote/internal/collide"
)

// passes reports whether either of two materials says that they pass through each other.
func (m *Material) passes(other *Material) bool {
	return slices.Contains(m.PassThrough, other.Name) || slices.Contains(other.PassThrough, m.Name)
}

// meetsParticles reports whether its particles can touch others at all.
func (m *Material) meetsParticles() bool { return m.Kind == Ball || m.Kind == Liquid }

// maxPassing is the length of one pass_through, and the number of materials that can take part in any.
const maxPassing = 1024

// checkPassing checks the key pass_through between a new or changed material and the others.
func (w *World) checkPassing(check checker, m *Material) {
	switch {
	case len(m.PassThrough) == 0 && !w.filtered:
		return
	case len(m.PassThrough) > 0 && !m.meetsParticles():
		check.fail("pass_through", "a %s meets no particles anyway; remove it. To pass a collider, give the collider materials", m.Kind)
		return
	case len(m.PassThrough) > maxPassing || len(w.materials) > maxPassing || len(w.materials) == maxPassing && w.material(m.Name) == nil:
		check.fail("pass_through", "works among at most %d materials; use fewer", maxPassing)
		return
	}
	all := []*Material{m}
	for i := range w.materials {
		if w.materials[i].Name != m.Name {
			all = append(all, &w.materials[i].Material)
		}
	}
	first := slices.IndexFunc(all[1:], func(o *Material) bool { return o.Kind == Liquid }) + 1
	for _, other := range all {
		ball, liquid := m, other
		if m.Kind == Liquid {
			ball, liquid = other, m
		}
		switch {
		case m.Kind == Liquid && other.Kind == Liquid && m.passes(other):
			check.fail("pass_through", "%q and %q are liquids, which always meet; remove it", m.Name, other.Name)
		case ball.Kind == Ball && liquid.Kind == Liquid && first > 0 && ball.passes(liquid) != ball.passes(all[first]):
			check.fail("pass_through", "%q passes through only one of the liquids %q and %q; name all liquids, or none", ball.Name, all[first].Name, liquid.Name)
		}
	}
}

// compileFilter returns which materials meet, and complains of the names that none has.
func (w *World) compileFilter(check checker) *collide.Filter {
	if !w.filtered {
		return nil
	}
	filter := new(collide.Filter)
	for i := range w.materials {
		m := &w.materials[i]
		for k, name := range m.PassThrough {
			if other := w.checkMaterial(check, "materials."+string(m.Name)+".pass_through."+strconv.Itoa(k), name); other != nil {
				filter.Exclude(m.index, other.index)
			}
		}
	}
	return filter
}
