package kernel

import (
	"math"

	"github.com/mote-engine/mote/internal/fmath"
)

// HomeMargin is how many cells' widths a ball may reach out of its own, and still be at home.
const HomeMargin = 0.5 - 0x1p-12

// Unscanned is what Turn finds for a ball that needs more than its neighbouring cells tried.
const Unscanned = -1

// TurnJob asks for a ball among others sorted by key to get a new path, and for
// the balls in the cells round its own that meet it.
type TurnJob struct {
	Fence Fence
	// Probe is the path. Its Reach is only the ball's radius.
	Probe Probe
	// Slot is the ball's row, and Parted another to leave out, or -1.
	Slot, Parted int32

	Paths   *Paths
	PerCell float32
	// Keys, Start and Mask are as in a PairJob.
	Keys  []uint32
	Start []int32
	Mask  uint32
	// Offsets lead from a key to the first cell in each row round it: three in 2D, nine in 3D.
	Offsets [9]uint32
	// Awkward is not 0 at the keys whose balls are left unscanned.
	Awkward []uint8
	Found   []Group // room for every run's vectors
}

// Turn does a TurnJob for a ball whose cell holds the point home. It returns the number of groups
// found, or Unscanned if the path leaves home; and whether the path crosses the fence.
func (s Set) Turn(j *TurnJob, home *[4]float32) (found int, walled bool) {
	switch {
	case s == Go:
		return j.turn(home)
	case j.Paths.Pos[2] == nil:
		return turn2(j, home)
	}
	return turn3(j, home)
}

func (j *TurnJob) turn(home *[4]float32) (found int, walled bool) {
	p, q, dims := j.Paths, &j.Probe, j.Paths.Dims()
	atHome, walled := j.judge(q, home, dims)
	if found = Unscanned; atHome {
		found = j.scanRound(q, j.Slot, [2]int32{j.Slot, j.Parted}, dims)
	}
	for axis := range dims {
		p.Pos[axis][j.Slot], p.Vel[axis][j.Slot] = q.Pos[axis], q.Vel[axis]
	}
	p.Reach[j.Slot] = q.Reach
	return found, walled
}

// scanRound finds the rows round a slot that meet a probe, but for those to skip.
// It returns the number of groups, or Unscanned.
func (j *TurnJob) scanRound(q *Probe, slot int32, skip [2]int32, dims int) (found int) {
	key := j.Keys[slot]
	if j.Awkward[key] != 0 {
		return Unscanned
	}
	for _, offset := range j.Offsets[:6*dims-9] {
		cell := (key + offset) & j.Mask
		found = j.Paths.scanRun(q, 0, skip, Run{j.Start[cell], j.Start[cell+3]}, j.Found, found)
	}
	return found
}

// judge widens a probe's radius into its reach, and tests a box round its path.
func (j *TurnJob) judge(q *Probe, home *[4]float32, dims int) (atHome, walled bool) {
	size := float32(0)
	for axis := range dims {
		size += fmath.Abs32(q.Pos[axis]) + fmath.Abs32(float32(q.Vel[axis]*q.To))
	}
	q.Reach = float32(q.Reach*TouchScale) + float32(size*BlurScale)
	atHome, busy := true, true
	for axis := range dims {
		start, end := q.Pos[axis]+float32(q.Vel[axis]*q.From), q.Pos[axis]+float32(q.Vel[axis]*q.To)
		lo, hi := min(start, end)-q.Reach, max(start, end)+q.Reach
		walled = walled || lo < j.Fence.SafeMin[axis] || hi > j.Fence.SafeMax[axis]
		busy = busy && lo <= j.Fence.BusyMax[axis] && hi >= j.Fence.BusyMin[axis]
		cell := float32(math.Floor(float64(home[axis] * j.PerCell)))
		atHome = atHome && float32(lo*j.PerCell)-cell >= -HomeMargin && float32(hi*j.PerCell)-cell <= 1+HomeMargin
	}
	return atHome, walled || busy
}
