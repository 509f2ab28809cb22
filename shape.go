package mote

import (
	"reflect"
	"slices"
	"strconv"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
)

// Shape is a collider's surface, or a region: a [Segment], [Polyline], [Polygon],
// [Box], [Circle], [Sphere], [Capsule], [Cylinder], [Cone], [Plane], [Grid] or [Mesh].
// A pointer to one does as well. The world copies what it points to, and gives that back as a value.
type Shape interface {
	// compile checks the shape, under its own key, and returns its geometry.
	compile(check checker) collide.Shape
}

// shapeTypes lists every kind of Shape. A snapshot names each by its type.
var shapeTypes = []reflect.Type{
	reflect.TypeFor[Segment](), reflect.TypeFor[Polyline](), reflect.TypeFor[Polygon](), reflect.TypeFor[Box](),
	reflect.TypeFor[Circle](), reflect.TypeFor[Sphere](), reflect.TypeFor[Cylinder](), reflect.TypeFor[Cone](),
	reflect.TypeFor[Plane](), reflect.TypeFor[Grid](), reflect.TypeFor[Mesh](), reflect.TypeFor[Capsule](),
}

// Segment is a straight line, infinitely thin and two-sided. It collides in 2D only.
type Segment struct {
	_ struct{}

	// From is one end.
	From Vec `key:"from,required"`
	// To is the other end.
	To Vec `key:"to,required"`
}

// Polyline is segments joined without seams, in 2D. Repeat the first point to close it.
type Polyline []Vec

// Polygon is a solid with straight sides, in 2D. It may be concave, and wind either way.
type Polygon []Vec

// Box is a solid rectangle or cuboid.
type Box struct {
	_ struct{}

	// Min is the corner with the least coordinates, before rotating.
	Min Vec `key:"min,required"`
	// Max is the corner with the greatest coordinates, before rotating.
	Max Vec `key:"max,required"`
	// Rotate turns it about its centre, in degrees: about x, then y, then z.
	// In 2D there is one angle, about z, which turns +x toward +y.
	Rotate Vec `key:"rotate,axial"`
	// Hollow leaves only the thin surface: a container, or an outline.
	Hollow bool `key:"hollow" default:"false"`
}

// Circle is a solid disc, in 2D.
type Circle struct {
	_ struct{}

	// Center is its middle.
	Center Vec `key:"center"`
	// Radius is half its width.
	Radius float64 `key:"radius,required"`
	// Hollow leaves only the thin surface: a container, or an outline.
	Hollow bool `key:"hollow" default:"false"`
}

// Sphere is a solid ball, in 3D.
type Sphere struct {
	_ struct{}

	// Center is its middle.
	Center Vec `key:"center"`
	// Radius is half its width.
	Radius float64 `key:"radius,required"`
	// Hollow leaves only the thin surface: a container, or an outline.
	Hollow bool `key:"hollow" default:"false"`
}

// Capsule is a solid rod with round ends: all that is within a radius of a segment.
type Capsule struct {
	_ struct{}

	// From is the centre of one end.
	From Vec `key:"from,required"`
	// To is the centre of the other end.
	To Vec `key:"to,required"`
	// Radius is half its width.
	Radius float64 `key:"radius,required"`
}

// Cylinder is a solid rod with flat ends, in 3D; a disc when short.
type Cylinder struct {
	_ struct{}

	// From is the centre of one end.
	From Vec `key:"from,required"`
	// To is the centre of the other end.
	To Vec `key:"to,required"`
	// Radius is half its width.
	Radius float64 `key:"radius,required"`
	// Hollow leaves only the thin surface, ends included.
	Hollow bool `key:"hollow" default:"false"`
}

// Cone is a thin surface, open at both ends, in 3D: a funnel, or with equal radii a pipe.
// Particles are placed on it; forces and zones act inside it.
type Cone struct {
	_ struct{}

	// From is the centre of one end.
	From Vec `key:"from,required"`
	// To is the centre of the other end.
	To Vec `key:"to,required"`
	// Radii are those at from and at to. One may be 0.
	Radii [2]float64 `key:"radii,required"`
}

// Plane is all of space behind a flat surface.
type Plane struct {
	_ struct{}

	// Point is any point of the surface.
	Point Vec `key:"point"`
	// Normal points away from the solid side.
	Normal Vec `key:"normal,required"`
}

// maxShapePoints bounds a polyline or polygon.
const maxShapePoints = 1_000_000

// compileShape is Shape.compile for the result of shapeValue, which may be missing or of a user's own type.
func compileShape(check checker, shape Shape) collide.Shape {
	switch {
	case shape == nil:
		check.fail("", "has no shape; give one, such as a box or a plane")
	case !slices.Contains(shapeTypes, reflect.TypeOf(shape)):
		check.fail("", "has a %T as its shape; give one of mote's own, such as a Box", shape)
	default:
		compiled := shape.compile(check)
		compiled.Dims = check.dims
		return compiled
	}
	return collide.Shape{}
}

// shapeValue returns the shape that a pointer points to, nil for a nil pointer, and any other shape as it is.
func shapeValue(shape Shape) Shape {
	v := reflect.ValueOf(shape)
	if v.Kind() != reflect.Pointer {
		return shape
	}
	if v.IsNil() {
		return nil
	}
	value, _ := v.Elem().Interface().(Shape)
	return value
}

// cloneShape returns the value of a shape, sharing no memory with the original.
func cloneShape(shape Shape) Shape {
	shape = shapeValue(shape)
	switch s := shape.(type) {
	case Polyline:
		return slices.Clone(s)
	case Polygon:
		return slices.Clone(s)
	case Grid:
		s.Rows = slices.Clone(s.Rows)
		return s
	case Mesh:
		s.Vertices = slices.Clone(s.Vertices)
		s.Indices = slices.Clone(s.Indices)
		return s
	}
	return shape
}

// only complains unless the world has dims dimensions.
func (c checker) only(dims int, instead string) {
	if c.dims != dims {
		c.fail("", "exists in %d dimensions only; use %s", dims, instead)
	}
}

func (c checker) points(points []Vec, least int) []fmath.Vec {
	if len(points) < least || len(points) > maxShapePoints {
		c.fail("", "has %d points; give %d to %d", len(points), least, maxShapePoints)
		return nil
	}
	inner := make([]fmath.Vec, len(points))
	for i, p := range points {
		if !c.vec(strconv.Itoa(i), p) {
			break
		}
		inner[i] = p.inner()
	}
	return inner
}

func (s Segment) compile(check checker) collide.Shape {
	check = check.under("segment")
	check.vec("from", s.From)
	check.vec("to", s.To)
	return collide.Shape{Kind: collide.Polyline, Points: []fmath.Vec{s.From.inner(), s.To.inner()}}
}

func (p Polyline) compile(check checker) collide.Shape {
	check = check.under("polyline")
	check.only(2, "boxes or cylinders")
	return collide.Shape{Kind: collide.Polyline, Points: check.points(p, 2)}
}

func (p Polygon) compile(check checker) collide.Shape {
	check = check.under("polygon")
	check.only(2, "boxes")
	if len(p) > 3 && p[0] == p[len(p)-1] {
		p = p[:len(p)-1]
	}
	return collide.Shape{Kind: collide.Polygon, Points: check.points(p, 3)}
}

func (b Box) compile(check checker) collide.Shape {
	check = check.under("box")
	check.corners(b.Min, b.Max)
	corners := fmath.Box{Min: b.Min.inner(), Max: b.Max.inner()}
	shape := collide.Shape{Kind: collide.Box, Hollow: b.Hollow, Center: corners.Center(), Half: corners.Size().Scale(0.5)}
	if check.axial("rotate", b.Rotate) {
		shape.Axes = collide.Rotation(b.Rotate.inner())
	}
	return shape
}

func (c Circle) compile(check checker) collide.Shape {
	check = check.under("circle")
	check.only(2, "a sphere or a cylinder")
	return Sphere(c).round(check)
}

func (s Sphere) compile(check checker) collide.Shape {
	check = check.under("sphere")
	check.only(3, "a circle")
	return s.round(check)
}

func (s Sphere) round(check checker) collide.Shape {
	check.vec("center", s.Center)
	check.positive("radius", s.Radius)
	return collide.Shape{Kind: collide.Sphere, Hollow: s.Hollow, Center: s.Center.inner(), Radius: s.Radius}
}

func (c Capsule) compile(check checker) collide.Shape {
	check = check.under("capsule")
	check.vec("from", c.From)
	check.vec("to", c.To)
	check.positive("radius", c.Radius)
	shape := collide.Shape{Kind: collide.Sphere, Center: c.From.Add(c.To).Scale(0.5).inner(), Radius: c.Radius}
	if axis, length := c.To.Sub(c.From).inner().Unit(); length > 0 {
		shape.Kind = collide.Capsule
		shape.Half.X = length / 2
		shape.Axes = collide.Frame(axis)
	}
	return shape
}

func (c Cylinder) compile(check checker) collide.Shape {
	check = check.under("cylinder")
	check.only(3, "a box or a circle")
	shape := check.rod(c.From, c.To)
	check.positive("radius", c.Radius)
	shape.Kind = collide.Cylinder
	shape.Hollow = c.Hollow
	shape.Radius = c.Radius
	return shape
}

func (c Cone) compile(check checker) collide.Shape {
	check = check.under("cone")
	check.only(3, "two segments")
	shape := check.rod(c.From, c.To)
	if okFrom, okTo := check.nonNegative("radii.0", c.Radii[0]), check.nonNegative("radii.1", c.Radii[1]); okFrom && okTo && c.Radii == [2]float64{} {
		check.fail("radii", "are both 0, which leaves no surface; make one larger")
	}
	shape.Kind = collide.Cone
	shape.Hollow = true
	shape.Radius = max(c.Radii[0], c.Radii[1])
	shape.Radii = c.Radii
	return shape
}

// rod checks the keys from and to, and returns a shape with that axis.
func (c checker) rod(from, to Vec) collide.Shape {
	axis, length := to.Sub(from).inner().Unit()
	if okFrom, okTo := c.vec("from", from), c.vec("to", to); okFrom && okTo && length == 0 {
		c.fail("to", "is the same point as from, which leaves no axis; move it, however little")
	}
	return collide.Shape{Center: from.Add(to).Scale(0.5).inner(), Half: fmath.Vec{X: length / 2}, Axes: collide.Frame(axis)}
}

func (p Plane) compile(check checker) collide.Shape {
	check = check.under("plane")
	check.vec("point", p.Point)
	check.direction("normal", p.Normal)
	normal, _ := p.Normal.inner().Unit()
	return collide.Shape{Kind: collide.Plane, Center: p.Point.inner(), Axes: collide.Frame(normal)}
}

// middle returns the point that a shape spins about by default.
func middle(shape *collide.Shape) fmath.Vec {
	if len(shape.Points) > 0 {
		return shape.Bounds().Center()
	}
	return shape.Center
}

// volume compiles the key in, for a part that acts on what is inside it.
func (c checker) volume(shape Shape) *collide.Shape {
	c = c.under("in")
	compiled := compileShape(c, shape)
	switch shape.(type) {
	case Cone: // It is a surface, but stands for what is inside it.
	case Mesh:
		if compiled.Hollow {
			c.fail("", "is a mesh with a hole or a rim, which has no inside; close it, or use a solid shape")
		}
	case Segment, Polyline:
		c.fail("", "is a line, which has no inside; use a box, or another solid shape")
	default:
		if compiled.Hollow {
			c.fail("", "is hollow, which leaves it no inside; remove hollow")
		}
	}
	return &compiled
}

// withoutFile returns a shape that a snapshot can hold: the file of a grid or a mesh is read in.
func (c checker) withoutFile(shape Shape) Shape {
	if g, ok := shape.(Grid); ok && c.err() == nil {
		return g.withRows(c.files)
	}
	if m, ok := shape.(Mesh); ok && c.err() == nil {
		return m.withVertices(c.files)
	}
	return shape
}
