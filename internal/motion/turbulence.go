package motion

import (
	"math"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/kernel"
)

// Wave is one part of turbulence: the acceleration Push × ripple(Across·x + Phase + Rate t).
// Push is at right angles to Across, so the wave has no divergence, and nor has a sum of them (Kraichnan 1970).
type Wave struct {
	Across      Vec // cycles per unit of length
	Push        Vec
	Phase, Rate float64 // cycles, and cycles per second
}

// NewWaves returns turbulence whose acceleration has that root mean square, whose
// largest eddies are about size across, and which changes about rate times a second.
func NewWaves(dims int, strength, size, rate float64, random *fmath.Rand) []Wave {
	const (
		finer      = 1.15      // each wave than the last: they span a factor of five
		weaker     = 0.92      // so that fine eddies curl the flow without hiding its sweep
		meanSquare = 1.0 / 120 // of ripple
		goldenTurn = math.Pi * (3 - 2.2360679774997896)
	)
	waves := make([]Wave, kernel.Waves)
	frequency := 0.4 / size
	push := 1.0
	power := 0.0
	angle := random.Between(0, 2*math.Pi)
	for i := range waves {
		// Directions step round by the golden angle, so that no seed favours one.
		sin, cos := fmath.SinCos(angle + float64(float64(i)*goldenTurn))
		across, along := Vec{X: cos, Y: sin}, Vec{X: -sin, Y: cos}
		if dims == 3 {
			z := (float64(i*5%len(waves)) + 0.5) / float64(len(waves))
			across = across.Scale(math.Sqrt(1-float64(z*z))).WithAxis(2, z)
			sin, cos = fmath.SinCos(angle + float64(float64(i)*1.9))
			along = along.Scale(cos).AddScaled(across.Cross(along), sin)
		}
		pace := random.Between(0.25, 0.5) * math.Sqrt(frequency*size) * rate
		waves[i] = Wave{across.Scale(frequency), along.Scale(push), random.Float(), math.Copysign(pace, random.Between(-1, 1))}
		power += float64(push * push * meanSquare)
		frequency *= finer
		push *= weaker
	}
	for i := range waves {
		waves[i].Push = waves[i].Push.Scale(strength / math.Sqrt(power))
	}
	return waves
}

// ripple is a smooth wave of period 1, made of parabolas.
func ripple(cycles float64) float64 {
	x := cycles - math.RoundToEven(cycles)
	return x * (1 - (math.Abs(x) + math.Abs(x)))
}

func (w *Wave) phaseAt(time float64) float64 { return w.Phase + float64(w.Rate*time) }

func turbulence(waves []Wave, p Vec, time float64) (a Vec) {
	for i := range waves {
		w := &waves[i]
		a = a.AddScaled(w.Push, ripple(w.Across.Dot(p)+w.phaseAt(time)))
	}
	return a
}
