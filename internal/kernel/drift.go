package kernel

import "github.com/mote-engine/mote/internal/fmath"

// Glide is a step of free flight under uniform forces and linear drag:
// x += v × Travel + Fall, then v = v × Keep + Gain.
type Glide struct {
	Travel, Keep float32
	Fall, Gain   [3]float32
}

// Apply takes one axis of a particle through the step.
func (g *Glide) Apply(axis int, x, v float32) (float32, float32) {
	return x + (float32(v*g.Travel) + g.Fall[axis]), float32(v*g.Keep) + g.Gain[axis]
}

// DriftJob asks for particles to glide. Those that cannot are left as they are, and marked.
type DriftJob struct {
	Motion
	Glide Glide
	Fence Fence
	// Clearance, if it has cells, maps more walls than the fence's.
	Clearance Clearance
	Left      []float32 // steps to live; nil for ever
	// A floor holds up those whose y is Rest and whose speed along y is 0. It lies outside the safe box, or is NoFloor.
	Rest float32
	// Stopped gets the rows whose paths may meet a wall, or whose speeds pass fmath.Limit.
	// Dying gets the others whose lives end.
	Stopped, Dying Marks
}

// NoFloor is a height at which no particle is.
const NoFloor = -2 * fmath.Limit

// Clearance is a grid that tells how far each cell is from the nearest wall. It covers all its walls.
type Clearance struct {
	// Cells holds the empty cells between each cell and a wall, along the axis where they are most.
	// It has three spare bytes at its end.
	Cells  []uint8
	Stride [3]int32
	// A coordinate x lies in cell x × PerUnit - Origin, from 0 to Last.
	PerUnit      float32
	Origin, Last [3]float32
	// Margin is how far, in cells, a particle reaches from its straight path.
	Margin float32
}

// noClearance is a grid so far away that it stops nothing.
var noClearance = Clearance{Cells: make([]uint8, 4), Origin: [3]float32{fmath.Limit}}

// Drift does a DriftJob.
func (s Set) Drift(j *DriftJob) {
	n, flat := len(j.Pos[0]), j.Dims() == 2
	j.Stopped.reset(n)
	j.Dying.reset(n)
	cluttered := j.Fence.BusyMin[0] <= j.Fence.BusyMax[0] || j.Clearance.Cells != nil
	if cluttered && j.Clearance.Cells == nil {
		j.Clearance = noClearance
	}
	done := s.widest(n)
	switch wide := s == AVX512; {
	case done == 0:
	case cluttered && flat && wide:
		drift2Wide(j, done)
	case cluttered && wide:
		drift3Wide(j, done)
	case flat && wide:
		coast2Wide(j, done)
	case wide:
		coast3Wide(j, done)
	case cluttered && flat:
		drift2(j, done)
	case cluttered:
		drift3(j, done)
	case flat:
		coast2(j, done)
	default:
		coast3(j, done)
	}
	if cluttered {
		j.drift(done)
	} else {
		j.coast(done)
	}
}

// coast is Drift, from a row on, where all walls are outside the safe box.
func (j *DriftJob) coast(from int) {
	g, f, xs := &j.Glide, &j.Fence, j.Pos[0]
	us, ys, vs := j.Vel[0][:len(xs)], j.Pos[1][:len(xs)], j.Vel[1][:len(xs)]
	zs, ws, left := j.Pos[2], j.Vel[2], j.Left
	for i := uint(from); i < uint(len(xs)); i++ {
		x, u := g.Apply(0, xs[i], us[i])
		y, v := g.Apply(1, ys[i], vs[i])
		if !f.Holds(1, ys[i], y) {
			if !j.resting(ys[i], vs[i]) {
				j.Stopped.set(i)
				continue
			}
			y, v = ys[i], 0
		}
		var z, w float32
		if i < uint(len(zs)) {
			if z, w = g.Apply(2, zs[i], ws[i]); !f.Holds(2, zs[i], z) {
				j.Stopped.set(i)
				continue
			}
		}
		if !f.Holds(0, xs[i], x) || !slow(u, v, w) {
			j.Stopped.set(i)
			continue
		}
		if i < uint(len(left)) {
			if left[i] <= 1 {
				j.Dying.set(i)
				continue
			}
			left[i]--
		}
		if xs[i], us[i], ys[i], vs[i] = x, u, y, v; i < uint(len(zs)) {
			zs[i], ws[i] = z, w
		}
	}
}

// drift is Drift, from a row on, among walls anywhere.
func (j *DriftJob) drift(from int) {
	f, grid, dims := &j.Fence, &j.Clearance, j.Dims()
	for i := from; i < len(j.Pos[0]); i++ {
		var pos, vel [3]float32
		var cell int32
		var reach, beyond float32
		safe, busy := true, true
		for axis := range dims {
			x, v := j.Pos[axis][i], j.Vel[axis][i]
			resting := axis == 1 && j.resting(x, v)
			if pos[axis] = x; !resting {
				pos[axis], vel[axis] = j.Glide.Apply(axis, x, v)
			}
			middle, half := float32((x+pos[axis])*0.5), float32(fmath.Abs32(pos[axis]-x)*HalfWidened)
			lo, hi := middle-half, middle+half
			safe = safe && (resting || lo >= f.SafeMin[axis] && hi <= f.SafeMax[axis])
			busy = busy && lo <= f.BusyMax[axis] && hi >= f.BusyMin[axis]
			at := float32(middle*grid.PerUnit) - grid.Origin[axis]
			within := lesser(greater(at, 0), grid.Last[axis])
			cell, reach, beyond = cell+int32(within)*grid.Stride[axis], greater(reach, half), greater(beyond, fmath.Abs32(at-within))
		}
		roomy := float32(reach*grid.PerUnit)+grid.Margin < greater(float32(grid.Cells[cell]), beyond-1)
		switch {
		case !safe || busy || !roomy || !slow(vel[0], vel[1], vel[2]):
			j.Stopped.set(uint(i))
		case j.Left != nil && j.Left[i] <= 1:
			j.Dying.set(uint(i))
		default:
			for axis := range dims {
				j.Pos[axis][i], j.Vel[axis][i] = pos[axis], vel[axis]
			}
			if j.Left != nil {
				j.Left[i]--
			}
		}
	}
}

// HalfWidened is a half, with room for the rounding of a long path's middle.
const HalfWidened = 0.5 + BlurScale

// resting reports whether the floor holds a particle up.
func (j *DriftJob) resting(y, v float32) bool { return y == j.Rest && v == 0 }

// Holds reports whether a move along one axis stays in the safe box.
func (f *Fence) Holds(axis int, from, to float32) bool {
	return from >= f.SafeMin[axis] && to >= f.SafeMin[axis] && from <= f.SafeMax[axis] && to <= f.SafeMax[axis]
}

// slow reports whether a velocity is within fmath.Limit.
func slow(u, v, w float32) bool {
	return float32(u*u)+float32(v*v)+float32(w*w) <= fmath.Limit*fmath.Limit
}
