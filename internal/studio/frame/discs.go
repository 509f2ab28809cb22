package frame

import (
	"encoding/binary"
	"unsafe"

	"github.com/mote-engine/mote/internal/camera"
	"github.com/mote-engine/mote/internal/draw"
)

func (p *Packer) appendDiscs(out []byte, balls *draw.FlatBalls, cam *camera.Camera, c *Contents) []byte {
	c.Discs, c.Swatches = len(balls.X), len(balls.Swatches)
	for _, s := range balls.Swatches {
		out = binary.LittleEndian.AppendUint64(out, halves(s.Color))
		out = binary.LittleEndian.AppendUint32(out, uint32(half(s.Opacity))|uint32(p.styles.index(s.Style))<<16)
		c.Glows = c.Glows || s.Style.Additive
	}
	out = appendColumn(appendColumn(out, balls.X), balls.Y)
	if balls.OneRadius() && balls.Radius[0] > 0 {
		c.Radius = balls.Radius[0]
	} else {
		out = appendColumn(out, balls.Radius)
	}
	c.Turned = len(balls.Cos) > 0
	for i, cos := range balls.Cos {
		out = binary.LittleEndian.AppendUint32(out, uint32(signed(cos)|signed(balls.Sin[i])<<16))
	}
	const samples = 256
	for i, stride := 0, c.Discs/samples+1; i < c.Discs; i += stride {
		width := 2 * balls.Radius[i] * float32(cam.Scale)
		c.Coverage += float64(stride) * covered(cam, width, width)
	}
	return appendColumn(out, balls.Swatch)
}

// appendColumn appends a column that is not empty.
func appendColumn[T float32 | uint16](out []byte, column []T) []byte {
	if binary.NativeEndian.Uint16([]byte{1, 0}) == 1 {
		return append(out, unsafe.Slice((*byte)(unsafe.Pointer(&column[0])), len(column)*int(unsafe.Sizeof(column[0])))...)
	}
	out, _ = binary.Append(out, binary.LittleEndian, column) // Numbers always have an encoding.
	return out
}
