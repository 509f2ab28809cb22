package sim

import (
	"iter"
	"math"
	"slices"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
)

// wallCache is the bounds and the colliders that are present, as the solvers search them.
// It is dear to build, so edits change it in place, and so does Restore. No result depends on those edits.
type wallCache struct {
	current   bool // It holds every collider as it is, but for the stale ones.
	stale     []uint64
	walls     *collide.Walls
	kinematic []kinematicWall
	bodies    []bodyWall
	unjoined  []uint64 // At least the colliders that await joining.
	version   uint64   // Counts the edits, for drawing.
}

// A kinematicWall is a moving collider, or one copy of a spinning one.
type kinematicWall struct {
	*collide.Kinematic
	serial uint64
	offset fmath.Vec
	image  int
}

// walls returns the bounds, the colliders and the bodies, ready for the next step.
func (w *World) walls() *collide.Walls {
	walls := w.poseColliders()
	if !w.tables.bodiesPosed {
		w.poseBodies(predicted)
	}
	return walls
}

// poseColliders is walls for a caller that will meet no body.
func (w *World) poseColliders() *collide.Walls {
	t, cache := &w.tables, &w.wallCache
	if t.wallsPosed && t.wallsStep == w.Steps && cache.current {
		return cache.walls
	}
	w.updatePresence()
	w.updateWalls()
	for _, k := range cache.kinematic {
		c := w.Colliders.bySerial(k.serial)
		track, base := c.trackOf(&w.State, k.offset)
		if c.period != (fmath.Vec{}) {
			shift := c.imageShift(&w.State, k.image, 0)
			track.Pivot = track.Pivot.Add(shift)
			base.Shift = base.Shift.Add(shift)
		}
		k.TorqueOrigin = c.pivotOf(k.offset)
		k.Begin(&track, &base, w.Time(), w.Config.Step)
	}
	if len(cache.kinematic) > 0 {
		cache.walls.UpdateSweptBounds()
	}
	t.wallsPosed = true
	t.bodiesPosed = false
	t.wallsStep = w.Steps
	return cache.walls
}

// wallsForStep is walls for the step that is beginning.
func (w *World) wallsForStep() *collide.Walls {
	w.updatePresence()
	w.joinWalls()
	walls := w.poseColliders()
	if w.mayHaveParticles() {
		w.walls()
	}
	walls.CountStep()
	return walls
}

// updatePresence has the colliders appear and vanish whose times have come.
func (w *World) updatePresence() {
	for serial, c := range w.watchedColliders() {
		if due := w.IsDue(c); c.present != due {
			w.colliderLeaves(serial, c)
			c.present = due
			w.colliderArrives(serial, c)
			w.reindex(serial)
		}
	}
}

// anyWallMoves reports whether any collider moves, or there is any body.
func (w *World) anyWallMoves() bool { return len(w.wallCache.kinematic)+len(w.wallCache.bodies) > 0 }

// wallsAt returns the walls that a material meets, some seconds into the step under way or just taken.
func (w *World) wallsAt(material uint16, seconds float64) collide.View {
	return w.wallCache.walls.At(material, seconds)
}

// needsWatching reports whether a collider measures its force, or may yet appear or vanish.
func (w *World) needsWatching(c *Collider) bool {
	return c.Name != "" || !c.present || !w.IsDue(c) || !math.IsInf(c.Window.Stop, 1)
}

// listColliders fills in what the tables say of all colliders.
func (w *World) listColliders() {
	t := &w.tables
	t.watched = t.watched[:0]
	t.roughColliders = 0
	for e := range w.Colliders.All() {
		w.listCollider(e.Serial, &e.Value)
	}
}

func (w *World) listCollider(serial uint64, c *Collider) {
	t := &w.tables
	if w.needsWatching(c) {
		at, _ := slices.BinarySearch(t.watched, serial)
		t.watched = slices.Insert(t.watched, at, serial)
	}
	if c.Surface.Friction > 0 {
		t.roughColliders++
	}
}

// unlistCollider undoes listCollider.
func (w *World) unlistCollider(serial uint64, c *Collider) {
	t := &w.tables
	if at, found := slices.BinarySearch(t.watched, serial); found {
		t.watched = slices.Delete(t.watched, at, at+1)
	}
	if c.Surface.Friction > 0 {
		t.roughColliders--
	}
}

// relist applies listCollider or unlistCollider to tables that are current. If actions concern the collider, they are built anew instead.
func (w *World) relist(serial uint64, c *Collider, edit func(uint64, *Collider)) {
	t := &w.tables
	t.current = t.current && len(c.OnHit) == 0 && !slices.Contains(t.withNames, c.Name)
	if t.current {
		edit(serial, c)
	}
}

// watchedColliders yields the watched colliders with their serials, or all if their list is out of date.
func (w *World) watchedColliders() iter.Seq2[uint64, *Collider] {
	return func(yield func(uint64, *Collider) bool) {
		if !w.tables.current {
			for e := range w.Colliders.All() {
				if !yield(e.Serial, &e.Value) {
					return
				}
			}
			return
		}
		for _, serial := range w.tables.watched {
			if !yield(serial, w.Colliders.bySerial(serial)) {
				return
			}
		}
	}
}

// wallParts is some colliders as package collide takes them.
type wallParts struct {
	fixed     []collide.Collider
	moving    []*collide.Kinematic
	kinematic []kinematicWall
	bodies    []bodyWall
	unjoined  []uint64
}

func (p *wallParts) add(c *Collider, serial uint64, builder *collide.Builder, dims int) {
	for image := 0; image <= len(c.images) && c.present; image++ {
		addMoving := func(offset fmath.Vec, copies []collide.Collider) {
			k := builder.Kinematic(dims, copies)
			p.moving = append(p.moving, k)
			p.kinematic = append(p.kinematic, kinematicWall{k, serial, offset, image})
		}
		switch copies := c.copies(serial, image); {
		case c.Track.Turns():
			for k, offset := range c.Offsets {
				addMoving(offset, copies[k:k+1])
			}
		case c.Moves():
			addMoving(fmath.Vec{}, copies)
		default:
			p.fixed = append(p.fixed, copies...)
		}
	}
	if c.awaitsJoining() {
		p.unjoined = append(p.unjoined, serial)
	}
}

// buildWalls builds the cache from the colliders that are present. It keeps the trees of those that have not changed.
// With join, all fixed walls that touch get the same skin.
func (w *World) buildWalls(join bool) {
	builder := collide.NewBuilder(w.wallCache.walls)
	builder.KeepSkins = !join
	builder.FaceSkins = w.faceSkins
	parts := wallParts{fixed: make([]collide.Collider, 0, w.Colliders.Len())}
	for e := range w.Colliders.All() {
		parts.add(&e.Value, e.Serial, builder, w.Config.Dims)
	}
	for b := range w.Bodies.values() {
		parts.addBody(b, builder, w.Config.Space)
	}
	walls := builder.Walls(w.Config.Space, w.Config.BoundsSurface, parts.fixed, parts.moving...)
	if join {
		for e := range w.Colliders.All() {
			if c := &e.Value; c.present && !c.Moves() {
				c.skin = walls.SkinOf(e.Serial)
				c.joined = true
			}
		}
		w.faceSkins = walls.FaceSkins()
		parts.unjoined = nil
	}
	version := w.wallCache.version // Building edits nothing.
	w.ReleaseWalls()
	w.wallCache = wallCache{current: true, walls: walls, kinematic: parts.kinematic, bodies: parts.bodies, unjoined: parts.unjoined, version: version}
	w.tables.wallsPosed = false
}

// copies returns those of one image. The images of a collider that moves differ only in their poses.
func (c *Collider) copies(serial uint64, image int) []collide.Collider {
	copies := make([]collide.Collider, len(c.Offsets))
	for k, offset := range c.Offsets {
		copies[k] = collide.Collider{
			Serial: serial, Shape: c.Shape, Restitution: c.Surface.Restitution, Friction: c.Surface.Friction,
			Copy: image*len(c.Offsets) + k, Only: c.Only, MeasuresForce: c.Name != "", Traits: c.Traits,
		}
		if !c.Moves() {
			copies[k].Skin = c.skin
		}
		if !c.Moves() && image > 0 {
			copies[k].Traits.Image = c.images[image-1]
			offset = offset.Add(c.images[image-1])
		}
		if offset != (fmath.Vec{}) {
			copies[k].Shape = new(c.Shape.Shifted(offset))
		}
	}
	return copies
}

// Blocked reports whether a particle of that radius at p would overlap a collider or a body, or lie inside a solid one.
func (w *World) Blocked(m *Material, p fmath.Vec, radius float64) bool {
	return w.Colliders.Len()+w.Bodies.Len() > 0 && w.walls().At(m.Index, 0).Blocked(p, radius)
}
