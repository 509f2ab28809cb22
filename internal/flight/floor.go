package flight

import (
	"math"

	"github.com/mote-engine/mote/internal/event"
	"github.com/mote-engine/mote/internal/geom"
	"github.com/mote-engine/mote/internal/motion"
	"github.com/mote-engine/mote/internal/store"
)

// A floor is a level plane that a uniform field presses sparks onto. Most bounces
// of most effects are on one, and need only the y axis worked out.
type floor struct {
	piece       *geom.Piece // nil for none
	up          float64     // +1 or -1, along y
	level       float64     // along up
	restitution float64
	steady      *motion.Steady
	ceiling     float64   // along up; below it, the safe box alone tells whether a path is clear
	grounded    []int32   // the rows of a stirred block that end at rest
	stirred     []float32 // what each row of the block feels along y besides; nil for nothing
}

// findFloor finds the floor of the chunk's material. One that sets off reactions, has friction or is gauged does not count.
func (w *worker) findFloor(steady *motion.Steady) {
	material := &w.Materials[w.chunk.Material]
	if w.floor.piece = nil; steady.A.Y == 0 || w.Rules.Lag != 0 || len(material.OnHit) > 0 {
		return
	}
	up := -math.Copysign(1, steady.A.Y)
	piece := w.walls.Face(Vec{Y: up})
	if piece == nil || len(w.Colliders[piece.Collider]) > 0 || piece.Gauged() || piece.Friction(material.Friction) > 0 {
		return
	}
	w.chunk.Log.Floor = event.Hit{
		Time: w.Rules.Step, MaterialA: w.chunk.Material, B: piece.Collider, Wall: true, Point: Vec{Y: up * piece.Level()}, Normal: Vec{Y: up},
	}
	f := &w.floor
	f.piece, f.up, f.level, f.restitution, f.steady, f.stirred = piece, up, piece.Level(), piece.Restitution(material.Restitution), steady, nil
}

// y returns the float32 coordinate of a height along up, rounded away from the floor.
func (f *floor) y(height float64) float32 {
	return float32(f.up * (height + float64(math.Abs(height)*0x1p-24)))
}

// skim moves those of the block's rows that live on, and meet nothing but the floor, and that at most once. It returns the others.
func (w *worker) skim(rows []int32) []int32 {
	f, fence, others := &w.floor, &w.drift.Fence, rows[:0]
	f.ceiling = max(f.up*float64(fence.SafeMin[1]), f.up*float64(fence.SafeMax[1]))
	if w.walls.Busy.Min.X <= w.walls.Busy.Max.X {
		f.ceiling = math.Inf(-1)
	}
	for _, i := range rows {
		if !w.skimRow(i) {
			others = append(others, i)
		}
	}
	return others
}

func (w *worker) skimRow(i int32) bool {
	s, f, job, step := w.chunk.Store, &w.floor, &w.drift, w.Rules.Step
	steady, y := f.steady, job.Pos[1][i]
	base := f.level + float64(s.Widest)
	if s.Narrowest != s.Widest {
		base = f.level + float64(s.Radius[w.first+int(i)])
	}
	gap := float64(f.up*float64(y)) - base
	rate, press := float64(f.up*(steady.V.Y+float64(float64(job.Vel[1][i])*steady.Speed))), float64(f.up*steady.A.Y)
	// What stirs it must be a small correction to its fall.
	if gap < 0 || job.Left != nil && job.Left[i] <= 1 || f.stirred != nil && math.Abs(float64(f.stirred[i])) > -press {
		return false
	}
	speed := math.Sqrt(float64(rate*rate) - float64(2*press*gap)) // at the floor
	if gap > float64(speed*step)+w.margin.Y {
		return false // it is far from the floor, and something else stopped it
	}

	var z0, vz0, z, vz float32
	x0, vx0 := job.Pos[0][i], job.Vel[0][i]
	x, vx := job.Glide.Apply(0, x0, vx0)
	if job.Pos[2] != nil {
		z0, vz0 = job.Pos[2][i], job.Vel[2][i]
		z, vz = job.Glide.Apply(2, z0, vz0)
	}
	top := base + gap + float64(speed*step) // it cannot rise faster than that
	if fence := &job.Fence; !fence.Holds(0, x0, x) || job.Pos[2] != nil && !fence.Holds(2, z0, z) || !(top <= f.ceiling) {
		middle := float64(f.up * (base + top) * 0.5)
		from, to := Vec{X: float64(x0), Y: middle, Z: float64(z0)}, Vec{X: float64(x), Y: middle, Z: float64(z)}
		if !inRange(to) || !w.walls.Misses(from, to, w.margin.Add(Vec{Y: float64((top - base) * 0.5)}), f.piece) {
			return false
		}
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
		if gap, vy, change = 0, 0, speed; f.stirred != nil {
			f.grounded = append(f.grounded, i)
		}
	}
	if time <= step && w.Rules.Struck(speed, press) {
		moved := func(v float32, own, a float64) float32 {
			return float32((float64(float64(v)*steady.Speed) + own + float64(a*time*0.5)) * time)
		}
		l := store.Grow(&w.chunk.Log.Landings)
		l.A, l.Time, l.Speed, l.Impulse = uint64(w.first+int(i)), float32(time), float32(speed), float32(change)
		l.X, l.Z = x0+moved(vx0, steady.V.X, steady.A.X), z0+moved(vz0, steady.V.Z, steady.A.Z)
	}
	if job.Pos[0][i], job.Vel[0][i], job.Pos[1][i], job.Vel[1][i] = x, vx, f.y(base+gap), float32(vy); job.Pos[2] != nil {
		job.Pos[2][i], job.Vel[2][i] = z, vz
	}
	if job.Left != nil {
		job.Left[i]--
	}
	return true
}

// signLandings turns the rows in the chunk's landings into ids, and their changes of speed into impulses.
// Those columns are not in the cache, and a loop of nothing else waits for many rows at once.
func (w *worker) signLandings() {
	c := w.chunk
	ids, masses, landings := c.Store.ID, c.Store.Mass, c.Log.Landings[c.begin.landings:]
	for i := range landings {
		l := &landings[i]
		l.A, l.Impulse = ids[l.A], l.Impulse*masses[l.A]
	}
	c.Log.WallHits += int64(len(landings))
}
