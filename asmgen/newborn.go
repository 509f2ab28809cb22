package main

import (
	b "github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/kernel"
)

// horner returns a polynomial in x, whose coefficients come from the highest.
func horner(x vector, coefficients ...float32) vector {
	sum := load(constant(coefficients[0]))
	for _, c := range coefficients[1:] {
		sum = add(mul(sum, x), constant(c))
	}
	return sum
}

func spray(dims int) {
	job := begin[kernel.SprayJob]("spray", dims, ", n int)")
	vel, random := job.columns("Vel", dims), job.columns("Random", 3)
	i := zero()
	eachVector(i, func() {
		share := func(word int) vector {
			v := load(row(random[word], i))
			b.VPSRLD(op.U8(32-kernel.SprayBits), v, v)
			b.VCVTDQ2PS(v, v)
			return mul(v, constant(1.0/(1<<kernel.SprayBits)))
		}
		drop := add(mul(share(0), job.splat("Drop", 1)), job.splat("Drop", 0))
		speed := add(mul(share(2), job.splat("Speed", 1)), job.splat("Speed", 0))
		x := mul(sub(share(1), constant(0.5)), job.splat("Arc"))
		square, out := mul(x, x), newVector()
		sin, cos := mul(horner(square, kernel.Sine[:]...), x), horner(square, kernel.Cosine[:]...)
		b.VSQRTPS(mul(drop, sub(load(constant(2)), drop)), out)
		out = mul(speed, out)
		along := mul(speed, sub(load(constant(1)), drop))
		first, second := mul(mul(sub(cos, sin), add(cos, sin)), out), mul(mul(add(sin, sin), cos), out)
		across := func(way, axis int) vector { return splat(job.field("Across", way).Offset(4 * axis)) }
		for axis := range dims {
			v := add(add(mul(along, job.splat("Axis", axis)), mul(first, across(0, axis))), mul(second, across(1, axis)))
			b.VMOVUPS(add(v, constant(0)), row(vel[axis], i))
		}
	})
	finish()
}

func soar(dims int) {
	job := begin[kernel.SoarJob]("soar", dims, ", n int)")
	stopped, i := job.pointer("Stopped"), zero()
	// There are more columns than registers.
	at := func(path string, axis ...int) op.Mem { return row(job.pointer(path, axis...), i) }
	eachVector(i, func() {
		t := load(at("Seconds"))
		z := mul(t, job.splat("Rate"))
		fall := horner(z, -1.0/120, 1.0/24, -1.0/6, 0.5)
		speed := sub(load(constant(1)), mul(z, fall))
		travel, keep, drop := mul(speed, t), sub(load(constant(1)), mul(z, speed)), mul(mul(fall, t), t)
		var square, sag, stop, busy vector
		for axis := range dims {
			x, v, pull := load(at("Pos", axis)), load(at("Vel", axis)), add(job.splat("Pull", axis), at("Extra", axis))
			fallen := mul(pull, drop)
			end, next := add(x, add(mul(v, travel), fallen)), add(mul(v, keep), mul(pull, travel))
			b.VMOVUPS(end, at("End.Pos", axis))
			b.VMOVUPS(next, at("End.Vel", axis))
			square = fold(add, square, mul(next, next))
			pad := add(mul(abs(fallen), constant(0.5)), mul(abs(sub(end, x)), constant(kernel.BlurScale)))
			lo, hi := sub(lesser(x, end), pad), add(greater(x, end), pad)
			stop = fold(or, stop, or(notAtLeast(lo, job.splat("Fence.SafeMin", axis)), notAtMost(hi, job.splat("Fence.SafeMax", axis))))
			busy, sag = fold(and, busy, inBusy(job, axis, lo, hi)), fold(greater, sag, pad)
		}
		b.VMOVUPS(travel, at("Travel"))
		b.VMOVUPS(sag, at("Sag"))
		emitMarks(or(or(stop, busy), notAtMost(square, constant(fmath.Limit*fmath.Limit))), stopped)
	})
	finish()
}
