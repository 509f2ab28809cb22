package ebitenmote

import (
	"image"
	"runtime"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/mote-engine/mote/internal/raster"
)

// solids is the bodies and bonds of a 3D picture. Ebitengine has no depth buffer, so they are drawn on the CPU, as the scenery is.
type solids struct {
	depths raster.DepthBuffer
	box    image.Rectangle // It is empty if the frame has none.
	pixels []byte
	image  layer
}

// addMesh takes the frame's triangles, before any of its particles.
func (c *compositor) addMesh(m *raster.Mesh) {
	c.solids.box = image.Rectangle{}
	switch {
	case m.IsEmpty():
	case m.Deep:
		c.solids.draw(m, c.solid, c.size)
		c.solid = c.solids.depths.Solid
	default:
		c.paint.mesh(m)
	}
}

func (s *solids) draw(m *raster.Mesh, scenery []raster.Solid, size image.Point) {
	s.depths.Draw(m, &raster.Backdrop{Solid: scenery}, size.X, size.Y, runtime.GOMAXPROCS(0))
	if s.box = s.depths.Box; s.box.Empty() {
		return
	}
	s.pixels = s.pixels[:0]
	for y := s.box.Min.Y; y < s.box.Max.Y; y++ {
		s.pixels = appendPixels(s.pixels, s.depths.Color[y*size.X+s.box.Min.X:][:s.box.Dx()])
	}
	s.image.resize(size)
	s.image.image.SubImage(s.box).(*ebiten.Image).WritePixels(s.pixels)
}

// mesh adds the triangles of a 2D picture.
func (b *tessellator) mesh(m *raster.Mesh) {
	v, first := b.add(len(m.Vertices))
	for i := range m.Vertices {
		from := &m.Vertices[i]
		put(&v[i], from.X, from.Y, 0, 0, b.vertexColor(from.Color), vec4{x: formFill})
		b.include(from.X, from.Y, 1)
	}
	start := 0
	for _, run := range m.Runs {
		var place *slot
		if run.Texture != nil {
			place, _ = b.atlas.findLevel(run.Texture, run.Level) // In a full atlas, it has its colour alone.
		}
		for _, corners := range m.Triangles[start:run.End] {
			b.indices = append(b.indices, first+corners[0], first+corners[1], first+corners[2])
			for n := 0; n < len(corners) && place != nil; n++ {
				from, to := &m.Vertices[corners[n]], &v[corners[n]]
				to.SrcX = place.x + 1.5 + from.U*(place.width-1)
				to.SrcY = place.y + 1.5 + from.V*(place.height-1)
				to.Custom0 = formTexture
			}
		}
		start = run.End
	}
}
