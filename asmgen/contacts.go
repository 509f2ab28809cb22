package main

import (
	b "github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/mote-engine/mote/internal/kernel"
)

// A pass is the code of one pass over a kernel.ContactJob.
type pass struct {
	batch
	warm     bool
	velocity reg.Register
	impacts  reg.GPVirtual // where the next group goes
	// Numbers of the job, in every lane.
	perSecond, rate, keep op.Op
	hardRate, relief      op.Mem
}

func contacts(dims int, warm bool) {
	p := &pass{warm: warm}
	if warm {
		p.batch = newBatch(begin[kernel.ContactJob]("warm", dims, ")"))
	} else {
		p.batch = newBatch(begin[kernel.ContactJob]("solve", dims, ") (impacts int)"))
		p.hardRate, p.relief = spill(p.job.splat("HardRate")), spill(p.job.splat("Relief"))
		p.impacts = p.job.pointer("Impacts")
		p.perSecond, p.rate, p.keep = aside(p.job.splat("PerSecond")), aside(p.job.splat("Rate")), aside(p.job.splat("Keep"))
	}
	p.velocity = p.job.pointer("Velocity")
	if dims == 2 {
		p.each(p.contact2)
	} else {
		p.each(p.contact3)
	}
	if warm {
		finish()
	} else {
		finish(groupsUsed(p.impacts, p.job, "Impacts"))
	}
}

// aside keeps a vector for later: on the stack for AVX2, which is short of registers.
func aside(v vector) op.Op {
	if wide {
		return v
	}
	return spill(v)
}

func inRegister(x op.Op) vector {
	if v, ok := x.(vector); ok {
		return v
	}
	return load(x.(op.Mem))
}

// zeroWhere returns x, with zero in the lanes where mask is set.
func zeroWhere(mask, x vector) vector {
	if wide {
		return choose(mask, constant(0), x)
	}
	return binary(b.VANDNPS)(mask, x)
}

// normal returns each contact's unit normal, and the distance between its bodies.
func (p *pass) normal(dims int) (n []vector, distance vector) {
	n, distance = p.offset(dims)
	inverse := div(load(constant(1)), distance)
	for axis := range n {
		n[axis] = mul(n[axis], inverse)
	}
	return n, distance
}

// normalImpulse is ContactJob.openImpulse or springImpulse. It lists the impacts, and leaves them idle.
func (p *pass) normalImpulse(distance op.Op, parting vector) vector {
	gap := sub(inRegister(distance), p.field(kernel.Distance))
	open := above(gap, constant(0))
	bias := lesser(mul(gap, p.rate), add(mul(gap, p.hardRate), mul(load(p.relief), p.field(kernel.Distance))))
	excess := mul(add(parting, choose(open, mul(gap, p.perSecond), bias)), p.field(kernel.Mass))
	old := load(p.field(kernel.Normal))
	least := zeroWhere(open, lesser(old, mul(load(p.field(kernel.Mass)), constant(kernel.Slack))))
	impulse := greater(mul(sub(old, excess), choose(open, constant(1), inRegister(p.keep))), least)
	impact := and(and(atMost(old, constant(0)), above(impulse, constant(0))), below(add(parting, p.field(kernel.Quiet)), constant(0)))

	bits, at := laneBits(impact), b.GP64()
	b.TESTL(bits.As32(), bits.As32())
	b.JZ(op.LabelRef("quiet"))
	b.VMOVUPS(zeroWhere(impact, impulse), impulse)
	b.MOVQ(p.contacts, at)
	b.SUBQ(p.job.field("Batches"), at)
	b.SHRQ(op.U8(2), at)
	for range lanes() / kernel.Lanes {
		eight := b.GP64()
		b.MOVBLZX(bits.As8(), eight.As32())
		emitGroup(p.impacts, op.U32(0), at, eight)
		b.SHRL(op.U8(kernel.Lanes), bits.As32())
		b.ADDQ(op.U8(kernel.Lanes), at)
	}
	b.Label("quiet")
	b.VMOVUPS(impulse, p.field(kernel.Normal))
	return impulse
}

// replace stores a new value in a field, and returns how much of it no velocity holds yet.
func (p *pass) replace(field int, value vector) vector {
	change := value
	if !p.warm {
		change = sub(value, p.field(field))
	}
	b.VMOVUPS(value, p.field(field))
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
	va, vb := p.gather(p.velocity, kernel.BodyA, 0, 4), p.gather(p.velocity, kernel.BodyB, 0, 4)
	inverseA, inverseB, spinA, spinB := aside(va[3]), aside(vb[3]), aside(va[2]), aside(vb[2])
	var normal, turn, turned vector
	if p.warm {
		normal, turn = load(p.field(kernel.Normal)), load(p.field(kernel.TurnZ))
		turned = turn
	} else {
		vx, vy := sub(va[0], vb[0]), sub(va[1], vb[1])
		slip := sub(sub(mul(vy, n[0]), mul(vx, n[1])), add(va[2], vb[2]))
		normal = p.normalImpulse(distance, add(mul(vx, n[0]), mul(vy, n[1])))
		resist := mul(slip, mul(load(p.field(kernel.Mass)), constant(1.0/(1+kernel.SpinGain2))))
		turn = clamp(sub(load(p.field(kernel.TurnZ)), resist), mul(normal, p.field(kernel.Friction)))
		turned = p.replace(kernel.TurnZ, turn)
	}
	for axis, push := range []vector{sub(mul(n[0], normal), mul(n[1], turn)), add(mul(n[1], normal), mul(n[0], turn))} {
		pushed := p.replace(kernel.Push[axis], push)
		va[axis], vb[axis] = add(va[axis], mul(pushed, inverseA)), sub(vb[axis], mul(pushed, inverseB))
	}
	turned = mul(turned, constant(kernel.SpinGain2))
	va[2], vb[2] = sub(inRegister(spinA), mul(turned, inverseA)), sub(inRegister(spinB), mul(turned, inverseB))
	p.ifRolling(func() {
		curveA, curveB := p.gather(p.place, kernel.BodyA, 2, 1)[0], p.gather(p.place, kernel.BodyB, 2, 1)[0]
		rolled := load(p.field(kernel.RollZ))
		if !p.warm {
			resist := mul(sub(mul(va[2], curveA), mul(vb[2], curveB)), p.field(kernel.RollMass))
			rolled = p.replace(kernel.RollZ, clamp(sub(rolled, resist), mul(normal, p.field(kernel.RollLimit))))
		}
		rolled = mul(rolled, constant(kernel.SpinGain2))
		b.VADDPS(mul(rolled, mul(curveA, inverseA)), va[2], va[2])
		b.VSUBPS(mul(rolled, mul(curveB, inverseB)), vb[2], vb[2])
	})
	va[3] = inRegister(inverseA)
	p.scatter(p.velocity, kernel.BodyA, 0, va)
	vb[3] = inRegister(inverseB)
	p.scatter(p.velocity, kernel.BodyB, 0, vb)
}
