package flight

import (
	"math"

	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/motion"
)

// A stirrer is a worker's columns for a field that differs from place to place.
type stirrer struct {
	leap               motion.Leap
	grounded           []int // rows that end at rest on the floor
	sampler            motion.Sampler
	accelerate, kicked [3][blockRows]float32
	kept               []keptVelocity
}

// A keptVelocity is that of a row which the kernels must leave as it is.
type keptVelocity struct {
	row int
	v   Vec
}

// stir takes the chunk through a Verlet step, a block of columns at a time. The first
// kick is sized so that a straight drift ends where the parabola does.
func (w *worker) stir() {
	if w.stirrer == nil {
		w.stirrer = new(stirrer)
	}
	c, s, own, k := w.chunk, w.chunk.Store, w.stirrer, w.kernels
	own.leap = w.Field.Leap(c.Material)
	leap := &own.leap
	ground := w.findFloor(&leap.Steady)
	own.sampler.Prepare(w.Field, k, c.Material)
	w.drift.Glide, w.drift.Rests = leap.Glide, 0
	for from := c.from; from < c.to; from += blockRows {
		to := min(from+blockRows, c.to)
		columns := kernel.Motion{Pos: s.Pos, Vel: s.Vel}
		block, mass := columns.Rows(from, to), s.Mass[from:to]
		var a, kicked [3][]float32
		for axis := range s.Dims {
			a[axis], kicked[axis] = own.accelerate[axis][:to-from], own.kicked[axis][:to-from]
		}

		own.sampler.Sample(motion.Start, &block.Pos, mass, &a)
		bend, damped := leap.A.Abs(), &block.Vel
		if own.sampler.Damps() {
			for axis := range s.Dims {
				copy(kicked[axis], block.Vel[axis])
			}
			own.sampler.Damp(motion.Start, &block.Pos, &kicked, mass)
			damped = &kicked
		}
		for axis := range s.Dims {
			lo, hi := k.Extent(a[axis])
			bend = bend.WithAxis(axis, bend.Axis(axis)+float64(max(-lo, hi)))
			k.AddScaled(kicked[axis], damped[axis], a[axis], leap.Before)
		}
		w.drift.Fence = w.fence(bend)
		// The floor's short cut takes the kicks for small corrections to the fall.
		if w.floor = ground; bend.Y > 1.5*math.Abs(leap.A.Y) {
			w.floor = floor{}
		}
		own.kept, own.grounded = own.kept[:0], own.grounded[:0]
		for i := range kernel.Rows(w.driftRows(from, to, &kicked)) {
			if row := from + int(i); !w.shortCut(int(i)) {
				own.kept = append(own.kept, keptVelocity{row, s.Vel.At(row)})
			} else if kicked[1][i] == 0 {
				own.grounded = append(own.grounded, row)
			}
		}

		for axis := range s.Dims {
			k.AddScaled(kicked[axis], kicked[axis], a[axis], leap.Between)
		}
		own.sampler.Sample(motion.End, &block.Pos, mass, &a)
		for axis := range s.Dims {
			k.AddScaled(block.Vel[axis], kicked[axis], a[axis], leap.After)
		}
		own.sampler.Damp(motion.End, &block.Pos, &block.Vel, mass)
		for _, row := range own.grounded {
			s.Vel[1][row] = 0
		}
		for _, kept := range own.kept {
			s.Vel.Set(kept.row, kept.v)
			w.travel(kept.row)
		}
	}
}
