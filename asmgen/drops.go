package main

import (
	"reflect"

	b "github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/mote-engine/mote/internal/kernel"
)

func liquid(dims int) {
	locate(dims)
	spread(dims)
	carryDrops(dims)
}

// A dropRow is one row of a kernel.Drops, or eight from it on.
type dropRow struct {
	record
	i reg.GPVirtual
}

func firstDrop(job record) dropRow {
	return dropRow{record{job.pointer("Drops"), reflect.TypeFor[kernel.Drops]()}, zero()}
}

func (d dropRow) at(path string, element ...int) op.Mem { return d.field(path, element...).Idx(d.i, 4) }

// shifted applies a shift instruction.
func shifted(instruction func(...op.Op), x vector, bits uint8) vector {
	return binary(instruction)(x, op.U8(bits))
}

// cornerCell returns the number of the cell at some corner from a drop's home.
func cornerCell(corners, home reg.Register, corner int) reg.GPVirtual {
	cell := b.GP64()
	b.MOVQ(home, cell)
	if corner != 0 {
		b.XORQ(op.U8(corner), cell)
	}
	b.MOVL(row(corners, cell), cell.As32())
	return cell
}

// cellShift turns the number of a kernel.Deposit or a kernel.Flow into its offset.
const cellShift = 6

func locate(dims int) {
	job := begin[kernel.LocateJob]("locate", dims, ", n int)")
	pos, vel, tiles, d := job.columns("Pos", dims), job.columns("Vel", dims), job.pointer("Tiles"), firstDrop(job)
	tileColumn, bits := int(reflect.TypeOf(kernel.LocateJob{}.Tiles).Elem().Elem().Size()), kernel.TileBits(dims)
	subInt, andNot, exceeds := binary(b.VPSUBD), binary(b.VANDNPS), binary(b.VPCMPGTD)
	eachVector(d.i, func() {
		var home vector
		first := uint8(dims)
		for axis := range dims {
			v := add(mul(load(row(vel[axis], d.i)), job.splat("Keep")), job.splat("Gain", axis))
			b.VMOVUPS(v, d.at("Velocity", axis))
			place := mul(sub(load(row(pos[axis], d.i)), job.splat("Origin", axis)), job.splat("PerSize", axis))
			adrift := or(or(notAtLeast(place, job.splat("Least", axis)), notAtMost(place, job.splat("Most", axis))), notAtMost(abs(v), job.splat("Fastest")))
			place = andNot(adrift, place)

			half, cell := b.YMM(), b.YMM()
			b.VROUNDPS(op.U8(9), add(place, place), half) // down
			b.VCVTTPS2DQ(half, half)
			b.VCVTDQ2PS(shifted(b.VPSRAD, half, 1), cell)
			b.VMOVUPS(sub(place, cell), d.at("Through", axis))

			halves := job.splat("Halves", axis)
			half = subInt(half, bitsConstant(1))
			half = addInt(half, and(halves, shifted(b.VPSRAD, half, 31)))
			half = subInt(half, andNot(exceeds(halves, half), halves))
			corner := shifted(b.VPSLLD, and(half, bitsConstant(1)), uint8(axis))
			spot := shifted(b.VPSLLD, and(half, bitsConstant(2<<bits[axis]-2)), first-1)
			home, first = fold(or, home, or(adrift, or(corner, spot))), first+bits[axis]
			b.VMOVUPS(shifted(b.VPSRAD, half, 1+bits[axis]), row(tiles, d.i).Offset(axis*tileColumn))
		}
		b.VMOVUPS(home, d.at("Home"))
	})
	finish()
}

func parameter(name string) reg.Register { return b.Load(b.Param(name), b.GP64()) }
