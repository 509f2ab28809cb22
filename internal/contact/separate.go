package contact

import "github.com/mote-engine/mote/internal/store"

const (
	// partingShare of a link's smaller radius is how much of its allowance goes in one step.
	partingShare = 0.25
	// partingPasses spread that movement through the neighbours.
	partingPasses = 4
	// settledShare of the radius is the overlap that is not worth parting. It is
	// well within what the sweep tolerates.
	settledShare = 0x1p-12
	// touchShare of the radius is the gap within which balls are shown as touching.
	touchShare = 0x1p-9
)

// separate works off the overlap that links began with. It moves bodies and
// leaves their velocities alone, so that it adds no energy of motion.
func (s *Solver) separate() {
	s.measure()
	pending := false
	for i := range s.links {
		l := &s.links[i]
		a, b := &s.bodies[l.a], &s.bodies[l.b]
		l.allowance = min(l.allowance, max(0, -l.gap))
		radius := min(a.radius, b.radius)
		if l.wall == nil && l.gap < radius*touchShare {
			a.touched, b.touched = true, true
		}
		if l.allowance > radius*settledShare {
			pending, a.loaded, b.loaded = true, true, true
		}
	}
	if !pending {
		return
	}
	f := &s.finder
	f.gaps, f.places = store.Resize(f.gaps, len(s.links)), store.Resize(f.places, len(s.bodies))
	for i := range s.links {
		f.gaps[i] = s.links[i].gap
	}
	for i := range s.bodies {
		f.places[i] = s.bodies[i].p
	}
	for range partingPasses {
		for i := range s.links {
			s.part(&s.links[i], f.gaps[i])
		}
	}
	for i := range s.bodies {
		b := &s.bodies[i]
		direction, length := b.p.Sub(f.places[i]).Unit()
		b.p = f.places[i]
		s.displace(b, direction.Scale(min(length, b.radius)))
	}
	// Whatever overlap this moved from one link to another is an allowance there too.
	s.measure()
	for i := range s.links {
		l := &s.links[i]
		l.allowance = max(0, l.allowance+max(0, -l.gap)-max(0, -f.gaps[i]))
	}
}

// part moves a link's bodies until its gap is no less than it was, plus this step's part of the allowance.
func (s *Solver) part(l *link, was float64) {
	a, b := &s.bodies[l.a], &s.bodies[l.b]
	target := min(was, 0) + min(l.allowance, float64(partingShare*min(a.radius, b.radius)))
	if l.wall != nil {
		if measureWall(l, a); l.gap < target {
			a.p = a.p.AddScaled(l.normal, target-l.gap)
		}
		return
	}
	if s.measurePair(l, a, b); l.gap < target {
		move := (target - l.gap) * l.mass
		a.p, b.p = a.p.AddScaled(l.normal, move*a.inverseMass), b.p.AddScaled(l.normal, -move*b.inverseMass)
	}
}
