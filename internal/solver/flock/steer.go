package flock

import (
	"math"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/kernel"
)

// The strength of each rule at a weight of 1, as the change of velocity, in top speeds,
// during the time it takes to fly one sight. In those units a flock behaves alike at any scale.
const (
	separationGain = 3.0
	alignmentGain  = 1.2
	cohesionGain   = 1.0
	avoidGain      = 12.0
	cruiseGain     = 0.8
)

const (
	// longestStride is the most sights of flight that one step steers for. Beyond it, boids would overshoot.
	longestStride = 0.25
	// worstCrowding caps the push of a crush, so that walls still win.
	worstCrowding = 1.5
)

// steer sets the velocity of the boid in one lane of the sums over its neighbours.
func (j *Job) steer(b *member, seen *kernel.NeighborJob, lane int) {
	sum := func(of *[3]kernel.Lane) Vec {
		return Vec{X: float64(of[0][lane]), Y: float64(of[1][lane]), Z: float64(of[2][lane])}
	}
	p := vec(&b.Pos)
	v := vec(&b.Vel)
	id := b.id
	stride := min(j.Seconds*j.Fastest/j.Sight, longestStride)

	crowding := sum(&seen.Crowding)
	if coincident := float64(seen.Coincident[lane]); coincident > 0 {
		crowding = crowding.AddScaled(j.randomDirection(id), coincident)
	}
	if square := crowding.Dot(crowding); square > worstCrowding*worstCrowding {
		crowding = crowding.Scale(worstCrowding / math.Sqrt(square))
	}
	steering := crowding.Scale(j.Separation * separationGain)
	if j.Avoid > 0 && !j.Walls.IsClearWithin(p, fmath.Splat(j.Sight+j.Radius)) {
		steering = steering.AddScaled(j.avoidWalls(id, p, v), j.Avoid*avoidGain)
	}
	if weight := float64(seen.Weight[lane]); weight > 0 {
		share := 1 / max(weight, 1) // a lone, distant neighbour counts for little
		steering = steering.AddScaled(sum(&seen.Offset), j.Cohesion*cohesionGain*share/j.Sight)
		v = v.AddScaled(sum(&seen.Velocity).AddScaled(v, -weight), share*min(j.Alignment*alignmentGain*stride, 1))
	}

	heading, speed := v.AddScaled(steering, stride*j.Fastest).Unit()
	if speed == 0 {
		heading = j.randomDirection(id)
	}
	// Each boid prefers a speed of its own, which keeps a flock from freezing into one formation.
	random := fmath.NewRand(j.Seed, id)
	preferred := j.Slowest + float64((j.Fastest-j.Slowest)*random.Between(0.3, 0.9))
	speed += float64((preferred - speed) * cruiseGain * stride)
	j.Boids.Vel.Set(int(b.Row), heading.Scale(fmath.Clamp(speed, j.Slowest, j.Fastest)))
}

func vec(v *[3]float32) Vec { return Vec{X: float64(v[0]), Y: float64(v[1]), Z: float64(v[2])} }

// randomDirection returns a direction for a boid that has no reason to prefer one.
func (j *Job) randomDirection(id uint64) Vec {
	random := fmath.NewRand(j.Seed^fmath.Mix(j.Step+1), id)
	return random.Direction(j.Boids.Dims)
}

// avoidWalls returns the steering that keeps a boid off the walls in sight, and takes it round those ahead.
// The nearest wall sets its strength, so a curve of many pieces pushes no harder than one of few.
func (j *Job) avoidWalls(id uint64, p, v Vec) Vec {
	var away Vec
	var total, nearest float64
	j.Walls.At(0, 0).Within(p, j.Sight+j.Radius, func(_ *collide.Piece, gap float64, normal Vec) bool {
		closeness := min(1-(gap-j.Radius)/j.Sight, 1)
		weight := float64(closeness * closeness * closeness)
		away = away.AddScaled(normal, weight)
		total += weight
		nearest = max(nearest, closeness)
		return true
	})
	normal, length := away.Unit()
	if length == 0 {
		return Vec{}
	}
	heading, _ := v.Unit()
	approach := max(-heading.Dot(normal), 0)
	// Pushing straight back would only slow a boid that flies at a wall head on.
	aside, lean := heading.AddScaled(normal, approach).Unit()
	if lean < 1e-6 {
		direction := j.randomDirection(id)
		aside, _ = direction.AddScaled(normal, -direction.Dot(normal)).Unit()
	}
	return normal.Scale(float64(nearest*nearest)+approach).AddScaled(aside, approach).Scale(nearest * length / total)
}
