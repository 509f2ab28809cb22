package render

import (
	"context"
	"image"
	"slices"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/camera"
	"github.com/mote-engine/mote/internal/raster"
	"github.com/mote-engine/mote/internal/scenery"
	"github.com/mote-engine/mote/internal/sketch"
)

// An artist is a Renderer that leaves the pixels to a graphics card.
type artist struct {
	*Renderer
	survey survey
	// speck is a camera of one pixel, with which the stage stays current at no cost.
	speck camera.Camera
	// followed is the world's time when Follow last saw it, if it has.
	followed *float64
	glance   survey
}

func init() {
	sketch.Of = func(renderer any, earlier sketch.Artist) sketch.Artist {
		a := &artist{Renderer: renderer.(*Renderer)}
		a.threads, a.speck = 1, a.framing
		a.speck.Width, a.speck.Height = 1, 1
		if old, ok := earlier.(*artist); ok {
			if a.survey = old.survey; a.main.world == old.main.world {
				a.main = old.main
			}
		}
		return a
	}
}

func (a *artist) Forget() {
	a.main = layer{world: a.main.world, interpolated: a.main.interpolated}
	a.Track()
}

func (a *artist) Survey(ctx context.Context, steps int64) {
	if a.survey = (survey{}); !a.needsSurvey() {
		return
	}
	ahead, every := a.main.world.Clone(), steps/surveyInstants+1
	for step := int64(0); ; step++ {
		if step%every == 0 {
			a.survey.sample(ahead, a.looks.all, surveySamples/surveyInstants)
		}
		if step >= steps || ctx.Err() != nil || ahead.Step() != nil {
			return
		}
	}
}

func (a *artist) Home(width, height int) sketch.Framing {
	a.options.Width, a.options.Height = width, height
	s := a.survey
	s.balls = slices.Clone(s.balls) // framing drops the strays
	a.frame(&s)
	c := &a.framing
	f := sketch.Framing{
		Width: width, Height: height, Center: [3]float64{c.Center.X, c.Center.Y, c.Center.Z},
		Scale: c.Scale, Distance: c.Distance, Up: a.up(),
	}
	if view := &a.options.View; a.config.Dimensions == 3 {
		f.Yaw, f.Pitch = valueOr(view.Yaw, defaultYaw), valueOr(view.Pitch, defaultPitch)
	}
	return f
}

func (a *artist) Remember() { a.main.previous.take(a.main.world, everyMaterial) }

func (a *artist) Stage() scenery.Stage {
	a.camera = a.speck
	a.stage.update(a.Renderer)
	return a.stage.Stage
}

func (a *artist) Swatches() []sketch.Swatch {
	if a.config.Dimensions != 2 {
		return nil
	}
	for batch := range a.main.world.Particles() {
		if batch.Color != nil || batch.SpinZ != nil {
			return nil
		}
	}
	var all []sketch.Swatch
	for i, m := range a.main.world.Materials() {
		l := &a.looks.all[i]
		// Balls that pass through each other need a steady order.
		if m.Kind != mote.Ball || m.Sensor || len(l.ramp) > 1 || l.Size != nil || l.Opacity != nil || l.ColorVariance != nil || l.Trail > 0 || l.styles[0].Form != raster.Disc {
			return nil
		}
		s := sketch.Swatch{Style: &l.styles[0], Color: l.ramp[0].Shade(float32(l.Brightness))}
		if s.HitColor = s.Color; l.HitColor != nil {
			s.HitColor = raster.Linear(*l.HitColor).Shade(float32(l.Brightness))
		}
		all = append(all, s)
	}
	return all
}

func (a *artist) Trace(cam *camera.Camera, lag float64, tap raster.Tap) {
	a.camera, a.canvas.Lists[0].Tap = *cam, tap
	a.addParticles(&a.main, lag, fading{})
}

func (a *artist) Picture(f sketch.Framing) (*image.NRGBA, error) {
	if err := checkSize(f.Width, f.Height); err != nil {
		return nil, err
	}
	r := *a.Renderer
	r.options.Width, r.options.Height = f.Width, f.Height
	r.options.View.Yaw, r.options.View.Pitch, r.options.View.Orbit = &f.Yaw, &f.Pitch, 0
	r.canvas, r.stage, r.framing = raster.NewCanvas(f.Width, f.Height, 1, false), stage{}, f.Camera()
	return r.draw(0)
}
