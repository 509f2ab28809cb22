package neighbor

import (
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/particles"
)

// Path returns the start of a slot's path, and sets its home. It must be asked before the slot is redirected.
func (x *Index) Path(slot int32, home *kernel.Home) (p, v fmath.Vec) {
	paths := &x.Paths
	half := float32(x.Seconds / 2)
	axis := func(axis int) (float64, float64) {
		p, v := paths.Pos[axis][slot], paths.Vel[axis][slot]
		home.Middle[axis] = p + float32(v*half)
		return float64(p), float64(v)
	}
	home.Key = x.keys[slot]
	p.X, v.X = axis(0)
	p.Y, v.Y = axis(1)
	if paths.Pos[2] != nil {
		p.Z, v.Z = axis(2)
	}
	return p, v
}

// Redirect gives a slot a new straight path from now on, which would have been at start at time 0.
// It reports whether the path crosses the fence, or may meet a ball across an edge that wraps.
//
// Most new paths are simple, and for those it also returns the slots that the ball may meet,
// but for parted and for Images. They are valid until the next call. If found is nil, Follow must be asked.
func (x *Index) Redirect(slot, parted int32, home *kernel.Home, start, velocity fmath.Vec, radius, now float64) (found []kernel.Group, nearWall bool) {
	job := &x.redirect
	q := &job.Probe
	q.Pos[0], q.Pos[1], q.Pos[2] = float32(start.X), float32(start.Y), float32(start.Z)
	q.Vel[0], q.Vel[1], q.Vel[2] = float32(velocity.X), float32(velocity.Y), float32(velocity.Z)
	q.Reach = float32(radius)
	q.From = float32(now)
	job.Slot = slot
	job.Parted = parted
	n, nearWall := x.Kernels.Redirect(job, home)
	if n == kernel.Unscanned {
		return nil, nearWall
	}
	return job.Found[:n], nearWall
}

// RedirectJob returns the job that Redirect does, for kernels that redirect balls in bulk.
func (x *Index) RedirectJob() *kernel.RedirectJob { return &x.redirect }

func (x *Index) prepareRedirects() {
	mask, slots := x.layout.mask, len(x.Row)+1
	x.withSpare = kernel.Paths{
		Motion: x.Paths.Rows(0, slots), Reach: x.Paths.Reach[:slots],
		Spheres: kernel.Spheres{XY: x.Paths.Spheres.XY[:slots], RZ: x.Paths.Spheres.RZ[:slots]},
	}
	x.period = x.Space.Period.Floats()
	x.redirect = kernel.RedirectJob{
		Probe: kernel.Probe{To: float32(x.Seconds)}, Paths: &x.withSpare, PerCell: float32(x.perCell), Keys: x.keys, Start: x.start, Mask: mask,
		Offsets: x.offsets, FullSearch: particles.Resize(x.redirect.FullSearch, int(mask)+1), Found: x.scan.Found,
	}
	clear(x.redirect.FullSearch)
	for _, offset := range x.offsets[:x.rows] { // these keys have a row that runs off the table's end
		x.redirect.FullSearch[(mask-offset)&mask] = 1
		x.redirect.FullSearch[(mask-1-offset)&mask] = 1
	}
	x.allFullSearch = false
}

// allowReach notes that some ball has that reach, and so can be met from that far across an edge that wraps.
func (x *Index) allowReach(reach float64) {
	if reach <= x.widest {
		return
	}
	x.widest = reach
	x.redirect.Fence = x.Fence
	for axis := range 3 {
		if x.Space.Period.Axis(axis) > 0 {
			margin := float32((reach + x.Fall) * kernel.TouchScale)
			x.redirect.Fence.SafeMin[axis] += margin
			x.redirect.Fence.SafeMax[axis] -= margin
		}
	}
}

// markFullSearch makes the balls of some runs of keys look for oversized balls when they are redirected.
func (x *Index) markFullSearch(cells *span) {
	fullSearch := x.redirect.FullSearch
	length := uint32(cells.side(x.layout.axes[0]))
	if x.allFullSearch {
		return
	}
	x.allFullSearch = cells.count() >= float64(len(fullSearch))
	if x.allFullSearch {
		for key := range fullSearch {
			fullSearch[key] = 1
		}
		return
	}
	for first := range x.rowsOf(cells) {
		for k := range length {
			fullSearch[(first+k)&x.layout.mask] = 1
		}
	}
}
