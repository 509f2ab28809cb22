package main

import (
	"slices"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/kernelgen/simd"
)

// aheadRows is how far ahead columns are fetched. The processor's own fetching starts afresh on every page.
const aheadRows = 128

// drift does a DriftJob whose marks are clear. Unless its Clearance has cells, all walls are outside the safe box.
func drift(k *Kernel) {
	k.Wide()
	j := simd.Arg[*kernel.DriftJob](k, "j")
	dims := dimsOf(k, j.Field("Pos"))
	cluttered, mortal := k.Case(j.Field("Clearance", "Cells").Len().Greater(0)), k.Case(j.Field("Left").Len().Greater(0))
	eachSelection(k, j.Field("Pos").At(0).Len(), func(s *selection) { driftRows(k, j, s, dims, cluttered, mortal) })
}

func driftRows(k *Kernel, j Ref, s *selection, dims int, cluttered, mortal bool) {
	i := s.rows
	fence := j.Field("Fence")
	load := func(column Ref) Float {
		x := column.At(i).Float()
		if i.Lanes > 1 {
			column.At(i.First.Add(aheadRows)).Prefetch()
		}
		return x
	}
	var middle, half, to, vel Vec
	var free Mask
	var speed Float // squared
	for axis := range dims {
		x, v := load(j.Field("Pos").At(axis)), load(j.Field("Vel").At(axis))
		newX, newV := glideOn(j.Field("Glide"), axis, x, v)
		var resting Mask
		if axis == 1 {
			resting = x.Equal(j.Field("Rest").Float()).And(v.Equal(0))
			newX, newV = simd.Select(resting, x, newX), newV.Unless(resting)
		}
		to, vel, speed = append(to, newX), append(vel, newV), speed.Add(newV.Square())
		var safe Mask
		switch {
		case cluttered:
			middle, half = append(middle, x.Add(newX).Mul(0.5)), append(half, newX.Sub(x).Abs().Mul(kernel.HalfWidened))
			safe = safeOn(fence, axis, middle[axis].Sub(half[axis]), middle[axis].Add(half[axis]))
		case k.Scalar(): // in Go, finding the lesser end takes a branch that cannot be predicted
			safe = safeOn(fence, axis, x, newX).And(safeOn(fence, axis, newX, x))
		default:
			safe = safeOn(fence, axis, x.Min(newX), x.Max(newX))
		}
		free = free.And(resting.Or(safe))
	}
	if cluttered {
		free = free.AndNot(around(middle, half).busy(fence)).And(roomy(j.Field("Clearance"), middle, half))
	}
	s.keep(free.And(slow(speed)), j.Field("Stopped"))
	columns, values := slices.Concat(j.Field("Pos").Axes(dims), j.Field("Vel").Axes(dims)), slices.Concat(to, vel)
	if mortal {
		left := load(j.Field("Left"))
		s.keep(left.Greater(1), j.Field("Dying"))
		columns, values = append(columns, j.Field("Left")), append(values, left.Sub(1))
	}
	s.store(columns.At(i), values)
}

// glideOn applies a kernel.Glide to one axis.
func glideOn(glide Ref, axis int, x, v Float) (newX, newV Float) {
	newX = x.Add(v.Mul(glide.Field("Travel").Float()).Add(glide.Field("Fall").At(axis).Float()))
	return newX, v.Mul(glide.Field("Keep").Float()).Add(glide.Field("Gain").At(axis).Float())
}

// slow tests whether a squared speed is within fmath.Limit's.
func slow(square Float) Mask { return square.AtMost(fmath.Limit * fmath.Limit) }

// roomy tests whether a kernel.Clearance has no wall within a box, which is given by its middle and half its size.
func roomy(grid Ref, middle, half Vec) Mask {
	perUnit := grid.Field("PerUnit").Float()
	var cell Int
	var reach, beyond Float
	for axis := range middle {
		at, last := middle[axis].Mul(perUnit).Sub(grid.Field("Origin").At(axis).Float()), grid.Field("Last").At(axis).Float()
		cell = cell.Add(at.TruncToInt(0, last).Mul(grid.Field("Stride").At(axis).Int()))
		reach, beyond = reach.Max(half[axis]), beyond.Max(at.Sub(at.Clamp(0, last)).Abs())
	}
	room := grid.Field("Cells").At(cell).Int().Float().Max(beyond.Sub(1))
	return reach.Mul(perUnit).Add(grid.Field("Margin").Float()).Less(room)
}
