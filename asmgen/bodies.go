package main

import (
	"reflect"

	b "github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"

	"github.com/mote-engine/mote/internal/kernel"
)

func advance(name string, alike bool) {
	b.TEXT(name, b.NOSPLIT, "func(job *byte, n int)")
	job := record{b.Load(b.Param("job"), b.GP64()), reflect.TypeFor[kernel.AdvanceJob]()}
	velocity, free, place := job.pointer("Velocity"), job.pointer("Free"), job.pointer("Place")
	time, i := load(job.field("Time")), zero()
	var keep, gain op.Op
	if alike {
		keep, gain = load(job.field("Keep")), load(job.field("Gain"))
	} else {
		keep, gain = row(job.pointer("Keeps"), i), row(job.pointer("Gains"), i)
	}
	eachVector(i, func() {
		v := load(row(velocity, i))
		b.VMOVUPS(add(mul(v, time), row(place, i)), row(place, i))
		next := add(mul(v, keep), gain)
		b.VMOVUPS(add(next, sub(v, row(free, i))), row(velocity, i))
		b.VMOVUPS(next, row(free, i))
	})
	finish()
}

func weigh(dims int) {
	job := begin[kernel.WeighJob]("weigh", dims, ")")
	c := newBatch(record{job.pointer("ContactJob"), reflect.TypeFor[kernel.ContactJob]()})
	tallies, touch := job.pointer("Tallies"), job.splat("Touch")
	c.each(func() {
		_, distance := c.offset(dims)
		// In 2D the four floats start before the two that are wanted, so as to stay within the body.
		first := kernel.CurvatureFloat(dims) % 4
		traits := func(side int) []vector {
			columns := c.gather(c.place, side, kernel.CurvatureFloat(dims)-first, first+2)
			return columns[first:]
		}
		ta, tb := traits(kernel.BodyA), traits(kernel.BodyB)
		sum := add(div(load(constant(1)), ta[0]), div(load(constant(1)), tb[0]))
		b.VMOVUPS(greater(mul(sub(sum, distance), greater(ta[0], tb[0])), job.field("Overlap")), job.field("Overlap"))
		for half := range 2 {
			part, length, impulse := b.XMM(), b.YMM(), b.YMM()
			b.VEXTRACTF128(op.U8(half), distance, part)
			b.VCVTPS2PD(part, length)
			b.VCVTPS2PD(c.field(kernel.Normal+4*half), impulse)
			virial := job.field("Virial", 4*half)
			b.VMOVUPD(binary(b.VADDPD)(binary(b.VMULPD)(impulse, length), virial), virial)
		}
		within := func(scale vector) vector { return and(below(distance, mul(sum, scale)), constant(1)) }
		more := transpose([4]vector{load(c.field(kernel.Normal)), within(touch), within(greater(ta[1], tb[1])), load(constant(0))}, 4)
		for _, side := range []int{kernel.BodyA, kernel.BodyB} {
			for k, r := range c.rows(tallies, side, 0) {
				c.storeRow(tallies, side, 0, k, add(r, more[k]))
			}
		}
	})
	finish()
}
