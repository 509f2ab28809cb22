package ebitenmote

import (
	"image"
	"math"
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
	// The stage of a 2D world is drawn as triangles.
	shapes brush
	// The stage of a 3D world is drawn on the CPU.
	cast   raster.Backdrop
	pixels []byte
	image  layer
}

func (r *Renderer) drawScenery(screen *ebiten.Image, background bool) {
	cam, ok := r.begin(screen)
	if !ok {
		return
	}
	stage, b := r.builder.Stage(), &r.scenery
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
		return
	}
	b.shapes.draw(screen, r.film.programs.paint, ebiten.BlendSourceOver, r.film.atlas.image)
}

func (b *backdrop) prepare() {
	if b.camera.Distance > 0 {
		b.castRays()
		return
	}
	b.shapes.reset()
	b.stage.TraceBackground(&b.camera, &b.shapes)
	b.stage.TraceFlat(&b.camera, &b.shapes)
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
	// The wires go into the same picture, where they blend in linear light and solids can hide them.
	wires := raster.NewList(size.X, size.Y)
	b.stage.AddWires(&wires, &b.camera, farthestFirst)
	b.cast.PaintLines(&wires)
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

// farthestFirst is the sort key of a positive depth.
func farthestFirst(depth float32) uint64 { return uint64(^math.Float32bits(depth)) }
