package csvout

import (
	"io"
	"strconv"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/format/roster"
)

// Particles writes one row for each particle at each recorded step, in order of id.
type Particles struct {
	table
	world  *mote.World
	only   []mote.MaterialName
	dims   int
	roster roster.Roster
}

// NewParticles returns a writer of world's particles: those of the materials in only, or all if it is empty.
func NewParticles(out io.Writer, world *mote.World, only []mote.MaterialName) *Particles {
	p := &Particles{table: table{out: out}, world: world, only: only, dims: world.Config().Dimensions}
	p.header = "step,time,id,material,x,y,vx,vy,spin,radius,mass"
	if p.dims == 3 {
		p.header = "step,time,id,material,x,y,z,vx,vy,vz,spin_x,spin_y,spin_z,radius,mass"
	}
	p.buffer = []byte(p.header + "\n")
	return p
}

// Record adds the world's present step.
func (p *Particles) Record() error {
	var materials []string
	for _, m := range p.world.Materials() {
		materials = append(materials, Cell(string(m.Name)))
	}
	p.roster.Take(p.world, p.only)
	instant := append(appendInstant(nil, p.world), ',')
	if err := p.Flush(); err != nil {
		return err
	}
	return p.roster.Print(p.out, func(text []byte, b *mote.Batch) []byte {
		columns := [][]float32{b.X, b.Y, b.VX, b.VY, b.SpinZ}
		if p.dims == 3 {
			columns = [][]float32{b.X, b.Y, b.Z, b.VX, b.VY, b.VZ, b.SpinX, b.SpinY, b.SpinZ}
		}
		var radius, mass repeated
		for i, id := range b.ID {
			text = strconv.AppendUint(append(text, instant...), id, 10)
			text = append(append(text, ','), materials[b.Material[i]]...)
			for _, column := range columns {
				text = appendSingle(text, column[i])
			}
			text = append(mass.append(radius.append(text, b.Radius[i]), b.Mass[i]), '\n')
		}
		return text
	})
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
