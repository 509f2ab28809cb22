package kernel

// Limit bounds every coordinate and velocity, so that squares fit a float32.
const Limit = 1e15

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

// DriftJob asks for particles to glide, unless their paths cross a fence, their
// speeds pass Limit, or their lives end. Those are left as they are, and marked.
type DriftJob struct {
	Motion
	Glide Glide
	Fence Fence
	Left  []float32 // steps to live; nil for ever
	// If Rests is Resting, a floor holds up those whose y is Rest and whose speed along y is 0.
	Rest  float32
	Rests uint32
	// If ID is not nil, it and Mass are fetched into the cache at the marked rows, for the hits to come.
	ID   []uint64
	Mass []float32
	// Marked has room by GroupsFor.
	Marked []Group
}

// Resting is the value of DriftJob.Rests that turns it on.
const Resting = 1<<32 - 1

// Drift does a DriftJob, and returns the number of groups marked.
func (s Set) Drift(j *DriftJob) (marked int) {
	done, dims, cluttered := s.vectored(len(j.Pos[0])), j.Dims(), j.Fence.BusyMin[0] <= j.Fence.BusyMax[0]
	switch {
	case done == 0:
	case cluttered && dims == 2:
		marked = drift2(j, done)
	case cluttered:
		marked = drift3(j, done)
	case dims == 2:
		marked = coast2(j, done)
	default:
		marked = coast3(j, done)
	}
	for i := done; i < len(j.Pos[0]); i++ {
		var pos, vel [3]float32
		stop, busy := j.Left != nil && j.Left[i] <= 1, cluttered
		for axis := range dims {
			x, v := j.Pos[axis][i], j.Vel[axis][i]
			resting := axis == 1 && j.Rests != 0 && x == j.Rest && v == 0
			if pos[axis] = x; !resting {
				pos[axis], vel[axis] = j.Glide.Apply(axis, x, v)
			}
			lo, hi := lesser(x, pos[axis]), greater(x, pos[axis])
			if cluttered {
				blur := float32(abs(pos[axis]-x) * BlurScale)
				lo, hi = lo-blur, hi+blur
				busy = busy && lo <= j.Fence.BusyMax[axis] && hi >= j.Fence.BusyMin[axis]
			}
			safe := resting || lo >= j.Fence.SafeMin[axis] && hi <= j.Fence.SafeMax[axis]
			stop = stop || !(safe && abs(vel[axis]) <= Limit)
		}
		if stop || busy {
			marked = mark(j.Marked, marked, i)
			continue
		}
		for axis := range dims {
			j.Pos[axis][i], j.Vel[axis][i] = pos[axis], vel[axis]
		}
		if j.Left != nil {
			j.Left[i]--
		}
	}
	return marked
}
