package frame

import (
	"encoding/binary"
	"math"

	"github.com/mote-engine/mote/internal/raster"
)

// A drop is its centre and radius in the world as four float32, its colour as four float16, and four int16. In 2D
// the int16 are the vectors to two walls, in units of its reach, and its crowding takes the place of z. In 3D they
// are its crowding and padding.
const dropBytes = 32

func (t *tracer) Drop(d *raster.Drop) {
	reach := raster.Reach2D * d.Radius
	if !t.near(d.X, d.Y, reach) {
		return
	}
	t.coverage += covered(t.cam, reach, reach) // A drop costs less than a sprite of its width.
	var surroundings uint64
	if t.cam.Distance > 0 {
		surroundings = signed(d.Crowding)
	}
	for n, way := range d.Walls {
		surroundings |= (signed(way[0]/reach) | signed(way[1]/reach)<<16) << (32 * n)
	}
	list := &t.drops[d.Phase]
	out := binary.LittleEndian.AppendUint64(t.appendBall(*list, d.X, d.Y, d.Depth, d.Radius), halves(d.Color))
	if t.cam.Distance == 0 {
		binary.LittleEndian.PutUint32(out[len(*list)+8:], math.Float32bits(d.Crowding))
	}
	*list = binary.LittleEndian.AppendUint64(out, surroundings)
}

// appendDrops hands over the drops of each phase in turn.
func (t *tracer) appendDrops(out []byte, c *Contents) []byte {
	for phase, list := range t.drops {
		out = append(out, list...)
		c.Drops[phase] = len(list) / dropBytes
		t.drops[phase] = list[:0]
	}
	return out
}
