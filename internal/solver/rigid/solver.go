// Package rigid is the solver for rigid bodies and their joints.
//
// It is sequential impulses with soft constraints and substeps, each of which is warm-started, solved once and relaxed once
// (Catto 2024, "Solver2D"). Contacts are speculative, and are found again whenever a body has moved a part of its size, so
// nothing passes through a thin wall. Each island takes the substeps that its own loads and speeds call for.
//
// A step is Begin and Finish. In between, another solver may Couple some bodies, and take their substeps with its own.
package rigid

import (
	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/event"
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/parallel"
	"github.com/mote-engine/mote/internal/particles"
)

// Input is one step's bodies and surroundings.
type Input struct {
	Bodies []*Body  // Those that are awake, in order of serial.
	Joints []*Joint // Those between them.
	Walls  *collide.Walls
	Step   float64
	// Cache has the contacts that the last step ended with, in order of their bodies.
	Cache []Cached
}

// Solver moves rigid bodies.
type Solver struct {
	Kernels kernel.Set
	Pool    *parallel.Pool

	// These are the results of a step.
	Cache    []Cached // For the next step.
	Hits     []Hit
	Log      event.Log // What the colliders that measure force got.
	Diverged []uint64  // The serials of the bodies that would have left the range of the arithmetic.

	in      Input
	dims    int
	bodies  []SolverBody
	broad   broadPhase
	joined  []pair
	forest  []int32
	islands []*island
	spare   []*island
	coupled []*island
	workers []scratch
}

// Begin finds which bodies may meet in the step.
func (s *Solver) Begin(in *Input) {
	s.in = *in
	s.dims = in.Walls.Space.Dims
	s.workers = particles.Resize(s.workers, s.Pool.Threads())
	s.bodies = particles.Resize(s.bodies, len(in.Bodies))
	cache := in.Cache
	for i, body := range in.Bodies {
		s.bodies[i].load(body, in.Step)
		s.bodies[i].cached, cache = CachedFor(cache, body.Serial)
		s.bodies[i].touched = len(s.bodies[i].cached) > 0
	}
	s.findPairs()
	s.buildIslands()
}

// Bodies returns those of the step, in the order of the Input's.
func (s *Solver) Bodies() []SolverBody { return s.bodies }

// Finish takes every island that is not coupled through the step, and writes all results to the bodies and joints.
func (s *Solver) Finish() {
	s.Pool.Run(s, (len(s.islands)+islandsPerPiece-1)/islandsPerPiece)
	s.Hits = s.Hits[:0]
	s.Log.Reset()
	for _, each := range s.islands {
		s.Hits = append(s.Hits, each.hits...)
		for i := range each.log.Impulses {
			linear, angular := each.log.Impulses[i].Totals()
			s.Log.Push(each.log.Impulses[i].Collider, linear, angular)
		}
	}
	s.Cache = s.Cache[:0]
	s.Diverged = s.Diverged[:0]
	for i := range s.bodies {
		b := &s.bodies[i]
		if b.store(s.in.Step) {
			s.Cache = b.island.appendCached(s.Cache, b)
		} else {
			s.Diverged = append(s.Diverged, b.Body.Serial)
		}
	}
}

// islandsPerPiece keeps a few small islands from waking the other threads.
const islandsPerPiece = 16

// Do finishes some of the islands.
func (s *Solver) Do(worker, piece int) {
	for _, each := range s.islands[piece*islandsPerPiece : min((piece+1)*islandsPerPiece, len(s.islands))] {
		if !each.coupled {
			each.start(each.wantedSubsteps(), &s.workers[worker])
			each.takeCalmSubsteps()
			for each.substep < each.substeps {
				each.beginSubstep()
				each.endSubstep()
			}
		}
		each.finish()
	}
}
