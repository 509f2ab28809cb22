package render

import (
	"math"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/fmath"
)

// A crowding tells spray from the body of a liquid, by sharing its particles among the corners of a grid.
type crowding struct {
	corners map[uint64]float32
	perCell float64
	dims    int
}

func (c *crowding) count(batches []mote.Batch, dims int) {
	const cell = 4 // radii, so that the body has 4 or 8 particles to a corner
	if c.corners == nil {
		c.corners = map[uint64]float32{}
	}
	clear(c.corners)
	var largest float32
	for n := range batches {
		largest = max(largest, batches[n].Radius[0])
	}
	c.perCell, c.dims = 1/float64(cell*largest), dims
	for n := range batches {
		for i := range batches[n].Len() {
			keys, shares := c.around(position(&batches[n], i))
			for k, key := range keys[:1<<c.dims] {
				c.corners[key] += shares[k]
			}
		}
	}
}

// at returns 0 for a particle that is alone or in a thread, and 1 for one in anything thicker.
func (c *crowding) at(p fmath.Vec) float32 {
	thread, thick := float32(0), float32(1.6)
	if c.dims == 2 {
		thread = 0.8
	}
	var others float32
	keys, shares := c.around(p)
	for k, key := range keys[:1<<c.dims] {
		others += (c.corners[key] - shares[k]) * shares[k]
	}
	return min(max((others-thread)/(thick-thread), 0), 1)
}

func (c *crowding) around(p fmath.Vec) (keys [8]uint64, shares [8]float32) {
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
