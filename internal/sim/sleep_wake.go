package sim

import (
	"cmp"
	"slices"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/liquid"
	"github.com/mote-engine/mote/internal/motion"
	"github.com/mote-engine/mote/internal/particles"
	"github.com/mote-engine/mote/internal/pose"
)

// An edit only marks islands as disturbed. They wake as the next step begins, in their own order,
// so that no row moves under a caller, and no result depends on the order of the edits.

// islandIndex returns a tree over the boxes of the sleeping islands.
func (w *World) islandIndex() *collide.BoxTree {
	c := &w.engine.sleep
	if !c.indexed {
		c.boxes = c.boxes[:0]
		for _, each := range w.islands {
			c.boxes = append(c.boxes, each.tree.Bounds())
		}
		c.index.Build(c.boxes)
		c.indexed = true
	}
	return &c.index
}

// visitIslands calls visit for each island that reaches into a box.
func (w *World) visitIslands(box *fmath.Box, visit func(number int)) {
	period := w.Config.Space.Period
	w.islandIndex().Search(box, period, func(i int) bool {
		if w.islands[i].tree.Overlaps(box, period) {
			visit(i)
		}
		return true
	})
}

// anyAsleepIn reports whether an island may reach into a box.
func (w *World) anyAsleepIn(box fmath.Box) bool {
	return w.islandIndex().Overlaps(&box, w.Config.Space.Period)
}

// disturb marks the islands that reach into a box, and have any of some materials.
func (w *World) disturb(box fmath.Box, only motion.MaterialSet) {
	if len(w.islands) == 0 {
		return
	}
	w.visitIslands(&box, func(i int) {
		each := &w.islands[i]
		each.disturbed = each.disturbed || only == nil || slices.ContainsFunc(each.counts, func(c materialCount) bool { return only.Has(c.material) })
	})
}

// Disturb marks the island of a particle that is about to be changed, if it sleeps.
func (w *World) Disturb(at Location) {
	if w.Sleeps(at.Store) {
		p := at.Store.Pos.At(at.Row)
		w.disturb(fmath.Box{Min: p, Max: p}, nil)
	}
}

// wakeIslands wakes those that anything may reach in this step.
func (w *World) wakeIslands() {
	if len(w.islands) == 0 {
		return
	}
	w.visitDisturbances(w.disturb)
	w.disturbCarried()
	w.disturbShortLived(w.SleepingBalls)
	w.disturbShortLived(w.SleepingDrops)
	w.wakeMarked(particles.NoPeak)
	if w.Asleep() < w.sleeping {
		w.disturbIncomplete()
		w.wakeMarked(particles.NoPeak)
	}

	// These keep their peaks of 0. If what came near was at rest too, both can sleep at the next search.
	w.disturbApproached()
	w.wakeMarked(0)
	age(w.SleepingBalls, nil)
	age(w.SleepingDrops, nil)
}

// visitDisturbances calls visit with the box and the materials of each wall that moves in this step, and of each force that changes.
func (w *World) visitDisturbances(visit func(box fmath.Box, only motion.MaterialSet)) {
	w.poseColliders()
	for _, k := range w.wallCache.kinematic {
		c := w.Colliders.bySerial(k.serial)
		if track, _ := c.trackOf(&w.State, k.offset); w.movesNow(&track) {
			visit(k.SweptBounds(), c.Only)
		}
	}
	for f := range w.Forces.values() {
		share := f.Window.Share(w.Time(), w.Config.Step)
		unsteady := f.Custom || w.movesNow(&f.Track) || f.Kind == motion.Turbulence
		if share > 0 && unsteady || share != f.Window.Share(w.timeAt(w.Steps-1), w.Config.Step) {
			visit(f.bounds(&w.State), f.Only)
		}
	}
}

// movesNow reports whether a track goes anywhere in the next step.
func (s *State) movesNow(track *pose.Track) bool {
	return track.Moves() && track.Share(s.Time(), s.Config.Step) > 0
}

// bounds returns a box round all that a force reaches in the next step.
func (f *Force) bounds(s *State) fmath.Box {
	if f.Region == nil {
		return fmath.Everywhere()
	}
	from := f.Track.At(s.Time())
	to := f.Track.At(s.endOfStep())
	return from.Around(f.Region.Bounds()).Union(to.Around(f.Region.Bounds()))
}

// disturbCarried marks the islands of the riders whose carriers move in this step. A rider need not be near its carrier.
func (w *World) disturbCarried() {
	if len(w.wallCache.kinematic) == 0 {
		return
	}
	var move carrierMove
	for row, carrier := range w.SleepingBalls.Carrier {
		if carrier == 0 {
			continue
		}
		if carrier != move.carrier {
			move = w.moveOf(carrier, 0)
		}
		if move.moves {
			w.Disturb(Location{w.SleepingBalls, row})
		}
	}
}

// disturbShortLived marks the islands of the particles whose lifetimes end in this step.
func (w *World) disturbShortLived(s *particles.Store) {
	for row, left := range s.Left {
		if left <= 1 {
			w.Disturb(Location{s, row})
		}
	}
}

// disturbIncomplete marks the islands that have lost a particle, whatever took it.
func (w *World) disturbIncomplete() {
	lacks := func(s *particles.Store, ids []uint64) bool {
		return slices.ContainsFunc(ids, func(id uint64) bool { return s.Find(id) < 0 })
	}
	for i := range w.islands {
		each := &w.islands[i]
		each.disturbed = each.disturbed || lacks(w.SleepingBalls, each.balls) || lacks(w.SleepingDrops, each.drops)
	}
}

// disturbApproached marks the islands that an awake ball, drop or body may reach in this step.
func (w *World) disturbApproached() {
	if len(w.islands) == 0 {
		return
	}
	scale := scale{field: &w.tables.field}
	mark := func(i int) { w.islands[i].disturbed = true }
	for b := range w.Bodies.values() {
		if !b.Asleep {
			w.visitIslands(new(w.reachOfBody(b)), mark)
		}
	}
	for s := range w.awakeStores() {
		// Rows that are near in memory are mostly near in space, so one box clears most runs of them.
		const run = 64
		for from := 0; from < s.Len(); from += run {
			to := min(from+run, s.Len())
			if w.tables.uniform && !w.anyAsleepIn(w.reachOfRows(s, from, to)) {
				continue
			}
			for row := from; row < to; row++ {
				p := s.Pos.At(row)
				box := fmath.Box{Min: p, Max: p}.Grow(w.reachOf(s, row, scale.weigh(s, row)))
				w.visitIslands(&box, mark)
			}
		}
	}
}

// reachOfRows returns a box round the reach of some rows, if forces are uniform.
func (w *World) reachOfRows(s *particles.Store, from, to int) (box fmath.Box) {
	var fastest fmath.Vec
	for axis := range s.Dims {
		lo, hi := w.engine.kernels.Extent(s.Pos[axis][from:to])
		box.Min = box.Min.WithAxis(axis, float64(lo))
		box.Max = box.Max.WithAxis(axis, float64(hi))
		lo, hi = w.engine.kernels.Extent(s.Vel[axis][from:to])
		fastest = fastest.WithAxis(axis, float64(max(-lo, hi)))
	}
	return box.Grow(w.reach(s, float64(s.Widest), fastest.Len(), w.tables.heaviest))
}

// wakeMarked wakes the islands that are disturbed, and gives their particles a peak.
func (w *World) wakeMarked(peak float32) {
	before := len(w.islands)
	w.islands = slices.DeleteFunc(w.islands, func(each sleeper) bool {
		if each.disturbed {
			w.wake(each.sleepingIsland, peak)
		}
		return each.disturbed
	})
	if len(w.islands) < before {
		w.version++ // Rows have moved, and a custom force may query the world before the step ends.
		w.engine.sleep.indexed = false
		w.sortBodyContacts()
		slices.SortFunc(w.supports, func(a, b liquid.Support) int { return cmp.Compare(a.ID, b.ID) })
	}
}

func (w *World) wake(each *sleepingIsland, peak float32) {
	w.wakeRows(w.SleepingBalls, each.balls, peak)
	w.wakeRows(w.SleepingDrops, each.drops, peak)
	w.wakeBodies(each, peak)
	w.sleeping -= len(each.balls) + len(each.drops)
	w.held += len(each.balls)
	w.Contacts.Append(&each.contacts)
	w.supports = append(w.supports, each.supports...)
}

func (w *World) wakeRows(s *particles.Store, ids []uint64, peak float32) {
	rows := w.engine.sleep.rows[:0]
	for _, id := range ids {
		if row := s.Find(id); row >= 0 {
			rows = append(rows, int32(row))
		}
	}
	w.engine.sleep.rows = rows
	for _, row := range rows {
		home := w.Materials[s.Material[row]].Store
		added := moveRow(home, s, int(row))
		home.AddPeak()
		home.Peak[added] = peak
		w.anyStuck = w.anyStuck || w.isStuck(Location{home, added})
	}
	s.Pack()
}
