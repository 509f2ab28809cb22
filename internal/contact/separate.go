package contact

import (
	"slices"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/geom"
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/store"
)

// A separator works off the overlap that contacts began with. It moves bodies and
// leaves their velocities alone, so that it adds no energy of motion.
type separator struct {
	knots []knot
	moves []Vec // of each body
}

// A knot is a contact as separate sees it.
type knot struct {
	a, b    int32 // bodies
	offset  Vec
	target  float64 // the least distance to leave
	overlap float64 // before
	memory  *Memory
}

const (
	// partingShare of a contact's smaller radius is how much of its allowance goes in one step.
	partingShare = 0.25
	// partingPasses spread that movement through the neighbours.
	partingPasses = 4
)

func (s *Solver) separate() {
	if !s.rest.tangled && !slices.ContainsFunc(s.blocks, func(b *block) bool { return b.inner.tangled || b.seam.tangled }) {
		return
	}
	p := &s.separator
	p.knots, p.moves = p.knots[:0], store.Resize(p.moves, len(s.bodies))
	clear(p.moves)
	s.listKnots(&s.rest)
	for _, b := range s.blocks {
		s.listKnots(&b.inner)
		s.listKnots(&b.seam)
	}
	for range partingPasses {
		for i := range p.knots {
			s.part(&p.knots[i])
		}
	}
	for i := range s.bodies {
		if b := &s.bodies[i]; p.moves[i] != (Vec{}) {
			p.moves[i] = s.roomFor(b, p.moves[i])
			s.displace(b, p.moves[i], s.in.Walls.Still(b.material, s.in.Rules.Step))
		}
	}
	for i := range p.knots {
		// Overlap that this moved to a contact without load is an allowance there too.
		if k := &p.knots[i]; k.memory != nil && (k.memory.Allowance > 0 || k.memory.Normal == 0) {
			overlap := float64(s.bodies[k.a].radius+s.bodies[k.b].radius) - k.offset.Add(p.moves[k.a]).Sub(p.moves[k.b]).Len()
			k.memory.Allowance = float32(max(0, float64(k.memory.Allowance)+max(overlap, 0)-k.overlap))
		}
	}
}

func (s *Solver) listKnots(g *group) {
	for i := range g.Batches {
		c := &g.Batches[i]
		for lane := range kernel.Lanes {
			if c.Mass[lane] == 0 {
				continue
			}
			k := knot{a: s.seats[c.A[lane]>>s.dims].body, b: s.seats[c.B[lane]>>s.dims].body}
			a, b := &s.bodies[k.a], &s.bodies[k.b]
			contact := float64(a.radius + b.radius)
			k.offset, k.memory = s.in.Walls.Space.Nearest(a.p.Sub(b.p)), s.recall(a.memory, b.id)
			k.overlap = max(0, contact-k.offset.Len())
			k.target = contact - k.overlap
			if k.memory != nil {
				k.target += float64(min(k.memory.Allowance, partingShare*min(a.radius, b.radius)))
			}
			s.separator.knots = append(s.separator.knots, k)
		}
	}
}

// part moves a knot's bodies to its target distance, if they are nearer.
func (s *Solver) part(k *knot) {
	moves, a, b := s.separator.moves, &s.bodies[k.a], &s.bodies[k.b]
	normal, distance := k.offset.Add(moves[k.a]).Sub(moves[k.b]).Unit()
	if distance >= k.target {
		return
	}
	if distance == 0 {
		random := fmath.NewRand(a.id, b.id)
		normal = random.Direction(s.dims)
	}
	move := (k.target - distance) / float64(a.inverseMass+b.inverseMass)
	moves[k.a] = moves[k.a].AddScaled(normal, move*float64(a.inverseMass))
	moves[k.b] = moves[k.b].AddScaled(normal, -move*float64(b.inverseMass))
}

// roomFor returns as much of a move as keeps within a body's radius, and out of the walls.
func (s *Solver) roomFor(b *body, move Vec) Vec {
	radius := float64(b.radius)
	move = geom.Limited(move, radius)
	s.in.Walls.At(b.material, s.in.Rules.Step).Within(b.p, 2*radius, func(_ *geom.Piece, gap float64, normal Vec) bool {
		if into := -move.Dot(normal) - max(gap-radius, 0); into > 0 {
			move = move.AddScaled(normal, into)
		}
		return true
	})
	return move
}
