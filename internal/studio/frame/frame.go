// Package frame packs what a world looks like into bytes for the page to draw.
// web/gl/frame.js reads them. Numbers are little-endian.
//
// A frame is its mesh, then discs, then sprites, then strokes, then the drops of liquids. Sprites and strokes are records, in
// drawing order. Discs are the short form of sprites, for a flat world of balls. They start with swatches, each of which is the
// colour, the opacity and the style of a sprite's record. Then come columns: x, y and, unless all are equal, radius,
// as float32; a record's heading, if any is turned; and a uint16 that picks a swatch.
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
	Radius   float32 `json:"radius"`
	Turned   bool    `json:"turned"`
	Swatches int     `json:"swatches"`
	Sprites  int     `json:"sprites"`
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
	builder *draw.Builder
	dims    int
	scenery *scenery.Scenery     // as last sent
	meshes  []*collide.Triangles // likewise
	styles  styles
	tracer  tracer
}

// NewPacker returns a packer of the world that builder looks at.
func NewPacker(world *mote.World, builder *draw.Builder) *Packer {
	p := &Packer{builder: builder, dims: world.Config().Dimensions}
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
	var balls *draw.FlatBalls
	if lag == 0 {
		balls = p.builder.Flatten(cam)
	}
	if balls != nil {
		out = p.appendDiscs(out, balls, cam, &c)
	} else {
		p.tracer.begin(out, cam)
		p.builder.Trace(cam, lag, &p.tracer)
		p.tracer.wires = true
		if p.dims == 3 {
			p.scenery.AddWires(&raster.List{Sink: &p.tracer}, cam, nil)
		}
		out = p.tracer.appendDrops(p.tracer.finish(&c), &c)
		c.Coverage += p.tracer.coverage
	}
	c.Styles = p.styles.unsent()
	return out, c
}
