package kernel

import (
	"math"

	"github.com/mote-engine/mote/internal/fmath"
)

// Duets is eight pairs of smooth balls in free fall, and the first impact of each pair.
type Duets struct {
	Balls       [2]Duettists
	Restitution [Lanes]float64

	// Time is when they meet: +Inf for never, and 0 if that is not simple, as when they touch already.
	// The fields after it hold only for a time between those.
	Time                     [Lanes]float64
	Speed, Impulse, Distance [Lanes]float64
	Point, Normal            [3][Lanes]float64 // the normal points to the first ball
	// Awkward is not 0 if a ball then leaves its home or crosses the fence.
	Awkward [Lanes]uint32
}

// Duettists is one ball of each of eight pairs.
type Duettists struct {
	Slot, Row    [Lanes]int32
	Radius, Mass [Lanes]float32
	// Before and After are its paths on either side of the impact, as an observer in free
	// fall sees them. Chord starts where Before does, and its reach takes in both.
	Before, After, Chord Legs
	Pos, Vel             [3][Lanes]float32 // at the end of the step
	// The caller keeps these here, since their rows have left the cache when it needs them again.
	ID       [Lanes]uint64
	Material [Lanes]uint16
	_        [Lanes]uint16 // keeps the next aligned
}

// Legs is eight rows of Paths.
type Legs struct {
	Pos, Vel [3][Lanes]float32
	Reach    [Lanes]float32
}

// CollideJob asks for the impacts of some Duets, given their slots, rows and restitutions.
type CollideJob struct {
	Duets        []Duets
	Turn         *TurnJob  // for its paths, cells and fence
	Radius, Mass []float32 // by row
	Gravity      [3]float64
	Step         float64
	// Balls touch if their gap is within TouchShare of their radii plus TouchBlur of their place.
	// An approach counts if its square is above Still of their speeds'.
	TouchShare, TouchBlur, Still float64
}

// Gentle is the most that two balls' squared speeds may add up to, for no impact to take them past fmath.Limit.
const Gentle = fmath.Limit * fmath.Limit / 100

// Collide does a CollideJob.
func (s Set) Collide(j *CollideJob) {
	switch dims := j.Turn.Paths.Dims(); {
	case len(j.Duets) == 0:
	case s == Go:
		for k := range j.Duets {
			for lane := range Lanes {
				j.collide(&j.Duets[k], lane, dims)
			}
		}
	case dims == 2:
		collide2(j)
	default:
		collide3(j)
	}
}

func (j *CollideJob) collide(d *Duets, lane, dims int) {
	a, b := &d.Balls[0], &d.Balls[1]
	pa, va := j.fetch(a, lane, dims)
	pb, vb := j.fetch(b, lane, dims)
	t := j.meetingTime(pa, va, pb, vb, float64(a.Radius[lane])+float64(b.Radius[lane]))
	if d.Time[lane] = t; t == 0 || t > j.Step {
		return
	}
	g := fmath.Vec{X: j.Gravity[0], Y: j.Gravity[1], Z: j.Gravity[2]}
	pa, va = pa.AddScaled(va.AddScaled(g, t/2), t), va.AddScaled(g, t)
	pb, vb = pb.AddScaled(vb.AddScaled(g, t/2), t), vb.AddScaled(g, t)
	normal, distance := pa.Sub(pb).Unit()
	speed := vb.Sub(va).Dot(normal)
	if distance == 0 || speed <= 0 {
		d.Time[lane] = 0
		return
	}
	inverseA, inverseB := 1/float64(a.Mass[lane]), 1/float64(b.Mass[lane])
	impulse := (1 + d.Restitution[lane]) * speed / (inverseA + inverseB)
	d.Speed[lane], d.Impulse[lane], d.Distance[lane], d.Awkward[lane] = speed, impulse, distance, 0
	point := pa.AddScaled(normal, -float64(a.Radius[lane]))
	d.Normal[0][lane], d.Normal[1][lane], d.Normal[2][lane] = normal.X, normal.Y, normal.Z
	d.Point[0][lane], d.Point[1][lane], d.Point[2][lane] = point.X, point.Y, point.Z

	leave := func(ball *Duettists, p, v fmath.Vec, push float64) {
		left, kick := j.Step-t, normal.Scale(push)
		v = v.Add(kick)
		end, velocity := p.AddScaled(v.AddScaled(g, left/2), left).Floats(), v.AddScaled(g, left).Floats()
		for axis := range dims {
			ball.Pos[axis][lane], ball.Vel[axis][lane] = end[axis], velocity[axis]
		}
		if !j.bend(ball, lane, dims, float32(t), new(kick.Floats()), fmath.Abs32(float32(push))) {
			d.Awkward[lane] = math.MaxUint32
		}
	}
	leave(a, pa, va, impulse*inverseA)
	leave(b, pb, vb, -impulse*inverseB)
}

// fetch copies a ball into its lane, and returns the start of its path.
func (j *CollideJob) fetch(ball *Duettists, lane, dims int) (p, v fmath.Vec) {
	paths, slot, row, before := j.Turn.Paths, ball.Slot[lane], ball.Row[lane], &ball.Before
	ball.Radius[lane], ball.Mass[lane], before.Reach[lane] = j.Radius[row], j.Mass[row], paths.Reach[slot]
	for axis := range dims {
		before.Pos[axis][lane], before.Vel[axis][lane] = paths.Pos[axis][slot], paths.Vel[axis][slot]
	}
	return LaneVec(&before.Pos, lane), LaneVec(&before.Vel, lane)
}

// LaneVec returns one lane of a vector for each axis.
func LaneVec[T float32 | float64](v *[3][Lanes]T, lane int) fmath.Vec {
	return fmath.Vec{X: float64(v[0][lane]), Y: float64(v[1][lane]), Z: float64(v[2][lane])}
}

// meetingTime returns a Duets.Time. With d and v the differences of position and velocity,
// |d + v t|² = contact² has the roots t = (closing ± √discriminant) / v².
func (j *CollideJob) meetingTime(pa, va, pb, vb fmath.Vec, contact float64) float64 {
	d, v := pb.Sub(pa), vb.Sub(va)
	square, speeds := d.Dot(d), va.Dot(va)+vb.Dot(vb)
	if touch := contact + (float64(contact*j.TouchShare) + float64(j.TouchBlur*pa.Abs().Sum())); square <= touch*touch || speeds > Gentle {
		return 0
	}
	closing, room := -d.Dot(v), square-float64(contact*contact)
	discriminant := float64(closing*closing) - float64(v.Dot(v)*room)
	if t := room / (closing + math.Sqrt(discriminant)); closing > 0 && discriminant > j.Still*contact*contact*speeds && t <= j.Step {
		return t
	}
	return math.Inf(1)
}

// bend sets a ball's After and Chord, for a kick of some size at time t.
// It reports whether the ball stays at home and within the fence.
func (j *CollideJob) bend(ball *Duettists, lane, dims int, t float32, kick *[3]float32, size float32) bool {
	var home [4]float32
	step := j.Turn.Probe.To
	after, late := Probe{Reach: ball.Before.Reach[lane], From: t, To: step}, (step-t)/step
	for axis := range dims {
		p, v := ball.Before.Pos[axis][lane], ball.Before.Vel[axis][lane]
		home[axis], after.Pos[axis], after.Vel[axis] = p+float32(v*(step/2)), p-float32(kick[axis]*t), v+kick[axis]
		ball.After.Pos[axis][lane], ball.After.Vel[axis][lane] = after.Pos[axis], after.Vel[axis]
		ball.Chord.Vel[axis][lane] = v + float32(kick[axis]*late)
	}
	atHome, walled := j.Turn.judge(&after, &home, dims)
	// The bent path is furthest from its chord at the impact.
	ball.After.Reach[lane], ball.Chord.Reach[lane] = after.Reach, after.Reach+float32(size*t*late)
	return atHome && !walled
}
