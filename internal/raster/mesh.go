package raster

// A Mesh is the triangles of a frame: its bodies, joints, ropes and cloth. They are lit already.
//
// In a 2D picture they are painted in order, over liquids and under sprites, and their edges fade out over triangles
// of their own. In a 3D picture they hide what lies behind them: see [DepthBuffer].
type Mesh struct {
	Vertices  []Vertex
	Triangles [][3]uint32
	Runs      []Run
	// Deep is set for a 3D picture.
	Deep bool
}

// A Vertex is a corner of some triangles, which are all of one run.
type Vertex struct {
	// X and Y are in pixels, and Depth is in the units of [Solid].
	X, Y, Depth float32
	// U and V run from 0 to 1, from the centre of a texture's top left texel to that of its bottom right.
	U, V  float32
	Color Color
}

// A Run is the triangles up to End, from the end of the run before.
type Run struct {
	End int
	Finish
}

// Finish is what covers some triangles.
type Finish struct {
	// Texture, unless it is nil, is tinted by the vertices' colours. Level is the size of it to use.
	Texture *Texture
	Level   int
	// Glass hides nothing. Other triangles of a 3D picture are opaque, with holes where their texture is mostly clear.
	Glass bool
}

// Reset empties the mesh, and keeps its memory.
func (m *Mesh) Reset(deep bool) {
	*m = Mesh{Vertices: m.Vertices[:0], Triangles: m.Triangles[:0], Runs: m.Runs[:0], Deep: deep}
}

// IsEmpty reports whether there is nothing to draw. The mesh may be nil.
func (m *Mesh) IsEmpty() bool { return m == nil || len(m.Triangles) == 0 }

// meshBins lists the triangles that touch each band, in order.
type meshBins struct {
	mesh *Mesh
	bins [][]binnedTriangle
}

type binnedTriangle struct {
	triangle, run uint32
	nearest       float32 // The depth of its nearest corner.
}

func (b *meshBins) fill(m *Mesh, width, height int) {
	b.mesh = m
	b.bins = resized(b.bins, Bands(height))
	for i := range b.bins {
		b.bins[i] = b.bins[i][:0]
	}
	if m.IsEmpty() {
		return
	}
	run := 0
	for i, corners := range m.Triangles {
		for i >= m.Runs[run].End {
			run++
		}
		p, q, r := &m.Vertices[corners[0]], &m.Vertices[corners[1]], &m.Vertices[corners[2]]
		first, end := span(min(p.Y, q.Y, r.Y)-0.5, max(p.Y, q.Y, r.Y)+0.5, 0, height)
		if first >= end || max(p.X, q.X, r.X) < 0 || min(p.X, q.X, r.X) > float32(width) {
			continue
		}
		for n := first / BandRows; n <= (end-1)/BandRows; n++ {
			b.bins[n] = append(b.bins[n], binnedTriangle{uint32(i), uint32(run), min(p.Depth, q.Depth, r.Depth)})
		}
	}
}

// paint draws the triangles of a 2D picture over a band.
func (b *meshBins) paint(to *band) {
	if b.mesh.IsEmpty() {
		return
	}
	var t triangle
	for _, item := range b.bins[to.top/BandRows] {
		if !t.set(b.mesh, item) {
			continue
		}
		top, bottom := span(t.corners[0].Y-0.5, t.corners[2].Y+0.5, to.top, to.bottom)
		for y := top; y < bottom; y++ {
			left, right := t.pixels(float64(y)+0.5, 0.5, to.width)
			for x := left; x < right; x++ {
				to.put(to.row(y)+x, t.colorAt(x, y, pixelCenter), 1, false)
			}
		}
	}
}
