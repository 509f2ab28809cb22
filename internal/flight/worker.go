package flight

import (
	"github.com/mote-engine/mote/internal/event"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/motion"
	"github.com/mote-engine/mote/internal/store"
)

// A worker moves one chunk at a time. Kernels move the sparks that are clear of
// walls and do not die, and mark the others, which travel one by one.
type worker struct {
	*Sky
	kernels  kernel.Set
	chunk    *Chunk
	drift    kernel.DriftJob
	first    int // the row that the job begins at
	floor    floor
	stirrer  *stirrer
	left     []int32
	landings []event.Landing
	hits     []event.Hit
}

// blockRows is how many rows a kernel takes at once: the marked ones are still in the cache afterwards.
const blockRows = 1024

func (w *worker) move() {
	c := w.chunk
	switch steady := &w.Steady[c.Material]; {
	case c.Frame == nil && steady.Uniform:
		w.glide(steady)
	case c.Frame == nil && w.Field.Integrator == motion.Verlet && !w.Field.Personal(c.Material):
		w.stir()
	default:
		for row := c.from; row < c.to; row++ {
			w.travel(row)
		}
	}
}

func (w *worker) glide(steady *motion.Steady) {
	c, s, job := w.chunk, w.chunk.Store, &w.drift
	job.Glide, job.Fence, job.Rests = steady.Glide, w.fence(steady.A.Abs()), 0
	if w.floor = w.findFloor(steady); w.floor.piece != nil && s.Widest == s.Narrowest {
		job.Rest, job.Rests = w.floor.y(w.floor.level+float64(s.Widest)), kernel.Resting
	}
	for from := c.from; from < c.to; from += blockRows {
		for i := range kernel.Rows(w.driftRows(from, min(from+blockRows, c.to), nil)) {
			if !w.shortCut(int(i)) {
				w.travel(from + int(i))
			}
		}
	}
}

// shortCut deals with marked row i of the block if it dies unnoticed, or only meets the floor. It reports whether it did.
func (w *worker) shortCut(i int) bool {
	c, job := w.chunk, &w.drift
	if job.Left == nil || job.Left[i] > 1 {
		return w.floor.piece != nil && w.skim(i)
	}
	if w.Materials[c.Material].Mourned() {
		return false
	}
	anyBusy := true
	for axis := range c.Store.Dims {
		from, v := job.Pos[axis][i], job.Vel[axis][i]
		to, _ := job.Glide.Apply(axis, from, v)
		safe, busy := span(&job.Fence, axis, from, to)
		if !safe && (axis != 1 || job.Rests == 0 || from != job.Rest || v != 0) {
			return false
		}
		anyBusy = anyBusy && busy
	}
	if !anyBusy {
		c.Left = append(c.Left, int32(w.first+i))
	}
	return !anyBusy
}

// span tells how a move along one axis lies to the fence's two boxes.
func span(fence *kernel.Fence, axis int, from, to float32) (safe, busy bool) {
	lo, hi := fence.SafeMin[axis], fence.SafeMax[axis]
	safe = from >= lo && from <= hi && to >= lo && to <= hi
	lo, hi = fence.BusyMin[axis], fence.BusyMax[axis]
	return safe, (from <= hi || to <= hi) && (from >= lo || to >= lo)
}

// fence returns the fence for sparks with at most that acceleration on each axis.
func (w *worker) fence(bend Vec) kernel.Fence {
	// A parabola strays from its chord by A t²/8; twice that allows for rounding too.
	margin := fmath.Splat(float64(w.chunk.Store.Widest)).AddScaled(bend, w.Rules.Step*w.Rules.Step/4)
	walls := w.Walls.Of(w.chunk.Material)
	return kernel.NewFence(walls.Safe, walls.Busy, margin)
}

// driftRows runs the drift kernel, on other velocities than the store's if there are some.
func (w *worker) driftRows(from, to int, velocities *[3][]float32) []kernel.Group {
	s, job := w.chunk.Store, &w.drift
	columns := kernel.Motion{Pos: s.Pos, Vel: s.Vel}
	job.Motion, job.Left = columns.Rows(from, to), nil
	if velocities != nil {
		job.Vel = *velocities
	}
	if s.Left != nil {
		job.Left = s.Left[from:to]
	}
	job.Marked = store.Resize(job.Marked, kernel.GroupsFor(blockRows))
	w.first, job.ID, job.Mass = from, s.ID[from:to], s.Mass[from:to]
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
