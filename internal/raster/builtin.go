package raster

import (
	"math"
	"sync"

	"github.com/mote-engine/mote/internal/fmath"
)

// Square returns a plain white texture.
var Square = sync.OnceValue(func() *Texture {
	return proceduralTexture(256, func(_, _ float32) Color { return Color{1, 1, 1, 1} })
})

// Dart returns a white arrowhead that points right, with one wing a little darker.
var Dart = sync.OnceValue(func() *Texture {
	return proceduralTexture(256, func(x, y float32) Color {
		if fmath.Abs32(y) > (1-x)*0.3 || x < -0.45-fmath.Abs32(y)*0.7 {
			return Color{}
		}
		if y > 0 {
			return Color{0.62, 0.62, 0.62, 1}
		}
		return Color{1, 1, 1, 1}
	})
})

// Puffs returns several ragged white clouds.
var Puffs = sync.OnceValue(func() []*Texture {
	puffs := make([]*Texture, 8)
	for i := range puffs {
		seed := uint64(i) << 8
		puffs[i] = proceduralTexture(128, func(x, y float32) Color {
			distance := sqrt(x*x + y*y)
			// Noise eats into a soft ball, most of all at its edge.
			body := unit((1-distance)*1.25 + (fractalNoise(seed, x, y)-0.56)*1.25)
			alpha := smooth(body) * smooth(unit((1-distance)*4))
			return Color{1, 1, 1, 1}.Shade(0.7 + 0.3*unit(fractalNoise(seed+128, x, y)*2.4-0.5)).Fade(alpha)
		})
	}
	return puffs
})

// proceduralTexture makes a texture of a function over -1 to 1.
func proceduralTexture(side int, at func(x, y float32) Color) *Texture {
	place := func(i int) float32 { return float32(2*i+1)/float32(side) - 1 }
	return newTexture(side, side, func(x, y int) Color { return at(place(x), place(y)) })
}

// fractalNoise is fractal noise from 0 to 1.
func fractalNoise(seed uint64, x, y float32) float32 {
	var sum, total float32
	weight := float32(1)
	for octave := range uint64(4) {
		// Turning each octave hides the lattice.
		x, y = 1.6*x-1.2*y+0.37, 1.2*x+1.6*y+0.71
		sum, total = sum+weight*valueNoise(seed+octave, x, y), total+weight
		weight *= 0.55
	}
	return sum / total
}

func valueNoise(seed uint64, x, y float32) float32 {
	left, top := float32(math.Floor(float64(x))), float32(math.Floor(float64(y)))
	corner := func(dx, dy int64) float32 {
		return float32(fmath.Mix(fmath.Mix(seed<<32+uint64(int64(left)+dx))+uint64(int64(top)+dy))>>40) / (1 << 24)
	}
	u, v := smooth(x-left), smooth(y-top)
	return (corner(0, 0)*(1-u)+corner(1, 0)*u)*(1-v) + (corner(0, 1)*(1-u)+corner(1, 1)*u)*v
}

func smooth(t float32) float32 { return t * t * (3 - 2*t) }
