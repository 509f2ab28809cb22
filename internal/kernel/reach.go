package kernel

import "github.com/mote-engine/mote/internal/fmath"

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
	reaches, fence := j.Reach, &j.Fence
	xs, ys, vxs, vys := j.Pos[0][:len(reaches)], j.Pos[1][:len(reaches)], j.Vel[0][:len(reaches)], j.Vel[1][:len(reaches)]
	// sweep returns the middle of a path on one axis, and half its length.
	sweep := func(x, v float32) (middle, half float32) {
		move := float32(v * j.HalfTime)
		return x + move, fmath.Abs32(move)
	}
	unsafe := func(axis int, middle, extent float32) bool {
		return middle-extent < fence.SafeMin[axis] || middle+extent > fence.SafeMax[axis]
	}
	busy := func(axis int, middle, extent float32) bool {
		return middle-extent <= fence.BusyMax[axis] && middle+extent >= fence.BusyMin[axis]
	}
	for i := uint(done); i < uint(len(reaches)); i++ {
		x, halfX := sweep(xs[i], vxs[i])
		y, halfY := sweep(ys[i], vys[i])
		var z, halfZ float32
		size := fmath.Abs32(x) + (halfX + halfX) + (fmath.Abs32(y) + (halfY + halfY))
		if dims == 3 {
			z, halfZ = sweep(j.Pos[2][i], j.Vel[2][i])
			size += fmath.Abs32(z) + (halfZ + halfZ)
		}
		reach := float32(reaches[i]*TouchScale) + float32(size*BlurScale)
		reaches[i], halfX, halfY, halfZ = reach, halfX+reach, halfY+reach, halfZ+reach
		if halfX > j.HalfCell || halfY > j.HalfCell || halfZ > j.HalfCell {
			strays = mark(j.Strays, strays, int(i))
		}
		if unsafe(0, x, halfX) || unsafe(1, y, halfY) || dims == 3 && unsafe(2, z, halfZ) ||
			busy(0, x, halfX) && busy(1, y, halfY) && (dims == 2 || busy(2, z, halfZ)) {
			walled = mark(j.Walled, walled, int(i))
		}
	}
	return strays, walled
}
