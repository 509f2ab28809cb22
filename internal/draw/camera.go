package draw

import (
	"math"

	"github.com/mote-engine/mote/internal/camera"
	"github.com/mote-engine/mote/internal/fmath"
)

// Framing is a camera in the terms that a page moves it in. See [camera.Camera].
type Framing struct {
	Width    int        `json:"width"`
	Height   int        `json:"height"`
	Center   [3]float64 `json:"center"`
	Scale    float64    `json:"scale"`
	Distance float64    `json:"distance"`
	Yaw      float64    `json:"yaw"`
	Pitch    float64    `json:"pitch"`
	// Up is 1 if +y is up in the picture, and -1 if down.
	Up float64 `json:"up"`
}

// MaxSide is the most pixels on a side of a Framing.
const MaxSide = 4096

// Usable reports whether f can be drawn from.
func (f *Framing) Usable() bool {
	const huge = 1e25
	largest := max(math.Abs(f.Center[0]), math.Abs(f.Center[1]), math.Abs(f.Center[2]), math.Abs(f.Yaw), f.Scale, f.Distance)
	return min(f.Width, f.Height) > 0 && max(f.Width, f.Height) <= MaxSide && largest < huge &&
		f.Scale > 1/huge && f.Distance >= 0 && math.Abs(f.Pitch) <= 90 && math.Abs(f.Up) == 1
}

// Camera returns the camera that f describes.
func (f *Framing) Camera() camera.Camera {
	c := camera.Camera{
		Width: f.Width, Height: f.Height, Scale: f.Scale, Distance: f.Distance,
		Center: fmath.Vec{X: f.Center[0], Y: f.Center[1], Z: f.Center[2]},
	}
	c.Turn(f.Yaw, f.Pitch, f.Up)
	return c
}
