// Package collide is the geometry of shapes, and of particles' paths against them.
package collide

import (
	"math"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/mazegrid"
)

// Vec is a point or direction.
type Vec = fmath.Vec

// Kind tells which fields of a Shape count.
type Kind uint8

// The kinds of Shape.
const (
	Polyline Kind = iota // Points; a segment has two
	Polygon              // Points, the first not repeated
	Box                  // Center, Half, Axes
	Sphere               // Center, Radius; a circle in two dimensions
	Cylinder             // Center, Radius, and Half.X along Axes[0]
	Plane                // Center, and the normal in Axes[0]
	Grid                 // TileMap, and the box round them in Center, Half, Axes
	Cone                 // a hollow Cylinder without ends, of Radii at -Half.X and Half.X; Radius is the larger
	Mesh                 // Mesh, about Center and along Axes, and the box round it in Half
	Capsule              // Center, Radius, and Half.X along Axes[0], between the centres of its ends
)

// Shape is a checked shape in world coordinates.
type Shape struct {
	Kind    Kind
	Dims    int
	Hollow  bool
	Points  []Vec
	Center  Vec
	Half    Vec    // half the size along each of Axes
	Axes    [3]Vec // orthonormal
	Radius  float64
	Radii   [2]float64
	TileMap *TileMap
	Mesh    *Triangles
}

// GridShape returns the walls of a maze, from its corner of least x and y, with its first row on top.
func GridShape(g *mazegrid.Grid, origin Vec, cell float64, yDown bool) Shape {
	tiles := newTileMap(g, origin, cell, yDown)
	box := tiles.bounds()
	return Shape{Kind: Grid, Dims: 2, TileMap: tiles, Center: box.Center(), Half: box.Size().Scale(0.5), Axes: Rotation(Vec{})}
}

// Solid reports whether s has an inside that particles cannot be in.
func (s *Shape) Solid() bool { return s.Kind != Polyline && !s.Hollow }

// Local returns p in the frame of Center and Axes.
func (s *Shape) Local(p Vec) Vec {
	d := p.Sub(s.Center)
	return Vec{X: d.Dot(s.Axes[0]), Y: d.Dot(s.Axes[1]), Z: d.Dot(s.Axes[2])}
}

// Direction turns a direction in the frame of Axes into the world's.
func (s *Shape) Direction(local Vec) Vec {
	return s.Axes[0].Scale(local.X).AddScaled(s.Axes[1], local.Y).AddScaled(s.Axes[2], local.Z)
}

// Bounds returns a box round s. A plane's is infinite.
func (s *Shape) Bounds() fmath.Box {
	var reach Vec
	switch s.Kind {
	case Polyline, Polygon:
		box := fmath.EmptyBox()
		for _, p := range s.Points {
			box = box.Include(p)
		}
		return box
	case Grid:
		return s.TileMap.bounds()
	case Plane:
		return fmath.Everywhere()
	case Box, Mesh:
		reach = s.Axes[0].Abs().Scale(s.Half.X).AddScaled(s.Axes[1].Abs(), s.Half.Y).AddScaled(s.Axes[2].Abs(), s.Half.Z)
	case Sphere:
		reach = fmath.Splat(s.Radius)
	case Capsule:
		reach = s.Axes[0].Abs().Scale(s.Half.X).Add(fmath.Splat(s.Radius))
	case Cylinder, Cone:
		across := func(along float64) float64 { return math.Sqrt(max(0, 1-float64(along*along))) }
		axis := s.Axes[0]
		reach = axis.Abs().Scale(s.Half.X).AddScaled(Vec{X: across(axis.X), Y: across(axis.Y), Z: across(axis.Z)}, s.Radius)
	}
	if s.Dims == 2 {
		reach.Z = 0
	}
	return fmath.Box{Min: s.Center.Sub(reach), Max: s.Center.Add(reach)}
}

// Contains reports whether p is within the outline of s, hollow or not.
// A polyline, or a mesh that is not closed, contains nothing.
func (s *Shape) Contains(p Vec) bool {
	switch s.Kind {
	case Polyline:
		return false
	case Polygon:
		return insidePolygon(s.Points, p)
	case Grid:
		return s.TileMap.contains(p)
	case Mesh:
		return s.Mesh.contains(s.Local(p))
	case Sphere:
		d := p.Sub(s.Center)
		return d.Dot(d) <= s.Radius*s.Radius
	case Plane:
		return p.Sub(s.Center).Dot(s.Axes[0]) <= 0
	case Cylinder:
		q := s.Local(p)
		return math.Abs(q.X) <= s.Half.X && float64(q.Y*q.Y)+float64(q.Z*q.Z) <= s.Radius*s.Radius
	case Cone:
		q := s.Local(p)
		return math.Abs(q.X) <= s.Half.X && (Vec{Y: q.Y, Z: q.Z}).Len() <= s.RadiusAt(q.X)
	case Capsule:
		d := s.FromAxis(s.Local(p))
		return d.Dot(d) <= s.Radius*s.Radius
	case Box:
		q := s.Local(p).Abs()
		return q.X <= s.Half.X && q.Y <= s.Half.Y && q.Z <= s.Half.Z
	}
	panic("collide: a kind of shape has no inside")
}

// FromAxis returns the offset of a point from the nearest point of a capsule's segment. Both are in its frame.
func (s *Shape) FromAxis(local Vec) Vec {
	local.X -= fmath.Clamp(local.X, -s.Half.X, s.Half.X)
	return local
}

// insidePolygon counts the edges that a ray from p toward +x crosses.
func insidePolygon(points []Vec, p Vec) bool {
	inside := false
	a := points[len(points)-1]
	for _, b := range points {
		if (a.Y > p.Y) != (b.Y > p.Y) && p.X < a.X+(b.X-a.X)*(p.Y-a.Y)/(b.Y-a.Y) {
			inside = !inside
		}
		a = b
	}
	return inside
}

// CapsuleOutline returns the corners of a polygon that follows a capsule in two dimensions, with some sides at each end.
func (s *Shape) CapsuleOutline(sides int) []Vec {
	along := s.Axes[0]
	across := Vec{X: -along.Y, Y: along.X}
	corners := make([]Vec, 0, 2*sides+2)
	for _, end := range [...]float64{1, -1} {
		for i := range sides + 1 {
			sin, cos := fmath.SinCosDegrees(180 * float64(i) / float64(sides))
			corners = append(corners, s.Center.AddScaled(along, end*(s.Half.X+float64(sin*s.Radius))).AddScaled(across, -end*cos*s.Radius))
		}
	}
	return corners
}
