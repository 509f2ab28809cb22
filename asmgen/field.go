package main

import (
	b "github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"

	"github.com/mote-engine/mote/internal/kernel"
)

// field emits a kernel of a FieldJob. From the offsets, force returns a vector and what to scale it by, or nil for 1.
func field(name string, dims int, force func(job record, offset []vector) ([]vector, vector)) {
	job := begin[kernel.FieldJob](name, dims, ", n int)")
	pos, sum, weight := job.columns("Pos", dims), job.columns("Sum", dims), job.pointer("Weight")
	i := zero()
	eachVector(i, func() {
		offset := make([]vector, dims)
		for axis := range dims {
			offset[axis] = sub(load(row(pos[axis], i)), job.splat("Center", axis))
		}
		parts, scale := force(job, offset)
		scale = fold(mul, scale, load(row(weight, i)))
		for axis := range dims {
			b.VMOVUPS(add(mul(parts[axis], scale), row(sum[axis], i)), row(sum[axis], i))
		}
	})
	finish()
}

// softened returns radius² + |offset|².
func softened(radius vector, offset []vector) vector {
	square := mul(radius, radius)
	for _, d := range offset {
		square = add(square, mul(d, d))
	}
	return square
}

func attract(job record, offset []vector) ([]vector, vector) {
	square, root := greater(softened(job.splat("Radius"), offset), constant(kernel.LeastSquare)), b.YMM()
	b.VSQRTPS(square, root)
	return offset, div(job.splat("Strength"), mul(square, root))
}

func swirl(job record, offset []vector) ([]vector, vector) {
	out := offset
	if len(out) == 2 {
		out = append(out, load(constant(0)))
	}
	var height vector
	axis := make([]vector, 3)
	for k := range axis {
		axis[k] = job.splat("Axis", k)
		height = fold(add, height, mul(out[k], axis[k]))
	}
	for k := range axis {
		out[k] = sub(out[k], mul(axis[k], height))
	}
	radius := add(mul(greater(height, constant(0)), job.splat("Flare")), job.splat("Radius"))
	lift, parts := mul(radius, job.splat("Lift")), make([]vector, len(offset))
	for k := range parts {
		next, last := (k+1)%3, (k+2)%3
		round := sub(mul(axis[next], out[last]), mul(axis[last], out[next]))
		parts[k] = add(sub(mul(round, job.splat("Strength")), mul(out[k], job.splat("Pull"))), mul(axis[k], lift))
	}
	return parts, div(radius, softened(radius, out))
}

// times multiplies by a number in memory. AVX-512 can do that in one instruction.
func times(x vector, factor op.Mem) vector {
	if !wide {
		return mul(x, splat(factor))
	}
	product := newVector()
	b.VMULPS_BCST(factor, x, product)
	return product
}

func stir(job record, offset []vector) ([]vector, vector) {
	parts := make([]vector, len(offset))
	rounder, half := load(constant(kernel.Rounder)), load(constant(0.5))
	for wave := range kernel.Waves {
		c := job.splat("Phase", wave)
		for axis, d := range offset {
			c = add(c, times(d, job.field("Across", 3*wave+axis)))
		}
		c = sub(c, sub(add(c, rounder), rounder))
		ripple := mul(c, greater(sub(half, abs(c)), constant(0)))
		for axis := range parts {
			parts[axis] = fold(add, parts[axis], times(ripple, job.field("Push", 3*wave+axis)))
		}
	}
	return parts, nil
}

func addScaled() {
	b.TEXT("addScaled", b.NOSPLIT, "func(to, a, b *float32, scale float32, n int)")
	column := func(name string) op.Mem { return op.Mem{Base: b.Load(b.Param(name), b.GP64())} }
	to, first, second := column("to"), column("a"), column("b")
	scale := splat(b.Load(b.Param("scale"), b.XMM()))
	i := zero()
	eachVector(i, func() {
		b.VMOVUPS(add(mul(scale, row(second.Base, i)), row(first.Base, i)), row(to.Base, i))
	})
	finish()
}
