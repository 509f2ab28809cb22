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

// Read emits an instruction that reads memory. If that is readOnly, the instruction counts as pure.
func (f *Func) Read(template string, s Shape, readOnly bool, args ...any) *Reg {
	in := f.newInstruction(read, template, s, f.newReg(s.Type, f.width(s)), args...)
	if readOnly {
		in.kind = pure
	}
	return f.emit(in)
}

// Write emits an instruction that writes memory.
func (f *Func) Write(template string, s Shape, args ...any) {
	f.emit(f.newInstruction(write, template, s, nil, args...))
}

// Load reads consecutive lanes, or one number into all lanes, or an Index from an integer of any size.
func (f *Func) Load(s Shape, at Address, readOnly bool) *Reg {
	op := "load"
	if s.Type == Index {
		op = "fetch " + at.Type.Kind().String()
	} else if s.Lanes == 1 {
		op = "broadcast"
	}
	in := f.newInstruction(read, f.template(op, s.Type), s, f.newReg(s.Type, f.width(s)), at)
	in.isLoad = true
	if readOnly {
		in.kind = pure
	}
	if op == "load" && f.Has("loadInOperand", s.Type) {
		in.source, _ = f.address(f, at)
	}
	if at.Type.Kind() == reflect.Pointer || at.Type.Kind() == reflect.Slice {
		in.result.goType = GoType(at.Type)
	}
	return f.emit(in)
}

// Length reads the length of a slice.
func (f *Func) Length(at Address, readOnly bool) *Reg {
	if f.Has("length", Index) {
		return f.Read(f.template("length", Index), Scalar, readOnly, at)
	}
	at.Type = reflect.TypeFor[int]()
	return f.Load(Scalar, at.Plus(Index.Size()), readOnly)
}

// LoadLane returns a register of four lanes with one of them read anew. For lane 0, into is nil.
func (f *Func) LoadLane(typ Type, into *Reg, lane int, at Address) *Reg {
	if into == nil {
		return f.Read(f.template("loadFirst", typ), Shape{typ, 4}, false, at)
	}
	return f.Read(f.template("loadLane", typ), Shape{typ, 4}, false, at, into, fmt.Sprint(lane))
}

// Store writes consecutive lanes, or an Index, which may be a constant.
func (f *Func) Store(s Shape, at Address, value any) {
	op := "store"
	if s.Type == Index {
		op += fmt.Sprint(at.Type.Size())
	} else if s.Lanes == 1 {
		op = "storeFirst"
	} else if r := value.(*Reg); r.whole != nil && s.Lanes == 4 {
		f.Write(f.template("storePart", s.Type), Shape{s.Type, r.whole.bytes / 4}, at, r.whole, fmt.Sprint(r.part))
		return
	}
	f.Write(f.template(op, s.Type), s, at, value, GoType(at.Type))
}

// StoreWith writes by one of the operations "storeLane" and "storeWhere", which take a lane or a mask.
func (f *Func) StoreWith(op string, s Shape, at Address, value *Reg, with any) {
	f.Write(f.template(op, s.Type), s, at, value, with)
}

// Pointer returns the address of a place, which counts as one of another type: an array of what is there, perhaps.
func (f *Func) Pointer(at Address, to reflect.Type) Address {
	in := f.newInstruction(pure, f.template("pointer", Index), Scalar, f.newReg(Index, 0), at)
	if g, ok := f.dialect.(portable); ok && to != at.Type {
		in = f.newInstruction(pure, "{d} = (*"+GoType(to)+")(", Scalar, in.result)
		in.pieces = append(append(in.pieces, g.window(at, to.Len())...), piece{text: ")"})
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

// Increment adds one to a 32-bit integer in memory.
func (f *Func) Increment(at Address) {
	if f.Has("increment", Index) {
		f.Write(f.template("increment", Index), Scalar, at)
		return
	}
	f.Store(Scalar, at, f.Op("add", Scalar, Index, f.Load(Scalar, at, false), 1))
}

// Prefetch asks for a cache line, if the target can.
func (f *Func) Prefetch(at Address) {
	if f.Has("prefetch", Index) {
		f.Write(f.template("prefetch", Index), Scalar, at)
	}
}
