package main

import (
	"reflect"
	"slices"

	b "github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/mote-engine/mote/internal/kernel"
)

// paths is a kernel.Paths, a column to a register.
type paths struct {
	pos, vel []reg.Register
	reach    reg.Register
}

func loadPaths(job record, dims int) paths {
	p := record{job.pointer("Paths"), reflect.TypeFor[kernel.Paths]()}
	return paths{p.columns("Pos", dims), p.columns("Vel", dims), p.pointer("Reach")}
}

func (p paths) columns() []reg.Register { return append(slices.Concat(p.pos, p.vel), p.reach) }

// probe is a kernel.Probe, each number in every lane.
type probe struct {
	pos, vel []vector
	reach    vector
	from, to op.Op
}

// meets is Paths.Meets for the eight rows from base.
func (p paths) meets(q probe, base reg.Register) vector {
	return p.meetsRows(q, func(column reg.Register) op.Op { return row(column, base) })
}

// meetsRows is Paths.Meets for the rows that pick takes from each column.
func (p paths) meetsRows(q probe, pick func(column reg.Register) op.Op) vector {
	var d, v [3]vector
	var closing, speed, distance vector
	for axis := range p.pos {
		d[axis], v[axis] = sub(q.pos[axis], pick(p.pos[axis])), sub(q.vel[axis], pick(p.vel[axis]))
		closing, speed = fold(add, closing, mul(d[axis], v[axis])), fold(add, speed, mul(v[axis], v[axis]))
	}
	t := lesser(greater(div(closing, sub(load(constant(-kernel.Still)), speed)), q.from), q.to)
	for axis := range p.pos {
		nearest := add(d[axis], mul(v[axis], t))
		distance = fold(add, distance, mul(nearest, nearest))
	}
	reach := add(q.reach, pick(p.reach))
	return atMost(distance, mul(reach, reach))
}

// scanRun is Paths.scanRun, for the rows from base up to end; it destroys both.
// An empty run goes round once too: most runs fit one vector, so the loop's branch is predictable.
func (p paths) scanRun(label string, q probe, with op.Op, mayHoldWith bool, base, end, out reg.GPVirtual) {
	b.SUBL(base.As32(), end.As32())
	left := end.As32()
	b.Label(label)
	bits := firstBits(laneBits(p.meets(q, base)), left)
	if mayHoldWith {
		clearRow(bits, base, with)
		with = op.U32(0)
	}
	emitGroup(out, with, base, bits)
	b.ADDL(op.U8(kernel.Lanes), base.As32())
	b.SUBL(op.U8(kernel.Lanes), left)
	b.JGT(op.LabelRef(label))
}

func scan(dims int) {
	job := begin[kernel.ScanJob]("scan", dims, ") (found int)")
	p := loadPaths(job, dims)
	q := probe{reach: job.splat("Probe.Reach"), from: spill(job.splat("Probe.From")), to: spill(job.splat("Probe.To"))}
	for axis := range dims {
		q.pos, q.vel = append(q.pos, job.splat("Probe.Pos", axis)), append(q.vel, job.splat("Probe.Vel", axis))
	}
	out, next := job.pointer("Found"), b.AllocLocal(8)
	b.MOVQ(op.U32(0), next)
	b.Label("runs")
	run := record{job.pointer("Runs"), reflect.TypeFor[kernel.Run]()}
	index := b.GP64()
	b.MOVQ(next, index)
	b.LEAQ(op.Mem{Base: run.base, Index: index, Scale: uint8(run.typ.Size())}, run.base)
	base, end := b.GP64(), b.GP64()
	b.MOVL(run.field("From"), base.As32())
	b.MOVL(run.field("To"), end.As32())
	p.scanRun("run", q, job.field("Skip"), true, base, end, out)
	b.MOVQ(next, index)
	b.INCQ(index)
	b.MOVQ(index, next)
	b.CMPQ(index, job.length("Runs"))
	b.JLT(op.LabelRef("runs"))
	finish(groupsUsed(out, job, "Found"))
}

// clearRow clears a row's bit among those of the eight rows from base, if it is one of them.
func clearRow(bits, base reg.GPVirtual, row op.Op) {
	lane := b.GP32()
	b.MOVL(row, lane)
	b.SUBL(base.As32(), lane)
	b.CMPL(lane, op.U8(kernel.Lanes))
	b.CMOVLCC(bitsConstant(kernel.Lanes), lane)
	b.BTRL(lane, bits.As32())
}
