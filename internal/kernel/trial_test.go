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
	plain          bool // the reference is to run, in place of the kernel
	wild           bool // columns hold NaN, infinities and numbers that overflow
	floats         [][]float32
	guards         []func() bool
}

// compare runs a reference, and then a kernel in every set that the processor has, at every length and alignment.
// They must return the same, leave the same bits in the columns, and spare the guards. All NaNs count as the same.
func compare(t *testing.T, run func(Set, *trial) any) {
	compareSets(t, pick(*onlyWide, nil, Sets()), run)
}

// compareWide is compare for a kernel that has a version for AVX-512.
func compareWide(t *testing.T, run func(Set, *trial) any) {
	compareSets(t, pick(*onlyWide, []Set{AVX512}, Sets()), run)
}

func compareSets(t *testing.T, sets []Set, run func(Set, *trial) any) {
	if sets == nil {
		t.Skip("AVX-512 runs the AVX2 version of this")
	}
	t.Parallel()
	for dims := 2; dims <= 3; dims++ {
		for n := range 5*Lanes + 2 {
			for shift := range Lanes {
				var want string
				for i, set := range append([]Set{Go}, sets...) {
					tr := &trial{Rand: rand.New(rand.NewPCG(uint64(n), uint64(shift))), dims: dims, n: n, shift: shift, plain: i == 0, wild: (n+shift)%3 == 0}
					got := fmt.Sprint(run(set, tr), digest(tr.floats))
					if slices.ContainsFunc(tr.guards, func(intact func() bool) bool { return !intact() }) {
						t.Fatalf("%dD, %d rows from %d: %v wrote outside a column", dims, n, shift, set)
					}
					if tr.plain {
						want = got
					} else if got != want {
						t.Fatalf("%dD, %d rows from %d: the reference gives\n%s\nand %v\n%s", dims, n, shift, want, set, got)
					}
				}
			}
		}
	}
}

// digest returns a hash of each column, which is quicker to compare than its text.
func digest(columns [][]float32) (hashes []uint64) {
	for _, column := range columns {
		var hash uint64
		for _, x := range column {
			hash = (hash + 1 + uint64(pick(math.IsNaN(float64(x)), 1, math.Float32bits(x)))) * 0x9e3779b97f4a7c15
		}
		hashes = append(hashes, hash)
	}
	return hashes
}

func pick[T any](condition bool, yes, no T) T {
	if condition {
		return yes
	}
	return no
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

var awkward = []float32{
	0, float32(math.Copysign(0, -1)), 1, -1, 1e-30, 1e-42, fmath.Limit, -fmath.Limit,
	float32(math.NaN()), float32(math.Inf(1)), float32(math.Inf(-1)), 3e38, -3e38, 1 << 31,
}

// numbers returns n numbers from lo to hi, whose bits are compared afterwards. If they may be negative, some are awkward.
func (t *trial) numbers(n int, lo, hi float32) []float32 {
	c := guarded(t, n, float32(777))
	for i := range c {
		c[i] = t.number(lo, hi)
		if t.IntN(12) == 0 && lo < 0 {
			c[i] = awkward[t.IntN(pick(t.wild, len(awkward), 8))]
		}
	}
	t.floats = append(t.floats, c)
	return c
}

func (t *trial) column(lo, hi float32) []float32 { return t.numbers(t.n, lo, hi) }

// rows returns a column of row numbers.
func (t *trial) rows() []int32 {
	rows := guarded(t, t.n, int32(-1<<30))
	for i := range rows {
		rows[i] = int32(t.IntN(t.n))
	}
	return rows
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

func rowsOf(groups []Group) []int32 { return slices.Collect(Rows(groups)) }

// The references are plain loops, written with these. Each product is rounded by itself, so that Go cannot fuse it.

func mul(a, b float32) float32     { return float32(a * b) }
func sqrt(x float32) float32       { return float32(math.Sqrt(float64(x))) }
func lesser(a, b float32) float32  { return pick(a < b, a, b) }
func greater(a, b float32) float32 { return pick(a > b, a, b) }

// A vec has a number for each axis.
type vec []float32

func (v vec) each(f func(axis int) float32) (w vec) {
	for axis := range v {
		w = append(w, f(axis))
	}
	return w
}

func (v vec) plus(w vec) vec      { return v.each(func(k int) float32 { return v[k] + w[k] }) }
func (v vec) minus(w vec) vec     { return v.each(func(k int) float32 { return v[k] - w[k] }) }
func (v vec) times(s float32) vec { return v.each(func(k int) float32 { return mul(v[k], s) }) }
func (v vec) abs() vec            { return v.each(func(k int) float32 { return fmath.Abs32(v[k]) }) }

func (v vec) dot(w vec) float32 {
	sum := mul(v[0], w[0])
	for k := 1; k < len(v); k++ {
		sum += mul(v[k], w[k])
	}
	return sum
}

func (v vec) cross(w vec) vec {
	return v.each(func(k int) float32 { return mul(v[(k+1)%3], w[(k+2)%3]) - mul(v[(k+2)%3], w[(k+1)%3]) })
}

// rowOf returns a row of the columns that are there.
func rowOf(columns [3][]float32, i int) (v vec) {
	for _, column := range columns {
		if column != nil {
			v = append(v, column[i])
		}
	}
	return v
}

func (v vec) store(columns [3][]float32, i int) {
	for axis, x := range v {
		columns[axis][i] = x
	}
}

// test reports whether the box from lo to hi stays in the safe box, leaves it, and overlaps the busy box. NaN does none.
func (f *Fence) test(lo, hi vec) (safe, leaves, busy bool) {
	safe, busy = true, true
	for k := range lo {
		safe = safe && lo[k] >= f.SafeMin[k] && hi[k] <= f.SafeMax[k]
		leaves = leaves || lo[k] < f.SafeMin[k] || hi[k] > f.SafeMax[k]
		busy = busy && lo[k] <= f.BusyMax[k] && hi[k] >= f.BusyMin[k]
	}
	return safe, leaves, busy
}

// boxRound returns the box round two points, with a margin on each axis.
func boxRound(a, b, margin vec) (lo, hi vec) {
	return a.each(func(k int) float32 { return lesser(a[k], b[k]) - margin[k] }), a.each(func(k int) float32 { return greater(a[k], b[k]) + margin[k] })
}
