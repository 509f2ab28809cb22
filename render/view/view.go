// Package view describes how a world is seen. It is apart from package render, whose View is the
// same type, so that a game or a scene can have a view without linking the software renderer.
package view

import (
	"errors"
	"fmt"
	"image/color"
	"math"

	"github.com/mote-engine/mote"
)

// View is the background and the camera. What it leaves out is chosen to frame the scene.
type View struct {
	_ struct{}

	// Background is a CSS colour, or a list of them from top to bottom. Without it, it is nearly black.
	Background []color.NRGBA `key:"background,oneOrList"`
	// Center is the point in the middle of the picture.
	Center *mote.Vec `key:"center"`
	// Width is the least width that the picture shows, in world units; in 3D, at the centre.
	Width float64 `key:"width,positive"`
	// Height is the least height that the picture shows, in world units; in 3D, at the centre.
	Height float64 `key:"height,positive"`
	// Zoom magnifies the picture about its centre.
	Zoom float64 `key:"zoom,positive" default:"1"`
	// Yaw carries the camera round the y axis, in degrees. At 0 it looks along -z; at 90, along -x. 3D only.
	Yaw *float64 `key:"yaw" default:"30"`
	// Pitch raises the camera above the centre, in degrees from -90 to 90. 3D only.
	Pitch *float64 `key:"pitch" default:"18"`
	// Orbit adds to the yaw, in degrees per second. 3D only.
	Orbit float64 `key:"orbit" default:"0"`
	// FOV is the angle from the top of the picture to the bottom, in degrees from 1 to 150. 3D only.
	FOV float64 `key:"fov,positive" default:"35"`
	// Bloom is how strongly the light of additive particles spills round them, from 0 to 10.
	Bloom *float64 `key:"bloom" default:"1"`
	// HideBounds leaves the world's bounds out of the picture.
	HideBounds bool `key:"hide_bounds" default:"false"`
	// ShowParticles draws liquids, ropes, cloth and soft bodies as their particles, instead of as surfaces and lines.
	ShowParticles bool `key:"show_particles" default:"false"`
}

const (
	maxLength          = 1e15 // as in the engine
	maxBackgroundStops = 1024
)

// Check returns every bad value of a view of a world with that many
// dimensions, each a [mote.FieldError], joined by [errors.Join].
func (v View) Check(dimensions int) error {
	var problems []error
	fail := func(key, format string, args ...any) {
		problems = append(problems, &mote.FieldError{Key: key, Problem: fmt.Sprintf(format, args...)})
	}
	between := func(key string, value, lo, hi float64) {
		if math.IsNaN(value) || math.IsInf(value, 0) {
			fail(key, "%v is not a finite number", value)
		} else if value < lo || value > hi {
			fail(key, "%v is out of range; use %v to %v", value, lo, hi)
		}
	}
	if len(v.Background) > maxBackgroundStops {
		fail("background", "has %d colours; give at most %d", len(v.Background), maxBackgroundStops)
	}
	if c := v.Center; c != nil {
		between("center", max(math.Abs(c.X), math.Abs(c.Y), math.Abs(c.Z)), -maxLength, maxLength)
		if dimensions == 2 && c.Z != 0 {
			fail("center", "has a z of %v in a world of 2 dimensions; leave z out", c.Z)
		}
	}
	for _, number := range []struct {
		key    string
		value  *float64
		lo, hi float64
		only3D bool
	}{
		{"width", unlessZero(v.Width), 1 / maxLength, maxLength, false},
		{"height", unlessZero(v.Height), 1 / maxLength, maxLength, false},
		{"zoom", unlessZero(v.Zoom), 1e-6, 1e6, false},
		{"yaw", v.Yaw, -maxLength, maxLength, true},
		{"pitch", v.Pitch, -90, 90, true},
		{"orbit", unlessZero(v.Orbit), -1e6, 1e6, true},
		{"fov", unlessZero(v.FOV), 1, 150, true},
		{"bloom", v.Bloom, 0, 10, false},
	} {
		switch {
		case number.value == nil:
		case number.only3D && dimensions == 2:
			fail(number.key, "belongs to the camera of 3 dimensions; remove it, or set dimensions to 3")
		default:
			between(number.key, *number.value, number.lo, number.hi)
		}
	}
	return errors.Join(problems...)
}

func unlessZero(value float64) *float64 {
	if value == 0 {
		return nil
	}
	return &value
}
