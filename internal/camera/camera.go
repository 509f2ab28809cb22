// Package camera maps the world to pixels, and pixels to rays.
package camera

import "github.com/mote-engine/mote/internal/fmath"

// Camera is orthographic in two dimensions, and has perspective in three.
// Pixels count from the top left corner of the picture.
type Camera struct {
	Width, Height int
	// Center is the point in the middle of the picture.
	Center fmath.Vec
	// Right, Up and Forward are orthonormal.
	Right, Up, Forward fmath.Vec
	// WorldUp is the way up in the world: along y, or against it.
	WorldUp fmath.Vec
	// Scale is the pixels in one world unit at the depth of Center.
	Scale float64
	// Distance is from the eye to Center. It is 0 in two dimensions.
	Distance float64
}

// Turn points c by yaw and pitch, in degrees. up is 1 if +y is up in the picture, and -1 if down.
func (c *Camera) Turn(yaw, pitch, up float64) {
	sinYaw, cosYaw := fmath.SinCosDegrees(yaw)
	sinPitch, cosPitch := fmath.SinCosDegrees(pitch)
	c.WorldUp, c.Right = fmath.Vec{Y: up}, fmath.Vec{X: cosYaw, Z: -sinYaw}
	c.Up = fmath.Vec{X: -sinYaw * sinPitch, Y: cosPitch * up, Z: -cosYaw * sinPitch}
	c.Forward = fmath.Vec{X: -sinYaw * cosPitch, Y: -sinPitch * up, Z: -cosYaw * cosPitch}
}

// Near returns the least depth that is drawn.
func (c *Camera) Near() float64 { return 0.01 * c.Distance }

// Reach returns the world length of half the picture's height, at the depth of Center.
func (c *Camera) Reach() float64 { return float64(c.Height) / 2 / c.Scale }

// Project returns where p appears, its depth along Forward, and the pixels in
// a world unit there. The scale is 0 if p is too near or behind the eye.
func (c *Camera) Project(p fmath.Vec) (x, y, depth, scale float64) {
	p, scale = p.Sub(c.Center), c.Scale
	if c.Distance > 0 {
		if depth = c.Distance + p.Dot(c.Forward); depth < c.Near() {
			return 0, 0, depth, 0
		}
		scale *= c.Distance / depth
	}
	return float64(c.Width)/2 + p.Dot(c.Right)*scale, float64(c.Height)/2 - p.Dot(c.Up)*scale, depth, scale
}

// Eye returns where a camera with perspective stands.
func (c *Camera) Eye() fmath.Vec { return c.Center.AddScaled(c.Forward, -c.Distance) }

// Ray returns the way from the eye through a place in the picture, scaled to gain a depth of 1.
func (c *Camera) Ray(x, y float64) fmath.Vec {
	perPixel := 1 / (c.Scale * c.Distance)
	return c.Forward.AddScaled(c.Right, (x-float64(c.Width)/2)*perPixel).AddScaled(c.Up, (float64(c.Height)/2-y)*perPixel)
}
