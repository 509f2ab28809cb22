package contact

import (
	"github.com/mote-engine/mote/internal/event"
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/particles"
)

// A stuck ball is a static body. Its inverse mass is 0, no force acts on it, it makes no contact with
// a wall or with another stuck ball, and its position and velocity are never written back.

func (s *Solver) isStuck(ball int) bool { return s.in.Balls.Flags[s.rows[ball]]&particles.Stuck != 0 }

// loadSupports passes the loads on stuck balls, from a block's contacts, on to the walls that they touch.
// The impulses of the last substep stand for those of the whole round.
func (s *Solver) loadSupports(b *block) {
	substeps := float64(s.substep - s.first)
	for i, p := range b.pairs {
		c := b.batches[b.contacts[i]:]
		if (s.bodies[p.a].flags|s.bodies[p.b].flags)&stuck == 0 || c[kernel.Normal] == 0 {
			continue
		}
		var impulse Vec
		for axis := range s.dims {
			impulse = impulse.WithAxis(axis, float64(c[kernel.Push[axis]])*substeps)
		}
		s.loadSupport(&b.log, p.a, impulse)
		s.loadSupport(&b.log, p.b, impulse.Neg())
	}
}

// loadSupport passes an impulse on to a wall, if the body in a slot is stuck.
func (s *Solver) loadSupport(log *event.Log, slot int32, impulse Vec) {
	if ball := &s.bodies[slot]; ball.is(stuck) {
		p := s.in.Balls.Pos.At(int(s.rowOf(slot)))
		s.in.Walls.At(ball.material, s.timeOf(s.first)).LogImpulseThrough(log, p, float64(ball.radius), impulse)
	}
}
