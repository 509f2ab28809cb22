package liquid

import (
	"math/bits"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/geom"
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/store"
)

const (
	// maxSlides is how many walls one move slides along before it stops short.
	maxSlides = 6
	// loggedHits is how many of a drop's hits are listed in a step.
	loggedHits = 4
)

// A drop is one that is being moved with care.
type drop struct {
	*chunk
	row     int
	p, v    Vec
	move    Vec
	size    float64 // its radius
	corners []int32
}

// advect gives a chunk's drops the grid's changes, and moves them. The kernel leaves those near anything unusual.
func (s *Solver) advect(w *worker, piece int) {
	c, job := s.chunks[piece], &w.carry
	job.Motion, job.Pressure, job.Drops = c.Motion, c.pressure, &c.Drops
	job.Corners, job.Flows, job.Keep, job.Fence = s.grid.corners, s.flows, 1-s.flowUnits.blend, s.fence
	prefetch(s, c, s.flows)
	s.Kernels.Carry(job)
	for group, stopped := range job.Stopped {
		for ; stopped != 0; stopped &= stopped - 1 {
			s.advectWithCare(c, job, group*kernel.Lanes+bits.TrailingZeros8(stopped))
		}
	}
}

func (s *Solver) advectWithCare(c *chunk, job *kernel.CarryJob, row int) {
	var d drop
	var pressure float32
	d.chunk, d.row, d.p, d.size, d.corners = c, row, c.position(row), float64(c.radius[row]), s.grid.cornersOf(c.Home[row])
	if c.Home[row] == 0 { // it is alone
		if d.v = (Vec{X: float64(c.Velocity[0][row]), Y: float64(c.Velocity[1][row])}); s.dims == 3 {
			d.v.Z = float64(c.Velocity[2][row])
		}
		d.move = d.v.Scale(s.h)
	} else if d.v, d.move, pressure = job.Sample(row); s.isMarked(&d) {
		s.cohere(&d)
		s.avoidBalls(&d)
	}
	end, start := d.p.Add(d.move), d.p
	if d.move.InRange() && !s.in.Walls.Misses(start, end, fmath.Splat(d.size), nil) {
		if s.slide(&d); d.p.InRange() {
			end = s.in.Walls.Of(c.liquid.Material).Settle(d.p, start, d.size)
		}
	}
	if !end.InRange() || !d.v.InRange() {
		c.diverged = append(c.diverged, c.id[row])
		return
	}
	(*store.Vectors)(&c.Pos).Set(row, end)
	(*store.Vectors)(&c.Vel).Set(row, d.v)
	c.pressure[row] = pressure
}

// isMarked reports whether any of a drop's cells asked for care.
func (s *Solver) isMarked(d *drop) bool {
	for _, i := range d.corners {
		if s.flows[i].Reach == noReach {
			return true
		}
	}
	return false
}

// slide moves a drop, sweeping it against the walls. Whatever the grid says, it crosses none.
func (s *Solver) slide(d *drop) {
	path, left, radius := geom.Path{P: d.p, V: d.move.Scale(1 / s.h)}, s.h, d.size
	walls := s.in.Walls.At(d.liquid.Material, s.now())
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
			d.logHit(contact.Piece, path.P.AddScaled(normal, -radius), normal, speed, walls.Time)
		}
		path.V, d.v = geom.Flatten(path.V.Sub(touch.Velocity), normal).Add(touch.Velocity), d.v.AddScaled(normal, max(speed, 0))
		contact.Piece.Push(&d.log, normal.Scale(-max(speed, 0)), float64(d.mass[d.row]))
		if contact.Piece.Moves() {
			carrier = contact.Piece
		}
	}
	if d.p = path.P; carrier != nil {
		d.p, _ = walls.Ride(carrier, d.p, radius, left)
	}
}

func (d *drop) logHit(wall *geom.Piece, point, normal Vec, speed, time float64) {
	if d.log.WallHits++; d.hits[d.row] >= loggedHits {
		return
	}
	d.hits[d.row]++
	hit := store.Grow(&d.log.Hits)
	hit.Time, hit.A, hit.B, hit.Wall = time, d.id[d.row], wall.Collider, true
	hit.MaterialA, hit.Point, hit.Normal, hit.Speed = d.liquid.Material, point, normal, speed
	hit.Impulse = hit.Speed * float64(d.mass[d.row])
}
