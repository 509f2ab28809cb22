package liquid

import (
	"math"
	"math/bits"

	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/motion"
	"github.com/mote-engine/mote/internal/store"
)

// mostSpeed, in cells a substep, is the fastest that a drop can be and still share with the grid.
const mostSpeed = 1 << 10

// A visit is some of a chunk's drops that are in one tile.
type visit struct {
	key   coord
	tile  int32
	nodes uint64
	// Copies from the tile, to save a lookup for each drop:
	cells, routed uint64
	first         int32
}

// Until a drop is attached, its Home has the number of its visit above its place in the tile.
const visitShift = 9

// locate accelerates a chunk's drops, and lists the tiles and nodes that they are in.
func (s *Solver) locate(w *worker, piece int) {
	c, g := s.chunks[piece], &s.grid
	if s.substep == 0 {
		s.weigh(c)
	}
	job := kernel.LocateJob{
		Motion: c.Motion, Drops: &c.Drops, Tiles: &w.tiles, Origin: g.origin.Floats(), PerSize: g.perSize.Floats(),
		Fastest: float32(min(mostSpeed*s.speed, kernel.Limit)),
	}
	for axis := range s.dims {
		job.Least[axis], job.Most[axis] = -coordLimit, coordLimit
		if period := g.period.along(axis); period != 0 {
			job.Halves[axis], job.Least[axis], job.Most[axis] = 2*period, -0.25, float32(period)+0.25
		}
	}
	s.accelerate(c, &job)
	s.Kernels.Locate(&job)
	c.listVisits(&w.tiles, s.dims)
}

// accelerate tells the job what forces and drag do to a chunk's drops.
func (s *Solver) accelerate(c *chunk, job *kernel.LocateJob) {
	for i := range c.id {
		body := c.body(i, s.now())
		a := s.in.Field.Acceleration(&body, body.P)
		drag := s.in.Field.Resistance(&body, a, s.h)
		decay := motion.NewDecay(drag.Rate * s.h)
		gain := a.Add(drag.Pull).Scale(decay.Speed * s.h)
		if c.uniform {
			job.Keep, job.Gain, c.gain = float32(decay.Keep), gain.Floats(), gain.Scale(1/s.speed).Floats()
			return
		}
		v := gain.AddScaled(body.V, decay.Keep)
		c.Velocity[0][i], c.Velocity[1][i], c.Velocity[2][i] = float32(v.X), float32(v.Y), float32(v.Z)
	}
	job.Keep = 1
	for axis := range s.dims {
		job.Vel[axis] = c.Velocity[axis][:len(c.id)]
	}
}

// listVisits groups the drops by tile. A small cache finds a tile's visit; a miss just starts another.
func (c *chunk) listVisits(keys *[3][kernel.DropRows + 16]int32, dims int) {
	type entry struct {
		key   coord
		visit int32 // from 1, and shifted
		nodes uint64
	}
	var cache [128]entry
	for i := range cache {
		cache[i].key.x = math.MinInt32
	}
	flush := func(e *entry) {
		if e.visit != 0 {
			c.visits[e.visit>>visitShift-1].nodes = e.nodes
		}
	}
	c.visits = store.Resize(c.visits, kernel.DropRows)[:0]
	for i, home := range c.Home[:len(c.id)] {
		if home == kernel.Adrift {
			c.Home[i] = 0
			continue
		}
		key := coord{keys[0][i], keys[1][i], keys[2][i]}
		e := &cache[uint(key.x+key.y*24+key.z*5)%uint(len(cache))]
		if e.key != key {
			flush(e)
			store.Grow(&c.visits).key = key
			e.key, e.visit, e.nodes = key, int32(len(c.visits))<<visitShift, 0
		}
		e.nodes |= 1 << (home >> (dims & 3) & 63)
		c.Home[i] = home | e.visit
	}
	for i := range cache {
		flush(&cache[i])
	}
}

// attach gives a chunk's drops their homes among the grid's corners. The piece after the last places the balls meanwhile.
func (s *Solver) attach(_ *worker, piece int) {
	if piece == len(s.chunks) {
		s.placeBalls()
		return
	}
	c, g := s.chunks[piece], &s.grid
	for i := range c.visits {
		v := &c.visits[i]
		t := &g.tiles[v.tile]
		if v.cells, v.first, v.routed = t.cells, t.first, 0; t.outline != nil {
			v.routed = t.outline.routed
		}
	}
	dims, visits := s.dims&3, c.visits
	spare, corner := int32(len(g.cells)+piece*kernel.DropRows)<<dims, int32(1)<<dims-1
	for i, home := range c.Home[:len(c.id)] {
		if home == 0 {
			continue
		}
		v, spot := &visits[home>>visitShift-1], int(home>>dims&63)
		c.Home[i] = numberIn(v.cells, v.first, spot)<<dims | home&corner
		if v.routed>>spot&1 != 0 && g.reroute(&c.Drops, i, g.tiles[v.tile].outline.cells[spot].node, spare) {
			spare += corner + 1
		}
	}
}

// prefetch fetches the nodes that a chunk's drops are in, and something of their cells. Drops would meet them out of order, and wait for each.
func prefetch[T any](s *Solver, c *chunk, ofCells []T) {
	for i := range c.visits {
		v := &c.visits[i]
		from, to := numberIn(v.cells, v.first, bits.TrailingZeros64(v.nodes)), numberIn(v.cells, v.first, bits.Len64(v.nodes)-1)+1
		kernel.Prefetch(s.Kernels, s.grid.corners[from<<s.dims:to<<s.dims])
		kernel.Prefetch(s.Kernels, ofCells[from:min(int(to)+kernel.Lanes, len(ofCells))])
	}
}
