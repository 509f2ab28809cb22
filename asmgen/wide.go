package main

import (
	b "github.com/mmcloughlin/avo/build"
	op "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"

	"github.com/mote-engine/mote/internal/kernel"
)

// wide is set while AVX-512 is being written. The helpers then work on sixteen
// lanes, comparisons give opmasks, and a function's name ends in Wide.
var wide bool

func widthName(name string) string {
	if wide {
		return name + "Wide"
	}
	return name
}

func lanes() int {
	if wide {
		return kernel.WideLanes
	}
	return kernel.Lanes
}

func newVector() vector {
	if wide {
		return b.ZMM()
	}
	return b.YMM()
}

// An opmask passes for a vector, so that one text serves both widths.
type opmask struct {
	reg.OpmaskVirtual
	reg.Vec
}

func newOpmask() vector { return opmask{OpmaskVirtual: b.K()} }

// newMask returns a register for the result of a comparison.
func newMask() vector {
	if wide {
		return newOpmask()
	}
	return b.YMM()
}

// logical is binary for an operation that opmasks have an instruction of their own for.
func logical(onVectors func(...op.Op), onMasks func(y, x, result op.Op)) func(x vector, y op.Op) vector {
	return func(x vector, y op.Op) vector {
		if !op.IsK(x) {
			return binary(onVectors)(x, y)
		}
		result := newOpmask()
		onMasks(y, x, result)
		return result
	}
}
