package main

import (
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/kernelgen/simd"
)

// otherRuns is how many rows of cells lie ahead of a ball's own and next to it, by dimensions. As many lie behind.
var otherRuns = map[int]int{2: 1, 3: 4}

// filtered specializes a kernel of a kernel.PairJob for whether it uses the boxes.
func filtered(k *Kernel, j Ref, dims int) bool {
	return dims == 2 && !k.Scalar() && k.Case(j.Field("Boxes").Len().Greater(0))
}

// pairsByBall does a PairJob from ball first on, a ball at a time.
func pairsByBall(k *Kernel) {
	j := simd.Arg[*kernel.PairJob](k, "j")
	first := k.IndexArg("first")
	dims := dimsOf(k, j.Field("Paths", "Pos"))
	useBoxes := filtered(k, j, dims)
	columns, balls := pathColumns(j.Field("Paths"), dims), j.Field("Keys").Len()
	found, next := newGroupList(k, j.Field("Found")), simd.NewVar(first)
	k.Block(func(stopIf func(Condition)) {
		try := func(i Index) {
			q, key := probe{newPath(columns.At(i).Vec()), k.Float(0), j.Field("Time").Float()}, j.Field("Keys").At(i).Index()
			list := func(rows Rows, bits Index) { found.add(i, rows, bits) }
			q.scanRun(k, columns, i.Add(1), j.Field("Start").At(key.Add(2)).Index(), list)
			for offset := range otherRuns[dims] {
				from, to := neighborRun(j, key, offset)
				q.scanRun(k, columns, from, to, list)
			}
			next.Set(i.Add(1))
			stopIf(found.count.Get().AtLeast(j.Field("Limit").Index()))
		}
		k.While(func() Condition { return next.Get().Less(balls) }, func() {
			if !useBoxes {
				try(next.Get())
				return
			}
			from := next.Get()
			to := from.Add(64).Min(balls)
			suspects := findSuspects(k, j, from, to)
			k.While(func() Condition { return suspects.Get().Equal(0).Not() }, func() {
				bits := suspects.Get()
				suspects.Set(bits.And(bits.Sub(1)))
				try(from.Add(bits.TrailingZeros()))
			})
			next.Set(to)
		})
	})
	k.Result("found", found.count.Get())
	k.Result("next", next.Get())
}

// findSuspects returns a bit for each of up to 64 balls, which is clear only if its box overlaps none in its runs.
// It has no branch to mispredict. The rows past the end of a run are too far off to be worth masking.
func findSuspects(k *Kernel, j Ref, from, to Index) simd.Var[Index] {
	suspects, next := simd.NewVar(k.Index(0)), simd.NewVar(to)
	k.Repeat(func() Condition {
		next.Set(next.Get().Sub(1))
		i := next.Get()
		key, own := j.Field("Keys").At(i).Index(), swapBounds(j.Field("Boxes").At(i).Int())
		start, end := neighborRun(j, key, 0)
		overlaps := func(first Index) Mask {
			return boxesOverlap(own, j.Field("Boxes").At(simd.Span(first, kernel.Lanes)).Int())
		}
		// Each of these is from 0 to 8, or negative if its run is longer than was looked at.
		spare := i.Add(1 + kernel.Lanes).Sub(j.Field("Start").At(key.Add(2)).Index()).Or(start.Add(kernel.Lanes).Sub(end))
		doubt := spare.Sub(overlaps(i.Add(1)).Or(overlaps(start)).Bits().ShiftLeft(4))
		suspects.Set(suspects.Get().ShiftLeft(1).Sub(doubt.ShiftRight(63)))
		return i.Greater(from)
	})
	return suspects
}

// unitsPerCell is the grain of a box. Balls at home in neighbouring cells span less than
// four cells, so a signed byte holds the difference of any two of their bounds.
const unitsPerCell = 32

// packBoxes writes a PairJob's box round each path as four bytes: the least x and y, and the complements of the greatest.
func packBoxes(k *Kernel) {
	k.Wide()
	j := simd.Arg[*kernel.PairJob](k, "j")
	if k.Scalar() { // one lane gains nothing from them
		return
	}
	halfTime, perUnit := j.Field("Time").Float().Mul(0.5), j.Field("PerCell").Float().Mul(unitsPerCell)
	k.For(0, j.Field("Boxes").Len(), k.Lanes(), func(first Index) {
		i := simd.Span(first, k.Lanes())
		p := newPath(pathColumns(j.Field("Paths"), 2).At(i).Vec())
		move := p.vel.Scale(halfTime)
		box := around(p.pos.Add(move), simd.Map(move, func(x Float) Float { return x.Abs().Add(p.reach) }))
		packed := k.Int(-1 << 16)
		for n, bound := range append(box.lo, box.hi...) {
			packed = packed.Xor(bound.Mul(perUnit).TruncToInt(-1<<30, 1<<30).And(0xff).ShiftLeft(8 * n))
		}
		j.Field("Boxes").At(i).Store(packed)
	})
}

// swapBounds exchanges the least and the greatest bounds of a box.
func swapBounds(box Int) Int { return box.ShiftLeft(16).Or(box.ShiftRightUnsigned(16)) }

// boxesOverlap tests a box whose bounds are swapped against others.
// A least bound plus the complement of a greatest is negative unless they leave a gap.
func boxesOverlap(swapped, others Int) Mask {
	const signs = ^0x7f7f7f7f
	return swapped.AddBytes(others).And(signs).Equal(signs)
}
