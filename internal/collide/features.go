package collide

import (
	"math"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/pose"
)

// A Feature is a part of a wall as a rigid body meets it, in the wall's own frame.
// It is a segment, a triangle, a Solid, or else a plane.
type Feature struct {
	Piece *Piece
	// Facet tells the triangles of a cone apart.
	Facet int
	// Corners has Count points: two for a segment, three for a triangle, and otherwise none.
	Corners [3]Vec
	Count   int
	// Solid is a box, a sphere, a capsule or a cylinder. If the piece Encloses a body, that meets its inside.
	Solid *Shape
}

// MayHold reports whether a point in the wall's frame may be within a margin of the feature.
func (f *Feature) MayHold(p Vec, margin float64) bool {
	box := fmath.EmptyBox()
	if f.Solid != nil {
		box = f.Solid.Bounds()
	}
	for _, corner := range f.Corners[:f.Count] {
		box = box.Include(corner)
	}
	box = box.Grow(margin)
	return box.Contains(p)
}

// A Distancer is a solid that gives its distance from a point, and the direction in which that grows.
type Distancer interface {
	Distance(p Vec) (float64, Vec)
}

// coneSides is the number of flat strips that stand for a cone. They stray from it by 0.1% of its radius.
const coneSides = 72

// AppendFeatures appends the features of the bounds and the colliders that may enter a box at some time in the step.
// Of a mesh or a cone it takes only the triangles that may be within reach of a solid in that box.
// Their order depends on how the walls are indexed.
func (w *Walls) AppendFeatures(features []Feature, box *fmath.Box, time, reach float64, near Distancer) []Feature {
	search := featureSearch{found: features, reach: reach, near: near}
	search.walls(w, box)
	for _, m := range w.movingColliders() {
		if m.swept.Overlaps(box) {
			search.at = m.poseAt(time)
			search.walls(m.local, new(search.at.AroundUndone(*box)))
		}
	}
	return search.found
}

// MaxColliderSpeed returns the most speed that the colliders have within a box, in this step.
func (w *Walls) MaxColliderSpeed(box *fmath.Box) (speed float64) {
	for _, m := range w.movingColliders() {
		if m.swept.Overlaps(box) {
			speed = max(speed, m.maxSpeedNear(box.Center(), float64(box.Size().Len()/2)))
		}
	}
	return speed
}

// movingColliders returns the kinematics that are not rigid bodies. They come first, and are few beside those.
func (w *Walls) movingColliders() []*Kinematic {
	for i, m := range w.kinematics {
		if m.sources[0].Serial >= BodySerials {
			return w.kinematics[:i]
		}
	}
	return w.kinematics
}

type featureSearch struct {
	found []Feature
	at    pose.Pose // Of the walls that are being searched.
	reach float64
	near  Distancer
}

func (s *featureSearch) walls(w *Walls, box *fmath.Box) {
	half := box.Size().Scale(0.5)
	for _, i := range w.unbounded {
		if c := &w.pieces[i]; c.form == plane && box.Center().Sub(c.a).Dot(c.b) < half.Dot(c.b.Abs()) {
			s.found = append(s.found, Feature{Piece: c})
		}
	}
	w.overlapping(box, func(c *Piece) bool {
		switch c.form {
		case segment:
			s.found = append(s.found, Feature{Piece: c, Corners: [3]Vec{c.a, c.b}, Count: 2})
		case mesh:
			s.mesh(c, c.part)
		case cone:
			s.cone(c)
		case farCone:
		default:
			s.found = append(s.found, Feature{Piece: c, Solid: c.shape})
		}
		return true
	})
}

// mayReach reports whether a ball in the walls' frame is within reach.
func (s *featureSearch) mayReach(center Vec, radius float64) bool {
	distance, _ := s.near.Distance(s.at.Apply(center))
	return distance < radius+s.reach
}

func (s *featureSearch) mayReachTriangle(corners *[3]Vec) bool {
	box := fmath.Box{Min: corners[0], Max: corners[0]}.Include(corners[1]).Include(corners[2])
	return s.mayReach(box.Center(), float64(box.Size().Len()/2))
}

func (s *featureSearch) mesh(c *Piece, at part) {
	m := c.shape.Mesh
	if at >= 0 {
		node := &m.nodes[at]
		if s.mayReach(c.a.Add(fmath.FromFloats(node.center)), fmath.FromFloats(node.half).Len()) {
			s.mesh(c, node.children[0])
			s.mesh(c, node.children[1])
		}
		return
	}
	corners := m.All[^at].Corners
	for i := range corners {
		corners[i] = corners[i].Add(c.a)
	}
	if s.mayReachTriangle(&corners) {
		s.found = append(s.found, Feature{Piece: c.pieceOf(at), Corners: corners, Count: 3})
	}
}

func (s *featureSearch) cone(c *Piece) {
	rim := func(end, side int) Vec {
		sin, cos := fmath.SinCosTurns(float64(side%coneSides) / coneSides)
		radius := c.shape.Radii[end]
		return c.shape.Center.Add(c.shape.Direction(Vec{X: math.Copysign(c.shape.Half.X, float64(2*end-1)), Y: radius * cos, Z: radius * sin}))
	}
	for facet := range 2 * coneSides {
		side, end := facet/2, facet%2
		corners := [3]Vec{rim(end, side), rim(end, side+1), rim(1-end, side+end)}
		if c.shape.Radii[end] > 0 && s.mayReachTriangle(&corners) {
			s.found = append(s.found, Feature{Piece: c, Facet: facet, Corners: corners, Count: 3})
		}
	}
}

// PoseAt returns what takes the piece from its own frame to where it is at a time in the step.
func (c *Piece) PoseAt(t float64) pose.Pose {
	if c.kinematic == nil {
		return pose.Pose{}
	}
	return c.kinematic.poseAt(t)
}

// Encloses reports whether a point in its own frame is in front of a plane, or within the hollow sphere or cylinder that the piece bounds.
// What is convex and lies there can touch the piece only with its corners.
func (c *Piece) Encloses(p Vec) bool {
	if c.isLid() {
		drum := *c.shape
		drum.Center = drum.Center.Add(c.b)
		drum.Half.X = c.b.Len()
		return drum.Contains(p)
	}
	return c.form == plane || c.form != cone && c.encloses(p)
}

// isLid reports whether the piece is an end of a hollow cylinder. From inside it is a plane, so that no body slips past its rim.
func (c *Piece) isLid() bool { return c.form == solidCylinder && c.shape.Hollow }

// Clearance returns how far a point is from the wall of a piece that Encloses, and the way from that. It is negative past the wall.
func (c *Piece) Clearance(p Vec) (float64, Vec) {
	if c.form == plane {
		return c.distance(p)
	}
	if c.isLid() {
		inward, _ := c.b.Unit()
		return p.Sub(c.shape.Center).Dot(inward), inward
	}
	outward, length := c.radial(p.Sub(c.a)).Unit()
	return c.radius - length, outward.Neg()
}

// Opposes reports whether the piece stops what meets it along a normal, at a time in the step. Only a one-way wall may not.
func (c *Piece) Opposes(normal Vec, t float64) bool {
	const leastCosine = 0.05 // A body's own faces give it normals too, which lean a little.
	return !c.IsOneWay() || c.turned(c.traits.OneWay, t).Dot(normal) > leastCosine
}

// Distance returns how far p is outside a solid box or cylinder, and the direction in which that grows.
func (s *Shape) Distance(p Vec) (float64, Vec) {
	if s.Kind == Cylinder {
		return cylinderDistance(s, p)
	}
	return boxDistance(s, p)
}
