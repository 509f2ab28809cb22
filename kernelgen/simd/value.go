package simd

import (
	"fmt"
	"slices"

	"github.com/mote-engine/mote/kernelgen/machine"
)

// A value is some lanes, in as many registers as they take. A value of one lane is uniform:
// it fills its register with copies, so it combines with a value of any number of lanes.
type value struct {
	k     *Kernel
	typ   machine.Type
	lanes int
	regs  []*machine.Reg
}

type valuer interface{ asValue() value }

func (v value) asValue() value { return v }
func (v *value) set(to value)  { *v = to }

// Lanes returns the number of lanes.
func (v value) Lanes() int { return v.lanes }

func (k *Kernel) uniform(typ machine.Type, reg *machine.Reg) value {
	return value{k, typ, 1, []*machine.Reg{reg}}
}

// shape returns that of each register.
func (v value) shape() machine.Shape {
	return machine.Shape{Type: v.typ, Lanes: min(v.lanes, v.k.f.Lanes(v.typ))}
}

// build returns a value whose registers come from a function of their shape and their first lane.
func (k *Kernel) build(typ machine.Type, lanes int, part func(s machine.Shape, first int) *machine.Reg) value {
	if lanes != 1 && (lanes < 4 || lanes&(lanes-1) != 0) {
		panic(fmt.Sprintf("a value has 1 lane, or a power of two from 4 on, and not %d", lanes))
	}
	v := value{k: k, typ: typ, lanes: lanes}
	for first := 0; first < lanes; first += v.shape().Lanes {
		v.regs = append(v.regs, part(v.shape(), first))
	}
	return v
}

// spread returns a value with some number of lanes. Only a uniform one can change that.
func (v value) spread(lanes int) value {
	if v.lanes == lanes {
		return v
	}
	if v.lanes != 1 {
		panic(fmt.Sprintf("a value of %d lanes meets one of %d", v.lanes, lanes))
	}
	return v.k.build(v.typ, lanes, func(machine.Shape, int) *machine.Reg { return v.regs[0] })
}

func (v value) clone() value {
	return v.k.build(v.typ, v.lanes, func(s machine.Shape, first int) *machine.Reg { return v.k.f.Copy(s, nil, v.regs[first/s.Lanes]) })
}

// eachRegister calls emit with the matching registers of some operands. Those that are no values are passed on as they are.
func (k *Kernel) eachRegister(result machine.Type, operands []any, emit func(lanes int, args []any) *machine.Reg) value {
	lanes := 1
	for _, operand := range operands {
		if v, ok := operand.(valuer); ok {
			lanes = max(lanes, v.asValue().lanes)
		}
	}
	return k.build(result, lanes, func(s machine.Shape, first int) *machine.Reg {
		args := slices.Clone(operands)
		for i, operand := range operands {
			if v, ok := operand.(valuer); ok {
				args[i] = v.asValue().spread(lanes).regs[first/s.Lanes]
			}
		}
		return emit(s.Lanes, args)
	})
}

// apply does an operation of v's type, lane by lane.
func (v value) apply(op string, result machine.Type, operands ...any) value {
	return v.k.eachRegister(result, operands, func(lanes int, args []any) *machine.Reg {
		return v.k.f.Op(op, machine.Shape{Type: v.typ, Lanes: lanes}, result, args...)
	})
}

// A lane is one lane of a register.
type lane struct {
	reg       *machine.Reg
	place, of int // it is number place of that many; of is 1 if any would do
}

func (v value) allLanes() (all []lane) {
	of := v.shape().Lanes
	for i := range v.lanes {
		all = append(all, lane{v.regs[i/of], i % of, of})
	}
	return all
}

// assemble returns a value of 32-bit lanes that are taken from anywhere.
func (k *Kernel) assemble(typ machine.Type, lanes []lane) value {
	return k.build(typ, len(lanes), func(s machine.Shape, first int) *machine.Reg {
		if s.Lanes > 1 {
			return k.shuffle(lanes[first : first+s.Lanes])
		}
		if lanes[first].of == 1 {
			return lanes[first].reg
		}
		return k.shuffle(slices.Repeat(lanes, k.Lanes()))
	})
}

// shuffle fills one register. It takes in one source after another.
func (k *Kernel) shuffle(wanted []lane) *machine.Reg {
	n := len(wanted)
	wanted = slices.Clone(wanted)
	for i, l := range wanted {
		if l.of == 1 {
			wanted[i].place = i
		} else if l.of > n {
			wanted[i] = lane{k.f.Part(l.reg, n, l.place/n), l.place % n, n}
		}
	}
	for {
		a, b := wanted[0].reg, wanted[0].reg
		if other := slices.IndexFunc(wanted, func(l lane) bool { return l.reg != a }); other >= 0 {
			b = wanted[other].reg
		}
		order := make([]int, n)
		for i, l := range wanted {
			switch l.reg {
			case a:
				order[i] = l.place
			case b:
				order[i] = n + l.place
			default:
				order[i] = i
			}
		}
		merged, done := k.f.Shuffle(a, b, order), true
		for i, l := range wanted {
			if l.reg == a || l.reg == b {
				wanted[i] = lane{merged, i, n}
			} else {
				done = false
			}
		}
		if done {
			return merged
		}
	}
}
