// Package pose says when a part of a world is present, and where its motion has taken it.
package pose

import "github.com/mote-engine/mote/internal/fmath"

// Vec is a point or direction.
type Vec = fmath.Vec

// Pose is a rigid move: a turn about the origin, then a shift. The zero value moves nothing.
type Pose struct {
	Shift  Vec
	turned bool
	axes   [3]Vec // where the turn takes x, y and z
}

// Turn returns a direction as the pose turns it.
func (p *Pose) Turn(v Vec) Vec {
	if !p.turned {
		return v
	}
	return p.axes[0].Scale(v.X).AddScaled(p.axes[1], v.Y).AddScaled(p.axes[2], v.Z)
}

// Turns reports whether the pose does more than shift.
func (p *Pose) Turns() bool { return p.turned }

// Unturn is the inverse of Turn.
func (p *Pose) Unturn(v Vec) Vec {
	if !p.turned {
		return v
	}
	return Vec{X: v.Dot(p.axes[0]), Y: v.Dot(p.axes[1]), Z: v.Dot(p.axes[2])}
}

// Apply returns where the pose takes a point.
func (p *Pose) Apply(point Vec) Vec { return p.Turn(point).Add(p.Shift) }

// Undo is the inverse of Apply.
func (p *Pose) Undo(point Vec) Vec { return p.Unturn(point.Sub(p.Shift)) }

// Around returns a box round what the pose makes of a box.
func (p *Pose) Around(box fmath.Box) fmath.Box {
	if !p.turned || box == fmath.Everywhere() {
		return box.Shift(p.Shift)
	}
	center, half := p.Apply(box.Center()), box.Size().Scale(0.5)
	reach := p.axes[0].Abs().Scale(half.X).AddScaled(p.axes[1].Abs(), half.Y).AddScaled(p.axes[2].Abs(), half.Z)
	return fmath.Box{Min: center.Sub(reach), Max: center.Add(reach)}
}

// turn returns the pose that turns by an angle about a unit axis through pivot.
func turn(pivot, axis Vec, angle float64) Pose {
	sin, cos := fmath.SinCos(angle)
	p := Pose{turned: true}
	for i := range p.axes {
		v := Vec{}.WithAxis(i, 1)
		along := axis.Scale(axis.Dot(v))
		p.axes[i] = along.AddScaled(v.Sub(along), cos).AddScaled(axis.Cross(v), sin)
	}
	p.Shift = pivot.Sub(p.Turn(pivot))
	return p
}

// UpsideDown returns the exact half turn about x. In two dimensions it mirrors y.
func UpsideDown() Pose { return Pose{turned: true, axes: [3]Vec{{X: 1}, {Y: -1}, {Z: -1}}} }

// AroundUndone returns a box round all the points that the pose takes into a finite box.
func (p *Pose) AroundUndone(box fmath.Box) fmath.Box {
	around := fmath.EmptyBox()
	sides := [2]fmath.Vec{box.Min, box.Max}
	for i := range 8 {
		around = around.Include(p.Undo(fmath.Vec{X: sides[i&1].X, Y: sides[i>>1&1].Y, Z: sides[i>>2].Z}))
	}
	return around
}
