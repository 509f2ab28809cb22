package paint

import (
	"image/color"

	"github.com/mote-engine/mote/internal/fmath"
)

// At returns the trait for the nth of several independent draws.
func (t Trait) At(n int) Trait { return t + Trait(n)<<8 }

// Curve returns the value at t, from 0 to 1, along evenly spaced points. Without points it is 1.
func Curve(points []float64, t float64) float64 {
	if len(points) == 0 {
		return 1
	}
	first, second, part := Locate(len(points), t)
	return points[first] + float64((points[second]-points[first])*part)
}

// Varied is a gradient over life that each particle strays from in its own way.
type Varied struct {
	Stops    []color.NRGBA
	Opacity  []float64
	Variance [][4]float64 // of red, green, blue and opacity, evenly spaced over life
}

func (v *Varied) mean(life float64) [4]float64 {
	c := Gradient(v.Stops, life)
	return [4]float64{float64(c.R) / 0xff, float64(c.G) / 0xff, float64(c.B) / 0xff, float64(c.A) * Curve(v.Opacity, life) / 0xff}
}

// Color returns a particle's colour, which is opaque, and its opacity.
func (v *Varied) Color(seed int64, id uint64, life float64) (color.NRGBA, float64) {
	first, second, part := Locate(len(v.Variance), life)
	sum := v.mean(life)
	for end, point := range [2]int{first, second} {
		weight, at := [2]float64{1 - part, part}[end], life
		if len(v.Variance) > 1 {
			at = float64(point) / float64(len(v.Variance)-1)
		}
		for channel, mean := range v.mean(at) {
			stray := float64((float64(2*Vary(seed, id, Color.At(1+4*point+channel))) - 1) * v.Variance[point][channel])
			sum[channel] += float64(weight * (fmath.Clamp(mean+stray, 0, 1) - mean))
		}
	}
	level := func(channel int) uint8 { return uint8(float64(fmath.Clamp(sum[channel], 0, 1)*0xff) + 0.5) }
	return color.NRGBA{R: level(0), G: level(1), B: level(2), A: 0xff}, fmath.Clamp(sum[3], 0, 1)
}
