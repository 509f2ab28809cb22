package ebitenmote

import (
	"image"
	"math"
	"slices"

	"github.com/hajimehoshi/ebiten/v2"
)

// The forms that a batch can hold. shaders/forms.kage draws them, and relies on their order.
const (
	formTexture = iota
	formSpeck
	formGlow
	formLine
	formFill
	formDisc
	formSphere
	formBandedSphere
)

// A vec4 is four values for a shader. As a struct, it stays in registers.
type vec4 struct{ x, y, z, w float32 }

func (v vec4) times(f float32) vec4 { return vec4{v.x * f, v.y * f, v.z * f, v.w * f} }

// A vertexBatch is the triangles of one draw call. It keeps its memory from frame to frame.
type vertexBatch struct {
	vertices []ebiten.Vertex
	indices  []uint32
	// The box round all that is in it, in pixels.
	left, top, right, bottom float32
}

func (m *vertexBatch) reset() {
	const far = math.MaxFloat32
	*m = vertexBatch{vertices: m.vertices[:0], indices: m.indices[:0], left: far, top: far, right: -far, bottom: -far}
}

func (m *vertexBatch) empty() bool { return len(m.indices) == 0 }

// full reports whether the batch is large enough to draw. Ebitengine merges calls that are alike, and a small batch stays in the cache.
func (m *vertexBatch) full() bool {
	const most = 1024
	return len(m.vertices) >= most
}

// include grows the box to hold a square.
func (m *vertexBatch) include(x, y, reach float32) {
	if x-reach < m.left {
		m.left = x - reach
	}
	if x+reach > m.right {
		m.right = x + reach
	}
	if y-reach < m.top {
		m.top = y - reach
	}
	if y+reach > m.bottom {
		m.bottom = y + reach
	}
}

// box returns the pixels of a picture that the batch may touch.
func (m *vertexBatch) box(size image.Point) image.Rectangle {
	if m.empty() {
		return image.Rectangle{}
	}
	within := func(v float32, most int) int { return int(min(max(v, 0), float32(most))) }
	return image.Rect(within(m.left, size.X), within(m.top, size.Y), within(m.right+1, size.X), within(m.bottom+1, size.Y))
}

// add returns n new vertices to fill, and the index of the first.
func (m *vertexBatch) add(n int) ([]ebiten.Vertex, uint32) {
	first := len(m.vertices)
	if first+n > cap(m.vertices) {
		m.vertices = slices.Grow(m.vertices, n)
	}
	m.vertices = m.vertices[:first+n]
	return m.vertices[first:], uint32(first)
}

// joinFour makes two triangles of four vertices, which are in the order of reading.
func (m *vertexBatch) joinFour(first uint32) {
	m.indices = append(m.indices, first, first+1, first+2, first+1, first+3, first+2)
}

// put fills a vertex field by field, since copying a literal stalls the processor.
func put(v *ebiten.Vertex, x, y, sourceX, sourceY float32, color, custom vec4) {
	v.DstX = x
	v.DstY = y
	v.SrcX = sourceX
	v.SrcY = sourceY
	v.ColorR = color.x
	v.ColorG = color.y
	v.ColorB = color.z
	v.ColorA = color.w
	v.Custom0 = custom.x
	v.Custom1 = custom.y
	v.Custom2 = custom.z
	v.Custom3 = custom.w
}

// square covers the pixels within reach of a point. Their source runs out to span at that reach.
func (m *vertexBatch) square(x, y, reach, span float32, color, custom vec4) {
	const small = 4 // pixels: below this, a vertex costs more than the pixels that one triangle wastes
	m.include(x, y, reach)
	if reach < small {
		v, first := m.add(3)
		put(&v[0], x-reach, y-reach, -span, -span, color, custom)
		put(&v[1], x+3*reach, y-reach, 3*span, -span, color, custom)
		put(&v[2], x-reach, y+3*reach, -span, 3*span, color, custom)
		m.indices = append(m.indices, first, first+1, first+2)
		return
	}
	v, first := m.add(4)
	put(&v[0], x-reach, y-reach, -span, -span, color, custom)
	put(&v[1], x+reach, y-reach, span, -span, color, custom)
	put(&v[2], x-reach, y+reach, -span, span, color, custom)
	put(&v[3], x+reach, y+reach, span, span, color, custom)
	m.joinFour(first)
}

// rectangle covers a box, whose source is the box of the same size at another corner.
func (m *vertexBatch) rectangle(box image.Rectangle, source image.Point, color, custom vec4) {
	v, first := m.add(4)
	for i := range v {
		offset := image.Pt(i%2*box.Dx(), i/2*box.Dy())
		to, from := box.Min.Add(offset), source.Add(offset)
		put(&v[i], float32(to.X), float32(to.Y), float32(from.X), float32(from.Y), color, custom)
	}
	m.joinFour(first)
}

// draw draws the batch in one call. The sources are the shader's images.
func (m *vertexBatch) draw(to *ebiten.Image, shader *ebiten.Shader, blend ebiten.Blend, sources ...*ebiten.Image) {
	options := ebiten.DrawTrianglesShaderOptions{Blend: blend}
	copy(options.Images[:], sources)
	to.DrawTrianglesShader32(m.vertices, m.indices, shader, &options)
}

func sqrt(v float32) float32 { return float32(math.Sqrt(float64(v))) }
