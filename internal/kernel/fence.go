package kernel

import (
	"iter"
	"math"
	"math/bits"

	"github.com/mote-engine/mote/internal/fmath"
)

// NewFence returns the fence of a safe and a busy box, for particles that may be
// up to margin from their straight paths. It also keeps them within fmath.Limit.
func NewFence(safe, busy fmath.Box, margin fmath.Vec) (f Fence) {
	for axis := range 3 {
		// Each face moves toward caution, by more than float32 can blur it.
		pad := func(at, toward float64) float32 {
			at = fmath.Clamp(at, -fmath.Limit, fmath.Limit)
			return float32(at + float64(toward*(float64(margin.Axis(axis)*TouchScale)+float64(math.Abs(at)*4*BlurScale))))
		}
		f.SafeMin[axis], f.SafeMax[axis] = pad(safe.Min.Axis(axis), 1), pad(safe.Max.Axis(axis), -1)
		f.BusyMin[axis], f.BusyMax[axis] = pad(busy.Min.Axis(axis), -1), pad(busy.Max.Axis(axis), 1)
	}
	return f
}

// Rows yields every row of some groups.
func Rows(groups []Group) iter.Seq[int32] {
	return func(yield func(int32) bool) {
		for _, g := range groups {
			for mask := g.Mask; mask != 0; mask &= mask - 1 {
				if !yield(g.Base + int32(bits.TrailingZeros32(mask))) {
					return
				}
			}
		}
	}
}
