package draw

import (
	"math"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/fmath"
)

// A densityGrid tells spray from the body of a liquid. It spreads each particle over the corners of its cell with
// linear weights (cloud in cell), and reads the density back with the same weights.
type densityGrid struct {
	corners sumTable
	perCell float64
	dims    int
	// Corners are numbered along x, then y, then z, through the box round the drops. The numbers wrap round.
	strideY, strideZ uint32
	// These are the corners round the latest place, and its weights.
	keys   [8]uint32
	shares [8]float32
}

// densityCell is the side of a cell in radii, so that the body has 4 or 8 particles to a corner.
const densityCell = 4

func (c *densityGrid) count(drops []chunk, radius float32, dims int) {
	c.corners.reset()
	c.perCell, c.dims = 1/float64(densityCell*radius), dims
	c.strideY = c.cornersAcross(drops, func(b *mote.Batch) []float32 { return b.X })
	c.strideZ = c.cornersAcross(drops, func(b *mote.Batch) []float32 { return b.Y }) * c.strideY
	for _, d := range drops {
		for _, i := range d.rows {
			for k, key := range c.around(position(d.batch, int(i))) {
				c.corners.add(key, c.shares[k])
			}
		}
	}
}

// cornersAcross returns a number of corners that spans the drops along an axis. It is odd, so that no stride wraps round to 0.
func (c *densityGrid) cornersAcross(drops []chunk, column func(*mote.Batch) []float32) uint32 {
	least, most := float32(math.MaxFloat32), float32(-math.MaxFloat32)
	for _, d := range drops {
		lo, hi := kernels.Extent(column(d.batch)[d.rows[0] : d.rows[len(d.rows)-1]+1])
		least, most = min(least, lo), max(most, hi)
	}
	first, _ := c.locate(float64(least))
	last, _ := c.locate(float64(most))
	return (last - first + 2) | 1
}

// at returns 0 for a particle that is alone or in a thread, and 1 for one in anything thicker.
func (c *densityGrid) at(p fmath.Vec) float32 {
	thread, thick := float32(0), float32(1.6)
	if c.dims == 2 {
		thread = 0.8
	}
	var others float32
	for k, key := range c.around(p) {
		others += (c.corners.find(key).sum - c.shares[k]) * c.shares[k]
	}
	return min(max((others-thread)/(thick-thread), 0), 1)
}

// locate returns the cell that holds a coordinate, and how far through it that is.
func (c *densityGrid) locate(x float64) (cell uint32, through float32) {
	const farthest = 1 << 52
	at := x * c.perCell
	if !(math.Abs(at) < farthest) {
		return 0, 0
	}
	floor := math.Floor(at)
	return uint32(int64(floor)), float32(at - floor)
}

// around returns the corners of the cell that holds p, and sets their shares.
func (c *densityGrid) around(p fmath.Vec) []uint32 {
	column, x := c.locate(p.X)
	row, y := c.locate(p.Y)
	first, keys, shares := column+row*c.strideY, &c.keys, &c.shares
	keys[0], shares[0] = first, (1-x)*(1-y)
	keys[1], shares[1] = first+1, x*(1-y)
	keys[2], shares[2] = first+c.strideY, (1-x)*y
	keys[3], shares[3] = first+c.strideY+1, x*y
	if c.dims == 2 {
		return keys[:4]
	}
	layer, z := c.locate(p.Z)
	for k := range 4 {
		keys[k] += layer * c.strideZ
		keys[k+4], shares[k+4] = keys[k]+c.strideZ, shares[k]*z
		shares[k] *= 1 - z
	}
	return keys[:]
}

// A sumTable holds sums by key, with double hashing. A key is its own first hash, so a compact liquid is in effect a dense grid.
type sumTable struct {
	entries []entry
	used    int
}

// An entry is empty while its sum is 0.
type entry struct {
	key uint32
	sum float32
}

func (t *sumTable) reset() {
	const smallest = 256
	if t.entries == nil || len(t.entries) > 16*t.used+smallest {
		t.entries = make([]entry, smallest)
	}
	clear(t.entries)
	t.used = 0
}

// find returns the entry of a key, or the empty one where it belongs.
func (t *sumTable) find(key uint32) *entry {
	for i := uint64(key); ; i += probeStep(uint64(key)) {
		if e := &t.entries[i&uint64(len(t.entries)-1)]; e.key == key || e.sum == 0 {
			return e
		}
	}
}

// add adds an amount that is not negative.
func (t *sumTable) add(key uint32, amount float32) {
	e := t.find(key)
	if e.sum == 0 {
		t.used++
	}
	e.key = key
	e.sum += amount
	if 2*t.used > len(t.entries) {
		t.grow()
	}
}

func (t *sumTable) grow() {
	old := t.entries
	t.entries = make([]entry, 2*len(old))
	for _, e := range old {
		if e.sum != 0 {
			*t.find(e.key) = e
		}
	}
}
