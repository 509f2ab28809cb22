package contact

import (
	"github.com/mote-engine/mote/internal/fmath"
)

// A join is the substep in which a waiting body starts, and the share of it that is then left.
type join struct {
	slot, substep int32
	share         float32
}

// parkAwaited keeps the bodies that have not joined yet far from all others, so that their contacts are idle.
func (s *Solver) parkAwaited(b *block) {
	const parkingRadii = 1 << 12
	b.joins = b.joins[:0]
	first := int32(s.firstLate())
	for slot := b.from; slot < b.to && len(s.arrivals) > 0; slot++ {
		body := s.index.Row[slot]
		if body < first {
			continue
		}
		a := s.awaited(int(body))
		if a == nil {
			continue
		}
		substep := max(min(int(a.Time/s.h), s.substeps-1), s.substep)
		b.joins = append(b.joins, join{slot, int32(substep), float32(fmath.Clamp(float64(substep+1)-a.Time/s.h, 0, 1))})
		seat, random := &s.seats[slot], fmath.NewRand(s.idOf(slot), 0)
		seat.marks |= waiting
		far := (float64(seat.radius) + float64((a.V.Abs().Sum()+float64(seat.quiet))*s.h)) * parkingRadii
		s.setMoved(slot, Vec{X: min(far*(1+float64(255*random.Float())), fmath.Limit), Y: min(far*float64(255*random.Float()), fmath.Limit)})
	}
}

// admitJoins starts the waiting bodies whose time has come.
func (s *Solver) admitJoins(b *block, substep int) {
	for _, j := range b.joins {
		if int(j.substep) != substep {
			continue
		}
		body, seat := s.index.Row[j.slot], &s.seats[j.slot]
		a, d := s.awaited(int(body)), s.driveOf(body)
		v := a.V.AddScaled(fmath.FromFloats(d.gain).AddScaled(a.V, float64(d.keep)-1), float64(j.share))
		rim := s.spinOf(s.rows[body]).Scale(float64(seat.radius))
		s.write(s.velocity, j.slot, v, rim)
		s.write(s.free, j.slot, v, rim)
		s.setMoved(j.slot, a.P.Sub(fmath.FromFloats(seat.at)))
		seat.marks &^= waiting
	}
}

// shortenJoins takes back, before they move, the part of a substep that bodies were not there for.
func (s *Solver) shortenJoins(b *block, substep int) {
	for _, j := range b.joins {
		if int(j.substep) == substep {
			v, _ := s.read(s.velocity, j.slot)
			s.setMoved(j.slot, s.moved(j.slot).AddScaled(v, float64(j.share-1)*s.h))
		}
	}
}

func (s *Solver) spinOf(row int32) Vec {
	if s.in.Balls.Spin[0] == nil {
		return Vec{}
	}
	return s.in.Balls.Spin.At(int(row))
}
