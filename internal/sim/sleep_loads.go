package sim

import (
	"slices"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/particles"
)

// A load is the force and the torque of a sleeping island on a collider that measures its own.
type load struct {
	Collider uint64    `key:"collider"`
	Force    fmath.Vec `key:"force"`
	Torque   fmath.Vec `key:"torque,skippable"`
}

// measureLoads finds the loads of some islands that have just fallen asleep. The solvers sum the force on each
// collider over all particles, so each island near one takes a step alone, in an empty copy of the world.
func (w *World) measureLoads(islands []*sleepingIsland) {
	var alone *World
	for _, each := range islands {
		if !w.nearNamedCollider(each) && !w.hangsFromNamedCollider(each) {
			continue
		}
		if alone == nil {
			alone = w.EmptyCopy()
			defer alone.ReleaseWalls()
			alone.updateTables()
		}
		alone.measureLoad(each, &w.State)
	}
}

func (w *World) nearNamedCollider(each *sleepingIsland) bool {
	for _, c := range w.watchedColliders() {
		if c.Name == "" {
			continue
		}
		for at := range c.poses(&w.State, 0) {
			bounds := at.Around(c.Shape.Bounds())
			if slices.ContainsFunc(each.boxes, func(box fmath.Box) bool { return box.Overlaps(&bounds) }) {
				return true
			}
		}
	}
	return false
}

// measureLoad makes an island of another state the only particles of w, and gives it the loads of one step.
func (w *World) measureLoad(each *sleepingIsland, from *State) {
	for _, s := range w.Stores {
		s.Truncate(0)
	}
	copyRows := func(s *particles.Store, ids []uint64) {
		for _, id := range ids {
			row := s.Find(id)
			copyRow(w.Materials[s.Material[row]].Store, s, row)
		}
	}
	copyRows(from.SleepingBalls, each.balls)
	copyRows(from.SleepingDrops, each.drops)
	w.Bonds.CopyFrom(&from.Bonds)
	w.held = len(each.balls)
	w.Contacts.CopyFrom(&each.contacts)
	w.supports = append(w.supports[:0], each.supports...)
	w.forgetSolidEdits()
	w.wakeBodies(each, 0)
	defer w.freezeBodies()

	w.beginStep()
	w.prepareBodies()
	w.moveLiquids()
	w.moveBalls()
	w.sumColliderForces()
	for i := range w.engine.impulses.Impulses {
		serial := w.engine.impulses.Impulses[i].Collider
		if c := w.Colliders.bySerial(serial); c != nil {
			each.loads = append(each.loads, load{Collider: serial, Force: c.force, Torque: c.torque})
		}
	}
}

// addSleepingLoads adds the islands' loads to the forces on the colliders.
func (w *World) addSleepingLoads() {
	for _, each := range w.islands {
		for _, l := range each.loads {
			if c := w.Colliders.bySerial(l.Collider); c != nil {
				c.force = c.force.Add(l.Force)
				c.torque = c.torque.Add(l.Torque)
			}
		}
	}
}
