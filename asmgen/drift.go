package main

import (
	b "github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"

	"github.com/mote-engine/mote/internal/kernel"
)

var (
	equal = comparison(0x00)
	// unless returns y in the lanes where the mask x is clear, and 0 in the others.
	unless = binary(b.VANDNPS)
)

// aheadBytes is how far ahead columns are fetched. The processor's own fetching starts afresh on every page.
const aheadBytes = 512

// drift emits the two kernels of a DriftJob. Coast is for a fence with no busy box.
func drift(dims int) {
	glide("drift", dims, true)
	glide("coast", dims, false)
}

func glide(name string, dims int, cluttered bool) {
	job := begin[kernel.DriftJob](name, dims, ", n int) (marked int)")
	pos, vel := job.columns("Pos", dims), job.columns("Vel", dims)
	left, marked := job.pointer("Left"), job.pointer("Marked")
	ids, masses := job.pointer("ID"), job.pointer("Mass")
	travel, keep := job.splat("Glide.Travel"), job.splat("Glide.Keep")
	i := zero()
	eachVector(i, func() {
		var newPos, newVel [3]vector
		var stop, busy vector
		for axis := range dims {
			x, v := load(row(pos[axis], i)), load(row(vel[axis], i))
			b.PREFETCHT0(row(pos[axis], i).Offset(aheadBytes))
			b.PREFETCHT0(row(vel[axis], i).Offset(aheadBytes))
			newPos[axis] = add(x, add(mul(v, travel), job.splat("Glide.Fall", axis)))
			newVel[axis] = add(mul(v, keep), job.splat("Glide.Gain", axis))
			var resting vector
			if axis == 1 {
				resting = and(and(equal(x, job.splat("Rest")), equal(v, constant(0))), job.splat("Rests"))
				newPos[axis], newVel[axis] = choose(resting, x, newPos[axis]), unless(resting, newVel[axis])
			}
			lo, hi := lesser(x, newPos[axis]), greater(x, newPos[axis])
			if cluttered {
				blur := mul(abs(sub(newPos[axis], x)), constant(kernel.BlurScale))
				lo, hi = sub(lo, blur), add(hi, blur)
				busy = fold(and, busy, inBusy(job, axis, lo, hi))
			}
			outside := or(notAtLeast(lo, job.splat("Fence.SafeMin", axis)), notAtMost(hi, job.splat("Fence.SafeMax", axis)))
			if resting != nil {
				outside = unless(resting, outside)
			}
			stop = fold(or, stop, or(outside, notAtMost(abs(newVel[axis]), constant(kernel.Limit))))
		}
		if cluttered {
			stop = or(stop, busy)
		}

		b.TESTQ(left, left)
		b.JZ(op.LabelRef("immortal"))
		life, one := load(row(left, i)), constant(1)
		b.PREFETCHT0(row(left, i).Offset(aheadBytes))
		b.VORPS(atMost(life, one), stop, stop)
		b.VMOVUPS(sub(life, unless(stop, one)), row(left, i))
		b.Label("immortal")

		for axis := range dims {
			b.VMOVUPS(choose(stop, row(pos[axis], i), newPos[axis]), row(pos[axis], i))
			b.VMOVUPS(choose(stop, row(vel[axis], i), newVel[axis]), row(vel[axis], i))
		}
		bits := laneBits(stop)
		b.TESTQ(ids, ids)
		b.JZ(op.LabelRef("fetched"))
		at := zero() // row 0 is in the cache already
		b.TESTL(bits.As32(), bits.As32())
		b.CMOVQNE(i, at)
		b.PREFETCHT0(op.Mem{Base: ids, Index: at, Scale: 8})
		b.PREFETCHT0(row(masses, at))
		b.Label("fetched")
		emitGroup(marked, op.U32(0), i, bits)
	})
	finish(groupsUsed(marked, job, "Marked"))
}
