package simd

import (
	"fmt"

	"github.com/mote-engine/mote/kernelgen/machine"
)

// Mask is true or false in each of some lanes. One from comparing Doubles goes only with Doubles and their masks.
// The zero Mask has no lanes: And and Or return their operand for it.
type Mask struct{ value }

func (m Mask) matching(other value) Mask {
	if m.typ.Size() != other.typ.Size() {
		panic(fmt.Sprintf("a %s meets a %s", m.typ, other.typ))
	}
	return m
}

func (m Mask) binary(op string, other Mask) Mask {
	if m.k == nil {
		return other
	}
	return Mask{m.apply(op, m.typ, m.matching(other.value), other)}
}

// And is true where both masks are.
func (m Mask) And(other Mask) Mask { return m.binary("and", other) }

// Or is true where either mask is.
func (m Mask) Or(other Mask) Mask { return m.binary("or", other) }

// AndNot is true where m is and the other is not.
func (m Mask) AndNot(other Mask) Mask {
	return Mask{m.apply("andNot", m.typ, m.matching(other.value), other)}
}

// Not is true where m is false.
func (m Mask) Not() Mask { return Mask{m.apply("not", m.typ, m)} }

// Bits returns a bit for each lane, from the lowest.
func (m Mask) Bits() Index {
	s, bits := m.shape(), m.k.Index(0)
	for part, reg := range m.regs {
		bits = bits.Or(Index{k: m.k, reg: m.k.f.Op("bits", s, machine.Index, reg)}.ShiftLeft(part * s.Lanes))
	}
	if m.lanes == 1 && !m.k.Scalar() { // it fills its register
		return bits.And(1)
	}
	return bits
}

// Any holds if some lane is true.
func (m Mask) Any() Condition {
	if m.k.Scalar() && m.lanes == 1 {
		return Condition{"true", []any{m.regs[0]}}
	}
	return m.Bits().Equal(0).Not()
}
