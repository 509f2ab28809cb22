// Kernelgen writes the kernels of package kernel for every instruction set, and in Go.
//
// Each kernel is a function of this package, in the vocabulary of package simd. It becomes a method
// of kernel.Set with the same name and the same comment. The generator reads the layout of the jobs from
// package kernel itself, which it builds with the tag kernelgen, and so without any code that calls a kernel.
package main

//go:generate go run -tags kernelgen .

import (
	"errors"
	"log"

	"github.com/mote-engine/mote/kernelgen/simd"
)

// These are short names for the vocabulary.
type (
	Kernel    = simd.Kernel
	Ref       = simd.Ref
	Axes      = simd.Axes
	Rows      = simd.Rows
	Index     = simd.Index
	Condition = simd.Condition
	Float     = simd.Float
	Double    = simd.Double
	Int       = simd.Int
	Mask      = simd.Mask
	Vec       = simd.Vec
)

// kernels lists all kernels.
var kernels = []func(*Kernel){
	AddScaled, AddProduct, dot, Extent, prefetch,
	CellKeys, Histogram, PrefixSum, Distribute, Gather,
	BoundPaths, Meets, Scan, pairsByBall, pairsBySphere, pairsByLane, Redirect, Collide, CountMeetings,
	WarmStart, SolveContacts, IntegrateBodies, MeasureContacts,
	WarmStartManifolds, SolveManifolds,
	SolveStrands, AddMasked,
	drift, driftAmongBoxes, SampleCone, extrapolate, Attractor, Vortex, Turbulence, SumNeighbors,
	Locate, Spread, carry,
	Residual, Smooth, Restrict, Prolong,
	cull, ToneMap,
}

func main() {
	if err := errors.Join(write("../internal/kernel", kernels), write("selftest", selfTests)); err != nil {
		log.Fatal(err)
	}
}
