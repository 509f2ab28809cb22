// Package contact is the solver for lasting contacts: balls that rest, slide, roll
// or cluster, which would need endless impacts.
//
// It is sequential impulses with small substeps of one warm-started iteration each (Macklin et al. 2019, "Small Steps in
// Physics Simulation"; Catto 2024, "Solver2D"). Contacts between balls are soft and speculative: a gap may close but not
// be overshot, and an overlap is a heavily damped spring (Catto 2011, "Soft Constraints"). Walls are rigid, and solved last.
//
// A step is one or more rounds. Each lists the contacts that its bodies may make on straight paths, as a Verlet list
// does, and lasts until the bodies leave those paths. The stages of a round are in stages.go.
package contact

import (
	"slices"

	"github.com/mote-engine/mote/internal/bond"
	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/event"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/motion"
	"github.com/mote-engine/mote/internal/parallel"
	"github.com/mote-engine/mote/internal/particles"
	"github.com/mote-engine/mote/internal/solver/rigid"
)

// Vec is a point or direction.
type Vec = fmath.Vec

// Input is one step's balls and surroundings.
type Input struct {
	Balls    *particles.Store
	Surfaces []collide.Surface // of each material
	Walls    *collide.Walls
	Field    *motion.Field
	Rules    collide.Rules
	Buoyancy []Vec         // one more acceleration for each row, or nil
	Bonds    *bond.Graph   // or nil; all their balls must be held
	Rigid    *rigid.Solver // which has begun its step, or nil
	Stamp    uint32        // what to write in Balls.Touched
}

// Solver moves the held balls. Each step is Collect, any calls of Transfer, and Step.
type Solver struct {
	State
	Kernels kernel.Set
	Pool    *parallel.Pool
	// Logs hold the impacts that the last step resolved.
	Logs []*event.Log
	// Diverged are the ids of the balls that it would have taken out of range. They stay at rest instead.
	Diverged []uint64
	// Breaks are the bonds that it overloaded, and PinLoads what bonds did to the balls that ride colliders.
	Breaks   []Break
	PinLoads []PinLoad

	in        Input
	dims      int
	quota     int32  // how many hits of each ball are logged
	calls     uint64 // of Step; unlike the stamp, it never repeats after a restore
	rolling   bool   // whether any material has rolling friction
	anyLively bool   // whether any material is lively
	ballColumns
	timing
	round
	bonds       bondSolver
	speedBounds speedBounds
	ownerIndex  ownerIndex
	separator   separator
	rigid       rigidBodies
	splash      map[splashCell]bool // the cells near held balls, and whether each has one
	division    division
	lastParts   []PartState
	// A solver for a part has borrowed the whole's State, and put its own aside, until its first round ends.
	isPart, borrowed bool
	ownState         State
	mostDepth        float64 // of the part's islands
	phase            func(s *Solver, worker, piece int)
}

// Do does a piece of the current phase.
func (s *Solver) Do(worker, piece int) { s.phase(s, worker, piece) }

func (s *Solver) run(phase func(s *Solver, worker, piece int), pieces int) {
	s.phase = phase
	s.Pool.Run(s, pieces)
}

// Step takes its balls to the end of the step, and returns how many it still holds.
func (s *Solver) Step(in *Input) (held int) {
	s.Logs = s.Logs[:0]
	s.Diverged = s.Diverged[:0]
	s.dropReleased(in.Balls)
	if len(s.rows)+len(s.handovers) == 0 {
		s.reset()
		return 0
	}
	s.begin(in)
	stiffness, softened := s.Stiffness, s.Softened
	all := s.gatherStatistics()
	s.chooseSubsteps(&all)
	if s.divide(&all) {
		s.Stiffness, s.Softened = stiffness, softened // Each part chooses for itself.
		return s.stepParts()
	}
	s.startRigid()
	energy := s.unforcedEnergy()
	s.measureSpeedBounds()
	for {
		s.prepare()
		s.solve()
		s.storeImpulses()
		s.storeBodies()
		if s.substep == s.substeps {
			break
		}
		s.runBodies((*Solver).reloadChunk)
	}
	s.relax(energy)
	s.finishBonds()
	for _, b := range s.blocks {
		held += b.held
	}
	return held
}

func (s *Solver) begin(in *Input) {
	s.in = *in
	s.quota = int32(event.Quota(in.Balls.Len()))
	s.substep = 0
	s.rolling = slices.ContainsFunc(in.Surfaces, func(m collide.Surface) bool { return m.Rolling > 0 })
	s.anyLively = slices.ContainsFunc(in.Surfaces, isLively)
	s.calls++
	if in.Balls.Pressure == nil {
		in.Balls.Pressure = make([]float32, in.Balls.Len())
	}
	s.addHandovers()
	s.prepareForces()
	s.runBodies((*Solver).loadChunk)
	s.beginBonds()
	s.coupleRigid()
}
