package liquid

import (
	"github.com/mote-engine/mote/internal/fmath"
)

// The pressure keeps momentum on the grid, but the grid's masses are not quite the drops', and blending velocities
// slows a spin. Against a wall that cannot be told from the wall's own push. Liquid that touches no wall
// must keep both its momentum and its angular momentum, so each such island gets back what it has lost, as a rigid motion.

// islands are the sets of tiles that touch, hold liquid, and have no wall.
type islands struct {
	// leaders is a union-find over tiles.
	leaders []int32
	// ofTile and ofCell give the island, counting from 1, or 0 for none.
	ofTile, ofCell []int32
	all            []island
	// chunks lists those that have drops in any.
	chunks []*chunk
}

// An island's sums are in grid units, about its origin.
type island struct {
	origin Vec
	// lost and angularLost are what the drops and the bodies had before the substep, less what they have after it.
	lost, angularLost Vec
	mass              float64
	moment            Vec
	inertia           fmath.Matrix
	// walled is whether one of its drops has met a wall after all.
	walled bool
	// velocity and spin are the motion that it gets back.
	velocity, spin Vec
}

func (is *islands) leader(tile int32) int32 {
	for is.leaders[tile] != tile {
		is.leaders[tile] = is.leaders[is.leaders[tile]]
		tile = is.leaders[tile]
	}
	return tile
}

// findIslands numbers the islands, and reports whether there are any.
func (s *Solver) findIslands() bool {
	g, is := &s.grid, &s.islands
	is.all = resize(is.all, 0)
	is.leaders = resize(is.leaders, len(g.tiles))
	is.ofTile = resize(is.ofTile, len(g.tiles))
	is.ofCell = resize(is.ofCell, len(g.cells))
	for i := range is.leaders {
		is.leaders[i] = int32(i)
	}
	// Tile 0 leads all that touch a wall.
	join := func(a, b int32) {
		a, b = is.leader(a), is.leader(b)
		is.leaders[max(a, b)] = min(a, b)
	}
	for i := int32(1); i < int32(len(g.tiles)); i++ {
		t := &g.tiles[i]
		if t.walls != nil && t.walls.walled&t.cells != 0 {
			join(i, 0)
		}
		for axis := range s.dims {
			if next := &g.tiles[t.next[axis][1]]; t.cells&g.edge(t, axis, 1) != 0 && next.cells&g.edge(next, axis, 0) != 0 {
				join(i, t.next[axis][1])
			}
		}
	}
	// A body passes momentum between all the liquid that it touches.
	for _, b := range s.bodies.cutting {
		for _, f := range b.facets {
			join(g.tileOf(f.cell), g.tileOf(b.facets[0].cell))
		}
	}
	clear(is.ofTile)
	for i := range g.tiles {
		if leader := is.leader(int32(i)); leader != 0 && g.tiles[i].liquid != 0 && is.ofTile[leader] == 0 {
			is.all = append(is.all, island{origin: g.Point(g.tiles[i].origin.Vec())})
			is.ofTile[leader] = int32(len(is.all))
		}
	}
	if len(is.all) == 0 {
		return false
	}
	is.ofCell[0] = 0
	for i := range g.tiles {
		t := &g.tiles[i]
		is.ofTile[i] = is.ofTile[is.leader(int32(i))]
		for cell := t.first; cell < t.end; cell++ {
			is.ofCell[cell] = is.ofTile[i]
		}
	}
	return true
}

// ofBody returns the island that a body is in, counting from 1, or 0.
func (is *islands) ofBody(b *body) int32 {
	if len(b.patches) > 0 {
		return is.ofCell[b.patches[0].cell]
	}
	if len(b.facets) > 0 {
		return is.ofCell[b.facets[0].cell]
	}
	return 0
}

// eachIslander visits the drops that are in islands, with their offsets from their islands' origins.
func (s *Solver) eachIslander(visit func(i *island, c *chunk, row int, offset Vec)) {
	is, perSide := &s.islands, 1/s.grid.Side
	for _, c := range is.chunks {
		for row, home := range c.Home[:len(c.id)] {
			if number := is.ofCell[s.grid.corners[home]]; number != 0 {
				i := &is.all[number-1]
				visit(i, c, row, c.positions().At(row).Sub(i.origin).Scale(perSide))
			}
		}
	}
}

func (i *island) lose(offset, momentum Vec) {
	i.lost = i.lost.Add(momentum)
	i.angularLost = i.angularLost.Add(offset.Cross(momentum))
}

// weighIslands sums the islands' momenta, as the forces have left them.
func (s *Solver) weighIslands() {
	is := &s.islands
	is.chunks = resize(is.chunks, len(s.chunks))[:0]
	if !s.findIslands() {
		return
	}
	for _, c := range s.chunks {
		for _, v := range c.visited() {
			if is.ofTile[v.tile] != 0 {
				is.chunks = append(is.chunks, c)
				break
			}
		}
	}
	s.eachIslander(func(i *island, c *chunk, row int, offset Vec) {
		i.lose(offset, c.forcedVelocity(row).Scale(float64(c.Mass[row])/s.speed))
	})
}

// keepMomentum gives the islands back what they have lost.
func (s *Solver) keepMomentum() {
	is := &s.islands
	if len(is.chunks) == 0 {
		return
	}
	s.eachIslander(func(i *island, c *chunk, row int, offset Vec) {
		mass := float64(c.Mass[row])
		i.lose(offset, c.velocities().At(row).Scale(-mass/s.speed))
		i.mass += mass
		i.moment = i.moment.AddScaled(offset, mass)
		i.inertia.AddPoint(offset, mass)
	})
	for k := range s.bodies.all {
		if b := &s.bodies.all[k]; is.ofBody(b) != 0 {
			i := &is.all[is.ofBody(b)-1]
			i.lose(b.p.Sub(i.origin).Scale(1/s.grid.Side).Sub(b.v), b.impulse.Neg())
			i.angularLost = i.angularLost.Sub(b.angularImpulse)
		}
	}
	for _, c := range is.chunks {
		for _, cell := range c.slides {
			if number := is.ofCell[cell]; number != 0 {
				is.all[number-1].walled = true
			}
		}
	}
	for k := range is.all {
		is.all[k].findMotion(!s.grid.Wraps())
	}
	s.eachIslander(func(i *island, c *chunk, row int, offset Vec) {
		if v := c.velocities().At(row).AddScaled(i.velocity.Add(i.spin.Cross(offset)), s.speed); v.InRange() {
			c.velocities().Set(row, v)
		}
	})
}

// findMotion finds the rigid motion that has the momentum which the island lost. Where space wraps, there is no angular momentum to keep.
func (i *island) findMotion(turns bool) {
	if i.walled || !(i.mass > 0) {
		return
	}
	i.velocity = i.lost.Scale(1 / i.mass)
	if !turns {
		return
	}
	center := i.moment.Scale(1 / i.mass)
	i.inertia.AddPoint(center, -i.mass)
	// Each drop is a cube half a cell wide, so that even a line of them has inertia about its own axis.
	const dropGyration = 1.0 / 24
	for axis, own := range fmath.Diagonal(i.mass * dropGyration) {
		i.inertia[axis] = i.inertia[axis].Add(own)
	}
	turning := i.inertia.Inverse()
	i.spin = turning.Apply(i.angularLost.Sub(center.Cross(i.lost)))
	i.velocity = i.velocity.Sub(i.spin.Cross(center))
}
