package mote

import (
	"image/color"
	"iter"
	"slices"
	"strconv"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/sim"
)

// Collider is an obstacle. Its times count from when it is added.
type Collider struct {
	_ struct{}

	// Name identifies it to actions, and has the force and the torque on it measured.
	Name string `key:"name"`
	// Shape is its surface.
	Shape Shape `key:",inline,required"`
	// Restitution replaces the particle's own, from 0 to 1.
	Restitution *float64 `key:"restitution"`
	// Friction replaces the particle's own.
	Friction *float64 `key:"friction"`
	// SurfaceVelocity makes it a belt: its surface slides at the part of this vector that lies along it, and drags by friction.
	SurfaceVelocity Vec `key:"surface_velocity"`
	// OneWay makes it stop only what comes from the side that this vector points to.
	OneWay Vec `key:"one_way"`
	// OnHit is what happens to a particle as it hits.
	OnHit []Action `key:"on_hit,oneOrList"`
	// Color is the colour it is drawn in.
	Color *color.NRGBA `key:"color"`
	// Materials limits it to the particles of these. Others pass through it, and so do bodies.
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

// AddCollider adds a collider. Particles inside a solid one move out to a free place at the next step, without crossing
// an older wall. Any that has none is removed, with [CauseBuried]. The materials that limit it must have been added.
func (w *World) AddCollider(c Collider) (ColliderHandle, error) {
	if w.sim.Busy() {
		return ColliderHandle{}, ErrStepping
	}
	compiled, err := w.compileCollider(c, w.Time())
	if err != nil {
		return ColliderHandle{}, err
	}
	return ColliderHandle{ref[Collider]{w, w.sim.AddCollider(compiled)}}, nil
}

// SetCollider replaces a collider, and undoes [World.MoveCollider]. It jumps to its new place
// without sweeping what lies between. Its times still count from when it was first added.
func (w *World) SetCollider(h ColliderHandle, c Collider) error {
	old, err := findToChange(w, &w.sim.Colliders, h.ref)
	if err != nil {
		return err
	}
	compiled, err := w.compileCollider(c, old.Added)
	if err != nil {
		return err
	}
	w.sim.SetCollider(h.id, compiled)
	return nil
}

// RemoveCollider removes a collider. Particles that are stuck to it stay where they are.
func (w *World) RemoveCollider(h ColliderHandle) error {
	if _, err := findToChange(w, &w.sim.Colliders, h.ref); err != nil {
		return err
	}
	w.sim.RemoveCollider(h.id)
	return nil
}

// Colliders yields every collider, as it was given, in the order they were added. The loop may change the world.
// [World.ColliderTransforms] tells where each is now.
func (w *World) Colliders() iter.Seq2[ColliderHandle, Collider] {
	return func(yield func(ColliderHandle, Collider) bool) {
		entries := make([]sim.Entry[sim.Collider], 0, w.sim.Colliders.Len())
		for e := range w.sim.Colliders.All() {
			entries = append(entries, *e)
		}
		for i := range entries {
			if e := &entries[i]; !yield(ColliderHandle{ref[Collider]{w, e.Ref}}, w.currentCollider(&e.Value)) {
				return
			}
		}
	}
}

// FindCollider returns the first collider with a name, such as one that a scene gave it.
func (w *World) FindCollider(name string) (ColliderHandle, error) {
	h, err := findNamed[Collider](w, &w.sim.Colliders, "collider", name, func(c *sim.Collider) string { return c.Name })
	return ColliderHandle{h}, err
}

// Collider returns a collider as it was given, to read, or to change for [World.SetCollider]; or [ErrGone].
// A grid has the cells that it has now, which takes a pass over them all: [World.Cell] reads one.
func (w *World) Collider(h ColliderHandle) (Collider, error) {
	c, err := find(w, &w.sim.Colliders, h.ref)
	if err != nil {
		return Collider{}, err
	}
	return w.currentCollider(c), nil
}

// MoveCollider sweeps a collider to a pose during the next [World.Step], or evenly over the seconds of the
// next [World.Advance], by the shortest turn. It strikes and drags particles on the way, and then rests until
// it is moved again. The copies of a repeated collider move as one. One that has a [Motion] cannot be moved.
func (w *World) MoveCollider(h ColliderHandle, to Pose) error {
	c, err := findToChange(w, &w.sim.Colliders, h.ref)
	if err != nil {
		return err
	}
	check := w.checker()
	target := to.compile(check, middle(c.Shape))
	if c.Track.Moves() {
		check.fail("motion", "moves this collider already; remove it to move the collider by hand")
	}
	if err := check.err(); err != nil {
		return err
	}
	w.sim.MoveCollider(h.id, target, to.Jump)
	return nil
}

// ColliderTransforms yields the moves that take a collider's shape to where it is now, for drawing:
// one for each copy and for each part that comes in at an edge that wraps, and none while it is absent or once it is gone.
func (w *World) ColliderTransforms(h ColliderHandle) iter.Seq[Transform] { return w.transforms(h, 0) }

func (w *World) transforms(h ColliderHandle, lag float64) iter.Seq[Transform] {
	return func(yield func(Transform) bool) {
		found, err := find(w, &w.sim.Colliders, h.ref)
		if err != nil || !w.sim.IsDue(found) {
			return
		}
		c := *found // The loop may change the world.
		for at := range c.VisiblePoses(&w.sim.State, lag) {
			if !yield(transformOf(&at)) {
				return
			}
		}
	}
}

// InterpolatedTransforms is [World.ColliderTransforms] at [World.InterpolatedTime].
func (w *World) InterpolatedTransforms(h ColliderHandle) iter.Seq[Transform] {
	return w.transforms(h, w.sim.Lag())
}

// Repeat is a row of copies of a collider. Each copy spins about its own pivot.
type Repeat struct {
	_ struct{}

	// Count is the number in the row, the first included.
	Count int `key:"count,required"`
	// Offset leads from each to the next.
	Offset Vec `key:"offset,required"`
}

func givenCollider(c *sim.Collider) *Collider { return c.Source.(*Collider) }

func (w *World) compileCollider(c Collider, added float64) (sim.Collider, error) {
	check := w.checker()
	c = c.clone()
	shape := compileShape(check, c.Shape)
	if _, ok := c.Shape.(Segment); ok && check.dims == 3 {
		check.fail("segment", "collides in 2 dimensions only; use a thin cylinder or a box")
	}
	if shape.Kind == collide.Mesh {
		shape.Hollow = true // Even a closed one is only its surface, and holds what is in it.
	}
	c.Shape = check.withoutFile(c.Shape)
	check.fraction("restitution", c.Restitution)
	check.friction("friction", valueOr(c.Friction, 0))
	check.vec("surface_velocity", c.SurfaceVelocity)
	check.vec("one_way", c.OneWay)
	compiled := sim.Collider{
		Traits: collide.Traits{Belt: c.SurfaceVelocity.inner()},
		Source: &c, Name: c.Name, Shape: &shape, Surface: wallSurface(c.Restitution, c.Friction),
		OnHit:    compileActions(check, "on_hit", c.OnHit),
		Only:     w.materialSet(check, c.Materials),
		Schedule: compileSchedule(check, added, c.Start, c.Stop, &c.Motion, middle(&shape)),
	}
	if c.OneWay != (Vec{}) {
		compiled.Traits.OneWay, _ = c.OneWay.inner().Unit()
	}
	if check.err() == nil {
		check.trackable(&compiled.Track, w.config.Step)
		compiled.Offsets = compileRepeats(check, c.Repeat, &compiled)
	}
	return compiled, check.err()
}

func (c Collider) clone() Collider {
	c.Shape = cloneShape(c.Shape)
	c.Restitution = copied(c.Restitution)
	c.Color = copied(c.Color)
	c.Friction = copied(c.Friction)
	c.Stop = copied(c.Stop)
	c.Motion = c.Motion.clone()
	c.Materials = slices.Clone(c.Materials)
	c.Repeat = slices.Clone(c.Repeat)
	c.OnHit = cloneActions(c.OnHit)
	return c
}

const (
	maxRepeats = 8
	maxCopies  = 100_000
	// maxSpinningCopies is lower, since every particle near any of them looks at each.
	maxSpinningCopies = 1000
	// maxRepeatedPieces bounds the segments and faces of all the copies.
	maxRepeatedPieces = 1_000_000
)

// compileRepeats checks the key repeat of a collider, and returns the offsets of its copies.
func compileRepeats(check checker, repeats []Repeat, of *sim.Collider) []fmath.Vec {
	offsets := []fmath.Vec{{}}
	if len(repeats) == 0 {
		return offsets
	}
	if len(repeats) > maxRepeats {
		check.fail("repeat", "has %d entries; give at most %d", len(repeats), maxRepeats)
		return nil
	}
	most := max(1, min(maxCopies, maxRepeatedPieces/max(1, of.Shape.Pieces())))
	if of.Track.Turns() {
		most = min(most, maxSpinningCopies)
	}
	for i, r := range repeats {
		check := check.under("repeat." + strconv.Itoa(i))
		switch n := len(offsets); {
		case !check.vec("offset", r.Offset):
		case r.Count < 1:
			check.fail("count", "%d is too few; give 1 or more", r.Count)
		case r.Count > most/n:
			check.fail("count", "makes %.0f copies in all; this collider can have at most %d", float64(r.Count)*float64(n), most)
		case r.Count > 1 && r.Offset == Vec{}:
			check.fail("offset", "is zero, which puts every copy in one place; give the step from one to the next")
		default:
			for k := 1; k < r.Count; k++ {
				for _, first := range offsets[:n] {
					offsets = append(offsets, first.AddScaled(r.Offset.inner(), float64(k)))
				}
			}
			check.vec("offset", Vec(offsets[len(offsets)-1]))
		}
	}
	return offsets
}
