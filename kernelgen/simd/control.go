package simd

import (
	"slices"

	"github.com/mote-engine/mote/kernelgen/machine"
)

// Condition decides a branch, for all lanes together.
type Condition struct {
	comparison string
	args       []any
}

// Always is the condition that holds.
var Always = Condition{comparison: "always"}

var opposites = [][2]string{{"less", "atLeast"}, {"greater", "atMost"}, {"equal", "notEqual"}, {"within", "outside"}, {"true", "false"}}

// Not returns the opposite condition.
func (c Condition) Not() Condition {
	for _, pair := range opposites {
		if i := slices.Index(pair[:], c.comparison); i >= 0 {
			return Condition{pair[1-i], c.args}
		}
	}
	panic("the condition has no opposite")
}

func (k *Kernel) jump(to machine.Label, c Condition) { k.f.Jump(to, c.comparison, c.args...) }

// Block runs a body that may end early. Round a loop that is a break, and inside one a continue.
// Values that it makes are gone afterwards, unless they are put in a [Var].
func (k *Kernel) Block(body func(exitIf func(Condition))) {
	k.f.Block(func(end machine.Label) {
		body(func(c Condition) { k.jump(end, c) })
	})
}

// If runs a body if a condition holds.
func (k *Kernel) If(c Condition, body func()) {
	k.Block(func(exitIf func(Condition)) {
		exitIf(c.Not())
		k.branches++
		body()
		k.branches--
	})
}

// Shortcuts runs a body in which Go, with its one lane, may skip the rest where skipUnless is given false.
// Vectors always go on, so the rest must change nothing in those lanes.
func (k *Kernel) Shortcuts(body func(skipUnless func(Mask))) {
	k.f.Block(func(end machine.Label) {
		body(func(m Mask) {
			if k.Scalar() {
				k.jump(end, m.Any().Not())
			}
		})
	})
}

// Repeat runs a body once, and again while it returns a condition that holds.
func (k *Kernel) Repeat(body func() Condition) {
	k.f.Loop(func(start machine.Label) { k.jump(start, body()) })
}

// While runs a body while a condition holds.
func (k *Kernel) While(holds func() Condition, body func()) {
	k.f.Block(func(end machine.Label) {
		if k.Scalar() { // Go's compiler drops bounds checks only if the test comes first
			k.f.Loop(func(start machine.Label) {
				k.jump(end, holds().Not())
				body()
				k.jump(start, Always)
			})
			return
		}
		k.jump(end, holds().Not())
		k.Repeat(func() Condition {
			body()
			return holds()
		})
	})
}

// For runs a body for i = from, from + step and so on, while i < to. Each of those is an Index or an int.
func (k *Kernel) For(from, to, step any, body func(i Index)) {
	if from == 0 && to == step {
		body(k.Index(0))
		return
	}
	i := NewVar(k.Index(from))
	k.While(func() Condition { return i.Get().Less(to) }, func() {
		body(i.Get())
		i.Set(i.Get().Add(step))
	})
}

// Rows is consecutive rows of a column, one to a lane.
type Rows struct {
	First Index
	Lanes int

	end      *Index // if not nil, no row of the loop reaches it
	branches int    // of the kernel, round the loop
}

// Span returns some rows from the first on. Their number is 1, or a power of two from 4 on.
func Span(first Index, lanes int) Rows { return Rows{First: first, Lanes: lanes} }

// Add returns the rows that are n further on.
func (r Rows) Add(n any) Rows { return Span(r.First.Add(n), r.Lanes) }

// Numbers returns the number of each row.
func (r Rows) Numbers() Int {
	offsets := make([]int32, r.Lanes)
	for lane := range offsets {
		offsets[lane] = int32(lane)
	}
	return r.First.Int().Add(Constant(r.First.k, offsets...))
}

// Each runs a body for all of n rows: a register's lanes at a time, and then the rest one by one.
// A slice that the body indexes by the rows must have them all, unless that happens inside an If.
func (k *Kernel) Each(n Index, body func(i Rows)) { k.EachBy(k.Lanes(), n, body) }

// EachBy is Each with some other number of lanes.
func (k *Kernel) EachBy(lanes int, n Index, body func(i Rows)) {
	whole := k.Index(0)
	if lanes > 1 {
		whole = n.And(-lanes)
		k.For(0, whole, lanes, func(i Index) { body(Span(i, lanes)) })
	}
	k.For(whole, n, 1, func(i Index) { body(Rows{First: i, Lanes: 1, end: &n, branches: k.branches}) })
}

// Var is a variable for an Index, a Number or a Mask, which carries a value round a loop or out of a block.
// It keeps the lanes of its first value, and one of a single lane fills them all.
type Var[T valuer] struct{ value }

// NewVar returns a variable with its first value.
func NewVar[T valuer](first T) Var[T] {
	if i, ok := any(first).(Index); ok {
		return Var[T]{i.k.uniform(machine.Index, i.k.f.Copy(machine.Scalar, nil, i.operand()))}
	}
	return Var[T]{first.asValue().clone()}
}

// Get returns the variable's present value.
func (v Var[T]) Get() (x T) {
	now := v.clone()
	switch x := any(&x).(type) {
	case *Index:
		*x = Index{k: v.k, reg: now.regs[0]}
	case interface{ set(value) }:
		x.set(now)
	}
	return x
}

// Set gives the variable a new value.
func (v Var[T]) Set(x T) {
	next := x.asValue().spread(v.lanes)
	for part, reg := range v.regs {
		v.k.f.Copy(v.shape(), reg, next.regs[part])
	}
}
