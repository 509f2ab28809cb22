package main

import (
	"reflect"

	b "github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/mote-engine/mote/internal/kernel"
)

// Spread takes one drop at a time, since drops share cells. A vector is the four numbers that go into one place.

// short is binary for vectors of four lanes.
func short(instruction func(...op.Op)) func(x vector, y op.Op) vector {
	return func(x vector, y op.Op) vector {
		result := b.XMM()
		instruction(y, x, result)
		return result
	}
}

var shortAdd, shortSub, shortMul, shortAnd = short(b.VADDPS), short(b.VSUBPS), short(b.VMULPS), short(b.VANDPS)

func shortSplat(from op.Mem) vector {
	v := b.XMM()
	b.VBROADCASTSS(from, v)
	return v
}

// shortBlend returns y in the lanes whose bits are set, and x in the others.
func shortBlend(x vector, y op.Op, lanes uint8) vector {
	v := b.XMM()
	b.VBLENDPS(op.U8(lanes), y, x, v)
	return v
}

func spread(dims int) {
	job := begin[kernel.SpreadJob]("spread", dims, ", n int)")
	corners, deposits, pressure, d := job.pointer("Corners"), job.pointer("Deposits"), job.pointer("Pressure"), firstDrop(job)
	n, first, home, next := parameter("n"), b.GP32(), b.GP64(), b.GP64()
	b.MOVL(job.field("First"), first)
	one, firsts := shortSplat(constant(1)), shortSplat(job.field("First"))
	lasts := short(b.VPSUBD)(shortSplat(job.field("Count")), bitsConstant(1))
	// These multiply a drop's volume, volume, mass and volume; but the pressure takes the place of the second.
	factors := shortMul(shortBlend(one, shortSplat(job.field("Viscosity")), 0b1000), shortBlend(one, shortSplat(job.field("Mixed")), 0b1100))

	b.MOVL(d.at("Home"), next.As32())
	b.Label("drop")
	b.MOVQ(next, home)
	b.MOVL(d.at("Home").Offset(4), next.As32()) // early, since a load may wait for the addresses of the stores before it
	weights := func(axis int) [2]vector {
		far := shortAnd(shortSub(shortSplat(d.at("Through", axis)), constant(0.5)), bitsConstant(1<<31-1))
		return [2]vector{shortSub(one, far), far}
	}
	faceShare := func(axis int) vector {
		through, mass := shortSplat(d.at("Through", axis)), shortSplat(d.at("Mass"))
		return shortMul(shortBlend(mass, shortMul(shortSplat(d.at("Velocity", axis)), mass), 0b1010), shortBlend(shortSub(one, through), through, 0b1100))
	}
	for layer := range dims - 1 {
		skip := []string{"nearDone", "farDone"}[layer]
		node, owned := b.GP64(), b.GP32()
		b.MOVQ(home, node)
		b.XORQ(op.U8(layer<<2), node)
		b.ANDQ(op.I8(-4), node)
		numbers := b.XMM()
		b.VMOVDQU(row(corners, node), numbers)
		numbers = short(b.VPSUBD)(numbers, firsts)
		b.VMOVMSKPS(short(b.VPCMPEQD)(short(b.VPMINUD)(numbers, lasts), numbers), owned)
		b.TESTL(owned, owned)
		b.JZ(op.LabelRef(skip))

		var cells [4]reg.GPVirtual
		for corner := range cells {
			cells[corner] = cornerCell(corners, home, layer<<2|corner)
			relative := b.GP32()
			b.MOVL(cells[corner].As32(), relative)
			b.SUBL(first, relative)
			b.CMPL(relative, job.field("Count"))
			b.CMOVLCC(job.field("Spare"), cells[corner].As32())
			b.SHLQ(op.U8(cellShift), cells[corner])
		}
		// addTo adds a share to a field of some corners, each with its weight.
		addTo := func(share vector, weights [2]vector, near, far int, path string, element ...int) {
			for k, corner := range []int{near, far} {
				sum := record{deposits, reflect.TypeFor[kernel.Deposit]()}.field(path, element...).Idx(cells[corner], 1)
				b.VMOVUPS(shortAdd(shortMul(share, weights[k]), sum), sum)
			}
		}
		x, y := weights(0), weights(1)
		inLayer := func(share vector) vector { return share }
		if dims == 3 {
			z := weights(2)[layer]
			inLayer = func(share vector) vector { return shortMul(share, z) }
		}
		addTo(inLayer(faceShare(0)), y, 0, 2, "Faces", 0)
		addTo(inLayer(faceShare(1)), x, 0, 1, "Faces", 1)
		if dims == 3 && layer == 0 {
			share := faceShare(2)
			addTo(shortMul(share, y[0]), x, 0, 1, "Faces", 2)
			addTo(shortMul(share, y[1]), x, 2, 3, "Faces", 2)
		}
		amounts := shortBlend(shortSplat(d.at("Volume")), shortSplat(d.at("Mass")), 0b0100)
		content := inLayer(shortMul(amounts, shortBlend(factors, shortSplat(row(pressure, d.i)), 0b0010)))
		addTo(shortMul(content, y[0]), x, 0, 1, "Volume")
		addTo(shortMul(content, y[1]), x, 2, 3, "Volume")
		b.Label(skip)
	}
	b.INCQ(d.i)
	b.CMPQ(d.i, n)
	b.JLT(op.LabelRef("drop"))
	finish()
}
