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

// scanNeighbors is scanRun for all the cells round a slot of a kernel.RedirectJob. It gives up if the slot's key needs a full search.
func (q probe) scanNeighbors(k *Kernel, j, slot Ref, giveUpIf func(Condition), found func(Rows, Index)) {
	dims, key := len(q.pos), j.Field("Keys").At(slot).Index()
	giveUpIf(j.Field("FullSearch").At(key).Index().Greater(0))
	for offset := range map[int]int{2: 3, 3: 9}[dims] {
		from, to := neighborRun(j, key, offset)
		q.scanRun(k, pathColumns(j.Field("Paths"), dims), from, to, found)
	}
}

// Redirect does a RedirectJob for a ball whose cell holds the point home. It returns the number of groups
// found, or Unscanned if the path leaves home; and whether the path crosses the fence.
func Redirect(k *Kernel) {
	j, home := simd.Arg[*kernel.RedirectJob](k, "j"), simd.Arg[*[4]float32](k, "home")
	dims := dimsOf(k, j.Field("Paths", "Pos"))
	q := loadProbe(j.Field("Probe"), dims)
	atHome, nearWall := q.judge(j, home.Axes(dims).Vec())
	k.Result("found", k.Index(kernel.Unscanned))
	k.Result("nearWall", nearWall)
	k.Block(func(giveUpIf func(Condition)) {
		giveUpIf(atHome.Any().Not())
		found := newGroupList(k, j.Field("Found"))
		q.scanNeighbors(k, j, j.Field("Slot"), giveUpIf, listExcept(found, j.Field("Slot"), j.Field("Parted")))
		k.Result("found", found.count.Get())
	})
	pathColumns(j.Field("Paths"), dims).At(j.Field("Slot")).Store(q.numbers())
}
