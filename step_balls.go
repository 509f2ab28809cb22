package mote

import (
	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/motion"
	"github.com/mote-engine/mote/internal/parallel"
	"github.com/mote-engine/mote/internal/particles"
	"github.com/mote-engine/mote/internal/solver/contact"
	"github.com/mote-engine/mote/internal/solver/impact"
)

// A ballMover takes the balls through a step: plan, sweep, drift, solve.
type ballMover struct {
	world         *World
	phase         func(m *ballMover, worker, piece int)
	input         impact.Input
	plans         []motion.Plan // of each row, unless all balls share a plain one
	padded        []float32
	results       []*impact.Result
	held, passing int // how many balls the solver has, and how many of those are sensors
	workers       []ballWorker
}

type ballWorker struct {
	drift    kernel.DriftJob
	diverged []uint64
}

// Do does a piece of the current phase.
func (m *ballMover) Do(worker, piece int) { m.phase(m, worker, piece) }

func (m *ballMover) run(phase func(m *ballMover, worker, piece int), pieces int) {
	m.phase = phase
	m.world.engine.pool.Run(m, pieces)
}

func (w *World) moveBalls() {
	e, t, n := w.engine, &w.tables, w.balls.Len()
	m := &e.balls
	if m.workers == nil {
		m.workers = make([]ballWorker, e.pool.Threads())
	}
	if t.ballsSpin {
		w.balls.AddSpin()
	}
	clear(w.balls.Pressure)
	m.held, m.passing = e.solver.Collect(w.balls, w.held > 0)
	if n > m.held || m.passing > 0 {
		m.plan()
		m.results = e.sweeper.Sweep(&m.input)
		for _, result := range m.results {
			e.logs = append(e.logs, &result.Log)
			e.solver.Transfer(w.balls, result.Handovers, result.Released)
		}
		m.run((*ballMover).drift, parallel.Chunks(n))
		m.run((*ballMover).applyOutcomes, len(m.results))
	}
	w.held = e.solver.Step(&contact.Input{
		Balls: w.balls, Surfaces: t.surfaces, Walls: t.walls, Field: &t.field, Rules: t.rules, Stamp: m.stamp(), Buoyancy: e.floats.Accelerations,
	})
	e.logs = append(e.logs, e.solver.Logs...)
	for _, id := range e.solver.Diverged {
		w.diverge(id)
	}
	for i := range m.workers {
		for _, id := range m.workers[i].diverged {
			w.diverge(id)
		}
		m.workers[i].diverged = m.workers[i].diverged[:0]
	}
}

// stamp is the number of the step under way, as Store.Touched holds it.
func (m *ballMover) stamp() uint32 { return uint32(m.world.steps + 1) }

// plan gives every ball a path for the sweep.
func (m *ballMover) plan() {
	w, t := m.world, &m.world.tables
	n := w.balls.Len()
	m.input = impact.Input{
		Balls: w.balls, Held: m.held, Sensors: m.passing, Surfaces: t.surfaces, Walls: t.walls, Rules: t.rules,
		Gravity: t.field.Gravity, Padded: w.balls.Radius,
	}
	if t.plainBalls != nil && w.engine.floats.Accelerations == nil {
		m.input.Gravity = t.plainBalls.A
		if m.input.Held == 0 {
			return
		}
	} else {
		m.plans = particles.Resize(m.plans, n)
		m.input.Plans = m.plans
	}
	m.padded = particles.Resize(m.padded, n)
	m.input.Padded = m.padded
	m.run((*ballMover).planChunk, parallel.Chunks(n))
}

func (m *ballMover) planChunk(worker, piece int) {
	balls, t, gravity := m.world.balls, &m.world.tables, m.input.Gravity
	step, buoyancy := t.rules.Step, m.world.engine.floats.Accelerations
	from, to := parallel.Chunk(piece, balls.Len())
	for row := from; row < to; row++ {
		held, bend := balls.Flags[row]&particles.Held != 0, gravity
		if m.input.Plans != nil {
			plan, body := &m.plans[row], motion.ParticleAt(balls, row)
			if *plan = t.plan(&body); buoyancy != nil && !body.Stuck {
				plan.A = plan.A.Add(buoyancy[row])
			}
			if path := (collide.Path{P: body.P, V: plan.V, A: plan.A}); !path.At(step).InRange() || !plan.V.Abs().AddScaled(plan.A.Abs(), step).InRange() {
				m.workers[worker].diverged = append(m.workers[worker].diverged, balls.ID[row])
				*plan = motion.Plan{}
			}
			if bend = plan.A; !held {
				balls.Vel.Set(row, plan.V)
			}
		}
		speed := 0.0
		if held {
			bend, speed = fmath.Vec{}, balls.Vel.At(row).Len()
		}
		m.padded[row] = balls.Radius[row] + float32(impact.Pad(bend, gravity, speed, step))
	}
}

// drift moves a chunk of balls as if nothing had happened to them.
func (m *ballMover) drift(worker, piece int) {
	balls, t, own := m.world.balls, &m.world.tables, &m.workers[worker]
	from, to := parallel.Chunk(piece, balls.Len())
	if m.input.Plans != nil {
		for row := from; row < to; row++ {
			path := collide.Path{P: balls.Pos.At(row), V: balls.Vel.At(row), A: m.plans[row].A}
			path.Advance(t.rules.Step)
			m.land(own, row, path.P, path.V)
		}
		return
	}
	columns := kernel.Motion{Pos: balls.Pos, Vel: balls.Vel}
	own.drift.Motion, own.drift.Glide, own.drift.Fence, own.drift.Rest = columns.Rows(from, to), t.plainBalls.Glide, openFence, kernel.NoFloor
	m.world.engine.kernels.Drift(&own.drift)
	for _, row := range own.drift.Stopped.Append(nil, int32(from)) {
		own.diverged = append(own.diverged, balls.ID[row])
	}
}

// openFence stops only what leaves the engine's range.
var openFence = kernel.NewFence(fmath.Everywhere(), fmath.EmptyBox(), fmath.Vec{})

// applyOutcomes overwrites the drift for the balls of one tile that had events.
func (m *ballMover) applyOutcomes(worker, piece int) {
	result, balls, own := m.results[piece], m.world.balls, &m.workers[worker]
	for _, row := range result.Diverged {
		own.diverged = append(own.diverged, balls.ID[row])
	}
	if m.input.Plans != nil {
		for i := range result.Outcomes {
			o := &result.Outcomes[i]
			m.land(own, int(o.Row), fmath.FromFloats(o.P), fmath.FromFloats(o.V))
		}
	} else {
		result.Apply(balls)
	}
	for _, s := range result.Spins {
		m.world.balls.Spin.Set(int(s.Row), s.Spin)
	}
	for _, row := range result.Touched {
		m.world.balls.Touched[row] = m.stamp()
	}
}

// land stores a ball at the end of its path.
func (m *ballMover) land(own *ballWorker, row int, p, v fmath.Vec) {
	balls := m.world.balls
	if m.input.Plans != nil {
		body := motion.ParticleAt(balls, row)
		body.P, body.V = p, v
		v = m.world.tables.field.Finish(&body, &m.plans[row])
	}
	if !p.InRange() || !v.InRange() {
		own.diverged = append(own.diverged, balls.ID[row])
		return
	}
	balls.Pos.Set(row, p)
	balls.Vel.Set(row, v)
}
