package sim

import (
	"github.com/mote-engine/mote/internal/event"
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/liquid"
	"github.com/mote-engine/mote/internal/parallel"
	"github.com/mote-engine/mote/internal/particles"
	"github.com/mote-engine/mote/internal/solver/ballistic"
	"github.com/mote-engine/mote/internal/solver/contact"
	"github.com/mote-engine/mote/internal/solver/flock"
	"github.com/mote-engine/mote/internal/solver/impact"
	"github.com/mote-engine/mote/internal/solver/rigid"
)

// An engine is the solvers of one world, and the scratch memory of the phases between them.
type engine struct {
	kernels kernel.Set
	pool    *parallel.Pool

	sorters      []sorter // The first is the balls', and the rest are the materials'.
	liquid       liquid.Solver
	liquids      []liquid.Liquid // Those that have particles in this step.
	immersed     liquid.Balls
	wet          wetBodies
	arrivals     arrivalFinder
	ballStepper  ballStepper
	impact       impact.Sweeper
	contact      contact.Solver
	bonds        bondScratch
	bodies       bodyStepper
	flock        flock.Steerer
	ballistic    ballistic.Solver
	systems      []ballistic.System
	frames       []ballistic.Frame // Of each emitter.
	chunks       []ballistic.Chunk // What happened to the sparks.
	environments []*effectEnvironment

	lifeCycle  lifeCycle
	response   hitResponse
	births     births
	encounters encounters
	sleep      sleepScratch
	passages   passageFinder

	accelerations    particles.Vectors // From a custom force.
	customSum        particles.Vectors // From all of them.
	ancestors        map[uint64]bool   // The instances that have any, as the world was at ancestorsVersion.
	ancestorsVersion uint64
	slow             []slowParticle
	rides            []ride // Of the balls.
	moves            []frameMove
	rowsInZone       []int32
	impulses         event.Log    // The totals on each collider that measures its force.
	logs             []*event.Log // Of the last step.
}

func newEngine(w *World) *engine {
	kernels := w.options.Kernels
	pool := parallel.NewPool(w.options.Threads)
	return &engine{
		kernels:     kernels,
		pool:        pool,
		liquid:      liquid.Solver{Kernels: kernels, Pool: pool},
		ballStepper: ballStepper{world: w},
		impact:      impact.Sweeper{Kernels: kernels, Method: w.Config.Broadphase, Pool: pool},
		contact:     contact.Solver{Kernels: kernels, Pool: pool},
		bodies:      bodyStepper{solver: rigid.Solver{Kernels: kernels, Pool: pool}},
		flock:       flock.Steerer{Kernels: kernels, Pool: pool},
		ballistic:   ballistic.Solver{Kernels: kernels, Pool: pool},
		sleep:       sleepScratch{anyIn: w.anyAsleepIn},
		births:      births{solver: ballistic.SpawnSolver{Kernels: kernels}},
	}
}
