package place

import (
	"math"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/particles"
)

// Job is some particles to find places for, and what is in their way.
type Job struct {
	Space *collide.Space
	Shape *collide.Shape
	// Blocked reports whether a collider leaves no room for a particle at p.
	Blocked func(p Vec, radius float64) bool
	// Balls are those to keep clear of, sensors aside. It is nil if the new
	// particles may overlap balls and each other.
	Balls []*particles.Store
	// Of those, only the ones that Material meets count.
	Filter   *collide.Filter
	Material uint16
	// Radius returns that of particle i, a float32 from Smallest to Largest.
	Radius            func(i int) float64
	Smallest, Largest float64
	Random            *fmath.Rand
}

// AvoidLayers blocks the places that overlap the drops which lie just outside the shape. A lattice may stand out of its own shape
// by half a spacing, so two that meet would otherwise be pressed together. Drops inside the shape block nothing.
func (j *Job) AvoidLayers(liquids []*particles.Store) {
	// A drop counts as this share of its size, so that a slight overlap does not cost a whole layer.
	const core = 0.7
	box := j.Shape.Bounds()
	if !j.Shape.Solid() || !(magnitude(box) < fmath.Limit) {
		return
	}
	layers := j.newEmptyGrid(box)
	for _, s := range liquids {
		for i := range s.Len() {
			p, radius := s.Pos.At(i), float64(s.Radius[i])
			if near := box.Grow(radius + j.Largest); near.Contains(p) && !j.Shape.Contains(p) {
				layers.balls = append(layers.balls, newBall(p, core*radius))
			}
		}
	}
	if len(layers.balls) == 0 {
		return
	}
	layers.tune(j.Largest, 0)
	blocked := j.Blocked
	j.Blocked = func(p Vec, radius float64) bool { return blocked(p, radius) || layers.overlaps(p, radius) }
}

// Point is a centre as it will be stored.
type Point [3]float32

func pointOf(p Vec) Point { return Point{float32(p.X), float32(p.Y), float32(p.Z)} }

// Vec returns p in full precision.
func (p Point) Vec() Vec { return Vec{X: float64(p[0]), Y: float64(p[1]), Z: float64(p[2])} }

// roundoff is a few times the relative error of a float32.
const roundoff = 0x1p-22

func (j *Job) newEmptyGrid(box fmath.Box) *ballGrid {
	return &ballGrid{space: j.Space, wraps: j.Space.Wraps(), finest: magnitude(box) * 0x1p-50}
}

// newBallGrid returns the balls that new ones with centres in box could touch, yet to be tuned.
func (j *Job) newBallGrid(box fmath.Box) *ballGrid {
	c := j.newEmptyGrid(box)
	center := box.Center()
	half := box.Size().Scale(0.5).Add(fmath.Splat(j.Largest + float64(magnitude(box)*roundoff)))
	for _, s := range j.Balls {
		for i := range s.Len() {
			p := s.Pos.At(i)
			radius := float64(s.Radius[i])
			gap := j.Space.Nearest(p.Sub(center)).Abs().Sub(half)
			if max(gap.X, gap.Y, gap.Z) <= radius && s.Flags[i]&particles.Sensor == 0 && j.Filter.Collides(j.Material, s.Material[i]) {
				c.balls = append(c.balls, newBall(p, radius))
			}
		}
	}
	return c
}

// A room is where the bounds let the centre of a particle be.
type room struct {
	radius float64
	loose  fmath.Box // with allowance for rounding, so that touching a wall is fine
	tight  fmath.Box // with float32 faces
}

func newRoom(space *collide.Space, radius float64) room {
	exact := space.CenterBounds(radius)
	r := room{radius: radius, tight: exact}
	r.loose.Min = exact.Min.AddScaled(exact.Min.Abs().Add(fmath.Splat(radius)), -roundoff)
	r.loose.Max = exact.Max.AddScaled(exact.Max.Abs().Add(fmath.Splat(radius)), roundoff)
	for axis := range space.Dims {
		lo, hi := roundUp(exact.Min.Axis(axis)), -roundUp(-exact.Max.Axis(axis))
		if lo > hi {
			lo = float64(float32(exact.Center().Axis(axis)))
			hi = lo
		}
		r.tight = fmath.Box{Min: r.tight.Min.WithAxis(axis, lo), Max: r.tight.Max.WithAxis(axis, hi)}
	}
	return r
}

// roundUp returns the least float32 that is not below x.
func roundUp(x float64) float64 {
	rounded := float32(x)
	if float64(rounded) < x {
		rounded = math.Nextafter32(rounded, math.MaxFloat32)
	}
	return float64(rounded)
}

// admit returns p as it would be stored, and whether a particle of that radius is within the bounds there.
func (r *room) admit(space *collide.Space, p Vec, radius float64) (Vec, bool) {
	if radius != r.radius {
		*r = newRoom(space, radius)
	}
	stored := p.Rounded()
	if r.tight.Contains(stored) {
		return stored, true
	}
	return stored.Max(r.tight.Min).Min(r.tight.Max), r.loose.Contains(p)
}
