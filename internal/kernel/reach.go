package kernel

import "math"

// Paths is balls on straight paths. A ball is always within Reach of Pos + Vel × t.
// Each column has SpareRows of capacity past its end, which kernels read and ignore.
type Paths struct {
	Motion
	Reach []float32
}

// SpareRows is the most rows that a kernel reads at once.
const SpareRows = 2 * WideLanes

// A reach is a radius widened for touching, and for the rounding of float32.
const (
	TouchScale = 1 + 0x1p-9
	BlurScale  = 0x1p-20
)

// Fence is the part of space where no wall is: inside one box, and outside another.
type Fence struct{ SafeMin, SafeMax, BusyMin, BusyMax [3]float32 }

// ReachJob asks for each ball's radius, in Reach, to be widened into its reach,
// and for the balls that need more than their cell's neighbours looked at.
type ReachJob struct {
	Paths
	HalfTime float32
	HalfCell float32
	Fence    Fence
	// Strays gets the balls that go further than HalfCell from the middle of their
	// path, and Walled those that cross the fence. Each has room by GroupsFor.
	Strays, Walled []Group
}

func abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

// Reach does a ReachJob, and returns the number of groups of each kind.
func (s Set) Reach(j *ReachJob) (strays, walled int) {
	done, dims := s.widest(len(j.Reach)), j.Dims()
	switch {
	case done == 0:
	case s == AVX512 && dims == 2:
		strays, walled = reach2Wide(j, done)
	case s == AVX512:
		strays, walled = reach3Wide(j, done)
	case dims == 2:
		strays, walled = reach2(j, done)
	default:
		strays, walled = reach3(j, done)
	}
	for i := done; i < len(j.Reach); i++ {
		var middle, half [3]float32
		var size float32
		for axis := range dims {
			move := float32(j.Vel[axis][i] * j.HalfTime)
			middle[axis], half[axis] = j.Pos[axis][i]+move, abs(move)
			size += abs(middle[axis]) + (half[axis] + half[axis])
		}
		reach := float32(j.Reach[i]*TouchScale) + float32(size*BlurScale)
		j.Reach[i] = reach
		stray, unsafe, busy := false, false, true
		for axis := range dims {
			extent := half[axis] + reach
			lo, hi := middle[axis]-extent, middle[axis]+extent
			stray = stray || extent > j.HalfCell
			unsafe = unsafe || lo < j.Fence.SafeMin[axis] || hi > j.Fence.SafeMax[axis]
			busy = busy && lo <= j.Fence.BusyMax[axis] && hi >= j.Fence.BusyMin[axis]
		}
		if stray {
			strays = mark(j.Strays, strays, i)
		}
		if unsafe || busy {
			walled = mark(j.Walled, walled, i)
		}
	}
	return strays, walled
}
