package kernel

// These are the three passes of a counting sort. Every key must index the counts.

// Tally adds one to the count of each key.
func (s Set) Tally(counts []int32, keys []uint32) {
	done := s.vectored(len(keys))
	if done > 0 {
		tally(&counts[0], &keys[0], done)
	}
	for _, key := range keys[done:] {
		counts[key]++
	}
}

// Accumulate replaces each count by the sum of those before it, and returns the sum of all.
func (s Set) Accumulate(counts []int32) (sum int32) {
	done := s.vectored(len(counts))
	if done > 0 {
		sum = accumulate(&counts[0], done)
	}
	counts = counts[done:]
	for i, count := range counts {
		counts[i], sum = sum, sum+count
	}
	return sum
}

// Deal numbers the keys from first on, and puts each number in its key's next place in rows.
// The key itself goes to that place in sorted.
func (s Set) Deal(rows, next []int32, sorted, keys []uint32, first int) {
	done := s.vectored(len(keys))
	if done > 0 {
		deal(&rows[0], &next[0], &sorted[0], &keys[0], first, done)
	}
	for i, key := range keys[done:] {
		slot := next[key]
		next[key], rows[slot], sorted[slot] = slot+1, int32(first+done+i), key
	}
}

// GatherJob asks for row i of To to become row Rows[i] of From.
type GatherJob struct {
	To, From Paths
	Rows     []int32
}

// GatherPaths does a GatherJob.
func (s Set) GatherPaths(j *GatherJob) {
	done := s.vectored(len(j.Rows))
	if done > 0 && j.From.Dims() == 2 {
		gatherPaths2(j, done)
	} else if done > 0 {
		gatherPaths3(j, done)
	}
	rest := j.Rows[done:]
	for axis := range j.From.Dims() {
		Go.Gather(j.To.Pos[axis][done:], j.From.Pos[axis], rest)
		Go.Gather(j.To.Vel[axis][done:], j.From.Vel[axis], rest)
	}
	Go.Gather(j.To.Reach[done:], j.From.Reach, rest)
}
