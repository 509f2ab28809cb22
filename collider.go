package mote

import (
	"image/color"
	"iter"
	"slices"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/geom"
)

// Collider is a fixed obstacle.
type Collider struct {
	// Name identifies it to people.
	Name string `key:"name"`
	// Shape is its surface.
	Shape Shape `key:",inline,required"`
	// Restitution replaces the particle's own, from 0 to 1.
	Restitution *float64 `key:"restitution"`
	// Friction replaces the particle's own.
	Friction *float64 `key:"friction"`
	// OnHit is what happens to a particle as it hits.
	OnHit []Action `key:"on_hit,oneOrList"`
	// Color is the colour it is drawn in.
	Color *color.NRGBA `key:"color"`
}

// ColliderHandle refers to a collider in a world. The zero value refers to none.
type ColliderHandle struct{ ref }

// A collider is a Collider as a world holds it.
type collider struct {
	Collider
	shape *geom.Shape
}

// AddCollider adds a collider. Particles inside a solid one move out to its
// surface at the next step.
func (w *World) AddCollider(c Collider) (ColliderHandle, error) {
	compiled, err := w.compileCollider(c)
	if err != nil {
		return ColliderHandle{}, err
	}
	w.cover(compiled.shape)
	return ColliderHandle{w.colliders.add(w, compiled)}, nil
}

// SetCollider replaces a collider. It jumps to its new place without sweeping what lies between.
func (w *World) SetCollider(h ColliderHandle, c Collider) error {
	compiled, err := w.compileCollider(c)
	if err == nil {
		err = w.colliders.set(w, h.ref, compiled)
	}
	if err == nil {
		w.cover(compiled.shape)
	}
	return err
}

// cover notes that a collider now has that shape.
func (w *World) cover(shape *geom.Shape) {
	w.staleWalls = true
	switch {
	case !shape.Solid() || w.Len() == 0:
	case w.covered == fmath.Box{}:
		w.covered = shape.Bounds()
	default:
		w.covered = w.covered.Union(shape.Bounds())
	}
}

// RemoveCollider removes a collider.
func (w *World) RemoveCollider(h ColliderHandle) error {
	w.staleWalls = true
	return w.colliders.remove(w, h.ref)
}

// Colliders yields every collider, in the order they were added.
func (w *World) Colliders() iter.Seq2[ColliderHandle, Collider] {
	return func(yield func(ColliderHandle, Collider) bool) {
		for _, e := range slices.Clone(w.colliders.entries) {
			if !yield(ColliderHandle{ref{w, e.serial}}, e.value.clone()) {
				return
			}
		}
	}
}

func (w *World) compileCollider(c Collider) (collider, error) {
	check := w.checker()
	shape := compileShape(check, c.Shape)
	if _, ok := c.Shape.(Segment); ok && check.dims == 3 {
		check.fail("segment", "collides in 2 dimensions only; use a thin cylinder or a box")
	}
	if g, ok := c.Shape.(Grid); ok && check.err() == nil {
		c.Shape = g.withRows(check.files)
	}
	check.fraction("restitution", c.Restitution)
	check.friction("friction", valueOr(c.Friction, 0))
	checkActions(check, "on_hit", c.OnHit)
	return collider{Collider: c.clone(), shape: &shape}, check.err()
}

func (c Collider) clone() Collider {
	c.Shape, c.Restitution, c.Color = cloneShape(c.Shape), copied(c.Restitution), copied(c.Color)
	c.Friction = copied(c.Friction)
	c.OnHit = cloneActions(c.OnHit)
	return c
}
