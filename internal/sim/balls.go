package sim

import (
	"slices"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/motion"
	"github.com/mote-engine/mote/internal/parallel"
	"github.com/mote-engine/mote/internal/particles"
	"github.com/mote-engine/mote/internal/solver/ballistic"
	"github.com/mote-engine/mote/internal/solver/contact"
	"github.com/mote-engine/mote/internal/solver/impact"
)

// prepareBalls readies the balls for the solvers, and keeps what resolveBalls needs of how they began the step.
func (w *World) prepareBalls() {
	w.sortByCell(w.Balls, 0, ballSortInterval)
	w.planRides()
	w.recordStarts(w.Balls)
	life := &w.engine.lifeCycle
	life.expiringBalls = age(w.Balls, life.expiringBalls[:0])
	w.anyStuck = w.anyStuck && slices.ContainsFunc(w.Balls.Flags, func(f particles.Flags) bool { return f&particles.Stuck != 0 })
	if w.anyStuck && w.tables.ballPlan != nil { // A stuck ball does not fall with the others.
		w.tables.ballPlan = nil
		w.tables.plansCurrent = false
	}
}

// A ballStepper takes the balls through a step, in passes that the threads share.
type ballStepper struct {
	world   *World
	pass    func(b *ballStepper, worker, piece int)
	input   impact.Input
	plans   []motion.Plan // Of each row, unless all balls share one parabola.
	padded  []float32
	results []*impact.Result
	handed  []int32 // The rows that the sweep handed over.
	workers []ballWorker
}

type ballWorker struct {
	drift    kernel.DriftJob
	tracer   ballistic.Tracer
	diverged []uint64
}

// Do does a piece of the current pass.
func (b *ballStepper) Do(worker, piece int) { b.pass(b, worker, piece) }

func (b *ballStepper) run(pass func(b *ballStepper, worker, piece int), pieces int) {
	b.pass = pass
	b.world.engine.pool.Run(b, pieces)
}

// moveBalls resolves the impacts of the free balls, and then the lasting contacts of those that the solver holds.
func (w *World) moveBalls() {
	e, t := w.engine, &w.tables
	if t.ballsSpin || t.roughColliders > 0 {
		w.Balls.AddSpin()
	}
	clear(w.Balls.Pressure)
	bonds := w.beginBonds()
	bodies := w.beginBodies()
	e.contact.State = w.Contacts
	held, sensors := e.contact.Collect(w.Balls, w.held > 0)
	if held < w.Balls.Len() && e.contact.HoldSplash(w.Balls, e.contact.Rows(), t.surfaces, t.rules.Step) {
		held, sensors = e.contact.Collect(w.Balls, true)
	}
	w.listSlowParticles(w.Balls)
	if w.Balls.Len() > held || sensors > 0 {
		e.ballStepper.resolveImpacts(held, sensors)
	}
	w.held = e.contact.Step(&contact.Input{
		Balls: w.Balls, Surfaces: t.surfaces, Walls: w.wallCache.walls, Field: &t.field, Rules: t.rules,
		Stamp: w.stamp(), Buoyancy: e.immersed.Accelerations, Bonds: bonds, Rigid: bodies,
	})
	w.finishBodies()
	w.finishBonds(bonds)
	w.Contacts = e.contact.State
	e.logs = append(e.logs, e.contact.Logs...)
	w.diverge(e.contact.Diverged...)
	w.compensateRounding()
	w.finishRides()
	e.immersed.End()
	w.supports = e.immersed.Supports
}

// stamp is the number of the step under way, as Store.Touched holds it.
func (w *World) stamp() uint32 { return uint32(w.Steps + 1) }

// resolveImpacts moves the free balls to the end of the step, or hands them over to the contact solver.
func (b *ballStepper) resolveImpacts(held, sensors int) {
	w, e := b.world, b.world.engine
	if b.workers == nil {
		b.workers = make([]ballWorker, e.pool.Threads())
	}
	b.plan(held, sensors)
	b.results = e.impact.Sweep(&b.input)
	if b.holdSplash() {
		b.results = e.impact.Sweep(&b.input)
	}
	for _, result := range b.results {
		e.logs = append(e.logs, &result.Log)
		e.contact.Transfer(w.Balls, result.Handovers, result.Released)
	}
	b.run((*ballStepper).drift, parallel.Chunks(w.Balls.Len()))
	b.run((*ballStepper).applyOutcomes, len(b.results))
	for i := range b.workers {
		worker := &b.workers[i]
		w.diverge(worker.diverged...)
		worker.diverged = worker.diverged[:0]
	}
}

// holdSplash gives the contact solver the balls near those that the sweep handed over, if it wants them.
// It reports whether the sweep must then be run again.
func (b *ballStepper) holdSplash() bool {
	w, solver := b.world, &b.world.engine.contact
	step := w.tables.rules.Step
	b.handed = b.handed[:0]
	for _, result := range b.results {
		for _, handover := range result.Handovers {
			b.handed = append(b.handed, handover.Row)
		}
	}
	if !solver.HoldSplash(w.Balls, b.handed, w.tables.surfaces, step) {
		return false
	}
	b.input.Held, b.input.Sensors = solver.Collect(w.Balls, true)
	b.padded = append(b.padded[:0], b.input.Padded...)
	b.input.Padded = b.padded
	for _, row := range solver.Rows() {
		b.padded[row] = w.Balls.Radius[row] + float32(impact.Pad(fmath.Vec{}, b.input.Gravity, w.Balls.Vel.At(int(row)).Len(), step))
	}
	return true
}

// plan gives every ball a path for the sweep.
func (b *ballStepper) plan(held, sensors int) {
	w, t := b.world, &b.world.tables
	n := w.Balls.Len()
	b.input = impact.Input{
		Balls: w.Balls, Held: held, Sensors: sensors, Surfaces: t.surfaces, Walls: w.wallCache.walls, Rules: t.rules,
		Gravity: t.field.Gravity, Padded: w.Balls.Radius, Bonds: w.UpdateBonds(),
	}
	if t.ballPlan != nil && w.engine.immersed.Accelerations == nil {
		b.input.Gravity = t.ballPlan.A
		if held == 0 {
			return
		}
	} else {
		b.plans = particles.Resize(b.plans, n)
		b.input.Plans = b.plans
	}
	b.padded = particles.Resize(b.padded, n)
	b.input.Padded = b.padded
	b.run((*ballStepper).planChunk, parallel.Chunks(n))
}

func (b *ballStepper) planChunk(worker, piece int) {
	balls, t := b.world.Balls, &b.world.tables
	gravity, step := b.input.Gravity, t.rules.Step
	buoyancy := b.world.engine.immersed.Accelerations
	from, to := parallel.Chunk(piece, balls.Len())
	for row := from; row < to; row++ {
		held := balls.Flags[row]&particles.Held != 0
		acceleration := gravity
		if b.input.Plans != nil {
			plan := &b.plans[row]
			ball := motion.ParticleAt(balls, row)
			*plan = t.plan(&ball)
			if len(t.field.Confined()) > 0 && !held && !ball.Stuck {
				t.environment.Replan(&ballistic.Particle{Row: balls.Row(row)}, plan, &b.workers[worker].tracer)
			}
			if buoyancy != nil && !ball.Stuck {
				plan.A = plan.A.Add(buoyancy[row])
			}
			path := collide.Path{P: ball.P, V: plan.V, A: plan.A}
			if !path.At(step).InRange() || !plan.V.Abs().AddScaled(plan.A.Abs(), step).InRange() {
				b.workers[worker].diverged = append(b.workers[worker].diverged, balls.ID[row])
				*plan = motion.Plan{}
			}
			acceleration = plan.A
			if !held {
				balls.Vel.Set(row, plan.V)
			}
		}
		speed := 0.0
		if held {
			acceleration = fmath.Vec{}
			speed = balls.Vel.At(row).Len()
		}
		b.padded[row] = balls.Radius[row] + float32(impact.Pad(acceleration, gravity, speed, step))
	}
}

// drift moves a chunk of balls as if they had met nothing.
func (b *ballStepper) drift(worker, piece int) {
	balls, t := b.world.Balls, &b.world.tables
	own := &b.workers[worker]
	from, to := parallel.Chunk(piece, balls.Len())
	if b.input.Plans != nil {
		for row := from; row < to; row++ {
			path := collide.Path{P: balls.Pos.At(row), V: balls.Vel.At(row), A: b.plans[row].A}
			path.Advance(t.rules.Step)
			b.finish(own, row, path.P, path.V)
		}
		return
	}
	columns := kernel.Motion{Pos: balls.Pos, Vel: balls.Vel}
	own.drift.Motion = columns.Rows(from, to)
	own.drift.Glide = t.ballPlan.Glide
	own.drift.Fence = openFence
	own.drift.Rest = kernel.NoFloor
	b.world.engine.kernels.Drift(&own.drift)
	for _, row := range own.drift.Stopped.Append(nil, int32(from)) {
		own.diverged = append(own.diverged, balls.ID[row])
	}
}

// openFence stops only what leaves the range of the arithmetic.
var openFence = kernel.NewFence(fmath.Everywhere(), fmath.EmptyBox(), fmath.Vec{})

// applyOutcomes overwrites the drift for the balls of one tile that had events.
func (b *ballStepper) applyOutcomes(worker, piece int) {
	result, balls := b.results[piece], b.world.Balls
	own := &b.workers[worker]
	for _, row := range result.Diverged {
		own.diverged = append(own.diverged, balls.ID[row])
	}
	if b.input.Plans != nil {
		for i := range result.Outcomes {
			o := &result.Outcomes[i]
			b.finish(own, int(o.Row), fmath.FromFloats(o.P), fmath.FromFloats(o.V))
		}
	} else {
		result.Apply(balls)
	}
	for _, s := range result.Spins {
		balls.Spin.Set(int(s.Row), s.Spin)
	}
	stamp := b.world.stamp()
	for _, row := range result.Touched {
		balls.Touched[row] = stamp
	}
}

// finish stores a ball at the end of its own plan, with the integrator's correction to its velocity.
func (b *ballStepper) finish(own *ballWorker, row int, p, v fmath.Vec) {
	balls := b.world.Balls
	ball := motion.ParticleAt(balls, row)
	ball.P = p
	ball.V = v
	v = b.world.tables.field.Finish(&ball, &b.plans[row])
	if !p.InRange() || !v.InRange() {
		own.diverged = append(own.diverged, balls.ID[row])
		return
	}
	balls.Pos.Set(row, p)
	balls.Vel.Set(row, v)
}
