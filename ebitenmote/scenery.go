package ebitenmote

import (
	"image"
	"reflect"
	"runtime"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/mote-engine/mote/internal/camera"
	"github.com/mote-engine/mote/internal/raster"
	"github.com/mote-engine/mote/internal/scenery"
)

// A backdrop is the scenery, kept for as long as the stage and the camera stay as they are.
type backdrop struct {
	stage  scenery.Stage
	camera camera.Camera
	corner image.Point
	// shapes is all of a flat stage, and the wires of a deep one.
	shapes brush
	// The rest of a deep stage is drawn on the CPU.
	cast   raster.Backdrop
	pixels []byte
	image  layer
}

func (r *Renderer) drawScenery(screen *ebiten.Image, background bool) {
	cam, ok := r.begin(screen)
	if !ok {
		return
	}
	stage, b := r.artist.Stage(), &r.scenery
	if !background {
		if stage.Background = nil; stage.Bounds != nil {
			stage.Bounds = &scenery.Bounds{Box: stage.Bounds.Box, Walls: stage.Bounds.Walls}
		}
	}
	if cam != b.camera || r.bounds.Min != b.corner || !reflect.DeepEqual(&stage, &b.stage) {
		b.stage, b.camera, b.corner = stage, cam, r.bounds.Min
		b.prepare()
	}
	if cam.Distance > 0 {
		var options ebiten.DrawImageOptions
		options.GeoM.Translate(float64(b.corner.X), float64(b.corner.Y))
		screen.DrawImage(b.image.image, &options)
	}
	b.shapes.draw(screen, r.film.programs.paint, ebiten.BlendSourceOver, r.film.atlas.image)
}

func (b *backdrop) prepare() {
	if b.shapes.reset(); b.camera.Distance == 0 {
		b.stage.TraceBackground(&b.camera, &b.shapes)
		b.stage.TraceFlat(&b.camera, &b.shapes)
	} else {
		b.castRays()
		b.stage.AddWires(&raster.List{Tap: wires{&b.shapes}}, &b.camera, nil)
	}
	for i := range b.shapes.vertices {
		b.shapes.vertices[i].DstX += float32(b.corner.X)
		b.shapes.vertices[i].DstY += float32(b.corner.Y)
	}
}

func (b *backdrop) castRays() {
	size := image.Pt(b.camera.Width, b.camera.Height)
	if len(b.cast.Color) != size.X*size.Y {
		b.cast = raster.Backdrop{}
	}
	b.stage.Draw(&b.cast, &b.camera, runtime.GOMAXPROCS(0))
	b.pixels = appendPixels(b.pixels[:0], b.cast.Color)
	b.image.resize(size)
	b.image.image.WritePixels(b.pixels)
}

// solid returns the depth of the scenery in each pixel, or nil if none has been drawn through that camera.
func (b *backdrop) solid(cam *camera.Camera) []raster.Solid {
	if *cam != b.camera {
		return nil
	}
	return b.cast.Solid
}

// wires takes the edges of a deep stage, which are lines alone.
type wires struct{ to *brush }

func (w wires) Line(points []raster.Point, c raster.Color, _ bool) { w.to.Line(points, c) }
func (wires) Sprite(raster.Sprite)                                 {}
func (wires) Drop(*raster.Drop)                                    {}
