package mote

import (
	"cmp"
	"slices"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/motion"
	"github.com/mote-engine/mote/internal/probe"
)

// probes is what queries keep between calls. No answer depends on it.
type probes struct {
	edition uint64        // of the world, when the probes were reset
	all     []probe.Probe // of each store
	rows    []int32
	found   []location
	serials []uint64
}

// probe returns that of one of the stores.
func (w *World) probe(index int) *probe.Probe {
	p := &w.probes
	if p.edition != w.edition || len(p.all) != len(w.stores) {
		p.all = slices.Grow(p.all[:0], len(w.stores))[:len(w.stores)]
		for i, s := range w.stores {
			p.all[i].Reset(s)
		}
		p.edition = w.edition
	}
	return &p.all[index]
}

// ParticlesIn returns the particles whose centres are in a solid shape, in order of id: those of some
// materials, or without any, of all. The shape does not reach across an edge that wraps.
//
// The first few queries after particles have moved take a pass over them. Later ones use an index.
func (w *World) ParticlesIn(in Shape, materials ...MaterialName) ([]ParticleHandle, error) {
	check := w.checker()
	shape, only := check.volume(in), w.materialSet(check, materials)
	if err := check.err(); err != nil {
		return nil, err
	}
	found := w.gather(shape.Bounds(), only, shape.Contains)
	handles := make([]ParticleHandle, len(found))
	for i, at := range found {
		handles[i] = w.ParticleHandle(at.store.ID[at.row])
		w.locator.hint(at)
	}
	slices.SortFunc(handles, func(a, b ParticleHandle) int { return cmp.Compare(a.serial, b.serial) })
	return handles, nil
}

// gather returns the particles of some materials that are inside something within a box, until the next call.
func (w *World) gather(box fmath.Box, only motion.MaterialSet, inside func(fmath.Vec) bool) []location {
	p := &w.probes
	p.found = p.found[:0]
	for i, s := range w.stores {
		if !w.mayHave(s, only.Has) {
			continue
		}
		p.rows = w.probe(i).Within(box, p.rows[:0])
		for _, row := range p.rows {
			if only.Has(s.Material[row]) && inside(s.Pos.At(int(row))) {
				p.found = append(p.found, location{s, int(row)})
			}
		}
	}
	return p.found
}

// CollidersAt returns the colliders that a ball would overlap or lie inside, in the order they were added,
// whatever materials they are limited to. With a radius of 0, those are the solids that hold the point.
func (w *World) CollidersAt(center Vec, radius float64) ([]ColliderHandle, error) {
	check := w.checker()
	check.vec("center", center)
	if check.nonNegative("radius", radius); check.err() != nil {
		return nil, check.err()
	}
	serials := w.burying(center.inner())
	if radius > 0 {
		collide.View{Walls: w.walls()}.Within(center.inner(), radius, func(piece *collide.Piece, _ float64, _ fmath.Vec) bool {
			if piece.Collider != 0 {
				serials = append(serials, piece.Collider)
			}
			return true
		})
	}
	slices.Sort(serials)
	var handles []ColliderHandle
	for _, serial := range slices.Compact(serials) {
		handles = append(handles, ColliderHandle{w.colliders.refTo(w, serial)})
	}
	return handles, nil
}

// burying returns the serials of the solid colliders that a point is inside, until the next call.
func (w *World) burying(p fmath.Vec) []uint64 {
	w.probes.serials = w.probes.serials[:0]
	if !(collide.View{Walls: w.walls()}).Blocked(p, 0) {
		return w.probes.serials
	}
	for i := range w.colliders.entries {
		if e := &w.colliders.entries[i]; e.value.present && e.value.buries(w, p) {
			w.probes.serials = append(w.probes.serials, e.serial)
		}
	}
	return w.probes.serials
}

func (c *collider) buries(w *World, p fmath.Vec) bool {
	for at := range c.poses(w, 0) {
		if c.shape.Buries(at.Undo(p)) {
			return true
		}
	}
	return false
}
