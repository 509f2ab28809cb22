package contact

import (
	"cmp"
	"math"
	"slices"

	"github.com/mote-engine/mote/internal/event"
	"github.com/mote-engine/mote/internal/geom"
	"github.com/mote-engine/mote/internal/store"
)

// impacts holds the memory that resolving impacts needs.
//
// The solver's own contacts give nothing back. So before each substep, a link
// that carries no load and is about to close at speed gets one two-body impulse,
// with restitution, and the links round it are looked at again.
type impacts struct {
	due []closing
	// links[start[i]:start[i+1]] are the links of body i, if indexed.
	start, links []int32
	indexed      bool
}

type closing struct {
	time float64
	link int32
}

// impactsPerBody is the budget of impacts in a substep. Those beyond it are inelastic.
const impactsPerBody = 8

func (s *Solver) resolveImpacts() {
	m := &s.impacts
	m.due = m.due[:0]
	for i := range s.links {
		if l := &s.links[i]; l.open {
			if time, _, _ := s.closes(l); time != geom.Never {
				m.due = append(m.due, closing{time, int32(i)})
			}
		}
	}
	slices.SortFunc(m.due, func(a, b closing) int { return cmp.Or(cmp.Compare(a.time, b.time), cmp.Compare(a.link, b.link)) })
	first, budget := len(m.due), impactsPerBody*len(s.bodies)+64
	for next := 0; next < len(m.due) && budget > 0; next++ {
		l := &s.links[m.due[next].link]
		if !s.strike(l, next < first) {
			continue
		}
		budget--
		s.indexLinks()
		for _, i := range [...]int32{l.a, l.b} {
			for _, other := range m.links[m.start[i]:m.start[i+1]] {
				if time, _, _ := s.closes(&s.links[other]); s.links[other].open && time != geom.Never {
					m.due = append(m.due, closing{time, other})
				}
			}
		}
	}
}

func (s *Solver) restitution(l *link) float64 {
	if l.wall != nil {
		return l.wall.Restitution(s.bodies[l.a].restitution)
	}
	return geom.Mix(s.bodies[l.a].restitution, s.bodies[l.b].restitution)
}

// closes returns when in this substep a link closes in an impact, or geom.Never;
// and the normal and the speed of approach then.
func (s *Solver) closes(l *link) (time float64, normal Vec, speed float64) {
	a, b := &s.bodies[l.a], &s.bodies[l.b]
	v := a.v
	if l.wall == nil {
		v = v.Sub(b.v)
	}
	normal, speed = l.normal, -v.Dot(l.normal)
	gap := max(l.gap, 0)
	if speed <= 0 || gap > speed*s.h || l.force > 0 && (l.wall == nil && a.restitution < 1 || s.restitution(l) < 1) {
		return geom.Never, normal, 0
	}
	time = gap / speed
	if l.wall == nil && gap > 0 {
		// They meet where the line of their relative motion cuts the circle of contact.
		contact := a.radius + b.radius
		distance := contact + gap
		toward, room := float64(distance*speed), float64(gap*(distance+contact))
		discriminant := float64(toward*toward) - float64(v.Dot(v)*room)
		if discriminant <= 0 {
			return geom.Never, normal, 0
		}
		time = room / (toward + math.Sqrt(discriminant))
		normal, _ = l.normal.Scale(distance).AddScaled(v, time).Unit()
		speed = -v.Dot(normal)
	}
	if time > s.h || !s.in.Rules.Struck(speed, s.press(l)) || speed <= 0x1p-21*(a.v.Abs().Sum()+b.v.Abs().Sum()) {
		return geom.Never, normal, 0
	}
	return time, normal, speed
}

// press returns the acceleration that shuts a link, as a negative number. Since
// either body may be resting on something, it is the greater of their own. Across
// the forces it is a small part of them, so that a pile's jostling is no impact.
func (s *Solver) press(l *link) float64 {
	a, b := s.bodies[l.a].press, s.bodies[l.b].press
	across := 1.0 / 8
	switch {
	case l.force > 0:
		across = 1
	case s.restitution(l) == 1:
		across = 1.0 / 256
	}
	return -max(math.Abs(a.Dot(l.normal)), math.Abs(b.Dot(l.normal)), across*max(a.Len(), b.Len()))
}

// strike resolves a link's impact, if it still has one, and reports whether that
// changed any velocity. An impact too weak to bounce is left to the solver, and is
// only logged, if mayLog is set.
func (s *Solver) strike(l *link, mayLog bool) bool {
	time, normal, speed := s.closes(l)
	if time == geom.Never {
		return false
	}
	restitution := s.restitution(l)
	bounces := !s.in.Rules.Lasting(restitution*speed, s.press(l), restitution) && restitution > 0
	if !bounces && !mayLog {
		return false
	}
	a, b := &s.bodies[l.a], &s.bodies[l.b]
	hit := event.Hit{
		Time: float64(float64(s.substep)*s.h) + time, A: a.id, B: b.id, Normal: normal, Speed: speed, Impulse: float64(speed * l.mass),
		Point: a.p.AddScaled(a.v, time).AddScaled(normal, -a.radius),
	}
	if bounces {
		hit.Impulse = float64(hit.Impulse * (1 + restitution))
		along := *l
		along.normal = normal
		s.push(&along, hit.Impulse)
	}
	if l.wall != nil {
		hit.B, hit.Wall = l.wall.Collider, true
		s.Log.WallHits++
	} else {
		if a.id > b.id {
			hit.A, hit.B, hit.Normal = b.id, a.id, normal.Neg()
		}
		a.touched, b.touched = true, true
		s.Log.Collisions++
		if bounces {
			s.Log.Virial.Add(hit.Impulse * (a.radius + b.radius))
		}
	}
	if a.impacts++; a.impacts <= s.quota {
		s.Log.Hits = append(s.Log.Hits, hit)
	}
	return bounces
}

// indexLinks lists the links of each body, by counting.
func (s *Solver) indexLinks() {
	m := &s.impacts
	if m.indexed {
		return
	}
	m.indexed, m.start, m.links = true, store.Resize(m.start, len(s.bodies)+2), store.Resize(m.links, s.pairs+len(s.links))
	clear(m.start)
	for i := range s.links {
		m.start[s.links[i].a+2]++
		if i < s.pairs {
			m.start[s.links[i].b+2]++
		}
	}
	for i := range s.bodies {
		m.start[i+2] += m.start[i+1]
	}
	add := func(body int32, link int) {
		m.links[m.start[body+1]] = int32(link)
		m.start[body+1]++
	}
	for i := range s.links {
		add(s.links[i].a, i)
		if i < s.pairs {
			add(s.links[i].b, i)
		}
	}
}
