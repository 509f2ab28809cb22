package collide

import (
	"math"

	"github.com/mote-engine/mote/internal/fmath"
)

// A Piece is a part of a collider or of the bounds that a particle touches at one point at most.
type Piece struct {
	// Collider is the serial of its collider, and 0 for the bounds.
	Collider uint64
	// Key names the piece, and outlasts changes to other colliders. Queries take pieces in its order.
	Key uint64

	form                  form
	measuresForce         bool
	removed               bool       // from its layer
	traits                *Traits    // nil if it has none
	compound              *compound  // nil for a simple piece
	part                  part       // of a mesh
	kinematic             *Kinematic // nil if it is fixed
	restitution, friction float64    // negative for the particle's own
	a, b                  Vec        // a segment's ends; a plane's point and normal; a sphere's centre; in b, the way from a hollow's face to its middle
	radius                float64
	shape                 *Shape      // a box, cylinder, capsule, cone or mesh
	parts                 *partPieces // of a mesh
	// skin is kept between the surface and particles, so that rounding a
	// position to float32 cannot carry it through a thin wall.
	skin float64
	size float64 // of its coordinates, which sets how exactly it can be met
}

// A form tells which fields of a Piece count. Those from plane on have no bounds, and must stay last.
type form uint8

const (
	segment form = iota
	solidSphere
	shell // a hollow sphere
	solidBox
	solidCylinder
	solidCapsule
	tube // the side of a hollow cylinder
	cone
	farCone      // a cone's side across the axis, which only a ball wedged in it touches
	mesh         // or a part of one; a is its shape's centre
	compoundLeaf // stands for a compound in the tree of all walls; no query returns one
	plane
	periodic // a face of the bounds that wraps; b is its normal, radius the period
)

// Restitution returns the restitution of an impact by a particle with its own given.
func (c *Piece) Restitution(own float64) float64 {
	if c.restitution < 0 {
		return own
	}
	if c.IsBody() {
		return Mix(own, c.restitution)
	}
	return c.restitution
}

// Gap returns the distance from the piece to p, less the skin, and the direction
// in which it grows. It is negative inside a solid. For a piece that moves, both are in its own frame.
func (c *Piece) Gap(p Vec) (float64, Vec) {
	distance, normal := c.distance(p)
	return distance - c.skin, normal
}

func (c *Piece) distance(p Vec) (float64, Vec) {
	switch c.form {
	case plane, periodic:
		return p.Sub(c.a).Dot(c.b), c.b
	case segment:
		return segmentDistance(c.a, c.b, p)
	case cone, farCone:
		return c.coneDistance(p)
	case mesh:
		return c.meshDistance(p)
	case solidBox:
		return boxDistance(c.shape, p)
	case solidCapsule:
		return capsuleDistance(c.shape, p)
	case solidSphere, shell:
		normal, length := p.Sub(c.a).Unit()
		if c.form == shell && length < c.radius {
			return c.radius - length, normal.Neg()
		}
		return length - c.radius, normal
	case solidCylinder, tube:
		if c.encloses(p) {
			normal, length := c.radial(p.Sub(c.a)).Unit()
			if length == 0 {
				normal = c.shape.Axes[1]
			}
			return c.radius - length, normal.Neg()
		}
		return cylinderDistance(c.shape, p)
	}
	panic("collide: a form of piece has no distance")
}

// encloses reports whether p is on the concave side of the piece.
func (c *Piece) encloses(p Vec) bool {
	return c.form == shell && p.Sub(c.a).Len() < c.radius || c.form == tube && c.shape.Contains(p) ||
		c.form == cone && c.meridian(p).normal.Y < 0
}

// radial drops the part of v along a tube's axis.
func (c *Piece) radial(v Vec) Vec {
	if c.form == tube {
		return v.AddScaled(c.shape.Axes[0], -v.Dot(c.shape.Axes[0]))
	}
	return v
}

func segmentDistance(a, b, p Vec) (float64, Vec) {
	along, offset := b.Sub(a), p.Sub(a)
	switch share := offset.Dot(along); {
	case share <= 0:
	case share >= along.Dot(along):
		offset = p.Sub(b)
	default:
		// The face's own normal is exact however near p is; p minus the foot is not.
		normal, _ := Vec{X: -along.Y, Y: along.X}.Unit()
		if distance := offset.Dot(normal); distance < 0 {
			return -distance, normal.Neg()
		}
		return offset.Dot(normal), normal
	}
	normal, distance := offset.Unit()
	return distance, normal
}

func boxDistance(box *Shape, p Vec) (float64, Vec) {
	local := box.Local(p)
	beyond := local.Abs().Sub(box.Half)
	if outside := beyond.Max(Vec{}); outside != (Vec{}) {
		normal, distance := outside.Unit()
		return distance, box.Direction(Vec{
			X: math.Copysign(normal.X, local.X), Y: math.Copysign(normal.Y, local.Y), Z: math.Copysign(normal.Z, local.Z),
		})
	}
	nearest := 0
	for axis := 1; axis < box.Dims; axis++ {
		if beyond.Axis(axis) > beyond.Axis(nearest) {
			nearest = axis
		}
	}
	return beyond.Axis(nearest), box.Axes[nearest].Scale(math.Copysign(1, local.Axis(nearest)))
}

func capsuleDistance(capsule *Shape, p Vec) (float64, Vec) {
	outward, length := capsule.FromAxis(capsule.Local(p)).Unit()
	if length == 0 {
		outward = Vec{Y: 1}
	}
	return length - capsule.Radius, capsule.Direction(outward)
}

func cylinderDistance(cylinder *Shape, p Vec) (float64, Vec) {
	local := cylinder.Local(p)
	outward, length := Vec{Y: local.Y, Z: local.Z}.Unit()
	if length == 0 {
		outward = Vec{Y: 1}
	}
	endward := Vec{X: math.Copysign(1, local.X)}
	pastEnd := math.Abs(local.X) - cylinder.Half.X
	pastSide := length - cylinder.Radius
	switch {
	case pastEnd > 0 && pastSide > 0:
		normal, distance := endward.Scale(pastEnd).AddScaled(outward, pastSide).Unit()
		return distance, cylinder.Direction(normal)
	case pastEnd > pastSide:
		return pastEnd, cylinder.Direction(endward)
	}
	return pastSide, cylinder.Direction(outward)
}

// bounds returns a box round the piece and its skin.
func (c *Piece) bounds() fmath.Box {
	if c.form == segment {
		return fmath.Box{Min: c.a.Min(c.b), Max: c.a.Max(c.b)}.Grow(2 * c.skin)
	}
	if c.compound != nil {
		return c.compound.extent.Grow(2 * c.skin)
	}
	return c.shape.Bounds().Grow(2 * c.skin)
}

// tolerance returns the gap at which a particle near p counts as touching:
// far above float64's rounding, and far below float32's.
func (c *Piece) tolerance(p Vec) float64 { return float64(0x1p-44 * (c.size + p.Abs().Sum())) }

// maxAdvances bounds a sweep's iterations. They converge quadratically, except on a graze.
const maxAdvances = 64

// sweep returns when a particle on path first touches the piece while closing on
// it, or Never if that is after horizon. One that overlaps it may leave, but go no deeper.
//
// It is conservative advancement (Mirtich 1996). A convex piece lies wholly behind the tangent plane
// at its nearest point, so the path is safe until it meets that plane. That is
// exact at once on a flat face, and Newton's method on a curved one.
func (c *Piece) sweep(path *Path, radius, horizon float64) float64 {
	if c.form == farCone {
		return Never
	}
	t, now := 0.0, *path
	for range maxAdvances {
		gap, normal := c.Gap(now.P)
		gap = max(gap-radius, 0)
		rate := normal.Dot(now.V)
		if rate < 0 && gap <= c.tolerance(now.P) {
			return t
		}
		safe := closing(gap, rate, normal.Dot(now.A))
		if c.encloses(now.P) {
			safe = c.safeInside(&now, gap, horizon-t)
		}
		if safe > horizon-t {
			return Never
		}
		if t+safe == t || c.form >= plane {
			return t + safe
		}
		t += safe
		now.P, now.V = path.At(t), path.V.AddScaled(path.A, t)
	}
	return t
}

// safeInside returns a time for which path cannot close a gap to the concave side.
//
// With q the offset from the centre and ρ = |q| + gap, the room left is
// ρ² - |q + v t + a t²/2|² = (ρ² - q²) - 2 q·v t - (v² + q·a + v·a t + a² t²/4) t².
// Taking the last bracket at its greatest before the horizon leaves a quadratic.
func (c *Piece) safeInside(path *Path, gap, horizon float64) float64 {
	if c.form == cone {
		return c.safeInCone(path, gap, horizon)
	}
	q := c.radial(path.P.Sub(c.a))
	v := c.radial(path.V)
	a := c.radial(path.A)
	length := q.Len()
	bend := v.Dot(v) + q.Dot(a) + float64(max(v.Dot(a), 0)*horizon) + float64(a.Dot(a)*horizon*horizon/4)
	return closing(float64(gap*(length+length+gap)), float64(-2*q.Dot(v)), float64(-2*bend))
}
