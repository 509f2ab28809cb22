package liquid

import (
	"math"

	"github.com/mote-engine/mote/internal/motion"
	"github.com/mote-engine/mote/internal/store"
)

// A faceSum is what drops have put on one side of a face.
type faceSum struct{ mass, momentum, volume float32 }

// A content is what drops have put in a cell. All but the volume are weighted by it.
type content struct {
	volume, pressure, viscosity, tension float32
	gain                                 [3]float32 // only near walls
}

// accelerate applies forces and drag to a chunk's drops.
func (s *Solver) accelerate(piece int) {
	c, field := &s.chunks[piece], s.in.Field
	l := &s.in.Liquids[c.liquid]
	uniform := field.Steady(l.Material).Uniform
	body := motion.Body{Material: l.Material, Time: s.now()}
	var gain Vec
	var onGrid [3]float32
	var decay motion.Decay
	for i := range c.rows {
		d := &s.drops[c.from+i]
		if i == 0 || !uniform {
			body.P, body.V, body.Mass = d.p, d.v, float64(l.Store.Mass[d.row])
			a := field.Acceleration(&body, d.p)
			drag := field.Resistance(&body, a, s.h)
			decay = motion.NewDecay(drag.Rate * s.h)
			gain = a.Add(drag.Pull).Scale(decay.Speed * s.h)
			onGrid = narrow(gain.Scale(1 / s.speed))
		}
		d.v, d.gain = gain.AddScaled(d.v, decay.Keep), onGrid
	}
}

// mostSpeed, in cells a substep, is the fastest that a drop can be and still share with the grid.
const mostSpeed = 1 << 10

// bin makes the cells round the drops, and gives each drop its node.
func (s *Solver) bin() {
	g := &s.grid
	g.reset(s.in.Walls.Still(s.in.Liquids[0].Material, s.now()))
	last, node, fast := coord{x: math.MinInt32}, int32(0), mostSpeed*s.speed
	for i := range s.drops {
		d := &s.drops[i]
		at := g.locate(d.p)
		if !(at.Abs().Sum() < coordLimit && d.v.Abs().Sum() < fast) {
			d.node = 0
			continue
		}
		x, y, z := math.Floor(at.X), math.Floor(at.Y), math.Floor(at.Z)
		if first := (coord{int32(x), int32(y), int32(z)}); first != last {
			last, node = first, g.addNode(first)
		}
		d.node, d.offset[0], d.offset[1], d.offset[2] = node, float32(at.X-x), float32(at.Y-y), float32(at.Z-z)
	}
	if s.tense {
		g.widen()
		g.widen()
	}
	s.run((*Solver).weighChunk, len(s.chunks)+1)
}

// weighChunk weighs a chunk's drops. The piece after the last links the cells meanwhile.
func (s *Solver) weighChunk(piece int) {
	if piece == len(s.chunks) {
		s.grid.link()
		return
	}
	c, all := &s.chunks[piece], uint8(1<<(1<<s.dims)-1)
	sample := func(offset float32) int { return min(int(offset*samples), samples-1) }
	for i := range c.rows {
		d := &s.drops[c.from+i]
		switch outline := s.grid.nodes[d.node].outline; {
		case d.node == 0:
			d.visible, d.offset = 0, [3]float32{}
		case outline != nil:
			d.visible = outline.visible[sample(d.offset[0])+samples*(sample(d.offset[1])+samples*sample(d.offset[2]))]
		default:
			d.visible = all
		}
		d.weigh(s.dims)
	}
}

// weigh sets a drop's weights: linear along each axis, shared among the corners that it can see.
func (d *drop) weigh(dims int) {
	x, y, w := d.offset[0], d.offset[1], &d.weights
	w[0], w[1], w[2], w[3] = (1-x)*(1-y), x*(1-y), (1-x)*y, x*y
	if z := d.offset[2]; dims == 3 {
		w[4], w[5], w[6], w[7] = w[0]*z, w[1]*z, w[2]*z, w[3]*z
		w[0], w[1], w[2], w[3] = w[0]*(1-z), w[1]*(1-z), w[2]*(1-z), w[3]*(1-z)
	}
	corners := w[:1<<dims]
	if d.visible == 1<<len(corners)-1 {
		return
	}
	const least = 0x1p-10 // so that a drop level with the hidden corners has some weight left
	var total float32
	for corner := range corners {
		if corners[corner] = float32(corners[corner]) + least; d.visible&(1<<corner) == 0 {
			corners[corner] = 0
		}
		total += corners[corner]
	}
	for corner := range corners {
		corners[corner] /= max(total, least)
	}
}

// rowCorners lists, for each axis, the corners at the lower end of the rows along it.
var rowCorners = [3][4]uint8{{0, 2, 4, 6}, {0, 1, 4, 5}, {0, 1, 2, 3}}

// column tells which end of the rows along an axis holds the drop, as a corner's bit
// or 0, and how far through that cell the drop is.
func (d *drop) column(axis int) (end uint8, through float32) {
	upper := int32(d.offset[axis] + 0.5)
	return uint8(upper) << axis, d.offset[axis] + 0.5 - float32(upper)
}

// faces returns the cell of one row whose two faces the drop shares with, and their weights.
// If the drop cannot see its own cell of the row, that is the near face of the other.
func (d *drop) faces(n *node, first, bit, end uint8, through float32) (cell int32, lower, upper float32) {
	weight, corner := d.weights[first&7]+d.weights[(first|bit)&7], first|end
	if d.visible>>(corner&7)&1 == 0 {
		corner, through = corner^bit, float32(min(end, 1))
	}
	upper = float32(weight * through)
	return n.corners[corner&7], weight - upper, upper
}

// deposit spreads the drops over the faces along one axis, or after the last axis over the cells.
func (s *Solver) deposit(axis int) {
	if axis == s.dims {
		s.depositContents()
		return
	}
	s.sums[axis] = store.Resize(s.sums[axis], len(s.grid.cells))
	sums, rows, bit, perSpeed := s.sums[axis], rowCorners[axis][:1<<(s.dims-1)], uint8(1)<<axis, 1/s.speed
	clear(sums)
	for i := range s.drops {
		d := &s.drops[i]
		if d.visible == 0 {
			continue
		}
		n, mass, volume := &s.grid.nodes[d.node], d.mass, d.volume
		momentum := float32(d.v.Axis(axis)*perSpeed) * mass
		end, through := d.column(axis)
		for _, first := range rows {
			cell, lower, upper := d.faces(n, first, bit, end, through)
			lo, hi := &sums[cell][0], &sums[cell][1]
			lo.mass, lo.momentum, lo.volume = lo.mass+float32(lower*mass), lo.momentum+float32(lower*momentum), lo.volume+float32(lower*volume)
			hi.mass, hi.momentum, hi.volume = hi.mass+float32(upper*mass), hi.momentum+float32(upper*momentum), hi.volume+float32(upper*volume)
		}
	}
	s.mergeFaces(axis)
}

// mergeFaces adds up the two sides of each open face, and starts its flow.
func (s *Solver) mergeFaces(axis int) {
	s.flows[axis] = store.Resize(s.flows[axis], len(s.grid.cells))
	sums, flows := s.sums[axis], s.flows[axis]
	for i := range s.grid.cells {
		if j := s.grid.cells[i].next[axis][1]; j != 0 {
			hi, lo := &sums[i][1], &sums[j][0]
			hi.mass, hi.momentum, hi.volume = hi.mass+lo.mass, hi.momentum+lo.momentum, hi.volume+lo.volume
			*lo = *hi
		}
	}
	for i := range sums {
		for side := range 2 {
			sum, f := &sums[i][side], &flows[i][side]
			if *f = (flow{density: 1}); sum.volume > leastVolume {
				f.velocity, f.density, f.state = sum.momentum/sum.mass, sum.mass/sum.volume, wet
			}
		}
	}
}

// leastVolume, in cells, is the least that makes a face wet.
const leastVolume = 1e-12

func (s *Solver) depositContents() {
	s.contents = store.Resize(s.contents, len(s.grid.cells))
	clear(s.contents)
	cell := s.grid.cell
	for k := range s.chunks {
		c := &s.chunks[k]
		l := &s.in.Liquids[c.liquid]
		viscosity := float32(min(l.Viscosity*s.h/(cell*cell), mostViscosity))
		tension := float32(min(l.SurfaceTension/(s.pressure*cell), mostTension))
		for i := range c.rows {
			d := &s.drops[c.from+i]
			n := &s.grid.nodes[d.node]
			for corner, weight := range d.weights[:1<<s.dims] {
				to, volume := &s.contents[n.corners[corner]], float32(weight*d.volume)
				to.volume, to.pressure = to.volume+volume, to.pressure+float32(volume*d.pressure)
				if n.outline != nil {
					to.gain[0], to.gain[1], to.gain[2] = to.gain[0]+float32(volume*d.gain[0]), to.gain[1]+float32(volume*d.gain[1]), to.gain[2]+float32(volume*d.gain[2])
				}
				if s.viscous || s.tense {
					to.viscosity, to.tension = to.viscosity+float32(volume*viscosity), to.tension+float32(volume*tension)
				}
			}
		}
	}
	for i := range s.contents {
		if c := &s.contents[i]; c.volume > leastVolume {
			c.pressure, c.viscosity, c.tension = c.pressure/c.volume, c.viscosity/c.volume, c.tension/c.volume
			c.gain[0], c.gain[1], c.gain[2] = c.gain[0]/c.volume, c.gain[1]/c.volume, c.gain[2]/c.volume
		}
	}
}
