package draw

import (
	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/pose"
	"github.com/mote-engine/mote/internal/sim"
	"github.com/mote-engine/mote/internal/tessellate"
)

func (m *mesher) addBodies(looks *bodyLooks) {
	for b, at := range m.world.PlacedBodies(m.lag) {
		center := at.Apply(b.Shape.Center)
		if isHidden(b) || !m.Sees(center, b.Shape.Radius) {
			continue
		}
		look := looks.all[b.Serial]
		size := look.Box.Size()
		m.Cover(look.texture, max(size.X, size.Y, size.Z)/m.PixelSize(center), look.Color.A < 1)
		if !m.Mesh.Deep {
			m.addFlatBody(b, look, &at)
			continue
		}
		for _, shape := range b.Shapes {
			m.Solid(shape, &at, &look.Coat)
		}
	}
}

func (m *mesher) addFlatBody(b *sim.Body, look *bodyLook, at *pose.Pose) {
	o := m.NewOutline(b.Shape.Size)
	for i, shape := range b.Shapes {
		first, polygon := len(o.Points), &look.polygons[i]
		if polygon.corners == nil {
			along := shape.Axes[0].Scale(shape.Half.X)
			if shape.Kind == collide.Sphere {
				along = fmath.Vec{}
			}
			m.AddLine(o, m.between(at.Apply(shape.Center.Sub(along)), at.Apply(shape.Center.Add(along)), tessellate.Point{Radius: shape.Radius}))
			continue
		}
		for _, corner := range polygon.corners {
			o.Points = append(o.Points, tessellate.Point{At: at.Apply(corner)})
		}
		for _, t := range polygon.triangles {
			o.Triangles = append(o.Triangles, [3]int32{int32(first) + t[0], int32(first) + t[1], int32(first) + t[2]})
		}
		o.CloseLoop(first)
		o.JoinEdges()
	}
	center := at.Apply(b.Shape.Center)
	for i := range o.Points {
		p := &o.Points[i]
		p.Color = look.Color
		p.U, p.V = m.UV(&look.Coat, at.Undo(o.EdgeAt(i)), fmath.Vec{Z: 1})
	}
	m.AddRelief(o, center, b.Shape.Radius)
	m.Fill(o, true)
	if shape := b.Shapes[0]; look.Marked && shape.Kind == collide.Sphere {
		m.addTick(center, at.Turn(fmath.Vec{X: shape.Radius}), look)
	}
}

// addTick marks a circle as a ball is marked, to show how it has turned.
func (m *mesher) addTick(center, toEdge fmath.Vec, look *bodyLook) {
	const start, end, width = 0.3, 0.85, 0.05 // In radii.
	mark := tessellate.Point{Radius: width * toEdge.Len(), Color: tessellate.LineColor(look.Color)}
	m.Line(m.between(center.AddScaled(toEdge, start), center.AddScaled(toEdge, end), mark), false)
}

// between returns a straight line of points that are like a model. It lasts until the next line.
func (m *mesher) between(from, to fmath.Vec, model tessellate.Point) []tessellate.Point {
	m.line = append(m.line[:0], model, model)
	m.line[0].At = from
	m.line[1].At = to
	return m.line
}

// boxRoundBodies returns a box round the bodies that show, and the points at which joints hold them.
func boxRoundBodies(world *sim.World) fmath.Box {
	box := fmath.EmptyBox()
	for b, at := range world.PlacedBodies(0) {
		for _, shape := range b.Shapes {
			if !isHidden(b) {
				placed := placedCollider{shape: shape, at: at}
				box = box.Union(new(placed.moved()).Bounds())
			}
		}
	}
	for j := range shownJoints(world) {
		from, to := world.JointEnds(j, 0)
		box = box.Include(from).Include(to)
	}
	return box
}
