// Package tessellate turns shapes that move into the lit triangles of a [raster.Mesh], as one camera sees them.
// All three renderers draw that mesh, so none of them knows what a body, a joint or a cloth is.
package tessellate

import (
	"math"

	"github.com/mote-engine/mote/internal/camera"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/raster"
	"github.com/mote-engine/mote/internal/scenery"
)

// Vec is a point or a direction in the world.
type Vec = fmath.Vec

// A Tessellator makes one mesh after another, in the same memory.
type Tessellator struct {
	Mesh raster.Mesh

	cam *camera.Camera
	// loose is set if the mesh must stay whole while its camera moves a little.
	loose   bool
	toLight Vec
	finish  raster.Finish
	// first is the first vertex of the surface being added. In 3D, places holds where each vertex since then is.
	first  uint32
	places []Vec

	outline  Outline
	rings    [][ringCount]uint32
	normals  []Vec
	shape    []Point
	smoother smoother
	smoothed []Vec
}

// A Point is a place on a surface or along a line.
type Point struct {
	At Vec
	// Radius is how far the surface lies outside it.
	Radius float64
	Color  raster.Color
	U, V   float32
}

// MostLoose is about the most triangles in a loose mesh, which is sent to a page.
const MostLoose = 2_000_000

// Begin starts a mesh. If it is loose, it also has what lies just outside the picture, and the backs of solids.
func (t *Tessellator) Begin(cam *camera.Camera, loose bool) {
	t.cam = cam
	t.loose = loose
	t.toLight = scenery.ToLight(cam)
	t.Mesh.Reset(cam.Distance > 0)
}

// PixelSize returns the length that a pixel spans at a place.
func (t *Tessellator) PixelSize(at Vec) float64 {
	if t.cam.Distance == 0 {
		return 1 / t.cam.Scale
	}
	return max(t.depthOf(at), t.cam.Near()) / (t.cam.Scale * t.cam.Distance)
}

// LineRadius returns half the width of a wall's line, as a length at a place.
func (t *Tessellator) LineRadius(at Vec) float64 { return scenery.LineRadius(t.cam) * t.PixelSize(at) }

func (t *Tessellator) depthOf(p Vec) float64 {
	return t.cam.Distance + p.Sub(t.cam.Center).Dot(t.cam.Forward)
}

// Sees reports whether any of a ball may be in the picture. A loose mesh that is full sees nothing more.
func (t *Tessellator) Sees(center Vec, radius float64) bool {
	c := t.cam
	if t.loose && len(t.Mesh.Triangles) > MostLoose || c.Distance > 0 && t.depthOf(center)+radius < c.Near() {
		return false
	}
	half := t.PixelSize(center.AddScaled(c.Forward, radius)) / 2
	if t.loose {
		half *= 2
	}
	const border = 4 // Pixels on both sides together, for soft edges.
	off := center.Sub(c.Center)
	return math.Abs(off.Dot(c.Right))-radius < half*float64(c.Width+border) && math.Abs(off.Dot(c.Up))-radius < half*float64(c.Height+border)
}

// Cover sets what covers the triangles that follow. The texture, which may be nil, spans about so many pixels.
func (t *Tessellator) Cover(texture *raster.Texture, pixels float64, translucent bool) {
	t.finish = raster.Finish{Texture: texture, Glass: translucent && t.Mesh.Deep}
	if texture != nil {
		t.finish.Level = texture.LevelFor(float32(pixels))
	}
}

// beginSurface starts the vertices that the next triangles may share.
func (t *Tessellator) beginSurface() {
	t.first = uint32(len(t.Mesh.Vertices))
	t.places = t.places[:0]
}

func (t *Tessellator) vertex(at Vec, c raster.Color, u, v float32) uint32 {
	x, y, depth, _ := t.cam.Project(at)
	t.Mesh.Vertices = append(t.Mesh.Vertices, raster.Vertex{X: float32(x), Y: float32(y), Depth: float32(depth), U: u, V: v, Color: c})
	if t.Mesh.Deep {
		t.places = append(t.places, at)
	}
	return uint32(len(t.Mesh.Vertices) - 1)
}

// triangle adds the part of a triangle that is not too near the eye.
func (t *Tessellator) triangle(a, b, c uint32) {
	near := 1.01 * t.cam.Near() // The new corners must be far enough to be projected.
	if v := t.Mesh.Vertices; !t.Mesh.Deep || float64(min(v[a].Depth, v[b].Depth, v[c].Depth)) >= near {
		t.append(a, b, c)
		return
	}
	kept := make([]uint32, 0, 4)
	for _, edge := range [...][2]uint32{{a, b}, {b, c}, {c, a}} {
		from, to := t.Mesh.Vertices[edge[0]], t.Mesh.Vertices[edge[1]]
		start, end := t.places[edge[0]-t.first], t.places[edge[1]-t.first]
		before, after := t.depthOf(start)-near, t.depthOf(end)-near
		if before >= 0 {
			kept = append(kept, edge[0])
		}
		if (before >= 0) != (after >= 0) {
			part := before / (before - after)
			mix := func(from, to float32) float32 { return from + (to-from)*float32(part) }
			kept = append(kept, t.vertex(start.AddScaled(end.Sub(start), part), from.Color.Mix(to.Color, float32(part)), mix(from.U, to.U), mix(from.V, to.V)))
		}
	}
	for i := 2; i < len(kept); i++ {
		t.append(kept[0], kept[i-1], kept[i])
	}
}

func (t *Tessellator) append(a, b, c uint32) {
	m := &t.Mesh
	m.Triangles = append(m.Triangles, [3]uint32{a, b, c})
	if len(m.Runs) == 0 || m.Runs[len(m.Runs)-1].Finish != t.finish {
		m.Runs = append(m.Runs, raster.Run{Finish: t.finish})
	}
	m.Runs[len(m.Runs)-1].End = len(m.Triangles)
}

// quad adds four corners that run round it.
func (t *Tessellator) quad(a, b, c, d uint32) {
	t.triangle(a, b, c)
	t.triangle(a, c, d)
}

// sidesFor returns how many sides a circle needs to look round. The number is a multiple of four.
func (t *Tessellator) sidesFor(center Vec, radius float64) int {
	const sag, most = 0.12, 128 // Pixels between a side and the circle; sides.
	sides := math.Pi * math.Sqrt(radius/t.PixelSize(center)/(2*sag))
	return 4 * int(math.Ceil(fmath.Clamp(sides, 8, most)/4))
}
