package simd

import (
	"fmt"
	"math"
	"reflect"

	"github.com/mote-engine/mote/kernelgen/machine"
)

// Element is the type of a lane.
type Element interface{ float32 | float64 | int32 }

// Number is a number in each of some lanes.
// The zero Number has none: Add, Min, Max and Or return their operand for it, so a running total may start from it.
type Number[T Element] struct{ value }

type (
	// Float is a float32 in each lane.
	Float = Number[float32]
	// Double is a float64 in each lane.
	Double = Number[float64]
	// Int is an int32 in each lane. It wraps round.
	Int = Number[int32]
)

func typeOf[T Element]() machine.Type {
	return map[reflect.Kind]machine.Type{reflect.Float32: machine.Float, reflect.Float64: machine.Double, reflect.Int32: machine.Int}[reflect.TypeFor[T]().Kind()]
}

// Constant returns a number for each lane. A single one is uniform.
func Constant[T Element](k *Kernel, numbers ...T) Number[T] {
	bits := make([]uint64, len(numbers))
	for i, number := range numbers {
		switch number := any(number).(type) {
		case float32:
			bits[i] = uint64(math.Float32bits(number))
		case float64:
			bits[i] = math.Float64bits(number)
		case int32:
			bits[i] = uint64(uint32(number))
		}
	}
	return Number[T]{k.build(typeOf[T](), len(bits), func(s machine.Shape, first int) *machine.Reg {
		return k.f.Constant(s.Type, bits[first:first+s.Lanes]...)
	})}
}

// Float returns a uniform constant.
func (k *Kernel) Float(x float32) Float { return Constant(k, x) }

// Double returns a uniform constant.
func (k *Kernel) Double(x float64) Double { return Constant(k, x) }

// Int returns a uniform constant.
func (k *Kernel) Int(x int32) Int { return Constant(k, x) }

// toNumber converts an operand.
func toNumber[T Element](k *Kernel, operand any) Number[T] {
	if x, ok := operand.(Number[T]); ok {
		return x
	}
	switch v := reflect.ValueOf(operand); {
	case v.CanInt():
		return Constant(k, T(v.Int()))
	case v.CanFloat() && typeOf[T]() != machine.Int:
		return Constant(k, T(v.Float()))
	}
	panic(fmt.Sprintf("a %T cannot stand for a %s", operand, typeOf[T]()))
}

func (x Number[T]) unary(op string) Number[T] { return Number[T]{x.apply(op, x.typ, x)} }

func (x Number[T]) binary(op string, y any) Number[T] {
	return Number[T]{x.apply(op, x.typ, x, toNumber[T](x.k, y))}
}

func (x Number[T]) fold(op string, y any) Number[T] {
	if x.k == nil {
		return y.(Number[T])
	}
	return x.binary(op, y)
}

// Add returns x + y.
func (x Number[T]) Add(y any) Number[T] { return x.fold("add", y) }

// Sub returns x - y.
func (x Number[T]) Sub(y any) Number[T] { return x.binary("sub", y) }

// From returns y - x, which is handy if y is a constant.
func (x Number[T]) From(y any) Number[T] { return toNumber[T](x.k, y).Sub(x) }

// Mul returns x × y.
func (x Number[T]) Mul(y any) Number[T] { return x.binary("mul", y) }

// Square returns x × x.
func (x Number[T]) Square() Number[T] { return x.Mul(x) }

// Div returns x / y. It is not for an Int, and nor are Inverse, Sqrt, Abs and Neg.
func (x Number[T]) Div(y any) Number[T] { return x.binary("div", y) }

// Inverse returns 1 / x.
func (x Number[T]) Inverse() Number[T] { return toNumber[T](x.k, 1).Div(x) }

// Sqrt returns the square root.
func (x Number[T]) Sqrt() Number[T] { return x.unary("sqrt") }

// Abs clears the sign.
func (x Number[T]) Abs() Number[T] { return x.unary("abs") }

// Neg flips the sign, of a zero too.
func (x Number[T]) Neg() Number[T] { return x.unary("neg") }

// Min returns x if x < y, and else y. So it is y if either is NaN, or if both are zeros.
func (x Number[T]) Min(y any) Number[T] { return x.fold("min", y) }

// Max returns x if x > y, and else y.
func (x Number[T]) Max(y any) Number[T] { return x.fold("max", y) }

// Clamp returns x.Max(lo).Min(hi), which is lo for NaN.
func (x Number[T]) Clamp(lo, hi any) Number[T] { return x.Max(lo).Min(hi) }

// Floor rounds a Float down.
func (x Number[T]) Floor() Number[T] { return x.unary("floor") }

// TruncToInt clamps a Float, and rounds it toward 0. The bounds must fit an int32, since machines differ beyond that.
func (x Number[T]) TruncToInt(lo, hi any) Int {
	return Int{x.apply("toInt", machine.Int, x.Clamp(lo, hi))}
}

// FloorToInt is TruncToInt, but rounds down.
func (x Number[T]) FloorToInt(lo, hi any) Int {
	return Int{x.apply("toInt", machine.Int, x.Clamp(lo, hi).Floor())}
}

// Float rounds an Int or a Double to the nearest Float.
func (x Number[T]) Float() Float {
	if x.typ != machine.Double {
		return Float{x.apply("toFloat", machine.Float, x)}
	}
	var all []lane
	s := x.shape()
	for _, reg := range x.regs {
		half := x.k.f.Op("narrow", s, machine.Float, reg)
		for place := range s.Lanes {
			all = append(all, lane{half, place, max(s.Lanes, min(x.k.Lanes(), 4))})
		}
	}
	return Float{x.k.assemble(machine.Float, all)}
}

// Double widens a Float.
func (x Number[T]) Double() Double {
	all := x.allLanes()
	return Double{x.k.build(machine.Double, x.lanes, func(s machine.Shape, first int) *machine.Reg {
		some := all[first : first+s.Lanes]
		if s.Lanes == 2 { // only the lower half of the register counts
			some = []lane{some[0], some[1], {some[0].reg, 2, 4}, {some[0].reg, 3, 4}}
		}
		return x.k.f.Op("widen", s, machine.Double, x.k.assemble(machine.Float, some).regs[0])
	})}
}

// And returns the bits that are set in both of two Ints.
func (x Number[T]) And(y any) Number[T] { return x.binary("and", y) }

// Or returns the bits that are set in either of two Ints.
func (x Number[T]) Or(y any) Number[T] { return x.fold("or", y) }

// Xor returns the bits in which two Ints differ.
func (x Number[T]) Xor(y any) Number[T] { return x.binary("xor", y) }

// DotHalves takes two Ints as pairs of int16, and returns the product of their lower halves plus that of their upper ones.
func (x Number[T]) DotHalves(y any) Number[T] { return x.binary("dotHalves", y) }

func (x Number[T]) shift(op string, bits int) Number[T] {
	if bits == 0 {
		return x
	}
	return Number[T]{x.apply(op, x.typ, x, fmt.Sprint(bits))}
}

// ShiftLeft shifts an Int by 0 to 31 bits.
func (x Number[T]) ShiftLeft(bits int) Number[T] { return x.shift("shiftLeft", bits) }

// ShiftRight shifts an Int, and keeps its sign.
func (x Number[T]) ShiftRight(bits int) Number[T] { return x.shift("shiftRight", bits) }

// ShiftRightUnsigned shifts zeros into an Int.
func (x Number[T]) ShiftRightUnsigned(bits int) Number[T] { return x.shift("shiftRightUnsigned", bits) }

func (x Number[T]) compare(op string, y any) Mask {
	if x.typ == machine.Double {
		return Mask{x.apply(op, machine.DoubleMask, x, toNumber[T](x.k, y))}
	}
	return Mask{x.apply(op, machine.Mask, x, toNumber[T](x.k, y))}
}

// Less returns x < y. Like all comparisons, it is false for NaN.
func (x Number[T]) Less(y any) Mask { return x.compare("less", y) }

// Greater returns x > y.
func (x Number[T]) Greater(y any) Mask { return x.compare("greater", y) }

// Equal returns x == y.
func (x Number[T]) Equal(y any) Mask { return x.compare("equal", y) }

// AtMost returns x <= y.
func (x Number[T]) AtMost(y any) Mask {
	if x.typ == machine.Int {
		return x.Greater(y).Not()
	}
	return x.compare("atMost", y)
}

// AtLeast returns x >= y.
func (x Number[T]) AtLeast(y any) Mask {
	if x.typ == machine.Int {
		return x.Less(y).Not()
	}
	return x.compare("atLeast", y)
}

// Select returns yes in the lanes where a mask is true, and no in the others.
func Select[T Element](m Mask, yes Number[T], no any) Number[T] {
	return Number[T]{yes.apply("select", yes.typ, m.matching(yes.value), yes, toNumber[T](m.k, no))}
}

// Either is Select for results that take some work. Vectors work out both, and Go only the one that it needs.
func Either[T Element](m Mask, yes, no func() Number[T]) Number[T] {
	if !m.k.Scalar() || m.lanes > 1 {
		return Select(m, yes(), no())
	}
	result := Var[Number[T]]{toNumber[T](m.k, 0).clone()}
	m.k.Block(func(doneIf func(Condition)) {
		m.k.If(m.Any(), func() {
			result.Set(yes())
			doneIf(Always)
		})
		result.Set(no())
	})
	return result.Get()
}

// Where returns x in the lanes where a mask is true, and 0 in the others. It costs less than Select.
func (x Number[T]) Where(m Mask) Number[T] {
	if !x.k.f.Has("keep", x.typ) {
		return Select(m, x, 0)
	}
	return Number[T]{x.apply("keep", x.typ, m.matching(x.value), x)}
}

// Unless returns 0 in the lanes where a mask is true, and x in the others.
func (x Number[T]) Unless(m Mask) Number[T] {
	if !x.k.f.Has("drop", x.typ) {
		return Select(m, toNumber[T](x.k, 0), x)
	}
	return Number[T]{x.apply("drop", x.typ, m.matching(x.value), x)}
}
