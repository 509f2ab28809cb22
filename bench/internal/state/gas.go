package state

import (
	"math"
	"math/rand/v2"
)

// The standard gas: 5,000 of these discs fill a box of 18 × 10.
const (
	GasRadius   = 0.025
	GasFraction = 5000 * math.Pi * GasRadius * GasRadius / (18 * 10)
	gasSpeed    = 2.5 // the limit of each component of velocity, at mass 1
)

// Species is a number of equal balls.
type Species struct {
	Count        int
	Radius, Mass float64
}

// Standard returns count of the standard gas's balls.
func Standard(count int) Species { return Species{count, GasRadius, 1} }

// Gas returns count discs of the standard gas, in a box that keeps its density.
func Gas(count int) *State { return Mixture(Box(2, count, GasFraction), Standard(count)) }

// Box returns the box of 18 : 10 (: 10) of which count standard balls fill that fraction.
func Box(dimensions, count int, fraction float64) Space {
	if dimensions == 2 {
		scale := math.Sqrt(float64(count) * math.Pi * GasRadius * GasRadius / fraction / 180)
		return Space{Dimensions: 2, Size: Vec{single(18 * scale), single(10 * scale)}}
	}
	scale := math.Cbrt(float64(count) * 4 / 3 * math.Pi * GasRadius * GasRadius * GasRadius / fraction / 1800)
	return Space{Dimensions: 3, Size: Vec{single(18 * scale), single(10 * scale), single(10 * scale)}}
}

// Mixture scatters the species, in order, so that nothing overlaps; they must
// fill no more than half the box (3D: 0.3). All have the same temperature, so a
// ball's speed goes as 1 / √mass and stays so. Equal arguments give equal states.
func Mixture(space Space, species ...Species) *State {
	var balls []Ball
	for _, s := range species {
		for range s.Count {
			balls = append(balls, Ball{Radius: single(s.Radius), Mass: single(s.Mass)})
		}
	}
	random := rand.New(rand.NewPCG(1, 2))
	placed := newGrid(space.Dimensions, balls)
	for _, b := range balls {
		for axis := range space.Dimensions {
			b.Vel[axis] = single((2*random.Float64() - 1) * gasSpeed / math.Sqrt(b.Mass))
		}
		margin := 1.01 * b.Radius // rounding must not leave it in a wall
		for free := false; !free; free = placed.worstOverlap(b) == 0 {
			for axis := range space.Dimensions {
				b.Pos[axis] = single(margin + random.Float64()*(space.Size[axis]-2*margin))
			}
		}
		placed.add(b)
	}
	return &State{space, placed.balls}
}

// single rounds to float32, so that contenders of either precision start from the same numbers.
func single(x float64) float64 { return float64(float32(x)) }
