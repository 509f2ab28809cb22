package vtk

import (
	"io"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/format/roster"
)

// writeParticles writes a vertex for each particle.
func writeParticles(out io.Writer, list *roster.Roster) error {
	count := list.Len()
	v := startVTU(out, count, count)
	wholes := func(name string, of func(b *mote.Batch, i int) int64) {
		v.data(name, "Int64", 1, count, func() {
			for b, i := range list.All() {
				v.whole(of(b, i))
			}
		})
	}
	singles := func(name string, components int, of func(b *mote.Batch) [3][]float32) {
		v.data(name, "Float32", components, count, func() {
			for b, i := range list.All() {
				columns := of(b)
				for _, column := range columns[:components] {
					v.single(roster.At(column, i))
				}
			}
		})
	}
	v.line(`<PointData Scalars="radius" Vectors="velocity">`)
	wholes("id", func(b *mote.Batch, i int) int64 { return int64(b.ID[i]) })
	wholes("material", func(b *mote.Batch, i int) int64 { return int64(b.Material[i]) })
	singles("radius", 1, func(b *mote.Batch) [3][]float32 { return [3][]float32{b.Radius} })
	singles("mass", 1, func(b *mote.Batch) [3][]float32 { return [3][]float32{b.Mass} })
	singles("velocity", 3, func(b *mote.Batch) [3][]float32 { return [3][]float32{b.VX, b.VY, b.VZ} })
	singles("spin", 3, func(b *mote.Batch) [3][]float32 { return [3][]float32{b.SpinX, b.SpinY, b.SpinZ} })
	v.line("</PointData>\n<Points>")
	singles("position", 3, func(b *mote.Batch) [3][]float32 { return [3][]float32{b.X, b.Y, b.Z} })
	v.line("</Points>")
	return v.finish(cellRun{count, 1})
}
