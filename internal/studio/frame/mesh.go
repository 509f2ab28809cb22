package frame

import (
	"encoding/binary"
	"math"

	"github.com/mote-engine/mote/internal/camera"
	"github.com/mote-engine/mote/internal/draw"
	"github.com/mote-engine/mote/internal/raster"
)

// Run is a [raster.Run] for the page.
type Run struct {
	End int `json:"end"`
	// Style is the one whose picture covers it, or -1.
	Style int  `json:"style"`
	Glass bool `json:"glass"`
}

// appendMesh appends the vertices, and then the triangles as three uint32 each. A vertex is its place in the world
// as three float32, its place in the texture as two uint16, and its linear colour as four float16.
// The ratio is the screen's pixels in each of the camera's, since soft edges are one of those wide.
func (p *Packer) appendMesh(out []byte, cam camera.Camera, ratio, lag float64, c *Contents) []byte {
	cam.Width = int(math.Round(float64(cam.Width) * ratio))
	cam.Height = int(math.Round(float64(cam.Height) * ratio))
	cam.Scale *= ratio
	mesh := p.builder.Mesh(&cam, lag, draw.AllLayers, true)
	c.Vertices, c.Triangles = len(mesh.Vertices), len(mesh.Triangles)
	for i := range mesh.Vertices {
		v := &mesh.Vertices[i]
		at, _ := unproject(&cam, v.X, v.Y, v.Depth)
		out = appendFloat(appendFloat(appendFloat(out, float32(at.X)), float32(at.Y)), float32(at.Z))
		out = binary.LittleEndian.AppendUint32(out, uint32(v.U*math.MaxUint16)|uint32(v.V*math.MaxUint16)<<16)
		out = binary.LittleEndian.AppendUint64(out, halves(v.Color))
	}
	for _, corners := range mesh.Triangles {
		for _, index := range corners {
			out = binary.LittleEndian.AppendUint32(out, index)
		}
		a, b, d := &mesh.Vertices[corners[0]], &mesh.Vertices[corners[1]], &mesh.Vertices[corners[2]]
		area := ((b.X-a.X)*(d.Y-a.Y) - (b.Y-a.Y)*(d.X-a.X)) / 2
		c.Coverage += covered(&cam, max(area, -area), 1)
	}
	for _, run := range mesh.Runs {
		next := Run{End: run.End, Style: p.styles.cover(run.Texture), Glass: run.Glass}
		if n := len(c.Runs) - 1; n >= 0 && c.Runs[n].Style == next.Style && c.Runs[n].Glass == next.Glass {
			c.Runs = c.Runs[:n] // The page chooses a texture's level itself.
		}
		c.Runs = append(c.Runs, next)
	}
	return out
}

// A Picture is a texture that covers triangles. Its texels are RGBA, multiplied by their alpha and then encoded as sRGB.
type Picture struct {
	Width  int    `json:"width"`
	Height int    `json:"height"`
	Texels []byte `json:"texels"`
}

// cover returns the index of the style that holds a texture as a Picture, or -1 if it is nil or there is no room.
func (s *styles) cover(t *raster.Texture) int {
	if i, known := s.covers[t]; known {
		return i
	}
	if t == nil || len(s.covers) == maxTextures || len(s.indexes) == maxStyles {
		return -1
	}
	if s.covers == nil {
		s.covers = map[*raster.Texture]int{}
	}
	s.covers[t] = int(s.add(new(raster.Style)))
	s.waiting[len(s.waiting)-1].Picture = pictureOf(t)
	return s.covers[t]
}

func pictureOf(t *raster.Texture) *Picture {
	const pixels = 400 // The level for this has at most 600 texels a side.
	texels, width, height := t.Level(t.LevelFor(pixels))
	p := &Picture{Width: width - 2, Height: height - 2} // It leaves out the border.
	for y := range p.Height {
		for _, c := range texels[(y+1)*width+1:][:p.Width] {
			encoded := raster.Color{R: c.R, G: c.G, B: c.B, A: 1}.SRGB()
			p.Texels = append(p.Texels, encoded[0], encoded[1], encoded[2], uint8(c.A*0xff+0.5))
		}
	}
	return p
}
