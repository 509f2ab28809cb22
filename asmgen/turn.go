package main

import (
	"fmt"

	b "github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/mote-engine/mote/internal/kernel"
)

func turn(dims int) {
	job := begin[kernel.TurnJob]("turn", dims, ", home *[4]float32) (found int, walled bool)")
	reach, atHome := judgeTurn(job, dims)
	p, found := loadPaths(job, dims), b.AllocLocal(8)
	q := probe{reach: reach, from: spill(job.splat("Probe.From")), to: spill(job.splat("Probe.To"))}
	for axis := range dims {
		q.pos, q.vel = append(q.pos, job.splat("Probe.Pos", axis)), append(q.vel, job.splat("Probe.Vel", axis))
	}
	b.MOVQ(op.I32(kernel.Unscanned), found)
	b.CMPL(atHome.As32(), op.U8(1<<dims-1))
	b.JNE(op.LabelRef("store"))
	out := job.pointer("Found")
	p.scanRound("round", job, q, job.field("Slot"), "store", func(bits, base reg.GPVirtual) {
		clearRow(bits, base, job.field("Slot"))
		clearRow(bits, base, job.field("Parted"))
		emitGroup(out, op.U32(0), base, bits)
	})
	b.MOVQ(groupsUsed(out, job, "Found"), found)

	b.Label("store")
	slot := b.GP64()
	b.MOVL(job.field("Slot"), slot.As32())
	for axis := range dims {
		b.VMOVSS(q.pos[axis].AsX(), row(p.pos[axis], slot))
		b.VMOVSS(q.vel[axis].AsX(), row(p.vel[axis], slot))
	}
	b.VMOVSS(reach.AsX(), row(p.reach, slot))
	finish(loadInt(found))
}

// judgeTurn is TurnJob.judge, with an axis in each lane. It stores the result walled,
// and returns the reach in every lane, and a bit for each axis on which the path stays at home.
func judgeTurn(job record, dims int) (reach vector, atHome reg.GPVirtual) {
	axes := func(path string) vector {
		v := b.YMM()
		b.VMOVSS(job.field(path, 0), v.AsX())
		for axis := 1; axis < dims; axis++ {
			b.VINSERTPS(op.U8(axis<<4), job.field(path, axis), v.AsX(), v.AsX())
		}
		return v
	}
	axisBits := func(mask vector) reg.GPVirtual {
		bits := laneBits(mask)
		b.ANDL(op.U8(1<<dims-1), bits.As32())
		return bits
	}
	pos, vel := axes("Probe.Pos"), axes("Probe.Vel")
	move := mul(vel, job.splat("Probe.To"))
	size := add(abs(pos), abs(move))
	for range dims - 1 {
		b.VHADDPS(size, size, size)
	}
	reach = add(mul(job.splat("Probe.Reach"), constant(kernel.TouchScale)), mul(splat(size.AsX()), constant(kernel.BlurScale)))
	start, end := add(pos, mul(vel, job.splat("Probe.From"))), add(pos, move)
	lo, hi := sub(lesser(start, end), reach), add(greater(start, end), reach)

	// These read past the fence's fields, into lanes that are ignored.
	unsafe := axisBits(or(below(lo, job.field("Fence.SafeMin")), above(hi, job.field("Fence.SafeMax"))))
	busy := axisBits(and(atMost(lo, job.field("Fence.BusyMax")), atLeast(hi, job.field("Fence.BusyMin"))))
	b.INCL(busy.As32())
	b.SHRL(op.U8(dims), busy.As32())
	b.ORL(unsafe.As32(), busy.As32())
	walled, err := b.Return("walled").Resolve()
	if err != nil {
		panic(err)
	}
	b.SETNE(walled.Addr)

	perCell, middle := job.splat("PerCell"), b.YMM()
	b.VMOVUPS(op.Mem{Base: b.Load(b.Param("home"), b.GP64())}, middle.AsX())
	cell := roundedDown(mul(middle, perCell))
	lo, hi = sub(mul(lo, perCell), cell), sub(mul(hi, perCell), cell)
	return reach, axisBits(and(atLeast(lo, constant(-kernel.HomeMargin)), atMost(hi, constant(1+kernel.HomeMargin))))
}

// scanRound is TurnJob.scanRound, but skips no row. It calls found with a bit for each
// of eight rows from base that meets, or goes to the label awkward.
func (p paths) scanRound(label string, job record, q probe, slot op.Mem, awkward string, found func(bits, base reg.GPVirtual)) {
	key := loadIndices(slot, 1)[0]
	b.MOVL(row(job.pointer("Keys"), key), key.As32())
	b.CMPB(op.Mem{Base: job.pointer("Awkward"), Index: key, Scale: 1}, op.U8(0))
	b.JNE(op.LabelRef(awkward))
	for run := range map[int]int{2: 3, 3: 9}[len(p.pos)] {
		cell := loadIndices(job.field("Offsets", run), 1)[0]
		b.ADDL(key.As32(), cell.As32())
		b.ANDL(job.field("Mask"), cell.As32())
		b.SHLQ(op.U8(2), cell)
		b.ADDQ(job.field("Start"), cell)
		base, left, again := loadIndices(op.Mem{Base: cell}, 1)[0], cell.As32(), fmt.Sprint(label, "run", run)
		b.MOVL(op.Mem{Base: cell, Disp: 3 * 4}, left)
		b.SUBL(base.As32(), left)
		b.Label(again)
		found(firstBits(laneBits(p.meets(q, base)), left), base)
		b.ADDL(op.U8(kernel.Lanes), base.As32())
		b.SUBL(op.U8(kernel.Lanes), left)
		b.JGT(op.LabelRef(again))
	}
}
