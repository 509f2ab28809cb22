package convex

import (
	"math"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
)

// A face is the part of a hull's core in 3D that best faces some direction: a point, an edge or a convex polygon.
type face struct {
	corners [mostFaceCorners]Vec
	count   int
	normal  Vec // Of a polygon.
	radius  float64
}

const (
	// capSides is the number of sides of the polygon that stands for the end of a cylinder.
	capSides = 8
	// mostFaceCorners is what clipping that by a rectangle can leave.
	mostFaceCorners = capSides + 4
	// leastFacing is the cosine below which a triangle meets a direction with an edge.
	leastFacing = 0.2
)

func (f *face) add(corners ...Vec) { f.count += copy(f.corners[f.count:], corners) }

func (f *face) segment() segment { return segment{f.corners[0], f.corners[f.count-1], f.radius} }

func (h *Hull) supportingFace(direction Vec) (f face) {
	f.radius = h.Radius
	switch {
	case h.isCylinder():
		f.setOfCylinder(h.solid, direction)
	case h.solid != nil:
		f.setOfBox(h, direction)
	case len(h.Corners) < 3:
		f.add(h.Corners...)
	case math.Abs(h.Normals[0].Dot(direction)) >= leastFacing:
		f.add(h.Corners...)
		f.normal = h.Normals[0]
	default:
		hindmost := 0
		for i, corner := range h.Corners {
			if corner.Dot(direction) < h.Corners[hindmost].Dot(direction) {
				hindmost = i
			}
		}
		f.add(h.Corners[(hindmost+1)%3], h.Corners[(hindmost+2)%3])
	}
	return f
}

func (f *face) setOfBox(box *Hull, direction Vec) {
	axis := 0
	for i, normal := range box.Normals {
		if math.Abs(normal.Dot(direction)) > math.Abs(box.Normals[axis].Dot(direction)) {
			axis = i
		}
	}
	f.normal = box.Normals[axis]
	// Each bit of a corner's number is its side along one axis.
	first, u, v := 0, 1<<((axis+1)%3), 1<<((axis+2)%3)
	if f.normal.Dot(direction) > 0 {
		first = 1 << axis
	}
	f.add(box.Corners[first], box.Corners[first|u], box.Corners[first|u|v], box.Corners[first|v])
}

// setOfCylinder takes a line along its side, or a polygon on its end. Either holds the point that is furthest in the direction.
func (f *face) setOfCylinder(s *collide.Shape, direction Vec) {
	const level = 1e-3 // The sine below which the polygon keeps still, rather than follow the rounding of the direction.
	axis := s.Axes[0]
	lean := axis.Dot(direction)
	outward, sine := direction.AddScaled(axis, -lean).Unit()
	if sine < level {
		outward = s.Axes[1]
	}
	if math.Abs(lean) < sine {
		side := s.Center.AddScaled(outward, s.Radius)
		f.add(side.AddScaled(axis, -s.Half.X), side.AddScaled(axis, s.Half.X))
		return
	}
	f.normal = axis
	end := s.Center.AddScaled(axis, math.Copysign(s.Half.X, lean))
	for i := range capSides {
		sin, cos := fmath.SinCosTurns(float64(i) / capSides)
		f.add(end.AddScaled(outward, s.Radius*cos).AddScaled(axis.Cross(outward), s.Radius*sin))
	}
}

// clipFaces is Clip in 3D. The polygon that lies most squarely across the normal is the reference, and cuts the other face.
func (m *Manifold) clipFaces(a, b *Hull, margin, tolerance float64) {
	const preference = 1e-3 // It keeps rounding from choosing between two faces that lie flat on each other.
	faceA := a.supportingFace(m.Normal.Neg())
	faceB := b.supportingFace(m.Normal)
	if faceA.count < 3 && faceB.count < 3 {
		m.clipEdges(faceA.segment(), faceB.segment(), margin, tolerance)
		return
	}
	reference, incident := &faceB, &faceA
	if math.Abs(faceA.normal.Dot(m.Normal)) > math.Abs(faceB.normal.Dot(m.Normal))+preference {
		reference, incident = incident, reference
	}
	incident.clipTo(reference, m.Normal, tolerance)
	var room [mostFaceCorners]Point
	points := room[:0]
	for _, corner := range incident.corners[:incident.count] {
		height := corner.Sub(reference.corners[0]).Dot(reference.normal) / m.Normal.Dot(reference.normal)
		point := Point{corner.AddScaled(m.Normal, faceB.radius), -height}
		if reference == &faceB {
			point = Point{corner.AddScaled(m.Normal, -height), height}
		}
		point.Gap -= faceA.radius + faceB.radius
		if point.Gap < margin {
			points = append(points, point)
		}
	}
	m.Keep(points, tolerance)
}

// clipTo keeps the part of f that lies within a polygon, as seen along a direction (Sutherland and Hodgman 1974).
func (f *face) clipTo(polygon *face, direction Vec, tolerance float64) {
	corners := polygon.corners[:polygon.count]
	winding := math.Copysign(1, corners[1].Sub(corners[0]).Cross(corners[2].Sub(corners[0])).Dot(direction))
	from := corners[len(corners)-1]
	for _, to := range corners {
		if outward, length := to.Sub(from).Cross(direction).Scale(winding).Unit(); length > 0 {
			f.cut(outward, from.Dot(outward)+tolerance)
		}
		from = to
	}
}

// cut keeps the part of f whose product with a direction is at most a limit.
func (f *face) cut(outward Vec, limit float64) {
	whole := *f
	f.count = 0
	for i, to := range whole.corners[:whole.count] {
		from := whole.corners[(i+whole.count-1)%whole.count]
		pastFrom, pastTo := from.Dot(outward)-limit, to.Dot(outward)-limit
		// An edge, unlike a polygon, does not come back to its start.
		if (pastFrom > 0) != (pastTo > 0) && (i > 0 || whole.count > 2) {
			f.add(from.AddScaled(to.Sub(from), pastFrom/(pastFrom-pastTo)))
		}
		if pastTo <= 0 {
			f.add(to)
		}
	}
}

// clipEdges adds the point where two edges cross, as seen along the normal, or two points if they run side by side.
func (m *Manifold) clipEdges(a, b segment, margin, tolerance float64) {
	const parallel = 0.05 // The sine below which they do.
	alongA, lengthA := collide.Tangential(a.to.Sub(a.from), m.Normal).Unit()
	alongB, lengthB := collide.Tangential(b.to.Sub(b.from), m.Normal).Unit()
	if min(lengthA, lengthB) > tolerance && alongA.Cross(alongB).Len() < parallel {
		m.clipSegments(a, b, alongB, margin, tolerance)
		return
	}
	onA, onB := nearestBetween(a, b)
	offset := onA.Sub(onB)
	gap := offset.Dot(m.Normal) - a.radius - b.radius
	if gap < 0 || collide.Tangential(offset, m.Normal).Len() < float64(offset.Len()*parallel)+tolerance {
		m.add(Point{onB.AddScaled(m.Normal, b.radius), gap}, margin)
	}
}

// nearestBetween returns the points at which two segments come nearest (Ericson 2005, "Real-Time Collision Detection", 5.1.9).
func nearestBetween(a, b segment) (onA, onB Vec) {
	alongA, alongB := a.to.Sub(a.from), b.to.Sub(b.from)
	across := alongA.Cross(alongB)
	onA = a.from
	if square := across.Dot(across); square > 0 {
		onA = a.from.AddScaled(alongA, fmath.Clamp(b.from.Sub(a.from).Cross(alongB).Dot(across)/square, 0, 1))
	}
	onB = nearestOnSegment(b.from, b.to, onA)
	return nearestOnSegment(a.from, a.to, onB), onB
}
