package contact

import (
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/particles"
)

// A seat is what listing contacts needs of the body in a slot.
type seat struct {
	at                  [3]float32 // where its path starts, which its place is measured from
	radius, inverseMass float32
	quiet               float32 // as its drive has it
	past                int32   // its place among the State's owners, or none
	material            uint16
	marks               marks
}

const none = -1

type marks uint8

const (
	packed  marks = 1 << iota // other balls press on it
	unusual                   // its surface differs from the first body's
	elastic                   // its restitution is 1
	choosy                    // it may refuse a contact
	singly                    // its contacts are searched for singly
	waiting                   // it has not joined yet
	stuck                     // it is static
	walled                    // a wall or a wrapping edge is near its path
)

func (s *seat) is(m marks) bool { return s.marks&m != 0 }

const (
	// touchShare of the distance at contact is the gap within which balls show as touching.
	touchShare = 0x1p-10
	// nearShare of it is the gap within which inelastic balls stay held, so that a
	// grain loose in its cage is not handed back and forth.
	nearShare = 0.05
)

// A kind is what the seats of one material have in common.
type kind struct {
	marks marks
	hold  float32 // as kernel.MeasureJob takes it
}

func (s *Solver) readySeats() {
	s.seats, s.kinds = particles.Resize(s.seats, len(s.rows)), particles.Resize(s.kinds, len(s.in.Surfaces))
	s.usual = s.in.Surfaces[s.in.Balls.Material[s.rows[0]]]
	for material, surface := range s.in.Surfaces {
		k := kind{hold: 1 + nearShare}
		if surface.Restitution >= 1 {
			k = kind{elastic, 1 - tangledShare}
		}
		if surface != s.usual {
			k.marks |= unusual
		}
		if s.in.Rules.Filter.Filtered(uint16(material)) {
			k.marks |= choosy
		}
		s.kinds[material] = k
	}
	s.readyFloats()
	s.recaller.ready(s.in.Balls.Len())
}

// seatBlock puts a block's bodies in their slots.
func (s *Solver) seatBlock(_, piece int) {
	b := s.blocks[piece]
	s.fillSeats(b)
	if s.dims == 2 {
		s.startDiscs(b)
	} else {
		s.startSpheres(b)
	}
	for slot := b.from; slot < b.to && !s.drives.alike; slot++ {
		s.writeDrive(s.keeps[int(slot)*s.floats:], s.gains[int(slot)*s.floats:], s.driveOf(s.index.Row[slot]))
	}
	s.readyAdvance(b)
	s.parkAwaited(b)
}

func (s *Solver) fillSeats(b *block) {
	balls, seats := s.in.Balls, s.seats[b.from:b.to]
	b.missed, b.marks = b.missed[:0], 0
	for i, body := range s.index.Row[b.from:b.to] {
		seat, row, mass := &seats[i], s.rows[body], s.mass[body]
		seat.radius, seat.inverseMass, seat.material, seat.past = s.radius[body], 1/mass, balls.Material[row], none
		marks, flags := s.kinds[seat.material].marks, balls.Flags[row]
		if flags&(particles.Sensor|particles.Stuck) != 0 {
			marks |= choosy
			if flags&particles.Stuck != 0 {
				marks |= stuck
			}
		}
		switch past := s.recaller.ofRow[row]; {
		case flags&particles.Held == 0:
		case int(past) >= len(s.Owners) || s.Owners[past] != balls.ID[row]:
			b.missed = append(b.missed, b.from+int32(i))
		default:
			if seat.past = past; s.Compressed[past] {
				marks |= packed
			}
		}
		seat.marks, b.marks = marks, b.marks|marks
	}
}

// tunedDrive returns a body's drive, ready for the substeps.
func (s *Solver) tunedDrive(body int32) *drive {
	d := s.driveOf(body)
	if int(s.drive[body]) >= s.drives.shared {
		d.tune(s.h)
	}
	return d
}

// startDiscs gives a block's bodies their floats for the first substep.
func (s *Solver) startDiscs(b *block) {
	paths, spin := s.index.Paths.Rows(int(b.from), int(b.to)), s.in.Balls.Spin[2]
	seats, first := s.seats[b.from:b.to], 4*int(b.from)
	for i, body := range s.index.Row[b.from:b.to] {
		seat, d, at := &seats[i], s.tunedDrive(body), first+4*i
		seat.at[0], seat.at[1], seat.at[2], seat.quiet = paths.Pos[0][i], paths.Pos[1][i], 0, d.quiet
		vx, vy, rim := float32(paths.Vel[0][i]*d.keep)+d.gain[0], float32(paths.Vel[1][i]*d.keep)+d.gain[1], float32(0)
		if spin != nil {
			rim = spin[s.rows[body]] * seat.radius
		}
		v, free, place := s.velocity[at:at+4:at+4], s.free[at:at+4:at+4], s.place[at:at+4:at+4]
		v[0], v[1], v[2], v[3] = vx, vy, rim, seat.inverseMass
		free[0], free[1], free[2], free[3] = vx, vy, rim, seat.inverseMass
		place[0], place[1], place[2], place[3] = 0, 0, 1/seat.radius, s.kinds[seat.material].hold
	}
}

// startSpheres is startDiscs for 3D.
func (s *Solver) startSpheres(b *block) {
	paths, spin := &s.index.Paths, &s.in.Balls.Spin
	for slot := int(b.from); slot < int(b.to); slot++ {
		body, seat := s.index.Row[slot], &s.seats[slot]
		d, v, place := s.tunedDrive(body), (*[8]float32)(s.velocity[8*slot:]), (*[8]float32)(s.place[8*slot:])
		for axis := range 3 {
			seat.at[axis], v[axis], v[4+axis] = paths.Pos[axis][slot], float32(paths.Vel[axis][slot]*d.keep)+d.gain[axis], 0
			if spin[axis] != nil {
				v[4+axis] = spin[axis][s.rows[body]] * seat.radius
			}
		}
		seat.quiet, v[3], v[7] = d.quiet, seat.inverseMass, 1/seat.radius
		*place = [8]float32{}
		place[4], place[5] = v[7], s.kinds[seat.material].hold
	}
	copy(s.free[8*int(b.from):8*int(b.to)], s.velocity[8*int(b.from):])
}

func (s *Solver) rowOf(slot int32) int32 { return s.rows[s.index.Row[slot]] }

func (s *Solver) idOf(slot int32) uint64 { return s.in.Balls.ID[s.rowOf(slot)] }

// at returns where the body in a slot is.
func (s *Solver) at(slot int32) Vec { return fmath.FromFloats(s.seats[slot].at).Add(s.moved(slot)) }
