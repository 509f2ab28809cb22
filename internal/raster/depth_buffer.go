package raster

import (
	"cmp"
	"image"
	"math"
	"math/bits"
	"slices"
)

// A DepthBuffer draws the mesh of a 3D picture into a copy of its backdrop, with multisample antialiasing.
// Sprites and liquids then pass behind its triangles as they do behind the scenery. The zero value is ready.
type DepthBuffer struct {
	// Backdrop is the result.
	Backdrop
	// Box holds the pixels that the mesh has changed.
	Box image.Rectangle

	bins    meshBins
	workers []sampleBand
}

const samples = 8

// sampleOffsets are the samples' places in a pixel, each on a row and a column of its own.
var sampleOffsets = [samples]vec2{
	{9.0 / 16, 5.0 / 16}, {7.0 / 16, 11.0 / 16}, {13.0 / 16, 9.0 / 16}, {5.0 / 16, 3.0 / 16},
	{3.0 / 16, 13.0 / 16}, {1.0 / 16, 7.0 / 16}, {11.0 / 16, 15.0 / 16}, {15.0 / 16, 1.0 / 16},
}

// A sampleBand is one worker's samples of some rows.
type sampleBand struct {
	width, top, bottom int
	pixels             []pixelSamples // All are blank between bands.
	// farthest is the least perDepth of each pixel's samples. Nothing behind that shows there.
	farthest    []float32
	colors      []Color
	scenery     []Solid
	left, right int // The columns that are not blank.
	box         image.Rectangle
}

type pixelSamples struct {
	perDepth [samples]float32 // The inverse of the nearest opaque triangle's depth, or 0 if there is none.
	color    [samples]uint32  // Its place among the band's colours.
	glass    Color
}

var nothingSolid = Solid{Near: math.MaxFloat32, Far: math.MaxFloat32, Cover: 1}

// Draw draws a mesh over a backdrop. If that has no colours, it is transparent.
func (d *DepthBuffer) Draw(m *Mesh, over *Backdrop, width, height, threads int) {
	d.Color = resized(d.Color, width*height)
	d.Solid = resized(d.Solid, width*height)
	d.bins.fill(m, width, height)
	d.workers = resized(d.workers, threads)
	for i := range d.workers {
		d.workers[i].box = image.Rectangle{}
	}
	Parallel(threads, Bands(height), func(worker, index int) {
		b := &d.workers[worker]
		b.width = width
		b.top = index * BandRows
		b.bottom = min(b.top+BandRows, height)
		d.copyRows(over, b.top*width, b.bottom*width)
		if bin := d.bins.bins[index]; len(bin) > 0 {
			b.scenery = d.Solid[b.top*width:]
			b.draw(m, bin)
			b.resolve(d.Color[b.top*width:])
		}
	})
	d.Box = image.Rectangle{}
	for i := range d.workers {
		d.Box = d.Box.Union(d.workers[i].box)
	}
}

func (d *DepthBuffer) copyRows(from *Backdrop, first, end int) {
	if from.Color == nil {
		clear(d.Color[first:end])
	} else {
		copy(d.Color[first:end], from.Color[first:])
	}
	if from.Solid != nil {
		copy(d.Solid[first:end], from.Solid[first:])
		return
	}
	for i := first; i < end; i++ {
		d.Solid[i] = nothingSolid
	}
}

func (b *sampleBand) draw(m *Mesh, bin []binnedTriangle) {
	b.pixels = resized(b.pixels, b.width*BandRows)
	b.colors = b.colors[:0]
	b.left, b.right = b.width, 0
	b.farthest = resized(b.farthest, b.width*BandRows)
	clear(b.farthest)
	// Opaque triangles go from near to far, so that most of those that are hidden are never scanned. Glass goes from far to near.
	slices.SortFunc(bin, func(p, q binnedTriangle) int {
		if p.nearest != q.nearest {
			return cmp.Compare(p.nearest, q.nearest)
		}
		return cmp.Compare(p.triangle, q.triangle)
	})
	var t triangle
	draw := func(item binnedTriangle, glass bool) {
		if m.Runs[item.run].Glass == glass && !b.hides(m, item) && t.set(m, item) {
			b.scan(&t)
		}
	}
	for _, item := range bin {
		draw(item, false)
	}
	for _, item := range slices.Backward(bin) {
		draw(item, true)
	}
}

// hides reports whether all of the band that lies in the box round a triangle is in front of it.
func (b *sampleBand) hides(m *Mesh, item binnedTriangle) bool {
	corners := m.Triangles[item.triangle]
	p, q, r := &m.Vertices[corners[0]], &m.Vertices[corners[1]], &m.Vertices[corners[2]]
	left, right := span(min(p.X, q.X, r.X)-0.5, max(p.X, q.X, r.X)+0.5, 0, b.width)
	top, bottom := span(min(p.Y, q.Y, r.Y)-0.5, max(p.Y, q.Y, r.Y)+0.5, b.top, b.bottom)
	perDepth := 1 / item.nearest
	for y := top; y < bottom; y++ {
		for _, farthest := range b.farthest[(y-b.top)*b.width:][left:right] {
			if perDepth > farthest {
				return false
			}
		}
	}
	return true
}

func (b *sampleBand) scan(t *triangle) {
	toSecond, toThird := t.perDepth[1]-t.perDepth[0], t.perDepth[2]-t.perDepth[0]
	var fromCenter [samples]float32
	var most float32
	for s, offset := range sampleOffsets {
		dx, dy := offset.x-0.5, offset.y-0.5
		fromCenter[s] = float32(toSecond*(t.second.x*dx+t.second.y*dy) + toThird*(t.third.x*dx+t.third.y*dy))
		most = larger(most, fromCenter[s])
	}
	top, bottom := span(t.corners[0].Y-0.5, t.corners[2].Y+0.5, b.top, b.bottom)
	for y := top; y < bottom; y++ {
		var lefts, rights [samples]int
		left, right := b.width, 0
		for s, offset := range sampleOffsets {
			if lefts[s], rights[s] = t.pixels(float64(y)+offset.y, offset.x, b.width); lefts[s] < rights[s] {
				left, right = min(left, lefts[s]), max(right, rights[s])
			}
		}
		b.left, b.right = min(b.left, left), max(b.right, right)
		for x := left; x < right; x++ {
			i := (y-b.top)*b.width + x
			pixel := &b.pixels[i]
			second, third := t.weights(x, y, pixelCenter)
			center := float32(t.perDepth[0] + toSecond*second + toThird*third)
			if center+most <= b.farthest[i] {
				continue
			}
			var nearer uint8
			for s := range samples {
				if x >= lefts[s] && x < rights[s] && center+fromCenter[s] > pixel.perDepth[s] {
					nearer |= 1 << s
				}
			}
			if nearer == 0 {
				continue
			}
			inside := pixelCenter // A pixel that is only partly covered may have its centre outside.
			if nearer != 1<<samples-1 {
				inside = sampleOffsets[bits.TrailingZeros8(nearer)]
			}
			c := t.colorAt(x, y, inside)
			if t.glass {
				shows := b.scenery[i].shows(1 / (center + fromCenter[bits.TrailingZeros8(nearer)]))
				pixel.glass = c.Fade(shows * float32(bits.OnesCount8(nearer)) / samples).Over(pixel.glass)
			} else if c.A >= 0.5 {
				for ; nearer != 0; nearer &= nearer - 1 {
					s := bits.TrailingZeros8(nearer)
					pixel.perDepth[s], pixel.color[s] = center+fromCenter[s], uint32(len(b.colors))
				}
				b.colors = append(b.colors, c.Fade(1/c.A))
				least := pixel.perDepth[0]
				for _, perDepth := range pixel.perDepth[1:] {
					least = smaller(least, perDepth)
				}
				b.farthest[i] = least
			}
		}
	}
}

// shows returns the part of a pixel in which something at a depth is in front.
func (s *Solid) shows(depth float32) float32 {
	switch {
	case depth <= s.Near:
		return 1
	case depth <= s.Far:
		return 1 - s.Cover
	}
	return 0
}

// resolve averages the samples into the picture and the scenery's depths, and blanks them.
func (b *sampleBand) resolve(picture []Color) {
	b.box = b.box.Union(image.Rectangle{Min: image.Pt(b.left, b.top), Max: image.Pt(b.right, b.bottom)})
	for row := range b.bottom - b.top {
		for i := row*b.width + b.left; i < row*b.width+b.right; i++ {
			pixel, solid := &b.pixels[i], &b.scenery[i]
			var sum Color
			near, far := float32(math.MaxFloat32), float32(0)
			for s, perDepth := range pixel.perDepth {
				if perDepth == 0 {
					continue
				}
				depth := 1 / perDepth
				if shows := solid.shows(depth); shows > 0 {
					sum = sum.Add(b.colors[pixel.color[s]].Fade(shows / samples))
					near, far = smaller(near, depth), larger(far, depth)
				}
			}
			picture[i] = pixel.glass.Over(sum.Over(picture[i]))
			*pixel = pixelSamples{}
			switch {
			case sum.A > 0.99:
				*solid = Solid{Near: far, Far: far, Cover: 1}
			case sum.A > 0 && near <= solid.Near:
				*solid = Solid{Near: near, Far: solid.Far, Cover: sum.A}
			case sum.A > 0:
				solid.Far = far
			}
		}
	}
}
