package place

import (
	"math"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/kernel"
)

// Cone is the directions within some angle of an axis. In two dimensions it is a fan.
type Cone struct {
	dims     int
	axes     [3]Vec
	degrees  float64
	drop     float64 // 1 - cos(degrees)
	sin, cos float64 // of degrees
	rim      bool
}

// NewCone returns the cone of a half-angle in degrees about a unit axis, or only its rim.
func NewCone(dims int, axis Vec, degrees float64, rim bool) Cone {
	// 1 - cos a = 2 sin²(a/2), which keeps its digits in a narrow cone.
	sin, _ := fmath.SinCosDegrees(degrees / 2)
	c := Cone{dims: dims, axes: collide.Frame(axis), degrees: degrees, drop: float64(2 * sin * sin), rim: rim}
	c.sin, c.cos = fmath.SinCosDegrees(degrees)
	return c
}

// Nozzle returns the cone for a kernel, with speeds from lo to hi; or nil for the rim of a fan, which no kernel draws.
func (c *Cone) Nozzle(lo, hi float64) *kernel.Nozzle {
	n := &kernel.Nozzle{Speed: [2]float32{float32(lo), float32(hi - lo)}}
	switch axis, side := c.axes[0].Floats(), c.axes[1].Floats(); {
	case c.dims == 2 && c.rim:
		return nil
	case c.dims == 2: // a fan is part of the equator of a cone about z
		n.Across = [2][3]float32{axis, side}
		n.Drop = [2]float32{1, 0}
		n.Arc = float32(c.degrees / 90)
	default:
		n.Axis = axis
		n.Across = [2][3]float32{side, c.axes[2].Floats()}
		n.Arc = 2
		n.Drop[1] = float32(c.drop)
		if c.rim {
			n.Drop = [2]float32{float32(c.drop), 0}
		}
	}
	return n
}

// Draw returns a unit vector, uniform in angle or in solid angle.
func (c *Cone) Draw(random *fmath.Rand) Vec {
	if c.degrees == 0 {
		return c.axes[0]
	}
	if c.dims == 2 {
		share := random.Float() - 0.5
		sin, cos := math.Copysign(c.sin, share), c.cos
		if !c.rim {
			sin, cos = fmath.SinCosTurns(share * c.degrees * (1.0 / 180))
		}
		return c.axes[0].Scale(cos).AddScaled(c.axes[1], sin)
	}
	// Slices of a sphere that are equally thick have equal areas.
	drop := c.drop
	if !c.rim {
		drop = random.Between(0, drop)
	}
	sin, cos := fmath.SinCosTurns(random.Float())
	across := Vec{X: cos, Y: sin}.Scale(math.Sqrt(drop * (2 - drop)))
	return c.axes[0].Scale(1-drop).AddScaled(c.axes[1], across.X).AddScaled(c.axes[2], across.Y)
}
