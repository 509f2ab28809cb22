package main

import (
	"slices"

	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/kernelgen/simd"
)

// boxesAheadRows is how far ahead the cells of a box grid are fetched, which may be far larger than the cache.
const boxesAheadRows = 32

// driftAmongBoxes does a DriftJob for some rows, with its box grid. It marks their places in the list as Stopped, if they are stopped or dying.
func driftAmongBoxes(k *Kernel) {
	j, rows := simd.Arg[*kernel.DriftJob](k, "j"), simd.Arg[[]int32](k, "rows")
	dims, mortal := dimsOf(k, j.Field("Pos")), k.Case(j.Field("Left").Len().Greater(0))
	fence, grid := j.Field("Fence"), j.Field("Clearance", "Boxes")
	glide := func(row Ref) (to, vel, middle, half Vec) {
		for axis := range dims {
			x := j.Field("Pos").At(axis).At(row).Float()
			newX, newV := glideOn(j.Field("Glide"), axis, x, j.Field("Vel").At(axis).At(row).Float())
			to, vel = append(to, newX), append(vel, newV)
			middle, half = append(middle, x.Add(newX).Mul(0.5)), append(half, newX.Sub(x).Mul(kernel.HalfWidened))
		}
		return to, vel, middle, half
	}
	eachSelection(k, rows.Len(), func(s *selection) {
		if ahead := s.rows.Add(boxesAheadRows); ahead.Lanes > 1 {
			k.If(ahead.First.Add(ahead.Lanes).AtMost(rows.Len()), func() {
				_, _, middle, half := glide(rows.At(ahead))
				words := locateInBoxes(grid, middle, half).words
				for lane := range ahead.Lanes {
					words.Lane(lane).Prefetch()
				}
			})
		}
		row := rows.At(s.rows)
		to, vel, middle, half := glide(row)
		crosses := around(middle, simd.Map(half, Float.Abs)).crosses(fence)
		free := missesBoxes(k, grid, locateInBoxes(grid, middle, half)).AndNot(crosses).And(slow(vel.Dot(vel)))
		columns, values := slices.Concat(j.Field("Pos").Axes(dims), j.Field("Vel").Axes(dims)), slices.Concat(to, vel)
		if mortal {
			left := j.Field("Left").At(row).Float()
			free = free.And(left.Greater(1))
			columns, values = append(columns, j.Field("Left")), append(values, left.Sub(1))
		}
		s.keep(free, j.Field("Stopped"))
		s.store(columns.At(row), values)
	})
}

// A boxPath is a path in the marks of its cell of a kernel.BoxGrid. It runs by half either way from its middle.
type boxPath struct {
	middle, half Vec
	words        Ref  // of the cell
	fits         Mask // whether the cell covers it
}

func locateInBoxes(grid Ref, middle, half Vec) boxPath {
	p := boxPath{middle: middle.Scale(grid.Field("PerUnit").Float()), half: half.Scale(grid.Field("PerUnit").Float())}
	var word Int
	for axis := range middle {
		at, reach := p.middle[axis].Sub(grid.Field("Origin").At(axis).Float()), p.half[axis].Abs().Add(grid.Field("Margin").Float())
		cell := at.Sub(reach).Mul(1.0/kernel.BoxGridMarks).TruncToInt(0, grid.Field("Last").At(axis).Float())
		word = word.Add(cell.Mul(grid.Field("Stride").At(axis).Int()))
		p.middle[axis] = at.Sub(cell.Float().Mul(kernel.BoxGridMarks))
		p.fits = p.fits.And(p.middle[axis].AtLeast(reach)).And(p.middle[axis].Add(reach).Less(kernel.BoxGridTop + 1))
	}
	p.words = grid.Field("Words").At(word)
	return p
}

// missesBoxes tests whether a path keeps clear of the boxes of its kernel.BoxGrid.
func missesBoxes(k *Kernel, grid Ref, p boxPath) Mask {
	const everyByte, topBits = 0x01010101, -0x7f7f7f80
	// A byte keeps its top bit while the path overlaps its box on every axis.
	met, dims := [2]Int{k.Int(topBits), k.Int(topBits)}, len(p.middle)
	for n, axis := range kernel.BoxGridAxes[dims] {
		along := simd.PerAxis(dims, func(i int) Float { return k.Float(axis.Along[i]) })
		at, reach := p.middle.Dot(along).Add(k.Float(axis.Offset)), p.half.Dot(along).Abs().Add(grid.Field("Margin").Float())
		first := at.Sub(reach).TruncToInt(0, kernel.BoxGridTop).From(kernel.BoxGridTop + 1).Mul(everyByte)
		last := at.Add(reach).TruncToInt(0, kernel.BoxGridTop).Add(1).Mul(everyByte)
		bounds := p.words.Ahead(4 * n).Ints()
		for i := range met {
			met[i] = met[i].And(bounds[i].Add(first)).And(bounds[2+i].Add(last))
		}
	}
	return p.fits.And(met[0].Or(met[1]).Equal(0))
}
