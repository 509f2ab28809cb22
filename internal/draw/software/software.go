// Package software draws the lists of package draw into images, without a graphics card.
package software

import (
	"image"

	"github.com/mote-engine/mote/internal/camera"
	"github.com/mote-engine/mote/internal/draw"
	"github.com/mote-engine/mote/internal/raster"
)

// Renderer draws a builder's frames. The pixels do not depend on its number of threads.
type Renderer struct {
	builder *draw.Builder
	canvas  *raster.Canvas
	bloom   float32
	// The backdrop is the scenery in one version, from one camera.
	backdrop raster.Backdrop
	version  int
	camera   camera.Camera
}

// New returns a renderer for pictures of the builder's size.
func New(builder *draw.Builder, threads int) *Renderer {
	o := builder.Options()
	r := &Renderer{builder: builder, canvas: raster.NewCanvas(o.Width, o.Height, min(threads, raster.Bands(o.Height)), o.Transparent)}
	if o.View.Bloom != nil {
		r.bloom = float32(*o.View.Bloom)
	} else if !o.Transparent { // its haze would show the edges of a sprite
		r.bloom = 1
	}
	return r
}

// Draw returns a picture of the world as it was lag seconds ago, which the next call overwrites.
func (r *Renderer) Draw(lag float64) (*image.NRGBA, error) {
	if err := r.builder.Fill(r.canvas.Lists, lag); err != nil {
		return nil, err
	}
	if stage, version := r.builder.FilledScenery(); version != r.version || r.camera != *r.builder.Camera() {
		r.version, r.camera = version, *r.builder.Camera()
		stage.Draw(&r.backdrop, &r.camera, len(r.canvas.Lists))
	}
	return r.canvas.Draw(&r.backdrop, r.bloom), nil
}
