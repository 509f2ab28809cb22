package place

import (
	"math"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/geom"
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/pose"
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
	c := Cone{dims: dims, axes: geom.Frame(axis), degrees: degrees, drop: float64(2 * sin * sin), rim: rim}
	c.sin, c.cos = fmath.SinCosDegrees(degrees)
	return c
}

// Aim points a job into the cone, as a pose has turned it. It reports false for the rim of a fan, which no job can draw.
func (c *Cone) Aim(job *kernel.SprayJob, at *pose.Pose) bool {
	axis, side := at.Turn(c.axes[0]).Floats(), at.Turn(c.axes[1]).Floats()
	if c.dims == 2 {
		// A fan is part of the equator of a cone about z.
		job.Across[0], job.Across[1], job.Drop, job.Arc = axis, side, [2]float32{1, 0}, float32(c.degrees/90)
		return !c.rim
	}
	job.Axis, job.Across[0], job.Across[1], job.Arc = axis, side, at.Turn(c.axes[2]).Floats(), 2
	if job.Drop = [2]float32{0, float32(c.drop)}; c.rim {
		job.Drop = [2]float32{float32(c.drop), 0}
	}
	return true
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
