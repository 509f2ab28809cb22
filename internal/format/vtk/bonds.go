package vtk

import (
	"io"
	"slices"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/sim"
)

// A bondLine is a bond, with its ends side by side even where an edge wraps between them.
type bondLine struct {
	ids             [2]uint64
	ends            [2]fmath.Vec
	tension, strain float64
}

// listBonds returns the bonds between balls of the materials in only, or all if it is empty.
func listBonds(world *mote.World, only []mote.MaterialName) (lines []bondLine) {
	space := sim.Of(world).Config.Space
	for bond := range world.Bonds() {
		a, _ := world.Particle(bond.A) // A bond ends with either ball, so both are there.
		b, _ := world.Particle(bond.B)
		if len(only) > 0 && (!slices.Contains(only, a.Material) || !slices.Contains(only, b.Material)) {
			continue
		}
		from := fmath.Vec(a.Position)
		span := space.Nearest(fmath.Vec(b.Position).Sub(from))
		line := bondLine{ids: [2]uint64{bond.A.ID(), bond.B.ID()}, ends: [2]fmath.Vec{from, from.Add(span)}, tension: bond.Tension}
		if bond.Length > 0 {
			line.strain = span.Len()/bond.Length - 1
		}
		lines = append(lines, line)
	}
	return lines
}

// writeBonds writes a line for each bond.
func writeBonds(out io.Writer, lines []bondLine) error {
	cells, points := len(lines), 2*len(lines)
	v := startVTU(out, points, cells)
	v.line(`<PointData Scalars="radius">`)
	v.noRadii(points)
	v.data("id", "Int64", 1, points, func() {
		for i := range points {
			v.whole(int64(lines[i/2].ids[i%2]))
		}
	})
	v.line("</PointData>\n" + `<CellData Scalars="tension">`)
	perLine := func(name string, of func(*bondLine) float64) {
		v.data(name, "Float32", 1, cells, func() {
			for i := range lines {
				v.single(float32(of(&lines[i])))
			}
		})
	}
	perLine("tension", func(l *bondLine) float64 { return l.tension })
	perLine("strain", func(l *bondLine) float64 { return l.strain })
	v.line("</CellData>\n<Points>")
	v.data("position", "Float32", 3, points, func() {
		for i := range points {
			for _, x := range lines[i/2].ends[i%2].Floats() {
				v.single(x)
			}
		}
	})
	v.line("</Points>")
	return v.finish(cellRun{cells, 2})
}
