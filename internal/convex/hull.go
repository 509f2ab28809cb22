// Package convex is the geometry of rigid bodies: convex solids, and the points at which two of them touch.
package convex

import (
	"math"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/pose"
)

// Vec is a point or direction.
type Vec = fmath.Vec

// A Hull is all that lies within a radius of a convex core.
//
// The core is a point or a segment; in 2D, a polygon; or in 3D, a triangle, a box or a cylinder.
type Hull struct {
	// Corners of a polygon run anticlockwise. A cylinder has none.
	Corners []Vec
	// Normals point out of a polygon, from the side that follows each corner. A segment in 2D is a polygon of two sides.
	// In 3D there is one for each pair of opposite faces.
	Normals []Vec
	Radius  float64

	flat  bool           // It is in 2D.
	solid *collide.Shape // A box or a cylinder in 3D; otherwise nil.
	spare *collide.Shape // Memory for that.
}

func (h *Hull) reset(dims int, radius float64) {
	h.Corners = h.Corners[:0]
	h.Normals = h.Normals[:0]
	h.Radius = radius
	h.flat = dims == 2
	h.solid = nil
}

// SetCorners makes h a point, a segment, a triangle, or an anticlockwise polygon.
func (h *Hull) SetCorners(dims int, radius float64, corners ...Vec) {
	h.reset(dims, radius)
	if len(corners) == 2 && corners[0] == corners[1] {
		corners = corners[:1]
	}
	h.Corners = append(h.Corners, corners...)
	switch {
	case dims == 3 && len(corners) == 3:
		normal, _ := corners[1].Sub(corners[0]).Cross(corners[2].Sub(corners[0])).Unit()
		h.Normals = append(h.Normals, normal)
	case dims == 2 && len(corners) > 1:
		for i, corner := range corners {
			along, _ := h.after(i).Sub(corner).Unit()
			h.Normals = append(h.Normals, Vec{X: along.Y, Y: -along.X})
		}
	}
}

// SetSolid makes h a box, a sphere, a capsule or a cylinder.
func (h *Hull) SetSolid(s *collide.Shape) {
	switch {
	case s.Kind == collide.Sphere:
		h.SetCorners(s.Dims, s.Radius, s.Center)
	case s.Kind == collide.Capsule:
		h.SetCorners(s.Dims, s.Radius, s.Center.AddScaled(s.Axes[0], -s.Half.X), s.Center.AddScaled(s.Axes[0], s.Half.X))
	case s.Dims == 2:
		h.reset(2, 0)
		x, y := s.Axes[0], s.Axes[1]
		for _, signs := range [...]Vec{{X: -1, Y: -1}, {X: 1, Y: -1}, {X: 1, Y: 1}, {X: -1, Y: 1}} {
			h.Corners = append(h.Corners, s.Center.AddScaled(x, signs.X*s.Half.X).AddScaled(y, signs.Y*s.Half.Y))
		}
		h.Normals = append(h.Normals, y.Neg(), x, y, x.Neg())
	default:
		h.reset(3, 0)
		h.keepSolid(s)
		h.Normals = append(h.Normals, s.Axes[0])
		if s.Kind == collide.Cylinder {
			return
		}
		h.Normals = append(h.Normals, s.Axes[1], s.Axes[2])
		for bits := range 8 {
			sign := func(axis int) float64 { return float64(bits>>axis&1*2 - 1) }
			h.Corners = append(h.Corners, s.Center.Add(s.Direction(Vec{X: sign(0) * s.Half.X, Y: sign(1) * s.Half.Y, Z: sign(2) * s.Half.Z})))
		}
	}
}

func (h *Hull) keepSolid(s *collide.Shape) {
	if h.spare == nil {
		h.spare = new(collide.Shape)
	}
	*h.spare = *s
	h.solid = h.spare
}

// Place makes h a copy of a hull, which may be itself, moved by a pose.
func (h *Hull) Place(from *Hull, at *pose.Pose) {
	corners, normals, solid := from.Corners, from.Normals, from.solid
	h.Radius = from.Radius
	h.flat = from.flat
	h.Corners = h.Corners[:0]
	for _, corner := range corners {
		h.Corners = append(h.Corners, at.Apply(corner))
	}
	h.Normals = h.Normals[:0]
	for _, normal := range normals {
		h.Normals = append(h.Normals, at.Turn(normal))
	}
	h.solid = nil
	if solid == nil {
		return
	}
	h.keepSolid(solid)
	h.solid.Center = at.Apply(h.solid.Center)
	for i, axis := range h.solid.Axes {
		h.solid.Axes[i] = at.Turn(axis)
	}
}

// after returns the corner of a polygon that follows another.
func (h *Hull) after(i int) Vec {
	if i+1 == len(h.Corners) {
		return h.Corners[0]
	}
	return h.Corners[i+1]
}

func (h *Hull) isCylinder() bool { return len(h.Corners) == 0 }

// Bounds returns a box round the hull.
func (h *Hull) Bounds() fmath.Box {
	if h.solid != nil {
		return h.solid.Bounds()
	}
	box := fmath.Box{Min: h.Corners[0], Max: h.Corners[0]}
	for _, corner := range h.Corners[1:] {
		widen(&box.Min.X, &box.Max.X, corner.X)
		widen(&box.Min.Y, &box.Max.Y, corner.Y)
		widen(&box.Min.Z, &box.Max.Z, corner.Z)
	}
	return box.Grow(h.Radius)
}

// widen makes a range hold a number. It is several times as fast as min and max, which also order NaN and the two zeros.
func widen(lo, hi *float64, x float64) {
	if x < *lo {
		*lo = x
	} else if x > *hi {
		*hi = x
	}
}

// Center returns a point in the middle of the hull.
func (h *Hull) Center() (center Vec) {
	if h.solid != nil {
		return h.solid.Center
	}
	for _, corner := range h.Corners {
		center = center.Add(corner)
	}
	return center.Scale(1 / float64(len(h.Corners)))
}

// Extent returns the greatest product of a unit direction with any point of the hull.
func (h *Hull) Extent(direction Vec) float64 {
	if s := h.solid; s != nil {
		local := Vec{X: direction.Dot(s.Axes[0]), Y: direction.Dot(s.Axes[1]), Z: direction.Dot(s.Axes[2])}
		if h.isCylinder() {
			return s.Center.Dot(direction) + float64(math.Abs(local.X)*s.Half.X) + float64(local.WithAxis(0, 0).Len()*s.Radius)
		}
		return s.Center.Dot(direction) + local.Abs().Dot(s.Half)
	}
	most := math.Inf(-1)
	for _, corner := range h.Corners {
		if along := corner.Dot(direction); along > most {
			most = along
		}
	}
	return most + h.Radius
}

// Width returns the hull's least extent across.
func (h *Hull) Width() float64 {
	if len(h.Corners) <= 2 {
		return 2 * h.Radius
	}
	least := math.Inf(1)
	for _, normal := range h.Normals {
		least = min(least, h.Extent(normal)+h.Extent(normal.Neg()))
	}
	return least
}

// Distance returns how far p is outside the hull, and the direction in which that grows.
func (h *Hull) Distance(p Vec) (float64, Vec) {
	switch {
	case h.solid != nil:
		return h.solid.Distance(p)
	case len(h.Corners) <= 2:
		outward, length := p.Sub(nearestOnSegment(h.Corners[0], h.after(0), p)).Unit()
		if length == 0 && len(h.Corners) == 2 {
			along, _ := h.Corners[1].Sub(h.Corners[0]).Unit()
			outward = along.Perpendicular()
		}
		return length - h.Radius, outward
	case h.flat:
		return h.polygonDistance(p)
	}
	triangle := collide.Triangle{Corners: [3]Vec(h.Corners), Normal: h.Normals[0]}
	return triangle.Distance(p)
}

// polygonDistance measures from the side whose line p is furthest outside, unless p is past an end of that side.
func (h *Hull) polygonDistance(p Vec) (float64, Vec) {
	side, height := 0, math.Inf(-1)
	for i, normal := range h.Normals {
		if above := p.Sub(h.Corners[i]).Dot(normal); above > height {
			side, height = i, above
		}
	}
	along := h.after(side).Sub(h.Corners[side])
	if share := p.Sub(h.Corners[side]).Dot(along); height <= 0 || share > 0 && share < along.Dot(along) {
		return height, h.Normals[side]
	}
	outward, length := p.Sub(nearestOnSegment(h.Corners[side], h.after(side), p)).Unit()
	return length, outward
}

func nearestOnSegment(from, to, p Vec) Vec {
	along := to.Sub(from)
	switch share := p.Sub(from).Dot(along); {
	case share <= 0:
		return from
	case share >= along.Dot(along):
		return to
	default:
		return from.AddScaled(along, share/along.Dot(along))
	}
}
