package main

import (
	"reflect"

	b "github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/kernel"
)

// A sampler is the code that mixes the flows round eight drops.
//
// It mixes the corners along the first axis before it transposes them, which halves the shuffles.
// Until then a vector holds four numbers of drop k, and four of drop k + 4.
type sampler struct {
	flows   record
	offsets op.Mem       // in flows, of each corner of each drop
	weights [3][2]op.Mem // of the home and the next cell, along each axis
}

func (s *sampler) offset(corner, lane int) op.Mem {
	return s.offsets.Offset(8 * (corner*kernel.Lanes + lane))
}

// mixed returns four numbers from a field of the flow, mixed between a corner and the next along an axis.
func (s *sampler) mixed(corner, axis, numbers int, path string, element ...int) [4]vector {
	var rows [4]vector
	for k := range rows {
		for end := range 2 {
			place := func(lane int) op.Mem {
				offset := b.GP64()
				b.MOVQ(s.offset(corner|end<<axis, lane), offset)
				return s.flows.field(path, element...).Idx(offset, 1)
			}
			pair, weight := b.YMM(), b.YMM()
			b.VBROADCASTF128(place(k), pair)
			b.VINSERTF128(op.U8(1), place(k+4), pair, pair)
			b.VPERMILPS(op.U8(0x55*k), s.weights[axis][end], weight)
			rows[k] = fold(add, rows[k], mul(pair, weight))
		}
	}
	return transpose(rows, numbers)
}

// mixTwo mixes two pairs of numbers.
func mixTwo(near, far []vector, weights [2]op.Mem) []vector {
	return []vector{add(mul(near[0], weights[0]), mul(far[0], weights[1])), add(mul(near[1], weights[0]), mul(far[1], weights[1]))}
}

// faces returns the kick and the travel along an axis.
func (s *sampler) faces(d dropRow, dims, axis int) []vector {
	others := [3][2]int{{1, 2}, {0, 2}, {0, 1}}[axis]
	through := [2]op.Mem{spill(sub(load(constant(1)), d.at("Through", axis))), d.at("Through", axis)}
	across := func(corner int) []vector {
		numbers := s.mixed(corner, others[0], 4, "Faces", axis)
		return mixTwo(numbers[:2], numbers[2:], through)
	}
	if dims == 2 {
		return across(0)
	}
	return mixTwo(across(0), across(1<<others[1]), s.weights[others[1]])
}

// content returns the pressure and the reach.
func (s *sampler) content(dims int) []vector {
	layer := func(corner int) []vector {
		near, far := s.mixed(corner, 0, 2, "Pressure"), s.mixed(corner|2, 0, 2, "Pressure")
		return mixTwo(near[:], far[:], s.weights[1])
	}
	if dims == 2 {
		return layer(0)
	}
	return mixTwo(layer(0), layer(4), s.weights[2])
}

func carryDrops(dims int) {
	job := begin[kernel.CarryJob]("carry", dims, ", n int)")
	corners, d, stopped := job.pointer("Corners"), firstDrop(job), b.GP64()
	s := sampler{flows: record{job.pointer("Flows"), reflect.TypeFor[kernel.Flow]()}, offsets: b.AllocLocal(8 * kernel.Lanes << dims)}
	b.LEAQ(job.field("Stopped"), stopped)
	eachVector(d.i, func() {
		for lane := range kernel.Lanes {
			home := b.GP64()
			b.MOVL(d.at("Home").Offset(4*lane), home.As32())
			for corner := range 1 << dims {
				cell := cornerCell(corners, home, corner)
				b.SHLQ(op.U8(cellShift), cell)
				b.MOVQ(cell, s.offset(corner, lane))
			}
		}
		for axis := range dims {
			far := abs(sub(load(d.at("Through", axis)), constant(0.5)))
			s.weights[axis] = [2]op.Mem{spill(sub(load(constant(1)), far)), spill(far)}
		}
		var pos, vel [3]op.Mem
		var square, stop vector
		for axis := range dims {
			flow := s.faces(d, dims, axis)
			v, p := add(mul(load(d.at("Velocity", axis)), job.splat("Keep")), flow[0]), add(flow[1], row(job.pointer("Pos", axis), d.i))
			outside := or(notAtLeast(p, job.splat("Fence.SafeMin", axis)), notAtMost(p, job.splat("Fence.SafeMax", axis)))
			square, stop = fold(add, square, mul(flow[1], flow[1])), fold(or, stop, or(outside, notAtMost(abs(v), constant(fmath.Limit))))
			pos[axis], vel[axis] = spill(p), spill(v)
		}
		content := s.content(dims)
		stop = or(stop, notAtLeast(mul(abs(content[1]), content[1]), square))

		set := func(column reg.Register, value vector) {
			b.VMOVUPS(choose(stop, row(column, d.i), value), row(column, d.i))
		}
		for axis := range dims {
			set(job.pointer("Pos", axis), load(pos[axis]))
			set(job.pointer("Vel", axis), load(vel[axis]))
		}
		set(job.pointer("Pressure"), content[0])
		b.MOVB(laneBits(stop).As8(), op.Mem{Base: stopped})
		b.INCQ(stopped)
	})
	finish()
}
