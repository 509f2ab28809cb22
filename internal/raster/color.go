package raster

import (
	"image/color"
	"math"
)

// Color is in linear light, and multiplied by its alpha.
type Color struct{ R, G, B, A float32 }

// Linear converts an sRGB colour.
func Linear(c color.NRGBA) Color {
	a := float32(c.A) / 0xff
	return Color{decoded[c.R] * a, decoded[c.G] * a, decoded[c.B] * a, a}
}

// Fade returns c with its opacity multiplied by f.
func (c Color) Fade(f float32) Color { return Color{c.R * f, c.G * f, c.B * f, c.A * f} }

// Shade returns c with its light multiplied by f.
func (c Color) Shade(f float32) Color { return Color{c.R * f, c.G * f, c.B * f, c.A} }

// Add returns the sum of c and d on every channel.
func (c Color) Add(d Color) Color { return Color{c.R + d.R, c.G + d.G, c.B + d.B, c.A + d.A} }

// Over returns c painted on top of d.
func (c Color) Over(d Color) Color { return c.Add(d.Fade(1 - c.A)) }

// Mix returns the colour that is part of the way from c to d.
func (c Color) Mix(d Color, part float32) Color {
	return Color{c.R + (d.R-c.R)*part, c.G + (d.G-c.G)*part, c.B + (d.B-c.B)*part, c.A + (d.A-c.A)*part}
}

// A light is what additive sprites give off. It has no upper limit.
type light struct{ r, g, b float32 }

func (l light) plus(m light, f float32) light { return light{l.r + m.r*f, l.g + m.g*f, l.b + m.b*f} }

func (l light) times(f float32) light { return light{l.r * f, l.g * f, l.b * f} }

func (l light) peak() float32 { return larger(l.r, larger(l.g, l.b)) }

// rolledOff brings l below 1 as film does: dim light is unchanged, and bright
// light leaks into the other channels, so that any colour burns to white.
func (l light) rolledOff() light {
	const leak = 0.045
	peak := l.peak()
	white := leak * peak * peak * peak / (4 + peak*peak)
	shoulder := func(v float32) float32 { return v / sqrt(1+v*v) }
	return light{shoulder(l.r + white), shoulder(l.g + white), shoulder(l.b + white)}
}

// encodedSteps is fine enough that every 8-bit value survives decoding and encoding.
const encodedSteps = 1 << 14

var decoded, encoded = transferTables()

func transferTables() (decoded [256]float32, encoded [encodedSteps + 1]uint8) {
	decode := func(v float64) float64 {
		if v <= 0.04045 {
			return v / 12.92
		}
		return math.Pow((v+0.055)/1.055, 2.4)
	}
	at := 0
	for v := range decoded {
		decoded[v] = float32(decode(float64(v) / 0xff))
		for next := decode((float64(v)+0.5)/0xff) * encodedSteps; at <= encodedSteps && float64(at) < next; at++ {
			encoded[at] = uint8(v)
		}
	}
	return decoded, encoded
}

// encode returns the sRGB value of linear light, clipped.
func encode(v float32) uint8 { return encoded[int(unit(v)*encodedSteps+0.5)] }

// unit limits v to [0, 1], and turns NaN into 0.
func unit(v float32) float32 {
	if v > 1 {
		return 1
	}
	if v > 0 {
		return v
	}
	return 0
}

// larger is max without the care for NaN and -0 that makes the builtin slow in inner loops.
func larger(a, b float32) float32 {
	if a > b {
		return a
	}
	return b
}

// smaller is min, likewise.
func smaller(a, b float32) float32 {
	if a < b {
		return a
	}
	return b
}

func sqrt(v float32) float32 { return float32(math.Sqrt(float64(v))) }
