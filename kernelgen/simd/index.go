package simd

import (
	"fmt"
	"reflect"

	"github.com/mote-engine/mote/kernelgen/machine"
)

// Index is one integer outside the vectors, like Go's int: a row, a count, or a bit for each lane.
// Some machines give it only 32 bits.
type Index struct {
	k *Kernel
	// It is the sum of a register, if there is one, and a constant, which an address takes in at no cost.
	reg      *machine.Reg
	constant int
}

// Index converts an Index or a Go integer.
func (k *Kernel) Index(x any) Index {
	if i, ok := x.(Index); ok {
		return i
	}
	if v := reflect.ValueOf(x); v.CanInt() {
		return Index{k: k, constant: int(v.Int())}
	}
	panic(fmt.Sprintf("a %T cannot stand for an Index", x))
}

func (i Index) asValue() value { return i.k.uniform(machine.Index, i.register()) }

func (i Index) register() *machine.Reg {
	switch {
	case i.reg == nil:
		return i.k.f.Op("move", machine.Scalar, machine.Index, i.constant)
	case i.constant != 0:
		return i.k.f.Op("add", machine.Scalar, machine.Index, i.reg, i.constant)
	}
	return i.reg
}

// operand returns a register or a constant.
func (i Index) operand() any {
	if i.reg == nil {
		return i.constant
	}
	return i.register()
}

func (i Index) apply(op string, operands ...any) Index {
	args := []any{i.register()}
	for _, operand := range operands {
		args = append(args, i.k.Index(operand).operand())
	}
	return Index{k: i.k, reg: i.k.f.Op(op, machine.Scalar, machine.Index, args...)}
}

// Add returns i + j.
func (i Index) Add(j any) Index {
	sum := i.k.Index(j)
	if sum.reg == nil {
		sum.reg = i.reg
	} else if i.reg != nil {
		sum.reg = i.k.f.Op("add", machine.Scalar, machine.Index, i.reg, sum.reg)
	}
	sum.constant += i.constant
	return sum
}

// Sub returns i - j.
func (i Index) Sub(j any) Index {
	if j := i.k.Index(j); j.reg == nil {
		return i.Add(-j.constant)
	}
	return i.apply("sub", j)
}

// Mul returns i × j.
func (i Index) Mul(j any) Index { return i.apply("mul", j) }

// Min returns the lesser of two.
func (i Index) Min(j any) Index { return i.apply("min", j) }

// Max returns the greater of two.
func (i Index) Max(j any) Index { return i.apply("max", j) }

// And returns i & j.
func (i Index) And(j any) Index { return i.apply("and", j) }

// Xor returns i ^ j.
func (i Index) Xor(j any) Index { return i.apply("xor", j) }

// Or returns i | j.
func (i Index) Or(j any) Index {
	if i.reg == nil && i.constant == 0 {
		return i.k.Index(j)
	}
	return i.apply("or", j)
}

// ShiftLeft returns i << bits, for 0 to 63 bits.
func (i Index) ShiftLeft(bits any) Index {
	if bits == 0 {
		return i
	}
	return i.apply("shiftLeft", bits)
}

// ShiftRight returns i >> bits.
func (i Index) ShiftRight(bits any) Index {
	if bits == 0 {
		return i
	}
	return i.apply("shiftRight", bits)
}

// LowBits keeps the lowest 0 to 63 bits.
func (i Index) LowBits(count any) Index { return i.apply("lowBits", count) }

// OnesCount returns the number of bits that are set.
func (i Index) OnesCount() Index { return i.apply("onesCount") }

// TrailingZeros returns the place of the lowest bit that is set. There must be one.
func (i Index) TrailingZeros() Index { return i.apply("trailingZeros") }

// Int returns the lowest 32 bits as a uniform Int.
func (i Index) Int() Int {
	if i.reg == nil {
		return i.k.Int(int32(i.constant))
	}
	return Int{i.k.uniform(machine.Int, i.k.f.Op("splat", machine.Shape{Type: machine.Int, Lanes: 1}, machine.Int, i.register()))}
}

func (i Index) compare(comparison string, j any) Condition {
	return Condition{comparison, []any{i.register(), i.k.Index(j).operand()}}
}

// Less holds if i < j.
func (i Index) Less(j any) Condition { return i.compare("less", j) }

// AtMost holds if i <= j.
func (i Index) AtMost(j any) Condition { return i.compare("atMost", j) }

// Equal holds if i == j.
func (i Index) Equal(j any) Condition { return i.compare("equal", j) }

// AtLeast holds if i >= j.
func (i Index) AtLeast(j any) Condition { return i.compare("atLeast", j) }

// Greater holds if i > j.
func (i Index) Greater(j any) Condition { return i.compare("greater", j) }

// Within holds if 0 <= i < n.
func (i Index) Within(n any) Condition { return i.compare("within", n) }
