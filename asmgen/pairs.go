package main

import (
	"fmt"

	b "github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/mote-engine/mote/internal/kernel"
)

// A pairing writes a PairJob, a ball at a time.
type pairing struct {
	paths
	job        record
	time, full op.Mem
	out, i     reg.GPVirtual
}

func beginPairing(name string, dims int) pairing {
	job := begin[kernel.PairJob](name, dims, ", first int) (found, next int)")
	p := pairing{job: job, paths: loadPaths(job, dims), time: spill(job.splat("Time")), out: job.pointer("Found"), full: b.AllocLocal(8), i: b.GP64()}
	limit := b.GP64()
	b.IMUL3Q(op.U8(uint8(groupSize)), job.field("Limit"), limit)
	b.ADDQ(p.out, limit)
	b.MOVQ(limit, p.full)
	b.Load(b.Param("first"), p.i)
	b.JMP(op.LabelRef("test"))
	return p
}

// finish goes back to a label while there are balls left.
func (p pairing) finish(label string) {
	b.Label("test")
	b.CMPQ(p.i, p.job.length("Keys"))
	b.JLT(op.LabelRef(label))
	b.Label("done")
	finish(groupsUsed(p.out, p.job, "Found"), p.i)
}

func (p pairing) probe() probe {
	q := probe{reach: splat(row(p.reach, p.i)), from: constant(0), to: p.time}
	for axis := range p.pos {
		q.pos, q.vel = append(q.pos, splat(row(p.pos[axis], p.i))), append(q.vel, splat(row(p.vel[axis], p.i)))
	}
	return q
}

// try finds the pairs of ball i and moves on to the next, unless Found is then full.
func (p pairing) try() {
	q := p.probe()
	for other := -1; other < map[int]int{2: 1, 3: 4}[len(p.pos)]; other++ {
		cell := p.job.pointer("Keys")
		b.MOVL(row(cell, p.i), cell.As32())
		base, end := b.GP64(), p.job.pointer("Start")
		if other < 0 {
			b.LEAQ(op.Mem{Base: p.i, Disp: 1}, base)
			b.MOVL(row(end, cell).Offset(2*4), end.As32())
		} else {
			p.otherRun(other, cell, base, end)
		}
		p.scanRun(fmt.Sprint("run", other+1), q, p.i.As32(), false, base, end, p.out)
	}
	b.INCQ(p.i)
	b.CMPQ(p.out, p.full)
	b.JCC(op.LabelRef("done"))
}

// otherRun finds the run in another row of cells. It takes a key in cell, and Start in end.
func (p pairing) otherRun(other int, cell, base, end reg.GPVirtual) {
	b.ADDL(p.job.field("Offsets", other), cell.As32())
	b.ANDL(p.job.field("Mask"), cell.As32())
	b.MOVL(row(end, cell), base.As32())
	b.MOVL(row(end, cell).Offset(3*4), end.As32())
}

func pairs(dims int) {
	p := beginPairing("pairs", dims)
	b.Label("ball")
	p.try()
	p.finish("ball")
}

// siftPairs is pairs in 2D, given boxes. It looks at those of 64 balls without a branch, and tries only the suspects.
func siftPairs() {
	p, suspects, first, end := beginPairing("siftPairs", 2), b.GP64(), b.AllocLocal(8), b.AllocLocal(8)
	b.Label("balls")
	b.MOVQ(p.i, first)
	b.ADDQ(op.U8(64), p.i)
	b.CMPQ(p.i, p.job.length("Keys"))
	b.CMOVQGT(p.job.length("Keys"), p.i)
	b.MOVQ(p.i, end)
	b.XORL(suspects.As32(), suspects.As32())
	boxes, signs := p.job.pointer("Boxes"), load(bitsConstant(0x80808080))
	swapHalves := load(bitsConstant(0x01000302))

	b.Label("look")
	b.DECQ(p.i)
	b.NEGL(p.suspect(boxes, swapHalves, signs).As32()) // sets the carry unless it is 0
	b.ADCQ(suspects, suspects)
	b.CMPQ(p.i, first)
	b.JGT(op.LabelRef("look"))

	b.Label("suspect")
	b.MOVQ(end, p.i)
	b.TESTQ(suspects, suspects)
	b.JZ(op.LabelRef("test"))
	b.TZCNTQ(suspects, p.i)
	b.ADDQ(first, p.i)
	b.BLSRQ(suspects, suspects)
	p.try()
	b.JMP(op.LabelRef("suspect"))
	p.finish("balls")
}

// suspect returns a number that is 0 only if the box of ball i overlaps none in its runs.
// The rows past their ends are too far off to be worth masking.
func (p pairing) suspect(boxes reg.Register, swapHalves, signs vector) reg.GPVirtual {
	cell, base, end, room := p.job.pointer("Keys"), b.GP64(), p.job.pointer("Start"), b.GP64()
	b.MOVL(row(cell, p.i), cell.As32())
	b.LEAQ(op.Mem{Base: p.i, Disp: 1 + kernel.Lanes}, room)
	b.SUBL(row(end, cell).Offset(2*4), room.As32())
	p.otherRun(0, cell, base, end)
	own := binary(b.VPSHUFB)(splat(row(boxes, p.i)), swapHalves)
	// A least bound plus the complement of a greatest is negative unless they leave a gap.
	overlaps := func(others op.Mem) vector {
		return binary(b.VPCMPEQD)(and(binary(b.VPADDB)(own, others), signs), signs)
	}
	bits := laneBits(or(overlaps(row(boxes, p.i).Offset(4)), overlaps(row(boxes, base))))
	b.ADDL(op.U8(kernel.Lanes), base.As32())
	b.SUBL(end.As32(), base.As32())
	b.ORL(base.As32(), room.As32()) // negative if either run is longer than a vector
	b.SHRL(op.U8(31), room.As32())
	b.ORL(room.As32(), bits.As32())
	return bits
}
