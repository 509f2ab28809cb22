package collide

import (
	"math"

	"github.com/mote-engine/mote/internal/event"
)

// Surface is how a material, a collider or the bounds respond to contact.
// A wall's negative values stand for the particle's own.
type Surface struct{ Restitution, Friction, Rolling float64 }

// Mix returns the surface between two materials.
func (s Surface) Mix(other Surface) Surface {
	return Surface{Mix(s.Restitution, other.Restitution), Mix(s.Friction, other.Friction), Mix(s.Rolling, other.Rolling)}
}

// Friction returns the friction on a particle with its own given.
func (c *Piece) Friction(own float64) float64 {
	if c.friction < 0 {
		return own
	}
	if c.IsBody() {
		return Mix(own, c.friction)
	}
	return c.friction
}

// MeasuresForce reports whether the force on the piece is measured.
func (c *Piece) MeasuresForce() bool { return c.measuresForce }

// LogImpulse logs the momentum, velocity × mass, that a particle at p gave the piece at a time in the step, if it measures force.
func (c *Piece) LogImpulse(log *event.Log, velocity Vec, mass float64, p Vec, t float64) {
	if c.measuresForce {
		momentum := velocity.Scale(mass)
		log.Push(c.Collider, momentum, p.Sub(c.TorqueOrigin(t)).Cross(momentum))
	}
}

// TorqueOrigin returns the point about which the angular momentum that the piece gets is logged, at a time in the step.
// That is its pivot if it moves, and otherwise the world's origin, as its image sees that.
func (c *Piece) TorqueOrigin(t float64) Vec {
	if c.kinematic == nil && c.traits != nil {
		return c.traits.Image
	}
	if c.kinematic == nil {
		return Vec{}
	}
	at := c.kinematic.poseAt(t)
	return at.Apply(c.kinematic.TorqueOrigin)
}

// LogImpulseThrough logs an impulse on a stuck ball at p, which passes it on to the wall that it touches, if there is one.
func (v View) LogImpulseThrough(log *event.Log, p Vec, radius float64, impulse Vec) {
	var support *Piece
	nearest := float64(0x1p-10*radius) + float64(4*roundingBound(p, Vec{}))
	v.Within(p, radius+nearest, func(piece *Piece, gap float64, _ Vec) bool {
		if distance := math.Abs(gap - radius); distance < nearest {
			support = piece
			nearest = distance
		}
		return true
	})
	if support != nil {
		support.LogImpulse(log, impulse, 1, p, v.Time)
	}
}

// SpinGain returns m r² / I for a uniform disc or sphere.
func SpinGain(dims int) float64 { return float64(dims+2) / 2 }

// Slip returns the velocity of a ball's surface over another's, where they touch.
// The normal points to the first, v is its velocity less the other's, and rims is
// the sum of their angular velocities times their radii.
func Slip(normal, v, rims Vec) Vec {
	return v.AddScaled(normal, -v.Dot(normal)).Sub(rims.Cross(normal))
}

// FrictionImpulse returns the tangential impulse of Coulomb friction: what stops the slip, or
// limit if that is less. The mass is the reduced one, and gain is SpinGain, or 0 for
// a particle that does not spin.
func FrictionImpulse(slip Vec, mass, gain, limit float64) Vec {
	return Limited(slip.Scale(-mass/(1+gain)), limit)
}

// Limited returns v, shortened to limit if it is longer.
func Limited(v Vec, limit float64) Vec {
	if v.Dot(v) <= limit*limit {
		return v
	}
	return v.Scale(limit / v.Len())
}
