package main

import (
	"github.com/mote-engine/mote/kernelgen/selftest"
	"github.com/mote-engine/mote/kernelgen/simd"
)

// selfTests are the kernels of package selftest, whose test says what each must give.
var selfTests = []func(*Kernel){Arithmetic, Move}

func common[T simd.Element](x, y simd.Number[T]) []simd.Number[T] {
	less, equal := x.Less(y), x.Equal(y)
	return []simd.Number[T]{
		x.Add(y), x.Sub(y), x.Mul(y), x.Min(y), x.Max(y), simd.Select(less, x, 7), x.Where(equal), x.Unless(x.Greater(y)),
		x.Where(x.AtMost(y).AndNot(equal)), x.Where(x.AtLeast(y).Not().Or(equal).And(x.Less(3))),
	}
}

func floating[T simd.Element](x, y simd.Number[T]) []simd.Number[T] {
	return append(common(x, y), x.Div(y), x.Sqrt(), x.Abs(), x.Neg(), x.Mul(y).Add(x))
}

func storeResults[T any](table Ref, i Rows, results []T) {
	for n, result := range results {
		table.Field("Results").At(n).At(i).Store(result)
	}
}

// Arithmetic fills the tables. It works out all results before it stores any, so that registers run short.
func Arithmetic(k *Kernel) {
	k.Wide()
	all := simd.Arg[*selftest.Numbers](k, "all")
	floats, doubles, ints, indices := all.Field("Floats"), all.Field("Doubles"), all.Field("Ints"), all.Field("Indices")
	k.Each(k.Index(selftest.Rows), func(i Rows) {
		x, y := floats.Field("X").At(i).Float(), floats.Field("Y").At(i).Float()
		u, v := doubles.Field("X").At(i).Double(), doubles.Field("Y").At(i).Double()
		a, b := ints.Field("X").At(i).Int(), ints.Field("Y").At(i).Int()
		ofFloats, ofDoubles := append(floating(x, y), x.Floor(), u.Float(), a.Float()), append(floating(u, v), x.Double())
		ofInts := append(common(a, b), a.And(b), a.Or(b), a.Xor(b), a.DotHalves(b), a.ShiftLeft(5), a.ShiftRight(5), a.ShiftRightUnsigned(5),
			x.TruncToInt(-1<<31, 1<<30), x.FloorToInt(-1<<31, 1<<30), i.Numbers())
		storeResults(floats, i, ofFloats)
		storeResults(doubles, i, ofDoubles)
		storeResults(ints, i, ofInts)
		floats.Field("Results").At(len(ofFloats)).At(i).StoreWhere(x.Less(y), x)
		bits := x.Less(y).Bits().ShiftLeft(i.Lanes).Or(u.Less(v).Bits())
		for lane := range i.Lanes {
			ints.Field("Results").At(len(ofInts)).At(i).Lane(lane).Store(bits.ShiftRight(lane).And(1 | 1<<i.Lanes).OnesCount())
		}
	})
	k.For(0, selftest.Rows, 1, func(i Index) {
		a, b := indices.Field("X").At(i).Index(), indices.Field("Y").At(i).Index()
		count := b.And(15)
		results := []Index{
			a.Add(b), a.Sub(b), a.Mul(b), a.Min(b), a.Max(b), a.And(b), a.Or(b), a.Xor(b), a.Mul(-3).Min(5).Max(-70000).Add(100000),
			a.ShiftLeft(count), a.ShiftRight(count), a.ShiftRight(3), a.LowBits(count), a.OnesCount(), a.Or(256).TrailingZeros(),
		}
		for _, c := range []Condition{a.Less(b), a.AtMost(b), a.Equal(b), a.AtLeast(b), a.Greater(b), a.Within(count)} {
			outcome := simd.NewVar(k.Index(0))
			k.If(c, func() { outcome.Set(outcome.Get().Add(1)) })
			k.If(c.Not(), func() { outcome.Set(outcome.Get().Add(2)) })
			results = append(results, outcome.Get())
		}
		storeResults(indices, simd.Span(i, 1), results)
	})
}

// Move gathers, scatters, transposes and shuffles.
func Move(k *Kernel) {
	k.Wide()
	m := simd.Arg[*selftest.Moves](k, "m")
	k.Each(k.Index(selftest.Rows), func(i Rows) {
		where := m.Field("Where").At(i)
		record := m.Field("Source").At(where.Int())
		floats := record.Field("First").Floats()
		gathered := append(floats[:], record.Field("Byte").Int().Float(), m.Field("Source").At(where.Indices()).Field("Rest").At(1).Float())
		for n, x := range gathered {
			m.Field("Gathered").At(n).At(i).Store(x)
		}
		m.Field("Copies").At(i).Field("First").StoreFloats(4, floats)
		for lane, quad := range simd.Quads(floats[3], floats[2], k.Float(1), i.Numbers().Float()) {
			m.Field("Sums").At(where.Lane(lane)).Field("First").Quad().Add(quad)
		}
	})
	lanes := func(first int) Float { return m.Field("Lanes").At(simd.Span(k.Index(first), 16)).Float() }
	for n, order := range selftest.Orders {
		m.Field("Shuffled").At(n).At(simd.Span(k.Index(0), len(order))).Store(simd.Shuffle(order, lanes(0), lanes(16)))
	}
	k.Result("greatest", lanes(0).Reduce(Float.Max))
	k.Result("negative", lanes(0).Slice(0, 1).Less(0))
}
