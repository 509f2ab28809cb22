package collide

import (
	"cmp"
	"iter"
	"slices"
	"sync"

	"github.com/mote-engine/mote/internal/fmath"
)

// Walls are edited between steps, at a cost that does not depend on how many there are. A collider that leaves is taken
// out of its layer. One that comes gets a layer of its own, and layers of like size are merged, so there are only
// logarithmically many (Bentley and Saxe 1980, "Decomposable searching problems I"). No answer depends on the layers:
// queries take pieces in the order of their keys.

const (
	// fewEdits are always made in place. Past that, walls are built anew once edits have changed as many leaves as they began with.
	fewEdits = 256
	// quietSteps is how many steps without an edit repay mapping the walls for sparks again.
	quietSteps = 64
)

// Share counts one more world that reads the walls. Nobody can edit them until it calls Release.
func (w *Walls) Share() { w.sharers.Add(1) }

// Release undoes Share.
func (w *Walls) Release() { w.sharers.Add(-1) }

// Shared reports whether another world may read the walls.
func (w *Walls) Shared() bool { return w.sharers.Load() > 0 }

// Replace puts some copies, either fixed or moving, in the place of those of a serial. Either may be none. It returns boxes
// round the fixed pieces that went and came. It reports false if the walls must be built anew instead, and are now unusable.
func (w *Walls) Replace(serial uint64, fixed []Collider, moving []*Kinematic) (changed [2]fmath.Box, ok bool) {
	var only []bool
	switch {
	case w.Shared() || w.edited > max(fewEdits, len(w.pieces)):
		return changed, false
	case len(fixed) > 0 && fixed[0].Shape.Kind == Plane:
		return changed, false
	case slices.ContainsFunc(w.unbounded, func(i int32) bool { return w.pieces[i].Collider == serial }):
		return changed, false
	case len(fixed) > 0:
		only = fixed[0].Only
	case len(moving) > 0:
		only = moving[0].sources[0].Only
	}
	if !w.filters.replace(serial, only) {
		return changed, false
	}
	changed = w.replace(serial, fixed, moving)
	for material, own := range w.distinctWalls() {
		if meets(only, material) {
			own.replace(serial, fixed, moving)
		} else {
			own.replace(serial, nil, nil)
		}
	}
	return changed, true
}

// distinctWalls yields each of the walls that materials have, with the first material that has it.
func (w *Walls) distinctWalls() iter.Seq2[int, *Walls] {
	return func(yield func(int, *Walls) bool) {
		for material, own := range w.ofMaterial {
			if slices.Index(w.ofMaterial, own) == material && !yield(material, own) {
				return
			}
		}
	}
}

func (w *Walls) replace(serial uint64, fixed []Collider, moving []*Kinematic) (changed [2]fmath.Box) {
	from, to := w.kinematicsOf(serial)
	w.kinematics = slices.Replace(w.kinematics, from, to, moving...)
	w.kinematicIndex.current = false

	changed = [2]fmath.Box{fmath.EmptyBox(), fmath.EmptyBox()}
	for l := range w.layers() {
		changed[0] = changed[0].Union(l.remove(serial))
	}
	w.added = slices.DeleteFunc(w.added, func(l *layer) bool { return l.live() == 0 })
	if len(fixed) > 0 {
		open := NewSpace(w.Space.Dims, fmath.Box{}, [3]Edge{})
		builder := NewBuilder(nil)
		builder.KeepSkins = true
		own := index(&open, Surface{}, fixed, builder)
		changed[1] = own.box()
		w.oneWayBusy = w.oneWayBusy.Union(own.oneWayBusy)
		w.simplePieces += own.simplePieces
		w.addLayer(&own.layer)
	}

	w.edited = w.removed
	w.fixedBusy = w.box()
	for _, l := range w.added {
		w.edited += len(l.pieces)
		w.fixedBusy = w.fixedBusy.Union(l.box())
	}
	if w.slanted {
		w.fixedBusy = fmath.Everywhere()
	}
	w.Busy = w.fixedBusy
	w.movingBusy = fmath.EmptyBox()
	w.unmap(changed[1])
	return changed
}

// kinematicsOf returns the range of a serial's kinematic colliders, or where they belong.
func (w *Walls) kinematicsOf(serial uint64) (from, to int) {
	bySerial := func(k *Kinematic, serial uint64) int { return cmp.Compare(k.sources[0].Serial, serial) }
	from, _ = slices.BinarySearchFunc(w.kinematics, serial, bySerial)
	to, _ = slices.BinarySearchFunc(w.kinematics, serial+1, bySerial)
	return from, to
}

// addLayer adds a layer, and merges it with the last ones until each is over twice as large as the next.
func (w *Walls) addLayer(l *layer) {
	first, size := len(w.added), l.live()
	w.added = append(w.added, l)
	for first > 0 && w.added[first-1].live() <= 2*size {
		first--
		size += w.added[first].live()
	}
	if first < len(w.added)-1 {
		w.added = slices.Replace(w.added, first, len(w.added), mergeLayers(w.Space.Dims, w.added[first:]))
	}
}

// FollowTiles makes the grid of a serial have the tiles of a map of the same size, where they differ only within a range.
// It calls changed with a box round the fixed pieces that it changes, for each copy.
func (w *Walls) FollowTiles(serial uint64, tiles *TileMap, within TileRange, changed func(fmath.Box)) {
	from, to := w.kinematicsOf(serial)
	for _, k := range w.kinematics[from:to] {
		for i := range k.local.pieces {
			k.local.pieces[i].compound.grid.follow(tiles, within)
		}
	}
	for leaf := range w.leavesOf(serial) {
		differing := leaf.compound.grid.follow(tiles, within)
		if differing.IsEmpty() {
			continue
		}
		box := leaf.compound.grid.shape.TileMap.Box(differing).Grow(2 * leaf.skin)
		changed(box)
		w.unmap(box)
		for _, own := range w.distinctWalls() {
			own.unmap(box)
		}
	}
	for _, own := range w.distinctWalls() {
		for leaf := range own.leavesOf(serial) {
			leaf.compound.grid.follow(tiles, within)
		}
	}
}

// leavesOf yields the leaves of a fixed collider.
func (w *Walls) leavesOf(serial uint64) iter.Seq[*Piece] {
	return func(yield func(*Piece) bool) {
		for l := range w.layers() {
			for i, to := l.leavesOf(serial); i < to; i++ {
				if !yield(&l.pieces[i]) {
					return
				}
			}
		}
	}
}

// unmap notes that there may be walls in a box that the maps for sparks do not show.
func (w *Walls) unmap(box fmath.Box) {
	w.unmapped = w.unmapped.Union(box)
	w.stepsToRemap = quietSteps
}

// CountStep lets the maps for sparks be made again, once edits have paused.
func (w *Walls) CountStep() {
	if w.stepsToRemap == 0 || w.Shared() {
		return
	}
	w.stepsToRemap--
	if w.stepsToRemap == 0 {
		w.mapOnce = sync.Once{}
		w.clearance.Cells = nil
		w.unmapped = fmath.EmptyBox()
	}
	for _, own := range w.distinctWalls() {
		own.CountStep()
	}
}

// CollidersIn appends the serial of each fixed collider that may enter a box, once or more.
func (w *Walls) CollidersIn(serials []uint64, box fmath.Box) []uint64 {
	for _, i := range w.unbounded[w.boundsPieces:] {
		serials = append(serials, w.pieces[i].Collider)
	}
	for l := range w.layers() {
		l.leavesIn(&box, func(item int32) bool {
			serials = append(serials, l.pieces[item].Collider)
			return true
		})
		l.solidTree.overlapping(0, &box, func(item int32) bool {
			serials = append(serials, l.solids[item].serial)
			return true
		})
	}
	return serials
}
