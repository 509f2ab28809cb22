package sim

import (
	"iter"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/pose"
)

// Access is embedded in the public World, so that the module's own packages can reach the World behind it. Users cannot.
type Access struct{ world *World }

// NewAccess returns the access to a world.
func NewAccess(w *World) Access { return Access{w} }

func (a Access) simWorld() *World { return a.world }

// Of returns the World behind a public one.
func Of(public interface{ simWorld() *World }) *World { return public.simWorld() }

// WallsVersion returns a number that changes whenever a collider or a cell is edited.
func (w *World) WallsVersion() uint64 { return w.wallCache.version }

// PlacedColliders yields each copy of the colliders that are there, in order, with the pose that it had a part of a step ago.
// With a box, it yields only those that enter it. It changes nothing in the State, and the loop must not either.
func (w *World) PlacedColliders(in *fmath.Box, lag float64) iter.Seq2[*Collider, pose.Pose] {
	return func(yield func(*Collider, pose.Pose) bool) {
		place := func(c *Collider) bool {
			if !w.IsDue(c) {
				return true
			}
			for at := range c.VisiblePoses(&w.State, lag) {
				if in != nil && len(c.Offsets)+len(c.images) > 1 && !new(at.Around(c.Shape.Bounds())).Overlaps(in) {
					continue
				}
				if !yield(c, at) {
					return false
				}
			}
			return true
		}
		if in == nil {
			w.Colliders.values()(place)
			return
		}
		for _, serial := range w.collidersIn(*in) {
			if !place(w.Colliders.bySerial(serial)) {
				return
			}
		}
	}
}
