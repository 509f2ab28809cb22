package frame

import (
	"encoding/binary"
	"slices"
	"unsafe"

	"github.com/mote-engine/mote/internal/camera"
	"github.com/mote-engine/mote/internal/draw"
	"github.com/mote-engine/mote/internal/raster"
)

// maxSwatches is how many materials fit a byte, with a bit to spare for touching.
const maxSwatches = 128

func (p *Packer) appendDiscs(out []byte, swatches []draw.Swatch, cam *camera.Camera, c *Contents) []byte {
	for _, s := range swatches {
		for _, color := range []raster.Color{s.Color, s.HitColor} {
			c.Swatches = append(c.Swatches, [5]float32{color.R, color.G, color.B, color.A, float32(p.styles.index(s.Style))})
		}
		c.Glows = c.Glows || s.Style.Additive
	}
	for batch := range p.world.Particles() { // balls are all in one
		n := batch.Len()
		out = appendColumn(appendColumn(out, batch.X), batch.Y)
		c.Discs = n
		if allEqual(batch.Radius) {
			c.Radius = batch.Radius[0]
		} else {
			out = appendColumn(out, batch.Radius)
		}
		const samples = 256
		for i, stride := 0, n/samples+1; i < n; i += stride {
			width := 2 * batch.Radius[i] * float32(cam.Scale)
			c.Coverage += float64(stride) * covered(cam, width, width)
		}
		out = slices.Grow(out, n)[:len(out)+n]
		picks := out[len(out)-n:]
		for i, material := range batch.Material[:n] {
			var touching uint8
			if batch.Touching(i) {
				touching = 1
			}
			picks[i] = uint8(material)<<1 | touching
		}
	}
	return out
}

// bytesOf returns the memory of a column that is not empty.
func bytesOf(column []float32) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(&column[0])), 4*len(column))
}

func appendColumn(out []byte, column []float32) []byte {
	if binary.NativeEndian.Uint16([]byte{1, 0}) == 1 {
		return append(out, bytesOf(column)...)
	}
	for _, value := range column {
		out = appendFloat(out, value)
	}
	return out
}

// allEqual compares the column with itself one row on, at the speed of memory.
func allEqual(column []float32) bool {
	all := bytesOf(column)
	return string(all[4:]) == string(all[:len(all)-4])
}
