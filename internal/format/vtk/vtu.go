package vtk

import (
	"bufio"
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"io"
	"math"
)

// cellTypes are VTK's numbers for a vertex, a line, a triangle and a quadrilateral, by how many corners they have.
var cellTypes = [...]byte{1: 1, 2: 3, 3: 5, 4: 9}

// A cellRun is some cells that have as many corners each.
type cellRun struct{ cells, corners int }

func totals(runs []cellRun) (points, cells int) {
	for _, run := range runs {
		points += run.cells * run.corners
		cells += run.cells
	}
	return points, cells
}

// A vtu writes one unstructured grid, with its arrays in base64. The first error waits in out, for finish.
type vtu struct {
	out   *bufio.Writer
	array *bufio.Writer // the one being written
}

func startVTU(out io.Writer, points, cells int) *vtu {
	const bufferSize = 3 << 14
	v := &vtu{out: bufio.NewWriterSize(out, bufferSize), array: bufio.NewWriterSize(nil, bufferSize)}
	fmt.Fprintf(v.out, `<?xml version="1.0"?>
<VTKFile type="UnstructuredGrid" version="1.0" byte_order="LittleEndian" header_type="UInt64">
<UnstructuredGrid>
<Piece NumberOfPoints="%d" NumberOfCells="%d">
`, points, cells)
	return v
}

func (v *vtu) line(text string) { fmt.Fprintln(v.out, text) }

var bytesEach = map[string]int{"Float32": 4, "Int64": 8, "UInt8": 1}

// data writes an array of count tuples, which fill supplies.
func (v *vtu) data(name, kind string, components, count int, fill func()) {
	fmt.Fprintf(v.out, `<DataArray type="%s" Name="%s" format="binary"`, kind, name)
	if components > 1 {
		fmt.Fprintf(v.out, ` NumberOfComponents="%d"`, components)
	}
	v.line(">")
	encoder := base64.NewEncoder(base64.StdEncoding, v.out)
	v.array.Reset(encoder)
	v.whole(int64(count) * int64(components*bytesEach[kind]))
	fill()
	_, _ = v.array.Flush(), encoder.Close()
	v.line("\n</DataArray>")
}

// noRadii gives some points a radius of 0. A glyph that is scaled by radius has size 1 at a point without one.
func (v *vtu) noRadii(points int) {
	v.data("radius", "Float32", 1, points, func() {
		for range points {
			v.single(0)
		}
	})
}

func (v *vtu) whole(value int64) {
	_, _ = v.array.Write(binary.LittleEndian.AppendUint64(v.array.AvailableBuffer(), uint64(value)))
}

func (v *vtu) single(value float32) {
	_, _ = v.array.Write(binary.LittleEndian.AppendUint32(v.array.AvailableBuffer(), math.Float32bits(value)))
}

// finish writes cells that use the points in turn, and ends the file.
func (v *vtu) finish(runs ...cellRun) error {
	points, cells := totals(runs)
	v.line("<Cells>")
	v.data("connectivity", "Int64", 1, points, func() {
		for i := range points {
			v.whole(int64(i))
		}
	})
	v.data("offsets", "Int64", 1, cells, func() {
		end := 0
		for _, run := range runs {
			for range run.cells {
				end += run.corners
				v.whole(int64(end))
			}
		}
	})
	v.data("types", "UInt8", 1, cells, func() {
		for _, run := range runs {
			for range run.cells {
				_ = v.array.WriteByte(cellTypes[run.corners])
			}
		}
	})
	v.line("</Cells>\n</Piece>\n</UnstructuredGrid>\n</VTKFile>")
	return v.out.Flush()
}
