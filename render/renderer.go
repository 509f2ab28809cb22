// Package render draws worlds into pictures and videos, without a display or a GPU.
//
// A [Renderer] draws single frames. A [Recording] writes a run to a file.
package render

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"runtime"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/camera"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/raster"
)

// Options says what pictures to draw. The zero value frames the scene at 1280 × 720.
type Options struct {
	_ struct{}

	// View is the background and the camera.
	View View
	// Width and Height are in pixels: both or neither.
	Width, Height int
	// Transparent leaves out the background. Pictures have straight alpha.
	Transparent bool
}

const (
	defaultWidth, defaultHeight = 1280, 720
	maxSide                     = 16384
	maxPixels                   = 4096 * 4096 // a frame takes up to 60 bytes for each
)

var errNoWorld = errors.New("render: the world is nil")

// Renderer draws one world, on as many threads as the world uses. The pixels do not depend
// on that number. Like its world, it must not be used from two goroutines at once.
type Renderer struct {
	options Options
	config  mote.Config
	threads int
	canvas  *raster.Canvas
	stage   stage
	looks   looks
	// framing is the camera before any orbit; camera is that of the latest frame.
	framing, camera camera.Camera
	main            layer
	loop            *loop // nil unless a Recording asks for one
	chunks          []chunk
	liquids         []mote.Batch
	pourer          pourer
}

// New returns a renderer whose camera frames the world as it stands. Bad
// options and textures are returned as [mote.FieldError].
func New(world *mote.World, options Options) (*Renderer, error) {
	if world == nil {
		return nil, errNoWorld
	}
	if options.Width == 0 && options.Height == 0 {
		options.Width, options.Height = defaultWidth, defaultHeight
	}
	r := &Renderer{options: options, config: world.Config(), main: layer{world: world}}
	if err := errors.Join(checkSize(options.Width, options.Height), options.View.Check(r.config.Dimensions)); err != nil {
		return nil, err
	}
	if err := r.looks.update(world); err != nil {
		return nil, err
	}
	r.threads = min(cmp.Or(r.config.Threads, runtime.GOMAXPROCS(0)), raster.Bands(options.Height))
	r.canvas = raster.NewCanvas(options.Width, options.Height, r.threads, options.Transparent)
	r.frameAsItStands()
	return r, nil
}

func checkSize(width, height int) error {
	switch {
	case width < 1 || height < 1:
		return badValue("size", "%dx%d is empty; use a width and a height of 1 or more", width, height)
	case width > maxSide || height > maxSide || width*height > maxPixels:
		return badValue("size", "%dx%d is too large; use at most %d pixels a side, and as many in all as 4096x4096", width, height, maxSide)
	}
	return nil
}

func badValue(key, format string, args ...any) error {
	return &mote.FieldError{Key: key, Problem: fmt.Sprintf(format, args...)}
}

// Track notes where the particles with trails are, and how far balls have turned. Call it
// after every step; without it, trails are straight streaks, and spins are taken to be steady.
func (r *Renderer) Track() { r.main.track(r.looks.all) }

// Draw returns a picture of the world as it stands, which the next call overwrites.
// It fails only if a material added since [New] has a bad texture.
func (r *Renderer) Draw() (*image.NRGBA, error) { return r.draw(0) }

// draw shows the world as it was lag seconds ago, which is less than a step.
func (r *Renderer) draw(lag float64) (*image.NRGBA, error) {
	if err := r.looks.update(r.main.world); err != nil {
		return nil, err
	}
	now := r.main.world.Time() - lag
	r.aim(now)
	r.stage.update(r)
	r.addParticles(&r.main, lag, r.loop.fading(false, now, lag))
	if r.loop != nil && !r.loop.spent {
		r.loop.spent = r.addParticles(&r.loop.ahead, lag, r.loop.fading(true, now, lag)) == 0
	}
	if r.config.Dimensions == 3 {
		r.stage.AddWires(&r.canvas.Lists[0], &r.camera, wireKey)
	}
	bloom := 1.0
	if r.options.Transparent {
		bloom = 0 // its haze would show the edges of a sprite
	}
	return r.canvas.Draw(&r.stage.backdrop, float32(valueOr(r.options.View.Bloom, bloom))), nil
}

// Project returns where a point appears in the latest picture, or in the first if
// none has been drawn. The middle of the top left pixel is (0.5, 0.5). In 3D,
// ok is false for a point behind the camera.
func (r *Renderer) Project(p mote.Vec) (x, y float64, ok bool) {
	x, y, _, scale := r.camera.Project(fmath.Vec(p))
	return x, y, scale > 0
}
