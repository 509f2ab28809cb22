package main

import (
	"fmt"
	"math"
	"reflect"
	"strings"

	b "github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/mote-engine/mote/internal/kernel"
)

type vector = reg.VecVirtual

// A record is a struct in memory, whose layout comes from its Go type.
type record struct {
	base reg.Register
	typ  reflect.Type
}

// begin starts a function whose first argument points to a job of type T.
func begin[T any](name string, dims int, rest string) record {
	b.TEXT(widthName(fmt.Sprint(name, dims)), 0, "func(job *byte"+rest)
	return record{b.Load(b.Param("job"), b.GP64()), reflect.TypeFor[T]()}
}

// finish returns the registers as the function's results.
func finish(results ...reg.Register) {
	for i, result := range results {
		b.Store(result, b.ReturnIndex(i))
	}
	b.VZEROUPPER()
	b.RET()
}

// field returns the address of a field such as "Fence.SafeMin", or of an element of it.
func (r record) field(path string, element ...int) op.Mem {
	typ, offset := r.typ, 0
	for name := range strings.SplitSeq(path, ".") {
		found, ok := typ.FieldByName(name)
		if !ok {
			panic(fmt.Sprintf("%v has no field %s", typ, name))
		}
		for _, i := range found.Index {
			offset += int(typ.Field(i).Offset)
			typ = typ.Field(i).Type
		}
	}
	for _, i := range element {
		typ = typ.Elem()
		offset += i * int(typ.Size())
	}
	return op.Mem{Base: r.base, Disp: offset}
}

// pointer loads a pointer field, or the start of a slice.
func (r record) pointer(path string, element ...int) reg.GPVirtual {
	p := b.GP64()
	b.MOVQ(r.field(path, element...), p)
	return p
}

// columns loads the start of each axis's slice.
func (r record) columns(path string, dims int) (columns []reg.Register) {
	for axis := range dims {
		columns = append(columns, r.pointer(path, axis))
	}
	return columns
}

// splat loads a 32-bit field into every lane.
func (r record) splat(path string, element ...int) vector { return splat(r.field(path, element...)) }

func splat(from op.Op) vector {
	v := newVector()
	b.VBROADCASTSS(from, v)
	return v
}

// row returns the address of a row of a 32-bit column.
func row(column, index reg.Register) op.Mem { return op.Mem{Base: column, Index: index, Scale: 4} }

func load(from op.Mem) vector {
	v := newVector()
	b.VMOVUPS(from, v)
	return v
}

var constants = map[uint32]op.Mem{}

// bitsConstant returns a read-only vector with the same bits in every lane.
func bitsConstant(bits uint32) op.Mem {
	if _, ok := constants[bits]; !ok {
		constants[bits] = b.GLOBL(fmt.Sprintf("lanes%08x", bits), b.RODATA|b.NOPTR)
		for pair := range kernel.WideLanes / 2 {
			b.DATA(8*pair, op.U64(uint64(bits)<<32|uint64(bits)))
		}
	}
	return constants[bits]
}

func constant(value float32) op.Mem { return bitsConstant(math.Float32bits(value)) }

// binary turns an instruction into a function of (x, y) that returns a new register.
func binary(instruction func(...op.Op)) func(x vector, y op.Op) vector {
	return func(x vector, y op.Op) vector {
		result := newVector()
		instruction(y, x, result)
		return result
	}
}

func comparison(predicate uint8) func(x vector, y op.Op) vector {
	return func(x vector, y op.Op) vector {
		result := newMask()
		b.VCMPPS(op.U8(predicate), y, x, result)
		return result
	}
}

var (
	add, sub, mul = binary(b.VADDPS), binary(b.VSUBPS), binary(b.VMULPS)
	and, or       = logical(b.VANDPS, b.KANDW), logical(b.VORPS, b.KORW)
	addInt        = binary(b.VPADDD)

	notAtLeast, notAtMost = comparison(0x19), comparison(0x16)
)

func abs(x vector) vector { return and(x, bitsConstant(1<<31-1)) }

// fold combines a running value, which is nil at first, with the next.
func fold(combine func(vector, op.Op) vector, running, next vector) vector {
	if running == nil {
		return next
	}
	return combine(running, next)
}

// choose returns yes in the lanes where mask is set, and no in the others.
func choose(mask vector, yes op.Op, no vector) vector {
	result := newVector()
	if wide {
		b.VBLENDMPS(yes, no, mask, result)
	} else {
		b.VBLENDVPS(mask, yes, no, result)
	}
	return result
}

func zero() reg.GPVirtual {
	r := b.GP64()
	b.XORL(r.As32(), r.As32())
	return r
}

// eachVector emits a loop over the argument n's rows, from row 0 in i.
func eachVector(i reg.GPVirtual, body func()) {
	n, err := b.Param("n").Resolve()
	if err != nil {
		panic(err)
	}
	b.Label("rows")
	body()
	b.ADDQ(op.U8(lanes()), i)
	b.CMPQ(i, n.Addr)
	b.JLT(op.LabelRef("rows"))
}

func laneBits(mask vector) reg.GPVirtual {
	bits := b.GP64()
	if wide {
		b.KMOVW(mask, bits.As32())
	} else {
		b.VMOVMSKPS(mask, bits.As32())
	}
	return bits
}

// spill keeps a vector on the stack, where registers are short.
func spill(v vector) op.Mem {
	slot := local()
	b.VMOVUPS(v, slot)
	return slot
}

func local() op.Mem { return b.AllocLocal(4 * lanes()) }
