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

	places []int32 // scratch space for DriftAmongBoxes
}

// NoFloor is a height at which no particle is.
const NoFloor = -2 * fmath.Limit

// Clearance is a grid that tells how far each cell is from the nearest wall. It covers all its walls.
type Clearance struct {
	// Cells holds the empty cells between each cell and a wall, along the axis where they are most.
	Cells  []uint8
	Stride [3]int32
	// A coordinate x lies in cell x × PerUnit - Origin, from 0 to Last.
	PerUnit      float32
	Origin, Last [3]float32
	// Margin is how far, in cells, a particle reaches from its straight path.
	Margin float32
	// Boxes decides for the paths that come too near a wall for Cells to tell.
	Boxes BoxGrid
}

// noClearance is a grid so far away that it stops nothing.
var noClearance = Clearance{Cells: make([]uint8, 1), Origin: [3]float32{fmath.Limit}}

// HalfWidened is a half, with room for the rounding of a long path's middle.
const HalfWidened = 0.5 + BlurScale

// Holds reports whether a move along one axis stays in the safe box.
func (f *Fence) Holds(axis int, from, to float32) bool {
	return from >= f.SafeMin[axis] && to >= f.SafeMin[axis] && from <= f.SafeMax[axis] && to <= f.SafeMax[axis]
}

// slow reports whether a velocity is within fmath.Limit.
func slow(u, v, w float32) bool {
	return float32(u*u)+float32(v*v)+float32(w*w) <= fmath.Limit*fmath.Limit
}

// GlideRow takes a row through the step, whatever walls there are. It reports
// false, and does nothing, if its life would end or its speed pass Limit.
func (j *DriftJob) GlideRow(i int32) bool {
	var z, w float32
	x, u := j.Glide.Apply(0, j.Pos[0][i], j.Vel[0][i])
	y, v := j.Glide.Apply(1, j.Pos[1][i], j.Vel[1][i])
	if j.Pos[2] != nil {
		z, w = j.Glide.Apply(2, j.Pos[2][i], j.Vel[2][i])
	}
	if !slow(u, v, w) || j.Left != nil && j.Left[i] <= 1 {
		return false
	}
	j.Pos[0][i] = x
	j.Vel[0][i] = u
	j.Pos[1][i] = y
	j.Vel[1][i] = v
	if j.Pos[2] != nil {
		j.Pos[2][i], j.Vel[2][i] = z, w
	}
	if j.Left != nil {
		j.Left[i]--
	}
	return true
}
