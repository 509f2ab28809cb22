package main

import (
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/kernelgen/simd"
)

// otherRuns is how many rows of cells lie ahead of a ball's own and next to it, by dimensions. As many lie behind.
var otherRuns = map[int]int{2: 1, 3: 4}

// forwardRun returns one of the runs that ball i of a kernel.PairJob is tried against. Run 0 is in its own row of cells.
func forwardRun(j Ref, i Index, run int) (from, to Index) {
	key := j.Field("Keys").At(i).Index()
	if run == 0 {
		return i.Add(1), j.Field("Start").At(key.Add(2)).Index()
	}
	return neighborRun(j, key, run-1)
}

// wholePath returns the probe for some rows of a kernel.PairJob.
func wholePath(k *Kernel, j Ref, dims int, rows any) probe {
	return probe{newPath(pathColumns(j.Field("Paths"), dims).At(rows).Vec()), k.Float(0), j.Field("Time").Float()}
}

// pairsByBall does a PairJob from ball first on, a ball at a time.
func pairsByBall(k *Kernel) {
	j := simd.Arg[*kernel.PairJob](k, "j")
	first := k.IndexArg("first")
	dims := dimsOf(k, j.Field("Paths", "Pos"))
	found := newGroupList(k, j.Field("Found"))
	k.Result("found", k.Index(0))
	k.Result("next", first)
	k.Block(func(stopIf func(Condition)) {
		k.For(first, j.Field("Keys").Len(), 1, func(i Index) {
			q := wholePath(k, j, dims, i)
			for run := range 1 + otherRuns[dims] {
				from, to := forwardRun(j, i, run)
				q.scanRun(k, pathColumns(j.Field("Paths"), dims), from, to, func(rows Rows, bits Index) { found.add(i, rows, bits) })
			}
			k.Result("found", found.count.Get())
			k.Result("next", i.Add(1))
			stopIf(found.count.Get().AtLeast(j.Field("Limit").Index()))
		})
	})
}

// pairsBySphere does a PairJob whose paths have spheres, from ball first on. It stops before a block of balls whose pairs might not fit in Found.
func pairsBySphere(k *Kernel) {
	j := simd.Arg[*kernel.PairJob](k, "j")
	first := k.IndexArg("first")
	dims := dimsOf(k, j.Field("Paths", "Pos"))
	found, balls := newGroupList(k, j.Field("Found")), j.Field("Keys").Len()
	k.Result("found", k.Index(0))
	k.Result("next", first)
	k.Block(func(stopIf func(Condition)) {
		k.For(first, balls, kernel.BlockProbes, func(block Index) {
			search := blockSearch{
				paths: j.Field("Paths"), overlaps: j.Field("Overlaps"), probes: balls.Sub(block).Min(kernel.BlockProbes), runs: 1 + otherRuns[dims],
				probe:  func(n Index) probe { return wholePath(k, j, dims, block.Add(n)) },
				sphere: func(n Index) sphere { return loadSphere(j.Field("Paths", "Spheres"), block.Add(n)) },
				run:    func(n Index, run int) (from, to Index) { return forwardRun(j, block.Add(n), run) },
			}
			search.each(k, func(n Index, rows Rows, bits Index) {
				stopIf(found.count.Get().AtLeast(j.Field("Limit").Index()))
				found.addLikely(block.Add(n), rows, bits)
			})
			k.Result("found", found.count.Get())
			k.Result("next", block.Add(search.probes))
		})
	})
}
