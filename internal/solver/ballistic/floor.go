package ballistic

import (
	"math"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/event"
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/motion"
	"github.com/mote-engine/mote/internal/particles"
)

// A floor is a level plane that a uniform field presses sparks onto. Most bounces
// of most effects are on one, and need only the y axis worked out.
type floor struct {
	piece *collide.Piece // nil for none
	level float64        // along up
	// The rest is float32, as the store is, and heights and rates are along up, which is +1 or -1 on y.
	up, step, press, restitution float32
	lasting, impactSpeed         float32 // the greatest rebound that is lasting, and speed that is no impact
	speed, keep, kick            float32 // those of the motion.UniformPlan
	v, halfA                     [3]float32

	// varyingY is what each row of the block feels along y besides, or nil. If it is not, grounded gets the rows that end at rest.
	varyingY []float32
	grounded []int32
	// load sums what the block gives a floor that measures its force.
	load floorLoad
}

// findFloor finds the floor of the chunk's material. One that sets off reactions, has friction or is one-way does not count.
func (w *worker) findFloor(uniform *motion.UniformPlan) {
	material := &w.Materials[w.chunk.Material]
	w.floor.piece = nil
	if uniform.A.Y == 0 || w.Rules.Lag != 0 || len(material.OnHit) > 0 {
		return
	}
	up := -math.Copysign(1, uniform.A.Y)
	piece := w.walls.Face(Vec{Y: up})
	if piece == nil || len(w.Colliders[piece.Collider]) > 0 || piece.IsOneWay() || piece.Friction(material.Friction) > 0 {
		return
	}
	w.chunk.Log.Floor = event.Hit{
		Time: w.Rules.Step, MaterialA: w.chunk.Material, B: piece.Collider, Wall: true, Point: Vec{Y: up * piece.Level()}, Normal: Vec{Y: up},
	}
	f := &w.floor
	press := float64(up * uniform.A.Y)
	restitution := piece.Restitution(material.Restitution)
	*f = floor{
		piece: piece, level: piece.Level(), up: float32(up), step: float32(w.Rules.Step), press: float32(press), restitution: float32(restitution),
		lasting: float32(w.Rules.LastingThreshold(press, restitution)), impactSpeed: float32(w.Rules.ImpactThreshold(press)),
		speed: float32(uniform.Speed), keep: float32(uniform.Keep), kick: float32(uniform.Kick.Y),
		v: uniform.V.Floats(), halfA: uniform.A.Scale(0.5).Floats(), grounded: f.grounded,
	}
}

// base returns the height of a spark of that radius that lies on the floor, rounded away from it.
func (f *floor) base(radius float32) float32 {
	height := f.level + float64(radius)
	return float32(height + float64(math.Abs(height)*0x1p-24))
}

// bounceOnFloor moves those of the block's rows that live on, and meet nothing but the floor, and that at most once. It returns the others.
func (w *worker) bounceOnFloor(rows []int32) []int32 {
	s := w.chunk.Store
	f := &w.floor
	job := &w.drift
	others := rows[:0]
	ys := job.Pos[1]
	fence := &job.Fence
	base := f.base(s.Widest)
	margin := float32(w.margin.Y)
	xs, us, vs := job.Pos[0][:len(ys)], job.Vel[0][:len(ys)], job.Vel[1][:len(ys)]
	// Below the ceiling, the safe box alone tells whether a path is clear.
	ceiling := max(f.up*fence.SafeMin[1], f.up*fence.SafeMax[1])
	if w.walls.Busy.Min.X <= w.walls.Busy.Max.X {
		ceiling = kernel.NoFloor
	}
	for _, row := range rows {
		i := uint(row)
		others = append(others, row)
		if s.Narrowest != s.Widest {
			base = f.base(s.Radius[w.first+int(row)])
		}
		gap := float32(f.up*ys[i]) - base
		rate := float32(f.up * (f.v[1] + float32(vs[i]*f.speed)))
		speed := float32(math.Sqrt(float64(float32(rate*rate) - float32(2*f.press*gap)))) // at the floor
		reach := float32(speed * f.step)
		if !(gap >= 0 && gap <= reach+margin) || i < uint(len(job.Left)) && job.Left[i] <= 1 || f.isDisturbed(i) {
			continue
		}
		x, u := job.Glide.Apply(0, xs[i], us[i])
		var z, vz float32
		free := base+gap+reach <= ceiling && fence.Holds(0, xs[i], x)
		if i < uint(len(job.Pos[2])) {
			z, vz = job.Glide.Apply(2, job.Pos[2][i], job.Vel[2][i])
			free = free && fence.Holds(2, job.Pos[2][i], z)
		}
		if !free && !w.missesOtherWalls(row, base, gap+reach) {
			continue
		}

		unchecked := rate + float32(f.press*f.step) // Its rate at the end, were there no floor.
		time := 2 * gap / (speed - rate)
		left := f.step
		resting := false
		if rate >= 0 {
			time = (rate + speed) / -f.press
		}
		if time <= f.step {
			left = f.step - time
			gap = 0
			rate = float32(f.restitution * speed)
			resting = rate <= f.lasting
		}
		change, gained := speed+rate, float32(f.press*left)
		gap += float32((rate + float32(gained*0.5)) * left)
		v := f.kick + float32(float32(f.up*(rate+gained))*f.keep)
		if resting {
			gap, v, change = 0, 0, speed
			if f.varyingY != nil {
				f.grounded = append(f.grounded, row)
			}
		} else if gap < 0 {
			continue
		}
		if time <= f.step && speed > f.impactSpeed {
			l := particles.Grow(&w.chunk.Log.Landings)
			l.A = uint64(w.first) + uint64(i)
			l.Time = time
			l.Speed = speed
			l.Impulse = change
			l.X = f.after(0, xs[i], us[i], time)
			l.Z = 0
			if i < uint(len(job.Pos[2])) {
				l.Z = f.after(2, job.Pos[2][i], job.Vel[2][i], time)
			}
		}
		if time <= f.step && f.piece.MeasuresForce() {
			checked := rate + gained
			if resting {
				checked = 0
			}
			w.addLoad(int(row), checked-unchecked)
		}
		xs[i] = x
		us[i] = u
		ys[i] = f.up * (base + gap)
		vs[i] = v
		if i < uint(len(job.Pos[2])) {
			job.Pos[2][i], job.Vel[2][i] = z, vz
		}
		others = others[:len(others)-1]
		if i < uint(len(job.Left)) {
			job.Left[i]--
		}
	}
	return others
}

// isDisturbed reports whether the varying acceleration of row i is more than a small correction to its fall.
func (f *floor) isDisturbed(i uint) bool {
	return i < uint(len(f.varyingY)) && math.Abs(float64(f.varyingY[i])) > float64(f.press*-0.5)
}

// after returns a coordinate some time into the step.
func (f *floor) after(axis int, x, v, time float32) float32 {
	return x + float32((float32(v*f.speed)+f.v[axis]+float32(f.halfA[axis]*time))*time)
}

// missesOtherWalls reports whether a row misses every wall but the floor, if it rises no more than some height above base.
func (w *worker) missesOtherWalls(i int32, base, height float32) bool {
	from, to := w.chord(i)
	half := float64(float64(height) * 0.5)
	from.Y = float64(float64(w.floor.up) * (float64(base) + half))
	to.Y = from.Y
	return to.InRange() && w.walls.Misses(from, to, w.margin.Add(Vec{Y: half}), w.floor.piece)
}

// completeLandings turns the rows in the chunk's landings into ids, and their changes of speed into impulses.
// Those columns are not in the cache, and a loop of nothing else waits for many rows at once.
func (w *worker) completeLandings() {
	c := w.chunk
	ids := c.Store.ID
	masses := c.Store.Mass
	landings := c.Log.Landings[c.begin.landings:]
	for i := range landings {
		l := &landings[i]
		l.A, l.Impulse = ids[l.A], l.Impulse*masses[l.A]
	}
	c.Log.WallHits += int64(len(landings))
}
