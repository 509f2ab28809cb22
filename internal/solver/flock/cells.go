package flock

import (
	"math"
	"math/bits"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/particles"
)

const (
	// mostVisible is how many boids of one slot others can see. A flock at ease has fewer.
	// In a crush, a fresh sample stands for the rest at each step, which bounds the work for each boid.
	mostVisible = 24
	// fewestSlots keeps the rows of cells round any one more than longestSpan slots apart, with two to spare.
	fewestSlots, longestSpan = 512, 16
	// farthest bounds the coordinates of a cell.
	farthest = 1 << 30
)

// cells sorts boids into boxes a sight wide. Each row of cells along x takes consecutive slots of a
// table, and the rows are spread evenly over it, so empty space costs nothing and few cells share a slot.
type cells struct {
	perUnit float64
	stride  [3]uint32
	mask    uint32
	// around leads from a slot to those of the rows beside it, and to itself.
	around []uint32

	images  []member // copies from across the edges that wrap
	keys    []uint32 // of the rows, then of the images
	members []member // all of them, slot by slot
	// visible is the members that others see. Which they are, and their order, depends on their ids
	// alone, so sums over them come out the same whatever the order of rows.
	visible             []kernel.Boid
	first, firstVisible []int32 // of each slot, and one more
}

// A member is a copy of a boid.
type member struct {
	kernel.Boid
	id    uint64
	slot  uint32
	image bool
}

func (c *cells) fill(job *Job) {
	boids := job.Boids
	c.addPeriodicImages(job)
	n := boids.Len() + len(c.images)
	c.measure(job, n)
	c.keys = particles.Resize(c.keys, n)
	clear(c.keys)
	for axis := range boids.Dims {
		for i, x := range boids.Pos[axis] {
			c.keys[i] += c.key(axis, x)
		}
		for i := range c.images {
			c.keys[boids.Len()+i] += c.key(axis, c.images[i].Pos[axis])
		}
	}

	// A counting sort, whose running places end up as the firsts.
	clear(c.first)
	for _, key := range c.keys {
		c.first[key&c.mask+2]++
	}
	var sum int32
	for slot, count := range c.first {
		sum += count
		c.first[slot] = sum
	}
	c.members = particles.Resize(c.members, n)
	for i, key := range c.keys {
		next := &c.first[key&c.mask+1]
		m := &c.members[*next]
		*next++
		if i < boids.Len() {
			m.read(boids, i)
		} else {
			*m = c.images[i-boids.Len()]
		}
		m.slot = key & c.mask
	}
	c.chooseVisible(fmath.Mix(job.Seed + fmath.Mix(job.Step)))
}

func (m *member) read(boids *particles.Store, row int) {
	m.id = boids.ID[row]
	m.Row = int32(row)
	m.Weight = 1
	m.image = false
	m.Pos[0], m.Pos[1], m.Pos[2] = boids.Pos[0][row], boids.Pos[1][row], 0
	m.Vel[0], m.Vel[1], m.Vel[2] = boids.Vel[0][row], boids.Vel[1][row], 0
	if boids.Dims == 3 {
		m.Pos[2], m.Vel[2] = boids.Pos[2][row], boids.Vel[2][row]
	}
}

// addPeriodicImages makes an image of each boid that can be seen across an edge that wraps.
func (c *cells) addPeriodicImages(job *Job) {
	space := &job.Walls.Space
	c.images = c.images[:0]
	if !space.Wraps() {
		return
	}
	inner := space.Box.Grow(-job.Sight)
	for row := range job.Boids.Len() {
		p := job.Boids.Pos.At(row)
		if inner.Contains(p) {
			continue
		}
		var lo, hi [3]float64
		for axis, edge := range space.Edges {
			if edge == collide.Wrap && p.Axis(axis) > inner.Max.Axis(axis) {
				lo[axis] = -1
			}
			if edge == collide.Wrap && p.Axis(axis) < inner.Min.Axis(axis) {
				hi[axis] = 1
			}
		}
		for shift := range collide.Images(space.Period, lo, hi) {
			image := particles.Grow(&c.images)
			image.read(job.Boids, row)
			image.Pos = p.Add(shift).Floats()
			image.image = true
		}
	}
}

// measure lays out a table for n boids.
func (c *cells) measure(job *Job, n int) {
	size := max(1<<bits.Len(uint(n)), fewestSlots)
	c.perUnit = 1 / (job.Sight * kernel.TouchScale)
	c.mask = uint32(size - 1)
	c.first = particles.Resize(c.first, size+2)
	c.firstVisible = particles.Resize(c.firstVisible, size+1)
	// Multiples of the golden ratio fall as evenly as any can, and so do pairs of those of the plastic ratio and its square.
	shares := [2]float64{1 / math.Phi, 0}
	if job.Boids.Dims == 3 {
		const plastic = 1.324717957244746
		shares = [2]float64{1 / plastic, 1 / (plastic * plastic)}
	}
	c.stride = [3]uint32{1, uint32(shares[0] * float64(size)), uint32(shares[1] * float64(size))}
	c.around = c.around[:0]
	for z := 2 - job.Boids.Dims; z <= job.Boids.Dims-2; z++ {
		for y := -1; y <= 1; y++ {
			c.around = append(c.around, uint32(y)*c.stride[1]+uint32(z)*c.stride[2])
		}
	}
}

// key returns one axis's part of a slot.
func (c *cells) key(axis int, x float32) uint32 {
	return uint32(int64(fmath.Clamp(float64(float64(x)*c.perUnit), -farthest, farthest)+farthest)) * c.stride[axis]
}

func (c *cells) chooseVisible(seed uint64) {
	c.visible = particles.Resize(c.visible, len(c.members))
	var n int32
	for slot := range c.mask + 1 {
		c.firstVisible[slot] = n
		if members := c.members[c.first[slot]:c.first[slot+1]]; len(members) > mostVisible {
			listSample(c.visible[n:], members, seed)
			n += mostVisible
		} else if len(members) > 0 {
			listAll(c.visible[n:], members)
			n += int32(len(members))
		}
	}
	c.firstVisible[c.mask+1] = n
}

// listAll lists a few members in order of id. Counting those before each takes no branch.
func listAll(visible []kernel.Boid, members []member) {
	const indexBits = 5 // which tell a boid from its images
	for i := range members {
		own, rank := members[i].id<<indexBits|uint64(i), uint64(0)
		for k := range members {
			_, before := bits.Sub64(members[k].id<<indexBits|uint64(k), own, 0)
			rank += before
		}
		visible[rank] = members[i].Boid
	}
}

// listSample lists the members that have the lowest hashes, in that order.
func listSample(visible []kernel.Boid, members []member, seed uint64) {
	type ticket struct {
		lot    uint64
		holder int
	}
	var drawn [mostVisible + 1]ticket
	for k := range members {
		lot := fmath.Mix(members[k].id ^ seed)
		i := min(k, mostVisible)
		for ; i > 0 && drawn[i-1].lot > lot; i-- {
			drawn[i] = drawn[i-1]
		}
		drawn[i] = ticket{lot, k}
	}
	for i, t := range drawn[:mostVisible] {
		visible[i] = members[t.holder].Boid
		visible[i].Weight = float32(len(members)) / mostVisible
	}
}

// runsRound appends the runs of visible boids in and round the slots from first to last, each once.
func (c *cells) runsRound(runs []kernel.Run, first, last uint32) []kernel.Run {
	add := func(from, to uint32) {
		if run := (kernel.Run{From: c.firstVisible[from], To: c.firstVisible[to+1]}); run.From < run.To {
			runs = append(runs, run)
		}
	}
	for _, way := range c.around {
		if from, to := (first+way-1)&c.mask, (last+way+1)&c.mask; from < to {
			add(from, to)
		} else {
			add(from, c.mask)
			add(0, to)
		}
	}
	return runs
}
