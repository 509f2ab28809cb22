package mote

import (
	"iter"
	"math"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
)

// A mover is a moving collider, or one copy of a spinning one.
type mover struct {
	*collide.Kinematic
	collider int // its place among the entries
	offset   fmath.Vec
}

// ownValue stands for the particle's own restitution or friction.
const ownValue = -1

// walls returns the bounds and colliders, ready for the next step.
func (w *World) walls() *collide.Walls {
	t := &w.tables
	if t.wallsReady && t.wallsStep == w.steps && !w.staleWalls {
		return t.walls
	}
	for c := range w.watchedColliders() {
		if c.present != c.presentAt(w) {
			c.present = !c.present
			w.cover(c)
		}
	}
	if w.staleWalls {
		w.indexWalls()
	}
	for _, m := range t.movers {
		track, base := w.colliders.entries[m.collider].value.course(w, m.offset)
		m.Begin(&track, &base, w.Time(), w.config.Step)
	}
	if len(t.movers) > 0 {
		t.walls.UpdateSweptBounds()
	}
	t.wallsReady, t.wallsStep, w.staleWalls = true, w.steps, false
	return t.walls
}

// listWatched notes the colliders that each step must look at: those that are measured, or may yet come or go.
func (w *World) listWatched() {
	t := &w.tables
	t.watched = t.watched[:0]
	for i := range w.colliders.entries {
		if c := &w.colliders.entries[i].value; c.Name != "" || !c.present || !c.presentAt(w) || !math.IsInf(c.window.Stop, 1) {
			t.watched = append(t.watched, i)
		}
	}
}

// watchedColliders yields those of listWatched, or all if the list is out of date.
func (w *World) watchedColliders() iter.Seq[*collider] {
	return func(yield func(*collider) bool) {
		for i := 0; w.stale && i < len(w.colliders.entries); i++ {
			if !yield(&w.colliders.entries[i].value) {
				return
			}
		}
		for k := 0; !w.stale && k < len(w.tables.watched); k++ {
			if !yield(&w.colliders.entries[w.tables.watched[k]].value) {
				return
			}
		}
	}
}

// indexWalls builds the walls from the colliders that are present.
func (w *World) indexWalls() {
	t := &w.tables
	fixed := make([]collide.Collider, 0, len(w.colliders.entries))
	var moving []*collide.Kinematic
	t.movers = nil
	builder := collide.NewBuilder(t.walls)
	for i := range w.colliders.entries {
		e := &w.colliders.entries[i]
		c := &e.value
		move := func(offset fmath.Vec, copies []collide.Collider) {
			moving = append(moving, builder.Kinematic(w.config.Dimensions, copies))
			t.movers = append(t.movers, mover{moving[len(moving)-1], i, offset})
		}
		switch {
		case !c.present || c.shape.IsEmpty():
		case c.track.Turns():
			copies := c.copies(e.serial)
			for k, offset := range c.offsets {
				move(offset, copies[k:k+1])
			}
		case c.track.Moves() || c.drive.on:
			move(fmath.Vec{}, c.copies(e.serial))
		default:
			fixed = append(fixed, c.copies(e.serial)...)
		}
	}
	bounds := valueOr(w.config.Bounds, Bounds{})
	surface := collide.Surface{Restitution: valueOr(bounds.Restitution, ownValue), Friction: valueOr(bounds.Friction, ownValue)}
	t.walls = builder.Walls(&w.bounds, surface, fixed, moving...)
}

func (c *collider) copies(serial uint64) []collide.Collider {
	copies := make([]collide.Collider, len(c.offsets))
	for k, offset := range c.offsets {
		copies[k] = collide.Collider{
			Serial: serial, Shape: c.shape, Restitution: valueOr(c.Restitution, ownValue), Friction: valueOr(c.Friction, ownValue),
			Copy: k, Only: c.only, MeasuresForce: c.Name != "",
		}
		if k > 0 {
			copies[k].Shape = new(c.shape.Shifted(offset))
		}
	}
	return copies
}

// blocked reports whether a particle of that radius at p would overlap a collider, or lie inside a solid one.
func (w *World) blocked(m *material, p fmath.Vec, radius float64) bool {
	return len(w.colliders.entries) > 0 && w.walls().At(m.index, 0).Blocked(p, radius)
}
