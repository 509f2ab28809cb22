package contact

import (
	"math"

	"github.com/mote-engine/mote/internal/event"
	"github.com/mote-engine/mote/internal/geom"
	"github.com/mote-engine/mote/internal/kernel"
)

// offset returns the vector from a contact's second body to its first.
func (s *Solver) offset(c *kernel.Batch, lane int32) (a, b int32, offset Vec) {
	a, b = c.A[lane]>>s.dims, c.B[lane]>>s.dims // a body has 2^dims floats
	offset = Vec{X: float64(c.Axis[0].Offset[lane]), Y: float64(c.Axis[1].Offset[lane])}
	if s.dims == 3 {
		offset.Z = float64(c.Axis[2].Offset[lane])
	}
	return a, b, offset.Add(s.moved(a)).Sub(s.moved(b))
}

// strike resolves an idle contact that closes at speed in this substep. Lasting
// contacts give nothing back, so it gets one two-body impulse, with restitution.
// The solver then spreads that through whatever the two are resting on.
func (s *Solver) strike(g *group, c *kernel.Batch, lane int32) {
	slotA, slotB, offset := s.offset(c, lane)
	a, b := &s.seats[slotA], &s.seats[slotB]
	va, rimA := s.read(s.state.Velocity, slotA)
	vb, rimB := s.read(s.state.Velocity, slotB)
	v, contact := va.Sub(vb), float64(c.Distance[lane])

	// They meet where the line of their relative motion cuts the circle of contact.
	closing, room := -offset.Dot(v), max(0, offset.Dot(offset)-float64(contact*contact))
	discriminant := float64(closing*closing) - float64(v.Dot(v)*room)
	if closing <= 0 || discriminant <= 0 {
		return
	}
	time := room / (closing + math.Sqrt(discriminant))
	normal, _ := offset.AddScaled(v, time).Unit()
	speed, mass := -v.Dot(normal), float64(c.Mass[lane])
	if time > s.h {
		return
	}
	restitution := geom.Mix(s.in.Surfaces[a.material].Restitution, s.in.Surfaces[b.material].Restitution)
	impulse := float64((1 + restitution) * speed * mass)
	if restitution*speed <= float64(c.Quiet[lane]) {
		// Too weak to bounce: it closes the gap, and is a lasting contact from now on.
		impulse, c.Normal[lane] = float64(speed*mass*(1-time/s.h)), c.Mass[lane]*kernel.Slack
	}
	gain := geom.SpinGain(s.dims)
	grip := geom.Grip(geom.Slip(normal, v, rimA.Add(rimB)), mass, gain, float64(c.Friction[lane])*impulse)
	push, turn := grip.AddScaled(normal, impulse), normal.Cross(grip).Scale(-gain)
	s.kick(slotA, push.Scale(float64(a.inverseMass)), turn.Scale(float64(a.inverseMass)))
	s.kick(slotB, push.Scale(-float64(b.inverseMass)), turn.Scale(float64(b.inverseMass)))
	g.log.Virial.Add(impulse * contact)
	if speed <= stillShare*(va.Abs().Sum()+vb.Abs().Sum()) {
		return
	}

	first, second := &s.bodies[a.body], &s.bodies[b.body]
	first.touched, second.touched = true, true
	g.log.Collisions++
	hit := event.Hit{
		Time: min(max(s.now(), first.arrival, second.arrival)+time, s.in.Rules.Step), A: a.id, B: b.id, Normal: normal, Speed: speed, Impulse: (1 + restitution) * speed * mass,
		Point: s.listedAt(slotA).Add(s.moved(slotA)).AddScaled(va, time).AddScaled(normal, -float64(a.radius)), MaterialA: a.material, MaterialB: b.material,
	}
	if a.id > b.id {
		hit.A, hit.B, hit.Normal, first = b.id, a.id, normal.Neg(), second
		hit.MaterialA, hit.MaterialB = b.material, a.material
	}
	if first.impacts++; first.impacts <= s.quota {
		g.log.Hits = append(g.log.Hits, hit)
	}
}

// stillShare of two balls' speeds is the least approach that counts as an impact.
// It is what rounding can make of none.
const stillShare = 0x1p-18

// kick changes a body's velocity once: the next substep does not expect it again.
func (s *Solver) kick(slot int32, linear, angular Vec) {
	s.add(s.state.Velocity, slot, linear, angular)
	s.add(s.state.Free, slot, linear, angular)
}
