package main

import (
	b "github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"

	"github.com/mote-engine/mote/internal/kernel"
)

func drift(dims int) {
	job := begin[kernel.DriftJob]("drift", dims, ", n int) (marked int)")
	pos, vel := job.columns("Pos", dims), job.columns("Vel", dims)
	left, marked := job.pointer("Left"), job.pointer("Marked")
	travel, keep, time := job.splat("Glide.Travel"), job.splat("Glide.Keep"), job.splat("Time")
	i := zero()
	eachVector(i, func() {
		var newPos, newVel [3]vector
		var stop, busy vector
		for axis := range dims {
			x, v := load(row(pos[axis], i)), load(row(vel[axis], i))
			newPos[axis] = add(x, add(mul(v, travel), job.splat("Glide.Fall", axis)))
			newVel[axis] = add(mul(v, keep), job.splat("Glide.Gain", axis))
			blur := mul(abs(sub(newPos[axis], x)), constant(kernel.BlurScale))
			lo, hi := sub(lesser(x, newPos[axis]), blur), add(greater(x, newPos[axis]), blur)
			stop = fold(or, stop, notAtMost(abs(newVel[axis]), constant(kernel.Limit)))
			stop = or(stop, or(notAtLeast(lo, job.splat("Fence.SafeMin", axis)), notAtMost(hi, job.splat("Fence.SafeMax", axis))))
			busy = fold(and, busy, inBusy(job, axis, lo, hi))
		}
		stop = or(stop, busy)

		b.TESTQ(left, left)
		b.JZ(op.LabelRef("immortal"))
		life := load(row(left, i))
		b.VORPS(atMost(life, time), stop, stop)
		b.VMOVUPS(choose(stop, life, sub(life, time)), row(left, i))
		b.Label("immortal")

		for axis := range dims {
			b.VMOVUPS(choose(stop, row(pos[axis], i), newPos[axis]), row(pos[axis], i))
			b.VMOVUPS(choose(stop, row(vel[axis], i), newVel[axis]), row(vel[axis], i))
		}
		emitGroup(marked, op.U32(0), i, laneBits(stop))
	})
	finish(groupsUsed(marked, job, "Marked"))
}
