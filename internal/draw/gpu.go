package draw

import (
	"context"
	"slices"
)

// This file serves the renderers that keep their own camera, and leave the pixels to a graphics card.

// Inherit takes over an earlier builder's survey and, if the world is the same, its trails. The earlier one may be nil.
func (r *Builder) Inherit(earlier *Builder) {
	if earlier == nil {
		return
	}
	r.survey = earlier.survey
	if r.main.world == earlier.main.world {
		r.main = earlier.main
	}
}

// Survey steps a copy of the world for Home to frame, for so many steps or until ctx ends.
func (r *Builder) Survey(ctx context.Context, steps int64) {
	r.survey = survey{}
	if !r.needsSurvey() {
		return
	}
	ahead, every := r.main.world.Clone(), steps/surveyInstants+1
	for step := int64(0); ; step++ {
		if step%every == 0 {
			r.survey.sample(ahead, r.looks.all, surveySamples/surveyInstants)
		}
		if step >= steps || ctx.Err() != nil || ahead.Step() != nil {
			return
		}
	}
}

// Home returns the framing of a picture of that size, and sets the ranges of colours.
func (r *Builder) Home(width, height int) Framing {
	r.options.Width, r.options.Height = width, height
	s := r.survey
	s.balls = slices.Clone(s.balls) // framing drops the outliers
	r.frame(&s)
	c := &r.framing
	f := Framing{
		Width: width, Height: height, Center: [3]float64{c.Center.X, c.Center.Y, c.Center.Z},
		Scale: c.Scale, Distance: c.Distance, Up: r.up(),
	}
	if view := &r.options.View; r.config.Dimensions == 3 {
		f.Yaw, f.Pitch = valueOr(view.Yaw, defaultYaw), valueOr(view.Pitch, defaultPitch)
	}
	return f
}

// From returns a builder for one picture from a framing, with this one's trails and colours.
func (r *Builder) From(f Framing) *Builder {
	fixed := *r
	fixed.options.Width, fixed.options.Height = f.Width, f.Height
	fixed.options.View.Yaw = &f.Yaw
	fixed.options.View.Pitch = &f.Pitch
	fixed.options.View.Orbit = 0
	fixed.mesher = mesher{}
	fixed.scenery, fixed.framing = sceneryCache{}, f.Camera()
	return &fixed
}
