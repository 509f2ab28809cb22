package main

import (
	b "github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/mote-engine/mote/internal/kernel"
)

func parameter(name string) reg.Register { return b.Load(b.Param(name), b.GP64()) }

func residual(dims int) {
	job := begin[kernel.Stencil]("residual", dims, ", out, from, x *float32, n int)")
	out, from, x, diagonal := parameter("out"), parameter("from"), parameter("x"), job.pointer("Diagonal")
	i := zero()
	eachVector(i, func() {
		sum := sub(load(row(from, i)), mul(load(row(diagonal, i)), row(x, i)))
		for face := range 2 * dims {
			sum = add(sum, mul(gatherRows(x, job.pointer("Next", face), i), row(job.pointer("Weight", face), i)))
		}
		b.VMOVUPS(sum, row(out, i))
	})
	finish()
}

// gatherRows loads from[rows[i + lane]] into each lane, by broadcasts and blends, which need no shuffle unit.
func gatherRows(from, rows, i reg.Register) (v vector) {
	for lane := range kernel.Lanes {
		index := b.GP64()
		b.MOVL(row(rows, i).Offset(4*lane), index.As32())
		if one := splat(row(from, index)); lane == 0 {
			v = one
		} else {
			b.VBLENDPS(op.U8(1<<lane), one, v, v)
		}
	}
	return v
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
