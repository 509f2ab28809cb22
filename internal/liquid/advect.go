package liquid

import (
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/geom"
	"github.com/mote-engine/mote/internal/store"
)

const (
	// smoothing is the share of a drop's velocity that the grid's replaces in a step. The
	// rest keeps its own, plus the change; with none replaced, drops would seethe.
	smoothing = 0.1
	// maxSlides is how many walls one move slides along before it stops short.
	maxSlides = 6
	// loggedHits is how many of a drop's hits are listed in a step.
	loggedHits = 4
)

// advect gives a chunk's drops the grid's changes, and moves them.
func (s *Solver) advect(piece int) {
	c, g := &s.chunks[piece], &s.grid
	columns, pressures := s.in.Liquids[c.liquid].Store, s.system.solutions[0].x
	blend := smoothing / float64(s.substeps)
	for i := range c.rows {
		d := &s.drops[c.from+i]
		n, move, radius := &g.nodes[d.node], d.v.Scale(s.h), float64(columns.Radius[d.row])
		if d.pressure = 0; d.visible != 0 {
			var velocity, change, shift Vec
			velocity.X, change.X, shift.X = s.sample(d, n, 0)
			velocity.Y, change.Y, shift.Y = s.sample(d, n, 1)
			if s.dims == 3 {
				velocity.Z, change.Z, shift.Z = s.sample(d, n, 2)
			}
			d.v = d.v.AddScaled(velocity.Scale(s.speed).Sub(d.v), blend).AddScaled(change, s.speed)
			var fill float32
			for corner, weight := range d.weights[:1<<s.dims] {
				cell := &g.cells[n.corners[corner]]
				d.pressure, fill = d.pressure+float32(weight*pressures[cell.unknown]), fill+float32(weight*cell.fill)
			}
			if len(s.in.Liquids) > 1 {
				shift = shift.Add(s.unmix(d, n, change))
			}
			if s.tense && fill < fringe {
				shift = shift.Add(s.gather(d, n, fill))
			}
			move = velocity.Add(change).Add(shift).Scale(g.cell)
			if fill > heaped {
				random := fmath.NewRand(columns.ID[d.row], s.in.Step*mostSubsteps+uint64(s.substep))
				move = move.AddScaled(random.Direction(s.dims), radius*float64(min(fill-heaped, 1)))
			}
		}
		if len(s.floats.balls) > 0 {
			move = s.avoidBalls(d, n, move, radius)
		}
		if s.in.Walls.QuietWithin(d.p, move.Abs().Add(fmath.Splat(radius))) {
			d.p = d.p.Add(move)
		} else if inRange(move) {
			s.slide(c, d, move, radius)
		}
	}
}

// sample returns the faces' values at a drop, along one axis.
func (s *Solver) sample(d *drop, n *node, axis int) (velocity, change, shift float64) {
	flows, bit := s.flows[axis], uint8(1)<<axis
	end, through := d.column(axis)
	var v, c, m float32
	for _, first := range rowCorners[axis][:1<<(s.dims-1)] {
		cell, lower, upper := d.faces(n, first, bit, end, through)
		lo, hi := &flows[cell][0], &flows[cell][1]
		v += float32(lower*lo.velocity) + float32(upper*hi.velocity)
		c += float32(lower*lo.change) + float32(upper*hi.change)
		m += float32(lower*lo.shift) + float32(upper*hi.shift)
	}
	return float64(v), float64(c), float64(m)
}

// slide moves a drop, sweeping it against the walls. Whatever the grid says, it crosses none.
func (s *Solver) slide(c *chunk, d *drop, move Vec, radius float64) {
	path, left := geom.Path{P: d.p, V: move.Scale(1 / s.h)}, s.h
	l := &s.in.Liquids[c.liquid]
	walls := s.in.Walls.At(l.Material, s.now())
	var carrier *geom.Piece
	for range maxSlides {
		contact := walls.Sweep(&path, radius, left)
		if contact.Time == geom.Never {
			d.p = path.At(left)
			return
		}
		path.Advance(contact.Time)
		left, walls.Time = left-contact.Time, walls.Time+contact.Time
		if contact.Piece.Wraps() {
			contact.Piece.Carry(&path)
			continue
		}
		touch := walls.Touch(contact.Piece, &path, radius)
		normal, speed := touch.Normal, touch.Velocity.Sub(d.v).Dot(touch.Normal)
		// A drop that arrives from further than its own size, and faster than its weight makes it, hits.
		if speed*s.in.Rules.Step > radius && speed > 2*float64(s.weight)*s.speed*float64(s.substeps) {
			s.logHit(c, d, contact.Piece, path.P.AddScaled(normal, -radius), normal, speed, walls.Time)
		}
		path.V, d.v = geom.Flatten(path.V.Sub(touch.Velocity), normal).Add(touch.Velocity), d.v.AddScaled(normal, max(speed, 0))
		contact.Piece.Push(&c.log, normal.Scale(-max(speed, 0)), float64(l.Store.Mass[d.row]))
		if contact.Piece.Moves() {
			carrier = contact.Piece
		}
	}
	if d.p = path.P; carrier != nil {
		d.p, _ = walls.Ride(carrier, d.p, radius, left)
	}
}

func (s *Solver) logHit(c *chunk, d *drop, wall *geom.Piece, point, normal Vec, speed, time float64) {
	if c.log.WallHits++; d.hits >= loggedHits {
		return
	}
	d.hits++
	columns, hit := s.in.Liquids[c.liquid].Store, store.Grow(&c.log.Hits)
	hit.Time, hit.A, hit.B, hit.Wall = time, columns.ID[d.row], wall.Collider, true
	hit.MaterialA, hit.Point, hit.Normal, hit.Speed = columns.Material[d.row], point, normal, speed
	hit.Impulse = hit.Speed * float64(columns.Mass[d.row])
}
