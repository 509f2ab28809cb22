package kernel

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
	// Boxes is optional scratch, as long as a column of Paths. It speeds up a search in which few
	// pairs meet, but that may then miss balls that are not at home in cells of width 1/PerCell.
	Boxes   []uint32
	PerCell float32
}

// Pairs does a PairJob from ball first on. It returns the number of groups found,
// and the ball to go on from.
func (s Set) Pairs(j *PairJob, first int) (n, next int) {
	rows := 1
	if j.Paths.Pos[2] != nil {
		rows = 4
	}
	if s == AVX512 {
		n, next = j.abreast(first)
	}
	switch {
	case next > first:
		return n, next
	case s == AVX2 && rows == 1 && len(j.Boxes) > 0:
		if first == 0 {
			boxes2(j, len(j.Boxes))
		}
		return siftPairs2(j, first)
	case s != Go && rows == 1:
		return pairs2(j, first)
	case s != Go:
		return pairs3(j, first)
	}
	return j.pairs(first, rows)
}

// abreast takes sixteen balls at a time, while there are so many and there is room for what they find.
func (j *PairJob) abreast(first int) (n, next int) {
	switch {
	case j.Paths.Pos[2] != nil:
		return pairs3Wide(j, first)
	case len(j.Boxes) == 0:
		return pairs2Wide(j, first)
	case first == 0:
		boxes2Wide(j, len(j.Boxes))
	}
	return siftPairs2Wide(j, first)
}

func (j *PairJob) pairs(first, rows int) (n, next int) {
	p, start, time := j.Paths, j.Start, j.Time
	xs := p.Pos[0]
	ys, vxs, vys, reaches := p.Pos[1][:len(xs)], p.Vel[0][:len(xs)], p.Vel[1][:len(xs)], p.Reach[:len(xs)]
	for next = first; next < len(j.Keys) && n < j.Limit; next++ {
		key, x, y, vx, vy, reach := j.Keys[next], xs[next], ys[next], vxs[next], vys[next], reaches[next]
		from, to := int32(next+1), start[key+2]
		for row := 0; ; row++ {
			for i := from; i < to; i++ {
				if !apart(xs[i]-x, ys[i]-y, vxs[i]-vx, vys[i]-vy, reaches[i]+reach, time) {
					n = j.try(int32(next), from, i, n)
				}
			}
			if row == rows {
				break
			}
			cell := (key + j.Offsets[row]) & j.Mask
			from, to = start[cell], start[cell+3]
		}
	}
	return n, next
}

// try adds a row of the run from first to the n groups in use, if it meets another.
func (j *PairJob) try(with, first, row int32, n int) int {
	var probe Probe
	if j.Paths.Probe(&probe, with, 0, j.Time); j.Paths.Meets(&probe, row) {
		return markFrom(j.Found, n, with, first, row)
	}
	return n
}
