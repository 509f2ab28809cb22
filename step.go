package mote

import (
	"cmp"
	"runtime"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/event"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/liquid"
	"github.com/mote-engine/mote/internal/neighbor"
	"github.com/mote-engine/mote/internal/parallel"
	"github.com/mote-engine/mote/internal/particles"
	"github.com/mote-engine/mote/internal/solver/ballistic"
	"github.com/mote-engine/mote/internal/solver/contact"
	"github.com/mote-engine/mote/internal/solver/flock"
	"github.com/mote-engine/mote/internal/solver/impact"
)

// An engine is the machinery that steps one world. Apart from the solver's
// State, nothing in it affects a later step's result.
type engine struct {
	kernels  kernel.Set
	pool     *parallel.Pool
	sweeper  impact.Sweeper
	solver   contact.Solver
	orders   []orderer // the balls', then each material's
	flow     liquid.Solver
	liquids  []liquid.Liquid
	floats   liquid.Balls
	balls    ballMover
	shore    shore
	fates    ballFates
	sparks   ballistic.Solver
	flocks   flock.Steerer
	swarms   []ballistic.System
	frames   []ballistic.Frame // of each emitter
	skies    []*ownSky
	kicker   kicker
	moves    []move
	chunks   []ballistic.Chunk
	births   nursery
	inside   []int32      // the rows in a zone
	impulses event.Log    // on each named collider
	logs     []*event.Log // of the last step
}

func newEngine(w *World) *engine {
	e := &engine{kernels: w.config.Kernel.set(), pool: parallel.NewPool(w.config.Threads)}
	method := map[Broadphase]neighbor.Method{
		BroadphaseGrid: neighbor.Grid, BroadphaseHash: neighbor.Hash, BroadphaseBrute: neighbor.Brute,
	}[w.config.Broadphase]
	e.sweeper = impact.Sweeper{Kernels: e.kernels, Method: method, Pool: e.pool}
	e.solver = contact.Solver{Kernels: e.kernels, Pool: e.pool}
	e.sparks = ballistic.Solver{Kernels: e.kernels, Pool: e.pool}
	e.births.fledger.Kernels, e.births.sprayer.kernels = e.kernels, e.kernels
	e.flocks = flock.Steerer{Kernels: e.kernels, Pool: e.pool}
	e.flow = liquid.Solver{Kernels: e.kernels, Pool: e.pool}
	e.balls.world = w
	return e
}

// Step advances the world by one step. Its error is a [*DivergedError], or a [*FieldError] if a material
// or an [Action] names a material that has not been added, or a [ForceFunc] gave a bad value.
func (w *World) Step() error {
	if w.calling {
		return ErrStepping
	}
	w.events.reset()
	w.showing.lag = 0
	if runtime.GOARCH == "wasm" {
		// WebAssembly has one thread and no preemption. A garbage collection that has begun
		// would last as long as a loop of steps, and its write barriers would slow them all.
		runtime.Gosched()
	}
	return w.step()
}

func (w *World) step() error {
	if w.diverged != nil {
		return w.diverged
	}
	if err := w.compile().unresolved; err != nil {
		return err
	}
	refused := w.kick(w.steps)
	w.engine.pool.Hold(true)
	defer w.engine.pool.Hold(false)
	w.beginStep()

	w.clearNewColliders()
	w.orderBalls()
	w.noteBalls()
	w.moveLiquids()
	w.moveBalls()
	w.engine.floats.End()
	w.settleBalls()
	w.settleLiquids()
	w.steerBoids()
	w.moveSparks()
	w.ageStuck()
	w.noteTags()
	w.rehouse()
	w.bearAll()
	w.noteCrossings()
	w.applyZones()
	w.removeLeavers()

	w.countHits()
	w.noteEvents()
	w.colliders.removed, w.zones.removed = w.colliders.removed[:0], w.zones.removed[:0]
	w.steps++
	w.edition++
	w.retireEffects()
	refused = cmp.Or(refused, w.kick(w.steps-1))
	if w.diverged != nil {
		return w.diverged
	}
	return refused
}

func (w *World) beginStep() {
	e := w.engine
	w.events.shelve()
	e.births.record.Reset(max(w.config.Capacity, leastBudget))
	e.logs = e.logs[:0]
	w.tables.sky.Walls = w.walls()
}

// clearNewColliders moves particles out of the solids that were put on top of them.
func (w *World) clearNewColliders() {
	if w.covered == (fmath.Box{}) {
		return
	}
	for _, s := range w.stores {
		for i := range s.Len() {
			if p := s.Pos.At(i); w.covered.Contains(p) {
				s.Pos.Set(i, w.tables.walls.At(s.Material[i], 0).Eject(p, float64(s.Radius[i])))
			}
		}
	}
	w.covered = fmath.Box{}
}

// removeLeavers removes the particles whose centres are past an edge that removes.
func (w *World) removeLeavers() {
	for axis, edge := range w.bounds.Edges {
		if edge != collide.Remove {
			continue
		}
		lo, hi := float32(w.bounds.Box.Min.Axis(axis)), float32(w.bounds.Box.Max.Axis(axis))
		for _, s := range w.stores {
			w.removeOutside(s, axis, lo, hi)
		}
	}
}

func (w *World) removeOutside(s *particles.Store, axis int, lo, hi float32) {
	const block = 256 // rows; most blocks have no leaver, which a kernel sees quickly
	for end := s.Len(); end > 0; end -= block {
		from := max(end-block, 0)
		if least, most := w.engine.kernels.Extent(s.Pos[axis][from:end]); least >= lo && most <= hi {
			continue
		}
		for i := end - 1; i >= from; i-- {
			if at := s.Pos[axis][i]; at < lo || at > hi {
				w.noteRemoval(s, i, CauseEdge, ZoneHandle{})
				w.unlist(location{s, i})
			}
		}
	}
}

// diverge notes that a particle's step was out of range. It keeps its last good state.
func (w *World) diverge(id uint64) {
	if w.diverged == nil || id < w.diverged.ID {
		w.diverged = &DivergedError{ID: id, Step: w.steps + 1}
	}
}
