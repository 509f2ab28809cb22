// Package simd is the vocabulary in which kernels are written.
//
// A kernel is a Go function that takes a [Kernel]. It runs while code is being generated, for each target, and
// its calls on [Float], [Int], [Mask], [Index] and [Ref] emit instructions. Its own loops, conditions and
// helper functions cost nothing when the kernel runs, since they are unrolled, decided and inlined by then.
//
// Every operation gives the same bits on every target, apart from which NaN a NaN is. Nothing is fused,
// approximated or reordered. Work that does not change in a loop is moved out of it, and repeated
// work is done once, so a kernel may read a field of its job wherever it needs it.
//
// An operand of type any is a value of the receiver's type, or a Go number.
package simd

import (
	"fmt"
	"reflect"

	"github.com/mote-engine/mote/kernelgen/machine"
)

// Kernel is a kernel that is being written for one target.
type Kernel struct {
	f    *machine.Func
	wide bool
	// written has the fields that the kernel stores to. The others keep their values while it runs.
	written map[origin]bool

	cases    []bool // the answers of Case in this variant
	asked    int
	next     machine.Label // the end of this variant
	branches int           // the Ifs that are open
}

// Compile returns a kernel's code for a target, and whether it has asked to be [Kernel.Wide].
func Compile(define func(*Kernel), target *machine.Target) (f *machine.Func, wide bool) {
	k := &Kernel{written: map[origin]bool{}}
	signature := new(machine.Signature)
	for range 2 { // the first pass only finds the signature and the fields that are written
		k.f = &machine.Func{Target: target, Signature: signature}
		for k.cases = nil; ; {
			k.f.Variant(func(next machine.Label) {
				k.asked, k.next = 0, next
				define(k)
			})
			if !k.nextVariant() {
				break
			}
		}
	}
	return k.f, k.wide
}

// nextVariant moves on to the next answers of Case, and reports whether there are any.
func (k *Kernel) nextVariant() bool {
	for last := len(k.cases) - 1; last >= 0; last-- {
		if k.cases[last] {
			k.cases = append(k.cases[:last], false)
			return true
		}
	}
	return false
}

// Case specializes the kernel: the rest of it is written twice, and the condition chooses between the two when it runs.
// It must come before any store, loop or block.
func (k *Kernel) Case(c Condition) bool {
	if k.asked == len(k.cases) {
		k.cases = append(k.cases, true)
	}
	holds := k.cases[k.asked]
	k.asked++
	if holds {
		k.jump(k.next, c.Not())
	}
	return holds
}

// Wide asks for a version with 16 lanes for AVX-512, which otherwise runs the one for AVX2.
func (k *Kernel) Wide() { k.wide = true }

// Lanes returns how many 32-bit numbers a register holds: 1 in Go, 4, 8 or 16.
// A value may have more lanes than that, and then takes several registers.
func (k *Kernel) Lanes() int { return k.f.Lanes(machine.Float) }

// Scalar reports whether the target is Go.
func (k *Kernel) Scalar() bool { return k.Lanes() == 1 }

// Arg returns an argument that is a slice or a pointer. Arguments are in the order in which they are first asked for.
func Arg[T any](k *Kernel, name string) Ref {
	p := machine.Parameter{Name: name, Type: reflect.TypeFor[T]()}
	base := k.f.Arg(p)
	if p.Type.Kind() == reflect.Pointer {
		return k.pointee(base, p.Type, true)
	}
	return Ref{k: k, at: machine.Address{Type: p.Type}, lanes: 1, slice: base, length: k.f.ArgLength(p)}
}

// FloatArg returns an argument of type float32.
func (k *Kernel) FloatArg(name string) Float {
	return Float{k.uniform(machine.Float, k.f.Arg(machine.Parameter{Name: name, Type: reflect.TypeFor[float32]()}))}
}

// IndexArg returns an argument of type int.
func (k *Kernel) IndexArg(name string) Index {
	return Index{k: k, reg: k.f.Arg(machine.Parameter{Name: name, Type: reflect.TypeFor[int]()})}
}

// Result sets a result: an int from an Index, a float32 from a Float of one lane, or a bool from a Mask of one lane.
func (k *Kernel) Result(name string, x any) {
	switch x := x.(type) {
	case Index:
		k.f.Result(machine.Parameter{Name: name, Type: reflect.TypeFor[int]()}, x.register())
	case Float:
		k.f.Result(machine.Parameter{Name: name, Type: reflect.TypeFor[float32]()}, x.regs[0])
	case Mask:
		k.f.Result(machine.Parameter{Name: name, Type: reflect.TypeFor[bool]()}, x.Bits().register())
	default:
		panic(fmt.Sprintf("a result cannot be a %T", x))
	}
}
