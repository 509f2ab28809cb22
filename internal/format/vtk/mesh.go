package vtk

import (
	"cmp"
	"slices"
	"strings"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/format/mazetext"
)

// sides is how many flat pieces stand for a full turn of a curve.
const sides = 32

// A mesher cuts shapes into cells, and lists their corners: two for each line in 2D, and in 3D four for each quadrilateral,
// or three for each triangle of a mesh.
type mesher struct {
	dims  int
	yDown bool
	// stage is the box round the scene. Planes, which are infinite, are clipped to its size.
	stage fmath.Box
}

func (m mesher) shape(shape mote.Shape) []fmath.Vec {
	switch s := shape.(type) {
	case mote.Segment:
		if m.dims == 2 {
			return path([]mote.Vec{s.From, s.To})
		}
	case mote.Polyline:
		return path(s)
	case mote.Polygon:
		return path(append(slices.Clone(s), s[0]))
	case mote.Box:
		box := fmath.Box{Min: fmath.Vec(s.Min), Max: fmath.Vec(s.Max)}
		axes := collide.Rotation(fmath.Vec(s.Rotate))
		var corners []fmath.Vec
		for axis := range m.dims {
			corners = append(corners, m.faces(box, axes, axis)...)
		}
		return corners
	case mote.Circle:
		var rim []mote.Vec
		for i := range sides + 1 {
			sin, cos := turn(i)
			rim = append(rim, s.Center.Add(mote.Vec{X: cos, Y: sin}.Scale(s.Radius)))
		}
		return path(rim)
	case mote.Sphere:
		var profile []ring
		for i := range sides/2 + 1 {
			sin, cos := turn(i)
			profile = append(profile, ring{s.Center.Add(mote.Vec{Y: -cos}.Scale(s.Radius)), sin * s.Radius})
		}
		return revolve(profile...)
	case mote.Capsule:
		return m.capsule(s)
	case mote.Cylinder:
		return revolve(ring{s.From, 0}, ring{s.From, s.Radius}, ring{s.To, s.Radius}, ring{s.To, 0})
	case mote.Cone:
		return revolve(ring{s.From, s.Radii[0]}, ring{s.To, s.Radii[1]})
	case mote.Plane:
		return m.plane(s)
	case mote.Mesh:
		return triangles(s)
	case mote.Grid:
		return m.grid(s)
	}
	return nil
}

func (m mesher) capsule(c mote.Capsule) []fmath.Vec {
	axis, length := fmath.Vec(c.To.Sub(c.From)).Unit()
	if length == 0 {
		axis = fmath.Vec{X: 1}
	}
	if m.dims == 2 {
		shape := collide.Shape{Center: fmath.Vec(c.From.Add(c.To).Scale(0.5)), Half: fmath.Vec{X: length / 2}, Axes: collide.Frame(axis), Radius: c.Radius}
		var rim []mote.Vec
		for _, corner := range shape.CapsuleOutline(sides / 2) {
			rim = append(rim, mote.Vec(corner))
		}
		return path(append(rim, rim[0]))
	}
	var profile []ring
	for k, end := range [...]mote.Vec{c.From, c.To} {
		for i := range sides/4 + 1 {
			sin, cos := turn(k*sides/4 + i)
			profile = append(profile, ring{end.Add(mote.Vec(axis.Scale(-cos * c.Radius))), sin * c.Radius})
		}
	}
	return revolve(profile...)
}

func turn(i int) (sin, cos float64) { return fmath.SinCosDegrees(float64(i%sides) * 360 / sides) }

func path(points []mote.Vec) (corners []fmath.Vec) {
	for i := 1; i < len(points); i++ {
		corners = append(corners, fmath.Vec(points[i-1]), fmath.Vec(points[i]))
	}
	return corners
}

// faces returns the two faces of a turned box that lie across one of its axes.
func (m mesher) faces(box fmath.Box, axes [3]fmath.Vec, axis int) []fmath.Vec {
	half := func(axis int) fmath.Vec { return axes[axis%m.dims].Scale(box.Size().Axis(axis%m.dims) / 2) }
	out, u, v := half(axis), half(axis+1), half(axis+2)
	return append(m.patch(box.Center().Add(out), u, v), m.patch(box.Center().Sub(out), u.Scale(-1), v)...)
}

// patch returns one cell, which reaches ±u and, in 3D, ±v from its centre.
func (m mesher) patch(center, u, v fmath.Vec) []fmath.Vec {
	a, b := center.Sub(u), center.Add(u)
	if m.dims == 2 {
		return []fmath.Vec{a, b}
	}
	return []fmath.Vec{a.Sub(v), b.Sub(v), b.Add(v), a.Add(v)}
}

func (m mesher) plane(p mote.Plane) []fmath.Vec {
	normal, _ := fmath.Vec(p.Normal).Unit()
	center := m.stage.Center()
	center = center.AddScaled(normal, normal.Dot(fmath.Vec(p.Point).Sub(center)))
	reach, axes := cmp.Or(m.stage.Size().Len()/2, 1), collide.Frame(normal)
	if m.dims == 2 {
		axes[1] = fmath.Vec{X: -normal.Y, Y: normal.X}
	}
	return m.patch(center, axes[1].Scale(reach), axes[2].Scale(reach))
}

func (m mesher) grid(g mote.Grid) (corners []fmath.Vec) {
	maze, err := mazetext.Parse(strings.Join(g.Rows, "\n")) // a world has read any file into its rows, and checked them
	if err != nil {
		return nil
	}
	for from, to := range collide.GridShape(maze.Grid, fmath.Vec(g.Origin), cmp.Or(g.Cell, 1), m.yDown).TileMap.Outline() {
		corners = append(corners, from, to)
	}
	return corners
}

// triangles returns the corners of a mesh, which a world has read from any file, and checked.
func triangles(m mote.Mesh) (corners []fmath.Vec) {
	frame := collide.Shape{Axes: collide.Rotation(fmath.Vec(m.Rotate))}
	for _, i := range collide.MeshIndices(m.Indices, len(m.Vertices)) {
		corners = append(corners, frame.Direction(fmath.Vec(m.Vertices[i]).Scale(cmp.Or(m.Scale, 1))).Add(fmath.Vec(m.Offset)))
	}
	return corners
}

// A ring is a circle about the axis of a round shape.
type ring struct {
	center mote.Vec
	radius float64
}

// revolve joins each ring to the next.
func revolve(rings ...ring) (corners []fmath.Vec) {
	axis, _ := fmath.Vec(rings[len(rings)-1].center.Sub(rings[0].center)).Unit()
	axes := collide.Frame(axis)
	on := func(r ring, i int) fmath.Vec {
		sin, cos := turn(i)
		return fmath.Vec(r.center).AddScaled(axes[1], r.radius*cos).AddScaled(axes[2], r.radius*sin)
	}
	for k := 1; k < len(rings); k++ {
		for i := range sides {
			corners = append(corners, on(rings[k-1], i), on(rings[k-1], i+1), on(rings[k], i+1), on(rings[k], i))
		}
	}
	return corners
}
