package main

import (
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/kernelgen/simd"
)

// column returns an argument that is a []float32.
func column(k *Kernel, name string) Ref { return simd.Arg[[]float32](k, name) }

// dimsOf specializes a kernel for two and for three dimensions, by whether the third of some columns is empty.
func dimsOf(k *Kernel, columns Ref) int {
	if k.Case(columns.At(2).Len().Equal(0)) {
		return 2
	}
	return 3
}

// dimsIn is dimsOf for a job that has a field Dims.
func dimsIn(k *Kernel, job Ref) int {
	if k.Case(job.Field("Dims").Index().Equal(2)) {
		return 2
	}
	return 3
}

// AddScaled sets to = a + b × scale. The columns may be the same.
func AddScaled(k *Kernel) {
	to, a, b := column(k, "to"), column(k, "a"), column(k, "b")
	scale := k.FloatArg("scale")
	k.Each(to.Len(), func(i Rows) {
		to.At(i).Store(a.At(i).Float().Add(b.At(i).Float().Mul(scale)))
	})
}

// AddProduct sets to = a + b × c, row by row.
func AddProduct(k *Kernel) {
	to, a, b, c := column(k, "to"), column(k, "a"), column(k, "b"), column(k, "c")
	k.Each(to.Len(), func(i Rows) {
		to.At(i).Store(a.At(i).Float().Add(b.At(i).Float().Mul(c.At(i).Float())))
	})
}

// dot sets each lane of sums to the sum of a × b over its rows. There are eight lanes on every machine, so that the sums are the same.
func dot(k *Kernel) {
	sums, a, b := simd.Arg[*kernel.Lane](k, "sums"), column(k, "a"), column(k, "b")
	whole := a.Len().And(-kernel.Lanes)
	sum := simd.NewVar(k.Float(0).Spread(kernel.Lanes))
	k.For(0, whole, kernel.Lanes, func(i Index) {
		rows := simd.Span(i, kernel.Lanes)
		sum.Set(sum.Get().Add(a.At(rows).Float().Mul(b.At(rows).Float())))
	})
	sums.At(simd.Span(k.Index(0), kernel.Lanes)).Store(sum.Get())
	k.For(whole, a.Len(), 1, func(i Index) {
		sums.At(i.Sub(whole)).Add(a.At(i).Float().Mul(b.At(i).Float()))
	})
}

// Extent returns the least and greatest of some numbers, of which there is at least one.
// It passes over NaN, unless that comes first. Of two zeros it may return either.
func Extent(k *Kernel) {
	values := column(k, "values")
	first := values.At(0).Float().Spread(k.Lanes())
	lo, hi := simd.NewVar(first), simd.NewVar(first)
	k.Each(values.Len(), func(i Rows) {
		x := values.At(i).Float()
		lo.Set(x.Min(lo.Get()))
		hi.Set(x.Max(hi.Get()))
	})
	k.Result("lo", lo.Get().Reduce(Float.Min))
	k.Result("hi", hi.Get().Reduce(Float.Max))
}

// prefetch asks for every cache line of some memory.
func prefetch(k *Kernel) {
	const line = 64
	bytes := simd.Arg[[]uint8](k, "bytes")
	k.For(0, bytes.Len(), line, func(i Index) { bytes.At(i).Prefetch() })
}
