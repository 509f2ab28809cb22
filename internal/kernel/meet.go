package kernel

// Probe is one straight path, between two times.
type Probe struct {
	Pos, Vel [3]float32
	Reach    float32
	From, To float32
}

// Probe sets probe to the path of row i.
func (p *Paths) Probe(probe *Probe, i int32, from, to float32) {
	probe.Reach, probe.From, probe.To = p.Reach[i], from, to
	probe.Pos[0], probe.Pos[1], probe.Vel[0], probe.Vel[1] = p.Pos[0][i], p.Pos[1][i], p.Vel[0][i], p.Vel[1][i]
	if p.Pos[2] != nil {
		probe.Pos[2], probe.Vel[2] = p.Pos[2][i], p.Vel[2][i]
	}
}

// Still is added to a squared speed, so that dividing by it never gives NaN.
const Still = 0x1p-120

// Meets reports whether row i comes within reach of the probe. With d and v the
// differences of position and velocity, they are nearest at t = -d·v / v·v.
func (p *Paths) Meets(q *Probe, i int32) bool {
	dx, dy := p.Pos[0][i]-q.Pos[0], p.Pos[1][i]-q.Pos[1]
	vx, vy := q.Vel[0]-p.Vel[0][i], q.Vel[1]-p.Vel[1][i]
	closing, speed := float32(dx*vx)+float32(dy*vy), float32(vx*vx)+float32(vy*vy)
	var dz, vz float32
	if p.Pos[2] != nil {
		dz, vz = p.Pos[2][i]-q.Pos[2], q.Vel[2]-p.Vel[2][i]
		closing, speed = closing+float32(dz*vz), speed+float32(vz*vz)
	}
	t := min(max(closing/(speed+Still), q.From), q.To)
	dx, dy, dz = dx-float32(vx*t), dy-float32(vy*t), dz-float32(vz*t)
	reach := p.Reach[i] + q.Reach
	return float32(dx*dx)+float32(dy*dy)+float32(dz*dz) <= reach*reach
}

// Run is the rows From up to To.
type Run struct{ From, To int32 }

// scanRun adds the rows of a run that meet the probe, but for those to skip, to the n groups in use.
func (p *Paths) scanRun(q *Probe, with int32, skip [2]int32, run Run, groups []Group, n int) int {
	for base := run.From; base < run.To; base += Lanes {
		var mask uint32
		for i := base; i < min(base+Lanes, run.To); i++ {
			if i != skip[0] && i != skip[1] && p.Meets(q, i) {
				mask |= 1 << ((i - base) & (Lanes - 1))
			}
		}
		if mask != 0 {
			groups[n] = Group{with, base, mask}
			n++
		}
	}
	return n
}

// ScanJob asks for the rows of some runs that meet a probe.
type ScanJob struct {
	Paths *Paths
	Probe Probe
	Skip  int32   // a row to leave out: the probe's own
	Runs  []Run   // at least one
	Found []Group // room for every run's vectors, and one more
}

// Scan does a ScanJob, and returns the number of groups found.
func (s Set) Scan(j *ScanJob) (n int) {
	switch {
	case s == Go:
		for _, run := range j.Runs {
			n = j.Paths.scanRun(&j.Probe, 0, [2]int32{j.Skip, j.Skip}, run, j.Found, n)
		}
		return n
	case j.Paths.Pos[2] == nil:
		return scan2(j)
	}
	return scan3(j)
}

// PairJob asks for the pairs that meet, among balls sorted by key. Each is tried
// against those after it in its own cell and the next, and against three cells in
// each of some other rows of cells.
type PairJob struct {
	Paths *Paths
	Time  float32
	Keys  []uint32 // of each ball
	Start []int32  // the first ball of each key; Mask + 4 of them, and 2 × SpareRows of capacity more
	Mask  uint32
	// Offsets lead from a key to the first cell in each other row: one in 2D, four in 3D.
	Offsets [4]uint32
	// The job stops near the ball that brings Found to Limit groups. Found has
	// room for whatever one more ball finds, and for WideLanes groups at least.
	Found []Group
	Limit int
}

// Pairs does a PairJob from ball first on. It returns the number of groups found,
// and the ball to go on from.
func (s Set) Pairs(j *PairJob, first int) (n, next int) {
	rows := 1
	if j.Paths.Pos[2] != nil {
		rows = 4
	}
	if s == AVX512 && rows == 1 {
		n, next = pairs2Wide(j, first)
	} else if s == AVX512 {
		n, next = pairs3Wide(j, first)
	}
	switch {
	case next > first:
		return n, next
	case s != Go && rows == 1:
		return pairs2(j, first)
	case s != Go:
		return pairs3(j, first)
	}
	var probe Probe
	for next = first; next < len(j.Keys) && n < j.Limit; next++ {
		i, key := int32(next), j.Keys[next]
		j.Paths.Probe(&probe, i, 0, j.Time)
		n = j.Paths.scanRun(&probe, i, [2]int32{-1, -1}, Run{i + 1, j.Start[key+2]}, j.Found, n)
		for _, offset := range j.Offsets[:rows] {
			cell := (key + offset) & j.Mask
			n = j.Paths.scanRun(&probe, i, [2]int32{-1, -1}, Run{j.Start[cell], j.Start[cell+3]}, j.Found, n)
		}
	}
	return n, next
}
