package main

import (
	b "github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"

	"github.com/mote-engine/mote/internal/kernel"
)

// A triple is a vector of several contacts, in registers or in memory. A contact
// in 3D needs several times the registers that AVX2 has, so most live on the stack.
type triple [3]op.Op

func each(f func(axis int) op.Op) (t triple) {
	for axis := range t {
		t[axis] = f(axis)
	}
	return t
}

func (t triple) plus(u triple) triple {
	return each(func(k int) op.Op { return add(inRegister(t[k]), u[k]) })
}

func (t triple) minus(u triple) triple {
	return each(func(k int) op.Op { return sub(inRegister(t[k]), u[k]) })
}

func (t triple) times(s vector) triple { return each(func(k int) op.Op { return mul(s, t[k]) }) }

func (t triple) dot(u triple) (sum vector) {
	for k := range t {
		sum = fold(add, sum, mul(inRegister(t[k]), u[k]))
	}
	return sum
}

func (t triple) cross(u triple) triple {
	return each(func(k int) op.Op {
		i, j := (k+1)%3, (k+2)%3
		return sub(mul(inRegister(t[i]), u[j]), mul(inRegister(t[j]), u[i]))
	})
}

// limited is triple.limited of package kernel.
func (t triple) limited(limit vector, scale op.Mem) triple {
	inverse := div(load(constant(1)), add(load(scale), constant(kernel.Still)))
	unit := t.times(inverse)
	length := root(add(unit.dot(unit), constant(kernel.Still)))
	return t.times(lesser(div(mul(limit, inverse), length), constant(1)))
}

// aside keeps t for later.
func (t triple) aside() triple { return each(func(k int) op.Op { return aside(inRegister(t[k])) }) }

// store writes t over another triple.
func (t triple) store(to triple) {
	for k := range t {
		b.VMOVUPS(inRegister(t[k]), to[k])
	}
}

// A quad is four floats of several bodies, put aside: a triple, and a number that does not change.
type quad struct {
	triple
	fourth op.Mem
}

func (p *pass) gatherQuad(side, float int) quad {
	v := p.gather(p.velocity, side, float, 4)
	return quad{triple{v[0], v[1], v[2]}.aside(), spill(v[3])}
}

func (p *pass) scatterQuad(side, float int, value triple, fourth op.Mem) {
	p.scatter(p.velocity, side, float, [4]vector{inRegister(value[0]), inRegister(value[1]), inRegister(value[2]), load(fourth)})
}

func (p *pass) contact3() {
	const sideA, sideB = kernel.BodyA, kernel.BodyB
	field := func(fields [3]int) triple { return each(func(k int) op.Op { return p.field(fields[k]) }) }
	replace := func(fields [3]int, t triple) triple {
		return each(func(k int) op.Op { return p.replace(fields[k], inRegister(t[k])) })
	}
	unit, length := p.normal(3)
	n, distance := triple{unit[0], unit[1], unit[2]}.aside(), aside(length)
	va, vb, sa, sb := p.gatherQuad(sideA, 0), p.gatherQuad(sideB, 0), p.gatherQuad(sideA, 4), p.gatherQuad(sideB, 4)

	var tangent triple
	if p.warm {
		tangent = field(kernel.Turn).cross(n)
	} else {
		v := va.minus(vb.triple)
		parting := v.dot(n)
		slip := v.minus(n.times(parting)).minus(sa.plus(sb.triple).cross(n))
		normal := p.normalImpulse(distance, parting)
		resist := slip.times(mul(load(p.field(kernel.Mass)), constant(1/(1+kernel.SpinGain3))))
		tangent = field(kernel.Turn).cross(n).minus(resist).limited(mul(normal, p.field(kernel.Friction)), p.field(kernel.Mass))
	}
	pushed := replace(kernel.Push, n.times(load(p.field(kernel.Normal))).plus(tangent))
	turned := replace(kernel.Turn, n.cross(tangent)).aside()
	p.scatterQuad(sideA, 0, va.plus(pushed.times(load(va.fourth))), va.fourth)
	p.scatterQuad(sideB, 0, vb.minus(pushed.times(load(vb.fourth))), vb.fourth)

	gainA, gainB := mul(load(va.fourth), constant(kernel.SpinGain3)), mul(load(vb.fourth), constant(kernel.SpinGain3))
	sa.minus(turned.times(gainA)).store(sa.triple)
	sb.minus(turned.times(gainB)).store(sb.triple)
	p.ifRolling(func() {
		rolled := field(kernel.Roll)
		if !p.warm {
			resist := sa.times(load(sa.fourth)).minus(sb.times(load(sb.fourth))).times(load(p.field(kernel.RollMass)))
			limit := mul(load(p.field(kernel.Normal)), p.field(kernel.RollLimit))
			roll := rolled.minus(resist)
			rolled = replace(kernel.Roll, roll.minus(n.times(roll.dot(n))).limited(limit, p.field(kernel.RollMass)))
		}
		sa.plus(rolled.times(mul(gainA, sa.fourth))).store(sa.triple)
		sb.minus(rolled.times(mul(gainB, sb.fourth))).store(sb.triple)
	})
	p.scatterQuad(sideA, 4, sa.triple, sa.fourth)
	p.scatterQuad(sideB, 4, sb.triple, sb.fourth)
}
