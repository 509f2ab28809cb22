// Package xyz writes particles as extended XYZ, which OVITO and ASE read.
package xyz

import (
	"bufio"
	"fmt"
	"io"
	"math"
	"strconv"
	"strings"
	"unicode"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/format/roster"
	"github.com/mote-engine/mote/internal/format/shortest"
)

// properties has each quantity under the name that each reader knows. OVITO reads type, velo, omega and mass, and
// takes species for the type if that comes first. ASE reads species, masses and momenta.
const properties = "type:I:1:pos:R:3:id:I:1:radius:R:1:velo:R:3:omega:R:3:mass:R:1:material:S:1:species:S:1:masses:R:1:momenta:R:3"

// Writer writes a frame for each recorded step.
type Writer struct {
	out    *bufio.Writer
	world  *mote.World
	only   []mote.MaterialName
	roster roster.Roster
}

// New returns a writer of world's particles: those of the materials in only, or all if it is empty.
func New(out io.Writer, world *mote.World, only []mote.MaterialName) *Writer {
	return &Writer{out: bufio.NewWriterSize(out, 1<<16), world: world, only: only}
}

// Columns returns the names and types of the columns.
func (*Writer) Columns() string { return properties }

// Record adds the world's present step.
func (w *Writer) Record() error {
	w.roster.Take(w.world, w.only)
	if _, err := fmt.Fprintf(w.out, "%d\n%s\n", w.roster.Len(), w.comment()); err != nil {
		return err
	}
	var names []string
	for _, m := range w.world.Materials() {
		names = append(names, word(string(m.Name)))
	}
	return w.roster.Print(w.out, func(text []byte, b *mote.Batch) []byte {
		for i, id := range b.ID {
			text = appendColumns(strconv.AppendInt(text, int64(b.Material[i])+1, 10), i, b.X, b.Y, b.Z)
			text = strconv.AppendUint(append(text, ' '), id, 10)
			text = appendColumns(text, i, b.Radius, b.VX, b.VY, b.VZ, b.SpinX, b.SpinY, b.SpinZ, b.Mass)
			text = append(append(text, ' '), names[b.Material[i]]...)
			text = appendColumns(append(text, " X"...), i, b.Mass)
			for _, velocity := range [...]float32{b.VX[i], b.VY[i], b.VZ[i]} {
				text = appendMomentum(append(text, ' '), float64(b.Mass[i])*float64(velocity))
			}
			text = append(text, '\n')
		}
		return text
	})
}

// Flush writes what is waiting.
func (w *Writer) Flush() error { return w.out.Flush() }

// comment returns the line that describes a frame.
func (w *Writer) comment() string {
	config := w.world.Config()
	low, high := w.roster.Extent(w.world)
	origin := [3]float64{low.X, low.Y, low.Z}
	size := [3]float64{high.X - low.X, high.Y - low.Y, high.Z - low.Z}
	periodic := []string{"F", "F", "F"}
	for axis := range size {
		if size[axis] == 0 { // readers cannot invert a flat cell
			const thin = 0.01
			size[axis] = float64(thin * max(size[0], size[1], size[2]))
			if size[axis] == 0 {
				size[axis] = 1
			}
			origin[axis] -= float64(size[axis] / 2)
		}
		if b := config.Bounds; b != nil && axis < len(b.Edge) && b.Edge[axis] == mote.EdgeWrap {
			periodic[axis] = "T"
		}
	}
	return fmt.Sprintf(`Lattice="%s 0.0 0.0 0.0 %s 0.0 0.0 0.0 %s" Origin="%s %s %s" Properties=%s Time=%s Step=%d pbc="%s"`,
		decimal(size[0]), decimal(size[1]), decimal(size[2]), decimal(origin[0]), decimal(origin[1]), decimal(origin[2]),
		properties, decimal(w.world.Time()), w.world.Steps(), strings.Join(periodic, " "))
}

// decimal writes a number so that readers, which guess types, do not take it for an integer.
func decimal(value float64) string {
	text := strconv.FormatFloat(value, 'g', -1, 64)
	if !strings.ContainsAny(text, ".e") {
		text += ".0"
	}
	return text
}

func appendColumns(row []byte, i int, columns ...[]float32) []byte {
	for _, column := range columns {
		row = shortest.AppendSingle(append(row, ' '), column[i])
	}
	return row
}

// appendMomentum appends a product of two float32 values with their precision, though it may be out of their range.
func appendMomentum(row []byte, value float64) []byte {
	const least, greatest = 1e-37, 1e38
	if size := math.Abs(value); size != 0 && (size < least || size > greatest) {
		return strconv.AppendFloat(row, value, 'g', 9, 64)
	}
	return shortest.AppendSingle(row, float32(value))
}

// word makes a name one column: readers split lines at white space, and differ on quotes.
func word(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || !unicode.IsGraphic(r) || r == '"' || r == '\\' {
			return '_'
		}
		return r
	}, name)
}
