package flight

import (
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/motion"
	"github.com/mote-engine/mote/internal/store"
)

// A worker moves one chunk at a time. Kernels move the sparks that are clear of
// walls and do not die, and mark the others, which travel one by one.
type worker struct {
	*Sky
	kernels kernel.Set
	chunk   *Chunk
	drift   kernel.DriftJob
}

// blockRows is how many rows a kernel takes at once: the marked ones are still in the cache afterwards.
const blockRows = 1024

func (w *worker) move() {
	c := w.chunk
	if steady := &w.Steady[c.Material]; c.Frame == nil && steady.Uniform {
		w.glide(steady)
		return
	}
	for row := c.from; row < c.to; row++ {
		w.travel(row)
	}
}

func (w *worker) glide(steady *motion.Steady) {
	c := w.chunk
	w.drift.Glide, w.drift.Fence = steady.Glide, w.fence(steady.A.Abs())
	for from := c.from; from < c.to; from += blockRows {
		for i := range kernel.Rows(w.driftRows(from, min(from+blockRows, c.to), nil)) {
			w.travel(from + int(i))
		}
	}
}

// fence returns the fence for sparks with at most that acceleration on each axis.
func (w *worker) fence(bend Vec) kernel.Fence {
	// A parabola strays from its chord by A t²/8; twice that allows for rounding too.
	margin := fmath.Splat(float64(w.chunk.Store.Widest)).AddScaled(bend, w.Rules.Step*w.Rules.Step/4)
	return kernel.NewFence(w.Walls.Safe, w.Walls.Busy, margin)
}

// driftRows runs the drift kernel, on other velocities than the store's if there are some.
func (w *worker) driftRows(from, to int, velocities *[3][]float32) []kernel.Group {
	s, job := w.chunk.Store, &w.drift
	columns := kernel.Motion{Pos: s.Pos, Vel: s.Vel}
	job.Motion, job.Left, job.Time = columns.Rows(from, to), nil, 1
	if velocities != nil {
		job.Vel = *velocities
	}
	if s.Left != nil {
		job.Left = s.Left[from:to]
	}
	job.Marked = store.Resize(job.Marked, kernel.GroupsFor(blockRows))
	return job.Marked[:w.kernels.Drift(job)]
}

func (w *worker) travel(row int) {
	c, s := w.chunk, w.chunk.Store
	p := Particle{Row: s.Row(row)}
	if c.Frame != nil {
		c.Frame.Load(&p, w.Rules.Step)
	}
	switch fate := w.Travel(&p, &c.Record); fate {
	case Arrived:
		s.Pos.Set(row, p.Pos)
		s.Vel.Set(row, p.Vel)
		if s.Left != nil {
			s.Left[row]--
		}
	case Diverged:
		c.Diverged = append(c.Diverged, p.ID)
	default:
		if c.Left = append(c.Left, int32(row)); fate != Gone {
			c.Turned = append(c.Turned, Turned{p, fate})
		}
	}
}
