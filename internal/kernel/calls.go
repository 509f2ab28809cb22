//go:build !kernelgen

package kernel

import "unsafe"

// These do what must come before or after a generated kernel. The generator is built without them.

// Dot returns the sum of a × b. It adds up eight lanes apart, in float32, and then the lanes.
func (s Set) Dot(a, b []float32) (sum float64) {
	var lanes Lane
	s.dot(&lanes, a, b[:len(a)])
	for _, lane := range lanes {
		sum += float64(lane)
	}
	return sum
}

// Prefetch asks for some memory to be brought into the cache, if the set has an instruction for that.
func Prefetch[T any](s Set, values []T) {
	if s != Go && s != SIMD128 && len(values) > 0 {
		s.prefetch(unsafe.Slice((*uint8)(unsafe.Pointer(&values[0])), len(values)*int(unsafe.Sizeof(values[0]))))
	}
}

// Pairs does a PairJob from ball first on. It returns the number of groups found, and the ball to go on from.
func (s Set) Pairs(j *PairJob, first int) (found, next int) {
	found, next = s.pairsByLane(j, first)
	if next == first && len(j.Paths.Spheres.XY) > 0 {
		found, next = s.pairsBySphere(j, first)
	}
	if next > first {
		return found, next
	}
	return s.pairsByBall(j, first)
}

// Drift does a DriftJob.
func (s Set) Drift(j *DriftJob) {
	j.Stopped.reset(len(j.Pos[0]))
	j.Dying.reset(len(j.Pos[0]))
	if hasBusyBox := j.Fence.BusyMin[0] <= j.Fence.BusyMax[0]; hasBusyBox && j.Clearance.Cells == nil {
		j.Clearance = noClearance
	}
	s.drift(j)
}

// DriftAmongBoxes moves those of a DriftJob's stopped rows that live on, and miss the boxes of its Clearance. It returns the others.
func (s Set) DriftAmongBoxes(j *DriftJob, rows []int32) []int32 {
	if j.Clearance.Cells == nil || j.Clearance.Boxes.Words == nil {
		return rows
	}
	j.Stopped.reset(len(rows))
	s.driftAmongBoxes(j, rows)
	j.places = j.Stopped.Append(j.places[:0], 0)
	for i, place := range j.places {
		rows[i] = rows[place]
	}
	return rows[:len(j.places)]
}

// Extrapolate does an ExtrapolateJob.
func (s Set) Extrapolate(j *ExtrapolateJob) {
	j.Stopped.reset(len(j.Seconds))
	s.extrapolate(j)
}

// Carry does a CarryJob.
func (s Set) Carry(j *CarryJob) {
	clear(j.Stopped[:])
	s.carry(j)
}

// Cull does a CullJob.
func (s Set) Cull(j *CullJob) {
	j.Inside.reset(len(j.Radius))
	s.cull(j)
}
