package collide

import "math"

// RadiusAt returns a cone's radius at x along its axis, from its centre.
func (s *Shape) RadiusAt(x float64) float64 {
	return s.Radii[0] + (s.Radii[1]-s.Radii[0])*(x+s.Half.X)/(s.Half.X+s.Half.X)
}

// A meridian is a point in the plane through it and a cone's axis, where the cone is two segments.
type meridian struct {
	outward  Vec     // from the axis to the point
	offset   float64 // its distance from the axis
	distance float64
	normal   Vec // X along the axis, and Y outward
}

// meridian measures p against the nearer segment, or for a farCone, the one across the axis.
func (c *Piece) meridian(p Vec) (m meridian) {
	s, side := c.shape, 1.0
	if c.form == farCone {
		side = -1
	}
	local := s.Local(p)
	m.outward, m.offset = (Vec{Y: local.Y, Z: local.Z}).Unit()
	if m.offset == 0 {
		m.outward = Vec{Y: 1}
	}
	m.outward = s.Direction(m.outward)
	m.distance, m.normal = segmentDistance(
		Vec{X: -s.Half.X, Y: float64(side * s.Radii[0])}, Vec{X: s.Half.X, Y: float64(side * s.Radii[1])}, Vec{X: local.X, Y: m.offset})
	return m
}

func (c *Piece) coneDistance(p Vec) (float64, Vec) {
	m := c.meridian(p)
	return m.distance, c.shape.Axes[0].Scale(m.normal.X).AddScaled(m.outward, m.normal.Y)
}

// safeInCone returns a time for which path cannot close a gap to a cone's concave side.
//
// In the meridian plane the segment lies behind the tangent at its nearest point, so the gap is
// at least linear in x and in the distance ρ from the axis. For any k, ρ ≤ (ρ² + k²) / 2k,
// and ρ² is bounded by a quadratic as in safeInside.
func (c *Piece) safeInCone(path *Path, gap, horizon float64) float64 {
	m := c.meridian(path.P)
	axis := c.shape.Axes[0]
	spare := max(float64(gap/2), c.tolerance(path.P)-m.offset)
	weight := -m.normal.Y / (m.offset + spare)
	q := m.outward.Scale(m.offset)
	v := path.V.AddScaled(axis, -path.V.Dot(axis))
	a := path.A.AddScaled(axis, -path.A.Dot(axis))
	// The bound on the bend grows with the time that it covers. Near the tip, it covers only a fall across the axis.
	limit := Never
	room := m.offset + spare
	pull := a.Len()
	if float64(pull*horizon*horizon) > 4*room {
		horizon = 2 * math.Sqrt(room/pull)
		limit = horizon
	}
	bend := v.Dot(v) + q.Dot(a) + float64(max(v.Dot(a), 0)*horizon) + float64(a.Dot(a)*horizon*horizon/4)
	rate := float64(m.normal.X*path.V.Dot(axis)) - float64(weight*q.Dot(v))
	acceleration := float64(m.normal.X*path.A.Dot(axis)) - float64(weight*bend)
	return min(closing(max(0, gap-float64(weight*spare*spare/2)), rate, acceleration), limit)
}

// holdsInTip reports whether a particle that slides on the piece has come to rest in the tip of a cone.
// Its path there is a spiral of endless turns. It ends once it is as slow as, and no further from the axis than,
// its acceleration could make it in an eighth of a step, if the wall all round can bear that acceleration.
func (c *Piece) holdsInTip(p, v, acceleration Vec, step float64) bool {
	if c.form != cone {
		return false
	}
	m := c.meridian(p)
	axis := c.shape.Axes[0]
	speed := acceleration.Len() * step / 8
	if v.Len() > speed || m.offset > speed*step/8 {
		return false
	}
	along := acceleration.Dot(axis)
	across := acceleration.AddScaled(axis, -along).Len()
	return along*m.normal.X < 0 && math.Abs(along*m.normal.Y) >= math.Abs(across*m.normal.X)
}

// curving returns the part of v along which the concave side curves at p.
func (c *Piece) curving(v, p Vec) Vec {
	if c.form != cone {
		return c.radial(v)
	}
	around := c.shape.Axes[0].Cross(c.meridian(p).outward)
	return around.Scale(v.Dot(around))
}

// room returns the radius of the curve that a particle at p follows round the concave side.
func (c *Piece) room(p Vec, radius float64) float64 {
	if c.form != cone {
		return max(c.radius-radius, c.skin)
	}
	m := c.meridian(p)
	return max(m.offset, c.skin) / math.Abs(m.normal.Y)
}
