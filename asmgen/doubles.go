package main

import (
	"fmt"
	"math"

	b "github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"

	"github.com/mote-engine/mote/internal/kernel"
)

// These work on float64 lanes, of which a vector has half as many.
var (
	addDouble, subDouble, mulDouble, divDouble = binary(b.VADDPD), binary(b.VSUBPD), binary(b.VMULPD), binary(b.VDIVPD)
	atMostDouble, aboveDouble, notAboveDouble  = doubleComparison(0x12), doubleComparison(0x1e), doubleComparison(0x0a)
)

const doubleLanes = kernel.Lanes / 2

func doubleComparison(predicate uint8) func(x vector, y op.Op) vector {
	return binary(func(ops ...op.Op) { b.VCMPPD(op.U8(predicate), ops[0], ops[1], ops[2]) })
}

func unary(instruction func(...op.Op), from op.Op) vector {
	result := b.YMM()
	instruction(from, result)
	return result
}

func splatDouble(from op.Op) vector { return unary(b.VBROADCASTSD, from) }

var doubleConstants = map[uint64]op.Mem{}

func doubleConstant(value float64) op.Mem {
	bits := math.Float64bits(value)
	if _, ok := doubleConstants[bits]; !ok {
		doubleConstants[bits] = b.GLOBL(fmt.Sprintf("doubles%016x", bits), b.RODATA|b.NOPTR)
		for lane := range doubleLanes {
			b.DATA(8*lane, op.U64(bits))
		}
	}
	return doubleConstants[bits]
}

func negate(x vector) vector {
	return binary(b.VXORPD)(x, doubleConstant(math.Copysign(0, -1)))
}

func storeNarrowed(x vector, to op.Mem) {
	narrow := b.XMM()
	b.VCVTPD2PSY(x, narrow)
	b.VMOVUPS(narrow, to)
}
