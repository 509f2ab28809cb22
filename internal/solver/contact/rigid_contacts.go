package contact

import (
	"cmp"
	"slices"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/event"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/particles"
)

// rigidContacts is the constraint that keeps a ball out of a rigid body, with friction. It is as soft as one between balls.
// A body may touch the balls of any block, so all are in the far group. The State keeps their impulses with those of walls.
type rigidContacts struct{}

// A rigidContact is a ball, and a part of a rigid body that it touches or soon may.
type rigidContact struct {
	slot    int32
	part    int32
	body    *coupledBody
	surface collide.Surface
	shift   Vec // It takes the ball to its image that is nearest to the body.

	normal Vec
	gap    float64
	arm    Vec // From the body's centre of mass to the ball's surface.

	// These are the impulses on the ball in the last substep: along the normal, of friction, and the angular one of rolling friction.
	load           float64
	friction, roll Vec
	given          exchange
}

// An exchange is what impulses at a contact come to: the ball's momentum, and the angular momentum of each side.
type exchange struct{ linear, ballAngular, bodyAngular Vec }

// A contactBall is the motion of a contact's ball, while that is solved.
type contactBall struct {
	v, spin                     Vec
	radius                      float64
	inverseMass, inverseInertia float64
}

func (c *rigidContact) serial() uint64 { return collide.BodySerials + c.body.Body.Serial }

func (c *rigidContact) key() uint64 { return c.serial()<<24 | uint64(c.part) }

func (rigidContacts) prepare(s *Solver, block int, scratch *scratch) {
	b := s.blocks[block]
	b.rigid = b.rigid[:0]
	if !s.hasRigid() {
		return
	}
	half := float64((s.in.Rules.Step - s.timeOf(s.first)) / 2)
	for slot := b.from; slot < b.to; slot++ {
		v := (*particles.Vectors)(&s.index.Paths.Vel).At(int(slot))
		reach := float64(s.index.Paths.Reach[slot]+float32(usualFarRadii*s.bodies[slot].radius)) + float64(v.Len()*half)
		middle := fmath.FromFloats(s.bodies[slot].origin).AddScaled(v, half)
		box := fmath.Box{Min: middle, Max: middle}.Grow(reach)
		scratch.rigid = scratch.rigid[:0]
		s.rigid.tree.Search(&box, s.in.Walls.Space.Period, func(i int) bool {
			scratch.rigid = append(scratch.rigid, i)
			return true
		})
		slices.Sort(scratch.rigid)
		for _, i := range slices.Compact(scratch.rigid) {
			s.listRigidContacts(b, slot, &s.rigid.coupled[i], middle, reach)
		}
	}
}

// listRigidContacts adds a contact for each part of a rigid body that may come within reach of a point.
func (s *Solver) listRigidContacts(b *block, slot int32, with *coupledBody, p Vec, reach float64) {
	ball, balls := &s.bodies[slot], s.in.Balls
	rides := ball.is(stuck) && balls.Carrier != nil && balls.Carrier[s.rowOf(slot)].Collider() == collide.BodySerials+with.Body.Serial
	if rides || s.isPinnedTo(slot, with.Body) || !with.Body.Only.Has(ball.material) {
		return
	}
	offset := s.in.Walls.Space.Nearest(p.Sub(with.P))
	local := with.Frame.Unturn(offset)
	for part := range with.Body.Shape.Parts {
		if distance, _ := with.Body.Shape.Parts[part].Distance(local); distance < reach+with.margin {
			own := s.in.Surfaces[ball.material]
			c := particles.Grow(&b.rigid)
			*c = rigidContact{slot: slot, part: int32(part), body: with, surface: own.Mix(with.Body.Surface), shift: offset.Sub(p.Sub(with.P))}
			c.surface.Rolling = own.Rolling
		}
	}
}

func (s *Solver) measureRigidContact(c *rigidContact) {
	offset := s.positionOf(c.slot).Add(c.shift).Sub(c.body.P)
	distance, normal := c.body.Body.Shape.Parts[c.part].Distance(c.body.Frame.Unturn(offset))
	radius := float64(s.bodies[c.slot].radius)
	c.normal = c.body.Frame.Turn(normal)
	c.gap = distance - radius
	c.arm = offset.AddScaled(c.normal, -radius)
}

func (s *Solver) contactBall(array []float32, slot int32) contactBall {
	body := &s.bodies[slot]
	v, rim := s.read(array, slot)
	radius, inverseMass := float64(body.radius), float64(body.inverseMass)
	return contactBall{v, rim.Scale(1 / radius), radius, inverseMass, collide.SpinGain(s.dims) * inverseMass / (radius * radius)}
}

func (s *Solver) writeContactBall(array []float32, slot int32, ball *contactBall) {
	s.write(array, slot, ball.v, ball.spin.Scale(ball.radius))
}

func (b *contactBall) take(e *exchange) {
	b.v = b.v.AddScaled(e.linear, b.inverseMass)
	b.spin = b.spin.AddScaled(e.ballAngular, b.inverseInertia)
}

func (c *rigidContact) exchangeOf(ball *contactBall, impulse, roll Vec) exchange {
	return exchange{impulse, roll.AddScaled(c.normal.Cross(impulse), -ball.radius), impulse.Cross(c.arm).Sub(roll)}
}

// update gives the ball and the body the change in the contact's impulses.
func (c *rigidContact) update(ball *contactBall) {
	now := c.exchangeOf(ball, c.friction.AddScaled(c.normal, c.load), c.roll)
	change := exchange{now.linear.Sub(c.given.linear), now.ballAngular.Sub(c.given.ballAngular), now.bodyAngular.Sub(c.given.bodyAngular)}
	ball.take(&change)
	c.body.Push(change.linear.Neg(), change.bodyAngular)
	c.given = now
}

// approach returns the speed at which the ball closes on the body.
func (c *rigidContact) approach(ball *contactBall) float64 {
	return c.body.VelocityAt(c.arm).Sub(ball.v).Dot(c.normal)
}

func (c *rigidContact) mass(ball *contactBall) float64 {
	return 1 / (ball.inverseMass + c.body.Mobility(c.arm, c.normal))
}

// stoppingImpulse returns the friction that would end the slip.
func (c *rigidContact) stoppingImpulse(ball *contactBall, dims int) Vec {
	slip := collide.Slip(c.normal, ball.v.Sub(c.body.VelocityAt(c.arm)), ball.spin.Scale(ball.radius))
	return slip.Scale(-1 / (float64(ball.inverseMass*(1+float64(collide.SpinGain(dims)))) + c.body.FrictionMobility(c.arm, c.normal, dims)))
}

func (rigidContacts) warmStart(s *Solver, b *block, g group) {
	for i := 0; i < len(b.rigid) && g == farGroup; i++ {
		c := &b.rigid[i]
		m := s.cachedWall(s.bodies[c.slot].owner, c.key())
		if m == nil {
			continue
		}
		s.measureRigidContact(c)
		scale := s.h / s.Seconds
		c.load = float64(float64(m.Normal) * scale)
		c.friction = fmath.FromFloats(m.Turn).Cross(c.normal).Scale(scale)
		c.roll = fmath.FromFloats(m.Roll).Scale(scale)
		ball := s.contactBall(s.velocity, c.slot)
		c.given = c.exchangeOf(&ball, c.friction.AddScaled(c.normal, c.load), c.roll)
		ball.take(&c.given)
		s.writeContactBall(s.velocity, c.slot, &ball)
		c.body.Preload(c.given.linear.Neg(), c.given.bodyAngular)
	}
}

// solve goes forward and then backward, which is symmetric Gauss-Seidel. Any other order lets a light body among heavy balls flutter ever harder.
func (rigidContacts) solve(s *Solver, b *block, g group, substep int) {
	for place := 0; place < 2*len(b.rigid) && g == farGroup; place++ {
		if c := &b.rigid[min(place, 2*len(b.rigid)-1-place)]; !s.bodies[c.slot].is(pending) {
			s.solveRigidContact(&b.log, c, substep)
		}
	}
}

func (s *Solver) solveRigidContact(log *event.Log, c *rigidContact, substep int) {
	s.measureRigidContact(c)
	ball := s.contactBall(s.velocity, c.slot)
	room, keep := s.rigidSoftness(c, ball.radius)
	if c.load == 0 {
		if c.approach(&ball) <= room {
			return
		}
		s.resolveRigidImpact(log, c, &ball, substep)
	}
	c.load = max(float64(keep*(c.load+float64(c.mass(&ball)*(c.approach(&ball)-room)))), 0)
	c.friction = collide.Tangential(c.friction, c.normal)
	c.update(&ball)
	if c.surface.Friction > 0 {
		turns := ball.inverseInertia > 0 || !c.body.Body.Locked // A pinned ball and a locked body cannot roll.
		if limit := float64(c.surface.Rolling * ball.radius * c.load); turns && (limit > 0 || c.roll != (Vec{})) {
			axis, spin := c.body.Spin.Sub(ball.spin).Unit()
			c.roll = collide.Limited(c.roll.AddScaled(axis, spin/(ball.inverseInertia+c.body.SpinMobility(axis))), limit)
			c.update(&ball)
		}
		c.friction = collide.Limited(c.friction.Add(c.stoppingImpulse(&ball, s.dims)), c.surface.Friction*c.load)
		c.update(&ball)
	}
	s.writeContactBall(s.velocity, c.slot, &ball)
}

// rigidSoftness returns the speed at which a gap may close, and the share of the impulse to keep. A ball's core gives way no further.
func (s *Solver) rigidSoftness(c *rigidContact, radius float64) (room, keep float64) {
	gap := c.gap
	switch core := float64(coreShare * radius); {
	case gap > 0:
		return gap / s.h, 1
	case gap < core-radius:
		return float64((core - radius) * s.rate), 1
	}
	return float64(gap * c.body.rate), c.body.keep
}

// resolveRigidImpact bounces a ball off a rigid body, if they close at speed and nothing else presses on the ball.
func (s *Solver) resolveRigidImpact(log *event.Log, c *rigidContact, ball *contactBall, substep int) {
	body := &s.bodies[c.slot]
	restitution := c.surface.Restitution
	// Speed that lasting contacts gave either just now is no impact.
	free := s.contactBall(s.free, c.slot)
	surface := c.body.FreeVelocityAt(c.arm)
	speed := min(c.approach(ball), surface.Sub(free.v).Dot(c.normal), surface.Sub(s.unbondedVelocity(c.slot)).Dot(c.normal))
	press := -max(float64(body.restingSpeed)/s.in.Rules.Step, c.body.Body.Acceleration.Len())
	if body.is(compressed) && restitution < 1 || !s.in.Rules.IsImpact(speed, press) || speed <= stillShare*ball.v.Abs().Sum() {
		return
	}
	time := min(max(c.gap, 0)/speed, s.h)
	impulse := float64((1 + restitution) * speed * c.mass(ball))
	log.WallHits++
	number := s.index.Row[c.slot]
	s.impacts[number]++
	if s.impacts[number] <= s.quota {
		log.Hits = append(log.Hits, event.Hit{
			Time: min(max(s.timeOf(substep), s.entryTime(number))+time, s.in.Rules.Step), A: s.idOf(c.slot), MaterialA: body.material, B: c.serial(), Wall: true,
			Point: s.positionOf(c.slot).AddScaled(ball.v, time).AddScaled(c.normal, -ball.radius), Normal: c.normal, Speed: speed, Impulse: impulse,
		})
	}
	if restitution == 0 || s.in.Rules.IsLasting(restitution*speed, press, restitution) {
		return
	}
	kick := func(push Vec) {
		e := c.exchangeOf(ball, push, Vec{})
		ball.take(&e)
		free.take(&e)
		// It moves at its new velocity for the whole substep, so take back the part before the impact.
		s.setDisplacement(c.slot, s.displacementOf(c.slot).AddScaled(push, -time*ball.inverseMass))
	}
	impulse = c.body.Strike(c.arm, c.normal.Neg(), (1+restitution)*speed, ball.inverseMass, time)
	kick(c.normal.Scale(impulse))
	// Friction comes second, so that it can only take energy away.
	friction := collide.Limited(c.stoppingImpulse(ball, s.dims), c.surface.Friction*impulse)
	kick(friction)
	c.body.Kick(c.arm, friction.Neg())
	s.writeContactBall(s.free, c.slot, &free)
}

func (rigidContacts) storeImpulses(s *Solver, b *block, g group) {
	if g != farGroup || len(b.rigid) == 0 {
		return
	}
	for i := range b.rigid {
		c := &b.rigid[i]
		ball := &s.bodies[c.slot]
		if c.load == 0 && c.gap >= 0 {
			continue
		}
		s.speedBounds.crushed = s.speedBounds.crushed || c.gap < -2*crushShare*float64(ball.radius)
		tally := s.free[int(c.slot)*s.floats:]
		tally[holds] = 1
		tally[wallLoad] += float32(c.load)
		c.body.Body.Pressing = max(c.body.Body.Pressing, c.load/s.h*float64(ball.inverseMass)/(2*float64(ball.radius)))
		if c.load > 0 {
			b.wallImpulses = append(b.wallImpulses, WallImpulse{
				Key: c.key(), Owner: c.slot, Normal: float32(c.load), Turn: c.normal.Cross(c.friction).Floats(), Roll: c.roll.Floats(),
			})
		}
	}
	slices.SortStableFunc(b.wallImpulses, func(x, y WallImpulse) int { return cmp.Compare(x.Owner, y.Owner) })
}
