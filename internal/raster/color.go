package raster

import (
	"image/color"
	"math"
	"unsafe"

	"github.com/mote-engine/mote/internal/kernel"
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

// Tinted returns the product of c and a tint on every channel.
func (c Color) Tinted(tint Color) Color {
	return Color{c.R * tint.R, c.G * tint.G, c.B * tint.B, c.A * tint.A}
}

// Add returns the sum of c and d on every channel.
func (c Color) Add(d Color) Color { return Color{c.R + d.R, c.G + d.G, c.B + d.B, c.A + d.A} }

// Over returns c painted on top of d.
func (c Color) Over(d Color) Color { return c.Add(d.Fade(1 - c.A)) }

// Mix returns the colour that is part of the way from c to d.
func (c Color) Mix(d Color, part float32) Color {
	return Color{c.R + (d.R-c.R)*part, c.G + (d.G-c.G)*part, c.B + (d.B-c.B)*part, c.A + (d.A-c.A)*part}
}

// A light is what additive sprites give off. It has no upper limit. Its padding lets a kernel load it as one vector.
type light struct{ r, g, b, _ float32 }

func (l light) plus(m light, f float32) light {
	return light{r: l.r + m.r*f, g: l.g + m.g*f, b: l.b + m.b*f}
}

// add adds the part cover of c.
func (l *light) add(c Color, cover float32) {
	l.r += c.R * cover
	l.g += c.G * cover
	l.b += c.B * cover
}

func (l light) times(f float32) light { return light{r: l.r * f, g: l.g * f, b: l.b * f} }

func (l light) peak() float32 { return larger(l.r, larger(l.g, l.b)) }

var kernels = kernel.Best()

// quads returns the memory of some pixels, as kernels take it.
func quads[T Color | light](pixels []T) [][4]float32 {
	return unsafe.Slice((*[4]float32)(unsafe.Pointer(unsafe.SliceData(pixels))), len(pixels))
}

// floats returns the memory of some pixels as one column.
func floats(pixels []light) []float32 {
	return unsafe.Slice((*float32)(unsafe.Pointer(unsafe.SliceData(pixels))), 4*len(pixels))
}

var decoded, encoded = transferTables()

func transferTables() (decoded [256]float32, encoded [kernel.ToneLevels + 1]uint8) {
	decode := func(v float64) float64 {
		if v <= 0.04045 {
			return v / 12.92
		}
		return math.Pow((v+0.055)/1.055, 2.4)
	}
	at := 0
	for v := range decoded {
		decoded[v] = float32(decode(float64(v) / 0xff))
		for next := decode((float64(v)+0.5)/0xff) * kernel.ToneLevels; at <= kernel.ToneLevels && float64(at) < next; at++ {
			encoded[at] = uint8(v)
		}
	}
	return decoded, encoded
}

// encode returns the sRGB value of linear light, clipped.
func encode(v float32) uint8 { return encoded[int(unit(v)*kernel.ToneLevels+0.5)] }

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
