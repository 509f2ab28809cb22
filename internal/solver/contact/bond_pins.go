package contact

import (
	"math"

	"github.com/mote-engine/mote/internal/bond"
	"github.com/mote-engine/mote/internal/solver/rigid"
)

// A ball that is pinned to a rigid body stays a ball, with its own contacts. While the strands are solved it stands in for
// the body: it takes on a share of the body's mass and momentum, and afterwards hands back what that share has gained. So a
// rope holds a body of any weight in one solve. The shares are so small that all of a body's pins together cannot
// overshoot, which is mass splitting (Tonge, Benevolenski and Voroshilov 2012).

// A bodyPin is such a ball.
type bodyPin struct {
	node   int32
	body   *rigid.SolverBody
	anchor Vec     // from the centre of mass, in the body's frame
	mass   float64 // its share

	// These last for a substep: the anchor's offset on the world's axes, and the velocity that the share brought.
	arm, brought Vec
}

// coupleBodyPins lists the pins whose balls are awake, and has their bodies take the solver's substeps.
func (s *Solver) coupleBodyPins() {
	b := &s.bonds
	b.bodyPins = b.bodyPins[:0]
	if s.in.Rigid == nil {
		return
	}
	b.pinCounts = cleared(b.pinCounts)
	for i, node := range b.graph.PinNodes {
		pin := &b.graph.List.Pins[i]
		if body := s.in.Rigid.Find(pin.Body); body != nil && node != bond.None && !b.traits[node].stuck {
			s.in.Rigid.Couple(body)
			b.bodyPins = append(b.bodyPins, bodyPin{node: node, body: body, anchor: pin.Anchor.Sub(body.Body.Shape.Center)})
			b.pinCounts[pin.Body]++
		}
	}
	for i := range b.bodyPins {
		pin := &b.bodyPins[i]
		pin.mass = 1 / (b.pinCounts[pin.body.Body.Serial] * mostMobility(pin.body, pin.body.Frame.Turn(pin.anchor)))
		b.traits[pin.node].load = b.traits[pin.node].mass + pin.mass
		b.traits[pin.node].body = pin.body.Body.Serial
	}
}

func cleared[K comparable, V any](m map[K]V) map[K]V {
	if m == nil {
		return map[K]V{}
	}
	clear(m)
	return m
}

// mostMobility bounds that of a body's point in any direction. The part from turning is at most its sum over three axes.
func mostMobility(b *rigid.SolverBody, arm Vec) float64 {
	return b.Mobility(arm, Vec{X: 1}) + b.Mobility(arm, Vec{Y: 1}) + b.Mobility(arm, Vec{Z: 1}) - 2/b.Body.Mass
}

// pinLoadRate returns the square of the rate at which the weights of their bodies would pull pinned balls by their radii.
func (s *Solver) pinLoadRate() (rate float64) {
	b := &s.bonds
	for i := range b.bodyPins {
		body, ball := b.bodyPins[i].body.Body, &b.traits[b.bodyPins[i].node]
		weight := body.Mass * body.Acceleration.Len() / b.pinCounts[body.Serial]
		rate = math.Max(rate, weight/(ball.mass*2*float64(ball.radius)))
	}
	return rate
}

// isPinnedTo reports whether the ball in a slot is pinned to a body.
func (s *Solver) isPinnedTo(slot int32, body *rigid.Body) bool {
	return s.isBonded(slot) && s.bonds.traits[s.bonds.nodeOf[slot]].body == body.Serial
}

// mergeBodyPins gives each pinned ball its share of its body.
func (s *Solver) mergeBodyPins() {
	for i := range s.bonds.bodyPins {
		pin := &s.bonds.bodyPins[i]
		slot, body := s.bonds.slotOf[pin.node], pin.body
		pin.arm = body.Frame.Turn(pin.anchor)
		// The body has yet to gain this substep's forces, and its point will curve as it turns.
		acceleration := body.Body.Acceleration.AddScaled(body.Body.Force, 1/body.Body.Mass).AddScaled(body.V, -body.Body.Drag)
		acceleration = acceleration.AddScaled(body.Spin.Cross(body.Spin.Cross(pin.arm)), 0.5)
		gap := s.in.Walls.Space.Nearest(body.P.Add(pin.arm).Sub(s.positionOf(slot)))
		pin.brought = body.VelocityAt(pin.arm).AddScaled(acceleration, s.h).AddScaled(gap, s.bonds.correction/s.h)

		own, _ := s.read(s.free, slot)
		total := pin.mass + s.bonds.traits[pin.node].mass
		s.write(s.free, slot, own.AddScaled(pin.brought.Sub(own), pin.mass/total), Vec{})
		s.free[int(slot)*s.floats+inverseMassFloat] = float32(1 / total)
	}
}

// inverseMassFloat is the place of a body's inverse mass among its floats.
const inverseMassFloat = 3

// splitBodyPins undoes mergeBodyPins once the strands are solved.
func (s *Solver) splitBodyPins() {
	for i := range s.bonds.bodyPins {
		pin := &s.bonds.bodyPins[i]
		slot := s.bonds.slotOf[pin.node]
		v, _ := s.read(s.free, slot)
		pin.body.Kick(pin.arm, v.Sub(pin.brought).Scale(pin.mass))
		s.free[int(slot)*s.floats+inverseMassFloat] = s.bodies[slot].inverseMass
	}
}

// carryBonded writes to the store where a bonded ball that rides a collider has come to, so that the next round finds it there.
func (s *Solver) carryBonded(slot int32) {
	if v, _ := s.read(s.velocity, slot); s.isBonded(slot) && v != (Vec{}) {
		s.in.Balls.Pos.Set(int(s.rowOf(slot)), s.in.Walls.Space.Wrapped(s.positionOf(slot).AddScaled(v, s.h)))
	}
}
