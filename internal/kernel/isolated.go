package kernel

import "github.com/mote-engine/mote/internal/fmath"

// IsolatedPairs is eight pairs of smooth balls in free fall, and the first impact of each pair.
// A pair is isolated if that is the only event of both its balls in the step.
type IsolatedPairs struct {
	Balls       [2]PairedBalls
	Restitution [Lanes]float64

	// Time is when they meet: +Inf for never, and 0 if that is not simple, as when they touch already.
	// The fields after it hold only for a time between those.
	Time                     [Lanes]float64
	Speed, Impulse, Distance [Lanes]float64
	Point, Normal            [3][Lanes]float64 // the normal points to the first ball
	// FullSearch is not 0 if a ball then leaves its home or crosses the fence.
	FullSearch [Lanes]uint32
}

// PairedBalls is one ball of each of eight pairs.
type PairedBalls struct {
	Slot, Row [Lanes]int32
	// After is its path from the impact on, as an observer in free fall sees it, and Sphere the row of Spheres for that.
	After    PathLanes
	Sphere   struct{ XY, RZ [Lanes]int32 }
	Detour   [Lanes]float32    // the furthest that After gets from the path before
	Pos, Vel [3][Lanes]float32 // at the end of the step
	// The caller keeps these here, since their rows have left the cache when it needs them again.
	ID       [Lanes]uint64
	Material [Lanes]uint16
	_        [Lanes]uint16 // keeps the next aligned
}

// PathLanes is eight rows of Paths.
type PathLanes struct {
	Pos, Vel [3][Lanes]float32
	Reach    [Lanes]float32
}

// CollideJob asks for the impacts of some IsolatedPairs, given their slots, rows and restitutions.
type CollideJob struct {
	Pairs        []IsolatedPairs
	Index        *RedirectJob // for its paths, cells and fence
	Radius, Mass []float32    // by row
	Gravity      [3]float64
	Step         float64
	// Balls touch if their gap is within TouchShare of their radii plus TouchBlur of their place.
	// An approach counts if its square is above Still of their speeds'.
	TouchShare, TouchBlur, Still float64
}

// SafeSpeedSquare is the most that two balls' squared speeds may add up to, for no impact to take them past fmath.Limit.
const SafeSpeedSquare = fmath.Limit * fmath.Limit / 100

// LaneVec returns one lane of a vector for each axis.
func LaneVec[T float32 | float64](v *[3][Lanes]T, lane int) fmath.Vec {
	return fmath.Vec{X: float64(v[0][lane]), Y: float64(v[1][lane]), Z: float64(v[2][lane])}
}

// MeetingJob asks how many paths the balls of some pairs meet after their impacts. First it widens
// their reaches and their spheres by their detours, so that whatever may meet them finds them.
type MeetingJob struct {
	Pairs []IsolatedPairs
	Index *RedirectJob // for its paths and cells
	// Chosen numbers pairs, eight to an IsolatedPairs, that share no ball and need no FullSearch.
	Chosen []int32
	// Meetings gets a count for each of their balls. It is above OwnMeetings if and only
	// if the ball meets some other, or its key needs a full search.
	Meetings []int32
	Keys     []uint32 // scratch, as long as Meetings
	Overlaps Overlaps
}

// OwnMeetings is how many paths a ball of an isolated pair meets: as they part, it touches the old paths of both.
const OwnMeetings = 2
