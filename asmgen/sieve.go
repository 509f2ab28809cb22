package main

import (
	b "github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/mote-engine/mote/internal/kernel"
)

// A sieve rules out rows of a window, more cheaply than Paths.Meets can.
type sieve struct {
	rows int // the most that it takes for a lane at once
	// keep is given a bit for each row from at on, in the window from first. It clears some.
	keep func(bits vector, first reg.GPVirtual, at vector) vector
}

var everyRow = sieve{window, func(bits vector, _ reg.GPVirtual, _ vector) vector { return bits }}

// unitsPerCell is the grain of a box. Balls at home in neighbouring cells span less than
// four cells, so a signed byte holds the difference of any two of their bounds.
const unitsPerCell = 32

// boxes writes a box round each path as four bytes: the least x and y, and the complements of the greatest.
func boxes() {
	job := begin[kernel.PairJob]("boxes", 2, ", n int)")
	p, out, i := loadPaths(job, 2), job.pointer("Boxes"), zero()
	halfTime, perUnit := mul(job.splat("Time"), constant(0.5)), mul(job.splat("PerCell"), constant(unitsPerCell))
	eachVector(i, func() {
		box := load(bitsConstant(0xffff0000))
		for axis := range 2 {
			move := mul(halfTime, row(p.vel[axis], i))
			middle, half := add(move, row(p.pos[axis], i)), add(abs(move), row(p.reach, i))
			for side, bound := range []vector{sub(middle, half), add(middle, half)} {
				shift, units := 8*(axis+2*side), newVector()
				b.VCVTPS2DQ(mul(bound, perUnit), units)
				b.VPSLLD(op.U8(shift), units, units)
				if wide {
					const xorWithAnd = 0x78
					b.VPTERNLOGD(op.U8(xorWithAnd), bitsConstant(0xff<<shift), units, box)
				} else {
					b.VPXOR(and(units, bitsConstant(0xff<<shift)), box, box)
				}
			}
		}
		b.VMOVUPS(box, row(out, i))
	})
	finish()
}

// boxSieve keeps the rows whose boxes overlap those of the sixteen balls from i.
// It takes as many as a run seldom passes, with a ball to a cell.
func boxSieve(job record, i reg.GPVirtual, ownRow bool) sieve {
	rows := map[bool]int{true: 5, false: 8}[ownRow]
	return sieve{rows, func(bits vector, first reg.GPVirtual, at vector) vector {
		// With its halves swapped and complemented, no byte of a box is less than an overlapping one's.
		boxes, own, kept := job.pointer("Boxes"), b.ZMM(), load(constant(0))
		b.VPROLD(op.U8(16), row(boxes, i), own)
		b.VPXORD(bitsConstant(1<<32-1), own, own)
		halves, signs := [2]op.Op{load(row(boxes, first)), load(row(boxes, first).Offset(4 * kernel.WideLanes))}, load(bitsConstant(0x80808080))
		for k := range rows {
			overlaps := newOpmask()
			b.VPTESTNMD(signs, binary(b.VPSUBB)(own, permuted(halves, addInt(at, bitsConstant(uint32(k))))), overlaps)
			b.VPORD(bitsConstant(1<<k), kept, overlaps, kept)
		}
		return and(bits, kept)
	}}
}
