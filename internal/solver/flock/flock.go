// Package flock steers boids by their neighbours and by the walls near them. The rules are separation,
// alignment and cohesion (Reynolds 1987, "Flocks, Herds, and Schools: A Distributed Behavioral Model").
package flock

import (
	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/parallel"
	"github.com/mote-engine/mote/internal/particles"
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
	Boids   *particles.Store
	Walls   *collide.Walls
	Seconds float64
	// Seed is the world's, and Step counts its steps.
	Seed, Step uint64
}

// Steerer changes the velocities of boids. It keeps only scratch space between jobs.
type Steerer struct {
	Kernels kernel.Set
	Pool    *parallel.Pool

	job   Job
	cells cells
	sums  []kernel.NeighborJob // of each worker
}

// chunkBoids is the share of a thread at a time: about a tenth of a millisecond of work.
const chunkBoids = 1024

// Steer gives every boid its velocity for the coming step. All of them see the flock as it was before.
func (s *Steerer) Steer(job Job) {
	n := job.Boids.Len()
	if n == 0 {
		return
	}
	s.job = job
	s.cells.fill(&s.job)
	if s.sums == nil {
		s.sums = make([]kernel.NeighborJob, s.Pool.Threads())
	}
	s.Pool.Run(s, (len(s.cells.members)+chunkBoids-1)/chunkBoids)
}

// Do steers one chunk, in groups of neighbours that fill a kernel's lanes.
func (s *Steerer) Do(worker, piece int) {
	c, sums := &s.cells, &s.sums[worker]
	sums.Dims = s.job.Boids.Dims
	sums.Others = c.visible
	sums.PerSight = float32(1 / (s.job.Sight * s.job.Sight))
	sums.PerSpacing = float32(1 / max(s.job.Spacing, 1e-30))
	// The fewer lanes a vector has, the less a wide group shares, and the more boids each must rule out.
	span := uint32(max(1, longestSpan*(s.Kernels.Lanes()-1)/(kernel.Lanes-1)))
	for from, end := piece*chunkBoids, min((piece+1)*chunkBoids, len(c.members)); from < end; {
		n := 1
		for n < min(kernel.Lanes, end-from) && c.members[from+n].slot-c.members[from].slot < span {
			n++
		}
		group := c.members[from : from+n]
		for lane := range group {
			b := &group[lane]
			sums.Pos[0][lane], sums.Pos[1][lane], sums.Pos[2][lane] = b.Pos[0], b.Pos[1], b.Pos[2]
			sums.Row[lane] = b.Row
		}
		sums.Runs = c.runsRound(sums.Runs[:0], group[0].slot, group[n-1].slot)
		s.Kernels.SumNeighbors(sums, n)
		for lane := range group {
			if b := &group[lane]; !b.image {
				s.job.steer(b, sums, lane)
			}
		}
		from += n
	}
}
