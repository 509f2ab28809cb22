package kernel

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/mote-engine/mote/internal/fmath"
)

// A trial makes the input of one kernel, with guard values round every column.
type trial struct {
	*rand.Rand
	dims, n, shift int
	floats         [][]float32
	guards         []func() bool
}

const guardRows = 2 * SpareRows

// guarded returns n rows of no particular content. Kernels may read past them, and not write.
func guarded[T comparable](t *trial, n int, guard T) []T {
	from := guardRows + t.shift
	all := slices.Repeat([]T{guard}, from+n+guardRows)
	t.guards = append(t.guards, func() bool {
		return !slices.ContainsFunc(slices.Concat(all[:from], all[from+n:]), func(x T) bool { return x != guard })
	})
	return all[from : from+n]
}

func (t *trial) number(lo, hi float32) float32 { return lo + (hi-lo)*t.Float32() }

// column returns numbers from lo to hi, and now and then an awkward one.
// Its guard is a value that would meet every probe, if it were not ignored.
func (t *trial) column(lo, hi float32) []float32 {
	c := guarded(t, t.n, float32(777))
	awkward := []float32{0, float32(math.Copysign(0, -1)), 1, -1, 1e-30, 1e-42, fmath.Limit, -fmath.Limit}
	for i := range c {
		if c[i] = t.number(lo, hi); t.IntN(12) == 0 && lo < 0 {
			c[i] = awkward[t.IntN(len(awkward))]
		}
	}
	t.floats = append(t.floats, c)
	return c
}

func (t *trial) paths() (p Paths) {
	for axis := range t.dims {
		p.Pos[axis], p.Vel[axis] = t.column(-3, 3), t.column(-5, 5)
	}
	p.Reach = t.column(0, 1)
	return p
}

func (t *trial) fence() (f Fence) {
	for axis := range 3 {
		f.SafeMin[axis], f.SafeMax[axis] = t.number(-5, -2), t.number(2, 5)
		f.BusyMin[axis], f.BusyMax[axis] = t.number(-2, 0), t.number(0, 1)
	}
	return f
}

// cells returns sorted keys, and the first row of each.
func (t *trial) cells(mask uint32) (keys []uint32, start []int32) {
	keys, start = guarded(t, t.n, uint32(1<<30)), guarded(t, int(mask)+4, int32(1<<30))
	for i := range keys {
		keys[i] = t.Uint32() & mask
	}
	slices.Sort(keys)
	for key := range start {
		first, _ := slices.BinarySearch(keys, uint32(key))
		start[key] = int32(first)
	}
	return keys, start
}

func (t *trial) groups(n int) []Group { return guarded(t, n, Group{-7, -7, 7}) }

// sameAsTwin runs a kernel in every set that the processor has, at every length and alignment. They must
// return the same, leave the same bits in the columns, and spare the guards.
func sameAsTwin(t *testing.T, run func(Set, *trial) any) {
	t.Parallel()
	for dims := 2; dims <= 3; dims++ {
		for n := range 5*Lanes + 2 {
			for shift := range Lanes {
				var results [AVX512 + 1]string
				for set := range Best() + 1 {
					tr := &trial{Rand: rand.New(rand.NewPCG(uint64(n), uint64(shift))), dims: dims, n: n, shift: shift}
					results[set] = fmt.Sprint(run(set, tr), tr.floats)
					if slices.ContainsFunc(tr.guards, func(intact func() bool) bool { return !intact() }) {
						t.Fatalf("%dD, %d rows from %d: set %d wrote outside a column", dims, n, shift, set)
					}
					if results[set] != results[Go] {
						t.Fatalf("%dD, %d rows from %d: Go gives\n%s\nand set %d\n%s", dims, n, shift, results[Go], set, results[set])
					}
				}
			}
		}
	}
}

func TestKeys(t *testing.T) {
	sameAsTwin(t, func(s Set, tr *trial) any {
		job := KeyJob{
			Motion: tr.paths().Motion, Keys: guarded(tr, tr.n, uint32(7)), HalfTime: 0.1, PerCell: []float32{0, 1, 3.7}[tr.IntN(3)],
			Stride: [3]uint32{1, tr.Uint32(), tr.Uint32()}, Offset: 2, Mask: 1023, Along: tr.column(-2, 2), Lo: -1, Hi: 1,
		}
		s.Keys(&job)
		return job.Keys
	})
}

func TestExtent(t *testing.T) {
	sameAsTwin(t, func(s Set, tr *trial) any {
		if tr.n == 0 {
			return nil
		}
		values := tr.column(-3, 3)
		if lo, hi := s.Extent(values); lo != slices.Min(values) || hi != slices.Max(values) {
			t.Errorf("the extent of %v is not %v to %v", values, lo, hi)
		}
		return nil
	})
}

func TestGather(t *testing.T) {
	sameAsTwin(t, func(s Set, tr *trial) any {
		to, from, rows := tr.column(0, 1), tr.column(-3, 3), guarded(tr, tr.n, int32(-1<<30))
		for i := range rows {
			rows[i] = int32(tr.IntN(tr.n))
		}
		s.Gather(to, from, rows)
		return nil
	})
}

func TestReach(t *testing.T) {
	sameAsTwin(t, func(s Set, tr *trial) any {
		job := ReachJob{
			Paths: tr.paths(), HalfTime: 0.05, HalfCell: 0.8, Fence: tr.fence(), Strays: tr.groups(GroupsFor(tr.n)), Walled: tr.groups(GroupsFor(tr.n)),
		}
		strays, walled := s.Reach(&job)
		return [][]int32{slices.Collect(Rows(job.Strays[:strays])), slices.Collect(Rows(job.Walled[:walled]))}
	})
}

func TestDrift(t *testing.T) {
	sameAsTwin(t, func(s Set, tr *trial) any {
		job := DriftJob{
			Motion: tr.paths().Motion, Fence: tr.fence(), Rest: NoFloor,
			Glide: Glide{Travel: 0.1, Keep: tr.number(0.9, 1.1), Fall: [3]float32{0.01, -0.02, 0.03}, Gain: [3]float32{0.1, -0.2, 0.3}},
		}
		if tr.IntN(2) == 0 {
			job.Left = tr.column(0, 5)
		}
		if tr.IntN(2) == 0 {
			job.Fence.BusyMin[0] = job.Fence.BusyMax[0] + 1 // no busy box
		}
		if tr.IntN(2) == 0 {
			job.Rest = job.Fence.SafeMin[1] - 0.01
			for i := 0; i < tr.n; i += 1 + tr.IntN(4) {
				job.Pos[1][i], job.Vel[1][i] = job.Rest, float32(tr.IntN(4)/3)
			}
		}
		if tr.IntN(2) == 0 {
			job.Clearance = Clearance{
				Cells: make([]uint8, 5*6*7+3), Stride: [3]int32{1, 5, 30}, PerUnit: 2, Origin: [3]float32{-2, -3, -1}, Last: [3]float32{4, 5, 6}, Margin: 0.3,
			}
			for i := range job.Clearance.Cells {
				job.Clearance.Cells[i] = []uint8{0, 1, 2, 200}[tr.IntN(4)]
			}
		}
		s.Drift(&job)
		return []Marks{job.Stopped, job.Dying}
	})
}

func TestScan(t *testing.T) {
	sameAsTwin(t, func(s Set, tr *trial) any {
		if tr.n == 0 {
			return nil
		}
		paths := tr.paths()
		job, room := ScanJob{Paths: &paths}, 1
		paths.Probe(&job.Probe, int32(tr.IntN(tr.n)), 0.1, 0.7)
		for range 1 + tr.IntN(4) {
			from := tr.IntN(tr.n + 1)
			to := min(from+tr.IntN(tr.n+1), tr.n)
			job.Runs, room = append(job.Runs, Run{int32(from), int32(to)}), room+(to-from+Lanes-1)/Lanes
		}
		job.Found = tr.groups(room)
		return slices.Collect(Rows(job.Found[:s.Scan(&job)]))
	})
}

func TestPairs(t *testing.T) {
	sameAsTwin(t, func(s Set, tr *trial) any {
		const mask = 15
		limit := []int{6, 40, 400}[tr.IntN(3)]
		paths := tr.paths()
		job := PairJob{
			Paths: &paths, Time: 0.5, Mask: mask,
			Offsets: [4]uint32{3, 6, 9, 14}, Found: tr.groups(limit + WideLanes + 5*GroupsFor(tr.n)), Limit: limit,
		}
		job.Keys, job.Start = tr.cells(mask)
		if tr.IntN(2) == 0 {
			job.Boxes, job.PerCell = guarded(tr, tr.n+WideLanes, uint32(7))[:tr.n], 0.25
			for _, column := range tr.floats {
				for i := range column {
					column[i] = min(max(column[i], -3), 3) // at home
				}
			}
		}
		var pairs [][2]int32
		for next := 0; next < tr.n; {
			var found int
			found, next = s.Pairs(&job, next)
			for i, group := range job.Found[:found] {
				for row := range Rows(job.Found[i : i+1]) {
					pairs = append(pairs, [2]int32{group.With, row})
				}
			}
		}
		slices.SortFunc(pairs, func(a, b [2]int32) int { return slices.Compare(a[:], b[:]) })
		return pairs
	})
}
