package mote

import (
	"github.com/mote-engine/mote/internal/event"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/geom"
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/parallel"
	"github.com/mote-engine/mote/internal/store"
)

// A sparkMover takes the particles that meet only walls through a step, in one pass over memory.
type sparkMover struct {
	world  *World
	chunks []sparkChunk
	jobs   []kernel.DriftJob // of each worker
	quota  int
}

// A sparkChunk is some rows of one material, and what happened to them.
type sparkChunk struct {
	material *material
	from, to int
	log      event.Log
	diverged []uint64
}

func (w *World) moveSparks() {
	e := w.engine
	m, count, total := &e.sparks, 0, 0
	for i := range w.materials {
		material := &w.materials[i]
		if material.store == w.balls {
			continue
		}
		n := material.store.Len()
		for piece := range parallel.Chunks(n) {
			if count++; count > len(m.chunks) {
				m.chunks = append(m.chunks, sparkChunk{})
			}
			c := &m.chunks[count-1]
			c.material, c.diverged = material, c.diverged[:0]
			c.from, c.to = parallel.Chunk(piece, n)
			c.log.Reset()
		}
		total += n
	}
	if m.jobs == nil {
		m.jobs = make([]kernel.DriftJob, e.pool.Threads())
	}
	m.quota = event.Quota(total)
	e.pool.RunRows(m, count, total)
	for i := range m.chunks[:count] {
		e.logs = append(e.logs, &m.chunks[i].log)
		for _, id := range m.chunks[i].diverged {
			w.diverge(id)
		}
	}
}

// Do moves one chunk. In a uniform field, a kernel moves all that are clear of walls.
func (m *sparkMover) Do(worker, piece int) {
	c, t := &m.chunks[piece], &m.world.tables
	s := c.material.store
	if len(t.steady) == 0 {
		for row := c.from; row < c.to; row++ {
			m.fly(c, row, nil)
		}
		return
	}
	steady, step := &t.steady[c.material.index], t.rules.Step
	_, radius := m.world.engine.kernels.Extent(s.Radius[c.from:c.to])
	// A parabola strays from its chord by A t²/8; twice that allows for rounding too.
	margin := fmath.Splat(float64(radius)).AddScaled(steady.A.Abs(), step*step/4)
	columns, job := kernel.Motion{Pos: s.Pos, Vel: s.Vel}, &m.jobs[worker]
	*job = kernel.DriftJob{
		Motion: columns.Rows(c.from, c.to), Glide: steady.Glide, Fence: kernel.NewFence(t.walls.Safe, t.walls.Busy, margin),
		Marked: store.Resize(job.Marked, kernel.GroupsFor(c.to-c.from)),
	}
	for i := range kernel.Rows(job.Marked[:m.world.engine.kernels.Drift(job)]) {
		m.fly(c, c.from+int(i), &steady.Glide)
	}
}

// fly moves one spark exactly. One that stays clear of walls ends where glide, if
// there is one, would have put it, so that it does not matter which the kernel left alone.
func (m *sparkMover) fly(c *sparkChunk, row int, glide *kernel.Glide) {
	s, t := c.material.store, &m.world.tables
	body, step := bodyAt(s, row), t.rules.Step
	plan, start := t.plan(&body), body.P
	flight := geom.Flight{
		Path: geom.Path{P: start, V: plan.V, A: plan.A}, Radius: float64(s.Radius[row]), Restitution: c.material.Restitution, Left: step,
	}
	if !inRange(fmath.Vec{}, plan.V.Abs().AddScaled(plan.A.Abs(), step)) {
		c.diverged = append(c.diverged, s.ID[row])
		return
	}
	blur := flight.Blur(step)
	box := flight.Around(step, flight.Radius+blur)
	near := !t.walls.Quiet(&box)
	if near {
		m.bounce(c, row, &flight)
		near = flight.Touched || t.walls.Near(flight.P, flight.Radius+blur)
	} else {
		flight.Advance(step)
	}
	body.P, body.V = flight.P, flight.V
	v := flight.Supported(t.field.Finish(&body, &plan))
	switch {
	case !inRange(body.P, v):
		c.diverged = append(c.diverged, s.ID[row])
	case !near && glide != nil:
		for axis := range s.Dims {
			s.Pos[axis][row], s.Vel[axis][row] = glide.Apply(axis, s.Pos[axis][row], s.Vel[axis][row])
		}
	case near:
		s.Pos.Set(row, t.walls.Settle(body.P, start, flight.Radius))
		s.Vel.Set(row, v)
	default:
		s.Pos.Set(row, body.P)
		s.Vel.Set(row, v)
	}
}

// bounce takes a flight to its end, and logs its impacts.
func (m *sparkMover) bounce(c *sparkChunk, row int, flight *geom.Flight) {
	s, t := c.material.store, &m.world.tables
	for count := 0; ; count++ {
		strike, struck := t.walls.Fly(flight, t.rules)
		if !struck {
			return
		}
		if c.log.WallHits++; count < m.quota {
			c.log.Hits = append(c.log.Hits, event.Hit{
				Time: t.rules.Step - flight.Left, A: s.ID[row], B: strike.Piece.Collider, Wall: true,
				Point: flight.P.AddScaled(strike.Normal, -flight.Radius), Normal: strike.Normal,
				Speed: strike.Speed, Impulse: strike.Change * float64(s.Mass[row]),
			})
		}
	}
}
