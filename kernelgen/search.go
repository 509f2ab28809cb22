package main

import (
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/kernelgen/simd"
)

// A blockSearch tries up to kernel.BlockProbes probes against some runs each, among paths that have spheres.
//
// Whether a run holds a meeting cannot be predicted. So one pass without branches counts the
// spheres that overlap, and a second tries the paths of only the runs that have any.
type blockSearch struct {
	paths    Ref
	overlaps Ref // It is a kernel.Overlaps.
	probes   Index
	runs     int
	// Each probe is known to meet this many paths. One that overlaps no more spheres is not tried.
	known  int
	probe  func(n Index) probe
	sphere func(n Index) sphere
	run    func(n Index, run int) (from, to Index)
}

// each calls found with a bit for each of some rows that meets probe n.
func (s blockSearch) each(k *Kernel, found func(n Index, rows Rows, bits Index)) {
	if k.Scalar() { // One lane gains nothing from counting first.
		k.For(0, s.probes, 1, func(n Index) {
			q, own := s.probe(n), s.sphere(n)
			for run := range s.runs {
				from, to := s.run(n, run)
				q.siftRun(k, s.paths, own, from, to, func(rows Rows, bits Index) { found(n, rows, bits) })
			}
		})
		return
	}
	s.countOverlaps(k)
	inBlock := k.Index(2).ShiftLeft(s.probes.Sub(1)).Sub(1)
	doubtful := s.exceeding(k, s.known, 0, s.runs).And(inBlock)
	for run := range s.runs {
		left := simd.NewVar(s.exceeding(k, 0, run, run+1).And(doubtful))
		k.While(func() Condition { return left.Get().Equal(0).Not() }, func() {
			bits := left.Get()
			left.Set(bits.And(bits.Sub(1)))
			n := bits.TrailingZeros()
			q := s.probe(n)
			from, to := s.run(n, run)
			q.scanRun(k, pathColumns(s.paths, len(q.pos)), from, to, func(rows Rows, bits Index) { found(n, rows, bits) })
		})
	}
}

// countOverlaps looks at one vector of each run. The rows past a run's end are too far off to be worth masking.
// A run that is longer than the vector gets a count that is too high to be known.
func (s blockSearch) countOverlaps(k *Kernel) {
	k.For(0, s.probes, 1, func(n Index) {
		own := s.sphere(n)
		var counts []Index
		for run := range s.runs {
			from, to := s.run(n, run)
			count := own.overlaps(loadSphere(s.paths.Field("Spheres"), simd.Span(from, kernel.Lanes))).Bits().OnesCount()
			counts = append(counts, count.Or(from.Add(kernel.Lanes).Sub(to).ShiftRight(32).And(0xff)))
		}
		for run, count := range counts {
			s.overlaps.At(run).At(n).Store(count)
		}
	})
}

// exceeding returns a bit for each probe that has more than so many overlaps in some of its runs.
func (s blockSearch) exceeding(k *Kernel, most, firstRun, endRun int) Index {
	word := k.Index(0)
	for n := 0; n < kernel.BlockProbes; n += kernel.Lanes {
		var sum Int
		for run := firstRun; run < endRun; run++ {
			sum = sum.Add(s.overlaps.At(run).At(simd.Span(k.Index(n), kernel.Lanes)).Int())
		}
		word = word.Or(sum.Greater(most).Bits().ShiftLeft(n))
	}
	return word
}
