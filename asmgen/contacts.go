package main

import (
	"reflect"

	b "github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/mote-engine/mote/internal/kernel"
)

func advance() {
	b.TEXT("advance", b.NOSPLIT, "func(job *byte, n int)")
	job := record{b.Load(b.Param("job"), b.GP64()), reflect.TypeFor[kernel.AdvanceJob]()}
	velocity, free, place := job.pointer("Velocity"), job.pointer("Free"), job.pointer("Place")
	time, keep, gain := job.pointer("Time"), job.pointer("Keep"), job.pointer("Gain")
	i := zero()
	eachVector(i, func() {
		v := load(row(velocity, i))
		b.VMOVUPS(add(mul(v, row(time, i)), row(place, i)), row(place, i))
		next := add(mul(v, row(keep, i)), row(gain, i))
		b.VMOVUPS(add(next, sub(v, row(free, i))), row(velocity, i))
		b.VMOVUPS(next, row(free, i))
	})
	finish()
}

// A pass is the code of one pass over a kernel.ContactJob.
type pass struct {
	job, batch      record
	warm            bool
	velocity, place reg.Register
	impacts, first  reg.GPVirtual // where the next group goes, and the batch's first row
	// Numbers of the job, in every lane.
	perSecond, rate, keep op.Mem
}

func contacts(dims int, warm bool) {
	p := &pass{warm: warm}
	if warm {
		p.job = begin[kernel.ContactJob]("warm", dims, ")")
	} else {
		p.job = begin[kernel.ContactJob]("solve", dims, ") (impacts int)")
		p.impacts, p.first = p.job.pointer("Impacts"), zero()
		p.perSecond, p.rate, p.keep = spill(p.job.splat("PerSecond")), spill(p.job.splat("Rate")), spill(p.job.splat("Keep"))
	}
	p.batch = record{p.job.pointer("Batches"), reflect.TypeFor[kernel.Batch]()}
	p.velocity, p.place = p.job.pointer("Velocity"), p.job.pointer("Place")
	left := b.GP64()
	b.MOVQ(p.job.length("Batches"), left)
	b.Label("batch")
	if dims == 2 {
		p.contact2()
	} else {
		p.contact3()
	}
	b.ADDQ(op.U32(p.batch.typ.Size()), p.batch.base)
	if !warm {
		b.ADDQ(op.U8(kernel.Lanes), p.first)
	}
	b.DECQ(left)
	b.JNZ(op.LabelRef("batch"))
	if warm {
		finish()
	} else {
		finish(groupsUsed(p.impacts, p.job, "Impacts"))
	}
}

// along returns the address of a field of the batch's kernel.BatchAxis.
func (p *pass) along(name string, axis int) op.Mem {
	inner := record{p.batch.base, reflect.TypeFor[kernel.BatchAxis]()}.field(name)
	return p.batch.field("Axis", axis).Offset(inner.Disp)
}

// body returns the address of a float of one lane's body, A or B.
func (p *pass) body(array reg.Register, side string, lane, float int) op.Mem {
	index := b.GP64()
	b.MOVL(p.batch.field(side, lane), index.As32())
	return row(array, index).Offset(4 * float)
}

// rows loads four floats of each lane's body: lanes k and k + 4 into row k.
func (p *pass) rows(array reg.Register, side string, float int) (rows [4]vector) {
	for k := range rows {
		rows[k] = b.YMM()
		b.VBROADCASTF128(p.body(array, side, k, float), rows[k])
		b.VINSERTF128(op.U8(1), p.body(array, side, k+4, float), rows[k], rows[k])
	}
	return rows
}

// gather returns four floats of each lane's body, a vector for each float.
func (p *pass) gather(array reg.Register, side string, float int) [4]vector {
	return transpose(p.rows(array, side, float), 4)
}

// scatter undoes gather.
func (p *pass) scatter(side string, float int, columns [4]vector) {
	for k, r := range transpose(columns, 4) {
		b.VMOVUPS(r.AsX(), p.body(p.velocity, side, k, float))
		b.VEXTRACTF128(op.U8(1), r, p.body(p.velocity, side, k+4, float))
	}
}

// transpose turns the 4 × 4 matrix in each half of the vectors, and returns its first rows.
func transpose(m [4]vector, rows int) (out [4]vector) {
	shuffle := func(x, y vector, order op.U8) vector {
		v := b.YMM()
		b.VSHUFPS(order, y, x, v)
		return v
	}
	for k, unpack := range []func(vector, op.Op) vector{binary(b.VUNPCKLPS), binary(b.VUNPCKHPS)} {
		if 2*k >= rows {
			break
		}
		upper, lower := unpack(m[0], m[1]), unpack(m[2], m[3])
		out[2*k] = shuffle(upper, lower, 0x44)
		if 2*k+1 < rows {
			out[2*k+1] = shuffle(upper, lower, 0xee)
		}
	}
	return out
}

func root(x vector) vector {
	v := b.YMM()
	b.VSQRTPS(x, v)
	return v
}

// normal returns each contact's unit normal, and the distance between its bodies.
func (p *pass) normal(dims int) (n []vector, distance vector) {
	rows := p.rows(p.place, "A", 0)
	for k, other := range p.rows(p.place, "B", 0) {
		rows[k] = sub(rows[k], other)
	}
	moved := transpose(rows, dims)
	var square vector
	for axis := range dims {
		n = append(n, add(moved[axis], p.along("Offset", axis)))
		square = fold(add, square, mul(n[axis], n[axis]))
	}
	distance = root(add(square, constant(kernel.Still)))
	inverse := div(load(constant(1)), distance)
	for axis := range n {
		n[axis] = mul(n[axis], inverse)
	}
	return n, distance
}

// normalImpulse is ContactJob.normalImpulse.
func (p *pass) normalImpulse(distance op.Op, parting vector) vector {
	gap := sub(inRegister(distance), p.batch.field("Distance"))
	open := above(gap, constant(0))
	excess := mul(add(parting, mul(gap, choose(open, p.perSecond, load(p.rate)))), p.batch.field("Mass"))
	old := load(p.batch.field("Normal"))
	least := binary(b.VANDNPS)(open, lesser(old, mul(load(p.batch.field("Mass")), constant(kernel.Slack))))
	impulse := greater(mul(sub(old, excess), choose(open, constant(1), load(p.keep))), least)
	impact := and(and(atMost(old, constant(0)), above(impulse, constant(0))), below(add(parting, p.batch.field("Quiet")), constant(0)))
	impulse = binary(b.VANDNPS)(impact, impulse)
	b.VMOVUPS(impulse, p.batch.field("Normal"))
	emitGroup(p.impacts, op.U32(0), p.first, laneBits(impact))
	return impulse
}

func inRegister(x op.Op) vector {
	if v, ok := x.(vector); ok {
		return v
	}
	return load(x.(op.Mem))
}

// replace stores a new value in the batch, and returns its difference from the old.
func replace(at op.Mem, value vector) vector {
	change := sub(value, at)
	b.VMOVUPS(value, at)
	return change
}

// ifRolling emits code that runs only if the job has rolling friction.
func (p *pass) ifRolling(code func()) {
	b.CMPB(p.job.field("Rolling"), op.U8(0))
	b.JEQ(op.LabelRef("rolled"))
	code()
	b.Label("rolled")
}

func clamp(x, limit vector) vector { return lesser(greater(x, sub(load(constant(0)), limit)), limit) }

func (p *pass) contact2() {
	n, distance := p.normal(2)
	va, vb := p.gather(p.velocity, "A", 0), p.gather(p.velocity, "B", 0)
	inverseA, inverseB, spinA, spinB := spill(va[3]), spill(vb[3]), spill(va[2]), spill(vb[2])
	var normal, turn, turned vector
	if p.warm {
		normal, turn = load(p.batch.field("Normal")), load(p.along("Turn", 0))
		turned = turn
	} else {
		vx, vy := sub(va[0], vb[0]), sub(va[1], vb[1])
		slip := sub(sub(mul(vy, n[0]), mul(vx, n[1])), add(va[2], vb[2]))
		normal = p.normalImpulse(distance, add(mul(vx, n[0]), mul(vy, n[1])))
		resist := mul(slip, mul(load(p.batch.field("Mass")), constant(1.0/(1+kernel.SpinGain2))))
		turn = clamp(sub(load(p.along("Turn", 0)), resist), mul(normal, p.batch.field("Friction")))
		turned = replace(p.along("Turn", 0), turn)
	}
	for axis, push := range []vector{sub(mul(n[0], normal), mul(n[1], turn)), add(mul(n[1], normal), mul(n[0], turn))} {
		pushed := replace(p.along("Push", axis), push)
		va[axis], vb[axis] = add(va[axis], mul(pushed, inverseA)), sub(vb[axis], mul(pushed, inverseB))
	}
	turned = mul(turned, constant(kernel.SpinGain2))
	va[2], vb[2] = sub(load(spinA), mul(turned, inverseA)), sub(load(spinB), mul(turned, inverseB))
	p.ifRolling(func() {
		curveA, curveB := transpose(p.rows(p.place, "A", 2), 1)[0], transpose(p.rows(p.place, "B", 2), 1)[0]
		rolled := load(p.along("Roll", 0))
		if !p.warm {
			resist := mul(sub(mul(va[2], curveA), mul(vb[2], curveB)), p.batch.field("RollMass"))
			rolled = replace(p.along("Roll", 0), clamp(sub(rolled, resist), mul(normal, p.batch.field("RollLimit"))))
		}
		rolled = mul(rolled, constant(kernel.SpinGain2))
		b.VADDPS(mul(rolled, mul(curveA, inverseA)), va[2], va[2])
		b.VSUBPS(mul(rolled, mul(curveB, inverseB)), vb[2], vb[2])
	})
	va[3] = load(inverseA)
	p.scatter("A", 0, va)
	vb[3] = load(inverseB)
	p.scatter("B", 0, vb)
}
