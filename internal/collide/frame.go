package collide

import "github.com/mote-engine/mote/internal/fmath"

// Frame returns orthonormal axes whose first is the unit vector given.
func Frame(first Vec) [3]Vec {
	second := first.Perpendicular()
	return [3]Vec{first, second, first.Cross(second)}
}

// Rotation returns the world's axes turned about x, then y, then z, by angles in degrees.
func Rotation(degrees Vec) [3]Vec {
	axes := [3]Vec{{X: 1}, {Y: 1}, {Z: 1}}
	for about := range 3 {
		sin, cos := fmath.SinCosDegrees(degrees.Axis(about))
		from, toward := (about+1)%3, (about+2)%3
		for i, v := range axes {
			a, b := v.Axis(from), v.Axis(toward)
			axes[i] = v.WithAxis(from, float64(a*cos)-float64(b*sin)).WithAxis(toward, float64(a*sin)+float64(b*cos))
		}
	}
	return axes
}
