package ebitenmote

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"
)

// A blurGrid holds a wide blur at a low resolution, as the sum of three Gaussians. The first pass blurs the rows
// once for each Gaussian, into three panels side by side. The second blurs their columns and adds them up.
type blurGrid struct {
	cells, panels layer
	cell          int // pixels
}

const (
	blurCells   = 60 // across the picture's shorter side
	largestCell = 32 // pixels
	widestBlur  = 64 // cells either way
)

// A blur is the deviations of three Gaussians, in pixels, and their weights, which sum to 1.
type blur struct{ deviations, weights vec4 }

// reach returns how many pixels it spreads.
func (b *blur) reach() int { return int(2.8 * b.deviations.z) }

// spread fills the blur grid with what a shader gathers from a layer.
func (h *blurGrid) spread(b *passRunner, from *layer, gather *ebiten.Shader, by blur) {
	h.cell = min(max(min(b.size.X, b.size.Y)/blurCells, 2), largestCell)
	size := b.size.Div(h.cell).Add(image.Pt(2, 2)) // at least two cells to interpolate between
	h.cells.resize(size)
	h.panels.resize(image.Pt(3*size.X, size.Y))
	whole, box := image.Rectangle{Max: size}, from.box
	b.pass(h.cells.image, whole, image.Point{}, gather,
		vec4{float32(box.Min.X), float32(box.Min.Y), float32(box.Max.X), float32(box.Max.Y)}, vec4{x: float32(h.cell)}, from.image)

	deviations := by.deviations.times(1 / float32(h.cell))
	b.quads.reset()
	for i, deviation := range [...]float32{deviations.x, deviations.y, deviations.z} {
		b.quads.rectangle(whole.Add(image.Pt(i*size.X, 0)), image.Point{}, vec4{x: deviation}, vec4{})
	}
	b.quads.draw(h.panels.image, b.blur, ebiten.BlendCopy, h.cells.image)
	b.pass(h.cells.image, whole, image.Point{}, b.blur, deviations, by.weights, h.panels.image)
}
