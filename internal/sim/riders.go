package sim

import (
	"math"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/particles"
	"github.com/mote-engine/mote/internal/pose"
	"github.com/mote-engine/mote/internal/solver/ballistic"
)

// A particle that sticks to a collider rides it, as does one that sticks to such a rider. Its Carrier names the collider.
// Each step moves it as the collider moves, and its Residual keeps the rounding of those moves from adding up.
// To the solvers, a ball that rides is a kinematic body with the velocity of that step.

// A ride is where a ball is carried to by the end of the step.
type ride struct {
	row            int
	from, to, rate fmath.Vec
}

// carrierMove is how one carrier moves over some time.
type carrierMove struct {
	carrier  particles.Carrier
	moves    bool
	from, to pose.Pose
	center   fmath.Vec // Of the collider, as the move begins.
	period   fmath.Vec // Of its images.
}

// moveOf returns the move of a carrier from some seconds into the step to its end. One that is gone or absent stays.
func (w *World) moveOf(carrier particles.Carrier, seconds float64) carrierMove {
	if b := w.bodyOfWall(carrier.Collider()); b != nil {
		move := w.rideOn(b, seconds)
		move.carrier = carrier
		return move
	}
	move := carrierMove{carrier: carrier}
	c := w.Colliders.bySerial(carrier.Collider())
	if c == nil || !c.present || carrier.Copy() >= len(c.Offsets) {
		return move
	}
	track, base := c.trackOf(&w.State, c.Offsets[carrier.Copy()])
	from, to := track.At(w.Time()+seconds), track.At(w.endOfStep())
	move = carrierMove{carrier: carrier, moves: from != to, from: from.After(&base), to: to.After(&base), period: c.period}
	move.center = move.from.Apply(c.center)
	if len(c.Offsets) > 1 && c.Track.Turns() {
		move.center = move.from.Apply(track.Pivot)
	}
	return move
}

// apply returns where the move takes a rider of the collider, or of whichever image is nearest.
func (m *carrierMove) apply(p fmath.Vec) fmath.Vec {
	arm := p.Sub(m.center)
	shift := arm.Sub((&collide.Space{Period: m.period}).Nearest(arm))
	return m.to.Apply(m.from.Undo(p.Sub(shift))).Add(shift)
}

// attach makes a particle that has just stuck ride what it stuck to, for the rest of the step and from then on.
func (w *World) attach(p *ballistic.Particle) {
	if p.Carrier != 0 || p.StuckTo == 0 {
		return
	}
	p.Carrier = w.nearestCopy(p)
	w.tables.ridersRest = false
	move := w.moveOf(p.Carrier, p.Time)
	if !move.moves || p.Time >= w.Config.Step {
		return
	}
	if to := move.apply(p.Pos); !w.isScrapedOff(p.Material, p.Pos, to, p.Radius) {
		p.Vel = to.Sub(p.Pos).Scale(1 / (w.Config.Step - p.Time))
		p.Pos = w.Config.Space.Wrapped(to)
	}
}

// nearestCopy returns what p stuck to. Of a collider whose copies spin about their own pivots, that is the one beside it.
func (w *World) nearestCopy(p *ballistic.Particle) particles.Carrier {
	carrier, serial := p.StuckTo, p.StuckTo.Collider()
	c := w.Colliders.bySerial(serial)
	if c == nil || len(c.Offsets) == 1 || !c.Track.Turns() {
		return carrier
	}
	const slack = 0x1p-10 // It is far more than any wall's skin.
	least := math.Inf(1)
	reach := float64(arrivalDistance*p.Radius) + float64(slack*(p.Pos.Len()+c.Offsets[1].Len()))
	w.wallsAt(p.Material, p.Time).Within(p.Pos, reach, func(piece *collide.Piece, gap float64, _ fmath.Vec) bool {
		if piece.Collider == serial && gap < least {
			least = gap
			carrier = particles.NewCarrier(serial, piece.SpinningCopy()%len(c.Offsets))
		}
		return true
	})
	return carrier
}

// isScrapedOff reports whether a fixed wall is in the way of a rider's inner half, or it would leave the range of the arithmetic.
func (w *World) isScrapedOff(material uint16, from, to fmath.Vec, radius float64) bool {
	way := to.Sub(from)
	return !to.InRange() || !way.Scale(1/w.Config.Step).InRange() || w.wallCache.walls.Of(material).MeetsFixed(from, way, radius/2)
}

// eachRide calls carry for each rider in a store whose carrier moves, and gives it the velocity of its ride.
// It calls free instead for one that a fixed wall scrapes off.
func (w *World) eachRide(s *particles.Store, carry func(ride), free func(row int)) {
	if s.Carrier == nil || w.tables.ridersRest && !w.anyWallMoves() {
		return
	}
	var move carrierMove
	for row, carrier := range s.Carrier {
		if carrier == 0 {
			continue
		}
		if carrier != move.carrier {
			move = w.moveOf(carrier, 0)
		}
		if !move.moves {
			s.Vel.Set(row, fmath.Vec{})
			continue
		}
		from := s.ExactPosition(row)
		to := move.apply(from)
		if w.isScrapedOff(s.Material[row], from, to, float64(s.Radius[row])) && (!to.InRange() || !w.hasBond(s, row)) { // A pin holds.
			s.Carrier[row] = 0
			free(row)
			continue
		}
		rate := to.Sub(from).Scale(1 / w.Config.Step)
		s.Vel.Set(row, rate)
		carry(ride{row, from, w.Config.Space.Wrapped(to), rate})
	}
}

// planRides gives the balls that ride their velocities, before the solvers run. finishRides must follow those.
func (w *World) planRides() {
	e := w.engine
	e.rides = e.rides[:0]
	w.eachRide(w.Balls, func(r ride) { e.rides = append(e.rides, r) }, func(row int) { w.Balls.Flags[row] &^= particles.Stuck })
}

func (w *World) finishRides() {
	for _, r := range w.engine.rides {
		if b := w.bodyOfWall(w.Balls.Carrier[r.row].Collider()); b != nil { // Its ride was planned before the body's path was known.
			move := w.rideOn(b, 0)
			to := move.apply(r.from)
			r.to, r.rate = w.Config.Space.Wrapped(to), to.Sub(r.from).Scale(1/w.Config.Step)
		}
		w.Balls.SetExactPosition(r.row, r.to)
		w.Balls.Vel.Set(r.row, r.rate)
	}
}

// carryStuck moves the riders that are not balls. One that is scraped off takes its step in flight, and leaves a hole.
func (w *World) carryStuck() {
	s, e := w.Stuck, w.engine
	w.eachRide(s, func(r ride) { s.SetExactPosition(r.row, r.to) }, func(row int) {
		p := ballistic.Particle{Row: s.Row(row)}
		p.Left++ // It has been aged for the whole step.
		status := w.advance(&p, &w.tables.environment)
		e.lifeCycle.transitions = append(e.lifeCycle.transitions, ballistic.Transition{Particle: p, Status: status})
		e.response.outcomes[int32(row)] = ballistic.Removed
		s.Vacate(row)
	})
	w.tables.ridersRest = !w.anyWallMoves()
}

// teleportRiders takes the riders of a collider along on a jump from a pose.
func (w *World) teleportRiders(serial uint64, c *Collider, from *pose.Pose) {
	w.moveRiders(serial, &carrierMove{from: *from, to: c.PoseOf(&w.State, fmath.Vec{}, 0), center: from.Apply(c.center), period: c.period})
}

// moveRiders moves all that rides the wall of a serial, at once.
func (w *World) moveRiders(serial uint64, move *carrierMove) {
	for _, s := range w.Stores {
		for row, carrier := range s.Carrier {
			if carrier.Collider() != serial {
				continue
			}
			if to := move.apply(s.ExactPosition(row)); to.InRange() {
				w.Disturb(Location{s, row})
				s.SetExactPosition(row, w.Config.Space.Confine(to, float64(s.Radius[row])))
				s.ForgetBefore(row)
				w.Bonds.NoteJump()
				w.version++
			}
		}
	}
}
