package sim

import (
	"maps"
	"slices"

	"github.com/mote-engine/mote/internal/bond"
	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/encounter"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/liquid"
	"github.com/mote-engine/mote/internal/motion"
	"github.com/mote-engine/mote/internal/neighbor"
	"github.com/mote-engine/mote/internal/particles"
	"github.com/mote-engine/mote/internal/solver/contact"
)

// State is all that later steps depend on. [State.CopyFrom] is the one copy, behind clones and rollback,
// and [Saved] is the one form in files. What its parts point to, but for stores, never changes and is shared.
type State struct {
	Config Config
	Progress

	Materials []Material
	Colliders Registry[Collider]
	Forces    Registry[Force]
	Emitters  Registry[Emitter]
	Zones     Registry[Zone]
	Effects   []*Effect

	// Stores has Balls, Stuck, the two of sleepState, one store for each other material, and one for each emitter that keeps its own.
	Stores []*particles.Store
	Balls  *particles.Store // Every ball that is awake, stuck or not.
	Stuck  *particles.Store // Every other particle that is stuck.

	Bonds bond.List

	Contacts contact.State    // The contact solver's warm start.
	supports []liquid.Support // What their contacts did to the balls in liquid, in the last step.

	bodyState
	sleepState
	solidEdits
	faceSkins collide.FaceSkins // What the bounds have from the colliders that touch them.

	queuedBursts []queuedBurst
	occupants    []occupant          // Sorted by compareOccupants.
	touching     []encounter.Contact // The contacts that encounters began, and that go on. It is sorted.

	// The rest is copied, but is not in files.
	materialIndex map[string]uint16
	generations   generations
	cellsOwner    *cellsOwner
}

// Config is what is fixed about a world, and its gravity.
type Config struct {
	Source any

	Dims       int
	Seed       int64
	Step       float64 // In seconds.
	MaxCatchUp float64 // In seconds.
	Capacity   int
	Gravity    fmath.Vec
	Integrator motion.Integrator
	Broadphase neighbor.Method
	Space      *collide.Space
	Bounded    bool
	// BoundsSurface is that of the walls of the bounds. Either number may be FromParticle.
	BoundsSurface collide.Surface
}

// Progress is how far a world has come.
type Progress struct {
	Steps      int64
	NextID     uint64
	Placements uint64 // How many placements there have been. Each has a random stream of its own.

	dropped    int64
	buried     int64
	broken     int64
	collisions int64
	wallHits   int64
	virial     float64 // Of the last step.
	diverged   *Divergence
	held       int     // At least the number of balls that the contact solver holds.
	anyStuck   bool    // Some ball may be stuck.
	remainder  float64 // The part of a step that Advance has left over.
	// newSolids is a box round the solids that have appeared since the last step, or zero for none.
	newSolids fmath.Box
	// Filtered is whether any material has ever passed through another.
	Filtered bool
}

// Time returns the simulated seconds since the world began.
func (s *State) Time() float64 { return s.timeAt(s.Steps) }

func (s *State) timeAt(steps int64) float64 { return float64(float64(steps) * s.Config.Step) }

// endOfStep returns the time at which the step under way ends.
func (s *State) endOfStep() float64 { return s.timeAt(s.Steps + 1) }

// timeBefore returns the time a part of a step ago.
func (s *State) timeBefore(lag float64) float64 { return s.Time() - float64(lag*s.Config.Step) }

// Len returns the number of particles alive.
func (s *State) Len() int {
	n := 0
	for _, store := range s.Stores {
		n += store.Alive()
	}
	return n
}

// IsEmpty reports whether s is the zero State.
func (s *State) IsEmpty() bool { return s.Balls == nil }

// newStore adds a store for particles that are not balls.
func (s *State) newStore() *particles.Store {
	store := particles.New(s.Config.Dims, false)
	s.Stores = append(s.Stores, store)
	return store
}

// CopyFrom makes s equal to from, in the memory that s has where that is large enough.
func (s *State) CopyFrom(from *State) {
	for len(s.Stores) < len(from.Stores) {
		s.Stores = append(s.Stores, new(particles.Store))
	}
	s.Stores = slices.Delete(s.Stores, len(from.Stores), len(s.Stores))
	for i, store := range from.Stores {
		s.Stores[i].CopyFrom(store)
	}
	s.Bonds.CopyFrom(&from.Bonds)
	s.Contacts.CopyFrom(&from.Contacts)
	s.bodyContacts = append(s.bodyContacts[:0], from.bodyContacts...)
	s.supports = append(s.supports[:0], from.supports...)
	s.queuedBursts = append(s.queuedBursts[:0], from.queuedBursts...)
	s.occupants = append(s.occupants[:0], from.occupants...)
	s.touching = append(s.touching[:0], from.touching...)
	s.islands = append(s.islands[:0], from.islands...)
	s.sleeping = from.sleeping
	s.copyParts(from)
}

// copyParts is the half of CopyFrom that does not concern particles. The two states must have as many stores.
func (s *State) copyParts(from *State) {
	s.Config = from.Config
	s.Progress = from.Progress
	s.Materials = append(s.Materials[:0], from.Materials...)
	s.Colliders.copyFrom(&from.Colliders)
	s.Forces.copyFrom(&from.Forces)
	s.Emitters.copyFrom(&from.Emitters)
	s.Zones.copyFrom(&from.Zones)
	s.Bodies.copyFrom(&from.Bodies)
	s.Joints.copyFrom(&from.Joints)
	s.Effects = from.Effects
	if s.materialIndex == nil || !maps.Equal(s.materialIndex, from.materialIndex) {
		s.materialIndex = maps.Clone(from.materialIndex)
	}
	s.generations.copyFrom(&from.generations)
	s.faceSkins = from.faceSkins
	s.copyEdits(&from.solidEdits)
	if from.cellsOwner != nil {
		from.cellsOwner.ended.Store(true)
	}
	s.cellsOwner = nil
	s.relinkStores(from)
}

// relinkStores points the parts that were copied from another state at the stores of s.
func (s *State) relinkStores(from *State) {
	s.Balls = s.Stores[slices.Index(from.Stores, from.Balls)]
	s.Stuck = s.Stores[slices.Index(from.Stores, from.Stuck)]
	// Stores lie mostly in the order of their owners, so each search begins where the last one ended.
	at := 0
	counterpart := func(store *particles.Store) *particles.Store {
		switch store {
		case nil:
			return nil
		case from.Balls:
			return s.Balls
		}
		for from.Stores[at] != store {
			at = (at + 1) % len(from.Stores)
		}
		return s.Stores[at]
	}
	s.SleepingBalls = counterpart(from.SleepingBalls)
	s.SleepingDrops = counterpart(from.SleepingDrops)
	for i := range s.Materials {
		m := &s.Materials[i]
		m.Store = counterpart(m.Store)
	}
	for e := range s.Emitters.values() {
		e.store = counterpart(e.store)
	}
}
