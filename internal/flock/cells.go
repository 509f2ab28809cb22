package flock

import (
	"math"
	"math/bits"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/store"
)

// mostShown is how many boids of one cell others can see. A flock at ease has fewer.
// In a crush, a fresh sample stands for the rest at each step, which bounds the work for each boid.
const mostShown = 24

// cells groups boids into boxes a sight wide. Which of them a cell shows, and in
// what order, depends on their ids alone, so sums over them come out the same
// whatever the broad phase, the threads or the order of rows.
type cells struct {
	dims         int
	origin, size Vec
	period       Vec
	around       [3]int32 // cells in one period; 0 on an axis that does not wrap

	list    []cell
	table   []int32  // open hashing of places into list, from 1
	given   []member // in the broad phase's order
	members []member // cell by cell
	shown   []boid
}

type place [3]int32

type cell struct {
	place        place
	first, count int32 // among members
	firstShown   int32
}

// A member is a copy of a boid. Rows are in no order, so reading them just once spares the cache.
type member struct {
	position, velocity [3]float32
	id                 uint64
	row, cell          int32
}

func vec(v [3]float32) Vec { return Vec{X: float64(v[0]), Y: float64(v[1]), Z: float64(v[2])} }

// A boid is one as others see it.
type boid struct {
	velocity, position Vec
	weight             float64 // how many it stands for
	row                int32
}

// farthest bounds the coordinates of a place, with room to add 1.
const farthest = 1 << 30

// fill groups the rows, which come in the broad phase's order, so that neighbouring cells end up close in memory.
func (c *cells) fill(job *Job, rows []int32) {
	c.measure(job)
	c.table = store.Resize(c.table, 2<<bits.Len(uint(len(rows))))
	clear(c.table)
	c.copy(job.Boids, rows)
	c.list = store.Resize(c.list, len(rows))[:0]
	for i := range c.given {
		at := c.placeOf(vec(c.given[i].position))
		entry := c.find(at)
		if *entry == 0 {
			c.list = append(c.list, cell{place: at})
			*entry = int32(len(c.list))
		}
		c.given[i].cell = *entry - 1
		c.list[*entry-1].count++
	}
	var end int32
	for i := range c.list {
		end += c.list[i].count
		c.list[i].first = end
	}
	c.members = store.Resize(c.members, len(rows))
	for i := range c.given {
		in := &c.list[c.given[i].cell]
		in.first--
		c.members[in.first] = c.given[i]
	}
	c.shown = store.Resize(c.shown, len(rows))[:0]
	for i := range c.list {
		c.show(job, &c.list[i])
	}
}

func (c *cells) copy(boids *store.Store, rows []int32) {
	c.given = store.Resize(c.given, len(rows))
	for i, row := range rows {
		m := &c.given[i]
		m.row, m.id = row, boids.ID[row]
		for axis := range c.dims {
			m.position[axis], m.velocity[axis] = boids.Pos[axis][row], boids.Vel[axis][row]
		}
	}
}

// measure stretches the cells to fit a whole number of them along each axis that wraps.
func (c *cells) measure(job *Job) {
	space := &job.Walls.Space
	c.dims, c.period, c.origin, c.size, c.around = space.Dims, space.Period, Vec{}, fmath.Splat(job.Sight), [3]int32{}
	for axis := range c.dims {
		if period := space.Period.Axis(axis); period > 0 {
			count := fmath.Clamp(math.Floor(period/job.Sight), 1, farthest)
			c.around[axis] = int32(count)
			c.origin, c.size = c.origin.WithAxis(axis, space.Box.Min.Axis(axis)), c.size.WithAxis(axis, period/count)
		}
	}
}

func (c *cells) placeOf(p Vec) (at place) {
	p = p.Sub(c.origin)
	for axis := range c.dims {
		at[axis] = int32(fmath.Clamp(math.Floor(p.Axis(axis)/c.size.Axis(axis)), -farthest, farthest))
		if n := c.around[axis]; n > 0 {
			at[axis] = min(max(at[axis], 0), n-1)
		}
	}
	return at
}

// find returns the table's entry for a place, which is 0 if no boid is there.
func (c *cells) find(at place) *int32 {
	hash := fmath.Mix(uint64(uint32(at[0])) | uint64(uint32(at[1]))<<32 ^ uint64(uint32(at[2]))*0x9e3779b97f4a7c15)
	for mask := uint64(len(c.table) - 1); ; hash++ {
		if entry := &c.table[hash&mask]; *entry == 0 || c.list[*entry-1].place == at {
			return entry
		}
	}
}

// show lists the members of a cell that draw the lowest lots, in that order.
func (c *cells) show(job *Job, in *cell) {
	type ticket struct {
		lot    uint64
		holder *member
	}
	var drawn [mostShown + 1]ticket
	n, salt := 0, fmath.Mix(job.Seed+fmath.Mix(job.Step))
	for k := range in.count {
		m := &c.members[in.first+k]
		lot, i := fmath.Mix(m.id^salt), n
		for ; i > 0 && drawn[i-1].lot > lot; i-- {
			drawn[i] = drawn[i-1]
		}
		drawn[i], n = ticket{lot, m}, min(n+1, mostShown)
	}
	in.firstShown = int32(len(c.shown))
	for _, t := range drawn[:n] {
		c.shown = append(c.shown, boid{vec(t.holder.velocity), vec(t.holder.position), float64(in.count) / float64(n), t.holder.row})
	}
}

// beside returns the place some steps from another, and how far its boids shift for being across a wrapped edge.
func (c *cells) beside(from, steps place) (to place, shift Vec) {
	for axis, step := range steps {
		to[axis] = from[axis] + step
		if n := c.around[axis]; n > 0 && (to[axis] < 0 || to[axis] == n) {
			to[axis] -= step * n
			shift = shift.WithAxis(axis, float64(step)*c.period.Axis(axis))
		}
	}
	return to, shift
}
