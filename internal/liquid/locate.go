package liquid

import (
	"math"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/liquid/lattice"
	"github.com/mote-engine/mote/internal/motion"
	"github.com/mote-engine/mote/internal/particles"
)

// mostSpeed, in cells a substep, is the fastest that a drop can be and still share with the grid.
const mostSpeed = 1 << 10

// A visit is some of a chunk's drops that are in one tile.
type visit struct {
	key      coord
	tile     int32
	elements uint64
	// These are the tile's, kept here to save each drop a load.
	first int32
	ranks *[kernel.TileSpots]uint8
}

// Until a drop is attached, its Home has the number of its visit above its place in the tile.
const visitShift = 9

// locate accelerates a chunk's drops, and lists the tiles and elements that they are in.
func (s *Solver) locate(w *worker, piece int) {
	c, g := s.chunks[piece], &s.grid
	if s.substep == 0 {
		s.weigh(c)
	}
	job := kernel.LocateJob{
		Motion: c.Motion, Drops: &c.Drops, Tiles: &w.tiles, Origin: g.Origin.Floats(), PerSize: g.PerSize.Floats(),
		Fastest: float32(min(mostSpeed*s.speed, fmath.Limit)),
	}
	for axis := range s.dims {
		job.Least[axis] = -lattice.Limit
		job.Most[axis] = lattice.Limit
		if period := g.Period.Along(axis); period != 0 {
			job.Halves[axis] = 2 * period
			job.Least[axis] = -0.25
			job.Most[axis] = float32(period) + 0.25
		}
	}
	s.accelerate(c, &job)
	s.Kernels.Locate(&job)
	c.listVisits(&w.tiles, s.dims)
}

// accelerate tells the job what forces and drag do to a chunk's drops.
func (s *Solver) accelerate(c *chunk, job *kernel.LocateJob) {
	for i := range c.id {
		particle := c.particle(i, s.now())
		a, drag := s.in.Field.BeforeDrift(&particle, s.h)
		decay := motion.NewDecay(drag.Rate * s.h)
		gain := a.Add(drag.Pull).Scale(decay.Speed * s.h)
		if c.uniform {
			job.Keep = float32(decay.Keep)
			job.Gain = gain.Floats()
			c.gain = gain.Scale(1 / s.speed).Floats()
			return
		}
		for axis, v := range gain.AddScaled(particle.V, decay.Keep).Floats() {
			c.Velocity[axis][i] = v
		}
	}
	job.Keep = 1
	for axis := range s.dims {
		job.Vel[axis] = c.Velocity[axis][:len(c.id)]
	}
}

// listVisits groups the drops by tile. A small cache finds a tile's visit, and a miss just starts another.
func (c *chunk) listVisits(keys *[3][kernel.DropRows + 16]int32, dims int) {
	var cache [256]uint16
	visits := (*[kernel.DropRows + 1]visit)(particles.Resize(c.visits, kernel.DropRows+1))
	count := uint16(0)
	visits[0].key.X = math.MinInt32 // No drop has this key.
	for i := range min(len(c.id), kernel.DropRows) {
		home, key := c.Home[i], coord{X: keys[0][i], Y: keys[1][i], Z: keys[2][i]}
		if home == kernel.Adrift {
			c.Home[i] = 0
			continue
		}
		slot := &cache[uint8(key.X+key.Y*24+key.Z*5)]
		v := &visits[*slot]
		if v.key.X != key.X || v.key.Y != key.Y || v.key.Z != key.Z {
			count++
			*slot = count
			v = &visits[count]
			v.key = key
			v.elements = 0
		}
		v.elements |= 1 << (home >> (dims & 3) & 63)
		c.Home[i] = home | int32(*slot)<<visitShift
	}
	c.visits = visits[:count+1]
}

// visited returns a chunk's visits, without the one that stands for none.
func (c *chunk) visited() []visit { return c.visits[1:] }

// attach gives a chunk's drops their homes among the grid's corners.
func (s *Solver) attach(w *worker, piece int) {
	c, g := s.chunks[piece], &s.grid
	spare := int32(len(g.cells)+piece*kernel.DropRows) << s.dims
	for _, i := range c.findHomes(g.tiles, s.dims, &w.rows) {
		g.chooseSide(&c.Drops, int(i), spare)
		spare += 1 << s.dims
	}
}

// findHomes attaches the drops to their elements, and lists those whose elements are split.
func (c *chunk) findHomes(tiles []tile, dims int, split *[kernel.DropRows]uint16) []uint16 {
	visits, homes, count := c.visits, c.Home[:min(len(c.id), kernel.DropRows)], 0
	anySplit := false
	for k := range visits {
		t := &tiles[visits[k].tile]
		visits[k].first = t.first
		visits[k].ranks = &t.ranks
		anySplit = anySplit || t.split != 0
	}
	dims &= 3
	for i := 0; anySplit && i < len(homes); i++ {
		if tiles[visits[homes[i]>>visitShift].tile].split>>(homes[i]>>dims&63)&1 != 0 {
			split[count] = uint16(i)
			count++
		}
	}
	corners := int32(1) << dims
	for i, home := range homes {
		v := &visits[home>>visitShift]
		homes[i] = (v.first+int32(v.ranks[home>>dims&63]))*corners | home&(corners-1)
	}
	return split[:count]
}

// chooseSide gives a drop in a split element its own list of corners, at a spare place: the cells on its side of the walls.
func (g *grid) chooseSide(d *kernel.Drops, i int, spare int32) {
	home := d.Home[i]
	var place [3]float32
	for axis := range g.Dims {
		// The element holds the upper half of its lower cell, and the lower half of the upper.
		place[axis] = d.Through[axis][i] - 0.5 + float32(home>>axis&1)
	}
	part := -1
	for corner, cell := range g.cornersOf(home) {
		if o := &g.openings[g.cells[cell].opening]; o.cut != nil && len(o.cut.Regions) > 1 {
			if part < 0 {
				part = o.cut.Elements[corner].PartAt(&place, g.Dims)
			}
			cell = g.cellOfRegion(o, o.cut.RegionOf(corner, part))
		}
		g.corners[spare+int32(corner)] = cell
	}
	d.Home[i] = spare | home&(1<<g.Dims-1)
}
