package main

import (
	"fmt"
	"reflect"

	b "github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/mote-engine/mote/internal/kernel"
)

func parameter(name string) reg.Register { return b.Load(b.Param(name), b.GP64()) }

// rowNumbers returns a vector of eight whole numbers.
func rowNumbers(name string, numbers [kernel.Lanes]uint32) vector {
	table := b.GLOBL(name, b.RODATA|b.NOPTR)
	for lane, number := range numbers {
		b.DATA(4*lane, op.U32(number))
	}
	return load(table)
}

// link loads a row number from a kernel.Links.
func link(links record, path string, element ...int) reg.GPVirtual {
	number := b.GP64()
	b.MOVL(links.field(path, element...), number.As32())
	return number
}

// stencils writes the three passes that work out each strip's residual, and differ in what they do with it.
func stencils(dims int) {
	stencil("residual", dims, func(_, _ record, out, i reg.Register, _, residual vector) { b.VMOVUPS(residual, row(out, i)) })
	stencil("smooth", dims, func(job, _ record, out, i reg.Register, own, residual vector) {
		b.VMOVUPS(add(own, mul(residual, row(job.pointer("Step"), i))), row(out, i))
	})
	stencil("restrict", dims, func(_, links record, out, _ reg.Register, _, residual vector) {
		upper, pairs, parent := b.XMM(), b.XMM(), row(out, link(links, "Parent"))
		b.VEXTRACTF128(op.U8(1), residual, upper)
		b.VHADDPS(upper, residual.AsX(), pairs)
		b.VADDPS(parent, pairs, pairs)
		b.VMOVUPS(pairs, parent)
	})
}

func stencil(name string, dims int, use func(job, links record, out, i reg.Register, own, residual vector)) {
	job := begin[kernel.Stencil](name, dims, ", out, from, x *float32, n int)")
	out, from, x := parameter("out"), parameter("from"), parameter("x")
	strip, links := record{job.pointer("Strips"), reflect.TypeFor[kernel.Strip]()}, record{job.pointer("Links"), reflect.TypeFor[kernel.Links]()}
	turns := [2]vector{
		rowNumbers(fmt.Sprint(name, dims, "before"), [...]uint32{7, 0, 1, 2, 3, 4, 5, 6}),
		rowNumbers(fmt.Sprint(name, dims, "after"), [...]uint32{1, 2, 3, 4, 5, 6, 7, 0}),
	}
	i := zero()
	eachVector(i, func() {
		own := load(row(x, i))
		// pull returns a face's weight times x across it.
		pull := func(face int) vector {
			across := row(x, link(links, "Next", face))
			if face >= 2 {
				return mul(load(across), strip.field("Weight", face))
			}
			turned := b.YMM() // the lane that falls off one end makes room for the next strip's
			b.VBLENDPS(op.U8([]int{0x80, 0x01}[face]), across, own, turned)
			b.VPERMPS(turned, turns[face], turned)
			return mul(turned, strip.field("Weight", face))
		}
		sum := sub(load(row(from, i)), mul(own, strip.field("Diagonal")))
		for axis := range dims {
			sum = add(sum, add(pull(2*axis), pull(2*axis+1)))
		}
		use(job, links, out, i, own, sum)
		b.ADDQ(op.U32(strip.typ.Size()), strip.base)
		b.ADDQ(op.U32(links.typ.Size()), links.base)
	})
	finish()
}

func prolong() {
	b.TEXT("prolong", b.NOSPLIT, "func(links *byte, x, coarse *float32, n int)")
	links, x, coarse, i := record{parameter("links"), reflect.TypeFor[kernel.Links]()}, parameter("x"), parameter("coarse"), zero()
	twice := rowNumbers("twice", [...]uint32{0, 0, 1, 1, 2, 2, 3, 3})
	eachVector(i, func() {
		parents := b.YMM()
		b.VBROADCASTF128(row(coarse, link(links, "Parent")), parents)
		b.VPERMPS(parents, twice, parents)
		b.VMOVUPS(add(parents, row(x, i)), row(x, i))
		b.ADDQ(op.U32(links.typ.Size()), links.base)
	})
	finish()
}

func addProduct() {
	b.TEXT("addProduct", b.NOSPLIT, "func(to, a, b, c *float32, n int)")
	to, x, y, z, i := parameter("to"), parameter("a"), parameter("b"), parameter("c"), zero()
	eachVector(i, func() { b.VMOVUPS(add(mul(load(row(y, i)), row(z, i)), row(x, i)), row(to, i)) })
	finish()
}

func dot() {
	b.TEXT("dot", b.NOSPLIT, "func(lanes *byte, a, b *float32, n int)")
	lanes, x, y, i := op.Mem{Base: parameter("lanes")}, parameter("a"), parameter("b"), zero()
	sum := load(lanes)
	eachVector(i, func() { b.VADDPS(mul(load(row(x, i)), row(y, i)), sum, sum) })
	b.VMOVUPS(sum, lanes)
	finish()
}
