package ballistic

import (
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/motion"
)

// A varyingField is a worker's columns for a field that differs from place to place.
type varyingField struct {
	verlet               motion.VerletStep
	sampler              motion.Sampler
	acceleration, kicked [3][blockRows]float32
	kept                 []keptVelocity
}

// A keptVelocity is that of a row which the kernels must leave as it is.
type keptVelocity struct {
	row int
	v   Vec
}

// canSample reports whether a material's field can be sampled a column at a time.
func (s *Environment) canSample(material uint16) bool {
	return s.Field.Integrator == motion.Verlet && !s.Field.Orbits(material)
}

// stepVarying takes the chunk through a Verlet step, a block of columns at a time. The first
// kick is sized so that a straight drift ends where the parabola does.
func (w *worker) stepVarying() {
	if w.varying == nil {
		w.varying = new(varyingField)
	}
	c := w.chunk
	s := w.chunk.Store
	own := w.varying
	k := w.kernels
	own.verlet = w.Field.VerletStep(c.Material)
	verlet := &own.verlet
	w.findFloor(&verlet.UniformPlan)
	if w.floor.piece != nil && w.floor.piece.MeasuresForce() {
		w.floor.piece = nil // Its load would lack what the varying forces add.
	}
	own.sampler.Prepare(w.Field, k, c.Material)
	w.drift.Glide = verlet.Glide
	w.drift.Rest = kernel.NoFloor
	for from := c.from; from < c.to; from += blockRows {
		to := min(from+blockRows, c.to)
		columns := kernel.Motion{Pos: s.Pos, Vel: s.Vel}
		block := columns.Rows(from, to)
		mass := s.Mass[from:to]
		var a, kicked [3][]float32
		for axis := range s.Dims {
			a[axis] = own.acceleration[axis][:to-from]
			kicked[axis] = own.kicked[axis][:to-from]
		}

		w.sample(motion.Start, from, to, &block.Pos, &a)
		bend, damped := verlet.A.Abs(), &block.Vel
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
			k.AddScaled(kicked[axis], damped[axis], a[axis], verlet.Before)
		}
		w.setFence(bend)
		own.kept = own.kept[:0]
		w.floor.varyingY = a[1]
		w.floor.grounded = w.floor.grounded[:0]
		for _, i := range w.driftRows(from, to, &kicked) {
			own.kept = append(own.kept, keptVelocity{from + int(i), s.Vel.At(from + int(i))})
		}

		for axis := range s.Dims {
			k.AddScaled(kicked[axis], kicked[axis], a[axis], verlet.Between)
		}
		w.sample(motion.End, from, to, &block.Pos, &a)
		for axis := range s.Dims {
			k.AddScaled(block.Vel[axis], kicked[axis], a[axis], verlet.After)
		}
		own.sampler.Damp(motion.End, &block.Pos, &block.Vel, mass)
		for _, i := range w.floor.grounded {
			block.Vel[1][i] = 0
		}
		for _, kept := range own.kept {
			s.Vel.Set(kept.row, kept.v)
			w.advanceRow(kept.row)
		}
	}
	w.completeLandings()
}

// sample sets a to the accelerations of some rows at pos, but for the uniform part.
func (w *worker) sample(stage motion.Stage, from, to int, pos, a *[3][]float32) {
	s := w.chunk.Store
	w.varying.sampler.Sample(stage, pos, s.Mass[from:to], s.ID[from:to], a)
	for axis := 0; axis < s.Dims && s.Push[axis] != nil; axis++ {
		w.kernels.AddScaled(a[axis], a[axis], s.Push[axis][from:to], 1)
	}
}
