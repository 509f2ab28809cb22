package contact

import (
	"math"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/geom"
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/store"
)

const (
	// touchShare of the distance at contact is the gap within which balls show as touching.
	touchShare = 0x1p-10
	// nearShare of it is the gap within which inelastic balls stay held, so that a
	// grain loose in its cage is not handed back and forth.
	nearShare = 0.05
	// coreShare of a body's radius never enters a wall, whatever the contacts did.
	coreShare = 0.5
	// maxSlides is how many walls one move slides along before it stops short.
	maxSlides = 4
)

// endRound ends the last substep, and writes the bodies and their memories.
func (s *Solver) endRound() {
	total := int32(s.rest.count)
	s.rest.memories = 0
	for _, b := range s.blocks {
		b.seam.memories, b.inner.memories = total, total+int32(b.seam.count)
		total += int32(b.seam.count + b.inner.count + len(b.walls))
	}
	s.Memories = store.Resize(s.Memories, int(total))
	s.run((*Solver).endBlock, len(s.blocks))
	s.run((*Solver).endSeam, len(s.blocks)-1)
	s.remember(&s.rest)
	s.Overlap = s.rest.overlap
	for _, b := range s.blocks {
		s.Overlap = max(s.Overlap, b.inner.overlap, b.seam.overlap)
	}
}

func (s *Solver) endBlock(_, piece int) {
	block := s.blocks[piece]
	s.solveWalls(block, s.substep-1)
	for slot := block.from; slot < block.to; slot++ {
		seat := &s.seats[slot]
		b := &s.bodies[seat.body]
		if b.memory, b.held, b.packed, b.load = 0, false, false, 0; seat.waiting {
			continue
		}
		v, rim := s.read(s.state.Velocity, slot)
		walls := s.in.Walls.At(b.material, max(b.arrival, float64(float64(s.first)*s.h)))
		b.v, b.spin, b.arrival = v, rim.Scale(1/float64(b.radius)), 0
		move := s.listedAt(slot).Sub(b.p).Add(s.moved(slot)).AddScaled(v, float64(s.state.Time[int(slot)*s.floats]))
		s.displace(b, move, walls)
	}
	s.remember(&block.inner)
	s.rememberWalls(block)
}

func (s *Solver) endSeam(_, piece int) { s.remember(&s.blocks[piece].seam) }

// displace moves a body, sweeping its core against the walls from their time until now.
func (s *Solver) displace(b *body, move Vec, walls geom.View) {
	core := float64(coreShare * float64(b.radius))
	if s.in.Walls.QuietWithin(b.p, move.Abs().Add(fmath.Splat(core))) {
		b.p = b.p.Add(move)
		return
	}
	path, left := geom.Path{P: b.p, V: move}, 1.0
	if seconds := s.now() - walls.Time; walls.Moves() && !walls.Frozen && seconds > 0 {
		path.V, left = move.Scale(1/seconds), seconds
	} else {
		walls.Frozen = true
	}
	var carrier *geom.Piece
	for range maxSlides {
		contact := walls.Sweep(&path, core, left)
		if contact.Time == geom.Never {
			b.p = path.At(left)
			return
		}
		path.Advance(contact.Time)
		if left -= contact.Time; !walls.Frozen {
			walls.Time += contact.Time
		}
		if contact.Piece.Wraps() {
			contact.Piece.Carry(&path)
			continue
		}
		touch := walls.Touch(contact.Piece, &path, core)
		if b.held = true; !contact.Piece.Moves() {
			path.V, b.v = geom.Flatten(path.V, touch.Normal), geom.Flatten(b.v, touch.Normal)
			continue
		}
		if carrier = contact.Piece; touch.Pinched || s.pinched(b, path.P, touch.Normal) {
			// The fixed wall wins, and the moving one passes over it.
			b.p = path.P
			return
		}
		path.V = geom.Flatten(path.V.Sub(touch.Velocity), touch.Normal).Add(touch.Velocity)
		b.v = geom.Flatten(b.v.Sub(touch.Velocity), touch.Normal).Add(touch.Velocity)
	}
	if b.p = path.P; carrier != nil && !walls.Frozen {
		b.p, _ = walls.Ride(carrier, b.p, core, left)
	}
}

// pinched reports whether a body at p touches a fixed wall that faces against a push.
func (s *Solver) pinched(b *body, p, push Vec) (pinched bool) {
	s.in.Walls.At(b.material, s.now()).Within(p, float64(b.radius)*(1+nearShare), func(piece *geom.Piece, _ float64, normal Vec) bool {
		pinched = !piece.Moves() && normal.Dot(push) < geom.Opposed
		return !pinched
	})
	return pinched
}

// remember keeps the contacts of a group that push or overlap, and notes which bodies touch.
func (s *Solver) remember(g *group) {
	next, perSecond, virial := g.memories, g.PerSecond, 0.0
	for i := range g.Batches {
		c := &g.Batches[i]
		for lane := range int32(kernel.Lanes) {
			if c.A[lane] == c.B[lane] {
				break
			}
			slotA, slotB, offset := s.offset(c, lane)
			seatA, seatB, square := &s.seats[slotA], &s.seats[slotB], offset.Dot(offset)
			contact, normal := float64(seatA.radius+seatB.radius), c.Normal[lane]
			if near := contact * (1 + nearShare); normal == 0 && square > near*near {
				continue
			}
			a, b := &s.bodies[seatA.body], &s.bodies[seatB.body]
			distance := math.Sqrt(square)
			if normal > 0 || distance < contact*(1+touchShare) {
				a.touched, b.touched = true, true
			}
			pressed := normal > 0 || distance < contact*(1-tangledShare)
			if pressed || s.in.Surfaces[a.material].Restitution+s.in.Surfaces[b.material].Restitution < 2 {
				a.held, b.held = true, true
			}
			if !pressed {
				continue
			}
			m := &s.Memories[next]
			next++
			m.Other, m.Next, m.Normal, a.memory = b.id, a.memory, float32(normal*perSecond), next
			a.load, b.load = a.load+m.Normal, b.load+m.Normal
			if normal > 0 {
				a.packed, b.packed = true, true
			}
			if m.Allowance = 0; g.tangled {
				m.Allowance = max(0, min(float32(contact)-c.Distance[lane], float32(contact-distance)))
			}
			if x, y, z := &c.Axis[0], &c.Axis[1], &c.Axis[2]; s.dims == 2 {
				m.Turn, m.Roll = [3]float32{2: x.Turn[lane] * perSecond}, [3]float32{2: x.Roll[lane] * perSecond}
			} else {
				m.Turn = [3]float32{x.Turn[lane] * perSecond, y.Turn[lane] * perSecond, z.Turn[lane] * perSecond}
				m.Roll = [3]float32{x.Roll[lane] * perSecond, y.Roll[lane] * perSecond, z.Roll[lane] * perSecond}
			}
			if diameter := 2 * float64(min(a.radius, b.radius)); contact-distance > g.overlap*diameter {
				g.overlap = (contact - distance) / diameter
			}
			virial += float64(float64(normal) * distance)
		}
	}
	g.log.Virial.Add(virial * float64(s.substep-s.first))
}

func (s *Solver) rememberWalls(block *block) {
	next := block.inner.memories + int32(block.inner.count)
	for i := range block.walls {
		c := &block.walls[i]
		seat := &s.seats[c.slot]
		if c.given != (Vec{}) {
			c.piece.Push(&block.inner.log, c.given, -1/float64(seat.inverseMass))
		}
		if seat.waiting || c.load == 0 && c.gap >= 0 {
			continue
		}
		b, scale := &s.bodies[seat.body], 1/(s.h*float64(seat.inverseMass))
		s.Memories[next] = Memory{
			Other: wallBit | c.piece.Key, Next: b.memory, Normal: float32(c.load * scale), Turn: narrow(c.normal.Cross(c.grip).Scale(scale)),
			Roll: narrow(c.roll.Scale(scale * float64(seat.radius) / geom.SpinGain(s.dims))),
		}
		next++
		b.memory, b.held, b.load = next, true, b.load+s.Memories[next-1].Normal
	}
}
