package mazeview

import (
	"image"
	"image/color"
	"math"
)

func (p *Picture) fill(box image.Rectangle, shade color.NRGBA) {
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			p.frame.SetNRGBA(x, y, shade)
		}
	}
}

// ring paints between two distances from the middle of a box, with smooth edges.
func (p *Picture) ring(box image.Rectangle, inner, outer float64, shade color.NRGBA) {
	centerX, centerY := float64(box.Min.X+box.Max.X)/2, float64(box.Min.Y+box.Max.Y)/2
	for y := int(centerY - outer - 1); y <= int(centerY+outer); y++ {
		for x := int(centerX - outer - 1); x <= int(centerX+outer); x++ {
			distance := math.Hypot(float64(x)+0.5-centerX, float64(y)+0.5-centerY)
			cover := min(max(min(outer-distance, distance-inner)+0.5, 0), 1)
			mix := func(from, to uint8) uint8 { return uint8(float64(from)*(1-cover) + float64(to)*cover + 0.5) }
			old := p.frame.NRGBAAt(x, y)
			p.frame.SetNRGBA(x, y, color.NRGBA{mix(old.R, shade.R), mix(old.G, shade.G), mix(old.B, shade.B), 0xff})
		}
	}
}
