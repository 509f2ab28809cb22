package sim

import (
	"iter"
	"math"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
)

// wallCache is the bounds and the colliders that are present, as the solvers search them.
// It is dear to build, so a saved State keeps it.
type wallCache struct {
	current   bool
	walls     *collide.Walls
	kinematic []kinematicWall
}

// A kinematicWall is a moving collider, or one copy of a spinning one.
type kinematicWall struct {
	*collide.Kinematic
	collider int // Its place among the entries.
	offset   fmath.Vec
}

// walls returns the bounds and colliders, ready for the next step.
func (w *World) walls() *collide.Walls {
	t, cache := &w.tables, &w.wallCache
	if t.wallsPosed && t.wallsStep == w.Steps && cache.current {
		return cache.walls
	}
	for c := range w.watchedColliders() {
		if due := w.IsDue(c); c.present != due {
			c.present = due
			w.colliderJumped(c)
		}
	}
	if !cache.current {
		w.buildWalls()
	}
	for _, k := range cache.kinematic {
		track, base := w.Colliders.Entries[k.collider].Value.trackOf(&w.State, k.offset)
		k.Begin(&track, &base, w.Time(), w.Config.Step)
	}
	if len(cache.kinematic) > 0 {
		cache.walls.UpdateSweptBounds()
	}
	t.wallsPosed = true
	t.wallsStep = w.Steps
	return cache.walls
}

// wallsAt returns the walls that a material meets, some seconds into the step under way or just taken.
func (w *World) wallsAt(material uint16, seconds float64) collide.View {
	return w.wallCache.walls.At(material, seconds)
}

// listWatchedColliders finds the colliders that measure their force, or may yet appear or vanish.
func (w *World) listWatchedColliders() {
	t := &w.tables
	t.watched = t.watched[:0]
	for i := range w.Colliders.Entries {
		c := &w.Colliders.Entries[i].Value
		if c.Name != "" || !c.present || !w.IsDue(c) || !math.IsInf(c.Window.Stop, 1) {
			t.watched = append(t.watched, i)
		}
	}
}

// watchedColliders yields those of listWatchedColliders, or all if that list is out of date.
func (w *World) watchedColliders() iter.Seq[*Collider] {
	return func(yield func(*Collider) bool) {
		if !w.tables.current {
			w.Colliders.values()(yield)
			return
		}
		for _, i := range w.tables.watched {
			if !yield(&w.Colliders.Entries[i].Value) {
				return
			}
		}
	}
}

// buildWalls builds the cache from the colliders that are present. It keeps the trees of those that have not changed.
func (w *World) buildWalls() {
	fixed := make([]collide.Collider, 0, len(w.Colliders.Entries))
	var moving []*collide.Kinematic
	builder := collide.NewBuilder(w.wallCache.walls)
	cache := wallCache{current: true}
	for i := range w.Colliders.Entries {
		entry := &w.Colliders.Entries[i]
		c := &entry.Value
		addMoving := func(offset fmath.Vec, copies []collide.Collider) {
			k := builder.Kinematic(w.Config.Dims, copies)
			moving = append(moving, k)
			cache.kinematic = append(cache.kinematic, kinematicWall{k, i, offset})
		}
		switch {
		case !c.present || c.Shape.IsEmpty():
		case c.Track.Turns():
			copies := c.copies(entry.Serial)
			for k, offset := range c.Offsets {
				addMoving(offset, copies[k:k+1])
			}
		case c.Track.Moves() || c.target.set:
			addMoving(fmath.Vec{}, c.copies(entry.Serial))
		default:
			fixed = append(fixed, c.copies(entry.Serial)...)
		}
	}
	cache.walls = builder.Walls(w.Config.Space, w.Config.BoundsSurface, fixed, moving...)
	w.wallCache = cache
}

func (c *Collider) copies(serial uint64) []collide.Collider {
	copies := make([]collide.Collider, len(c.Offsets))
	for k, offset := range c.Offsets {
		copies[k] = collide.Collider{
			Serial: serial, Shape: c.Shape, Restitution: c.Surface.Restitution, Friction: c.Surface.Friction,
			Copy: k, Only: c.Only, MeasuresForce: c.Name != "",
		}
		if k > 0 {
			copies[k].Shape = new(c.Shape.Shifted(offset))
		}
	}
	return copies
}

// Blocked reports whether a particle of that radius at p would overlap a collider, or lie inside a solid one.
func (w *World) Blocked(m *Material, p fmath.Vec, radius float64) bool {
	return len(w.Colliders.Entries) > 0 && w.walls().At(m.Index, 0).Blocked(p, radius)
}

// FreePosition returns the nearest place to p for a particle of that radius, inside the bounds and outside solids.
func (w *World) FreePosition(m *Material, p fmath.Vec, radius float64) fmath.Vec {
	p = w.Config.Space.Confine(p, radius)
	if w.Blocked(m, p, 0) {
		return w.walls().At(m.Index, 0).Eject(p, radius)
	}
	return p
}
