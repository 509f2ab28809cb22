package ebitenmote

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"math"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/camera"
	"github.com/mote-engine/mote/internal/fmath"
)

// Camera says which part of a world shows. The world's YAxis says which way is up.
type Camera struct {
	_ struct{}

	// Center is the point in the middle of the image.
	Center mote.Vec
	// Scale is the pixels in a world unit; in three dimensions, at Center. 0 means 1.
	Scale float64
	// Yaw carries the camera round the y axis, and Pitch raises it above Center, in degrees. Both are for three dimensions only.
	Yaw, Pitch float64
	// FOV is the angle from the top of the image to the bottom, in degrees below 180. It is for three dimensions only. 0 means 35.
	FOV float64
}

const defaultFOV = 35

// Frame returns the camera with which mote's own pictures of that size show the world as it stands: as
// the View asks, or else round the bounds, or else round the colliders and particles.
// Until an image is drawn, Project and Unproject take it to have that size.
func (r *Renderer) Frame(width, height int) *Camera {
	width, height = max(width, 1), max(height, 1)
	if r.bounds.Empty() {
		r.bounds = image.Rect(0, 0, width, height)
	}
	r.note(r.builder.Follow(nil, nil))
	r.builder.Survey(context.Background(), 0)
	f := r.builder.Home(width, height)
	c := &Camera{Center: mote.Vec{X: f.Center[0], Y: f.Center[1], Z: f.Center[2]}, Scale: f.Scale, Yaw: f.Yaw, Pitch: f.Pitch}
	if f.Distance > 0 {
		c.FOV = math.Atan(float64(height)/2/(f.Scale*f.Distance)) * 360 / math.Pi
	}
	return c
}

// Project returns where a point appears in the latest image, through the camera as it is now.
// Until an image or Frame has given a size, it is right only for a world with y down and no Camera.
// In three dimensions, ok is false for a point behind the camera.
func (r *Renderer) Project(p mote.Vec) (x, y float64, ok bool) {
	cam, ok := r.view()
	if !ok {
		return 0, 0, false
	}
	x, y, _, scale := cam.Project(fmath.Vec(p))
	return x + float64(r.bounds.Min.X), y + float64(r.bounds.Min.Y), scale > 0
}

// Unproject is the inverse of Project: it returns the point under the cursor, for
// instance. In three dimensions, that point is as far ahead as the camera's Center.
func (r *Renderer) Unproject(x, y float64) mote.Vec {
	cam, ok := r.view()
	if !ok {
		return mote.Vec{}
	}
	return mote.Vec(unproject(&cam, x-float64(r.bounds.Min.X), y-float64(r.bounds.Min.Y)))
}

func unproject(cam *camera.Camera, x, y float64) fmath.Vec {
	across := x - float64(cam.Width)/2
	down := y - float64(cam.Height)/2
	return cam.Center.AddScaled(cam.Right, across/cam.Scale).AddScaled(cam.Up, -down/cam.Scale)
}

// begin notes the image about to be drawn in, and returns the camera for it, if anything can be drawn.
func (r *Renderer) begin(screen *ebiten.Image) (cam camera.Camera, ok bool) {
	if screen == nil {
		r.note(errors.New("the image is nil"))
		return cam, false
	}
	r.bounds = screen.Bounds()
	if r.bounds.Empty() {
		return cam, false
	}
	if r.Camera == nil && r.config.Dimensions == 3 {
		r.Camera = r.Frame(r.bounds.Dx(), r.bounds.Dy())
	}
	return r.view()
}

// view returns the camera in the terms of the internal packages.
func (r *Renderer) view() (cam camera.Camera, ok bool) {
	cam.Width, cam.Height = r.bounds.Dx(), r.bounds.Dy()
	c := Camera{Center: mote.Vec{X: float64(cam.Width) / 2, Y: float64(cam.Height) / 2}}
	if r.Camera != nil {
		c = *r.Camera
	}
	if err := c.check(); err != nil {
		r.note(err)
		return cam, false
	}
	up := 1.0
	if r.config.YAxis == mote.YDown {
		up = -1
	}
	cam.Center, cam.Scale = fmath.Vec(c.Center), cmp.Or(c.Scale, 1)
	if r.config.Dimensions == 2 {
		cam.Center.Z, c.Yaw, c.Pitch = 0, 0, 0
	} else {
		cam.Distance = float64(cam.Height) / 2 / math.Tan(cmp.Or(c.FOV, defaultFOV)*math.Pi/360) / cam.Scale
	}
	cam.Turn(c.Yaw, c.Pitch, up)
	return cam, true
}

func (c Camera) check() error {
	const huge = 1e25
	largest := max(math.Abs(c.Center.X), math.Abs(c.Center.Y), math.Abs(c.Center.Z), math.Abs(c.Yaw), math.Abs(c.Pitch), c.Scale)
	if largest < huge && cmp.Or(c.Scale, 1) > 1/huge && c.FOV >= 0 && c.FOV < 180 {
		return nil
	}
	return fmt.Errorf("the camera %+v shows nothing; use finite numbers, a Scale of 0 or more, and a FOV from 0 to below 180", c)
}
