package csvout

import (
	"cmp"
	"io"
	"math"
	"slices"
	"strconv"

	"github.com/mote-engine/mote"
)

// Particles writes one row for each particle at each recorded step, in order of id.
type Particles struct {
	table
	world   *mote.World
	only    []mote.MaterialName
	dims    int
	batches []mote.Batch
	order   []place
}

// A place is where a particle lies among the batches, which count from 1 so that the zero value is none.
type place struct{ batch, row uint32 }

// NewParticles returns a writer of world's particles: those of the materials in only, or all if it is empty.
func NewParticles(out io.Writer, world *mote.World, only []mote.MaterialName) *Particles {
	p := &Particles{table: table{out: out}, world: world, only: only, dims: world.Config().Dimensions}
	p.buffer = []byte("step,time,id,material,x,y,vx,vy,spin,radius,mass\n")
	if p.dims == 3 {
		p.buffer = []byte("step,time,id,material,x,y,z,vx,vy,vz,spin_x,spin_y,spin_z,radius,mass\n")
	}
	return p
}

// Record adds the world's present step.
func (p *Particles) Record() error {
	materials := p.materialCells()
	instant := append(appendInstant(nil, p.world), ',')
	var radius, mass repeated
	for _, at := range p.byID() {
		b, i := &p.batches[at.batch-1], at.row
		material := materials[b.Material[i]]
		if material == "" {
			continue
		}
		row := strconv.AppendUint(append(p.buffer, instant...), b.ID[i], 10)
		row = append(append(row, ','), material...)
		if p.dims == 2 {
			row = appendColumns(row, i, b.X, b.Y, b.VX, b.VY, b.SpinZ)
		} else {
			row = appendColumns(row, i, b.X, b.Y, b.Z, b.VX, b.VY, b.VZ, b.SpinX, b.SpinY, b.SpinZ)
		}
		p.buffer = mass.append(radius.append(row, b.Radius[i]), b.Mass[i])
		if err := p.endRow(); err != nil {
			return err
		}
	}
	return nil
}

// materialCells returns each material's field, or "" for one that is left out.
func (p *Particles) materialCells() []string {
	materials := p.world.Materials()
	cells := make([]string, len(materials))
	for i := range materials {
		if name := materials[i].Name; len(p.only) == 0 || slices.Contains(p.only, name) {
			cells[i] = cell(string(name))
		}
	}
	return cells
}

// appendColumns appends row i of each column; a nil column is all 0.
func appendColumns(row []byte, i uint32, columns ...[]float32) []byte {
	for _, column := range columns {
		if column == nil {
			row = append(row, ",0"...)
		} else {
			row = appendSingle(row, column[i])
		}
	}
	return row
}

// repeated keeps the text of a column that is often the same from row to row.
type repeated struct {
	value float32
	text  []byte
}

func (r *repeated) append(row []byte, value float32) []byte {
	if r.text == nil || value != r.value {
		r.value, r.text = value, appendSingle(r.text[:0], value)
	}
	return append(row, r.text...)
}

// byID fills p.batches, and returns the place of every particle in order of id.
func (p *Particles) byID() []place {
	p.batches = slices.AppendSeq(p.batches[:0], p.world.Particles())
	least, greatest, count := uint64(math.MaxUint64), uint64(0), 0
	for i := range p.batches {
		ids := p.batches[i].ID
		least, greatest, count = min(least, slices.Min(ids)), max(greatest, slices.Max(ids)), count+len(ids)
	}
	// Ids usually have few gaps, and then each one's slot is known without comparing.
	const mostSlotsEach = 4
	dense := count > 0 && greatest-least < mostSlotsEach*uint64(count)
	if p.order = p.order[:0]; dense {
		p.order = append(p.order, make([]place, greatest-least+1)...)
	}
	for i := range p.batches {
		for row, id := range p.batches[i].ID {
			if at := (place{uint32(i + 1), uint32(row)}); dense {
				p.order[id-least] = at
			} else {
				p.order = append(p.order, at)
			}
		}
	}
	if dense {
		return slices.DeleteFunc(p.order, func(at place) bool { return at.batch == 0 })
	}
	slices.SortFunc(p.order, func(a, b place) int {
		return cmp.Compare(p.batches[a.batch-1].ID[a.row], p.batches[b.batch-1].ID[b.row])
	})
	return p.order
}
