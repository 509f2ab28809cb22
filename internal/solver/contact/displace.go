package contact

import (
	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/kernel"
)

const (
	// coreShare of a body's radius never enters a wall, whatever the contacts did.
	coreShare = 0.5
	// maxSlides is how many walls one move slides along before it stops short.
	maxSlides = 4
)

// A movement is a body that is moved among walls.
type movement struct {
	p, v     Vec
	radius   float64
	material uint16
	stopped  bool // whether a wall has stopped its core
}

// displace moves a body, sweeping its core against the walls from their time until now.
// It ends where float32 can hold it.
func (s *Solver) displace(m *movement, move Vec, walls collide.View) {
	start := m.p
	walls.SkipsAwakeBodies = true
	if s.in.Walls.IsClearWithin(start, move.Abs().Add(fmath.Splat(float64(coreShare*m.radius)))) {
		m.p = start.Add(move)
	} else {
		s.slide(m, move, walls)
	}
	if !s.in.Walls.IsClearWithin(m.p, fmath.Splat(m.radius+float64(kernel.BlurScale*m.p.Abs().Sum()))) {
		m.p = walls.RoundPosition(m.p, start, m.radius)
	}
}

func (s *Solver) slide(m *movement, move Vec, walls collide.View) {
	core := collide.Slide{Path: collide.Path{P: m.p, V: move}, Walls: walls, Radius: float64(coreShare * m.radius), Left: 1, Contacts: maxSlides}
	if seconds := s.timeOf(s.substep) - walls.Time; walls.Moves() && !walls.Frozen && seconds > 0 {
		core.V = move.Scale(1 / seconds)
		core.Left = seconds
	} else {
		core.Walls.Frozen = true
	}
	for core.Next() {
		m.stopped = true
		if core.Piece.Moves() && (core.Touch.Pinched || s.pinched(m, core.P, core.Touch.Normal)) {
			// The fixed wall wins, and the moving one passes over the body.
			m.p = core.P
			return
		}
		m.v = core.Clip(m.v)
	}
	m.p = core.End()
}

// pinched reports whether a body at p touches a fixed wall that faces against a push.
func (s *Solver) pinched(m *movement, p, push Vec) (pinched bool) {
	s.in.Walls.At(m.material, s.timeOf(s.substep)).Within(p, m.radius*(1+nearShare), func(piece *collide.Piece, _ float64, normal Vec) bool {
		pinched = !piece.Moves() && normal.Dot(push) < collide.Opposed
		return !pinched
	})
	return pinched
}
