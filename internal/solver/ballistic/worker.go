package ballistic

import (
	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/event"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/motion"
	"github.com/mote-engine/mote/internal/particles"
)

// A worker moves one chunk at a time. A kernel moves the sparks that are far from walls, and
// stops the others. Most of those only bounce on a floor or pass by a wall; the rest are swept one by one.
type worker struct {
	*Environment
	kernels    kernel.Set
	chunk      *Chunk
	walls      *collide.Walls // of the chunk's material
	margin     Vec            // how far its sparks reach from their chords
	drift      kernel.DriftJob
	first      int     // the row that the job begins at
	stopped    []int32 // rows of the job
	prefetcher collide.Prefetcher
	floor      floor
	varying    *varyingField
	observed   []observedRow
	isObserved [blockRows]bool
	withheld   []withheldRow
	vacated    []int32
	landings   []event.Landing
	triggers   []Trigger
	hits       []event.Hit
}

const (
	// blockRows is how many rows a kernel takes at once: the stopped ones are still in the cache afterwards.
	blockRows = 1024
	// mappedRows is how many sparks repay a map of the walls, even if those change at every step.
	mappedRows = 4096
)

func (w *worker) move() {
	c := w.chunk
	w.walls = w.Walls.Of(c.Material)
	switch uniform := &w.Plans[c.Material]; {
	case c.Frame == nil && uniform.Uniform:
		w.stepUniform(uniform)
	case c.Frame == nil && w.canSample(c.Material):
		w.stepVarying()
	default:
		for row := c.from; row < c.to; row++ {
			w.advanceRow(row)
		}
	}
}

func (w *worker) stepUniform(uniform *motion.UniformPlan) {
	c := w.chunk
	s := w.chunk.Store
	job := &w.drift
	job.Glide = uniform.Glide
	job.Rest = kernel.NoFloor
	w.setFence(uniform.A.Abs())
	w.findFloor(uniform)
	if w.floor.piece != nil && s.Widest == s.Narrowest {
		job.Rest = w.floor.up * w.floor.base(s.Widest)
	}
	for from := c.from; from < c.to; from += blockRows {
		for _, i := range w.driftRows(from, min(from+blockRows, c.to), nil) {
			w.advanceRow(from + int(i))
		}
	}
	w.completeLandings()
}

// setFence sets the job's walls, for sparks with at most that acceleration on each axis.
func (w *worker) setFence(bend Vec) {
	// A parabola strays from its chord by A t²/8; twice that allows for rounding too.
	w.margin = fmath.Splat(float64(w.chunk.Store.Widest)).AddScaled(bend, w.Rules.Step*w.Rules.Step/4)
	busy := w.walls.Busy
	w.drift.Clearance.Cells = nil
	if w.chunk.Store.Len() >= mappedRows {
		w.drift.Clearance, busy = w.walls.Clearance(max(w.margin.X, w.margin.Y, w.margin.Z))
	}
	w.drift.Fence = kernel.NewFence(w.walls.Safe, busy, w.margin)
}

// driftRows moves a block, with other velocities than the store's if there are some.
// It returns the rows of the block that it left as they were, for advanceRow.
func (w *worker) driftRows(from, to int, velocities *[3][]float32) []int32 {
	c := w.chunk
	s := w.chunk.Store
	job := &w.drift
	job.Pos[2] = nil
	job.Vel[2] = nil
	job.Left = nil
	w.first = from
	for axis := range s.Dims {
		job.Pos[axis] = s.Pos[axis][from:to]
		job.Vel[axis] = s.Vel[axis][from:to]
	}
	if velocities != nil {
		job.Vel = *velocities
	}
	if s.Left != nil {
		job.Left = s.Left[from:to]
	}
	if w.hasRegions() {
		w.withholdNearRegions()
	}
	w.kernels.Drift(job)

	rows := job.Stopped.Append(w.stopped[:0], 0)
	measures := w.floor.piece != nil && w.floor.piece.MeasuresForce()
	if measures {
		w.weighResting()
	}
	rows = w.kernels.DriftAmongBoxes(job, rows)
	if w.floor.piece != nil {
		rows = w.bounceOnFloor(rows)
	}
	if measures {
		w.logLoad()
	}
	if w.walls.ExceedsCache() {
		w.prefetchWalls(rows)
	}
	hard := rows[:0]
	for _, i := range rows {
		if !w.glideIfClear(i) {
			hard = append(hard, i)
		}
	}
	if w.Materials[c.Material].TracksDeaths() {
		hard = job.Dying.Append(hard, 0)
	} else {
		c.Vacated = job.Dying.Append(c.Vacated, int32(from))
	}
	w.restoreWithheld()
	w.observeQuickRows(hard)
	w.stopped = hard
	return hard
}

// prefetchWalls brings the walls near some rows' paths into the cache.
func (w *worker) prefetchWalls(rows []int32) {
	f := &w.prefetcher
	f.Boxes = f.Boxes[:0]
	for _, i := range rows {
		from, to := w.chord(i)
		box := particles.Grow(&f.Boxes)
		box.Min, box.Max = from.Min(to).Sub(w.margin), from.Max(to).Add(w.margin)
	}
	f.Read(w.walls)
}

// chord returns where a row of the job is, and where it would glide to.
func (w *worker) chord(i int32) (from, to Vec) {
	job := &w.drift
	along := func(axis int) (float64, float64) {
		end, _ := job.Glide.Apply(axis, job.Pos[axis][i], job.Vel[axis][i])
		return float64(job.Pos[axis][i]), float64(end)
	}
	from.X, to.X = along(0)
	from.Y, to.Y = along(1)
	if job.Pos[2] != nil {
		from.Z, to.Z = along(2)
	}
	return from, to
}

// glideIfClear does what the kernel would have with a stopped row, if a closer look shows that it misses every wall.
func (w *worker) glideIfClear(i int32) bool {
	job := &w.drift
	dies := w.drift.Left != nil && w.drift.Left[i] <= 1
	if dies && w.Materials[w.chunk.Material].TracksDeaths() {
		return false
	}
	switch from, to := w.chord(i); {
	case !to.InRange() || !w.walls.Misses(from, to, w.margin, nil):
		return false
	case dies:
		w.chunk.Vacated = append(w.chunk.Vacated, int32(w.first)+i)
		return true
	}
	return job.GlideRow(i)
}

func (w *worker) advanceRow(row int) {
	c, s := w.chunk, w.chunk.Store
	p := Particle{Row: s.Row(row)}
	if c.Frame != nil {
		c.Frame.Attach(&p, w.Rules.Step)
	}
	switch status := w.Advance(&p, &c.Record); status {
	case Arrived:
		s.Pos.Set(row, p.Pos)
		s.Vel.Set(row, p.Vel)
		if s.Left != nil {
			s.Left[row]--
		}
	case Diverged:
		c.Diverged = append(c.Diverged, p.ID)
	default:
		c.Vacated = append(c.Vacated, int32(row))
		if status != Removed {
			c.Transitions = append(c.Transitions, Transition{p, status})
		}
	}
}
