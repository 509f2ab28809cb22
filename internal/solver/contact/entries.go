package contact

import (
	"github.com/mote-engine/mote/internal/fmath"
)

// A lateEntry is the substep in which a pending body starts, and the share of it that is then left.
type lateEntry struct {
	slot, substep int32
	share         float32
}

// parkPending keeps the bodies that are pending far from all others, so that their contacts are idle.
func (s *Solver) parkPending(b *block) {
	const parkingRadii = 1 << 12
	b.entries = b.entries[:0]
	first := int32(s.firstLate())
	for slot := b.from; slot < b.to && len(s.handovers) > 0; slot++ {
		ball := s.index.Row[slot]
		if ball < first {
			continue
		}
		a := s.pendingHandover(int(ball))
		if a == nil {
			continue
		}
		substep := max(min(int(a.Time/s.h), s.substeps-1), s.substep)
		b.entries = append(b.entries, lateEntry{slot, int32(substep), float32(fmath.Clamp(float64(substep+1)-a.Time/s.h, 0, 1))})
		body := &s.bodies[slot]
		random := fmath.NewRand(s.idOf(slot), 0)
		body.flags |= pending
		far := (float64(body.radius) + float64((a.V.Abs().Sum()+float64(body.restingSpeed))*s.h)) * parkingRadii
		s.setDisplacement(slot, Vec{X: min(far*(1+float64(255*random.Float())), fmath.Limit), Y: min(far*float64(255*random.Float()), fmath.Limit)})
	}
}

// admitEntries starts the pending bodies whose time has come.
func (s *Solver) admitEntries(b *block, substep int) {
	for _, j := range b.entries {
		if int(j.substep) != substep {
			continue
		}
		ball := s.index.Row[j.slot]
		body := &s.bodies[j.slot]
		a := s.pendingHandover(int(ball))
		d := s.forceOf(ball)
		v := a.V.AddScaled(fmath.FromFloats(d.gain).AddScaled(a.V, float64(d.keep)-1), float64(j.share))
		rim := s.spinOf(s.rows[ball]).Scale(float64(body.radius))
		s.write(s.velocity, j.slot, v, rim)
		s.write(s.free, j.slot, v, rim)
		s.setDisplacement(j.slot, a.P.Sub(fmath.FromFloats(body.origin)))
		body.flags &^= pending
	}
}

// shortenEntries takes back, before they move, the part of a substep that bodies were not there for.
func (s *Solver) shortenEntries(b *block, substep int) {
	for _, j := range b.entries {
		if int(j.substep) == substep {
			v, _ := s.read(s.velocity, j.slot)
			s.setDisplacement(j.slot, s.displacementOf(j.slot).AddScaled(v, float64(j.share-1)*s.h))
		}
	}
}

func (s *Solver) spinOf(row int32) Vec {
	if s.in.Balls.Spin[0] == nil {
		return Vec{}
	}
	return s.in.Balls.Spin.At(int(row))
}
