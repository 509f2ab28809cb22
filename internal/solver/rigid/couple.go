package rigid

import (
	"slices"

	"github.com/mote-engine/mote/internal/fmath"
)

// Another solver, whose constraints act on some bodies, calls Couple for each, and then StartCoupled. In each of
// its substeps it calls BeginSubstep, solves its constraints with SolverBody.Push, and calls EndSubstep.

// Find returns the body with a serial, or nil unless it is awake.
func (s *Solver) Find(serial uint64) *SolverBody {
	i := int(s.numberOf(serial))
	if i == len(s.bodies) || s.in.Bodies[i].Serial != serial {
		return nil
	}
	return &s.bodies[i]
}

// AppendNear appends the numbers of the bodies that may enter a box in this step, in order.
func (s *Solver) AppendNear(numbers []int, box *fmath.Box) []int {
	first := len(numbers)
	s.broad.tree.Search(box, s.in.Walls.Space.Period, func(i int) bool {
		if s.overlap(box, &s.bodies[i].box) {
			numbers = append(numbers, i)
		}
		return true
	})
	slices.Sort(numbers[first:])
	return numbers[:first+len(slices.Compact(numbers[first:]))]
}

// Couple leaves the substeps of a body, and of all that it may touch or is joined to, to the caller.
func (s *Solver) Couple(b *SolverBody) {
	if !b.island.coupled {
		b.island.coupled = true
		s.coupled = append(s.coupled, b.island)
	}
}

// IsCoupled reports whether another solver takes the body's substeps.
func (b *SolverBody) IsCoupled() bool { return b.island.coupled }

// AnyCoupled reports whether any body is coupled.
func (s *Solver) AnyCoupled() bool { return len(s.coupled) > 0 }

// CoupledSubsteps returns the fewest substeps that suit the coupled bodies.
func (s *Solver) CoupledSubsteps() (substeps int) {
	for _, each := range s.coupled {
		substeps = max(substeps, each.wantedSubsteps())
	}
	return substeps
}

// StartCoupled readies the coupled bodies for so many substeps.
func (s *Solver) StartCoupled(substeps int) {
	for _, each := range s.coupled {
		each.start(substeps, &s.workers[0])
	}
}

// ClearPushes forgets what Push and Preload have given the coupled bodies, for a solver that lists its constraints anew.
func (s *Solver) ClearPushes() {
	for _, each := range s.coupled {
		for _, b := range each.bodies {
			b.pushed, b.twisted = Vec{}, Vec{}
		}
	}
}

// BeginSubstep gives the coupled bodies their forces, and solves their joints and their contacts with each other.
func (s *Solver) BeginSubstep() {
	for _, each := range s.coupled {
		each.beginSubstep()
	}
}

// EndSubstep solves their contacts with walls, and moves them.
func (s *Solver) EndSubstep() {
	for _, each := range s.coupled {
		each.endSubstep()
		for _, b := range each.bodies {
			b.Frame = b.Motion.Frame()
		}
	}
}
