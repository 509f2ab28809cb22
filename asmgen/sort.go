package main

import (
	b "github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/mote-engine/mote/internal/kernel"
)

func tally() {
	b.TEXT("tally", b.NOSPLIT, "func(counts *int32, keys *uint32, n int)")
	counts, keys, i := b.Load(b.Param("counts"), b.GP64()), b.Load(b.Param("keys"), b.GP64()), zero()
	eachVector(i, func() {
		for _, key := range loadIndices(row(keys, i), kernel.Lanes) {
			b.INCL(row(counts, key))
		}
	})
	b.RET()
}

func accumulate() {
	b.TEXT("accumulate", b.NOSPLIT, "func(counts *int32, n int) (sum int32)")
	counts, i := b.Load(b.Param("counts"), b.GP64()), zero()
	before, last := load(constant(0)), load(bitsConstant(kernel.Lanes-1))
	eachVector(i, func() {
		own, shifted := load(row(counts, i)), b.YMM()
		sums := own
		for _, bytes := range []op.U8{4, 8} {
			b.VPSLLDQ(bytes, sums, shifted)
			sums = addInt(sums, shifted)
		}
		const lastOfHalf, lowHalfUp = 0xff, 0x08
		b.VPSHUFD(op.U8(lastOfHalf), sums, shifted)
		b.VPERM2I128(op.U8(lowHalfUp), shifted, shifted, shifted)
		sums = addInt(sums, shifted)
		b.VMOVUPS(addInt(binary(b.VPSUBD)(sums, own), before), row(counts, i))
		b.VPERMD(sums, last, sums)
		b.VPADDD(sums, before, before)
	})
	sum := b.GP32()
	b.VMOVD(before.AsX(), sum)
	finish(sum)
}

func deal() {
	b.TEXT("deal", b.NOSPLIT, "func(rows, next *int32, sorted, keys *uint32, first, n int)")
	rows, next := b.Load(b.Param("rows"), b.GP64()), b.Load(b.Param("next"), b.GP64())
	keys, number, i := b.Load(b.Param("keys"), b.GP64()), b.Load(b.Param("first"), b.GP64()).(reg.GPVirtual), zero()
	sorted := b.Load(b.Param("sorted"), b.GP64())
	eachVector(i, func() {
		const together = 4
		for first := 0; first < kernel.Lanes; first += together {
			var slots [together]reg.GPVirtual
			some := loadIndices(row(keys, i).Offset(4*first), together)
			for k, key := range some {
				slots[k] = loadIndices(row(next, key), 1)[0]
				b.INCL(row(next, key))
			}
			for k, slot := range slots {
				b.MOVL(number.As32(), row(rows, slot))
				b.MOVL(some[k].As32(), row(sorted, slot))
				b.INCL(number.As32())
			}
		}
	})
	b.RET()
}

// copyRows copies the rows of a column that some registers name. Gather
// instructions are slower than this on many processors.
func copyRows(column reg.Register, indices []reg.GPVirtual, to op.Mem) {
	for k := 0; k < len(indices); k += 4 {
		four := b.XMM()
		b.VMOVSS(row(column, indices[k]), four)
		for lane := 1; lane < 4; lane++ {
			b.VINSERTPS(op.U8(lane<<4), row(column, indices[k+lane]), four, four)
		}
		b.VMOVUPS(four, to.Offset(4*k))
	}
}

func gatherPaths(dims int) {
	job := begin[kernel.GatherJob]("gatherPaths", dims, ", n int)")
	rows, i := job.pointer("Rows"), zero()
	eachVector(i, func() {
		indices := loadIndices(row(rows, i), kernel.Lanes)
		column := func(name string, element ...int) {
			copyRows(job.pointer("From."+name, element...), indices, row(job.pointer("To."+name, element...), i))
		}
		for axis := range dims {
			column("Pos", axis)
			column("Vel", axis)
		}
		column("Reach")
	})
	finish()
}
