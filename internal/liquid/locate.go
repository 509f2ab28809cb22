package liquid

import (
	"math"

	"github.com/mote-engine/mote/internal/fmath"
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
		Fastest: float32(min(mostSpeed*s.speed, fmath.Limit)),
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
	var cache [256]uint16
	visits, count := (*[kernel.DropRows + 1]visit)(store.Resize(c.visits, kernel.DropRows+1)), uint16(0)
	visits[0].key.x = math.MinInt32 // no drop's
	for i := range min(len(c.id), kernel.DropRows) {
		home, key := c.Home[i], coord{keys[0][i], keys[1][i], keys[2][i]}
		if home == kernel.Adrift {
			c.Home[i] = 0
			continue
		}
		slot := &cache[uint8(key.x+key.y*24+key.z*5)]
		v := &visits[*slot]
		if v.key.x != key.x || v.key.y != key.y || v.key.z != key.z {
			count++
			*slot, v = count, &visits[count]
			v.key, v.nodes = key, 0
		}
		v.nodes |= 1 << (home >> (dims & 3) & 63)
		c.Home[i] = home | int32(*slot)<<visitShift
	}
	c.visits = visits[:count+1]
}

// visited returns a chunk's visits, without the one that stands for none.
func (c *chunk) visited() []visit { return c.visits[1:] }

// attach gives a chunk's drops their homes among the grid's corners. The piece after the last places the balls meanwhile.
func (s *Solver) attach(w *worker, piece int) {
	if piece == len(s.chunks) {
		s.placeBalls()
		return
	}
	c, g := s.chunks[piece], &s.grid
	spare := int32(len(g.cells)+piece*kernel.DropRows) << s.dims
	for _, i := range c.findHomes(g.tiles, s.dims, &w.rows) {
		home := c.Home[i]
		t, spot := &g.tiles[c.visits[home>>visitShift].tile], home>>s.dims&63
		if c.Home[i] = t.homeOf(home, s.dims); g.reroute(&c.Drops, int(i), t.outline.cells[spot].node, spare) {
			spare += 1 << s.dims
		}
	}
}

// homeOf turns a place among the corners of a whole tile into one among the grid's.
func (t *tile) homeOf(home int32, dims int) int32 {
	dims &= 3
	return (t.first+int32(t.ranks[home>>dims&63]))<<dims | home&(1<<dims-1)
}

// findHomes attaches the drops whose nodes no wall crosses, and lists the rest.
func (c *chunk) findHomes(tiles []tile, dims int, rest *[kernel.DropRows]uint16) []uint16 {
	visits, count := c.visits, 0
	for i := range min(len(c.id), kernel.DropRows) {
		home := c.Home[i]
		if t := &tiles[visits[home>>visitShift].tile]; t.routed>>(home>>(dims&3)&63)&1 == 0 {
			c.Home[i] = t.homeOf(home, dims)
		} else {
			rest[count] = uint16(i)
			count++
		}
	}
	return rest[:count]
}
