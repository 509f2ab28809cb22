package main

import (
	"reflect"

	b "github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"

	"github.com/mote-engine/mote/internal/kernel"
)

// survey emits the kernel of a SurveyJob: each of the others in turn, against all eight boids.
func survey(dims int) {
	job := begin[kernel.SurveyJob]("survey", dims, ")")
	// There are not registers for every sum, so some stay in the job.
	nothing := load(constant(0))
	b.VMOVUPS(nothing, job.field("Coincident"))
	b.VMOVUPS(nothing, job.field("Weight"))
	var offset, crowding [3]vector
	for axis := range dims {
		offset[axis], crowding[axis] = load(constant(0)), load(constant(0))
		b.VMOVUPS(nothing, job.field("Velocity", axis))
	}
	addTo := func(sum op.Mem, v vector) { b.VMOVUPS(add(v, sum), sum) }

	run, runs := record{job.pointer("Runs"), reflect.TypeFor[kernel.Run]()}, b.GP64()
	b.MOVQ(job.length("Runs"), runs)
	b.Label("runs")
	boid := reflect.TypeFor[kernel.Boid]()
	other, end := record{b.GP64(), boid}, b.GP64()
	for _, bound := range []struct {
		name    string
		address op.Op
	}{{"From", other.base}, {"To", end}} {
		b.MOVLQSX(run.field(bound.name), bound.address)
		b.IMUL3Q(op.U32(uint32(boid.Size())), bound.address, bound.address)
		b.ADDQ(job.field("Others"), bound.address)
	}

	b.Label("others")
	var d [3]vector
	var square vector
	for axis := range dims {
		d[axis] = sub(other.splat("Pos", axis), job.field("Pos", axis))
		square = fold(add, square, mul(d[axis], d[axis]))
	}
	closeness := sub(load(constant(1)), mul(square, job.splat("PerSight")))
	seen := unless(binary(b.VPCMPEQD)(other.splat("Row"), job.field("Row")), above(closeness, constant(0)))
	count := and(seen, other.splat("Weight"))
	weight := mul(and(seen, closeness), count)
	addTo(job.field("Weight"), weight)
	same, root := equal(square, constant(0)), newVector()
	addTo(job.field("Coincident"), and(same, count))
	b.VSQRTPS(square, root)
	push := mul(unless(same, lesser(sub(job.splat("PerSpacing"), div(load(constant(1)), root)), constant(0))), count)
	for axis := range dims {
		b.VADDPS(mul(d[axis], weight), offset[axis], offset[axis])
		b.VADDPS(mul(d[axis], push), crowding[axis], crowding[axis])
		addTo(job.field("Velocity", axis), mul(other.splat("Vel", axis), weight))
	}
	b.ADDQ(op.U8(uint8(boid.Size())), other.base)
	b.CMPQ(other.base, end)
	b.JLT(op.LabelRef("others"))
	b.ADDQ(op.U8(uint8(run.typ.Size())), run.base)
	b.DECQ(runs)
	b.JNZ(op.LabelRef("runs"))

	for axis := range dims {
		b.VMOVUPS(offset[axis], job.field("Offset", axis))
		b.VMOVUPS(crowding[axis], job.field("Crowding", axis))
	}
	finish()
}
