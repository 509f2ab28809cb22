// Package paint chooses a particle's colour. The engine, which hands colours
// down to children, and the renderer share it, so that they always agree.
package paint

import (
	"image/color"

	"github.com/mote-engine/mote/internal/fmath"
)

// Water is the colour of a liquid that is given none.
var Water = color.NRGBA{0x2b, 0x8f, 0xe8, 0xff}

// Trait is something that varies from particle to particle. Each has random numbers of its own.
type Trait uint64

// The traits.
const (
	Color Trait = iota + 1
	Size
	Rotation
	Variant
)

// Vary returns a uniform number in [0, 1) that is fixed for one trait of one
// particle. It comes from a hash, so looks need no storage.
func Vary(seed int64, id uint64, trait Trait) float64 {
	const spread = 0x9e3779b97f4a7c15 // odd, so neighbouring ids land far apart
	bits := fmath.Mix(id*spread + uint64(seed)*0xd1342543de82ef95 + uint64(trait)*0x2545f4914f6cdd1d)
	return float64(float64(int64(bits>>11)) * 0x1p-53)
}

// Pick returns which of n colours a particle takes.
func Pick(n int, seed int64, id uint64) int { return int(Vary(seed, id, Color) * float64(n)) }

// Locate returns the two of n evenly spaced stops that t, from 0 to 1, lies
// between, and how far it is from the first to the second.
func Locate(n int, t float64) (first, second int, part float64) {
	if n < 2 || !(t > 0) {
		return 0, 0, 0
	}
	if t >= 1 {
		return n - 1, n - 1, 0
	}
	at := float64(t * float64(n-1))
	first = min(int(at), n-2)
	return first, first + 1, at - float64(first)
}

// Gradient returns the colour at t, from 0 to 1, along evenly spaced stops. As in
// CSS, a stop counts in proportion to its alpha, so a fade to transparent keeps its hue.
func Gradient(stops []color.NRGBA, t float64) color.NRGBA {
	first, second, part := Locate(len(stops), t)
	a, b := stops[first], stops[second]
	weightA, weightB := float64(float64(a.A)*(1-part)), float64(float64(b.A)*part)
	alpha := weightA + weightB
	if alpha > 0 {
		part = weightB / alpha
	}
	mix := func(a, b uint8) uint8 { return uint8(float64(a) + float64((float64(b)-float64(a))*part) + 0.5) }
	return color.NRGBA{R: mix(a.R, b.R), G: mix(a.G, b.G), B: mix(a.B, b.B), A: uint8(alpha + 0.5)}
}

// palette reads well on a dark background, and neighbours differ in lightness as well as hue.
var palette = [...]color.NRGBA{
	{0x4c, 0xc2, 0xff, 0xff}, // sky
	{0xff, 0xb4, 0x47, 0xff}, // amber
	{0xff, 0x5f, 0x8f, 0xff}, // rose
	{0x4f, 0xe3, 0xae, 0xff}, // mint
	{0xa7, 0x8b, 0xfa, 0xff}, // violet
	{0xf7, 0xe8, 0x6b, 0xff}, // lemon
	{0xff, 0x7f, 0x54, 0xff}, // coral
	{0xe4, 0xec, 0xf7, 0xff}, // frost
}

// Default returns the colour of the nth material, if it names none.
func Default(n int) color.NRGBA { return palette[n%len(palette)] }

// heat grows steadily lighter, so that the greatest values stand out on a dark background.
var heat = []color.NRGBA{
	{0x28, 0x36, 0x64, 0xff}, {0x56, 0x3c, 0x8c, 0xff}, {0xc0, 0x46, 0x72, 0xff}, {0xfa, 0x94, 0x3c, 0xff}, {0xff, 0xf4, 0xb0, 0xff},
}

// Stops returns a material's gradient: its own, or if it has none and shows a measurement, a default.
func Stops(own []color.NRGBA, measured bool) []color.NRGBA {
	if len(own) == 0 && measured {
		return heat
	}
	return own
}
