package main

import (
	b "github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/kernel"
)

var equal, notBelow = comparison(0x00), comparison(0x15)

// unless returns y in the lanes where mask is clear, and 0 in the others. Y may be a mask too.
func unless(mask, y vector) vector {
	if !wide {
		return binary(b.VANDNPS)(mask, y)
	}
	if !op.IsK(y) {
		return choose(mask, constant(0), y)
	}
	result := newOpmask()
	b.KANDNW(y, mask, result)
	return result
}

// storeUnless writes the lanes of v where mask is clear.
func storeUnless(mask, v vector, to op.Mem) {
	if wide {
		unset := newOpmask()
		b.KNOTW(mask, unset)
		b.VMOVUPS(v, unset, to)
	} else {
		b.VMOVUPS(choose(mask, to, v), to)
	}
}

// emitMarks writes a mask's bits at out, and moves out past them.
func emitMarks(mask vector, out reg.GPVirtual) {
	if wide {
		b.KMOVW(mask, op.Mem{Base: out})
	} else {
		b.MOVB(laneBits(mask).As8(), op.Mem{Base: out})
	}
	b.ADDQ(op.U8(lanes()/8), out)
}

// kept returns a field in every lane, for a whole loop. AVX-512 has the registers for it, and AVX2 reads it from the stack.
func (r record) kept(path string, element ...int) op.Op {
	if wide {
		return r.splat(path, element...)
	}
	return spill(r.splat(path, element...))
}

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
	travel, keep, rest := job.kept("Glide.Travel"), job.kept("Glide.Keep"), job.kept("Rest")
	var fall, gain, safeMin, safeMax [3]op.Op
	for axis := range dims {
		fall[axis], gain[axis] = job.kept("Glide.Fall", axis), job.kept("Glide.Gain", axis)
		safeMin[axis], safeMax[axis] = job.kept("Fence.SafeMin", axis), job.kept("Fence.SafeMax", axis)
	}
	i := zero()
	eachVector(i, func() {
		var newPos [3]vector
		var newVel [3]func() vector
		var stop, square vector
		var near clutter
		for axis := range dims {
			x, v := load(row(pos[axis], i)), load(row(vel[axis], i))
			b.PREFETCHT0(row(pos[axis], i).Offset(aheadBytes))
			b.PREFETCHT0(row(vel[axis], i).Offset(aheadBytes))
			newPos[axis] = add(x, add(mul(v, travel), fall[axis]))
			next := add(mul(v, keep), gain[axis])
			var resting, lo, hi vector
			if axis == 1 {
				resting = and(equal(x, rest), equal(v, constant(0)))
				newPos[axis], next = choose(resting, x, newPos[axis]), unless(resting, next)
			}
			square, newVel[axis] = fold(add, square, mul(next, next)), setAside(next, cluttered && !wide)
			if cluttered {
				lo, hi = near.add(job, axis, x, newPos[axis])
			} else {
				lo, hi = lesser(x, newPos[axis]), greater(x, newPos[axis])
			}
			outside := or(notAtLeast(lo, safeMin[axis]), notAtMost(hi, safeMax[axis]))
			if resting != nil {
				outside = unless(resting, outside)
			}
			stop = fold(or, stop, outside)
		}
		if stop = or(stop, notAtMost(square, constant(fmath.Limit*fmath.Limit))); cluttered {
			stop = or(stop, near.meets(job))
		}
		emitMarks(stop, stopped)

		b.TESTQ(left, left)
		b.JZ(op.LabelRef("immortal"))
		life, one := load(row(left, i)), constant(1)
		b.PREFETCHT0(row(left, i).Offset(aheadBytes))
		ends := unless(stop, atMost(life, one))
		emitMarks(ends, dying)
		if wide {
			b.KORW(ends, stop, stop)
		} else {
			b.VORPS(ends, stop, stop)
		}
		storeUnless(stop, sub(life, one), row(left, i))
		b.Label("immortal")

		for axis := range dims {
			storeUnless(stop, newPos[axis], row(pos[axis], i))
			storeUnless(stop, newVel[axis](), row(vel[axis], i))
		}
	})
	finish()
}

// setAside returns a function that gives v back. If registers are scarce, it waits on the stack.
func setAside(v vector, scarce bool) func() vector {
	if !scarce {
		return func() vector { return v }
	}
	place := b.AllocLocal(4 * lanes())
	b.VMOVUPS(v, place)
	return func() vector { return load(place) }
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
	room, cells := load(constant(0)), op.Mem{Base: job.pointer("Clearance.Cells"), Index: c.cell, Scale: 1}
	if every := equal(room, room); wide {
		b.VPGATHERDD(cells, every, room)
	} else {
		b.VPGATHERDD(every, cells, room)
	}
	room = and(room, bitsConstant(0xff))
	b.VCVTDQ2PS(room, room)
	need := add(mul(c.reach, job.splat("Clearance.PerUnit")), job.splat("Clearance.Margin"))
	return or(c.busy, notBelow(need, greater(room, sub(c.beyond, constant(1)))))
}
