package cutcell

import (
	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
)

// A Convex is one convex part of a rigid body.
type Convex interface {
	// Distance returns how far a point is outside the part, and the way out. Both are in the body's frame.
	Distance(local Vec) (float64, Vec)
}

// A Frame is where a rigid body lies.
type Frame struct {
	Center Vec
	// Axes holds the directions of its own x, y and z.
	Axes [3]Vec
}

// Turn returns a direction of the frame as one of the world.
func (f *Frame) Turn(v Vec) Vec {
	return f.Axes[0].Scale(v.X).AddScaled(f.Axes[1], v.Y).AddScaled(f.Axes[2], v.Z)
}

// Unturn is the inverse of Turn.
func (f *Frame) Unturn(v Vec) Vec {
	return Vec{X: v.Dot(f.Axes[0]), Y: v.Dot(f.Axes[1]), Z: v.Dot(f.Axes[2])}
}

// Rotate turns the frame about its centre, by as many radians as a vector is long. It is Rodrigues' formula.
func (f *Frame) Rotate(by Vec) {
	axis, angle := by.Unit()
	sin, cos := fmath.SinCos(angle)
	for i, v := range f.Axes {
		along := axis.Scale(axis.Dot(v))
		f.Axes[i] = along.AddScaled(v.Sub(along), cos).AddScaled(axis.Cross(v), sin)
	}
}

// A Solid is a rigid body that cuts cells as a wall does.
type Solid struct {
	Frame
	Parts []Convex
	// Radius is how far it reaches from its centre.
	Radius float64
	Space  *collide.Space
	Owner  Owner
}

// SetMotion gives the solid's centre a velocity, and the solid a spin.
func (s *Solid) SetMotion(velocity, spin Vec) {
	s.Owner.velocity = velocity.Sub(spin.Cross(s.Center))
	s.Owner.spin = spin
}

// Local returns a point in the solid's frame.
func (s *Solid) Local(p Vec) Vec { return s.Unturn(s.Space.Nearest(p.Sub(s.Center))) }

// Reaches reports whether the sphere round the solid comes within some distance of a point.
func (s *Solid) Reaches(p Vec, distance float64) bool {
	offset, reach := s.Space.Nearest(p.Sub(s.Center)), s.Radius+distance
	return offset.Dot(offset) < reach*reach
}

// Gap returns how far a point is outside the solid, and the way out.
func (s *Solid) Gap(p Vec) (gap float64, normal Vec) {
	gap, normal = Nearest(s.Parts, s.Local(p))
	return gap, s.Turn(normal)
}

// Nearest returns the least Distance of some parts.
func Nearest(parts []Convex, local Vec) (gap float64, normal Vec) {
	gap, normal = parts[0].Distance(local)
	for _, part := range parts[1:] {
		if distance, way := part.Distance(local); distance < gap {
			gap, normal = distance, way
		}
	}
	return gap, normal
}

// gatherSolid adds the parts of a solid that are near the element, and reports whether any may cut it.
func (s *sampler) gatherSolid(solid *Solid) (cut bool) {
	reach := s.halfDiagonal + float64(Narrowest*s.lattice.Side)
	if !solid.Reaches(s.center, reach) {
		return false
	}
	local := solid.Local(s.center)
	for _, part := range solid.Parts {
		if gap, _ := part.Distance(local); gap < reach {
			cut = s.mayCut(gap) || cut
			s.grow().wall = wall{solid: solid, part: part, owner: &solid.Owner}
		}
	}
	return cut
}
