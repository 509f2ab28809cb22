package rigid

// These are the loops of contact_solve.go without the third dimension, which makes them three times as fast.

// A planarBody is the velocity of a body while one contact works on it, so that it stays in registers.
type planarBody struct{ x, y, spin float64 }

func planar(b *SolverBody) planarBody { return planarBody{b.V.X, b.V.Y, b.Spin.Z} }

func (v planarBody) storeIn(b *SolverBody) { b.V.X, b.V.Y, b.Spin.Z = v.x, v.y, v.spin }

// along returns the speed along a direction of the point that has some lever for it.
func (v planarBody) along(x, y, lever float64) float64 {
	return float64(v.x*x) + float64(v.y*y) + float64(v.spin*lever)
}

// kicked returns the velocity after an impulse along a direction.
func (v planarBody) kicked(b *SolverBody, x, y, lever, impulse float64) planarBody {
	speed := b.inverseMass * impulse
	return planarBody{v.x + float64(x*speed), v.y + float64(y*speed), v.spin + float64(b.inverseInertia[2].Z*lever*impulse)}
}

func leverOf(arm *Vec, x, y float64) float64 { return float64(arm.X*y) - float64(arm.Y*x) }

func (c *contact) preparePoint2D(p *point, gap float64) {
	massAlong := func(x, y float64) float64 {
		leverA, leverB := leverOf(&p.armA, x, y), leverOf(&p.armB, x, y)
		turning := float64(c.a.inverseInertia[2].Z*leverA*leverA) + float64(c.b.inverseInertia[2].Z*leverB*leverB)
		return 1 / (c.a.inverseMass + c.b.inverseMass + turning)
	}
	x, y := c.normal.X, c.normal.Y
	p.mass = massAlong(x, y)
	p.frictionMass = massAlong(-y, x)
	p.gap = gap - (moveOf(c.a).along(x, y, leverOf(&p.armA, x, y)) - moveOf(c.b).along(x, y, leverOf(&p.armB, x, y)))
}

func moveOf(b *SolverBody) planarBody { return planarBody{b.moved.X, b.moved.Y, b.turned.Z} }

func warmStart2D(contacts []contact) {
	for i := range contacts {
		c := &contacts[i]
		var x, y, torqueA, torqueB float64
		for k := range c.points[:c.count] {
			p := &c.points[k]
			ownX := p.friction.X + float64(c.normal.X*p.impulse)
			ownY := p.friction.Y + float64(c.normal.Y*p.impulse)
			x += ownX
			y += ownY
			torqueA += leverOf(&p.armA, ownX, ownY)
			torqueB += leverOf(&p.armB, ownX, ownY)
		}
		planar(c.a).kicked(c.a, x, y, torqueA, 1).storeIn(c.a)
		planar(c.b).kicked(c.b, x, y, torqueB, -1).storeIn(c.b)
	}
}

func (w *island) solveContacts2D(contacts []contact, relax bool) {
	pushRate := springShare * w.rate
	for i := range contacts {
		c := &contacts[inTurn(i, len(contacts), relax)]
		if c.count == 0 {
			continue
		}
		a, b := planar(c.a), planar(c.b)
		x, y := c.normal.X, c.normal.Y
		points := c.points[:c.count]
		for k := range points {
			p := &points[inTurn(k, len(points), relax)]
			leverA, leverB := leverOf(&p.armA, x, y), leverOf(&p.armB, x, y)
			gap := p.gap + (moveOf(c.a).along(x, y, leverA) - moveOf(c.b).along(x, y, leverB))
			if relax && gap > 0 && p.impulse == 0 {
				continue
			}
			room, keep := w.softness(gap, pushRate*c.size, relax)
			impulse := float64(keep * (p.impulse - float64(p.mass*(a.along(x, y, leverA)-b.along(x, y, leverB)+room))))
			if impulse < 0 {
				impulse = 0
			}
			a = a.kicked(c.a, x, y, leverA, impulse-p.impulse)
			b = b.kicked(c.b, x, y, leverB, p.impulse-impulse)
			p.impulse = impulse
		}
		x, y = -y, x
		belt := float64(c.belt.X*x) + float64(c.belt.Y*y)
		for k := 0; k < len(points) && c.friction > 0; k++ {
			p := &points[inTurn(k, len(points), relax)]
			leverA, leverB := leverOf(&p.armA, x, y), leverOf(&p.armB, x, y)
			before := float64(p.friction.X*x) + float64(p.friction.Y*y)
			impulse := before - float64(p.frictionMass*(a.along(x, y, leverA)-b.along(x, y, leverB)-belt))
			if limit := float64(c.friction * p.impulse); impulse > limit {
				impulse = limit
			} else if impulse < -limit {
				impulse = -limit
			}
			a = a.kicked(c.a, x, y, leverA, impulse-before)
			b = b.kicked(c.b, x, y, leverB, before-impulse)
			p.friction.X, p.friction.Y = x*impulse, y*impulse
		}
		a.storeIn(c.a)
		b.storeIn(c.b)
	}
}
