package liquid

import (
	"math/bits"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/particles"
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
	row      int
	p, v     Vec
	move     Vec
	size     float64 // its radius
	pressure float32
	corners  []int32
	// bodies lists those that it is swept against.
	bodies []*body
	// immersed is whether its own cell holds liquid.
	immersed bool
	// stopper is the last body in its way that cuts no cells, or nil. Stopped is the part of its move that this took.
	stopper *body
	stopped Vec
}

// moveDrops gives the drops the grid's changes, and moves them.
func (s *Solver) moveDrops() {
	s.limitReach()
	s.run((*Solver).advect, len(s.chunks))
	s.stopDropsAtBodies()
}

// advect moves a chunk's drops. The kernel leaves those near anything unusual.
func (s *Solver) advect(w *worker, piece int) {
	c, job := s.chunks[piece], &w.carry
	c.touches = particles.Resize(c.touches, 0)
	c.neighbours = c.neighbours[:0]
	c.slides = resize(c.slides, 0)
	job.Motion = c.Motion
	job.Pressure = c.pressure
	job.Drops = &c.Drops
	job.Corners = s.grid.corners
	job.Flows = s.flows
	job.Keep = 1 - s.blend
	job.Fence = s.fence
	s.findNearBodies(c)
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
	d.chunk = c
	d.row = row
	d.p = c.positions().At(row)
	d.size = float64(c.radius[row])
	d.corners = s.grid.cornersOf(c.Home[row])
	if c.Home[row] == 0 {
		// It is too far or too fast for the grid, and flies alone.
		d.v = c.forcedVelocity(row)
		d.move = d.v.Scale(s.h)
	} else {
		d.v, d.move, d.pressure = job.Sample(row)
		d.immersed = s.grid.cells[s.grid.corners[c.Home[row]]].liquid
		if s.isMarked(&d) {
			s.cohere(&d)
			s.avoidBodies(&d)
		}
		s.jostle(&d)
		s.keepAwake(&d)
		if s.walls.fixed.Choose != nil {
			s.seep(&d)
		}
		if s.walls.valves.near {
			s.seepThroughValve(&d)
		}
	}
	near := s.slideOnBodies(&d)
	start, end := d.p, d.p.Add(d.move)
	if d.move.InRange() && !s.in.Walls.Misses(start, end, fmath.Splat(d.size), nil) {
		s.slide(&d)
		if d.p.InRange() {
			end = s.in.Walls.Of(c.liquid.Material).RoundPosition(d.p, start, d.size)
		}
	}
	if near && end.InRange() {
		end = s.seepPast(&d, start, end)
		end = s.squeezeOut(&d, start, end, s.now()+s.h)
	}
	if !end.InRange() || !d.v.InRange() {
		c.diverged = append(c.diverged, c.id[row])
		return
	}
	c.positions().Set(row, end)
	c.velocities().Set(row, d.v)
	c.pressure[row] = d.pressure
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
	slide := collide.Slide{
		Path: collide.Path{P: d.p, V: d.move.Scale(1 / s.h)}, Walls: s.wallsOf(d.liquid),
		Radius: d.size, Left: s.h, Contacts: maxSlides,
	}
	for slide.Next() {
		if d.pressure > 0 {
			slide.V = slide.V.Add(s.deflect(d, &slide.Touch, slide.P))
		}
		followCurve(&slide)
		s.stopAtWall(d, slide.Piece, &slide.Touch, slide.P, slide.Walls.Time)
	}
	d.p = slide.End()
	if slide.Arrived {
		return
	}
	// It is wedged. It must not keep a velocity that it cannot move at, or its weight would add to that for ever.
	d.v = Vec{}
	if slide.Carrier != nil {
		rates := slide.Carrier.Rates(slide.Walls.Time)
		d.v = rates.VelocityAt(slide.P)
	}
}

// deflect returns the velocity that a drop at p moves off at when the flow presses it against a wall. Its own velocity stays as it is.
//
// Drops that all stopped there would lie in one plane, or at one point in a corner, and the grid could never part
// them again, so it rebounds. And the flow may be making for a hole much smaller than a cell, which the drop must be led to.
func (s *Solver) deflect(d *drop, touch *collide.Touch, p Vec) Vec {
	g := &s.grid
	most := d.size / s.h
	rebound := touch.Normal.Scale(min(touch.Speed, most))
	o := &g.openings[g.cells[g.corners[d.Home[d.row]]].opening]
	if o.cut == nil || !o.cut.HasThroat {
		return rebound
	}
	point := s.offsetFrom(o.at, p).vec()
	way, found := o.cut.ThroatNear(o.region, point, s.dims)
	if !found {
		return rebound
	}
	if way.Dot(touch.Normal) > 0 {
		return Vec{} // It is in the passage already.
	}
	way = way.AddScaled(touch.Normal, -way.Dot(touch.Normal)).Scale(s.speed)
	return collide.Limited(way, leadGain*touch.Speed)
}

// leadGain is how much faster than it closes on a wall a drop may be led along it.
const leadGain = 3

// randomFor returns random numbers that depend only on a drop and the substep.
func (s *Solver) randomFor(d *drop) fmath.Rand {
	return fmath.NewRand(d.id[d.row], s.in.Step*mostSubsteps+uint64(s.substep))
}

// followCurve bends the rest of a slide into a chord of its last wall, if that is hollow.
// A hollow wall curves in front of its tangent, so a slide along that would meet it again at once.
func followCurve(slide *collide.Slide) {
	speed := slide.V.Sub(slide.Touch.Velocity).Len()
	if !(speed*slide.Left > 0) {
		return
	}
	// The probe goes no further than a radius, so it stays on the drop's side of a thin wall.
	probe := min(slide.Left, slide.Radius/speed)
	gap, _ := slide.Piece.GapAt(slide.At(probe), slide.Walls.Time+probe)
	if sunk := slide.Radius - gap; sunk > 0 {
		const spare = 1.1
		slide.V = slide.V.AddScaled(slide.Touch.Normal, min(spare*sunk*slide.Left/(probe*probe), speed))
	}
}

// stopAtWall takes away the speed at which a drop at p closes on a wall that it touches.
func (s *Solver) stopAtWall(d *drop, wall *collide.Piece, touch *collide.Touch, p Vec, time float64) {
	speed := touch.Velocity.Sub(d.v).Dot(touch.Normal)
	if speed <= 0 {
		return
	}
	// A drop that arrives from further than its own size, and faster than its weight makes it, hits.
	if speed*s.in.Seconds > d.size && speed > 2*float64(s.weight)*s.speed*float64(s.substeps) {
		d.logHit(wall, p.AddScaled(touch.Normal, -d.size), touch.Normal, speed, time)
	}
	d.v = d.v.AddScaled(touch.Normal, speed)
	wall.LogImpulse(&d.log, touch.Normal.Scale(-speed), float64(d.mass[d.row]), p, time)
	d.slides = append(d.slides, d.corners[0])
}

func (d *drop) logHit(wall *collide.Piece, point, normal Vec, speed, time float64) {
	d.log.WallHits++
	if d.hits[d.row] >= loggedHits {
		return
	}
	d.hits[d.row]++
	hit := particles.Grow(&d.log.Hits)
	hit.Time = time
	hit.A = d.id[d.row]
	hit.B = wall.Collider
	hit.Wall = true
	hit.MaterialA = d.liquid.Material
	hit.Point = point
	hit.Normal = normal
	hit.Speed = speed
	hit.Impulse = speed * float64(d.mass[d.row])
}
