// Package frame packs what a world looks like into bytes for the page to draw.
// web/gl/frame.js reads them. Numbers are little-endian.
//
// A frame is its mesh, then discs, then sprites, then strokes, then the drops of liquids. Discs are the quick form, for a flat world
// of plain balls: columns of x, y and, unless all are equal, radius, as float32, and a
// byte each that picks a swatch. Sprites and strokes are records, in drawing order.
package frame

import (
	"reflect"
	"slices"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/camera"
	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/draw"
	"github.com/mote-engine/mote/internal/raster"
	"github.com/mote-engine/mote/internal/scenery"
)

// Contents says what a frame's bytes hold, and what has changed since the frame before.
type Contents struct {
	Vertices  int   `json:"vertices"`
	Triangles int   `json:"triangles"`
	Runs      []Run `json:"runs,omitempty"`

	Discs int `json:"discs"`
	// Radius is that of every disc, or 0 if they have a column.
	Radius float32 `json:"radius"`
	// Swatches holds a linear colour and a style's index, twice for each material: plain, then touching.
	Swatches [][5]float32 `json:"swatches,omitempty"`
	Sprites  int          `json:"sprites"`
	// Strokes counts them all, and the last Front of them are drawn over the sprites.
	Strokes int  `json:"strokes"`
	Front   int  `json:"front"`
	Glows   bool `json:"glows"`
	// Drops counts those of each phase.
	Drops [raster.Phases]int `json:"drops"`

	// Coverage is about how many times over the particles and the mesh cover the picture, which is what drawing them costs.
	Coverage float64 `json:"-"`
	// Corners counts those of the shapes in Scenery, which is what drawing them costs.
	Corners int `json:"-"`

	Styles  []Style          `json:"styles,omitempty"`
	Scenery *scenery.Outline `json:"scenery,omitempty"`
}

// Packer packs the frames of one world, all of which must reach the page, in order.
type Packer struct {
	world   *mote.World
	builder *draw.Builder
	dims    int
	scenery *scenery.Scenery     // as last sent
	meshes  []*collide.Triangles // likewise
	styles  styles
	tracer  tracer
}

// NewPacker returns a packer of the world that builder looks at.
func NewPacker(world *mote.World, builder *draw.Builder) *Packer {
	p := &Packer{world: world, builder: builder, dims: world.Config().Dimensions}
	p.tracer.styles = &p.styles
	return p
}

func (p *Packer) corners(outline *scenery.Outline) (count int) {
	for _, figure := range outline.Figures {
		count += len(figure.Tiles)
		for _, path := range figure.Paths {
			count += len(path) / 2
		}
	}
	for _, body := range outline.Bodies {
		if body.Kind == "mesh" {
			count += 3 * len(p.meshes[body.Mesh].All)
		}
	}
	return count
}

// Append appends the world as cam saw it lag seconds ago, for a screen with so many pixels in each of the camera's.
func (p *Packer) Append(out []byte, cam *camera.Camera, ratio, lag float64) ([]byte, Contents) {
	var c Contents
	if now := p.builder.Scenery(); !reflect.DeepEqual(p.scenery, &now) {
		p.scenery, c.Scenery = &now, now.Outline(p.dims, cam.WorldUp)
		if meshes := now.Meshes(); !slices.Equal(meshes, p.meshes) {
			p.meshes = meshes
			c.Scenery.AddMeshes(meshes)
		}
		c.Corners = p.corners(c.Scenery)
	}
	out = p.appendMesh(out, *cam, ratio, lag, &c)
	if swatches := p.builder.Swatches(); swatches != nil && len(swatches) <= maxSwatches && lag == 0 {
		out = p.appendDiscs(out, swatches, cam, &c)
	} else {
		p.tracer.begin(cam)
		p.builder.Trace(cam, lag, &p.tracer)
		p.tracer.wires = true
		if p.dims == 3 {
			p.scenery.AddWires(&raster.List{Sink: &p.tracer}, cam, nil)
		}
		out = p.tracer.appendDrops(p.tracer.finish(out, &c), &c)
		c.Coverage += p.tracer.coverage
	}
	c.Styles = p.styles.unsent()
	return out, c
}
