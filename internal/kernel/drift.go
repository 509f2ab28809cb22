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
	Left  []float32 // seconds to live; nil for ever
	Time  float32   // the step
	// Marked has room by GroupsFor.
	Marked []Group
}

// Drift does a DriftJob, and returns the number of groups marked.
func (s Set) Drift(j *DriftJob) (marked int) {
	done, dims := s.vectored(len(j.Pos[0])), j.Dims()
	if done > 0 && dims == 2 {
		marked = drift2(j, done)
	} else if done > 0 {
		marked = drift3(j, done)
	}
	for i := done; i < len(j.Pos[0]); i++ {
		var pos, vel [3]float32
		stop, busy := j.Left != nil && j.Left[i] <= j.Time, true
		for axis := range dims {
			x := j.Pos[axis][i]
			pos[axis], vel[axis] = j.Glide.Apply(axis, x, j.Vel[axis][i])
			blur := float32(abs(pos[axis]-x) * BlurScale)
			lo, hi := min(x, pos[axis])-blur, max(x, pos[axis])+blur
			stop = stop || !(lo >= j.Fence.SafeMin[axis] && hi <= j.Fence.SafeMax[axis] && abs(vel[axis]) <= Limit)
			busy = busy && lo <= j.Fence.BusyMax[axis] && hi >= j.Fence.BusyMin[axis]
		}
		if stop || busy {
			marked = mark(j.Marked, marked, i)
			continue
		}
		for axis := range dims {
			j.Pos[axis][i], j.Vel[axis][i] = pos[axis], vel[axis]
		}
		if j.Left != nil {
			j.Left[i] -= j.Time
		}
	}
	return marked
}
