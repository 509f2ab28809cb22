package simd

import (
	"fmt"
	"slices"

	"github.com/mote-engine/mote/kernelgen/machine"
)

// These move numbers between lanes. They are for Floats and Ints.

// Shuffle returns the lanes that order names, counting through one source after another.
func Shuffle[T Element](order []int, sources ...Number[T]) Number[T] {
	var all, wanted []lane
	for _, source := range sources {
		all = append(all, source.allLanes()...)
	}
	for _, from := range order {
		wanted = append(wanted, all[from])
	}
	return Number[T]{sources[0].k.assemble(sources[0].typ, wanted)}
}

// Order returns an order for Shuffle, from a rule that gives the source of each lane.
func Order(lanes int, source func(lane int) int) []int {
	order := make([]int, lanes)
	for lane := range order {
		order[lane] = source(lane)
	}
	return order
}

// Join returns the lanes of all its parts, one after another. Four uniform numbers make a quad, for example.
func Join[T Element](parts ...Number[T]) Number[T] {
	if half := len(parts) / 2; half > 1 && parts[0].lanes > 1 {
		parts = []Number[T]{Join(parts[:half]...), Join(parts[half:]...)}
	}
	return Shuffle(Order(len(parts)*parts[0].lanes, func(lane int) int { return lane }), parts...)
}

// Slice returns some lanes from the first on. A single one is uniform.
func (x Number[T]) Slice(first, lanes int) Number[T] {
	return Shuffle(Order(lanes, func(lane int) int { return first + lane }), x)
}

// Spread returns a uniform number in some lanes, as the first value of a [Var] may need to be.
func (x Number[T]) Spread(lanes int) Number[T] { return Number[T]{x.spread(lanes)} }

// Reduce combines all lanes into one, by halves. The result depends on their number, unless the order of combining cannot matter.
func (x Number[T]) Reduce(combine func(Number[T], any) Number[T]) Number[T] {
	for step := x.lanes / 2; step > 0; step /= 2 {
		x = combine(x, Shuffle(Order(x.lanes, func(lane int) int { return lane ^ step }), x))
	}
	return x.Slice(0, 1)
}

// Index returns one lane of an Int.
func (x Number[T]) Index(lane int) Index {
	s := x.shape()
	return Index{k: x.k, reg: x.k.f.Op("lane", s, machine.Index, x.regs[lane/s.Lanes], fmt.Sprint(lane%s.Lanes))}
}

// transpose turns the 4 × 4 matrix that four values make in each four of their lanes.
func transpose(m [4]Float) [4]Float {
	n := m[0].lanes
	mix := func(a, b Float, pattern ...int) Float {
		return Shuffle(Order(n, func(lane int) int { return lane&^3 + pattern[lane%4]%4 + pattern[lane%4]/4*n }), a, b)
	}
	low01, low23 := mix(m[0], m[1], 0, 4, 1, 5), mix(m[2], m[3], 0, 4, 1, 5)
	high01, high23 := mix(m[0], m[1], 2, 6, 3, 7), mix(m[2], m[3], 2, 6, 3, 7)
	return [4]Float{mix(low01, low23, 0, 1, 4, 5), mix(low01, low23, 2, 3, 6, 7), mix(high01, high23, 0, 1, 4, 5), mix(high01, high23, 2, 3, 6, 7)}
}

// Quads returns a quad for each lane: a Float of four lanes that holds its a, b, c and d.
//
// Quads are for adding to records that several lanes may share. If a kernel finishes with one lane before it starts
// on the next, then its sums are in the order of the rows, whatever the number of lanes is.
func Quads(a, b, c, d Float) (quads []Float) {
	lanes := max(a.lanes, b.lanes, c.lanes, d.lanes)
	if lanes == 1 {
		return []Float{Join(a, b, c, d)}
	}
	rows := transpose([4]Float{a.Spread(lanes), b.Spread(lanes), c.Spread(lanes), d.Spread(lanes)})
	for lane := range lanes {
		quads = append(quads, rows[lane%4].Slice(lane&^3, 4))
	}
	return quads
}

// FromQuads undoes Quads.
func FromQuads(quads ...Float) (columns [4]Float) {
	for i := range columns {
		if len(quads) == 1 {
			columns[i] = quads[0].Slice(i, 1)
			continue
		}
		var row []Float
		for four := range slices.Chunk(quads, 4) {
			row = append(row, four[i])
		}
		columns[i] = Join(row...)
	}
	if len(quads) == 1 {
		return columns
	}
	return transpose(columns)
}

// Instruction is the way out of the vocabulary, for a part of a kernel that only one target has. It emits
// a pure instruction from a template of package machine, whose result is a Float, an Int or a Mask. Its operands are values of one register, and Indexes.
func Instruction[T valuer](k *Kernel, template string, operands ...any) (x T) {
	typ := machine.Mask
	switch any(x).(type) {
	case Float:
		typ = machine.Float
	case Int:
		typ = machine.Int
	}
	any(&x).(interface{ set(value) }).set(k.build(typ, k.Lanes(), func(s machine.Shape, _ int) *machine.Reg {
		args := make([]any, len(operands))
		for i, operand := range operands {
			args[i] = operand.(valuer).asValue().regs[0]
		}
		return k.f.Raw(template, s, typ, args...)
	}))
	return x
}
