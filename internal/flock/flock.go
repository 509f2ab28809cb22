// Package flock steers boids by their neighbours and by the walls near them.
package flock

import (
	"github.com/mote-engine/mote/internal/broadphase"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/geom"
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/parallel"
	"github.com/mote-engine/mote/internal/store"
)

// Vec is a point or direction.
type Vec = fmath.Vec

// Rules is how one kind of boid behaves. The weights are 1 for an ordinary flock.
type Rules struct {
	Sight, Spacing                         float64
	Radius                                 float64 // of the largest
	Slowest, Fastest                       float64
	Separation, Alignment, Cohesion, Avoid float64
}

// Job is one step of one flock.
type Job struct {
	Rules
	Boids   *store.Store
	Walls   *geom.Walls
	Seconds float64
	// Seed is the world's, and Step counts its steps.
	Seed, Step uint64
}

// Steerer changes the velocities of boids. It keeps only scratch space between jobs.
type Steerer struct {
	Kernels kernel.Set
	Method  broadphase.Method
	Pool    *parallel.Pool

	job    Job
	sorter broadphase.Sorter
	cells  cells
	views  []view // of each worker
}

// chunkBoids is the share of a thread at a time: about half a millisecond of work.
const chunkBoids = 1024

// Steer gives every boid its velocity for the coming step. All of them see the flock as it was before.
func (s *Steerer) Steer(job Job) {
	n := job.Boids.Len()
	if n == 0 {
		return
	}
	s.job = job
	boids := broadphase.Balls{Motion: kernel.Motion{Pos: job.Boids.Pos, Vel: job.Boids.Vel}, Radius: job.Boids.Radius}
	survey := broadphase.NewSurvey(&boids, 0)
	survey.Cell = job.Sight
	layout := survey.Layout(s.Method, 1)
	s.sorter.Sort(s.Kernels, &boids.Motion, []broadphase.Part{broadphase.Whole(n)}, &layout, 0)
	s.cells.fill(&s.job, s.sorter.Row)
	if s.views == nil {
		s.views = make([]view, s.Pool.Threads())
	}
	s.Pool.Run(s, (n+chunkBoids-1)/chunkBoids)
}

// Do steers one chunk.
func (s *Steerer) Do(worker, piece int) {
	view, current := &s.views[worker], int32(-1)
	members := s.cells.members[piece*chunkBoids:]
	for i := range min(len(members), chunkBoids) {
		m := &members[i]
		if m.cell != current {
			current = m.cell
			view.gather(&s.cells, current)
		}
		s.job.steer(m, view)
	}
}
