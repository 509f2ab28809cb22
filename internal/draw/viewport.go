package draw

import (
	"iter"
	"math"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/camera"
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/raster"
)

// A viewport is the part of a flat world that a picture shows. It culls the particles outside, so that
// a wide level costs little more than what is in view. The zero value culls nothing.
type viewport struct {
	culls                  bool
	left, right, low, high float64
	// margin is the most that any material's size, trail or surface reaches from a particle.
	margin float64
}

const (
	// cornerRadii is how far the corner of a texture is from its middle.
	cornerRadii = 1.5
	// dropRadii is how far a drop matters: as far as its own surface, and that of the drops that it crowds.
	dropRadii = raster.Reach2D + 2*densityCell
)

// newViewport returns what a camera shows, and sets how far each look reaches.
func (l *trackedWorld) newViewport(cam *camera.Camera, looks []look) viewport {
	if cam.Distance > 0 || !(cam.Scale > 0) {
		return viewport{}
	}
	const border = 4 // pixels, for points and for soft edges
	half := cam.Right.Abs().Scale(float64(cam.Width)/2+border).AddScaled(cam.Up.Abs(), float64(cam.Height)/2+border).Scale(1 / cam.Scale)
	lo, hi := cam.Center.Sub(half), cam.Center.Add(half)
	v := viewport{culls: true, left: lo.X, right: hi.X, low: lo.Y, high: hi.Y}
	for i := range looks {
		look := &looks[i]
		radius := 0.0
		for _, size := range look.Size {
			radius = max(radius, size.Max/2)
		}
		look.reach = cornerRadii * radius
		if look.surface {
			look.reach = dropRadii * max(radius, look.material.Radius.Max)
		}
		if look.Trail > 0 {
			look.reach += l.trailReach(i, look.Trail, max(half.X, half.Y))
		}
		v.margin = max(v.margin, look.reach)
	}
	return v
}

// trailReach returns how far the trails of a material may lie from their heads. Only a game's are known, since each of
// its frames is tracked. The allowance, a part of half the picture, is for sparks that their emitter carries along.
func (l *trackedWorld) trailReach(material int, seconds, halfPicture float64) float64 {
	if !l.interpolated {
		return math.Inf(1)
	}
	fastest := 0.0
	if material < len(l.trails) {
		for i := range l.trails[material] {
			fastest = max(fastest, l.trails[material][i].fastest)
		}
	}
	return fastest*seconds + halfPicture/2
}

var kernels = kernel.Best()

// blocks yields the first and the end of each run of rows that may show. Neighbours in a batch are
// mostly neighbours in space, so the box round a block of rows rules out nearly all the others.
func (v *viewport) blocks(b *mote.Batch) iter.Seq2[int, int] {
	const rows = 256
	return func(yield func(first, end int) bool) {
		if !v.culls || b.Varied() {
			yield(0, b.Len())
			return
		}
		_, widest := kernels.Extent(b.Radius)
		reach := v.margin + cornerRadii*float64(widest)
		meets := func(column []float32, lo, hi float64) bool {
			least, most := kernels.Extent(column)
			return float64(most)+reach > lo && float64(least)-reach < hi
		}
		for first := 0; first < b.Len(); first += rows {
			end := min(first+rows, b.Len())
			if meets(b.X[first:end], v.left, v.right) && meets(b.Y[first:end], v.low, v.high) && !yield(first, end) {
				return
			}
		}
	}
}

// shows reports whether row i may show.
func (v *viewport) shows(b *mote.Batch, i int, look *look) bool {
	x, y := float64(b.X[i]), float64(b.Y[i])
	reach := look.reach*float64(max(b.Scale(i), 1)) + cornerRadii*float64(b.Radius[i])
	return !v.culls || x+reach > v.left && x-reach < v.right && y+reach > v.low && y-reach < v.high
}
