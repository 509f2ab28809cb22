package contact

import (
	"cmp"
	"math"
	"slices"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/event"
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/particles"
)

// A listedImpact is a contact that closes at speed, by the place of its first float.
type listedImpact struct {
	at   int32
	time float64
}

// inTimeOrder returns the impacts in the first groups of a job's list, the earliest first.
// A ball that would reach two others within a substep may never reach the second.
func (s *Solver) inTimeOrder(b *block, job *kernel.ContactJob, groups int) []listedImpact {
	b.impacts = b.impacts[:0]
	for at := range kernel.Rows(job.Impacts[:groups]) {
		c := job.Batches[at:]
		slotA, slotB := s.slotsOf(c)
		va, _ := s.read(s.velocity, slotA)
		vb, _ := s.read(s.velocity, slotB)
		offset := s.listedOffset(c).Add(s.displacementOf(slotA)).Sub(s.displacementOf(slotB))
		*particles.Grow(&b.impacts) = listedImpact{at, timeOfImpact(offset, va.Sub(vb), float64(c[kernel.Distance]))}
	}
	slices.SortFunc(b.impacts, func(x, y listedImpact) int { return cmp.Or(cmp.Compare(x.time, y.time), cmp.Compare(x.at, y.at)) })
	return b.impacts
}

// slotsOf returns the slots of a contact's two bodies, each of which has 2^dims floats.
func (s *Solver) slotsOf(c []float32) (a, b int32) {
	return int32(math.Float32bits(c[kernel.BodyA]) >> s.dims), int32(math.Float32bits(c[kernel.BodyB]) >> s.dims)
}

// timeOfImpact returns when the line offset + v t enters the circle of contact, or collide.Never.
func timeOfImpact(offset, v Vec, contact float64) float64 {
	closing := -offset.Dot(v)
	room := max(0, offset.Dot(offset)-float64(contact*contact))
	discriminant := float64(closing*closing) - float64(v.Dot(v)*room)
	if closing <= 0 || discriminant <= 0 {
		return collide.Never
	}
	return room / (closing + math.Sqrt(discriminant))
}

// rattleShare of the smaller diameter is the overlap past which inelastic balls no longer bounce. A light ball that rattles
// between a heavy one and a wall does little to stop it. The overlap would grow with no work done on its spring,
// which would later give that work out.
const rattleShare = 0.03

// resolveImpact resolves a contact that closes at speed in this substep. Lasting
// contacts give nothing back, so it gets one two-body impulse, with restitution.
// The solver then spreads that through whatever the two are resting on. It reports whether they bounced, and are lively.
func (s *Solver) resolveImpact(log *event.Log, c []float32, substep int) (lively bool) {
	slotA, slotB := s.slotsOf(c)
	a, b := &s.bodies[slotA], &s.bodies[slotB]
	va, rimA := s.read(s.velocity, slotA)
	vb, rimB := s.read(s.velocity, slotB)
	v := va.Sub(vb)
	offset := s.listedOffset(c).Add(s.displacementOf(slotA)).Sub(s.displacementOf(slotB))
	contact := float64(c[kernel.Distance])
	time := timeOfImpact(offset, v, contact)
	if time > s.h {
		return false
	}
	normal, _ := offset.AddScaled(v, time).Unit()
	speed, mass := -v.Dot(normal), float64(c[kernel.Mass])
	restitution := s.surfaceBetween(a, b).Restitution
	realSpeed := min(speed, s.realApproach(slotA, slotB, normal, restitution))
	impulse := float64((speed + float64(restitution*realSpeed)) * mass)
	sunk := contact - float64(2*rattleShare*float64(min(a.radius, b.radius)))
	rattles := restitution < 1 && offset.Dot(offset) < sunk*sunk
	if rattles || restitution*realSpeed <= float64(c[kernel.ImpactSpeed]) {
		// It does not bounce: it closes the gap, and is a lasting contact from now on.
		impulse = float64(speed * mass * (1 - time/s.h))
		c[kernel.Normal] = max(c[kernel.Normal], c[kernel.Mass]*kernel.Slack)
		c[kernel.ImpactSpeed] = math.MaxFloat32
	} else {
		lively = restitution > livelyRestitution
	}
	gain := collide.SpinGain(s.dims)
	friction := collide.FrictionImpulse(collide.Slip(normal, v, rimA.Add(rimB)), mass, gain, float64(c[kernel.Friction])*impulse)
	push := friction.AddScaled(normal, impulse)
	turn := normal.Cross(friction).Scale(-gain)
	s.applyImpulse(slotA, push.Scale(float64(a.inverseMass)), turn.Scale(float64(a.inverseMass)))
	s.applyImpulse(slotB, push.Scale(-float64(b.inverseMass)), turn.Scale(float64(b.inverseMass)))
	if lively { // the bodies move at their new velocities for the whole substep, so take back the part before the impact
		s.setDisplacement(slotA, s.displacementOf(slotA).AddScaled(push, -time*float64(a.inverseMass)))
		s.setDisplacement(slotB, s.displacementOf(slotB).AddScaled(push, time*float64(b.inverseMass)))
	}
	s.loadSupport(log, slotA, push)
	s.loadSupport(log, slotB, push.Neg())
	log.Virial.Add(impulse * contact)
	if realSpeed <= stillShare*(va.Abs().Sum()+vb.Abs().Sum()) {
		return lively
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
		hit.Speed = realSpeed
		hit.Impulse = (1 + restitution) * realSpeed * mass
	}
	return lively
}

// realApproach returns the speed at which two bodies close along a normal, without the warm start's guess at what
// their other contacts will do. Only that may bounce. If a ball lies between another and a wall, a bounce
// of the wall's guess would raise the wall's next guess, and the speeds would grow exponentially.
func (s *Solver) realApproach(a, b int32, normal Vec, restitution float64) float64 {
	freeA, _ := s.read(s.free, a)
	freeB, _ := s.read(s.free, b)
	speed := freeB.Sub(freeA).Dot(normal)
	if s.isBonded(a) || s.isBonded(b) {
		speed = min(speed, s.unbondedVelocity(b).Sub(s.unbondedVelocity(a)).Dot(normal))
	}
	if restitution > livelyRestitution {
		// This also leaves out the loads that resting balls really carry, so a stack would lose a little at each contact.
		// An allowance of a fixed size makes up for that, and cannot grow.
		speed += float64(max(s.bodies[a].restingSpeed, s.bodies[b].restingSpeed))
	}
	return max(speed, 0)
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
	if s.isBonded(slot) {
		s.add(s.bonds.unbonded, slot, linear, angular)
	}
}

// absorbs reports whether other balls press on a body so that meeting a wall at some speed is no impact.
func (s *solverBody) absorbs(speed float64) bool {
	return s.is(compressed) && speed <= float64(compressedImpactShare*s.restingSpeed)
}

// resolveWallImpact returns what an impact on the wall does to the velocity and the rim, if this is one.
// Both are relative to the wall.
func (s *Solver) resolveWallImpact(log *event.Log, c *wallContact, p, v, rim Vec, substep int) (kick, spin Vec) {
	body := &s.bodies[c.slot]
	speed, restitution := -v.Dot(c.normal), c.surface.Restitution
	if (c.load > 0 || body.absorbs(speed)) && restitution < 1 || speed*s.h < c.gap {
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
	if s.isBonded(c.slot) {
		speed = min(speed, -s.unbondedVelocity(c.slot).Sub(c.wall.velocity).Dot(c.normal))
	}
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
