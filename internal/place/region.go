// Package place chooses where new particles go: random points and lattice
// sites in shapes, clear of each other.
package place

import (
	"errors"
	"math"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
)

// Vec is a point or direction.
type Vec = fmath.Vec

// The reasons that a shape cannot be filled.
var (
	ErrEndless   = errors.New("a plane has no end in open space; give the world bounds, or use a box")
	ErrOutside   = errors.New("has no part within the bounds with room for a particle; move it inside, a radius clear of the walls")
	ErrNoArea    = errors.New("is a polygon with no area; use a polyline to place particles along a line")
	ErrIntricate = errors.New("is a polygon too intricate to fill; simplify it, or split it into several")
)

// Region draws uniform points from the part of a shape that lies in a box:
// from the inside of a solid, the surface of a hollow shape, or along a line.
// It never changes, so threads may share one.
type Region struct {
	shape  collide.Shape
	clip   fmath.Box
	bounds fmath.Box // round the clipped shape
	method method

	local fmath.Box // byLocalBox
	mesh  mesh      // byMesh
	cone  Cone      // bySphere
}

// A method is a way to propose points that covers the clipped shape evenly.
type method uint8

const (
	byBounds   method = iota // the shape fills its bounds
	byWorldBox               // points of the bounds, kept if inside
	byLocalBox               // points of a box in the shape's frame, kept if inside
	byMesh                   // segments or triangles
	bySphere                 // the surface of a sphere
	byCylinder               // the surface of a cylinder
	byCone                   // the surface of a cone
)

// FillsBounds reports whether the region is a box along the axes.
func (r *Region) FillsBounds() bool { return r.method == byBounds }

// NewRegion prepares the part of shape within clip, which may be infinite.
func NewRegion(shape *collide.Shape, clip fmath.Box) (*Region, error) {
	bounds, err := clippedBounds(shape, clip)
	if err != nil {
		return nil, err
	}
	r := &Region{shape: *shape, clip: clip, bounds: bounds}
	switch {
	case shape.Kind == collide.Polyline:
		r.method = byMesh
		r.mesh.addPath(shape.Points, &clip)
	case shape.Kind == collide.Polygon:
		r.method = byMesh
		err = r.mesh.addPolygon(shape.Points, &clip)
	case shape.Kind == collide.Grid:
		r.method = byMesh
		r.mesh.addTiles(shape.TileMap, &clip)
	case shape.Kind == collide.Mesh && shape.Hollow:
		r.method = byMesh
		r.mesh.addTriangles(shape, &clip)
	case shape.Kind == collide.Mesh:
		r.method = byWorldBox
	case shape.Kind == collide.Box && shape.Hollow && !flat(shape):
		r.method = byMesh
		r.mesh.addFaces(shape, &clip)
	case shape.Kind == collide.Box && aligned(shape):
		r.method = byBounds
	case shape.Kind == collide.Sphere && shape.Hollow:
		r.method, r.cone = bySphere, coneRound(shape, bounds)
	case shape.Kind == collide.Cylinder && shape.Hollow:
		r.method = byCylinder
	case shape.Kind == collide.Cone:
		r.method = byCone
	default:
		err = r.chooseBox()
	}
	if err == nil && r.method == byMesh && len(r.mesh.pieces) == 0 {
		err = ErrOutside
	}
	return r, err
}

// chooseBox picks the tighter of the two boxes round a solid.
func (r *Region) chooseBox() error {
	s := &r.shape
	r.method = byWorldBox
	if s.Kind == collide.Sphere {
		return nil
	}
	own := fmath.Box{Min: s.Half.Neg(), Max: s.Half}
	switch s.Kind {
	case collide.Cylinder:
		own.Max.Y, own.Max.Z = s.Radius, s.Radius
		own.Min = own.Max.Neg()
	case collide.Capsule:
		own.Max = Vec{X: s.Half.X + s.Radius, Y: s.Radius, Z: s.Radius}
		own.Min = own.Max.Neg()
	case collide.Plane:
		own = fmath.Everywhere()
		own.Max.X = 0
	}
	local, ok := intersection(own, localBounds(s, r.bounds))
	if !ok {
		return ErrOutside
	}
	if flat(s) || volume(local, s.Dims) < volume(r.bounds, s.Dims) {
		r.method = byLocalBox
		r.local = local
	}
	return nil
}

// coneRound returns directions from a sphere's centre that cover a box.
func coneRound(s *collide.Shape, box fmath.Box) Cone {
	axis, distance := box.Center().Sub(s.Center).Unit()
	degrees := 180.0
	if reach := float64(box.Size().Len() / 2); distance > reach {
		// An angle is less than its tangent.
		degrees = min(90, reach/math.Sqrt((distance-reach)*(distance+reach))*(180/math.Pi))
	}
	return NewCone(s.Dims, axis, degrees, false)
}

// Bounds returns a box that holds every point of the region.
func (r *Region) Bounds() fmath.Box { return r.bounds }

// Try proposes one point, and reports whether it is in the region. Those that
// are, are uniform. It does not allocate.
func (r *Region) Try(random *fmath.Rand) (Vec, bool) {
	s := &r.shape
	var p Vec
	switch r.method {
	case byBounds:
		return random.InBox(r.bounds), true
	case byMesh:
		return r.mesh.draw(random), true
	case byWorldBox:
		p = random.InBox(r.bounds)
		return p, s.Contains(p)
	case byLocalBox:
		q := random.InBox(r.local)
		if s.Kind == collide.Cylinder && float64(q.Y*q.Y)+float64(q.Z*q.Z) > s.Radius*s.Radius {
			return p, false
		}
		if s.Kind == collide.Capsule && s.FromAxis(q).Len() > s.Radius {
			return p, false
		}
		p = s.Center.Add(s.Direction(q))
	case bySphere:
		p = s.Center.AddScaled(r.cone.Draw(random), s.Radius)
	case byCylinder:
		p = s.Center.Add(s.Direction(onCylinder(s.Half.X, s.Radius, random)))
	case byCone:
		p = s.Center.Add(s.Direction(onCone(s, random)))
	}
	return p, r.clip.Contains(p)
}

// onCylinder returns a uniform point of the surface of a cylinder along x.
func onCylinder(half, radius float64, random *fmath.Rand) Vec {
	// The side's area is to that of both ends as the length is to the radius.
	reach := half + float64(radius/2)
	x := random.Between(-reach, reach)
	if math.Abs(x) > half {
		x = math.Copysign(half, x)
		radius *= math.Sqrt(random.Float())
	}
	across := random.Direction(2).Scale(radius)
	return Vec{X: x, Y: across.X, Z: across.Y}
}

// onCone returns a uniform point of a cone, in its own frame.
func onCone(s *collide.Shape, random *fmath.Rand) Vec {
	// The area up to a ring grows as its radius squared.
	first := s.Radii[0]
	last := s.Radii[1]
	share := random.Float()
	radius := math.Sqrt(float64(first*first) + float64(share*(last-first)*(last+first)))
	along := 0.0
	if radius+first > 0 {
		along = share * (last + first) / (radius + first)
	}
	across := random.Direction(2).Scale(radius)
	return Vec{X: float64((along + along - 1) * s.Half.X), Y: across.X, Z: across.Y}
}

// nudge proposes a point within reach of p on each axis, and reports whether it
// is in the region. On a line or a curved surface none is.
func (r *Region) nudge(p Vec, reach float64, random *fmath.Rand) (Vec, bool) {
	p = p.Add(offset(r.bounds.Size().Min(fmath.Splat(reach)), random))
	if r.method == byBounds {
		return p, r.bounds.Contains(p)
	}
	return p, r.shape.Solid() && r.clip.Contains(p) && r.shape.Contains(p)
}

func offset(reach Vec, random *fmath.Rand) Vec {
	return random.InBox(fmath.Box{Min: reach.Neg(), Max: reach})
}
