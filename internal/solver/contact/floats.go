package contact

import (
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/particles"
)

// slotFloats is the bodies as the kernels take them: a few floats in each array for each slot.
type slotFloats struct {
	floats                       int // of a body
	velocity, free, displacement []float32
	keeps, gains                 []float32 // only if the bodies' external forces differ
}

// lineFloats fill a cache line.
const lineFloats = 16

// blank returns the first float of the body without mass that a block's unused lanes take.
// Each is a cache line from the next.
func (s *Solver) blank(piece int) int { return len(s.rows)*s.floats + (piece+1)*lineFloats }

func (s *Solver) allocateFloats() {
	s.floats = kernel.BodyFloats(s.dims)
	size, used := s.blank(len(s.blocks)+s.bonds.blanks()), len(s.rows)*s.floats
	for _, array := range [...]*[]float32{&s.velocity, &s.free, &s.displacement} {
		*array = particles.Resize(*array, size)
		clear((*array)[used:])
	}
	for piece := range s.blocks {
		s.displacement[s.blank(piece)+kernel.CurvatureFloat(s.dims)] = 1
	}
	if !s.forces.uniform {
		s.keeps = particles.Resize(s.keeps, used)
		s.gains = particles.Resize(s.gains, used)
	}
}

// prepareIntegration sets the job that moves a block's bodies.
func (s *Solver) prepareIntegration(b *block) {
	from := int(b.from) * s.floats
	to := int(b.to) * s.floats
	job := &b.integration
	*job = kernel.IntegrateJob{Velocity: s.velocity[from:to], Free: s.free[from:to], Place: s.displacement[from:to]}
	for first := 0; first < kernel.Lanes; first += s.floats {
		for axis := range s.dims {
			job.Time[first+axis] = float32(s.h)
		}
	}
	if !s.forces.uniform {
		job.Keeps, job.Gains = s.keeps[from:to], s.gains[from:to]
		return
	}
	for first := 0; first < kernel.Lanes; first += s.floats {
		s.writeForce(job.Keep[first:], job.Gain[first:], &s.forces.first)
	}
}

func (s *Solver) writeForce(keeps, gains []float32, d *externalForce) {
	for k := range s.floats {
		keeps[k], gains[k] = 1, 0
		if k < s.dims {
			keeps[k], gains[k] = d.keep, d.gain[k]
		}
	}
}

// read returns a body's motion from an array laid out as the velocities are.
func (f *slotFloats) read(array []float32, slot int32) (linear, angular Vec) {
	if f.floats == 4 {
		a := (*[4]float32)(array[int(slot)*4:])
		return Vec{X: float64(a[0]), Y: float64(a[1])}, Vec{Z: float64(a[2])}
	}
	a := (*[8]float32)(array[int(slot)*8:])
	return Vec{X: float64(a[0]), Y: float64(a[1]), Z: float64(a[2])}, Vec{X: float64(a[4]), Y: float64(a[5]), Z: float64(a[6])}
}

// write undoes read.
func (f *slotFloats) write(array []float32, slot int32, linear, angular Vec) {
	if f.floats == 4 {
		a := (*[4]float32)(array[int(slot)*4:])
		a[0], a[1], a[2] = float32(linear.X), float32(linear.Y), float32(angular.Z)
		return
	}
	a := (*[8]float32)(array[int(slot)*8:])
	a[0], a[1], a[2] = float32(linear.X), float32(linear.Y), float32(linear.Z)
	a[4], a[5], a[6] = float32(angular.X), float32(angular.Y), float32(angular.Z)
}

// add adds to a body's motion.
func (f *slotFloats) add(array []float32, slot int32, linear, angular Vec) {
	a := array[int(slot)*f.floats:]
	a[0], a[1] = a[0]+float32(linear.X), a[1]+float32(linear.Y)
	if f.floats == 4 {
		a[2] += float32(angular.Z)
		return
	}
	a[2] += float32(linear.Z)
	a[4], a[5], a[6] = a[4]+float32(angular.X), a[5]+float32(angular.Y), a[6]+float32(angular.Z)
}

// displacementOf returns how far the body in a slot has moved in this round.
func (f *slotFloats) displacementOf(slot int32) Vec {
	place := (*[3]float32)(f.displacement[int(slot)*f.floats:])
	if f.floats == 4 {
		return Vec{X: float64(place[0]), Y: float64(place[1])}
	}
	return Vec{X: float64(place[0]), Y: float64(place[1]), Z: float64(place[2])}
}

func (f *slotFloats) setDisplacement(slot int32, to Vec) {
	place := (*[3]float32)(f.displacement[int(slot)*f.floats:])
	place[0], place[1] = float32(to.X), float32(to.Y)
	if f.floats == 8 {
		place[2] = float32(to.Z)
	}
}
