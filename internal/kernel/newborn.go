package kernel

import (
	"math"

	"github.com/mote-engine/mote/internal/fmath"
)

// SprayJob asks for velocities in a cone or a fan, each from three random words.
//
// With u, v and w those words as numbers from 0 to 1, the direction is Axis × (1 - d) plus
// (Across[0] × cos a + Across[1] × sin a) × √(d (2 - d)), where d = Drop[0] + Drop[1] × u,
// and a = (v - 1/2) × Arc half turns. The speed is Speed[0] + Speed[1] × w.
type SprayJob struct {
	Vel    [3][]float32 // the third is nil in 2D
	Random [3][]uint32
	Nozzle
}

// Nozzle is the spread of a SprayJob's velocities.
type Nozzle struct {
	Axis        [3]float32
	Across      [2][3]float32
	Drop, Speed [2]float32
	Arc         float32 // from 0 to 2
}

// SprayBits is how many of a random word's bits make a number.
const SprayBits = 24

// Sine is the series of sin(πx/2) / x, in x², from the highest term. It reaches float32's precision for x from -1 to 1.
var Sine = series(1)

// Cosine is the same for cos(πx/2).
var Cosine = series(0)

// series returns every other term of (πx/2)ⁿ / n! from a power on, with signs that alternate.
func series(power float64) (terms [7]float32) {
	term := 1.0
	if power == 1 {
		term = math.Pi / 2
	}
	for k := range terms {
		terms[len(terms)-1-k] = float32(term)
		term, power = term*-(math.Pi*math.Pi/4)/((power+1)*(power+2)), power+2
	}
	return terms
}

// Spray does a SprayJob.
func (s Set) Spray(j *SprayJob) {
	done := s.vectored(len(j.Vel[0]))
	if done > 0 && j.Vel[2] == nil {
		spray2(j, done)
	} else if done > 0 {
		spray3(j, done)
	}
	for i := done; i < len(j.Vel[0]); i++ {
		share := func(word int) float32 {
			return float32(float32(int32(j.Random[word][i]>>(32-SprayBits))) * (1.0 / (1 << SprayBits)))
		}
		drop, speed := j.Drop[0]+float32(share(0)*j.Drop[1]), j.Speed[0]+float32(share(2)*j.Speed[1])
		x := float32((share(1) - 0.5) * j.Arc)
		square, sin, cos := float32(x*x), Sine[0], Cosine[0]
		for k := 1; k < len(Sine); k++ {
			sin, cos = float32(sin*square)+Sine[k], float32(cos*square)+Cosine[k]
		}
		// Those are of half the angle.
		sin = float32(sin * x)
		out := float32(speed * float32(math.Sqrt(float64(float32(drop*(2-drop))))))
		along, first, second := float32(speed*(1-drop)), float32(float32((cos-sin)*(cos+sin))*out), float32(float32((sin+sin)*cos)*out)
		for axis := range j.Vel {
			if vel := j.Vel[axis]; vel != nil {
				// Adding zero turns -0 into 0, which reads better in output.
				vel[i] = float32(along*j.Axis[axis]) + float32(first*j.Across[0][axis]) + float32(second*j.Across[1][axis]) + 0
			}
		}
	}
}

// SoarJob asks where particles will be after their own Seconds of dv/dt = Pull + Extra - Rate × v,
// for a Rate × Seconds of up to MildDrag.
type SoarJob struct {
	Motion
	Seconds []float32
	Extra   [3][]float32
	Pull    [3]float32
	Rate    float32
	Fence   Fence

	End Motion
	// Travel gets the seconds that each would take to go as far without drag, and Sag how far it strays from its chord at most.
	Travel, Sag []float32
	// Stopped gets the rows whose paths cross the fence, or whose speeds pass fmath.Limit.
	Stopped Marks
}

// MildDrag is the rate × time below which four terms of the decay reach float32's precision.
const MildDrag = 0.1

// Soar does a SoarJob.
func (s Set) Soar(j *SoarJob) {
	n, dims, f := len(j.Seconds), j.Dims(), &j.Fence
	j.Stopped.reset(n)
	done := s.vectored(n)
	if done > 0 && dims == 2 {
		soar2(j, done)
	} else if done > 0 {
		soar3(j, done)
	}
	for i := done; i < n; i++ {
		// These are the first terms of motion.Decay.
		t := j.Seconds[i]
		z := float32(t * j.Rate)
		fall := float32((float32((float32(z*(-1.0/120))+1.0/24)*z)-1.0/6)*z) + 0.5
		speed := 1 - float32(z*fall)
		travel, keep, drop := float32(speed*t), 1-float32(z*speed), float32(float32(fall*t)*t)
		var square, sag float32
		safe, busy := true, true
		for axis := range dims {
			x, v, pull := j.Pos[axis][i], j.Vel[axis][i], j.Extra[axis][i]+j.Pull[axis]
			fallen := float32(pull * drop)
			end, next := x+(float32(v*travel)+fallen), float32(v*keep)+float32(pull*travel)
			j.End.Pos[axis][i], j.End.Vel[axis][i], square = end, next, square+float32(next*next)
			// A parabola strays from its chord by a quarter of its fall; twice that allows for rounding too.
			pad := float32(fmath.Abs32(fallen)*0.5) + float32(fmath.Abs32(end-x)*BlurScale)
			lo, hi := lesser(x, end)-pad, greater(x, end)+pad
			safe, busy = safe && lo >= f.SafeMin[axis] && hi <= f.SafeMax[axis], busy && lo <= f.BusyMax[axis] && hi >= f.BusyMin[axis]
			sag = greater(sag, pad)
		}
		if j.Travel[i], j.Sag[i] = travel, sag; !safe || busy || !(square <= fmath.Limit*fmath.Limit) {
			j.Stopped.set(uint(i))
		}
	}
}
