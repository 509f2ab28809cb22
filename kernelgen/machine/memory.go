package machine

import (
	"fmt"
	"math/bits"
	"reflect"
)

// Address is a place in memory, with enough of its Go types for the Go target to name it.
type Address struct {
	Base   *Reg
	Of     reflect.Type // what Base points to, or the slice that it is
	Offset int          // from Base
	// If Array is not nil, one of that type starts at Offset, and the place is
	// Inner bytes on from its element Index. A nil Index is 0.
	Array reflect.Type
	Index *Reg
	Inner int
	Type  reflect.Type // of what is there
}

// Plus returns the place some bytes further on.
func (a Address) Plus(bytes int) Address {
	if a.Array == nil {
		a.Offset += bytes
	} else {
		a.Inner += bytes
	}
	return a
}

// baseAndOffset reduces an address to a register and an offset of at least 0.
func (f *Func) baseAndOffset(at Address) (base *Reg, offset int) {
	base, offset = at.Base, at.Offset+at.Inner
	if at.Index != nil {
		index, shift := f.scaledIndex(at, 63)
		base = f.Op("addShifted", Scalar, Index, base, index, fmt.Sprint(shift))
	}
	if offset < 0 {
		return f.Op("add", Scalar, Index, base, offset), 0
	}
	return base, offset
}

// scaledIndex returns a register that gives the distance to an address's element when shifted left by at most limit.
func (f *Func) scaledIndex(at Address, limit int) (index *Reg, shift int) {
	size := uint(at.Array.Elem().Size())
	shift = bits.TrailingZeros(size)
	switch {
	case size != 1<<shift:
		return f.Op("mul", Scalar, Index, at.Index, int(size)), 0
	case shift > limit:
		return f.Op("shiftLeft", Scalar, Index, at.Index, shift), 0
	}
	return at.Index, shift
}

// Read emits an operation that reads memory. If that is readOnly, it counts as pure.
func (f *Func) Read(op string, s Shape, readOnly bool, args ...any) *Reg {
	return f.emit(f.newRead(op, s, readOnly, args...))
}

func (f *Func) newRead(op string, s Shape, readOnly bool, args ...any) *instruction {
	in := f.newInstruction(read, f.template(op, s.Type), s, f.newReg(s.Type, f.width(s)), args...)
	if readOnly {
		in.kind = pure
	}
	return in
}

// Write emits an operation that has no result.
func (f *Func) Write(op string, s Shape, args ...any) {
	f.emit(f.newInstruction(write, f.template(op, s.Type), s, nil, args...))
}

// Load reads consecutive lanes, or one number into all lanes, or an Index from an integer of any size.
func (f *Func) Load(s Shape, at Address, readOnly bool) *Reg {
	op := "load"
	if s.Type == Index {
		op = "fetch " + at.Type.Kind().String()
	} else if s.Lanes == 1 {
		op = "broadcast"
	}
	in := f.newRead(op, s, readOnly, at)
	in.isLoad = true
	if op == "load" && f.Has("loadInOperand", s.Type) {
		in.source, _ = f.address(f, at)
	}
	if at.Type.Kind() == reflect.Pointer || at.Type.Kind() == reflect.Slice {
		in.result.goType = GoType(at.Type)
	}
	return f.emit(in)
}

// Store writes consecutive lanes, or an Index, which may be a constant.
func (f *Func) Store(s Shape, at Address, value any) {
	op := "store"
	if s.Type == Index {
		op += fmt.Sprint(at.Type.Size())
	} else if s.Lanes == 1 {
		op = "storeFirst"
	} else if r := value.(*Reg); r.whole != nil && s.Lanes == 4 {
		f.Write("storePart", Shape{s.Type, r.whole.bytes / 4}, at, r.whole, fmt.Sprint(r.part))
		return
	}
	f.Write(op, s, at, value, GoType(at.Type))
}

// Pointer returns the address of a place, which counts as one of another type: an array of what is there, perhaps.
func (f *Func) Pointer(at Address, to reflect.Type) Address {
	in := f.newInstruction(pure, f.template("pointer", Index), Scalar, f.newReg(Index, 0), at)
	if f.Bytes == 0 && to != at.Type {
		in = f.newInstruction(pure, "{d} = (*"+GoType(to)+")(", Scalar, in.result)
		in.pieces = append(append(in.pieces, goWindow(at, to.Len())...), piece{text: ")"})
	}
	in.result.goType = "*" + GoType(to)
	return Address{Base: f.emit(in), Of: to, Type: to}
}

// WithoutIndex returns the same place, by way of a pointer to the element that it is in.
func (f *Func) WithoutIndex(at Address) Address {
	element := at.Array.Elem()
	inside := (at.Inner%int(element.Size()) + int(element.Size())) % int(element.Size())
	start := at.Plus(-inside)
	start.Type = element
	place := f.Pointer(start, element).Plus(inside)
	place.Type = at.Type
	return place
}

// Cut returns the first elements of a slice. It lets Go check the bounds once, before a loop.
func (f *Func) Cut(slice *Reg, length any) *Reg {
	if !f.Has("cut", Index) {
		return slice
	}
	cut := f.Op("cut", Scalar, Index, slice, length)
	cut.goType = slice.goType
	return cut
}
