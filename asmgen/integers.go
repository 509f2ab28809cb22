package main

import (
	b "github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/mote-engine/mote/internal/kernel"
)

// loadIndices reads some rows of a column into registers. Doing that before any store
// keeps processors that do not speculate past a store from waiting at every row.
func loadIndices(first op.Mem, count int) (indices []reg.GPVirtual) {
	for k := range count {
		indices = append(indices, b.GP64())
		b.MOVL(first.Offset(4*k), indices[k].As32())
	}
	return indices
}

// firstBits keeps no more of a vector's bits than count.
func firstBits(bits reg.GPVirtual, count reg.Register) reg.GPVirtual {
	kept := b.GP32()
	b.MOVL(op.U32(kernel.Lanes), kept)
	b.CMPL(count, kept)
	b.CMOVLLT(count, kept)
	b.BZHIL(kept, bits.As32(), bits.As32())
	return bits
}

func loadInt(from op.Mem) reg.GPVirtual {
	r := b.GP64()
	b.MOVQ(from, r)
	return r
}

const intLess = 1

func lessInt(x vector, y op.Op) vector {
	result := newOpmask()
	b.VPCMPD(op.U8(intLess), y, x, result)
	return result
}

func lessUint(x vector, y op.Op) vector {
	result := newOpmask()
	b.VPCMPUD(op.U8(intLess), y, x, result)
	return result
}

var subInt = binary(b.VPSUBD)

func splatInt(from reg.GPVirtual) vector {
	v := b.ZMM()
	b.VPBROADCASTD(from.As32(), v)
	return v
}

var laneTables = map[string]op.Mem{}

// laneTable returns a read-only vector of integers.
func laneTable(name string, value func(lane int) int) op.Mem {
	if _, ok := laneTables[name]; !ok {
		laneTables[name] = b.GLOBL(name, b.RODATA|b.NOPTR)
		for lane := range kernel.WideLanes {
			b.DATA(4*lane, op.U32(uint32(value(lane))))
		}
	}
	return laneTables[name]
}

// counting returns each lane's number.
func counting() op.Mem { return laneTable("counting", func(lane int) int { return lane }) }
