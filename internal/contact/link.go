package contact

import (
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/geom"
)

// A link is a body and another body or a wall that it touches, or soon may.
type link struct {
	a, b  int32
	wall  *geom.Piece // nil between two bodies
	shift Vec         // from a's position to its image nearest b, in wrapped space
	mass  float64     // reduced
	// open is set while both parties are in the solver, and can collide.
	open   bool
	normal Vec // the way that a is pushed
	gap    float64
	// force is what it pushed with in the last substep, which starts the next.
	force float64
	// allowance is overlap that it began with. No spring acts on that, which would
	// shoot the balls apart; separate removes it by moving them.
	allowance float64
}

// measure brings every link's normal and gap up to date.
func (s *Solver) measure() {
	for i := range s.links[:s.pairs] {
		l := &s.links[i]
		a, b := &s.bodies[l.a], &s.bodies[l.b]
		wasOpen := l.open
		l.open = a.first <= s.substep && b.first <= s.substep
		s.measurePair(l, a, b)
		if l.open && !wasOpen {
			l.allow()
		}
	}
	for i := range s.links[s.pairs:] {
		l := &s.links[s.pairs+i]
		a := &s.bodies[l.a]
		wasOpen := l.open
		l.open = a.first <= s.substep
		measureWall(l, a)
		a.sunk = max(a.sunk, -l.gap)
		if l.open && !wasOpen {
			l.allow()
		}
	}
}

// allow tolerates the overlap of a link that opens without a history.
func (l *link) allow() {
	if l.force == 0 {
		l.allowance = max(0, -l.gap)
	}
}

func (s *Solver) measurePair(l *link, a, b *body) {
	offset := a.p.Add(l.shift).Sub(b.p)
	distance := offset.Len()
	if distance > 0 {
		l.normal = offset.Scale(1 / distance)
	} else {
		random := fmath.NewRand(a.id, b.id)
		l.normal = random.Direction(s.in.Balls.Dims)
	}
	l.gap = distance - a.radius - b.radius
}

func measureWall(l *link, a *body) {
	l.gap, l.normal = l.wall.Gap(a.p)
	l.gap -= a.radius
	// A ball within rounding of a wall lies on it, and can be truly still.
	if blur := 0x1p-22 * (a.radius + a.p.Abs().Dot(l.normal.Abs())); l.gap < blur && l.gap > -blur {
		l.gap = 0
	}
}

// Memory is a link that lasts from one step to the next.
type Memory struct {
	A, B             uint64 // ids, the lower first; or an id and a wall's key
	Wall             bool
	Force, Allowance float64
}

func (s *Solver) key(l *link) Memory {
	a := s.bodies[l.a].id
	if l.wall != nil {
		return Memory{A: a, B: l.wall.Key, Wall: true}
	}
	return Memory{A: min(a, s.bodies[l.b].id), B: max(a, s.bodies[l.b].id)}
}

// remember lists the links that push or overlap.
func (s *Solver) remember() {
	s.Contacts = s.Contacts[:0]
	for i := range s.links {
		if l := &s.links[i]; l.open && (l.force > 0 || l.gap < 0) {
			m := s.key(l)
			m.Force, m.Allowance = l.force, l.allowance
			s.Contacts = append(s.Contacts, m)
		}
	}
}

// recall gives new links what was remembered of them, through a hash table of
// places in Contacts, from 1.
func (s *Solver) recall(table []int32) {
	clear(table)
	mask := uint64(len(table) - 1)
	place := func(m *Memory) *int32 {
		for at := fmath.Mix(m.A*0x9e3779b97f4a7c15 + m.B); ; at++ {
			slot := &table[at&mask]
			if *slot == 0 {
				return slot
			}
			if known := &s.Contacts[*slot-1]; known.A == m.A && known.B == m.B && known.Wall == m.Wall {
				return slot
			}
		}
	}
	for i := range s.Contacts {
		*place(&s.Contacts[i]) = int32(i + 1)
	}
	for i := range s.links {
		l := &s.links[i]
		key := s.key(l)
		if at := *place(&key); at != 0 && s.bodies[l.a].first <= s.substep && s.bodies[l.b].first <= s.substep {
			l.force, l.allowance, l.open = s.Contacts[at-1].Force, s.Contacts[at-1].Allowance, true
		}
	}
}
