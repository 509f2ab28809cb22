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

// drift emits the two kernels of a DriftJob. Coast is for a safe box alone.
func drift(dims int) {
	glide("drift", dims, true)
	glide("coast", dims, false)
}

func glide(name string, dims int, cluttered bool) {
	job := begin[kernel.DriftJob](name, dims, ", n int)")
	pos, vel, left := job.columns("Pos", dims), job.columns("Vel", dims), job.pointer("Left")
	stopped, dying := job.pointer("Stopped"), job.pointer("Dying")
	i := zero()
	eachVector(i, func() {
		var newPos [3]vector
		var newVel [3]op.Mem // on the stack, for want of registers
		var stop, square vector
		var near clutter
		for axis := range dims {
			x, v := load(row(pos[axis], i)), load(row(vel[axis], i))
			b.PREFETCHT0(row(pos[axis], i).Offset(aheadBytes))
			b.PREFETCHT0(row(vel[axis], i).Offset(aheadBytes))
			newPos[axis] = add(x, add(mul(v, job.splat("Glide.Travel")), job.splat("Glide.Fall", axis)))
			next := add(mul(v, job.splat("Glide.Keep")), job.splat("Glide.Gain", axis))
			var resting, lo, hi vector
			if axis == 1 {
				resting = and(and(equal(x, job.splat("Rest")), equal(v, constant(0))), job.splat("Rests"))
				newPos[axis], next = choose(resting, x, newPos[axis]), unless(resting, next)
			}
			square, newVel[axis] = fold(add, square, mul(next, next)), b.AllocLocal(4*kernel.Lanes)
			b.VMOVUPS(next, newVel[axis])
			if cluttered {
				lo, hi = near.add(job, axis, x, newPos[axis])
			} else {
				lo, hi = lesser(x, newPos[axis]), greater(x, newPos[axis])
			}
			outside := or(notAtLeast(lo, job.splat("Fence.SafeMin", axis)), notAtMost(hi, job.splat("Fence.SafeMax", axis)))
			if resting != nil {
				outside = unless(resting, outside)
			}
			stop = fold(or, stop, outside)
		}
		if stop = or(stop, notAtMost(square, constant(kernel.Limit*kernel.Limit))); cluttered {
			stop = or(stop, near.meets(job))
		}
		b.MOVB(laneBits(stop).As8(), op.Mem{Base: stopped})
		b.INCQ(stopped)

		b.TESTQ(left, left)
		b.JZ(op.LabelRef("immortal"))
		life, one := load(row(left, i)), constant(1)
		b.PREFETCHT0(row(left, i).Offset(aheadBytes))
		ends := unless(stop, atMost(life, one))
		b.MOVB(laneBits(ends).As8(), op.Mem{Base: dying})
		b.INCQ(dying)
		b.VORPS(ends, stop, stop)
		b.VMOVUPS(sub(life, unless(stop, one)), row(left, i))
		b.Label("immortal")

		for axis := range dims {
			b.VMOVUPS(choose(stop, row(pos[axis], i), newPos[axis]), row(pos[axis], i))
			b.VMOVUPS(choose(stop, row(vel[axis], i), load(newVel[axis])), row(vel[axis], i))
		}
	})
	finish()
}

// A clutter tests paths against the busy box and the clearance grid, an axis at a time.
type clutter struct{ busy, cell, reach, beyond vector }

// add takes in one axis of the paths, and returns their extent on it.
func (c *clutter) add(job record, axis int, from, to vector) (lo, hi vector) {
	middle, half := mul(add(from, to), constant(0.5)), mul(abs(sub(to, from)), constant(kernel.HalfWidened))
	c.reach = fold(greater, c.reach, half)
	at := sub(mul(middle, job.splat("Clearance.PerUnit")), job.splat("Clearance.Origin", axis))
	within := lesser(greater(at, constant(0)), job.splat("Clearance.Last", axis))
	c.beyond = fold(greater, c.beyond, abs(sub(at, within)))
	b.VCVTTPS2DQ(within, within)
	c.cell = fold(addInt, c.cell, mulInt(within, job.splat("Clearance.Stride", axis)))
	lo, hi = sub(middle, half), add(middle, half)
	c.busy = fold(and, c.busy, inBusy(job, axis, lo, hi))
	return lo, hi
}

// meets returns the lanes whose paths may meet a wall.
func (c *clutter) meets(job record) vector {
	room, every := load(constant(0)), load(bitsConstant(1<<32-1))
	b.VPGATHERDD(every, op.Mem{Base: job.pointer("Clearance.Cells"), Index: c.cell, Scale: 1}, room)
	room = and(room, bitsConstant(0xff))
	b.VCVTDQ2PS(room, room)
	need := add(mul(c.reach, job.splat("Clearance.PerUnit")), job.splat("Clearance.Margin"))
	return or(c.busy, notBelow(need, greater(room, sub(c.beyond, constant(1)))))
}

var notBelow = comparison(0x15)
