package main

import (
	b "github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"

	"github.com/mote-engine/mote/internal/kernel"
)

func keys(dims int) {
	job := begin[kernel.KeyJob]("keys", dims, ", n int)")
	pos, vel := job.columns("Pos", dims), job.columns("Vel", dims)
	out, along := job.pointer("Keys"), job.pointer("Along")
	halfTime, perCell, offset, mask := job.splat("HalfTime"), job.splat("PerCell"), job.splat("Offset"), job.splat("Mask")
	lo, hi, outside := job.splat("Lo"), job.splat("Hi"), addInt(mask, bitsConstant(1))
	i := zero()
	eachVector(i, func() {
		key := offset
		for axis := range dims {
			at := mul(add(mul(halfTime, row(vel[axis], i)), row(pos[axis], i)), perCell)
			at = lesser(greater(at, constant(-kernel.CellLimit)), constant(kernel.CellLimit))
			b.VCVTTPS2DQ(roundedDown(at), at)
			key = addInt(key, mulInt(at, job.splat("Stride", axis)))
		}
		at := load(row(along, i))
		b.VMOVUPS(choose(and(atLeast(at, lo), below(at, hi)), and(key, mask), outside), row(out, i))
	})
	finish()
}

func roundedDown(x vector) vector {
	const down = 9
	result := newVector()
	if wide {
		b.VRNDSCALEPS(op.U8(down), x, result)
	} else {
		b.VROUNDPS(op.U8(down), x, result)
	}
	return result
}

func extent() {
	b.TEXT("extent", b.NOSPLIT, "func(values *float32, n int) (lo, hi float32)")
	values, i := b.Load(b.Param("values"), b.GP64()), zero()
	lo, hi := load(row(values, i)), load(row(values, i))
	eachVector(i, func() {
		b.VMINPS(row(values, i), lo, lo)
		b.VMAXPS(row(values, i), hi, hi)
	})
	finish(acrossLanes(lesser, lo).AsX(), acrossLanes(greater, hi).AsX())
}

// acrossLanes combines all eight lanes, by swapping halves, then pairs, then neighbours.
func acrossLanes(combine func(vector, op.Op) vector, v vector) vector {
	swapped := b.YMM()
	b.VPERM2F128(op.U8(1), v, v, swapped)
	v = combine(v, swapped)
	for _, order := range []op.U8{0b01001110, 0b10110001} {
		b.VPERMILPS(order, v, swapped)
		v = combine(v, swapped)
	}
	return v
}

func reach(dims int) {
	job := begin[kernel.ReachJob]("reach", dims, ", n int) (strays, walled int)")
	pos, vel, reaches := job.columns("Pos", dims), job.columns("Vel", dims), job.pointer("Reach")
	strays, walled := job.pointer("Strays"), job.pointer("Walled")
	halfTime, halfCell := job.splat("HalfTime"), job.splat("HalfCell")
	i := zero()
	eachVector(i, func() {
		var middle, half [3]vector
		var size, stray, unsafe, busy vector
		for axis := range dims {
			move := mul(halfTime, row(vel[axis], i))
			middle[axis], half[axis] = add(move, row(pos[axis], i)), abs(move)
			size = fold(add, size, add(abs(middle[axis]), add(half[axis], half[axis])))
		}
		reach := add(mul(load(row(reaches, i)), constant(kernel.TouchScale)), mul(size, constant(kernel.BlurScale)))
		b.VMOVUPS(reach, row(reaches, i))
		for axis := range dims {
			extent := add(half[axis], reach)
			lo, hi := sub(middle[axis], extent), add(middle[axis], extent)
			stray = fold(or, stray, above(extent, halfCell))
			unsafe = fold(or, unsafe, or(below(lo, job.splat("Fence.SafeMin", axis)), above(hi, job.splat("Fence.SafeMax", axis))))
			busy = fold(and, busy, inBusy(job, axis, lo, hi))
		}
		emitGroup(strays, op.U32(0), i, laneBits(stray))
		emitGroup(walled, op.U32(0), i, laneBits(or(unsafe, busy)))
	})
	finish(groupsUsed(strays, job, "Strays"), groupsUsed(walled, job, "Walled"))
}

// inBusy tests whether lo to hi overlaps the job's busy box on one axis.
func inBusy(job record, axis int, lo, hi vector) vector {
	return and(atMost(lo, job.splat("Fence.BusyMax", axis)), atLeast(hi, job.splat("Fence.BusyMin", axis)))
}

func gather() {
	b.TEXT("gather", b.NOSPLIT, "func(to, from *float32, rows *int32, n int)")
	to, from := b.Load(b.Param("to"), b.GP64()), b.Load(b.Param("from"), b.GP64())
	rows, i := b.Load(b.Param("rows"), b.GP64()), zero()
	eachVector(i, func() { copyRows(from, loadIndices(row(rows, i), kernel.Lanes), row(to, i)) })
	finish()
}
