package simd

import (
	"fmt"
	"reflect"

	"github.com/mote-engine/mote/kernelgen/machine"
)

// Ref is a place in memory that has a Go type, or such a place for each lane.
// Only the Go version of a kernel checks bounds, and no pointer that a kernel follows may be nil.
type Ref struct {
	k     *Kernel
	at    machine.Address
	lanes int
	// scattered, if not nil, gives the place of each lane. Otherwise they follow each other from at on.
	scattered func(lane int) Ref
	// A slice that is an argument has no address, but these.
	slice, length *machine.Reg
	// fixed says that the place is reached from an argument by fields and constant indices of arrays alone.
	fixed  bool
	origin origin
}

// An origin is a field of a struct that some pointer leads to, or all of it if the name is empty.
type origin struct {
	of   reflect.Type
	name string
}

func (k *Kernel) pointee(pointer *machine.Reg, typ reflect.Type, fixed bool) Ref {
	to := typ.Elem()
	return Ref{k: k, at: machine.Address{Base: pointer, Of: to, Type: to}, lanes: 1, fixed: fixed, origin: origin{of: to}}
}

func (r Ref) readOnly() bool {
	return r.fixed && !r.k.written[r.origin] && !r.k.written[origin{of: r.origin.of}]
}

// followed returns what a pointer points to, and anything else as it is.
func (r Ref) followed() Ref {
	if r.at.Type.Kind() != reflect.Pointer {
		return r
	}
	return r.k.pointee(r.k.f.Load(machine.Scalar, r.at, r.fixed), r.at.Type, r.fixed)
}

// eachLane returns the places that a function makes of those of the lanes.
func (r Ref) eachLane(f func(Ref) Ref) Ref {
	return r.k.scatter(r.lanes, func(lane int) Ref { return f(r.Lane(lane)) })
}

func (k *Kernel) scatter(lanes int, place func(lane int) Ref) Ref {
	if lanes == 1 {
		return place(0)
	}
	return Ref{k: k, at: machine.Address{Type: place(0).at.Type}, lanes: lanes, scattered: place}
}

// Lane returns the place of one lane.
func (r Ref) Lane(lane int) Ref {
	if r.scattered != nil {
		return r.scattered(lane)
	}
	r.at, r.lanes = r.at.Plus(lane*int(r.at.Type.Size())), 1
	return r
}

// Field returns a field of a struct, or of one that a pointer points to. More names go on from there.
func (r Ref) Field(names ...string) Ref {
	if r.lanes > 1 {
		return r.eachLane(func(r Ref) Ref { return r.Field(names...) })
	}
	for _, name := range names {
		found, ok := r.followed().at.Type.FieldByName(name)
		if !ok {
			panic(fmt.Sprintf("%v has no field %s", r.at.Type, name))
		}
		for _, i := range found.Index {
			r = r.followed()
			field := r.at.Type.Field(i)
			r.at = r.at.Plus(int(field.Offset))
			r.at.Type = field.Type
			if r.origin.name == "" {
				r.origin.name = field.Name
			}
		}
	}
	return r
}

// Len returns the length of a slice.
func (r Ref) Len() Index {
	if r.length != nil {
		return Index{k: r.k, reg: r.length}
	}
	if r.k.Scalar() {
		return Index{k: r.k, reg: r.k.f.Read("length", machine.Scalar, r.fixed, r.at)}
	}
	r.at.Type = reflect.TypeFor[int]()
	return Index{k: r.k, reg: r.k.f.Load(machine.Scalar, r.Lane(1).at, r.fixed)}
}

// At returns elements of a slice or an array. The index is one of these:
//
//	int, Index    one element
//	Rows          consecutive elements, one to a lane
//	Int, []Index  an element for each lane, so that a load is a gather and a store a scatter
//	Ref           the same, from integers in memory; each is read just when it is needed, which spares registers
func (r Ref) At(index any) Ref {
	switch index := index.(type) {
	case Rows:
		r = r.element(index.First, &index)
		if index.Lanes > 1 {
			r = r.checkedOnce(index.Lanes)
		}
		r.lanes = index.Lanes
		return r
	case Int:
		return r.gather(index.lanes, index.Index)
	case []Index:
		return r.gather(len(index), func(lane int) Index { return index[lane] })
	case Ref:
		return r.gather(index.lanes, func(lane int) Index { return index.Lane(lane).Index() })
	}
	if r.lanes > 1 {
		return r.eachLane(func(r Ref) Ref { return r.At(index) })
	}
	return r.element(r.k.Index(index), nil)
}

func (r Ref) gather(lanes int, index func(lane int) Index) Ref {
	return r.k.scatter(lanes, func(lane int) Ref { return r.Lane(lane%r.lanes).element(index(lane), nil) })
}

// element returns one element. If it is the first of some rows, they are given too.
func (r Ref) element(i Index, rows *Rows) Ref {
	if r.lanes > 1 {
		panic("each lane has its own array, so it cannot have consecutive rows")
	}
	r = r.followed()
	array := r.at.Type
	switch {
	case array.Kind() == reflect.Slice:
		base := r.slice
		if base == nil {
			base = r.k.f.Load(machine.Scalar, r.at, r.fixed)
		}
		if rows != nil && rows.end != nil && rows.branches == r.k.branches {
			base = r.k.f.Cut(base, rows.end.operand())
		}
		r = Ref{k: r.k, at: machine.Address{Base: base, Of: array, Array: array, Index: i.reg}, lanes: 1}
	case i.reg != nil:
		if r.at.Array != nil { // an address has room for one index
			r.at = r.k.f.WithoutIndex(r.at)
		}
		r.at.Array, r.at.Index, r.fixed = array, i.reg, false
	}
	r.at = r.at.Plus(i.constant * int(array.Elem().Size()))
	r.at.Type = array.Elem()
	return r
}

// Ahead returns the element that comes n after this one.
func (r Ref) Ahead(n int) Ref {
	if r.lanes > 1 {
		return r.eachLane(func(r Ref) Ref { return r.Ahead(n) })
	}
	return r.Lane(n)
}

// Window returns the array of some elements that starts at this element of a slice.
// Its address is worked out once, and Go checks its bounds once.
func (r Ref) Window(length int) Ref {
	r.at = r.k.f.Pointer(r.at, reflect.ArrayOf(length, r.at.Type))
	return r
}

// Quad returns four consecutive floats as four lanes. They start at this float, or at the first in this
// struct or array, and may run on through later fields.
func (r Ref) Quad() Ref {
	if r.lanes > 1 {
		panic("a quad is one lane's; choose that with Lane")
	}
	float := reflect.TypeFor[float32]()
	r = r.checkedOnce(4)
	r.at.Type, r.lanes, r.origin.name, r.fixed = float, 4, "", false
	return r
}

// checkedOnce returns the same place. If it is a number in an array, Go checks the bounds for some from there on at once.
func (r Ref) checkedOnce(length int) Ref {
	if r.k.Scalar() && r.at.Index != nil && r.at.Array.Elem() == r.at.Type && r.at.Type.Size() <= 4 {
		return r.Window(length).At(0)
	}
	return r
}

// Prefetch asks for the cache line of this place, which need not exist. Go and WebAssembly cannot, and do nothing.
func (r Ref) Prefetch() {
	if r.k.f.Has("prefetch", machine.Index) {
		r.k.f.Write("prefetch", machine.Scalar, r.at)
	}
}
