package flock

import (
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/geom"
)

// The strength of each urge at a weight of 1, as the change of velocity, in top speeds,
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

// steer sets the velocity of one boid.
func (j *Job) steer(m *member, view *view) {
	p, v, id := vec(m.position), vec(m.velocity), m.id
	stride := min(j.Seconds*j.Fastest/j.Sight, longestStride)
	seen := view.survey(&j.Rules, m.row, p)

	if seen.coincident > 0 {
		seen.crowding = seen.crowding.AddScaled(j.whim(id), seen.coincident)
	}
	if away, length := seen.crowding.Unit(); length > worstCrowding {
		seen.crowding = away.Scale(worstCrowding)
	}
	urge := seen.crowding.Scale(j.Separation * separationGain)
	if j.Avoid > 0 {
		urge = urge.AddScaled(j.clearOfWalls(id, p, v), j.Avoid*avoidGain)
	}
	if seen.weight > 0 {
		share := 1 / max(seen.weight, 1) // a lone, distant neighbour has little say
		urge = urge.AddScaled(seen.offset, j.Cohesion*cohesionGain*share/j.Sight)
		v = v.AddScaled(seen.velocity.AddScaled(v, -seen.weight), share*min(j.Alignment*alignmentGain*stride, 1))
	}

	heading, speed := v.AddScaled(urge, stride*j.Fastest).Unit()
	if speed == 0 {
		heading = j.whim(id)
	}
	// Each likes a speed of its own, which keeps a flock stirring.
	temper := fmath.NewRand(j.Seed, id)
	liked := j.Slowest + float64((j.Fastest-j.Slowest)*temper.Between(0.3, 0.9))
	speed += float64((liked - speed) * cruiseGain * stride)
	j.Boids.Vel.Set(int(m.row), heading.Scale(fmath.Clamp(speed, j.Slowest, j.Fastest)))
}

// whim returns a direction for a boid that has no reason to prefer one.
func (j *Job) whim(id uint64) Vec {
	random := fmath.NewRand(j.Seed^fmath.Mix(j.Step+1), id)
	return random.Direction(j.Boids.Dims)
}

// clearOfWalls returns the urge to keep off the walls in sight, and to go round those ahead.
// The nearest wall sets its strength, so a curve of many pieces pushes no harder than one of few.
func (j *Job) clearOfWalls(id uint64, p, v Vec) Vec {
	if box := (fmath.Box{Min: p, Max: p}).Grow(j.Sight + j.Radius); j.Walls.Quiet(&box) {
		return Vec{}
	}
	var away Vec
	var total, nearest float64
	j.Walls.At(0, 0).Within(p, j.Sight+j.Radius, func(_ *geom.Piece, gap float64, normal Vec) bool {
		closeness := min(1-(gap-j.Radius)/j.Sight, 1)
		weight := float64(closeness * closeness * closeness)
		away, total, nearest = away.AddScaled(normal, weight), total+weight, max(nearest, closeness)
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
		whim := j.whim(id)
		aside, _ = whim.AddScaled(normal, -whim.Dot(normal)).Unit()
	}
	return normal.Scale(float64(nearest*nearest)+approach).AddScaled(aside, approach).Scale(nearest * length / total)
}
