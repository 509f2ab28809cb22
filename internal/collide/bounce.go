package collide

import "math"

// Mix returns the restitution or friction between two materials: the geometric mean of theirs.
func Mix(a, b float64) float64 {
	if a == b {
		return a
	}
	return math.Sqrt(a * b)
}

// Rules is what decides bounces, besides the two parties.
type Rules struct {
	Step float64
	// Lag is the time by which the integrator's velocity runs ahead of its path's.
	// It is half a step for explicit Euler, whose gain of energy a bounce must keep.
	Lag float64
	// Filter is nil if all materials meet.
	Filter *Filter
}

// IsLasting reports whether a contact is pressed shut: whether it would close again
// within a step of parting at speed rebound, under an acceleration press that is
// negative when it closes. Elastic contacts get far longer to prove themselves.
func (r Rules) IsLasting(rebound, press, restitution float64) bool {
	return press < 0 && rebound <= r.LastingThreshold(press, restitution)
}

// LastingThreshold returns the greatest rebound that is lasting, under a negative press.
func (r Rules) LastingThreshold(press, restitution float64) float64 {
	flight := r.Step
	if restitution == 1 {
		flight /= 64
	}
	return float64(-press * flight * (1 + 0x1p-10) * 0.5)
}

// IsImpact reports whether arriving at speed is an impact, and not merely the weight
// of a resting particle, which gathers up to one step of the acceleration press.
func (r Rules) IsImpact(speed, press float64) bool { return speed > r.ImpactThreshold(press) }

// ImpactThreshold returns the greatest speed that is not an impact.
func (r Rules) ImpactThreshold(press float64) float64 { return max(0, -press*r.Step*0.75) }

// Touch is a particle at a wall.
type Touch struct {
	Normal Vec
	Speed  float64 // of approach; 0 if it is not approaching
	// A moving wall's motion at the particle's centre. Acceleration is what would keep the particle's steady, as the wall sees it.
	Velocity, Acceleration, Spin Vec
	// Pinched is set if a moving wall presses the particle on a fixed one.
	Pinched bool
}

// Wraps reports whether the piece is a face of the bounds that wraps.
func (c *Piece) Wraps() bool { return c.form == periodic }

// Teleport takes a path that has reached a face that wraps to the opposite one.
func (c *Piece) Teleport(path *Path) {
	gap, _ := c.Gap(path.P)
	path.P = path.P.AddScaled(c.b, c.radius-gap-2*c.tolerance(path.P.Abs().AddScaled(c.b.Abs(), c.radius)))
}

// touch is View.Touch for a fixed piece.
func (c *Piece) touch(path *Path, radius float64) Touch {
	gap, normal := c.Gap(path.P)
	lift := float64(2*c.tolerance(path.P)) - (gap - radius)
	if lift > 0 && lift <= c.skin+float64(4*roundingBound(path.P, Vec{})) {
		path.P = path.P.AddScaled(normal, lift)
	}
	return Touch{Normal: normal, Speed: max(0, -normal.Dot(path.V))}
}

// Rebound sets the speed at which a path leaves the wall that it touches.
func (r Rules) Rebound(path *Path, touch Touch, restitution float64) {
	if touch.Speed == 0 {
		return
	}
	lag := float64(r.Lag * max(0, -touch.Normal.Dot(path.A)))
	path.V = Flatten(path.V, touch.Normal).AddScaled(touch.Normal, float64(restitution*(touch.Speed+lag))+lag)
}

// Flatten removes the part of v that points into a wall, leaving none even after rounding.
func Flatten(v, normal Vec) Vec {
	into := v.Dot(normal)
	if into >= 0 {
		return v
	}
	flat := v.AddScaled(normal, -into)
	if flat.Dot(normal) < 0 {
		flat = flat.AddScaled(normal, 0x1p-44*v.Abs().Sum())
	}
	return flat
}
