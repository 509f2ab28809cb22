package mote

import (
	"strconv"

	"github.com/mote-engine/mote/internal/fmath"
)

// Repeat is a row of copies of a collider. Each copy spins about its own pivot.
type Repeat struct {
	_ struct{}

	// Count is the number in the row, the first included.
	Count int `key:"count,required"`
	// Offset leads from each to the next.
	Offset Vec `key:"offset,required"`
}

const (
	maxRepeats = 8
	maxCopies  = 100_000
	// maxSpinningCopies is lower, since every particle near any of them looks at each.
	maxSpinningCopies = 1000
	// maxRepeatedPieces bounds the segments and faces of all the copies.
	maxRepeatedPieces = 1_000_000
)

// repeats checks the key repeat, and returns the offsets of the copies.
func (c checker) repeats(of *collider) []fmath.Vec {
	offsets := []fmath.Vec{{}}
	if len(of.Repeat) == 0 {
		return offsets
	}
	if len(of.Repeat) > maxRepeats {
		c.fail("repeat", "has %d entries; give at most %d", len(of.Repeat), maxRepeats)
		return nil
	}
	most := max(1, min(maxCopies, maxRepeatedPieces/max(1, of.shape.Pieces())))
	if of.track.Turns() {
		most = min(most, maxSpinningCopies)
	}
	for i, r := range of.Repeat {
		check := c.under("repeat." + strconv.Itoa(i))
		switch n := len(offsets); {
		case !check.vec("offset", r.Offset):
		case r.Count < 1:
			check.fail("count", "%d is too few; give 1 or more", r.Count)
		case r.Count > most/n:
			check.fail("count", "makes %.0f copies in all; this collider can have at most %d", float64(r.Count)*float64(n), most)
		case r.Count > 1 && r.Offset == Vec{}:
			check.fail("offset", "is zero, which puts every copy in one place; give the step from one to the next")
		default:
			for k := 1; k < r.Count; k++ {
				for _, first := range offsets[:n] {
					offsets = append(offsets, first.AddScaled(r.Offset.inner(), float64(k)))
				}
			}
			check.vec("offset", Vec(offsets[len(offsets)-1]))
		}
	}
	return offsets
}
