package main

import (
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/kernelgen/simd"
)

// These sort balls by cell, with a counting sort. Those that store at an index read several indices first,
// which keeps processors that do not speculate past a store from waiting at every row.

// cellKey returns the key of the cell of a kernel.Grid that holds a point.
func cellKey(grid Ref, point Vec) Int {
	key := grid.Field("Offset").Int()
	for axis, x := range point.Scale(grid.Field("PerCell").Float()) {
		key = key.Add(x.FloorToInt(-kernel.CellLimit, kernel.CellLimit).Mul(grid.Field("Stride").At(axis).Int()))
	}
	return key.And(grid.Field("Mask").Int())
}

// CellKeys does a KeyJob.
func CellKeys(k *Kernel) {
	k.Wide()
	j := simd.Arg[*kernel.KeyJob](k, "j")
	dims := dimsOf(k, j.Field("Pos"))
	k.Each(j.Field("Keys").Len(), func(i Rows) {
		middle := j.Field("Pos").Axes(dims).At(i).Vec().AddScaled(j.Field("Vel").Axes(dims).At(i).Vec(), j.Field("HalfTime").Float())
		along := j.Field("Along").At(i).Float()
		selected := along.AtLeast(j.Field("Lo").Float()).And(along.Less(j.Field("Hi").Float()))
		j.Field("Keys").At(i).Store(simd.Select(selected, cellKey(j.Field("Grid"), middle), j.Field("Grid", "Mask").Int().Add(1)))
	})
}

// Histogram adds one to the count of each key. Every key must index the counts.
func Histogram(k *Kernel) {
	counts, keys := simd.Arg[[]int32](k, "counts"), simd.Arg[[]uint32](k, "keys")
	k.EachBy(kernel.Lanes, keys.Len(), func(i Rows) {
		for _, key := range keys.At(i).Indices() {
			counts.At(key).Increment()
		}
	})
}

// PrefixSum replaces each count by the sum of those before it, and returns the sum of all.
func PrefixSum(k *Kernel) {
	counts := simd.Arg[[]int32](k, "counts")
	before := simd.NewVar(k.Int(0))
	k.Each(counts.Len(), func(i Rows) {
		own := counts.At(i).Int()
		sums := own
		// In blocks of twice the size each time, the upper half gains the total of the lower (Sklansky's scan).
		for half := 1; half < i.Lanes; half *= 2 {
			upper := make([]int32, i.Lanes)
			for lane := range upper {
				upper[lane] = -int32(lane / half % 2)
			}
			lower := simd.Shuffle(simd.Order(i.Lanes, func(lane int) int { return lane&^(2*half-1) + half - 1 }), sums)
			sums = sums.Add(lower.And(simd.Constant(k, upper...)))
		}
		counts.At(i).Store(sums.Sub(own).Add(before.Get()))
		before.Set(before.Get().Add(sums.Slice(i.Lanes-1, 1)))
	})
	k.Result("sum", before.Get().Index(0))
}

// Distribute numbers the keys from first on, and puts each number in its key's next place in rows.
func Distribute(k *Kernel) {
	rows, next := simd.Arg[[]int32](k, "rows"), simd.Arg[[]int32](k, "next")
	keys := simd.Arg[[]uint32](k, "keys")
	first := k.IndexArg("first")
	k.EachBy(4, keys.Len(), func(i Rows) {
		var slots []Index
		for _, key := range keys.At(i).Indices() {
			slot := next.At(key).Index()
			next.At(key).Store(slot.Add(1))
			slots = append(slots, slot)
		}
		for n, slot := range slots {
			rows.At(slot).Store(i.First.Add(first).Add(n))
		}
	})
}

// Gather sets to[i] = from[rows[i]], for rows that are all within from.
func Gather(k *Kernel) {
	to, from, rows := column(k, "to"), column(k, "from"), simd.Arg[[]int32](k, "rows")
	k.EachBy(min(k.Lanes(), 4), rows.Len(), func(i Rows) {
		to.At(i).Store(from.At(rows.At(i)).Float())
	})
}
