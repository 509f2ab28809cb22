package flight

import (
	"math"

	"github.com/mote-engine/mote/internal/event"
	"github.com/mote-engine/mote/internal/geom"
	"github.com/mote-engine/mote/internal/motion"
)

// A floor is a level plane that a uniform field presses sparks onto. Most bounces
// of most effects are on one, and need only the y axis worked out.
type floor struct {
	piece       *geom.Piece // nil for none
	up          float64     // +1 or -1, along y
	level       float64     // along up
	restitution float64
	steady      *motion.Steady
}

// findFloor returns the floor of the chunk's material. One that sets off reactions, has friction or is gauged does not count.
func (w *worker) findFloor(steady *motion.Steady) floor {
	material := &w.Materials[w.chunk.Material]
	if steady.A.Y == 0 || w.Rules.Lag != 0 || len(material.OnHit) > 0 {
		return floor{}
	}
	up := -math.Copysign(1, steady.A.Y)
	piece := w.Walls.Of(w.chunk.Material).Face(Vec{Y: up})
	if piece == nil || len(w.Colliders[piece.Collider]) > 0 || piece.Gauged() || piece.Friction(material.Friction) > 0 {
		return floor{}
	}
	w.chunk.Log.Floor = event.Hit{
		Time: w.Rules.Step, MaterialA: w.chunk.Material, B: piece.Collider, Wall: true, Point: Vec{Y: up * piece.Level()}, Normal: Vec{Y: up},
	}
	return floor{piece, up, piece.Level(), piece.Restitution(material.Restitution), steady}
}

// y returns the float32 coordinate of a height along up, rounded away from the floor.
func (f *floor) y(height float64) float32 {
	return float32(f.up * (height + float64(math.Abs(height)*0x1p-24)))
}

// skim moves row i of the block if it meets nothing but the floor, and that at most once. It reports whether it did.
func (w *worker) skim(i int) bool {
	s, f, job, step := w.chunk.Store, &w.floor, &w.drift, w.Rules.Step
	fence, steady := &job.Fence, f.steady
	x, vx := job.Glide.Apply(0, job.Pos[0][i], job.Vel[0][i])
	var z, vz float32
	safe, busy := span(fence, 0, job.Pos[0][i], x)
	if s.Dims == 3 {
		z, vz = job.Glide.Apply(2, job.Pos[2][i], job.Vel[2][i])
		safeZ, busyZ := span(fence, 2, job.Pos[2][i], z)
		safe, busy = safe && safeZ, busy && busyZ
	}

	base := f.level + float64(s.Widest)
	if s.Narrowest != s.Widest {
		base = f.level + float64(s.Radius[w.first+i])
	}
	gap := float64(f.up*float64(job.Pos[1][i])) - base
	rate, press := float64(f.up*(steady.V.Y+float64(float64(job.Vel[1][i])*steady.Speed))), float64(f.up*steady.A.Y)
	if !safe || gap < 0 {
		return false
	}
	speed := math.Sqrt(float64(rate*rate) - float64(2*press*gap)) // at the floor
	// It cannot rise faster than that.
	low, high := f.y(base), f.y(base+gap+float64(speed*step))
	if f.up < 0 {
		low, high = high, low
	}
	if f.up > 0 && !(high <= fence.SafeMax[1]) || f.up < 0 && !(low >= fence.SafeMin[1]) ||
		busy && low <= fence.BusyMax[1] && high >= fence.BusyMin[1] {
		return false
	}

	time := 2 * gap / (speed - rate)
	if rate >= 0 {
		time = (rate + speed) / -press
	}
	left, resting := step, false
	if time <= step {
		left, gap, rate = step-time, 0, float64(f.restitution*speed)
		resting = w.Rules.Lasting(rate, press, f.restitution)
	}
	gap, rate = gap+float64((rate+float64(press*left/2))*left), rate+float64(press*left)
	if gap < 0 && !resting {
		return false
	}
	vy, change := steady.Kick.Y+float64(f.up*rate*steady.Keep), speed+float64(f.restitution*speed)
	if resting {
		gap, vy, change = 0, 0, speed
	}
	if time <= step && w.Rules.Struck(speed, press) {
		w.logLanding(i, time, speed, change)
	}
	job.Pos[0][i], job.Vel[0][i], job.Pos[1][i], job.Vel[1][i] = x, vx, f.y(base+gap), float32(vy)
	if s.Dims == 3 {
		job.Pos[2][i], job.Vel[2][i] = z, vz
	}
	if s.Left != nil {
		job.Left[i]--
	}
	return true
}

func (w *worker) logLanding(i int, time, speed, change float64) {
	s, job, steady, log := w.chunk.Store, &w.drift, w.floor.steady, &w.chunk.Log
	at := func(axis int, v, a float64) float32 {
		return job.Pos[axis][i] + float32((float64(float64(job.Vel[axis][i])*steady.Speed)+v+float64(a*time*0.5))*time)
	}
	log.WallHits++
	log.Landings = append(log.Landings, event.Landing{})
	landing := &log.Landings[len(log.Landings)-1]
	landing.A, landing.Time, landing.X = s.ID[w.first+i], float32(time), at(0, steady.V.X, steady.A.X)
	if landing.Speed, landing.Impulse = float32(speed), float32(change)*s.Mass[w.first+i]; s.Dims == 3 {
		landing.Z = at(2, steady.V.Z, steady.A.Z)
	}
}
