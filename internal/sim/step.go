package sim

import (
	"cmp"
	"runtime"

	"github.com/mote-engine/mote/internal/fmath"
)

// Step advances the world by one step. Its error is a [*Divergence], or one or more [*Problem] values.
func (w *World) Step() error {
	w.Events.reset()
	w.interpolation.lag = 0
	if runtime.GOARCH == "wasm" {
		// WebAssembly has one thread and no preemption. A garbage collection that has begun
		// would last as long as a loop of steps, and its write barriers would slow them all.
		runtime.Gosched()
	}
	return w.step()
}

// step samples the custom forces before and after the phases.
func (w *World) step() error {
	if w.diverged != nil {
		return w.diverged
	}
	if err := w.updateTables().missingMaterials; err != nil {
		return err
	}
	w.wakeIslands()
	errBefore := w.beginCustomForces()
	w.engine.pool.BeginStep()
	defer w.engine.pool.EndStep()
	w.runPhases()
	errAfter := w.endCustomForces()
	if w.diverged != nil {
		return w.diverged
	}
	return cmp.Or(errBefore, errAfter, w.engine.bodies.diverged)
}

// runPhases is the step. Until spawn has packed the stores, a particle that ends leaves a hole, and no row moves.
func (w *World) runPhases() {
	w.beginStep()        // Poses the walls, and ejects particles from new solids.
	w.beginEncounters()  // Keeps where the particles that react to others begin.
	w.prepareBodies()    // Gives them the forces of the field.
	w.prepareBalls()     // Sorts them by cell, and ages them.
	w.moveLiquids()      // Gives the balls and the bodies their buoyancy.
	w.moveBalls()        // Resolves impacts, then lasting contacts, and moves the bodies with those. Logs hits.
	w.followBodies()     // Moves drops out of the way of the bodies.
	w.findEncounters()   // Finds who met a liquid, and which drops met a ball.
	w.resolveBalls()     // Turns the balls' hits, passages through zones and deaths into holes, transitions and triggers.
	w.resolveLiquids()   // Does the same for liquids.
	w.resolveUnmoved()   // Does the same for the encounters of particles that no solver moves.
	w.steerBoids()       // Changes only velocities.
	w.moveSparks()       // Moves sparks and boids. Gives hits, holes, transitions and triggers.
	w.resolveStuck()     // Gives holes, transitions and triggers.
	w.passSleepers()     // Does the same, for the zones that move over them.
	w.recordTags()       // Reads the tags of the particles in hits, before births reuse their rows.
	w.applyTransitions() // Stores the particles that stuck or changed material.
	w.spawn()            // Turns triggers and emitters into particles, and packs the stores.
	w.recordCrossings()  // Lists the passages through zones, and compares who is in each with who was.
	w.applyZones()       // Removes or changes the particles that are still in a zone that does so.
	w.removeOutside()    // Removes the particles past an edge that removes.
	w.passBodies()       // Finds the bodies that cross a zone, or that a zone or an edge removes.
	w.endStep()          // Sums the logs, puts islands at rest to sleep, and counts the step.
}

func (w *World) beginStep() {
	e := w.engine
	w.Events.archiveHits()
	e.logs = e.logs[:0]
	e.births.record.Reset(w.birthBudget())
	e.lifeCycle.transitions = e.lifeCycle.transitions[:0]
	w.tables.environment.Walls = w.wallsForStep()
	w.poseZones()
	w.ejectFromNewSolids()
}

func (w *World) endStep() {
	w.endEncounters()
	w.sumLogs()
	w.fallAsleep()
	w.finishEvents()
	w.Colliders.forgetRemoved()
	w.Zones.forgetRemoved()
	w.Bodies.forgetRemoved()
	w.removeBrokenJoints()
	w.removeEndedBodies()
	w.Steps++
	w.version++
	w.removeFinishedEffects()
}

// sumLogs adds the step's logs to the world's totals.
func (w *World) sumLogs() {
	var virial fmath.Sum
	for _, log := range w.engine.logs {
		w.collisions += log.Collisions
		w.wallHits += log.WallHits
		virial.Merge(&log.Virial)
	}
	for _, each := range w.islands {
		virial.Add(each.virial * w.Config.Step)
	}
	w.virial = virial.Value()
	w.sumColliderForces()
	w.addSleepingLoads()
}
