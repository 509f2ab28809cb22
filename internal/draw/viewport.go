package draw

import (
	"math"
	"slices"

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
	looks  []look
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
	v := viewport{culls: true, left: lo.X, right: hi.X, low: lo.Y, high: hi.Y, looks: looks}
	liquidReach := 0.0
	for i := range looks {
		look := &looks[i]
		radius := 0.0
		for _, size := range look.Size {
			radius = max(radius, size.Max/2)
		}
		look.reach = cornerRadii * radius
		if look.surface {
			look.reach = dropRadii * max(radius, look.material.Radius.Max)
			liquidReach = max(liquidReach, look.reach)
		}
		if look.Trail > 0 {
			look.reach += l.trailReach(i, look.Trail, max(half.X, half.Y))
		}
		v.margin = max(v.margin, look.reach)
	}
	for i := range looks {
		if look := &looks[i]; look.ball { // A liquid's surface ends at a large ball.
			look.reach = max(look.reach, liquidReach)
		}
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

// appendRows appends the rows of a batch that may show, in order. The job lends its memory.
func (v *viewport) appendRows(rows []int32, b *mote.Batch, j *kernel.CullJob) []int32 {
	if !v.culls {
		return appendRange(rows, 0, b.Len())
	}
	margin := v.marginOf(b)
	j.Pos = [2][]float32{b.X, b.Y}
	j.Radius, j.Radii = b.Radius, cornerRadii
	j.Min = [2]float32{float32(v.left - margin), float32(v.low - margin)}
	j.Max = [2]float32{float32(v.right + margin), float32(v.high + margin)}
	kernels.Cull(j)
	return j.Inside.Append(rows, 0)
}

// marginOf returns the most that the looks of a batch reach from its particles.
func (v *viewport) marginOf(b *mote.Batch) float64 {
	margin := v.margin
	if allEqual(b.Material) {
		margin = v.looks[b.Material[0]].reach
	}
	largest := float32(1)
	for i := 0; b.Varied() && i < b.Len(); i++ {
		largest = max(largest, b.Scale(i))
	}
	return margin * float64(largest)
}

// appendRange appends the rows from first to end.
func appendRange(rows []int32, first, end int) []int32 {
	rows = slices.Grow(rows, end-first)
	added := rows[len(rows) : len(rows)+end-first]
	for n := range added {
		added[n] = int32(first + n)
	}
	return rows[:len(rows)+len(added)]
}
