package rigid

import (
	"slices"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/convex"
	"github.com/mote-engine/mote/internal/event"
	"github.com/mote-engine/mote/internal/particles"
)

// An island is the bodies that may touch, or are joined, with their constraints.
type island struct {
	*Solver
	bodies []*SolverBody
	// Both lists are in the order of their first bodies.
	pairs, walls []contact
	joints       []jointConstraint
	system       jointSystem
	fragile      bool       // Whether any joint can break.
	ground       SolverBody // It stands for all that is fixed.
	movingWalls  []*movingWall
	coupled      bool
	anyDeep      bool // Whether any contact has been found with more overlap than its spring takes.
	touches      bool // Whether any body began the step in lasting contact.

	timing
	batches batches
	// leadSeconds is how far ahead the bodies are, while their contacts are found.
	leadSeconds float64
	budget      int     // What is left of the iterations × constraints.
	tolerance   float64 // An impulse.
	scratch     *scratch
	hits        []Hit
	log         event.Log
	// These count the contacts that appendCached has passed.
	storedPairs, storedWalls int
}

// scratch is one thread's memory.
type scratch struct {
	features   []collide.Feature
	hull       convex.Hull
	points     []convex.Point
	cached     []Cached
	walls      []contact
	impacting  []impact
	placings   []placing
	conjugator conjugator
	calm       calm
}

// buildIslands joins the bodies by their pairs and joints, in a disjoint-set forest whose roots are the islands' first bodies.
func (s *Solver) buildIslands() {
	s.forest = particles.Resize(s.forest, len(s.bodies))
	for i := range s.forest {
		s.forest[i] = int32(i)
	}
	unjoined := s.withoutJoined(s.broad.pairs)
	for _, each := range unjoined {
		s.unite(each)
	}
	for _, j := range s.in.Joints {
		if j.A != 0 {
			s.unite(s.pairOf(j))
		}
	}
	s.islands = s.islands[:0]
	s.coupled = s.coupled[:0]
	for i := range s.bodies {
		b := &s.bodies[i]
		if root := s.root(int32(i)); int(root) == i {
			b.island = s.addIsland()
		} else {
			b.island = s.bodies[root].island
		}
		b.island.bodies = append(b.island.bodies, b)
	}
	for _, each := range unjoined {
		s.bodies[each.a].island.addPair(&s.bodies[each.a], &s.bodies[each.b])
	}
	for _, j := range s.in.Joints {
		s.Find(j.B).island.addJoint(j)
	}
}

func (s *Solver) root(i int32) int32 {
	for s.forest[i] != i {
		s.forest[i] = s.forest[s.forest[i]]
		i = s.forest[i]
	}
	return i
}

func (s *Solver) unite(p pair) {
	a, b := s.root(p.a), s.root(p.b)
	s.forest[max(a, b)] = min(a, b)
}

func (s *Solver) addIsland() *island {
	if len(s.islands) == len(s.spare) {
		s.spare = append(s.spare, &island{Solver: s})
	}
	added := s.spare[len(s.islands)]
	s.islands = append(s.islands, added)
	added.bodies = added.bodies[:0]
	added.pairs = added.pairs[:0]
	added.walls = added.walls[:0]
	added.joints = added.joints[:0]
	added.movingWalls = added.movingWalls[:0]
	added.ground = SolverBody{}
	added.ground.Q.W = 1
	added.coupled = false
	added.hits = added.hits[:0]
	added.log.Reset()
	added.storedPairs, added.storedWalls = 0, 0
	return added
}

// start finds the contacts, and readies all constraints for so many substeps.
func (w *island) start(substeps int, scratch *scratch) {
	w.scratch = scratch
	w.timing = newTiming(w.in.Step, substeps)
	for _, b := range w.bodies {
		b.Body.Pressing = 0
		b.discretize(w.h)
		b.wallSpeed = w.in.Walls.MaxColliderSpeed(&b.box)
		w.makeStale(b)
	}
	w.anyDeep = false
	w.planIterations()
	w.planBatches()
	w.findContacts()
	w.separate()
	w.touches = w.coupled || slices.ContainsFunc(w.bodies, func(b *SolverBody) bool { return b.touched })
	w.startJoints()
}

func (w *island) beginSubstep() {
	for _, wall := range w.movingWalls {
		wall.follow(w.now(), w.h)
	}
	w.refreshContacts()
	if w.resolveImpacts() {
		w.refreshContacts()
	}
	for i := range w.joints {
		w.measureCurvature(&w.joints[i])
	}
	share := w.kickShare()
	for _, b := range w.bodies {
		b.accelerate(share, w.h)
		if w.coupled {
			b.apply(b.pushed, b.twisted)
		}
	}
	for i := range w.joints {
		w.joints[i].scaleImpulses(share)
		w.joints[i].warmStart()
	}
	w.warmStart(w.walls)
	w.startPairs()
}

// kickShare returns how many substeps' worth of their forces the bodies get in this one.
//
// Substeps are leapfrog: the velocity belongs to the middle of the last drift. If their length changes, the kick must
// reach from the middle of the old to the middle of the new, or a pendulum would gain or lose energy each time.
// Contacts lose far more than that, and would only be shaken by it.
func (w *island) kickShare() float64 {
	if w.substep > 0 || len(w.joints) == 0 || w.touches {
		return 1
	}
	return float64(min(w.bodies[0].Body.Substep*w.perSecond, 3)+1) / 2
}

// endSubstep finishes the solve, and moves the bodies. Relaxing then takes back the speed that the springs gave to correct the positions.
func (w *island) endSubstep() {
	w.solveContacts(w.walls, false)
	w.converge(false)
	for _, b := range w.bodies {
		if b.V == b.free && len(w.joints) == 0 && !w.coupled { // It flies, so it can follow its parabola exactly.
			b.Shift(b.kick.Scale(-w.h / 2))
		}
		b.advance(w.h)
		b.travel += float64(w.h * (b.outlineSpeed() + b.wallSpeed))
		b.Motion = b.drift(w.h, w.dims)
		b.placed = false
		if w.dims == 3 {
			b.updateInertia()
		}
	}
	for _, wall := range w.movingWalls {
		wall.advance(w.h)
	}
	w.keepCoresOut()
	w.linearizeJoints(false)
	w.iterate(true)
	w.converge(true)
	w.logWallLoads()
	for i := range w.joints {
		w.joints[i].scaleImpulses(1 / w.kickShare())
	}
	w.substep++
	w.breakJoints()
}

func (b *SolverBody) advance(seconds float64) {
	b.moved = b.moved.AddScaled(b.V, seconds)
	b.turned = b.turned.AddScaled(b.Spin, seconds)
}

func (w *island) finish() {
	strain := 0.0
	for _, contacts := range [...][]contact{w.pairs, w.walls} {
		for i := range contacts {
			w.unpack(&contacts[i])
			strain = contacts[i].strainOver(strain)
		}
	}
	wanted := w.substepsForLoads(strain)
	for _, b := range w.bodies {
		b.Body.Substeps = wanted
		b.Body.Substep = w.h
		b.P = w.in.Walls.Space.Wrapped(b.P)
	}
	for i := range w.joints {
		w.joints[i].store(w.h)
	}
}
