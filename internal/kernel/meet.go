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
	t := lesser(greater(closing/(speed+Still), q.From), q.To)
	dx, dy, dz = dx-float32(vx*t), dy-float32(vy*t), dz-float32(vz*t)
	reach := p.Reach[i] + q.Reach
	return float32(dx*dx)+float32(dy*dy)+float32(dz*dz) <= reach*reach
}

// apart is a quick test that rules out most rows, from the differences in x and y alone.
// It rests on (reach + travel)² ≤ 2 (reach² + travel²).
func apart(dx, dy, vx, vy, reach, time float32) bool {
	vx, vy = vx*time, vy*time
	return float32(dx*dx)+float32(dy*dy) > 2.01*(float32(reach*reach)+float32(vx*vx)+float32(vy*vy))
}

// Run is the rows From up to To.
type Run struct{ From, To int32 }

// scanRun adds the rows of a run that meet the probe, but for those to skip, to the n groups in use.
func (p *Paths) scanRun(q *Probe, with int32, skip [2]int32, run Run, groups []Group, n int) int {
	xs := p.Pos[0][:run.To]
	ys, vxs, vys, reaches := p.Pos[1][:len(xs)], p.Vel[0][:len(xs)], p.Vel[1][:len(xs)], p.Reach[:len(xs)]
	for i := uint(run.From); i < uint(len(xs)); i++ {
		if apart(xs[i]-q.Pos[0], ys[i]-q.Pos[1], vxs[i]-q.Vel[0], vys[i]-q.Vel[1], reaches[i]+q.Reach, q.To) {
			continue
		}
		if row := int32(i); row != skip[0] && row != skip[1] && p.Meets(q, row) {
			n = markFrom(groups, n, with, run.From, row)
		}
	}
	return n
}

// markFrom is mark for a run whose groups start at its first row.
func markFrom(groups []Group, n int, with, first, row int32) int {
	base := first + (row-first)&^(Lanes-1)
	if n == 0 || groups[n-1].With != with || groups[n-1].Base != base || groups[n-1].Mask>>(row-base) != 0 {
		groups[n] = Group{With: with, Base: base}
		n++
	}
	groups[n-1].Mask |= 1 << (row - base)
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
