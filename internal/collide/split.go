package collide

import "math"

// Collider is a shape that particles bounce off.
type Collider struct {
	Serial                uint64 // from 1
	Shape                 *Shape
	Restitution, Friction float64 // negative for the particle's own
	Copy                  int     // counts the shapes that share a serial
	Only                  []bool  // the materials that it acts on; nil for all
	MeasuresForce         bool    // whether to log the momentum that it gets
	Traits                Traits
	Skin                  Skin // what it has from joining other walls; zero for its own
}

// template returns a segment that has all that the pieces of a collider have in common.
func (c *Collider) template(skin, size float64) Piece {
	p := Piece{Collider: c.Serial, skin: skin, size: size, restitution: c.Restitution, friction: c.Friction, measuresForce: c.MeasuresForce}
	if c.Traits != (Traits{}) {
		p.traits = new(c.Traits)
	}
	return p
}

// split appends the pieces of a collider that is no grid.
func (c *Collider) split(pieces []Piece) []Piece {
	first := len(pieces)
	pieces = appendPieces(pieces, c.Shape, c.Copy)
	if c.Shape.Kind == Polygon && c.Traits.OneWay != (Vec{}) {
		pieces = pieces[:first+len(frontSides(pieces[first:], c.Traits.OneWay))]
	}
	size, skin := c.measure(pieces[first:])
	template := c.template(skin, size)
	for i := range pieces[first:] {
		p := &pieces[first+i]
		own := template
		own.Key = c.Serial<<24 | uint64(c.Copy*(len(pieces)-first)+i)
		own.form, own.a, own.b, own.radius = p.form, p.a, p.b, p.radius
		own.shape, own.part, own.parts = p.shape, p.part, p.parts
		*p = own
	}
	return pieces
}

// appendPieces appends the bare geometry of one copy of a shape that is no grid.
func appendPieces(pieces []Piece, s *Shape, copyNumber int) []Piece {
	switch {
	case s.Kind == Plane:
		pieces = append(pieces, Piece{form: plane, a: s.Center, b: s.Axes[0]})
	case s.Kind == Polyline || s.Kind == Polygon:
		pieces = appendSegments(pieces, s.Points, s.Kind == Polygon)
	case s.Kind == Mesh:
		pieces = append(pieces, newMeshPiece(s, copyNumber))
	case s.Kind == Sphere && s.Hollow:
		pieces = append(pieces, Piece{form: shell, a: s.Center, radius: s.Radius, shape: s})
	case s.Kind == Sphere:
		pieces = append(pieces, Piece{form: solidSphere, a: s.Center, radius: s.Radius, shape: s})
	case s.Kind == Capsule:
		pieces = append(pieces, Piece{form: solidCapsule, shape: s})
	case s.Kind == Cone:
		pieces = append(pieces, Piece{form: cone, shape: s}, Piece{form: farCone, shape: s})
	case s.Kind == Cylinder && s.Hollow:
		pieces = append(pieces, Piece{form: tube, a: s.Center, radius: s.Radius, shape: s})
		pieces = appendFaces(pieces, s, solidCylinder, 0)
	case s.Kind == Cylinder:
		pieces = append(pieces, Piece{form: solidCylinder, shape: s})
	case s.Hollow:
		for axis := range s.Dims {
			pieces = appendFaces(pieces, s, solidBox, axis)
		}
	default:
		pieces = append(pieces, Piece{form: solidBox, shape: s})
	}
	return pieces
}

func appendSegments(pieces []Piece, points []Vec, closed bool) []Piece {
	for i := range len(points) - 1 {
		pieces = append(pieces, Piece{form: segment, a: points[i], b: points[i+1]})
	}
	if closed {
		pieces = append(pieces, Piece{form: segment, a: points[len(points)-1], b: points[0]})
	}
	return pieces
}

// appendFaces appends the two faces of s across an axis, as solids of no thickness.
func appendFaces(pieces []Piece, s *Shape, form form, axis int) []Piece {
	for _, side := range [...]float64{-1, 1} {
		face := *s
		face.Center = s.Center.AddScaled(s.Axes[axis], side*s.Half.Axis(axis))
		face.Half = s.Half.WithAxis(axis, 0)
		pieces = append(pieces, Piece{form: form, shape: &face, b: s.Center.Sub(face.Center)})
	}
	return pieces
}

// measure returns the size of a collider's coordinates, and its skin.
//
// Rounding to float32 moves a coordinate by up to 2⁻²⁴ of itself. A thin wall's
// skin is eight times what that can do along its normal. A thick solid knows its
// inside, and needs next to none. One skin serves all pieces, so that joints have no step.
func (c *Collider) measure(pieces []Piece) (size, skin float64) {
	s := c.Shape
	if s.Kind == Plane {
		return s.Center.Abs().Sum(), 0
	}
	box := s.Bounds()
	extent := box.Min.Abs().Max(box.Max.Abs())
	size = extent.Sum()
	across := 0.0 // the greatest coordinate along the normal of a thin part
	for i := range pieces {
		p := &pieces[i]
		switch thin := size * 0x1p-16; {
		case p.form == segment && p.a != p.b:
			along, _ := p.b.Sub(p.a).Unit()
			across = max(across, along.Perpendicular().Abs().Dot(extent))
		case p.form == solidBox || p.form == solidCylinder && s.Radius > thin:
			for axis := range s.Dims {
				if p.shape.Half.Axis(axis) <= thin && (p.form == solidBox || axis == 0) {
					across = max(across, s.Axes[axis].Abs().Dot(extent))
				}
			}
		case p.form != solidSphere && p.form != solidCapsule || s.Radius <= thin:
			across = size
		}
	}
	return size, skinFor(across, size)
}

// skinFor returns a skin from the greatest coordinate along the normal of a thin part, and the size of all coordinates.
// It is a power of two, so that neighbouring colliders mostly agree.
func skinFor(across, size float64) float64 {
	_, exponent := math.Frexp(max(across*0x1p-21, size*0x1p-34, 1e-30))
	return math.Ldexp(1, exponent)
}
