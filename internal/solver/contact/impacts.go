package contact

import (
	"math"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/event"
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/particles"
)

// resolveImpact resolves an idle contact that closes at speed in this substep. Lasting
// contacts give nothing back, so it gets one two-body impulse, with restitution.
// The solver then spreads that through whatever the two are resting on.
func (s *Solver) resolveImpact(log *event.Log, c []float32, substep int) {
	// A body has 2^dims floats.
	slotA := int32(math.Float32bits(c[kernel.BodyA]) >> s.dims)
	slotB := int32(math.Float32bits(c[kernel.BodyB]) >> s.dims)
	offset := s.listedOffset(c).Add(s.displacementOf(slotA)).Sub(s.displacementOf(slotB))
	a, b := &s.bodies[slotA], &s.bodies[slotB]
	va, rimA := s.read(s.velocity, slotA)
	vb, rimB := s.read(s.velocity, slotB)
	v := va.Sub(vb)
	contact := float64(c[kernel.Distance])

	// They meet where the line of their relative motion cuts the circle of contact.
	closing := -offset.Dot(v)
	room := max(0, offset.Dot(offset)-float64(contact*contact))
	discriminant := float64(closing*closing) - float64(v.Dot(v)*room)
	if closing <= 0 || discriminant <= 0 {
		return
	}
	time := room / (closing + math.Sqrt(discriminant))
	normal, _ := offset.AddScaled(v, time).Unit()
	speed, mass := -v.Dot(normal), float64(c[kernel.Mass])
	if time > s.h {
		return
	}
	restitution := s.surfaceBetween(a, b).Restitution
	impulse := float64((1 + restitution) * speed * mass)
	if restitution*speed <= float64(c[kernel.ImpactSpeed]) {
		// Too weak to bounce: it closes the gap, and is a lasting contact from now on.
		impulse = float64(speed * mass * (1 - time/s.h))
		c[kernel.Normal] = c[kernel.Mass] * kernel.Slack
	}
	gain := collide.SpinGain(s.dims)
	friction := collide.FrictionImpulse(collide.Slip(normal, v, rimA.Add(rimB)), mass, gain, float64(c[kernel.Friction])*impulse)
	push := friction.AddScaled(normal, impulse)
	turn := normal.Cross(friction).Scale(-gain)
	s.applyImpulse(slotA, push.Scale(float64(a.inverseMass)), turn.Scale(float64(a.inverseMass)))
	s.applyImpulse(slotB, push.Scale(-float64(b.inverseMass)), turn.Scale(float64(b.inverseMass)))
	s.loadSupport(log, slotA, push)
	s.loadSupport(log, slotB, push.Neg())
	log.Virial.Add(impulse * contact)
	if speed <= stillShare*(va.Abs().Sum()+vb.Abs().Sum()) {
		return
	}

	balls := s.in.Balls
	first := s.index.Row[slotA]
	second := s.index.Row[slotB]
	rowA, rowB := s.rows[first], s.rows[second]
	balls.Touched[rowA] = s.in.Stamp
	balls.Touched[rowB] = s.in.Stamp
	log.Collisions++
	now := max(s.timeOf(substep), s.entryTime(first), s.entryTime(second))
	point := s.positionOf(slotA).AddScaled(va, time).AddScaled(normal, -float64(a.radius))
	if balls.ID[rowA] > balls.ID[rowB] {
		a, b = b, a
		rowA, rowB = rowB, rowA
		first = second
		normal = normal.Neg()
	}
	s.impacts[first]++
	if s.impacts[first] <= s.quota {
		hit := particles.Grow(&log.Hits)
		*hit = event.Hit{}
		hit.Time = min(now+time, s.in.Rules.Step)
		hit.A = balls.ID[rowA]
		hit.B = balls.ID[rowB]
		hit.MaterialA = a.material
		hit.MaterialB = b.material
		hit.Point = point
		hit.Normal = normal
		hit.Speed = speed
		hit.Impulse = (1 + restitution) * speed * mass
	}
}

func (s *Solver) entryTime(ball int32) float64 {
	if a := s.pendingHandover(int(ball)); a != nil {
		return a.Time
	}
	return 0
}

// stillShare of two balls' speeds is the least approach that counts as an impact.
// It is what rounding can make of none.
const stillShare = 0x1p-18

// applyImpulse changes a body's velocity once: the next substep does not expect it again.
func (s *Solver) applyImpulse(slot int32, linear, angular Vec) {
	s.add(s.velocity, slot, linear, angular)
	s.add(s.free, slot, linear, angular)
}

// resolveWallImpact returns what an impact on the wall does to the velocity and the rim, if this is one.
// Both are relative to the wall.
func (s *Solver) resolveWallImpact(log *event.Log, c *wallContact, p, v, rim Vec, substep int) (kick, spin Vec) {
	body := &s.bodies[c.slot]
	speed, restitution := -v.Dot(c.normal), c.surface.Restitution
	if (c.load > 0 || body.is(compressed)) && restitution < 1 || speed*s.h < c.gap {
		return Vec{}, Vec{}
	}
	ball := s.index.Row[c.slot]
	// Other balls may be pressing it on the wall, whatever way its own weight acts.
	press := -float64(body.restingSpeed) / s.in.Rules.Step
	if c.load == 0 && restitution == 1 {
		press = min(s.forceOf(ball).acceleration.Dot(c.normal), press/64)
	}
	// Speed that its neighbours' lasting contacts gave it just now is no impact.
	own, _ := s.read(s.free, c.slot)
	if !s.in.Rules.IsImpact(min(speed, -own.Sub(c.wall.velocity).Dot(c.normal)), press) || speed <= stillShare*v.Abs().Sum() {
		return Vec{}, Vec{}
	}
	log.WallHits++
	s.impacts[ball]++
	if s.impacts[ball] <= s.quota {
		time := max(c.gap, 0) / speed
		log.Hits = append(log.Hits, event.Hit{
			Time: s.timeOf(substep) + time, A: s.idOf(c.slot), MaterialA: body.material, B: c.wall.piece.Collider, Wall: true, Normal: c.normal, Speed: speed,
			Point: p.AddScaled(v.Add(c.wall.velocity), time).AddScaled(c.normal, -float64(body.radius)), Impulse: (1 + restitution) * speed / float64(body.inverseMass),
		})
	}
	if restitution == 0 || s.in.Rules.IsLasting(restitution*speed, press, restitution) {
		return Vec{}, Vec{}
	}
	change := float64((1 + restitution) * speed)
	gain := collide.SpinGain(s.dims)
	friction := collide.FrictionImpulse(collide.Slip(c.normal, v, rim), 1, gain, c.surface.Friction*change)
	return friction.AddScaled(c.normal, change), c.normal.Cross(friction).Scale(-gain)
}
