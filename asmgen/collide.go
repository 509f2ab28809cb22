package main

import (
	"math"
	"reflect"

	b "github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"

	"github.com/mote-engine/mote/internal/kernel"
)

// duets is a kernel.Duets in memory.
type duets struct{ record }

// ball returns the address of a field of one of its Duettists.
func (d duets) ball(side int, path string, element ...int) op.Mem {
	return record{d.base, reflect.TypeFor[kernel.Duettists]()}.field(path, element...).Offset(d.field("Balls", side).Disp)
}

// A collision writes CollideJob.collide.
type collision struct {
	duets
	job, turn record
	dims      int
	// These are on the stack, in single precision: the time, and each ball's kick and its size.
	time  op.Mem
	kicks [2][3]op.Mem
	sizes [2]op.Mem
}

func collide(dims int) {
	job := begin[kernel.CollideJob]("collide", dims, ")")
	c := collision{
		duets: duets{record{job.pointer("Duets"), reflect.TypeFor[kernel.Duets]()}},
		job:   job, turn: record{job.pointer("Turn"), reflect.TypeFor[kernel.TurnJob]()}, dims: dims, time: local(),
	}
	for side := range 2 {
		c.kicks[side], c.sizes[side] = [3]op.Mem{local(), local(), local()}, local()
	}
	left := b.GP64()
	b.MOVQ(job.length("Duets"), left)
	b.Label("duets")
	c.fetch(0)
	c.fetch(1)
	times := [...]op.Mem{spill(c.meetingTime(0)), spill(c.meetingTime(doubleLanes))}
	c.bounce(0, times[0])
	c.bounce(doubleLanes, times[1])
	b.VMOVUPS(or(load(spill(c.bend(0))), c.bend(1)), c.field("Awkward"))
	b.ADDQ(op.U32(uint32(c.typ.Size())), c.base)
	b.DECQ(left)
	b.JNZ(op.LabelRef("duets"))
	finish()
}

func (c *collision) fetch(side int) {
	slots, paths := loadIndices(c.ball(side, "Slot"), kernel.Lanes), record{c.turn.pointer("Paths"), reflect.TypeFor[kernel.Paths]()}
	for axis := range c.dims {
		copyRows(paths.pointer("Pos", axis), slots, c.ball(side, "Before.Pos", axis))
		copyRows(paths.pointer("Vel", axis), slots, c.ball(side, "Before.Vel", axis))
	}
	copyRows(paths.pointer("Reach"), slots, c.ball(side, "Before.Reach"))
	rows := loadIndices(c.ball(side, "Row"), kernel.Lanes)
	copyRows(c.job.pointer("Radius"), rows, c.ball(side, "Radius"))
	copyRows(c.job.pointer("Mass"), rows, c.ball(side, "Mass"))
}

func (c *collision) widened(side int, path string, element ...int) vector {
	return unary(b.VCVTPS2PD, c.ball(side, path, element...))
}

// meetingTime is CollideJob.meetingTime for the four lanes from lane on.
func (c *collision) meetingTime(lane int) vector {
	var square, opening, speed, speedA, speedB, size vector
	for axis := range c.dims {
		pa, va, vb := c.widened(0, "Before.Pos", axis, lane), c.widened(0, "Before.Vel", axis, lane), c.widened(1, "Before.Vel", axis, lane)
		d, v := subDouble(c.widened(1, "Before.Pos", axis, lane), pa), subDouble(vb, va)
		square, opening, speed = fold(addDouble, square, mulDouble(d, d)), fold(addDouble, opening, mulDouble(d, v)), fold(addDouble, speed, mulDouble(v, v))
		speedA, speedB = fold(addDouble, speedA, mulDouble(va, va)), fold(addDouble, speedB, mulDouble(vb, vb))
		size = fold(addDouble, size, and(pa, doubleConstant(math.Float64frombits(1<<63-1))))
	}
	contact, speeds := addDouble(c.widened(0, "Radius", lane), c.widened(1, "Radius", lane)), addDouble(speedA, speedB)
	touch := addDouble(contact, addDouble(mulDouble(contact, c.number("TouchShare")), mulDouble(size, c.number("TouchBlur"))))
	hard := or(atMostDouble(square, mulDouble(touch, touch)), aboveDouble(speeds, doubleConstant(kernel.Gentle)))
	closing, room := negate(opening), subDouble(square, mulDouble(contact, contact))
	discriminant := subDouble(mulDouble(closing, closing), mulDouble(speed, room))
	t := divDouble(room, addDouble(closing, unary(b.VSQRTPD, discriminant)))
	still := mulDouble(mulDouble(mulDouble(contact, c.number("Still")), contact), speeds)
	meets := and(and(aboveDouble(closing, doubleConstant(0)), aboveDouble(discriminant, still)), atMostDouble(t, c.number("Step")))
	return unless(hard, choose(meets, t, load(doubleConstant(math.Inf(1)))))
}

func (c *collision) number(path string, element ...int) vector {
	return splatDouble(c.job.field(path, element...))
}

// fall returns where a ball is after t seconds of free fall on one axis, and its velocity then.
func (c *collision) fall(axis int, p, v op.Op, t vector) (place, velocity vector) {
	g := c.number("Gravity", axis)
	return addDouble(mulDouble(addDouble(mulDouble(mulDouble(t, doubleConstant(0.5)), g), v), t), p), addDouble(mulDouble(g, t), v)
}

// bounce is the rest of CollideJob.collide but for bend, for the four lanes from lane on.
func (c *collision) bounce(lane int, time op.Mem) {
	var places, velocities [2][3]op.Mem
	var normal [3]vector
	var square, speed vector
	t := load(time)
	for axis := range c.dims {
		var p [2]vector
		for side := range 2 {
			var v vector
			p[side], v = c.fall(axis, c.widened(side, "Before.Pos", axis, lane), c.widened(side, "Before.Vel", axis, lane), t)
			places[side][axis], velocities[side][axis] = spill(p[side]), spill(v)
		}
		normal[axis] = subDouble(p[0], p[1])
		square = fold(addDouble, square, mulDouble(normal[axis], normal[axis]))
	}
	distance, inward := unary(b.VSQRTPD, square), negate(c.widened(0, "Radius", lane))
	for axis := range c.dims {
		normal[axis] = divDouble(normal[axis], distance)
		speed = fold(addDouble, speed, mulDouble(subDouble(load(velocities[1][axis]), velocities[0][axis]), normal[axis]))
		b.VMOVUPS(normal[axis], c.field("Normal", axis, lane))
		b.VMOVUPS(addDouble(mulDouble(normal[axis], inward), places[0][axis]), c.field("Point", axis, lane))
	}
	parting := and(notAboveDouble(speed, doubleConstant(0)), atMostDouble(t, c.number("Step")))
	b.VMOVUPS(unless(parting, t), c.field("Time", lane))
	storeNarrowed(t, c.time.Offset(4*lane))
	one := load(doubleConstant(1))
	inverse := [...]vector{divDouble(one, c.widened(0, "Mass", lane)), divDouble(one, c.widened(1, "Mass", lane))}
	impulse := divDouble(mulDouble(addDouble(one, c.field("Restitution", lane)), speed), addDouble(inverse[0], inverse[1]))
	b.VMOVUPS(speed, c.field("Speed", lane))
	b.VMOVUPS(impulse, c.field("Impulse", lane))
	b.VMOVUPS(distance, c.field("Distance", lane))

	left := subDouble(c.number("Step"), t)
	for side := range 2 {
		push := mulDouble(impulse, inverse[side])
		if storeNarrowed(push, c.sizes[side].Offset(4*lane)); side == 1 {
			push = negate(push)
		}
		for axis := range c.dims {
			kick := mulDouble(normal[axis], push)
			storeNarrowed(kick, c.kicks[side][axis].Offset(4*lane))
			p, v := c.fall(axis, places[side][axis], addDouble(kick, velocities[side][axis]), left)
			storeNarrowed(p, c.ball(side, "Pos", axis, lane))
			storeNarrowed(v, c.ball(side, "Vel", axis, lane))
		}
	}
}

// bend is CollideJob.bend for all lanes. It returns those that are awkward.
func (c *collision) bend(side int) (awkward vector) {
	step, t := c.turn.splat("Probe.To"), load(c.time)
	late := div(sub(step, t), step)
	var size, busy vector
	for axis := range c.dims {
		kick, before := load(c.kicks[side][axis]), c.ball(side, "Before.Vel", axis)
		p, v := sub(load(c.ball(side, "Before.Pos", axis)), mul(kick, t)), add(kick, before)
		b.VMOVUPS(p, c.ball(side, "After.Pos", axis))
		b.VMOVUPS(v, c.ball(side, "After.Vel", axis))
		b.VMOVUPS(add(mul(kick, late), before), c.ball(side, "Chord.Vel", axis))
		size = fold(add, size, add(abs(p), abs(mul(v, step))))
	}
	reach := add(mul(load(c.ball(side, "Before.Reach")), constant(kernel.TouchScale)), mul(size, constant(kernel.BlurScale)))
	b.VMOVUPS(reach, c.ball(side, "After.Reach"))
	b.VMOVUPS(add(reach, mul(mul(t, c.sizes[side]), late)), c.ball(side, "Chord.Reach"))
	for axis := range c.dims {
		p, v := c.ball(side, "After.Pos", axis), c.ball(side, "After.Vel", axis)
		start, end := add(mul(t, v), p), add(mul(step, v), p)
		lo, hi := sub(lesser(start, end), reach), add(greater(start, end), reach)
		awkward = fold(or, awkward, or(below(lo, c.turn.splat("Fence.SafeMin", axis)), above(hi, c.turn.splat("Fence.SafeMax", axis))))
		busy = fold(and, busy, inBusy(c.turn, axis, lo, hi))
		perCell := c.turn.splat("PerCell")
		home := add(mul(mul(step, constant(0.5)), c.ball(side, "Before.Vel", axis)), c.ball(side, "Before.Pos", axis))
		cell := roundedDown(mul(home, perCell))
		lo, hi = sub(mul(lo, perCell), cell), sub(mul(hi, perCell), cell)
		awkward = or(awkward, or(notAtLeast(lo, constant(-kernel.HomeMargin)), notAtMost(hi, constant(1+kernel.HomeMargin))))
	}
	return or(awkward, busy)
}
