package main

import (
	"fmt"
	"reflect"

	b "github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/mote-engine/mote/internal/kernel"
)

func seclude(dims int) {
	job := begin[kernel.SecludeJob]("seclude", dims, ") (alone int)")
	blocks, chosen, count, next, kept := b.AllocLocal(8), b.AllocLocal(8), b.AllocLocal(8), b.AllocLocal(8), b.AllocLocal(8)
	b.MOVQ(job.pointer("Duets"), blocks)
	b.MOVQ(job.pointer("Chosen"), chosen)
	b.MOVQ(loadInt(job.length("Chosen")), count)
	b.MOVQ(op.U32(0), next)
	b.MOVQ(op.U32(0), kept)
	turn := record{job.pointer("Turn"), reflect.TypeFor[kernel.TurnJob]()}
	p, to := loadPaths(turn, dims), spill(turn.splat("Probe.To"))
	pair := func() op.Mem { return row(loadInt(chosen), loadInt(next)) }

	b.Label("pair")
	block, lane := b.GP64(), b.GP64()
	b.MOVL(pair(), lane.As32())
	b.MOVL(lane.As32(), block.As32())
	b.SHRL(op.U8(3), block.As32())
	b.ANDL(op.U8(kernel.Lanes-1), lane.As32())
	d := duets{record{block, reflect.TypeFor[kernel.Duets]()}}
	b.IMUL3Q(op.U32(uint32(d.typ.Size())), block, block)
	b.ADDQ(blocks, block)
	time := b.XMM()
	b.VMOVSD(d.field("Time").Idx(lane, 8), time)
	b.VCVTSD2SS(time, time, time)
	from := spill(splat(time))
	b.LEAQ(row(block, lane), block) // from here on, each field of 32 bits is the lane's
	met := b.AllocLocal(8)
	b.MOVL(op.U32(0), met)
	for side := range 2 {
		q := probe{reach: splat(d.ball(side, "After.Reach")), from: from, to: to}
		for axis := range dims {
			q.pos, q.vel = append(q.pos, splat(d.ball(side, "After.Pos", axis))), append(q.vel, splat(d.ball(side, "After.Vel", axis)))
		}
		p.scanRound(fmt.Sprint("side", side), turn, q, d.ball(side, "Slot"), "next", func(bits, _ reg.GPVirtual) {
			b.POPCNTL(bits.As32(), bits.As32())
			b.ADDL(bits.As32(), met)
		})
	}
	b.CMPL(met, op.U8(kernel.DuetMeetings))
	b.JNE(op.LabelRef("next"))
	for side := range 2 {
		slot := loadIndices(d.ball(side, "Slot"), 1)[0]
		for axis := range dims {
			b.MOVL(loadIndices(d.ball(side, "Chord.Vel", axis), 1)[0].As32(), row(p.vel[axis], slot))
		}
		b.MOVL(loadIndices(d.ball(side, "Chord.Reach"), 1)[0].As32(), row(p.reach, slot))
	}
	b.MOVL(loadIndices(pair(), 1)[0].As32(), row(loadInt(chosen), loadInt(kept)))
	b.INCQ(kept)
	b.Label("next")
	b.INCQ(next)
	b.CMPQ(loadInt(next), count)
	b.JLT(op.LabelRef("pair"))
	finish(loadInt(kept))
}
