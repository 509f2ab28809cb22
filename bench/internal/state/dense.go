package state

import (
	"math"
	"math/rand/v2"
)

// DenseGas returns 4 × cells³ spheres of unit diameter, mass and kT, which fill a fraction of a cube.
// They start on a face-centred cubic lattice, which melts below a fraction of 0.49, with Maxwell's velocities.
func DenseGas(cells int, fraction float64, wraps bool) *State {
	basis := [...]Vec{{1, 1, 1}, {3, 3, 1}, {3, 1, 3}, {1, 3, 3}} // in quarters of a cell
	balls := make([]Ball, len(basis)*cells*cells*cells)
	side := single(math.Cbrt(float64(len(balls)) * math.Pi / 6 / fraction))
	margin := 0.25 // With a quarter of a cell, this keeps the outer layers clear of walls.
	if wraps {
		margin = 0
	}
	cell := (side - 2*margin) / float64(cells)
	random := rand.New(rand.NewPCG(1, 2))
	for i := range balls {
		balls[i] = Ball{Radius: 0.5, Mass: 1}
		n := i / len(basis)
		for axis, site := range [...]int{n % cells, n / cells % cells, n / cells / cells} {
			balls[i].Pos[axis] = single(margin + cell*(float64(site)+basis[i%len(basis)][axis]/4))
			balls[i].Vel[axis] = random.NormFloat64()
		}
	}
	scale := math.Sqrt(1.5 * float64(len(balls)) / kineticEnergy(balls))
	for i := range balls {
		for axis, v := range balls[i].Vel {
			balls[i].Vel[axis] = single(v * scale)
		}
	}
	return &State{Space{Dimensions: 3, Size: Vec{side, side, side}, Wraps: wraps}, balls}
}

// EnskogImpacts returns how many impacts theory expects in a step of a DenseGas that wraps. Each sphere has
// 6 (Z - 1) / √π in a unit of time, where Z is the compressibility factor of Carnahan and Starling.
func (s *State) EnskogImpacts() float64 {
	count := float64(len(s.Balls))
	f := count * math.Pi / 6 / (s.Size[0] * s.Size[1] * s.Size[2])
	z := (1 + f + f*f - f*f*f) / ((1 - f) * (1 - f) * (1 - f))
	return count / 2 * 6 * (z - 1) / math.SqrtPi * StepSeconds
}
