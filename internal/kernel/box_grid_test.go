package kernel

import (
	"testing"

	"github.com/mote-engine/mote/internal/fmath"
)

func TestDriftAmongBoxes(t *testing.T) {
	var moved, stopped int
	compare(t, func(s Set, tr *trial) any {
		j := DriftJob{
			Motion: tr.paths().Motion, Fence: tr.fence(), Clearance: Clearance{Cells: noClearance.Cells, Boxes: tr.boxGrid()},
			Glide: Glide{Travel: 0.1, Keep: tr.number(0.9, 1.1), Fall: [3]float32{0.01, -0.02, 0.03}, Gain: [3]float32{0.1, -0.2, 0.3}},
		}
		if tr.IntN(2) == 0 {
			j.Left = tr.column(-1, 5)
		}
		var rows, others []int32
		for i := range tr.n {
			if tr.IntN(8) > 0 {
				rows = append(rows, int32(i))
			}
		}
		if !tr.plain {
			return append(others, s.DriftAmongBoxes(&j, rows)...)
		}
		for _, row := range rows {
			i := int(row)
			from, v := rowOf(j.Pos, i), rowOf(j.Vel, i)
			to, vel := from.plus(v.times(j.Glide.Travel).plus(j.Glide.Fall[:])), v.times(j.Glide.Keep).plus(j.Glide.Gain[:])
			middle, half := from.plus(to).times(0.5), to.minus(from).times(HalfWidened)
			safe, _, busy := j.Fence.test(middle.minus(half.abs()), middle.plus(half.abs()))
			lives := j.Left == nil || j.Left[i] > 1
			if free := safe && !busy && lives && vel.dot(vel) <= fmath.Limit*fmath.Limit && j.Clearance.Boxes.plainMisses(middle, half); !free {
				others = append(others, row)
				stopped++
				continue
			}
			moved++
			to.store(j.Pos, i)
			vel.store(j.Vel, i)
			if j.Left != nil {
				j.Left[i]--
			}
		}
		return others
	})
	if moved < stopped/20 {
		t.Errorf("only %d rows moved, and %d stopped", moved, stopped)
	}
}

// boxGrid returns a grid of random boxes, which some paths meet.
func (tr *trial) boxGrid() BoxGrid {
	words := int32(4 * len(BoxGridAxes[tr.dims]))
	grid := BoxGrid{Stride: [3]int32{words, 3 * words, 12 * words}, PerUnit: 40, Origin: [3]float32{-60, -70, -50}, Last: [3]float32{2, 3, 2}, Margin: 1.5}
	for range 3 * 4 * 3 * words {
		grid.Words = append(grid.Words, tr.Uint32()&0x7f7f7f7f|0x20202020)
	}
	return grid
}

func (g *BoxGrid) plainMisses(middle, half vec) bool {
	middle, half = middle.times(g.PerUnit).minus(g.Origin[:]), half.times(g.PerUnit)
	words := g.Words
	for axis := range middle {
		reach := fmath.Abs32(half[axis]) + g.Margin
		cell := int32(clamp((middle[axis]-reach)/BoxGridMarks, 0, g.Last[axis]))
		words = words[cell*g.Stride[axis]:]
		middle[axis] -= float32(cell * BoxGridMarks)
		if fits := middle[axis] >= reach && middle[axis]+reach < BoxGridTop+1; !fits {
			return false
		}
	}
	for box := range 8 {
		overlaps := true
		for n, axis := range BoxGridAxes[len(middle)] {
			mark := func(word int) int32 { return int32(words[4*n+word+box/4] >> (8 * (box % 4)) & 0xff) }
			at, reach := middle.dot(axis.Along[:])+axis.Offset, fmath.Abs32(half.dot(axis.Along[:]))+g.Margin
			overlaps = overlaps && int32(clamp(at-reach, 0, BoxGridTop)) <= mark(0) && int32(clamp(at+reach, 0, BoxGridTop)) >= BoxGridTop-mark(2)
		}
		if overlaps {
			return false
		}
	}
	return true
}
