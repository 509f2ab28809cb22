// Package machine is the back end of the kernel generator. It turns operations on single registers into
// assembly or Go, improves the code a little, and allocates the registers.
//
// A target is mostly a table of templates. In a template, {d} is the result, {0} to {9} are the operands, {a} is
// an address and {o} its offset, where a target writes that apart. Letters after an operand's number allow more:
//
//	m  it may be in memory        i  it may be an integer constant    s  it must be on the stack
//	h  its lower half is meant    x  its lowest 16 bytes are meant    n  it is a bare number
//
// An operand that stands after the first {d} never shares the result's register.
package machine

import "fmt"

// Type is what a register holds.
type Type string

// The types. A mask has the lanes of the numbers that were compared.
const (
	Float      Type = "float"
	Double     Type = "double"
	Int        Type = "int"
	Mask       Type = "mask"
	DoubleMask Type = "mask64"
	Index      Type = "index" // one integer or pointer, outside the vector registers
)

// Size returns the bytes of one lane.
func (t Type) Size() int {
	if t == Double || t == DoubleMask || t == Index {
		return 8
	}
	return 4
}

func (t Type) isMask() bool { return t == Mask || t == DoubleMask }

// Shape is the type and the number of the lanes that an instruction works on.
// A shape of one lane fills the whole register with copies of it.
type Shape struct {
	Type  Type
	Lanes int
}

// Scalar is the shape of an Index.
var Scalar = Shape{Index, 1}

// Target is an instruction set, or Go.
type Target struct {
	Name  string // of its kernel.Set
	Bytes int    // in a vector; 0 for Go
	// Transposes reports whether shuffles are cheap enough to beat loading records a number at a time.
	Transposes bool

	templates map[string]string
	registers map[class][]string
	// operandFlags are the letters that every operand has.
	operandFlags string
	// A function that has a frame gets some more bytes of it, and begins with the template "prologue".
	framePadding int

	// These do what templates cannot express.

	// address returns the operand {a}, and the offset {o}.
	address func(f *Func, at Address) (operand []piece, offset int)
	// constant returns a register that holds the words, one for each 4 bytes.
	constant func(f *Func, s Shape, words []uint32) *Reg
	// shuffle returns the lanes of a and b that order names. Those of b count on from len(order).
	shuffle func(f *Func, s Shape, a, b *Reg, order []int) *Reg
	// expand, if not nil, returns the result of an operation that takes more than a template, or else nil.
	expand func(f *Func, op string, s Shape, args []any) *Reg
	// prefix, if not nil, returns what stands before a register's name, in an instruction of some width.
	prefix func(p piece, bytes int) string
	// Preamble, if not nil, returns what the functions written so far need at the top of their file.
	Preamble func() string
}

// A class is a set of registers that can stand in for each other.
type class uint8

const (
	general class = iota
	vector
	opmask
)

func (t *Target) class(typ Type) class {
	switch {
	case typ == Index:
		return general
	case typ.isMask() && t.registers[opmask] != nil:
		return opmask
	}
	return vector
}

// Lanes returns how many lanes of a type a register holds.
func (t *Target) Lanes(typ Type) int { return max(t.Bytes/typ.Size(), 1) }

func (t *Target) width(s Shape) int {
	switch {
	case s.Type == Index:
		return Index.Size()
	case s.Lanes == 1:
		return t.Bytes
	}
	return s.Lanes * s.Type.Size()
}

// lookUp returns the most specific template for an operation on a type.
func (t *Target) lookUp(op string, typ Type) (template string, found bool) {
	keys := []string{op + " " + string(typ)}
	if typ == DoubleMask {
		keys = append(keys, op+" mask")
	}
	if typ != Index {
		keys = append(keys, op+" vector")
	}
	for _, key := range append(keys, op) {
		if template, found = t.templates[key]; found {
			break
		}
	}
	return template, found
}

// Has reports whether the target has a template for an operation.
func (t *Target) Has(op string, typ Type) bool {
	_, found := t.lookUp(op, typ)
	return found
}

func (t *Target) template(op string, typ Type) string {
	template, found := t.lookUp(op, typ)
	if !found {
		panic(fmt.Sprintf("%s has no %s for %s", t.Name, op, typ))
	}
	return template
}

// define adds a template for each operation, with its instruction in place of the form's %s.
func define(templates map[string]string, form string, instructions map[string]string) {
	for op, instruction := range instructions {
		templates[op] = fmt.Sprintf(form, instruction)
	}
}

func numbered(prefix string, from, to int) (names []string) {
	for n := from; n <= to; n++ {
		names = append(names, fmt.Sprint(prefix, n))
	}
	return names
}
