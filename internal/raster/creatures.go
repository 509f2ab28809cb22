package raster

import (
	"sync"

	"github.com/mote-engine/mote/internal/fmath"
)

// Fish returns a white fish that swims right. Both its sides are alike, so that it is never upside down.
var Fish = sync.OnceValue(func() *Texture {
	return proceduralTexture(256, func(x, y float32) Color {
		y = fmath.Abs32(y)
		white := Color{1, 1, 1, 1}
		along := (x + 0.62) / 1.62 // from the root of the tail to the nose
		girth := 0.05*(1-along) + 0.92*along*sqrt(unit(1-along))*(1-0.4*along)
		switch eyeX := x - 0.7; {
		case eyeX*eyeX+y*y < 0.055*0.055:
			return white.Shade(0.02)
		case along >= 0 && y < girth:
			return white.Shade(1 - 0.45*y*y/(girth*girth))
		case x < -0.5 && y < (-0.5-x)*0.75 && x > -0.8-0.55*y: // the forked tail
			return white.Shade(0.7)
		case y < 0.44 && x < 0.4-(y-0.25)*2.6 && x > 0.05-(y-0.25)*0.8: // the fins
			return white.Shade(0.55)
		}
		return Color{}
	})
})

// Bird returns a white bird that flies right, seen from below with its wings spread.
var Bird = sync.OnceValue(func() *Texture {
	return proceduralTexture(256, func(x, y float32) Color {
		y = fmath.Abs32(y)
		body := (x-0.12)*(x-0.12)/(0.58*0.58)+y*y/(0.14*0.14) < 1
		wing := x < 0.36+0.3*y-1.0*y*y && x > -0.08-0.26*y*y
		tail := x < -0.2 && x > -0.68-0.3*y && y < (-0.1-x)*0.32
		if body || wing || tail {
			return Color{1, 1, 1, 1}
		}
		return Color{}
	})
})
