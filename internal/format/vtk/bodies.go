package vtk

import (
	"io"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/sim"
)

// A bodySurface is the cells of one body, where it stands.
type bodySurface struct {
	*sim.Body
	corners []fmath.Vec
}

// listBodies returns the surface of each shape of every body.
func listBodies(world *mote.World) (surfaces []bodySurface) {
	state := sim.Of(world)
	m := mesher{dims: state.Config.Dims}
	for entry := range state.Bodies.All() {
		b := &entry.Value
		given := b.Source.(*mote.Body)
		corners := m.shape(given.Shape)
		for _, shape := range given.Shapes {
			corners = append(corners, m.shape(shape)...)
		}
		at := b.Pose()
		for n, corner := range corners {
			corners[n] = at.Apply(corner)
		}
		surfaces = append(surfaces, bodySurface{b, corners})
	}
	return surfaces
}

// writeBodies writes lines in 2D, and quadrilaterals in 3D.
func writeBodies(out io.Writer, surfaces []bodySurface, dims int) error {
	run := cellRun{corners: 2 * (dims - 1)}
	for _, s := range surfaces {
		run.cells += len(s.corners) / run.corners
	}
	points := run.cells * run.corners
	v := startVTU(out, points, run.cells)
	perPoint := func(name string, of func(b *sim.Body, corner fmath.Vec) fmath.Vec) {
		v.data(name, "Float32", 3, points, func() {
			for _, s := range surfaces {
				for _, corner := range s.corners {
					for _, x := range of(s.Body, corner).Floats() {
						v.single(x + 0) // Adding 0 makes -0 into 0.
					}
				}
			}
		})
	}
	v.line(`<PointData Scalars="radius" Vectors="velocity">`)
	v.noRadii(points)
	perPoint("velocity", func(b *sim.Body, corner fmath.Vec) fmath.Vec { return b.VelocityAt(corner.Sub(b.P)) })
	v.line("</PointData>\n<CellData>")
	v.data("body", "Int64", 1, run.cells, func() {
		for _, s := range surfaces {
			for range len(s.corners) / run.corners {
				v.whole(int64(s.Serial - 1)) // It stays the same when an earlier body is removed.
			}
		}
	})
	v.line("</CellData>\n<Points>")
	perPoint("position", func(_ *sim.Body, corner fmath.Vec) fmath.Vec { return corner })
	v.line("</Points>")
	return v.finish(run)
}
