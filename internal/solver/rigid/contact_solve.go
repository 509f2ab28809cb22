package rigid

import "github.com/mote-engine/mote/internal/collide"

// springShare of a body's size is the overlap past which a contact's spring pushes no harder.
const springShare = 4 * errorShare

func (c *contact) preparePoint(p *point, gap float64, dims int) {
	massAlong := func(direction Vec) float64 {
		leverA, leverB := p.armA.Cross(direction), p.armB.Cross(direction)
		return 1 / (c.a.inverseMass + c.b.inverseMass + leverA.Dot(c.a.spinFrom(leverA, dims)) + leverB.Dot(c.b.spinFrom(leverB, dims)))
	}
	p.gap = 0
	p.gap = gap - c.gapAt(p)
	p.mass = massAlong(c.normal)
	if dims == 2 {
		p.frictionMass = massAlong(Vec{X: -c.normal.Y, Y: c.normal.X})
	} else {
		p.frictionMass = 1 / (c.a.FrictionMobility(p.armA, c.normal, 3) + c.b.FrictionMobility(p.armB, c.normal, 3))
	}
}

func (c *contact) gapAt(p *point) float64 {
	moved := c.a.moved.Add(c.a.turned.Cross(p.armA)).Sub(c.b.moved).Sub(c.b.turned.Cross(p.armB))
	return p.gap + moved.Dot(c.normal)
}

// velocityAt returns that of the first body over the second.
func (c *contact) velocityAt(p *point) Vec { return c.a.VelocityAt(p.armA).Sub(c.b.VelocityAt(p.armB)) }

func (c *contact) push(p *point, impulse Vec) {
	c.a.Kick(p.armA, impulse)
	if c.piece == nil {
		c.b.Kick(p.armB, impulse.Neg())
	}
}

func (w *island) warmStart(contacts []contact) {
	for i := range contacts {
		c := &contacts[i]
		for k := range c.count {
			if p := &c.points[k]; p.impulse > 0 {
				c.push(p, p.friction.AddScaled(c.normal, p.impulse))
			}
		}
	}
}

// softness returns, for a limit that is some gap away, the speed at which it may be approached, and the share of the impulse to keep.
// A gap may close within the substep. An overlap is a spring, which pushes at no more than some speed, and not at all while relaxing.
func (t *timing) softness(gap, mostPush float64, relax bool) (room, keep float64) {
	switch {
	case gap > 0:
		return float64(gap * t.perSecond), 1
	case relax:
		return 0, 1
	}
	if room = float64(gap * t.rate); room < -mostPush {
		room = -mostPush
	}
	return room, t.keep
}

// solveContacts takes one iteration. Relaxing leaves alone a point that has yet to touch, so that its impact finds it at full speed.
func (w *island) solveContacts(contacts []contact, relax bool) {
	pushRate := springShare * w.rate
	for i := range contacts {
		c := &contacts[inTurn(i, len(contacts), relax)]
		for k := range c.count {
			p := &c.points[inTurn(k, c.count, relax)]
			gap := c.gapAt(p)
			if relax && gap > 0 && p.impulse == 0 {
				continue
			}
			room, keep := w.softness(gap, pushRate*c.size, relax)
			impulse := max(float64(keep*(p.impulse-float64(p.mass*(c.velocityAt(p).Dot(c.normal)+room)))), 0)
			if impulse != p.impulse {
				c.push(p, c.normal.Scale(impulse-p.impulse))
				p.impulse = impulse
			}
		}
		for k := 0; k < c.count && c.friction > 0; k++ {
			if p := &c.points[inTurn(k, c.count, relax)]; p.impulse > 0 || p.friction != (Vec{}) {
				p.friction = c.rub(p, p.friction, c.friction*p.impulse)
			}
		}
	}
}

// rub takes one iteration on a point's impulse of friction, which may not pass a limit, and returns the new impulse.
func (c *contact) rub(p *point, before Vec, limit float64) Vec {
	slip := collide.Tangential(c.velocityAt(p).Sub(c.belt), c.normal)
	friction := collide.Limited(before.AddScaled(slip, -p.frictionMass), limit)
	c.push(p, friction.Sub(before))
	return friction
}
