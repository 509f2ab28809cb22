package sim

import (
	"slices"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
)

// manyEdits reports whether so many colliders have changed that it is quicker to build the walls anew.
func (w *World) manyEdits(count int) bool { return count > 256+(w.Colliders.Len()+w.Bodies.Len())/8 }

// reindex has the walls take a collider in again, or drop it, before they are next used.
func (w *World) reindex(serial uint64) {
	cache := &w.wallCache
	if serial <= collide.BodySerials { // Bodies are no part of the scenery.
		cache.version++
	}
	w.tables.wallsPosed = false
	if cache.current && !slices.Contains(cache.stale, serial) {
		cache.stale = append(cache.stale, serial)
		cache.current = !w.manyEdits(len(cache.stale))
	}
}

// updateWalls brings the cache up to date with the colliders. Where it can, it edits only those that have changed.
func (w *World) updateWalls() {
	cache := &w.wallCache
	for i := 0; i < len(cache.stale) && cache.current; i++ {
		cache.current = w.replaceWall(cache.stale[i])
	}
	cache.stale = cache.stale[:0]
	if !cache.current {
		w.buildWalls(false)
	}
}

// replaceWall makes the walls hold a collider as it now is. It reports false if they must be built anew.
func (w *World) replaceWall(serial uint64) bool {
	cache := &w.wallCache
	if cache.walls.Shared() {
		return false
	}
	var parts wallParts
	if c := w.Colliders.bySerial(serial); c != nil {
		parts.add(c, serial, collide.NewBuilder(nil), w.Config.Dims)
	}
	if b := w.bodyOfWall(serial); b != nil {
		parts.addBody(b, collide.NewBuilder(nil), w.Config.Space)
	}
	changed, ok := cache.walls.Replace(serial, parts.fixed, parts.moving)
	if !ok {
		return false
	}
	cache.kinematic = slices.DeleteFunc(cache.kinematic, func(k kinematicWall) bool { return k.serial == serial })
	cache.kinematic = append(cache.kinematic, parts.kinematic...)
	if serial > collide.BodySerials {
		cache.bodies = slices.DeleteFunc(cache.bodies, func(k bodyWall) bool { return k.serial == serial })
		cache.bodies = append(cache.bodies, parts.bodies...)
	}
	cache.unjoined = append(cache.unjoined, parts.unjoined...)
	for _, box := range changed {
		w.engine.liquid.ForgetWalls(box)
	}
	return true
}

// followTiles makes the walls hold the cells that a grid has now, which have changed only within a range.
func (w *World) followTiles(serial uint64, c *Collider, within collide.TileRange) {
	cache := &w.wallCache
	cache.version++
	switch {
	case !cache.current || slices.Contains(cache.stale, serial):
	case cache.walls.Shared():
		cache.current = false
	default:
		cache.walls.FollowTiles(serial, c.Shape.TileMap, within, w.engine.liquid.ForgetWalls)
	}
}

// joinWalls gives the fixed colliders that are new the skins of the walls that they touch, or those theirs.
// Only a step does that, so that a query between two edits changes no result.
func (w *World) joinWalls() {
	cache := &w.wallCache
	if len(cache.unjoined) == 0 && cache.current && len(cache.stale) == 0 {
		return
	}
	if w.Steps > 0 {
		w.updateWalls()
	} else if !cache.current || len(cache.stale) > 0 {
		w.buildWalls(slices.ContainsFunc(w.Colliders.Entries, func(e Entry[Collider]) bool { return e.Value.awaitsJoining() }))
	}
	slices.Sort(cache.unjoined)
	serials := slices.DeleteFunc(slices.Compact(cache.unjoined), func(serial uint64) bool {
		c := w.Colliders.bySerial(serial)
		return c == nil || !c.awaitsJoining()
	})
	cache.unjoined = nil
	all := len(serials) > 0 && w.Steps <= 0 || w.manyEdits(len(serials))
	for i := 0; i < len(serials) && !all; i++ {
		all = !w.joinNear(serials[i])
	}
	if all {
		w.buildWalls(true)
	}
	cache.unjoined = serials[:0]
}

// joinNear joins one collider to the walls near it. It reports false if that reaches a plane, which may touch any wall.
func (w *World) joinNear(serial uint64) (local bool) {
	c := w.Colliders.bySerial(serial)
	if c.Shape.Kind == collide.Plane {
		return false
	}
	walls := w.wallCache.walls
	skin, raised := walls.JoinNear(serial)
	if len(c.Offsets)+len(c.images) > 1 || walls.SkinOf(serial) != skin {
		w.reindex(serial)
	}
	c.skin = skin
	c.joined = true
	local = true
	for _, leaf := range raised {
		local = local && !leaf.IsPlane()
		if leaf.Collider == 0 {
			w.faceSkins[leaf.Key] = skin
		} else {
			w.Colliders.bySerial(leaf.Collider).skin = skin
			w.reindex(leaf.Collider)
		}
	}
	if local {
		w.updateWalls()
	}
	return local
}

// awaitsJoining reports whether the collider is a fixed wall that has yet to join the others.
func (c *Collider) awaitsJoining() bool { return c.present && !c.joined && !c.Moves() }

// restoreWalls lists the edits that take the walls from the world's colliders to those of one of its earlier or later states.
func (w *World) restoreWalls(to *State) {
	cache := &w.wallCache
	cache.version++
	cache.current = cache.current && w.faceSkins == to.faceSkins
	cache.unjoined = cache.unjoined[:0]
	had := w.Colliders.Entries
	for i := 0; i < len(to.Colliders.Entries) && cache.current; i++ {
		entry := &to.Colliders.Entries[i]
		for ; len(had) > 0 && had[0].Serial < entry.Serial; had = had[1:] {
			w.reindex(had[0].Serial)
		}
		old, c := &Collider{}, &entry.Value
		if len(had) > 0 && had[0].Serial == entry.Serial {
			old = &had[0].Value
			had = had[1:]
		}
		if c.awaitsJoining() {
			cache.unjoined = append(cache.unjoined, entry.Serial)
		}
		if old.Source != c.Source || old.present != c.present || old.target.set != c.target.set || old.skin != c.skin {
			w.reindex(entry.Serial)
		} else if old.Shape != c.Shape {
			w.followTiles(entry.Serial, c, c.Shape.TileMap.All())
		}
	}
	for i := range had {
		w.reindex(had[i].Serial)
	}
}

// shareWalls lets a copy of the world use its walls, unless each step poses some of them in place.
func (w *World) shareWalls(with *World) {
	cache := &w.wallCache
	if cache.current && len(cache.stale) == 0 && !w.anyWallMoves() {
		cache.walls.Share()
		with.wallCache = wallCache{current: true, walls: cache.walls, unjoined: slices.Clone(cache.unjoined)}
	}
}

// ReleaseWalls ends the world's use of its walls, so that a world that shares them can edit them again.
func (w *World) ReleaseWalls() {
	if walls := w.wallCache.walls; walls != nil {
		walls.Release()
	}
	w.wallCache = wallCache{version: w.wallCache.version + 1}
}

// movingColliders returns, in order, at least the colliders that move or have been moved, until the next call.
func (w *World) movingColliders() []uint64 {
	cache := &w.wallCache
	serials := w.queries.moving[:0]
	if !cache.current {
		for e := range w.Colliders.All() {
			serials = append(serials, e.Serial)
		}
	}
	for _, k := range cache.kinematic {
		serials = append(serials, k.serial)
	}
	for serial := range w.watchedColliders() { // One that is absent is in no wall.
		serials = append(serials, serial)
	}
	serials = slices.DeleteFunc(append(serials, cache.stale...), func(serial uint64) bool {
		c := w.Colliders.bySerial(serial)
		return c == nil || !c.Moves()
	})
	slices.Sort(serials)
	w.queries.moving = slices.Compact(serials)
	return w.queries.moving
}

// collidersIn returns, in order, at least the colliders that enter a box now or as the next step begins, until the next call.
func (w *World) collidersIn(box fmath.Box) []uint64 {
	w.updateWalls()
	q := &w.queries
	q.serials = w.wallCache.walls.CollidersIn(q.serials[:0], box)
	for _, k := range w.wallCache.kinematic {
		q.serials = append(q.serials, k.serial)
	}
	for serial, c := range w.watchedColliders() {
		if !c.present {
			q.serials = append(q.serials, serial)
		}
	}
	slices.Sort(q.serials)
	q.serials = slices.Compact(q.serials)
	return q.serials
}
