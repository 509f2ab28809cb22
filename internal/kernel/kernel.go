// Package kernel is the engine's inner loops, and the jobs that describe their work.
//
// The loops are written once, in kernelgen, which generates them for each instruction set and in Go.
// All sets give the same bits, so nothing outside this package has a reason to ask which is in use.
package kernel

// Set chooses the version of every kernel.
type Set uint8

// The sets of kernels. AVX512 uses the AVX2 kernel wherever it has no faster one.
const (
	Go Set = iota
	AVX2
	AVX512
	NEON
	SIMD128 // of WebAssembly
)

// String returns the name that users choose the set by.
func (s Set) String() string { return [...]string{"go", "avx2", "avx512", "neon", "simd128"}[s] }

// Lanes returns how many rows a kernel that has no version for AVX-512 works on at once.
func (s Set) Lanes() int { return [...]int{Go: 1, AVX2: Lanes, AVX512: Lanes, NEON: 4, SIMD128: 4}[s] }

// Sets returns the sets that this processor and build have, the fastest last.
func Sets() []Set { return append([]Set{Go}, vectorSets()...) }

// Best returns the fastest set that this processor and build have.
func Best() Set {
	sets := Sets()
	return sets[len(sets)-1]
}

// Data is laid out in vectors of these many rows, for every set alike.
const (
	Lanes     = 8
	WideLanes = 16
)

// Motion is columns of positions and velocities. The third of each is nil in 2D.
type Motion struct{ Pos, Vel [3][]float32 }

// Dims returns the number of axes.
func (m *Motion) Dims() int {
	if m.Pos[2] == nil {
		return 2
	}
	return 3
}

// Rows returns a part of the columns.
func (m *Motion) Rows(from, to int) (part Motion) {
	for axis := range m.Dims() {
		part.Pos[axis] = m.Pos[axis][from:to]
		part.Vel[axis] = m.Vel[axis][from:to]
	}
	return part
}

// Group is some of the 32 rows from Base on: those whose bits are set in Mask.
// If they are candidates to meet a row, that is With.
type Group struct {
	With, Base int32
	Mask       uint32
}

// GroupsFor returns the room that a kernel needs to mark any of n rows.
func GroupsFor(n int) int { return n/Lanes + 2 }

// clamp is the kernels' own, which gives lo for NaN.
func clamp(x, lo, hi float32) float32 {
	if !(x > lo) {
		x = lo
	}
	if x < hi {
		return x
	}
	return hi
}
