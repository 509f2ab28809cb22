package contact

import (
	"math"

	"github.com/mote-engine/mote/internal/bond"
	"github.com/mote-engine/mote/internal/kernel"
)

// A hard landing can drive the corner of a soft body through its neighbours, and the same bonds would then hold it there.
// So a bond that points against its row counts as having a negative length, which draws its ball back.

const (
	// A row's direction is that of its bonds up to inversionWindow on either side.
	inversionWindow = 3
	// A row that is torn loose may fold freely. So one of those bonds must also have a strain of jammedStrain.
	jammedStrain = 0.15
)

// findInversions gives each such bond of a batch the direction of its row.
func (s *Solver) findInversions(batch *strandBatch) {
	for i := 0; i < len(batch.rows) && batch.inverted; i++ {
		batch.rows[i].Ahead = [3]kernel.StrandLane{}
	}
	batch.inverted = false
	for lane, strand := range batch.strands {
		count := len(strand.Steps) - 1
		if s.bonds.graph.List.Bonds[strand.Steps[0].Bond].Kind != bond.SoftBody {
			continue
		}
		var ahead Vec // the sum over the window
		for i := range min(inversionWindow, count) {
			ahead = ahead.Add(batch.offset(i, lane))
		}
		for i := range count {
			if i+inversionWindow < count {
				ahead = ahead.Add(batch.offset(i+inversionWindow, lane))
			}
			if i > inversionWindow {
				ahead = ahead.Sub(batch.offset(i-inversionWindow-1, lane))
			}
			if ahead.Dot(batch.offset(i, lane)) < 0 && s.isJammed(batch, i, lane) {
				for axis, x := range ahead.Floats() {
					batch.rows[i].Ahead[axis][lane] = x
				}
				batch.inverted = true
			}
		}
	}
}

func (b *strandBatch) offset(i, lane int) Vec {
	at := &b.rows[i].Offset
	return Vec{X: float64(at[0][lane]), Y: float64(at[1][lane]), Z: float64(at[2][lane])}
}

// isJammed reports whether the window round a bond is in a whole lattice, and under strain.
func (s *Solver) isJammed(batch *strandBatch, i, lane int) (jammed bool) {
	steps := batch.strands[lane].Steps
	corner := float64(3 * (s.dims - 1)) // the bonds of a ball at a corner
	for k := max(i-inversionWindow, 0); k < min(i+inversionWindow+1, len(steps)-1); k++ {
		if min(s.bonds.traits[steps[k].Node].bonds, s.bonds.traits[steps[k+1].Node].bonds) < corner {
			return false
		}
		length := float64(s.bonds.graph.List.Bonds[steps[k].Bond].Length)
		jammed = jammed || math.Abs(batch.offset(k, lane).Len()-length) > jammedStrain*length
	}
	return jammed
}
