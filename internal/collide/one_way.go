package collide

import (
	"math"

	"github.com/mote-engine/mote/internal/fmath"
)

// A one-way wall acts on a particle whose centre is outside it, where its normal leans toward its vector. Nothing is
// remembered: a particle comes from the wall's front as soon as its centre is there.

// leastLean is the cosine below which a normal counts as across a one-way wall's vector, so that rounding cannot close its sides.
const leastLean = 0x1p-20

// IsOneWay reports whether the piece stops only what comes from one side.
func (c *Piece) IsOneWay() bool { return c.traits != nil && c.traits.OneWay != (Vec{}) }

// stops reports whether the piece acts on a centre at p, given what Gap returns for it.
func (c *Piece) stops(p Vec, gap float64, normal Vec) bool {
	return !c.IsOneWay() || normal.Dot(c.traits.OneWay) > leastLean && gap > -c.skin-float64(4*roundingBound(p, Vec{}))
}

// StopsAt is stops for a piece that may move, given what GapAt returns at a time in the step.
func (c *Piece) StopsAt(p Vec, gap float64, normal Vec, t float64) bool {
	if c.IsOneWay() && c.kinematic != nil {
		at := c.kinematic.poseAt(t)
		return c.stops(p, gap+c.kinematic.pad, at.Unturn(normal))
	}
	return c.stops(p, gap, normal)
}

// IsBehind reports whether a one-way piece has its back to a normal of its own, at a time in the step.
func (c *Piece) IsBehind(normal Vec, t float64) bool {
	return c.IsOneWay() && c.turned(c.traits.OneWay, t).Dot(normal) < -leastLean
}

// meet returns the first contact of a ball on a path with the piece, or with a part of it.
//
// Where a one-way piece lets the ball in, the search goes on from a little later, since the path may yet come down
// on its front. Each such skip is twice the last, so that there are at most eleven.
func (c *Piece) meet(path *Path, radius, horizon float64) Contact {
	if !c.IsOneWay() {
		return c.meetEitherSide(path, radius, horizon)
	}
	now := *path
	for t, skip := 0.0, float64(horizon*0x1p-10); t <= horizon; skip *= 2 {
		contact := c.meetEitherSide(&now, radius, horizon-t)
		if contact.Time == Never {
			break
		}
		t += contact.Time
		p := path.At(t)
		if gap, normal := contact.Piece.Gap(p); c.stops(p, gap, normal) {
			return Contact{t, contact.Piece}
		}
		t = max(t+skip, math.Nextafter(t, Never))
		now = Path{path.At(t), path.V.AddScaled(path.A, t), path.A}
	}
	return Contact{Time: Never}
}

// frontSides keeps the sides of a one-way polygon that face its vector. A particle inside it would land on the others.
func frontSides(sides []Piece, oneWay Vec) []Piece {
	area := 0.0 // twice, and positive if the sides turn from x toward y
	for i := range sides {
		area += sides[i].a.Sub(sides[0].a).Cross(sides[i].b.Sub(sides[0].a)).Z
	}
	front := sides[:0]
	for _, side := range sides {
		along, _ := side.b.Sub(side.a).Unit()
		if math.Copysign(1, area)*along.Cross(oneWay).Z < -leastLean {
			front = append(front, side)
		}
	}
	return sides[:max(len(front), 1)] // Even a polygon with no area has a piece.
}

// OneWayBounds returns a box round at least the one-way walls, over this step.
func (w *Walls) OneWayBounds() fmath.Box {
	box := w.oneWayBusy
	for _, k := range w.kinematics {
		if k.sources[0].Traits.OneWay != (Vec{}) {
			box = box.Union(k.swept)
		}
	}
	return box
}
