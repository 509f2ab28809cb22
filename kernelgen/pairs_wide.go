package main

import (
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/kernelgen/simd"
)

// This is the one kernel with a part for a single instruction set. It needs the permutes of AVX-512.

// window is how many rows one permute can choose from.
const window = 2 * kernel.WideLanes

// pairsByLane does a PairJob from ball first on, with a ball in each of sixteen lanes. It stops before sixteen
// whose pairs might not fit in Found, or that are not all there. Without AVX-512 it does nothing.
//
// The runs of neighbouring balls nearly coincide, so a window of rows is loaded once, and each lane walks its own run through it.
func pairsByLane(k *Kernel) {
	k.Wide()
	j := simd.Arg[*kernel.PairJob](k, "j")
	first := k.IndexArg("first")
	k.Result("found", k.Index(0))
	k.Result("next", first)
	if k.Lanes() < kernel.WideLanes {
		return
	}
	dims := dimsOf(k, j.Field("Paths", "Pos"))
	enclosed := k.Case(j.Field("Paths", "Spheres", "XY").Len().Greater(0))
	columns, found := pathColumns(j.Field("Paths"), dims), newGroupList(k, j.Field("Found"))
	k.Block(func(stopIf func(Condition)) {
		k.For(first, j.Field("Keys").Len().Sub(kernel.WideLanes-1), kernel.WideLanes, func(i Index) {
			balls := simd.Span(i, kernel.WideLanes)
			w := windowWalk{k: k, columns: columns, most: window, probe: wholePath(k, j, dims, balls)}
			list := func(base, hits Int) {
				stopIf(found.count.Get().AtLeast(j.Field("Limit").Index()))
				found.addLanes(balls.Numbers(), base, hits)
			}
			// With a ball to a cell, a run seldom has more than 5 rows in the ball's own row of cells, or 8 in another.
			if enclosed {
				w.spheres, w.most = new(j.Field("Paths", "Spheres")), 5
				w.own = loadSphere(*w.spheres, balls)
			}
			keys := j.Field("Keys").At(balls).Int()
			w.walk(balls.Numbers().Add(1), lookUp(k, j.Field("Start"), keys, 2)[0], list)
			if enclosed {
				w.most = 8
			}
			for offset := range otherRuns[dims] {
				run := lookUp(k, j.Field("Start"), keys.Add(j.Field("Offsets").At(offset).Int()).And(j.Field("Mask").Int()), 0, 3)
				w.walk(run[0], run[1], list)
			}
			k.Result("found", found.count.Get())
			k.Result("next", i.Add(kernel.WideLanes))
		})
	})
}

// A windowWalk tries each lane's probe against a run of its own.
type windowWalk struct {
	k       *Kernel
	columns Axes
	probe   probe
	most    int  // rows of a lane in one window
	spheres *Ref // if not nil, they rule out most rows first
	own     sphere
}

// walk goes through the runs a window at a time. After each it calls list, with a bit in hits for every row from base on that meets.
func (w windowWalk) walk(from, to Int, list func(base, hits Int)) {
	k, next := w.k, simd.NewVar(from)
	k.Repeat(func() Condition {
		base := next.Get()
		waiting := base.Less(to)
		// The window starts where the first lane that has rows left stands. A lane before that wraps round to far past it.
		firsts := compress(k, waiting, base)
		first, start := firsts.Index(0), firsts.Slice(0, 1)
		at, end := base.Sub(start), simd.Instruction[Int](k, "VPMINUD {1m}, {0}, {d}", to.Sub(start), k.Int(window))
		count := simd.Instruction[Int](k, "VPMINUD.Z {1m}, {0}, {2}, {d}", end.Sub(at), k.Int(int32(w.most)), lessUnsigned(k, at, end).And(waiting))
		next.Set(base.Add(count))
		candidates := simd.Instruction[Int](k, "VPSLLVD {1m}, {0}, {d}", k.Int(1), count).Sub(1)
		if w.spheres != nil {
			xy, rz, kept := loadWindow(w.spheres.Field("XY"), first, Ref.Int), loadWindow(w.spheres.Field("RZ"), first, Ref.Int), Int{}
			for n := range w.most {
				kept = kept.Or(k.Int(1 << n).Where(w.own.overlaps(sphere{xy.pick(k, at.Add(n)), rz.pick(k, at.Add(n))})))
			}
			candidates = candidates.And(kept)
		}
		list(base, w.tryRows(first, at, candidates))
		return next.Get().Less(to).Any()
	})
}

// tryRows keeps the bits of the candidates that meet. Bit n of a lane stands for its row at + n, in the window from first.
func (w windowWalk) tryRows(first Index, at, candidates Int) Int {
	k := w.k
	var windows []rowWindow[float32]
	for _, column := range w.columns {
		windows = append(windows, loadWindow(column, first, Ref.Float))
	}
	untried, hits := simd.NewVar(candidates), simd.NewVar(k.Int(0).Spread(kernel.WideLanes))
	k.Repeat(func() Condition {
		zeros := simd.Instruction[Int](k, "VPLZCNTD {0m}, {d}", untried.Get())
		bit, rows := simd.Instruction[Int](k, "VPSRLVD {1m}, {0}, {d}", k.Int(-1<<31), zeros), at.Add(31).Sub(zeros)
		untried.Set(untried.Get().Xor(bit))
		more := nonzero(k, untried.Get()).Any()
		others := newPath(simd.PerAxis(len(windows), func(n int) Float { return windows[n].pick(k, rows) }))
		hits.Set(hits.Get().Or(bit.Where(w.probe.meets(others))))
		return more
	})
	return hits.Get()
}

// A rowWindow is 32 rows of a column, in two registers.
type rowWindow[T simd.Element] struct{ lower, upper simd.Number[T] }

func loadWindow[T simd.Element](column Ref, first Index, load func(Ref) simd.Number[T]) rowWindow[T] {
	rows := simd.Span(first, kernel.WideLanes)
	return rowWindow[T]{load(column.At(rows)), load(column.At(rows.Add(kernel.WideLanes)))}
}

// pick returns a row for each lane, modulo the size of the window.
func (w rowWindow[T]) pick(k *Kernel, rows Int) simd.Number[T] {
	return simd.Instruction[simd.Number[T]](k, "VMOVUPS {0m}, {d}; VPERMI2PS {2m}, {1}, {d}", rows, w.lower, w.upper)
}

// lookUp returns a table's entries at each of some steps ahead of some keys.
// The keys mostly lie within two windows of the first, and permutes beat gathers.
func lookUp(k *Kernel, table Ref, keys Int, steps ...int) (entries []Int) {
	first, within := keys.Index(0), keys.Sub(keys.Slice(0, 1))
	var found []simd.Var[Int]
	for _, step := range steps {
		lower, upper := loadWindow(table, first.Add(step), Ref.Int), loadWindow(table, first.Add(step+window), Ref.Int)
		found = append(found, simd.NewVar(simd.Select(within.Less(window), lower.pick(k, within), upper.pick(k, within))))
	}
	k.If(lessUnsigned(k, k.Int(2*window-1), within).Any(), func() {
		for n, step := range steps {
			found[n].Set(table.At(keys.Add(step)).Int())
		}
	})
	for _, entry := range found {
		entries = append(entries, entry.Get())
	}
	return entries
}

// addLanes adds a group for each lane whose mask is not 0. It may write up to sixteen, whether it keeps them or not.
func (g groupList) addLanes(with, base, masks Int) {
	const fields = 3
	k, some := g.k, nonzero(g.k, masks)
	packed := []Int{compress(k, some, with), compress(k, some, base), compress(k, some, masks)}
	words, count := g.groups.At(g.count.Get()).Field("With").Window(fields*kernel.WideLanes), some.Bits().OnesCount()
	k.Block(func(doneIf func(Condition)) {
		for first := 0; first < fields*kernel.WideLanes; first += kernel.WideLanes {
			if first == kernel.WideLanes {
				doneIf(count.AtMost(kernel.WideLanes / fields))
			}
			order := simd.Order(kernel.WideLanes, func(lane int) int { return (first+lane)%fields*kernel.WideLanes + (first+lane)/fields })
			words.At(simd.Span(k.Index(first), kernel.WideLanes)).Store(simd.Shuffle(order, packed...))
		}
	})
	g.count.Set(g.count.Get().Add(count))
}

// compress moves the lanes where a mask is true to the front, and clears the rest.
func compress(k *Kernel, m Mask, x Int) Int {
	return simd.Instruction[Int](k, "VPCOMPRESSD.Z {1}, {0}, {d}", m, x)
}

func nonzero(k *Kernel, x Int) Mask { return simd.Instruction[Mask](k, "VPTESTMD {0}, {0}, {d}", x) }

func lessUnsigned(k *Kernel, x, y Int) Mask {
	return simd.Instruction[Mask](k, "VPCMPUD $1, {1m}, {0}, {d}", x, y)
}
