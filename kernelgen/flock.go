package main

import (
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/kernelgen/simd"
)

// SumNeighbors does a NeighborJob, for at least its first few boids.
func SumNeighbors(k *Kernel) {
	j := simd.Arg[*kernel.NeighborJob](k, "j")
	boids := k.IndexArg("boids")
	dims := dimsIn(k, j)
	k.For(0, boids, k.Lanes(), func(first Index) {
		lanes := simd.Span(first, k.Lanes())
		pos, row := j.Field("Pos").Axes(dims).At(lanes).Vec(), j.Field("Row").At(lanes).Int()
		results := Axes{j.Field("Weight"), j.Field("Coincident")}
		for _, name := range []string{"Offset", "Velocity", "Crowding"} {
			results = append(results, j.Field(name).Axes(dims)...)
		}
		sums := make([]simd.Var[Float], len(results))
		for n := range sums {
			sums[n] = simd.NewVar(k.Float(0).Spread(lanes.Lanes))
		}
		k.For(0, j.Field("Runs").Len(), 1, func(n Index) {
			run := j.Field("Runs").At(n)
			k.For(run.Field("From").Index(), run.Field("To").Index(), 1, func(i Index) {
				k.Shortcuts(func(skipUnless func(Mask)) {
					for n, term := range neighborTerms(j, j.Field("Others").At(i), pos, row, skipUnless) {
						sums[n].Set(sums[n].Get().Add(term))
					}
				})
			})
		})
		for n, result := range results {
			result.At(lanes).Store(sums[n].Get())
		}
	})
}

// neighborTerms returns what one kernel.Boid adds to each sum of the boids at pos.
func neighborTerms(j, other Ref, pos Vec, row Int, skipUnless func(Mask)) Vec {
	offset := other.Field("Pos").Axes(len(pos)).Vec().Sub(pos)
	square := offset.Dot(offset)
	closeness := square.Mul(j.Field("PerSight").Float()).From(1)
	skipUnless(closeness.Greater(0))
	seen := closeness.Greater(0).AndNot(other.Field("Row").Int().Equal(row))
	count := other.Field("Weight").Float().Where(seen)
	weight, coincident := closeness.Where(seen).Mul(count), square.Equal(0)
	push := j.Field("PerSpacing").Float().Sub(square.Sqrt().Inverse()).Min(0).Unless(coincident).Mul(count)
	terms := append(Vec{weight, count.Where(coincident)}, offset.Scale(weight)...)
	terms = append(terms, other.Field("Vel").Axes(len(pos)).Vec().Scale(weight)...)
	return append(terms, offset.Scale(push)...)
}
