// Package render draws worlds into pictures and videos, without a display or a GPU.
//
// A [Renderer] draws single frames. A [Recording] writes a run to a file.
package render

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"image"
	"runtime"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/draw"
	"github.com/mote-engine/mote/internal/draw/software"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/render/view"
)

// View is the background and the camera. What it leaves out is chosen to frame the scene.
type View = view.View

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
	maxPixels                   = 4096 * 4096 // a frame takes up to 64 bytes for each
)

var errNoWorld = errors.New("render: the world is nil")

// Renderer draws one world, on as many threads as the world uses. The pixels do not depend
// on that number. Like its world, it must not be used from two goroutines at once.
type Renderer struct {
	builder  *draw.Builder
	software *software.Renderer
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
	builder, err := draw.New(world, draw.Options{View: options.View, Width: options.Width, Height: options.Height, Transparent: options.Transparent})
	if err := errors.Join(checkSize(options.Width, options.Height), err); err != nil {
		return nil, err
	}
	if err := builder.FrameAsItStands(); err != nil {
		return nil, err
	}
	return &Renderer{builder, software.New(builder, cmp.Or(world.Config().Threads, runtime.GOMAXPROCS(0)))}, nil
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
func (r *Renderer) Track() { r.builder.Track() }

// Draw returns a picture of the world as it stands, which the next call overwrites.
// It fails only if a material added since [New] has a bad texture.
func (r *Renderer) Draw() (*image.NRGBA, error) { return r.software.Draw(0) }

// LookAhead frames everything that happens in the next steps, so that the camera
// can stand still through them. It steps a copy of the world, unless the view or the
// bounds settle the framing and every color_by: speed or pressure has its color_range.
func (r *Renderer) LookAhead(ctx context.Context, steps int64) error {
	return r.builder.LookAhead(ctx, steps)
}

// Project returns where a point appears in the latest picture, or in the first if
// none has been drawn. The middle of the top left pixel is (0.5, 0.5). In 3D,
// ok is false for a point behind the camera.
func (r *Renderer) Project(p mote.Vec) (x, y float64, ok bool) {
	x, y, _, scale := r.builder.Camera().Project(fmath.Vec(p))
	return x, y, scale > 0
}
