package liquid

import (
	"slices"

	"github.com/mote-engine/mote/internal/particles"
)

// The grid keeps liquid out of a body only on average, so the drops that still stray in are stopped at its surface.

// clearance, in a drop's radii, is how far its centre stays from a body.
const clearance = 0.5

// avoidBodies amends a drop's move, so that it ends outside the body beside it.
// One that is in the wedge between two, or between one and a wall, is let through, as water would pass there.
func (s *Solver) avoidBodies(d *drop) {
	g := &s.grid
	var met touch
	var depth float64
	var tried [16]int32
	count := 0
	for _, corner := range d.corners {
		for _, number := range g.openings[g.cells[corner].opening].bodies {
			if number == 0 || slices.Contains(tried[:count], number) {
				continue
			}
			tried[count] = number
			count++
			b := &s.bodies.all[number-1]
			offset := s.in.Walls.Space.Nearest(d.p.Add(d.move).Sub(b.p))
			distance, normal := b.distance(offset)
			if sunk := float64(clearance*d.size) - distance; sunk > 0 && depth > 0 {
				return
			} else if sunk > 0 {
				depth = sunk
				met = touch{int32(d.row), number - 1, normal, offset.Scale(1 / g.Side)}
			}
		}
	}
	if depth == 0 {
		return
	}
	move := d.move.AddScaled(met.normal, min(depth, mostTravel*g.Side))
	walls := s.wallsOf(d.liquid)
	walls.Time += s.h
	if depth < 2*d.size && walls.Near(d.p.Add(move), d.size, 0) {
		return
	}
	d.move = move
	*particles.Grow(&d.touches) = met
}
