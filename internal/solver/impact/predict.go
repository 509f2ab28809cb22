package impact

import (
	"math"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/kernel"
)

const (
	// overlapShare of the sum of two radii, plus overlapBlur of the coordinates, is
	// as near as balls must be to touch, and as far as they may overlap while free.
	// The second part is a few roundings to float32.
	overlapShare = 0x1p-10
	overlapBlur  = 0x1p-22
	// stillShare of two balls' speeds is the least approach that counts. It is what
	// rounding their velocities can make of none.
	stillShare = 0x1p-21
)

// predictPair queues an event for b and the ball in a slot, if they meet.
func (w *worker) predictPair(r ballRef, b *ball, slot int32) {
	otherRef, other := w.ball(slot)
	other.lastPartner = 0
	if b.state&other.state&inSolver != 0 && (b.state|other.state)&sensor == 0 || !w.in.Rules.Filter.Collides(b.material, other.material) {
		return
	}
	if other.is(overdue) {
		return // it will find b
	}
	if b.id > other.id {
		r, otherRef = otherRef, r
		b, other = other, b
	}
	w.subdomain.Tested++
	// A sensor's meeting changes no path, so it can be found again after its time. Two stuck balls cannot turn each other.
	if t := w.meetingTime(b, other); t <= w.in.Rules.Step && t >= w.now && b.state&other.state&stuck == 0 {
		w.queue.push(collisionEvent{time: t, a: r, b: otherRef, predictedAt: w.clock})
	}
}

// predictGroups is predictPair for every slot of some groups.
func (w *worker) predictGroups(r ballRef, b *ball, groups []kernel.Group) {
	for slot := range kernel.Rows(groups) {
		w.predictPair(r, b, slot)
	}
}

// meetingTime returns when a and b next meet, or collide.Never. It also notes if they touch already.
func (w *worker) meetingTime(a, b *ball) float64 {
	from := a.time
	pa := a.P
	va := a.V
	pb := b.P
	vb := b.V
	if b.time > from {
		from = b.time
		pa = a.positionAt(b.time)
		va = a.velocityAt(b.time)
	} else if b.time < from {
		pb, vb = b.positionAt(from), b.velocityAt(from)
	}
	contact, horizon := a.radius+b.radius, w.in.Rules.Step-from
	still := float64(stillShare * stillShare * contact * contact * (va.Dot(va) + vb.Dot(vb)))
	slack := float64(contact*overlapShare) + float64(overlapBlur*pa.Abs().Sum())
	velocity, offset := vb.Sub(va), w.nearest(pb.Sub(pa))
	if square, touch := offset.Dot(offset), contact+slack; square <= touch*touch && w.noteTouch(a, b, square, slack) {
		return collide.Never
	}
	var t float64
	if w.falling && !w.wraps && (a.state|b.state)&inSolver == 0 {
		t = straightTouch(offset, velocity, contact, still)
	} else {
		t = w.touchTime(a, b, &collide.Path{P: offset, V: velocity, A: b.A.Sub(a.A)}, from, still)
	}
	if t > horizon {
		return collide.Never
	}
	return min(from+t, w.in.Rules.Step)
}

// noteTouch notes that a and b touch, with that square of the distance between their centres.
// It reports whether they are too far inside each other to meet.
func (w *worker) noteTouch(a, b *ball, square, slack float64) (inside bool) {
	a.state |= touched
	b.state |= touched
	contact := a.radius + b.radius
	if (a.state|b.state)&sensor != 0 && square <= contact*contact {
		return true
	}
	if sunk := contact - slack; sunk > 0 && square < sunk*sunk && a.changed|b.changed == 0 {
		w.scheduleHandover(a)
		w.scheduleHandover(b)
		return true
	}
	return false
}

// touchTime returns how long after from any two balls meet, given b's path as a sees it.
func (w *worker) touchTime(a, b *ball, relative *collide.Path, from, still float64) float64 {
	contact, horizon := a.radius+b.radius, w.in.Rules.Step-from
	switch either := a.state | b.state; {
	case either&(inSolver|sensor) != inSolver || w.tooFastForSolver(a, b, relative.V.Len()):
		t := firstTouch(relative, contact, horizon, still)
		// Nearly all pairs stay too close together to meet any other image.
		if w.wraps && relative.P.Abs().AddScaled(relative.V.Abs().AddScaled(relative.A.Abs(), horizon), horizon).Sum()+contact > w.leastPeriod/2 {
			t = min(t, touchOfImage(*relative, w.in.Walls.Space.Period, contact, horizon, still))
		}
		return t
	case a.is(inSolver):
		return w.joinTime(relative, a, contact, from, horizon)
	}
	return w.joinTime(relative, b, contact, from, horizon)
}

// firstTouch returns when a relative path first comes within contact of the origin.
func firstTouch(relative *collide.Path, contact, horizon, still float64) float64 {
	if relative.A != (Vec{}) {
		return relative.MeetSphere(contact, horizon)
	}
	return straightTouch(relative.P, relative.V, contact, still)
}

// straightTouch is firstTouch for the path p + v t.
// It ignores an approach whose speed × contact is below the square root of still.
func straightTouch(p, v Vec, contact, still float64) float64 {
	// |p + v t|² = contact² has the roots t = (closing ± √discriminant) / v².
	closing := -p.Dot(v)
	room := p.Dot(p) - float64(contact*contact)
	if room < 0 {
		room = 0
	}
	discriminant := float64(closing*closing) - float64(v.Dot(v)*room)
	if closing <= 0 || discriminant <= still {
		return collide.Never
	}
	return room / (closing + math.Sqrt(discriminant))
}

// touchOfImage is firstTouch for the images round the nearest one, in wrapped space.
// Those further off are out of reach until a ball wraps, which is an event.
func touchOfImage(relative collide.Path, period Vec, contact, horizon, still float64) float64 {
	nearest := relative.P
	box := relative.Around(horizon, contact)
	var lo, hi [3]float64
	for axis := range 3 {
		if length := period.Axis(axis); length > 0 && box.Max.Axis(axis) >= length {
			lo[axis] = -1
		}
		if length := period.Axis(axis); length > 0 && box.Min.Axis(axis) <= -length {
			hi[axis] = 1
		}
	}
	first := collide.Never
	for shift := range collide.Images(period, lo, hi) {
		relative.P = nearest.Add(shift)
		first = min(first, firstTouch(&relative, contact, horizon, still))
	}
	return first
}
