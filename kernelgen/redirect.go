package main

import (
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/kernelgen/simd"
)

// judge widens a probe's radius into its reach, and tests the box round its path against
// the cell that holds the point home, and against the fence, of a kernel.RedirectJob.
func (q *probe) judge(j Ref, home Vec) (atHome, nearWall Mask) {
	move := q.vel.Scale(q.to)
	var size Float
	for axis := range move {
		size = size.Add(q.pos[axis].Abs().Add(move[axis].Abs()))
	}
	q.reach = widened(q.reach, size)
	box := between(q.pos.AddScaled(q.vel, q.from), q.pos.Add(move), Vec{q.reach, q.reach, q.reach})
	perCell := j.Field("PerCell").Float()
	for axis := range move {
		cell := home[axis].Mul(perCell).Floor()
		lo, hi := box.lo[axis].Mul(perCell).Sub(cell), box.hi[axis].Mul(perCell).Sub(cell)
		atHome = atHome.And(lo.AtLeast(-kernel.HomeMargin)).And(hi.AtMost(1 + kernel.HomeMargin))
	}
	return atHome, box.crosses(j.Field("Fence"))
}

// neighborRun returns the rows in the three cells from a key plus one of a job's Offsets on.
func neighborRun(j Ref, key Index, offset int) (from, to Index) {
	cell := key.Add(j.Field("Offsets").At(offset).Index()).And(j.Field("Mask").Index())
	return j.Field("Start").At(cell).Index(), j.Field("Start").At(cell.Add(3)).Index()
}

// sphere returns the sphere round a probe, in the cells of a kernel.RedirectJob.
func (q probe) sphere(j Ref) sphere {
	return q.enclose(q.from.Add(q.to).Mul(0.5), q.to.Sub(q.from).Mul(0.5), j.Field("PerCell").Float())
}

// Redirect does a RedirectJob for a ball with some home. It returns the number of groups
// found, or Unscanned if the path leaves home; and whether the path crosses the fence.
func Redirect(k *Kernel) {
	j, home := simd.Arg[*kernel.RedirectJob](k, "j"), simd.Arg[*kernel.Home](k, "home")
	paths := j.Field("Paths")
	dims := dimsOf(k, paths.Field("Pos"))
	slot, key := j.Field("Slot").Index(), home.Field("Key").Index()
	q := loadProbe(j.Field("Probe"), dims)
	atHome, nearWall := q.judge(j, home.Field("Middle").Axes(dims).Vec())
	k.Result("found", k.Index(kernel.Unscanned))
	k.Result("nearWall", nearWall)
	own := q.sphere(j)
	k.Block(func(giveUpIf func(Condition)) {
		giveUpIf(atHome.Any().Not())
		giveUpIf(j.Field("FullSearch").At(key).Index().Greater(0))
		// During the search the two slots to leave out have their spheres eight cells off.
		rz, parted := paths.Field("Spheres", "RZ"), j.Field("Parted").Index()
		saved := rz.At(parted).Index()
		rz.At(slot).Store(own.rz.Xor(-1 << 31))
		rz.At(parted).Store(own.rz.Xor(-1 << 31))
		found := newGroupList(k, j.Field("Found"))
		for run := range 1 + 2*otherRuns[dims] {
			from, to := neighborRun(j, key, run)
			q.siftRun(k, paths, own, from, to, func(rows Rows, bits Index) { found.add(0, rows, bits) })
		}
		rz.At(parted).Store(saved)
		k.Result("found", found.count.Get())
	})
	pathColumns(paths, dims).At(slot).Store(q.numbers())
	own.store(paths.Field("Spheres"), slot)
}
