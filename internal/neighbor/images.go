package neighbor

import (
	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/kernel"
)

// Images returns the slots that a ball at home may meet from time now, across the edges that wrap.
// The index must be Sparse. The list is valid until the next call.
func (x *Index) Images(slot int32, now float64) []int32 {
	x.found = x.found[:0]
	var probe kernel.Probe
	x.Paths.Probe(&probe, slot, float32(now), float32(x.Seconds))
	// The fence keeps a margin inside each edge that wraps, which is as far as any ball reaches over the opposite one.
	var shift [3]float32
	fence := &x.redirect.Fence
	for axis := range 3 {
		from := probe.Pos[axis] + float32(probe.Vel[axis]*probe.From)
		to := probe.Pos[axis] + float32(probe.Vel[axis]*probe.To)
		middle, half := float32((from+to)/2), float32(fmath.Abs32(to-from)/2)+probe.Reach
		below, above := middle-half < fence.SafeMin[axis], middle+half > fence.SafeMax[axis]
		switch period := x.period[axis]; {
		case period == 0:
		case below && above:
			return x.scanAllImages(slot, now)
		case below:
			shift[axis] = period
		case above:
			shift[axis] = -period
		}
	}
	if !x.tryImages(slot, &probe, &shift) {
		return x.scanAllImages(slot, now)
	}
	return x.found
}

// tryImages finds the balls that meet a probe that is shifted along any of some axes. It fails unless the cells round each image are enough.
func (x *Index) tryImages(slot int32, probe *kernel.Probe, shift *[3]float32) bool {
	axes := 0
	for axis, by := range shift {
		if by != 0 {
			axes |= 1 << axis
		}
	}
	job := &x.redirect
	for some := axes; some != 0; some = (some - 1) & axes {
		// The image is redirected into the spare slot, which no cell holds.
		job.Probe.From, job.Probe.Reach = probe.From, probe.Reach
		job.Slot, job.Parted = int32(len(x.Row)), slot
		home := kernel.Home{Key: x.layout.offset}
		for axis := range 3 {
			job.Probe.Vel[axis] = probe.Vel[axis]
			job.Probe.Pos[axis] = probe.Pos[axis] + float32(shift[axis]*float32(some>>axis&1))
			job.Probe.Reach += float32(fmath.Abs32(shift[axis]) * kernel.BlurScale)
			home.Middle[axis] = job.Probe.Pos[axis] + float32(probe.Vel[axis]*float32((probe.From+probe.To)/2))
			home.Key += uint32(kernel.Cell(home.Middle[axis], 0, 0, job.PerCell)) * x.layout.stride[axis]
		}
		home.Key &= x.layout.mask
		groups, _ := x.Kernels.Redirect(job, &home)
		if groups == kernel.Unscanned {
			return false
		}
		for other := range kernel.Rows(job.Found[:groups]) {
			x.found = append(x.found, other)
		}
	}
	return true
}

func (x *Index) scanAllImages(slot int32, now float64) []int32 {
	box := x.probeFrom(slot, now)
	x.found = x.found[:0]
	x.scanImages(slot, &box, now)
	return x.found
}

// scanImages repeats the search a period away, past each wrapping edge that box is near.
func (x *Index) scanImages(self int32, box *fmath.Box, now float64) {
	near := box.Grow(x.widest + x.Fall)
	if x.Space.Box.Encloses(&near) {
		return
	}
	var lo, hi [3]float64
	for axis := range 3 {
		if period := x.Space.Period.Axis(axis); period > 0 && near.Max.Axis(axis) > x.Space.Box.Max.Axis(axis) {
			lo[axis] = -1
		}
		if period := x.Space.Period.Axis(axis); period > 0 && near.Min.Axis(axis) < x.Space.Box.Min.Axis(axis) {
			hi[axis] = 1
		}
	}
	probe := &x.scan.Probe
	period := x.Space.Period
	start := fmath.FromFloats(probe.Pos)
	blur := float64(period.Sum() * kernel.BlurScale)
	probe.Reach += float32(blur)
	for shift := range collide.Images(period, lo, hi) {
		p := start.Add(shift)
		image := box.Shift(shift).Grow(blur)
		probe.Pos = [3]float32{float32(p.X), float32(p.Y), float32(p.Z)}
		x.scanBox(self, &image)
		x.findOversized(self, &image, now)
	}
}
