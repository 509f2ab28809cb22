package impact

import (
	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/event"
	"github.com/mote-engine/mote/internal/particles"
)

// resolvePair resolves an event of two balls.
func (w *worker) resolvePair(e collisionEvent, a, b *ball) {
	either := a.state | b.state
	if either&(inSolver|sensor) == inSolver && !w.resolveHeld(e, a, b) {
		return
	}
	a.state |= touched
	b.state |= touched
	if either&sensor != 0 {
		w.resolveSensor(e, a, b)
		return
	}
	firstEvent := a.changed|b.changed == 0
	w.chargeEvent(a)
	w.chargeEvent(b)
	w.advance(a)
	w.advance(b)
	normal, distance := w.nearest(a.P.Sub(b.P)).Unit()
	speed := b.V.Sub(a.V).Dot(normal)

	surface := w.surface(a)
	restitution := collide.Mix(surface.Restitution, w.surface(b).Restitution)
	// A large ball in a bath of small ones collides often without collapsing, so both must have lost much of their speed.
	collapsing := a.loss > collapseLoss && b.loss > collapseLoss/2 || b.loss > collapseLoss && a.loss > collapseLoss/2
	fast := collapsing && (w.outruns(a) || w.outruns(b))
	if fast && !w.tooFastForSolver(a, b, speed) {
		restitution = 1 // the solver cannot have them, so what little closing speed is left must not die out
	}
	press := a.A.Sub(b.A).Dot(normal)
	if speed > 0 {
		impulse := (1 + restitution) * speed / (a.inverseMass + b.inverseMass)
		beforeA, beforeB := a.V, b.V
		a.V = a.V.AddScaled(normal, impulse*a.inverseMass)
		b.V = b.V.AddScaled(normal, -impulse*b.inverseMass)
		if surface.Friction > 0 {
			w.applyFriction(a, b, normal, impulse)
		}
		if either&stuck != 0 {
			w.loadSupport(a, b, beforeB)
			w.loadSupport(b, a, beforeA)
		}
		a.loss += float32(1 - restitution)
		b.loss += float32(1 - restitution)
		if a.is(owned) {
			w.subdomain.Log.Virial.Add(impulse * distance)
		}
		if w.in.Rules.IsImpact(speed, press) {
			w.logPair(a, b, normal, speed, impulse)
		}
	}
	if collapsing && !fast || w.in.Rules.IsLasting(restitution*speed, press, restitution) || a.spent > w.budget || b.spent > w.budget {
		handOver(a)
		handOver(b)
	}
	if !firstEvent || a.lastPartner != e.b {
		w.redirect(e.a, a, b.slot)
	}
	if firstEvent && b.lastPartner == e.a {
		return
	}
	// Two balls that part cannot meet next, unless forces or wrapping bring them back.
	if a.A == b.A && !w.wraps {
		w.redirect(e.b, b, a.slot)
	} else {
		w.redirect(e.b, b, b.slot)
	}
}

// loadSupport passes on to a wall the momentum that b, if it is stuck, has just taken from another ball.
func (w *worker) loadSupport(b, other *ball, velocityBefore Vec) {
	if b.is(stuck) && b.is(owned) {
		w.walls(b).LogImpulseThrough(&w.subdomain.Log, b.P, b.radius, velocityBefore.Sub(other.V).Scale(1/other.inverseMass))
	}
}

// nearest returns the shortest of the offsets that one stands for.
func (w *worker) nearest(offset Vec) Vec {
	if !w.wraps {
		return offset
	}
	return w.in.Walls.Space.Nearest(offset)
}

// resolveSensor notes that a sensor and another ball begin to overlap.
func (w *worker) resolveSensor(e collisionEvent, a, b *ball) {
	if last := &w.lastSensor; e.time == last.time && e.a == last.a && e.b == last.b {
		return
	}
	w.lastSensor = e
	a.impacts++
	if a.is(owned) && a.impacts <= w.quota {
		p := a.positionAt(w.now)
		normal, _ := w.nearest(p.Sub(b.positionAt(w.now))).Unit()
		speed := b.velocityAt(w.now).Sub(a.velocityAt(w.now)).Dot(normal)
		w.logHit(a, p, b.id, normal, speed, 0).MaterialB = b.material
	}
}

func (w *worker) logPair(a, b *ball, normal Vec, speed, impulse float64) {
	a.impacts++
	if !a.is(owned) {
		return
	}
	w.subdomain.Log.Collisions++
	if a.impacts <= w.quota {
		w.logHit(a, a.P, b.id, normal, speed, impulse).MaterialB = b.material
	}
}

// logHit logs a hit of b, whose centre is at a place.
func (w *worker) logHit(b *ball, at Vec, other uint64, normal Vec, speed, impulse float64) *event.Hit {
	hit := particles.Grow(&w.subdomain.Log.Hits)
	*hit = event.Hit{}
	hit.Time = w.now
	hit.A = b.id
	hit.B = other
	hit.Point = at.AddScaled(normal, -b.radius)
	hit.MaterialA = b.material
	hit.Normal = normal
	hit.Speed = speed
	hit.Impulse = impulse
	return hit
}

// resolveWall resolves a ball's event with a wall.
func (w *worker) resolveWall(r ballRef, b *ball) {
	piece := b.wall.Piece
	crushed := piece != nil && piece.Moves() && w.crushed(b, piece)
	w.chargeEvent(b)
	w.advance(b)
	switch {
	case piece == nil || piece.IsAwakeBody():
		handOver(b)
	case piece.Wraps():
		piece.Teleport(&b.Path)
		if b.spent > w.budget {
			handOver(b)
		}
	default:
		w.bounce(b, piece, crushed)
	}
	w.redirect(r, b, b.slot)
}

func (w *worker) bounce(b *ball, piece *collide.Piece, crushed bool) {
	rules := w.in.Rules
	touch := w.walls(b).Touch(piece, &b.Path, b.radius)
	own := b.A
	if piece.Moves() { // until the end, b is in the wall's frame
		b.V = b.V.Sub(touch.Velocity)
		b.A = b.A.Sub(touch.Acceleration)
		b.rim = b.rim.AddScaled(touch.Spin, -b.radius)
	}
	before, rimBefore := b.V, b.rim
	restitution := piece.Restitution(w.surface(b).Restitution)
	press := touch.Normal.Dot(b.A)
	lasting := crushed || touch.Pinched || rules.IsLasting(restitution*touch.Speed, press, restitution)
	if lasting {
		b.V = collide.Flatten(b.V, touch.Normal)
	} else {
		rules.Rebound(&b.Path, touch, restitution)
	}
	change := b.V.Sub(before).Dot(touch.Normal)
	w.applyWallFriction(b, piece, touch.Normal, change)
	if rules.IsImpact(touch.Speed, press) && touch.Speed > stillShare*before.Abs().Sum() {
		b.impacts++
		if b.is(owned) {
			w.subdomain.Log.WallHits++
		}
		if b.is(owned) && b.impacts <= w.quota {
			w.logHit(b, b.P, piece.Collider, touch.Normal, touch.Speed, change/b.inverseMass).Wall = true
		}
	}
	if b.is(owned) && piece.MeasuresForce() {
		piece.LogImpulse(&w.subdomain.Log, before.Sub(b.V), 1/b.inverseMass, b.P, w.now)
		// The wall also gets the spin that the ball lost, whose moment of inertia is m r² / gain.
		w.subdomain.Log.Push(piece.Collider, Vec{}, rimBefore.Sub(b.rim).Scale(b.radius/(b.inverseMass*collide.SpinGain(w.in.Balls.Dims))))
	}
	if piece.Moves() {
		b.V = b.V.Add(touch.Velocity)
		b.A = own
		b.rim = b.rim.AddScaled(touch.Spin, b.radius)
	}
	b.loss += float32(1 - restitution)
	if lasting || b.loss > wallCollapseLoss || b.spent > w.budget {
		handOver(b)
	}
}
