package ebitenmote

import (
	"image"
	"math"
	"runtime"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/mote-engine/mote/internal/camera"
	"github.com/mote-engine/mote/internal/raster"
	"github.com/mote-engine/mote/internal/scenery"
)

// A backdrop is the scenery, kept for as long as the colliders and the camera stay as they are.
type backdrop struct {
	scenery    scenery.Scenery
	version    int
	background bool
	camera     camera.Camera
	corner     image.Point
	// The scenery of a 2D world is drawn as triangles.
	shapes tessellator
	// The scenery of a 3D world is drawn on the CPU.
	cast   raster.Backdrop
	pixels []byte
	image  layer
}

func (r *Renderer) drawScenery(screen *ebiten.Image, background bool) {
	cam, ok := r.begin(screen)
	if !ok {
		return
	}
	b := &r.backdrop
	if now, version := r.builder.VisibleScenery(&cam); version != b.version || background != b.background || cam != b.camera || r.bounds.Min != b.corner {
		b.scenery, b.version, b.background = *now, version, background
		b.camera, b.corner = cam, r.bounds.Min
		if !background {
			b.scenery.Background = nil
			if now.Bounds != nil {
				b.scenery.Bounds = &scenery.Bounds{Box: now.Bounds.Box, Walls: now.Bounds.Walls}
			}
		}
		b.prepare()
	}
	if cam.Distance > 0 {
		var options ebiten.DrawImageOptions
		options.GeoM.Translate(float64(b.corner.X), float64(b.corner.Y))
		screen.DrawImage(b.image.image, &options)
		return
	}
	b.shapes.draw(screen, r.compositor.programs.paint, ebiten.BlendSourceOver, r.compositor.atlas.image)
}

func (b *backdrop) prepare() {
	if b.camera.Distance > 0 {
		b.castRays()
		return
	}
	b.shapes.reset()
	b.scenery.TraceBackground(&b.camera, &b.shapes)
	b.scenery.Trace2D(&b.camera, &b.shapes)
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
	b.scenery.Draw(&b.cast, &b.camera, runtime.GOMAXPROCS(0))
	// The wires go into the same picture, where they blend in linear light and solids can hide them.
	wires := raster.NewList(size.X, size.Y)
	b.scenery.AddWires(&wires, &b.camera, farthestFirst)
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
