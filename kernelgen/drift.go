package main

import (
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
	glide, fence := j.Field("Glide"), j.Field("Fence")
	load := func(column Ref) Float {
		if i.Lanes > 1 {
			column.At(i.First.Add(aheadRows)).Prefetch()
		}
		return column.At(i).Float()
	}
	var from, to, vel Vec
	var resting Mask
	for axis := range dims {
		x, v := load(j.Field("Pos").At(axis)), load(j.Field("Vel").At(axis))
		newX := x.Add(v.Mul(glide.Field("Travel").Float()).Add(glide.Field("Fall").At(axis).Float()))
		newV := v.Mul(glide.Field("Keep").Float()).Add(glide.Field("Gain").At(axis).Float())
		if axis == 1 {
			resting = x.Equal(j.Field("Rest").Float()).And(v.Equal(0))
			newX, newV = simd.Select(resting, x, newX), newV.Unless(resting)
		}
		from, to, vel = append(from, x), append(to, newX), append(vel, newV)
	}
	box, free := between(from, to, nil), slow(vel)
	if cluttered {
		middle := from.Add(to).Scale(0.5)
		half := simd.Map(to.Sub(from), Float.Abs).Scale(kernel.HalfWidened)
		box = around(middle, half)
		free = free.And(roomy(j.Field("Clearance"), middle, half)).AndNot(box.busy(fence))
	}
	for axis := range dims {
		safe := box.safeOn(fence, axis)
		if k.Scalar() && !cluttered { // in Go, finding the lesser end takes a branch that cannot be predicted
			safe = bounds{from, to}.safeOn(fence, axis).And(bounds{to, from}.safeOn(fence, axis))
		}
		if axis == 1 {
			safe = safe.Or(resting)
		}
		free = free.And(safe)
	}
	s.keep(free, j.Field("Stopped"))
	if mortal {
		left := load(j.Field("Left"))
		s.keep(left.AtMost(1).Not(), j.Field("Dying"))
		s.store(Axes{j.Field("Left")}, Vec{left.Sub(1)})
	}
	s.store(j.Field("Pos").Axes(dims), to)
	s.store(j.Field("Vel").Axes(dims), vel)
}

// slow tests whether a velocity is within fmath.Limit.
func slow(vel Vec) Mask { return vel.Dot(vel).AtMost(fmath.Limit * fmath.Limit) }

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
