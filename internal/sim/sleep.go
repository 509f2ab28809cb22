package sim

import (
	"math"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/island"
	"github.com/mote-engine/mote/internal/liquid"
	"github.com/mote-engine/mote/internal/particles"
	"github.com/mote-engine/mote/internal/solver/contact"
	"github.com/mote-engine/mote/internal/solver/rigid"
)

// Piles and ponds at rest sleep, so that the cost of a step follows what moves. They sleep in islands: balls and drops that
// are near enough to act on one another. A sleeping particle lies in a store that no solver sees, and is otherwise like any other.
//
// sleep_rest.go says what counts as rest, sleep_fall.go puts islands to sleep, and sleep_wake.go wakes them.

// sleepState is the part of the State that sleep adds.
type sleepState struct {
	// These are among the Stores. Both are nil until something has slept.
	SleepingBalls, SleepingDrops *particles.Store
	islands                      []sleeper
	// sleeping is how many particles the islands have. The stores have fewer if some were removed since the last step.
	sleeping int
}

// A sleeper is an island, and whether it must wake as the next step begins.
type sleeper struct {
	*sleepingIsland
	disturbed bool
}

// A sleepingIsland never changes, so copies of a state share it.
type sleepingIsland struct {
	balls, drops []uint64 // These are ids.
	bodies       []uint64 // These are serials.
	// boxes are its clusters. A particle that may act on it overlaps one of them.
	boxes []fmath.Box
	// The solvers start from these when it wakes, so that it does not twitch.
	contacts     contact.State
	supports     []liquid.Support
	bodyContacts []rigid.Cached
	// These are what it goes on adding to the measurements.
	loads  []load
	virial float64

	// The rest follows from the above.
	tree   collide.BoxTree
	counts []materialCount
}

type materialCount struct {
	material uint16
	count    int
}

// sleepScratch is the memory of the phases of sleep.
type sleepScratch struct {
	clusters  island.Clusters
	clusterOf []int32 // Of each awake ball, and then of each awake drop.
	rests     []rest  // Of each cluster.
	islandOf  []int32 // Likewise.
	firstBody int     // The first cluster that is a body.
	rows      []int32
	// index is a tree over the boxes of the islands, if indexed is set.
	index   collide.BoxTree
	boxes   []fmath.Box
	indexed bool
	// anyIn is the world's anyAsleepIn.
	anyIn func(fmath.Box) bool
}

// Asleep returns the number of particles that sleep.
func (s *State) Asleep() int {
	if s.SleepingBalls == nil {
		return 0
	}
	return s.SleepingBalls.Alive() + s.SleepingDrops.Alive()
}

// Sleeps reports whether a store is one of those for sleeping particles.
func (s *State) Sleeps(store *particles.Store) bool {
	return store == s.SleepingBalls || store == s.SleepingDrops
}

// BallStores returns the stores that hold balls.
func (s *State) BallStores() []*particles.Store {
	if s.SleepingBalls == nil {
		return []*particles.Store{s.Balls}
	}
	return []*particles.Store{s.Balls, s.SleepingBalls}
}

// Count returns the number of particles in a material's store, with those that sleep.
func (s *State) Count(m *Material) int {
	count := m.Store.Alive()
	if m.Kind == Ball && s.SleepingBalls != nil {
		return count + s.SleepingBalls.Alive()
	}
	for i := 0; i < len(s.islands) && m.Kind == Liquid; i++ {
		for _, c := range s.islands[i].counts {
			if c.material == m.Index {
				count += c.count
			}
		}
	}
	return count
}

// Overlap returns the deepest overlap between two balls in lasting contact, as a share of the smaller one's diameter.
func (s *State) Overlap() float64 {
	deepest := s.Contacts.Overlap
	for _, each := range s.islands {
		deepest = max(deepest, each.contacts.Overlap)
	}
	return deepest
}

// TouchingAsleep is in the Touched column of a sleeping ball that touches another. The others have 0.
const TouchingAsleep = math.MaxUint32

func (s *State) addSleepingStores() {
	if s.SleepingBalls == nil {
		s.SleepingBalls = particles.New(s.Config.Dims, true)
		s.Stores = append(s.Stores, s.SleepingBalls)
		s.SleepingDrops = s.newStore()
	}
}

// addIsland completes an island whose particles are in the sleeping stores, and adds it.
func (w *World) addIsland(added sleeper) {
	added.tree.Build(added.boxes)
	count := func(s *particles.Store, ids []uint64) {
		for _, id := range ids {
			if row := s.Find(id); row >= 0 {
				added.count(s.Material[row])
			}
		}
	}
	count(w.SleepingBalls, added.balls)
	count(w.SleepingDrops, added.drops)
	w.islands = append(w.islands, added)
	w.sleeping += len(added.balls) + len(added.drops)
	w.engine.sleep.indexed = false
}

func (s *sleepingIsland) count(material uint16) {
	for i := range s.counts {
		if s.counts[i].material == material {
			s.counts[i].count++
			return
		}
	}
	s.counts = append(s.counts, materialCount{material, 1})
}

// moveRow is copyRow, and leaves a hole.
func moveRow(to, from *particles.Store, row int) (added int) {
	from.Vacate(row)
	return copyRow(to, from, row)
}

// copyRow appends a row of one store to another, with the pressure that a liquid's next solve starts from.
func copyRow(to, from *particles.Store, row int) (added int) {
	particle := from.Row(row)
	to.Append(&particle)
	added = to.Len() - 1
	if from.Pressure != nil {
		if to.Pressure == nil {
			to.Pressure = make([]float32, to.Len())
		}
		to.Pressure[added] = from.Pressure[row]
	}
	return added
}
