package main

import (
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/kernelgen/simd"
)

// A residual is that of one strip of a kernel.Stencil.
type residual struct {
	links Ref
	rows  Rows
	x     Float
	value Float
}

// eachResidual works out from - the product of m and x, a strip at a time.
func eachResidual(k *Kernel, m, from, x Ref, use func(r residual)) {
	dims := dimsIn(k, m)
	all := simd.Span(k.Index(0), kernel.Lanes)
	k.For(0, m.Field("Strips").Len(), 1, func(i Index) {
		strip, links := m.Field("Strips").At(i), m.Field("Links").At(i)
		rows := simd.Span(i.ShiftLeft(3), kernel.Lanes)
		own := x.At(rows).Float()
		// pull returns a face's weight times x across it.
		pull := func(face int) Float {
			across := x.At(simd.Span(links.Field("Next").At(face).Index(), kernel.Lanes)).Float()
			switch face { // along x, only the lane at one end comes from the next strip
			case 0:
				across = simd.Join(across, own).Slice(kernel.Lanes-1, kernel.Lanes)
			case 1:
				across = simd.Join(own, across).Slice(1, kernel.Lanes)
			}
			return across.Mul(strip.Field("Weight").At(face).At(all).Float())
		}
		sum := from.At(rows).Float().Sub(own.Mul(strip.Field("Diagonal").At(all).Float()))
		for axis := range dims {
			sum = sum.Add(pull(2 * axis).Add(pull(2*axis + 1)))
		}
		use(residual{links, rows, own, sum})
	})
}

// Residual sets out = from - the product of m and x. Out may not be x.
func Residual(k *Kernel) {
	m, out := simd.Arg[*kernel.Stencil](k, "m"), column(k, "out")
	eachResidual(k, m, column(k, "from"), column(k, "x"), func(r residual) {
		out.At(r.rows).Store(r.value)
	})
}

// Smooth sets out = x + Step × the residual: one sweep of Jacobi's method. Out may not be x.
func Smooth(k *Kernel) {
	m, out := simd.Arg[*kernel.Stencil](k, "m"), column(k, "out")
	eachResidual(k, m, column(k, "from"), column(k, "x"), func(r residual) {
		out.At(r.rows).Store(r.x.Add(r.value.Mul(m.Field("Step").At(r.rows).Float())))
	})
}

// Restrict adds each row's residual to its parent in coarse.
func Restrict(k *Kernel) {
	m, coarse := simd.Arg[*kernel.Stencil](k, "m"), column(k, "coarse")
	eachResidual(k, m, column(k, "from"), column(k, "x"), func(r residual) {
		even, odd := simd.Shuffle([]int{0, 2, 4, 6}, r.value), simd.Shuffle([]int{1, 3, 5, 7}, r.value)
		coarse.At(r.links.Field("Parent")).Quad().Add(even.Add(odd))
	})
}

// Prolong adds to each row of x its parent in coarse.
func Prolong(k *Kernel) {
	links := simd.Arg[*kernel.Stencil](k, "m").Field("Links")
	x, coarse := column(k, "x"), column(k, "coarse")
	k.For(0, links.Len(), 1, func(i Index) {
		parents := coarse.At(links.At(i).Field("Parent")).Quad().Float()
		x.At(simd.Span(i.ShiftLeft(3), kernel.Lanes)).Add(simd.Shuffle([]int{0, 0, 1, 1, 2, 2, 3, 3}, parents))
	})
}
