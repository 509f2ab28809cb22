package pose

import (
	"math"

	"github.com/mote-engine/mote/internal/fmath"
)

// A Quaternion of length 1 is a turn: W is the cosine of half its angle, and V its axis × the sine.
type Quaternion struct {
	W float64 `key:"w"`
	V Vec     `key:"v"`
}

// QuaternionOf returns the turn about x, then y, then z, by angles in degrees.
func QuaternionOf(degrees Vec) Quaternion {
	q := Quaternion{W: 1}
	for axis := range 3 {
		sin, cos := fmath.SinCosDegrees(float64(degrees.Axis(axis) / 2))
		q = Quaternion{cos, Vec{}.WithAxis(axis, sin)}.Times(q)
	}
	return q
}

// Exp returns the turn that is given as its axis × its radians.
func Exp(turn Vec) Quaternion {
	axis, angle := turn.Unit()
	sin, cos := fmath.SinCos(float64(angle / 2))
	return Quaternion{cos, axis.Scale(sin)}
}

// Log is the inverse of Exp. It goes the short way round.
func (q Quaternion) Log() Vec {
	axis, sine := q.V.Unit()
	// Adding the sine of the error converges cubically, from within a right angle.
	half := 0.0
	for range 6 {
		sin, cos := fmath.SinCos(half)
		half += float64(sine*cos) - float64(math.Abs(q.W)*sin)
	}
	return axis.Scale(math.Copysign(half+half, q.W))
}

// Times returns the turn r, followed by q.
func (q Quaternion) Times(r Quaternion) Quaternion {
	return Quaternion{float64(q.W*r.W) - q.V.Dot(r.V), q.V.Cross(r.V).AddScaled(r.V, q.W).AddScaled(q.V, r.W)}
}

// Inverse returns the turn that undoes q.
func (q Quaternion) Inverse() Quaternion { return Quaternion{q.W, q.V.Neg()} }

// Len returns the length.
func (q Quaternion) Len() float64 { return math.Sqrt(float64(q.W*q.W) + q.V.Dot(q.V)) }

// Normalized returns q scaled to length 1.
func (q Quaternion) Normalized() Quaternion {
	scale := 1 / q.Len()
	return Quaternion{float64(q.W * scale), q.V.Scale(scale)}
}

// Turn returns a direction as q turns it.
func (q Quaternion) Turn(v Vec) Vec {
	twice := q.V.Cross(v).Scale(2)
	return v.AddScaled(twice, q.W).Add(q.V.Cross(twice))
}

// Pose returns the pose that turns by q, and then shifts.
func (q Quaternion) Pose(shift Vec) Pose {
	return Pose{Shift: shift, turned: true, axes: [3]Vec{q.Turn(Vec{X: 1}), q.Turn(Vec{Y: 1}), q.Turn(Vec{Z: 1})}}
}
