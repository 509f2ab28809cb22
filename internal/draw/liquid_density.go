package draw

import (
	"math"

	"github.com/mote-engine/mote/internal/fmath"
)

// A densityGrid tells spray from the body of a liquid. It spreads each particle over the corners of its cell with
// linear weights (cloud in cell), and reads the density back with the same weights.
type densityGrid struct {
	corners sumTable
	perCell float64
	dims    int
}

// densityCell is the side of a cell in radii, so that the body has 4 or 8 particles to a corner.
const densityCell = 4

func (c *densityGrid) count(drops []row, radius float32, dims int) {
	c.corners.reset()
	c.perCell, c.dims = 1/float64(densityCell*radius), dims
	for _, d := range drops {
		keys, shares := c.around(position(d.batch, d.i))
		for k, key := range keys[:1<<c.dims] {
			c.corners.add(key, shares[k])
		}
	}
}

// at returns 0 for a particle that is alone or in a thread, and 1 for one in anything thicker.
func (c *densityGrid) at(p fmath.Vec) float32 {
	thread, thick := float32(0), float32(1.6)
	if c.dims == 2 {
		thread = 0.8
	}
	var others float32
	keys, shares := c.around(p)
	for k, key := range keys[:1<<c.dims] {
		others += (c.corners.find(key).sum - shares[k]) * shares[k]
	}
	return min(max((others-thread)/(thick-thread), 0), 1)
}

func (c *densityGrid) around(p fmath.Vec) (keys [8]uint64, shares [8]float32) {
	const bits, farthest = 21, 1 << 52
	shares[0] = 1
	for axis := range c.dims {
		at := fmath.Clamp(p.Axis(axis)*c.perCell, -farthest, farthest)
		cell := math.Floor(at)
		for k := range 1 << axis {
			keys[k] += uint64(int64(cell)) << (bits * axis)
			keys[k+1<<axis], shares[k+1<<axis] = keys[k]+1<<(bits*axis), shares[k]*float32(at-cell)
			shares[k] *= 1 - float32(at-cell)
		}
	}
	return keys, shares
}

// A sumTable holds sums by key, with open addressing, which is several times quicker than a map here.
type sumTable struct {
	entries []entry
	used    int
}

type entry struct {
	key  uint64
	sum  float32
	used bool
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
func (t *sumTable) find(key uint64) *entry {
	for i := fmath.Mix(key); ; i++ {
		if e := &t.entries[i&uint64(len(t.entries)-1)]; !e.used || e.key == key {
			return e
		}
	}
}

func (t *sumTable) add(key uint64, amount float32) {
	e := t.find(key)
	e.sum += amount
	if e.used {
		return
	}
	e.key, e.used = key, true
	t.used++
	if 2*t.used > len(t.entries) {
		old := t.entries
		t.entries = make([]entry, 2*len(old))
		for _, e := range old {
			if e.used {
				*t.find(e.key) = e
			}
		}
	}
}
