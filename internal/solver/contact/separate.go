package contact

import (
	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/particles"
)

// A separator works off the overlap that contacts began with. It moves bodies and
// leaves their velocities alone, so that it adds no energy of motion.
type separator struct {
	moves []Vec  // of each slot that is moved
	moved []bool // of each slot
}

const (
	// partingShare of a contact's smaller radius is how much of its initial overlap goes in one step.
	partingShare = 0.25
	// partingPasses spread that movement through the neighbours.
	partingPasses = 4
)

func (s *Solver) separate() {
	if len(s.InitialOverlap) == 0 {
		return
	}
	p := &s.separator
	p.moves = particles.Resize(p.moves, len(s.bodies))
	p.moved = particles.Resize(p.moved, len(s.bodies))
	clear(p.moved)
	for range partingPasses {
		s.eachOverlapping((*Solver).pushApart)
	}
	for slot, moved := range p.moved {
		if moved {
			p.moves[slot] = s.allowedMove(int32(slot), p.moves[slot])
		}
	}
	s.eachOverlapping((*Solver).updateInitialOverlap)
	for _, b := range s.blocks {
		for slot := b.from; slot < b.to; slot++ {
			if p.moved[slot] && !s.bodies[slot].is(stuck) {
				body, row := &s.bodies[slot], s.rowOf(slot)
				m := movement{p: s.in.Balls.Pos.At(int(row)), v: s.in.Balls.Vel.At(int(row)), radius: float64(body.radius), material: body.material}
				s.displace(&m, p.moves[slot], s.in.Walls.FrozenAt(body.material, s.in.Rules.Step))
				s.storeMovement(b, row, &m)
			}
		}
	}
}

// eachOverlapping visits the contacts that have an initial overlap, or a body that is moved.
func (s *Solver) eachOverlapping(visit func(s *Solver, p pair, cacheIndex int)) {
	moved := s.separator.moved
	for _, b := range s.blocks {
		initial := s.InitialOverlap[b.firstCached:][:len(b.pairs)]
		for i, p := range b.pairs {
			if initial[i] > 0 || moved[p.a] || moved[p.b] {
				visit(s, p, int(b.firstCached)+i)
			}
		}
	}
}

func (p *separator) moveOf(slot int32) Vec {
	if p.moved[slot] {
		return p.moves[slot]
	}
	return Vec{}
}

// pairGeometry returns a pair's overlap without the moves, and the vector from its second body to its first with them.
func (s *Solver) pairGeometry(p pair) (contact, overlap float64, offset Vec) {
	pos := &s.in.Balls.Pos
	contact = float64(s.bodies[p.a].radius + s.bodies[p.b].radius)
	offset = s.in.Walls.Space.Nearest(pos.At(int(s.rowOf(p.a))).Sub(pos.At(int(s.rowOf(p.b)))))
	return contact, max(0, contact-offset.Len()), offset.Add(s.separator.moveOf(p.a)).Sub(s.separator.moveOf(p.b))
}

// pushApart moves a pair's bodies apart, if they overlap by more than they did, less a share of the initial overlap.
func (s *Solver) pushApart(p pair, cacheIndex int) {
	a := &s.bodies[p.a]
	b := &s.bodies[p.b]
	sep := &s.separator
	contact, overlap, offset := s.pairGeometry(p)
	target := contact - overlap + float64(min(s.InitialOverlap[cacheIndex], partingShare*min(a.radius, b.radius)))
	normal, distance := offset.Unit()
	if distance >= target {
		return
	}
	if distance == 0 {
		random := fmath.NewRand(s.idOf(p.a), s.idOf(p.b))
		normal = random.Direction(s.dims)
	}
	move := (target - distance) / float64(a.inverseMass+b.inverseMass)
	sep.moves[p.a] = sep.moveOf(p.a).AddScaled(normal, move*float64(a.inverseMass))
	sep.moved[p.a] = true
	sep.moves[p.b] = sep.moveOf(p.b).AddScaled(normal, -move*float64(b.inverseMass))
	sep.moved[p.b] = true
}

// updateInitialOverlap changes an initial overlap by what the moves do. Overlap that they bring to a contact without load counts as initial too.
func (s *Solver) updateInitialOverlap(p pair, cacheIndex int) {
	if initial := &s.InitialOverlap[cacheIndex]; *initial > 0 || s.Normal[cacheIndex] == 0 {
		contact, before, offset := s.pairGeometry(p)
		*initial = float32(max(0, float64(*initial)+max(contact-offset.Len(), 0)-before))
	}
}

// allowedMove returns as much of a move as keeps within a body's radius, and out of the walls.
func (s *Solver) allowedMove(slot int32, move Vec) Vec {
	radius := float64(s.bodies[slot].radius)
	p := s.in.Balls.Pos.At(int(s.rowOf(slot)))
	move = collide.Limited(move, radius)
	walls := s.in.Walls.At(s.bodies[slot].material, s.in.Rules.Step)
	walls.SkipsAwakeBodies = true
	walls.Within(p, 2*radius, func(_ *collide.Piece, gap float64, normal Vec) bool {
		if into := -move.Dot(normal) - max(gap-radius, 0); into > 0 {
			move = move.AddScaled(normal, into)
		}
		return true
	})
	return move
}
