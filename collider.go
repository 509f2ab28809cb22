package mote

import (
	"image/color"
	"iter"
	"slices"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/motion"
)

// Collider is an obstacle. Its times count from when it is added.
type Collider struct {
	_ struct{}

	// Name identifies it to actions, and has the force on it measured.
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
	// Materials limits it to the particles of these. Others pass through it.
	Materials []MaterialName `key:"materials,oneOrList"`
	// Start is when it appears, in seconds, rounded to whole steps.
	Start float64 `key:"start" default:"0"`
	// Stop is when it vanishes, in seconds, rounded to whole steps. Without it, never.
	Stop *float64 `key:"stop"`
	// Motion moves it. It sweeps particles along, and nothing they do slows it.
	Motion Motion `key:"motion"`
	// Repeat makes a row of copies. Each further entry repeats all the copies so far, as for a board of pegs.
	Repeat []Repeat `key:"repeat,oneOrList"`
}

// ColliderHandle refers to a collider in a world. The zero value refers to none.
type ColliderHandle struct{ ref[collider] }

func (h ColliderHandle) String() string { return h.describe("collider") }

// A collider is a Collider as a world holds it.
type collider struct {
	Collider
	presence
	shape   *collide.Shape
	only    motion.MaterialSet
	offsets []fmath.Vec // of its copies
	present bool        // in the next step
	drive   drive
	force   Vec // in the last step
}

// AddCollider adds a collider. Particles inside a solid one move out to its
// surface at the next step.
func (w *World) AddCollider(c Collider) (ColliderHandle, error) {
	if w.calling {
		return ColliderHandle{}, ErrStepping
	}
	compiled, err := w.compileCollider(c, w.Time())
	if err != nil {
		return ColliderHandle{}, err
	}
	w.cover(&compiled)
	w.stale = true
	return ColliderHandle{w.colliders.add(w, compiled)}, nil
}

// SetCollider replaces a collider, and undoes [World.MoveCollider]. It jumps to its new place
// without sweeping what lies between. Its times still count from when it was first added.
func (w *World) SetCollider(h ColliderHandle, c Collider) error {
	if w.calling {
		return ErrStepping
	}
	i, err := w.colliders.find(w, h.ref)
	if err != nil {
		return err
	}
	compiled, err := w.compileCollider(c, w.colliders.entries[i].value.added)
	if err != nil {
		return err
	}
	w.cover(&compiled)
	return w.colliders.set(w, h.ref, compiled)
}

// cover notes that a collider has come or gone.
func (w *World) cover(c *collider) {
	if w.staleWalls = true; !c.present || !c.shape.Solid() || w.Len() == 0 {
		return
	}
	for at := range c.poses(w, 0) {
		if box := at.Around(c.shape.Bounds()); w.covered == (fmath.Box{}) {
			w.covered = box
		} else {
			w.covered = w.covered.Union(box)
		}
	}
}

// RemoveCollider removes a collider.
func (w *World) RemoveCollider(h ColliderHandle) error {
	err := w.colliders.retire(w, h.ref)
	w.staleWalls = w.staleWalls || err == nil
	return err
}

// Colliders yields every collider, as it was given, in the order they were added.
// [World.ColliderTransforms] tells where each is now.
func (w *World) Colliders() iter.Seq2[ColliderHandle, Collider] {
	return func(yield func(ColliderHandle, Collider) bool) {
		for _, e := range slices.Clone(w.colliders.entries) {
			if !yield(ColliderHandle{ref[collider]{w, e.serial, e.era}}, e.value.clone()) {
				return
			}
		}
	}
}

func (w *World) compileCollider(c Collider, added float64) (collider, error) {
	check := w.checker()
	shape := compileShape(check, c.Shape)
	if _, ok := c.Shape.(Segment); ok && check.dims == 3 {
		check.fail("segment", "collides in 2 dimensions only; use a thin cylinder or a box")
	}
	if shape.Kind == collide.Mesh {
		shape.Hollow = true // even a closed one is only its surface, and holds what is in it
	}
	c.Shape = check.withoutFile(c.Shape)
	check.fraction("restitution", c.Restitution)
	check.friction("friction", valueOr(c.Friction, 0))
	checkActions(check, "on_hit", c.OnHit)
	compiled := collider{Collider: c.clone(), shape: &shape, only: w.materialSet(check, c.Materials)}
	compiled.presence = newPresence(check, added, c.Start, c.Stop, &c.Motion, middle(&shape))
	if check.err() == nil {
		check.trackable(&compiled.track, w.config.Step)
		compiled.offsets, compiled.present = check.repeats(&compiled), compiled.presentAt(w)
	}
	return compiled, check.err()
}

func (c Collider) clone() Collider {
	c.Shape, c.Restitution, c.Color = cloneShape(c.Shape), copied(c.Restitution), copied(c.Color)
	c.Friction, c.Stop, c.Motion = copied(c.Friction), copied(c.Stop), c.Motion.clone()
	c.Materials, c.Repeat = slices.Clone(c.Materials), slices.Clone(c.Repeat)
	c.OnHit = cloneActions(c.OnHit)
	return c
}
