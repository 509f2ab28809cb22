package main

import (
	"fmt"

	b "github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/mote-engine/mote/internal/kernel"
)

// window is how many rows one permute can choose from.
const window = 2 * kernel.WideLanes

// pairsAbreast does a PairJob with a ball in each lane. The runs of sixteen neighbouring
// balls nearly coincide, so a window of rows is loaded once, and each lane walks its own run
// through it. If the next sixteen might not fit in Found, it stops before them.
func pairsAbreast(dims int, sifted bool) {
	job := begin[kernel.PairJob](map[bool]string{false: "pairs", true: "siftPairs"}[sifted], dims, ", first int) (found, next int)")
	p, out, kept, full := loadPaths(job, dims), job.pointer("Found"), b.AllocLocal(8), b.AllocLocal(8)
	time, limit, i := spill(job.splat("Time")), b.GP64(), b.GP64()
	b.IMUL3Q(op.U8(uint8(groupSize)), job.field("Limit"), limit)
	b.ADDQ(out, limit)
	b.MOVQ(limit, full)
	b.Load(b.Param("first"), i)
	b.JMP(op.LabelRef("test"))

	b.Label("balls")
	q := probe{reach: load(row(p.reach, i)), from: constant(0), to: time}
	for axis := range dims {
		q.pos, q.vel = append(q.pos, load(row(p.pos[axis], i))), append(q.vel, load(row(p.vel[axis], i)))
	}
	with := func() vector { return addInt(splatInt(i), counting()) }
	for other := -1; other < map[int]int{2: 1, 3: 4}[dims]; other++ {
		var from, to vector
		keys := load(row(job.pointer("Keys"), i))
		if label := fmt.Sprint("starts", other+1); other < 0 {
			from, to = addInt(with(), bitsConstant(1)), lookUpStarts(label, job, keys, 2)[0]
		} else {
			starts := lookUpStarts(label, job, and(addInt(keys, job.splat("Offsets", other)), job.splat("Mask")), 0, 3)
			from, to = starts[0], starts[1]
		}
		sieve := everyRow
		if sifted {
			sieve = boxSieve(job, i, other < 0)
		}
		p.walkRuns(fmt.Sprint(other+1), q, from, to, sieve, func(base, hits vector) {
			b.CMPQ(out, full)
			b.JCC(op.LabelRef("done"))
			emitGroups(fmt.Sprint("emitted", other+1), out, with(), base, hits)
		})
	}
	b.ADDQ(op.U8(kernel.WideLanes), i)
	b.Label("test")
	b.MOVQ(out, kept)
	end := b.GP64()
	b.LEAQ(op.Mem{Base: i, Disp: kernel.WideLanes}, end)
	b.CMPQ(end, job.length("Keys"))
	b.JLE(op.LabelRef("balls"))
	b.Label("done")
	b.MOVQ(kept, out)
	finish(groupsUsed(out, job, "Found"), i)
}

// walkRuns tries each lane's probe against the rows from its from up to its to, a window at a
// time. After each it calls emit, with a bit in hits for every row from base on that meets.
func (p paths) walkRuns(label string, q probe, from, to vector, sieve sieve, emit func(base, hits vector)) {
	waiting := lessInt(from, to)
	b.Label("window" + label)
	// The window starts where the first lane that has rows left stands.
	firsts, first := b.ZMM(), b.GP64()
	b.VPCOMPRESSD_Z(from, waiting, firsts)
	b.VMOVD(firsts.AsX(), first.As32())
	b.VPBROADCASTD(firsts.AsX(), firsts)
	// A lane that stands before the window wraps round to far past it.
	at, count := subInt(from, firsts), b.ZMM()
	end := binary(b.VPMINUD)(subInt(to, firsts), bitsConstant(window))
	b.VPMINUD_Z(bitsConstant(uint32(sieve.rows)), subInt(end, at), and(lessUint(at, end), waiting), count)
	base, hits := spill(from), load(constant(0))
	b.VPADDD(count, from, from)
	untried := sieve.keep(subInt(binary(b.VPSLLVD)(load(bitsConstant(1)), count), bitsConstant(1)), first, at)
	halves := map[reg.Register][2]op.Op{}
	for _, column := range p.columns() {
		lower, upper := load(row(column, first)), row(column, first).Offset(4*kernel.WideLanes)
		if halves[column] = [2]op.Op{lower, upper}; len(p.pos) == 2 { // 3D has no registers to spare
			halves[column] = [2]op.Op{lower, load(upper)}
		}
	}
	topmost := addInt(at, bitsConstant(31))

	b.Label("row" + label)
	zeros, left := b.ZMM(), newOpmask()
	b.VPLZCNTD(untried, zeros)
	bit, rows := binary(b.VPSRLVD)(load(bitsConstant(1<<31)), zeros), subInt(topmost, zeros)
	b.VPXORD(bit, untried, untried)
	b.VPTESTMD(untried, untried, left)
	b.VPORD(bit, hits, p.meetsRows(q, func(column reg.Register) op.Op { return permuted(halves[column], rows) }), hits)
	b.KORTESTW(left, left)
	b.JNZ(op.LabelRef("row" + label))

	emit(load(base), hits)
	b.VPCMPD(op.U8(intLess), to, from, waiting)
	b.KORTESTW(waiting, waiting)
	b.JNZ(op.LabelRef("window" + label))
}

// permuted returns some rows of a window.
func permuted(halves [2]op.Op, rows vector) vector {
	picked := b.ZMM()
	b.VMOVAPS(rows, picked)
	b.VPERMI2PS(halves[1], halves[0], picked)
	return picked
}

// emitGroups is emitGroup for every lane. It may write past those that it keeps.
func emitGroups(label string, out reg.GPVirtual, with, base, masks vector) {
	some := newOpmask()
	b.VPTESTMD(masks, masks, some)
	var packed [3]vector
	for field, values := range []vector{with, base, masks} {
		packed[field] = b.ZMM()
		b.VPCOMPRESSD_Z(values, some, packed[field])
	}
	count := laneBits(some)
	b.POPCNTL(count.As32(), count.As32())
	for part := range packed {
		if part == 1 {
			b.CMPL(count.As32(), op.U8(kernel.WideLanes/3))
			b.JLE(op.LabelRef(label))
		}
		// Word k of the output is field k%3 of group k/3.
		word := func(lane int) int { return part*kernel.WideLanes + lane }
		order := laneTable(fmt.Sprint("groupOrder", part), func(lane int) int { return word(lane)/3 + word(lane)%3%2*kernel.WideLanes })
		isMask := laneTable(fmt.Sprint("groupMasks", part), func(lane int) int {
			if word(lane)%3 == 2 {
				return kernel.WideLanes + word(lane)/3
			}
			return lane
		})
		words := load(order)
		b.VPERMI2D(packed[1], packed[0], words)
		b.VPERMT2D(packed[2], load(isMask), words)
		b.VMOVUPS(words, op.Mem{Base: out, Disp: 4 * word(0)})
	}
	b.Label(label)
	b.IMUL3Q(op.U8(uint8(groupSize)), count, count)
	b.ADDQ(count, out)
}

// lookUpStarts returns the job's Start at each of some steps ahead of some keys.
// The keys mostly lie within two windows of the first, and permutes beat gathers.
func lookUpStarts(label string, job record, keys vector, steps ...int) (starts []vector) {
	table, first := job.pointer("Start"), b.GP64()
	b.VMOVD(keys.AsX(), first.As32())
	within := subInt(keys, splatInt(first))
	near, second := lessUint(within, bitsConstant(2*window)), newOpmask()
	for range steps {
		starts = append(starts, load(constant(0)))
	}
	b.KORTESTW(near, near)
	b.JCC(op.LabelRef(label + "far"))
	b.VPTESTMD(bitsConstant(window), within, second)
	for k, step := range steps {
		var picked [2]vector
		for half := range picked {
			at := row(table, first).Offset(4 * (step + half*window))
			picked[half] = load(at)
			b.VPERMT2D(at.Offset(4*kernel.WideLanes), within, picked[half])
		}
		b.VPBLENDMD(picked[1], picked[0], second, starts[k])
	}
	b.JMP(op.LabelRef(label))
	b.Label(label + "far")
	for k, step := range steps {
		all := newOpmask()
		b.KXNORW(near, near, all)
		b.VPGATHERDD(row(table, keys).Offset(4*step), all, starts[k])
	}
	b.Label(label)
	return starts
}
