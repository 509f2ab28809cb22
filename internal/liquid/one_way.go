package liquid

import (
	"math"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/liquid/lattice"
)

// valves serves one-way walls. The grid has one pressure, which knows no direction, so such a wall is a check valve: it cuts
// the elements where liquid lies on its front, and is absent from the others. Liquid behind a closed one seeps through.
type valves struct {
	// closed holds those elements in this substep, and before those of the last.
	closed, before lattice.Index
	isClosed       func(coord) bool
	// near is whether any drop may be near a one-way wall.
	near bool
}

// closeValves finds the closed elements, and has the walls forgotten where that has changed.
func (s *Solver) closeValves() {
	v := &s.walls.valves
	busy := s.in.Walls.OneWayBounds().Grow(float64(seepReach * s.grid.Side))
	if busy.Size().X < 0 && v.isClosed == nil {
		return
	}
	if v.isClosed == nil {
		v.closed.Reset(0)
		v.isClosed = func(at coord) bool { return v.closed.Find(at) != 0 }
	}
	v.closed, v.before = v.before, v.closed
	v.closed.Reset(0)
	for _, c := range s.chunks {
		for i := range c.id {
			if p := c.positions().At(i); c.Home[i] != 0 && busy.Contains(p) {
				s.closeUnder(c.liquid, p, c.velocities().At(i))
			}
		}
	}
	v.near = len(v.closed.Coords) > 1
	changed := fmath.EmptyBox()
	for _, pair := range [...][2]*lattice.Index{{&v.closed, &v.before}, {&v.before, &v.closed}} {
		for _, at := range pair[0].Coords[1:] {
			if pair[1].Find(at) == 0 {
				changed = changed.Include(s.grid.Point(at.Vec()))
			}
		}
	}
	s.ForgetWalls(changed.Grow(s.grid.Size.Len()))
}

// closeUnder closes the elements round the foot of a drop on each one-way wall near it, unless it is leaving
// fast enough to rise an eighth of a cell: then it has just come through.
func (s *Solver) closeUnder(l *Liquid, p, velocity Vec) {
	g := &s.grid
	leaving := float64(math.Sqrt(float64(s.weight)) * s.speed / 2)
	s.wallsOf(l).Within(p, seepReach*g.Side, func(wall *collide.Piece, gap float64, normal Vec) bool {
		if !wall.IsOneWay() {
			return true
		}
		relative := velocity
		if wall.Moves() {
			rates := wall.Rates(s.now())
			relative = velocity.Sub(rates.VelocityAt(p))
		}
		if relative.Dot(normal) > leaving {
			return true
		}
		foot := s.elementAt(p.AddScaled(normal, -gap))
		for k := range 9 + 18*(s.dims-2) {
			offset := coord{X: int32(k%3 - 1), Y: int32(k/3%3 - 1), Z: int32((k/9 - 1) * (s.dims - 2))}
			s.walls.valves.closed.Add(g.Wrapped(foot.Add(offset)))
		}
		return true
	})
}

// seepThroughValve moves a drop that is behind a closed one-way wall, or in it, toward its front.
func (s *Solver) seepThroughValve(d *drop) {
	walls := s.wallsOf(d.liquid)
	walls.BothSides = true
	walls.Within(d.p, seepReach*s.grid.Side, func(wall *collide.Piece, gap float64, normal Vec) bool {
		if gap < 0 { // It is inside a solid, whose surface is a thin wall to the grid.
			gap, normal = -gap, normal.Neg()
		}
		if !wall.IsBehind(normal, s.now()) || !s.walls.valves.isClosed(s.elementAt(d.p.AddScaled(normal, -gap))) {
			return true
		}
		s.seepThrough(d, d.p.AddScaled(normal, -gap), normal)
		return false
	})
}
