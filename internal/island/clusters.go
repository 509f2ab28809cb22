// Package island finds the groups of particles that are near one another.
// It works on clusters, which are the boxes round the particles in each cell of a coarse grid.
package island

import (
	"math"
	"math/bits"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/particles"
)

// Clusters gathers particles by the cells that their centres are in. Clusters are numbered as they first appear.
type Clusters struct {
	// Boxes holds the box round the particles of each cluster.
	Boxes []fmath.Box
	// Tree is over those, once Connect has built it.
	Tree collide.BoxTree

	perSide float64
	cells   []cell
	// slots is a hash table with linear probing, of clusters' numbers from 1.
	slots []int32
	// parents is a disjoint-set forest, in which each root is the first cluster of its island.
	parents []int32
}

type cell [3]int64

// Reset starts afresh, with cells of some side, for at most so many particles.
func (c *Clusters) Reset(side float64, most int) {
	c.Boxes = c.Boxes[:0]
	c.cells = c.cells[:0]
	c.perSide = 1 / side
	c.slots = particles.Resize(c.slots, 2<<bits.Len(uint(most)))
	clear(c.slots)
}

// Add includes a particle that reaches some way from its centre, and returns the number of its cluster.
func (c *Clusters) Add(center fmath.Vec, reach float64) int {
	const far = 1 << 60 // Past this, platforms would convert differently.
	along := func(x float64) int64 { return int64(math.Floor(fmath.Clamp(x*c.perSide, -far, far))) }
	at := cell{along(center.X), along(center.Y), along(center.Z)}
	box := fmath.Box{Min: center, Max: center}.Grow(reach)
	for hash := fmath.Mix(uint64(at[0] + at[1]<<21 + at[2]<<42)); ; hash++ {
		slot := &c.slots[hash&uint64(len(c.slots)-1)]
		if *slot == 0 {
			c.cells = append(c.cells, at)
			c.Boxes = append(c.Boxes, box)
			*slot = int32(len(c.cells))
			return len(c.cells) - 1
		}
		if number := int(*slot - 1); c.cells[number] == at {
			c.Boxes[number] = c.Boxes[number].Union(box)
			return number
		}
	}
}

// AddBox adds a cluster of its own, which no particle joins, and returns its number.
func (c *Clusters) AddBox(box fmath.Box) int {
	c.cells = append(c.cells, cell{})
	c.Boxes = append(c.Boxes, box)
	return len(c.Boxes) - 1
}

// Connect joins each of the wanted clusters to all that it overlaps, in a space of some period.
func (c *Clusters) Connect(period fmath.Vec, wanted func(cluster int) bool) {
	c.Tree.Build(c.Boxes)
	c.parents = particles.Resize(c.parents, len(c.Boxes))
	for i := range c.parents {
		c.parents[i] = int32(i)
	}
	for i := range c.Boxes {
		if !wanted(i) {
			continue
		}
		c.Tree.Search(&c.Boxes[i], period, func(j int) bool {
			c.Join(i, j)
			return true
		})
	}
}

// Join joins two clusters, after Connect.
func (c *Clusters) Join(i, j int) {
	a := c.Root(i)
	b := c.Root(j)
	c.parents[max(a, b)] = int32(min(a, b))
}

// Root returns the first of the clusters that Connect has joined to one.
func (c *Clusters) Root(cluster int) int {
	for int(c.parents[cluster]) != cluster {
		c.parents[cluster] = c.parents[c.parents[cluster]] // This is path halving.
		cluster = int(c.parents[cluster])
	}
	return cluster
}
