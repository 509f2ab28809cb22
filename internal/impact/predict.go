package impact

import (
	"math"

	"github.com/mote-engine/mote/internal/geom"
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

// predictPair makes an appointment for b with the ball in a slot, if they meet.
func (w *worker) predictPair(r ballRef, b *ball, slot int32) {
	otherRef, other := w.ball(slot)
	if b.state&other.state&ghost != 0 && (b.state|other.state)&sensor == 0 || !w.in.Rules.Filter.Meets(b.material, other.material) {
		return
	}
	if b.id > other.id {
		r, b, otherRef, other = otherRef, other, r, b
	}
	w.tile.Tested++
	// A sensor's meeting changes no path, so it can be found again after its time.
	if t := w.meetingTime(b, other); t <= w.in.Rules.Step && t >= w.now {
		w.queue.push(appointment{time: t, a: r, b: otherRef, made: w.clock})
	}
}

// meetingTime returns when a and b next meet, or geom.Never. It also notes if they touch already.
func (w *worker) meetingTime(a, b *ball) float64 {
	from := a.time
	if b.time > from {
		from = b.time
	}
	pa, va, vb := a.positionAt(from), a.velocityAt(from), b.velocityAt(from)
	offset := b.positionAt(from).Sub(pa)
	var relative geom.Path
	relative.P, relative.V, relative.A = offset, vb.Sub(va), b.A.Sub(a.A)
	space := &w.in.Walls.Space
	if space.Wraps() {
		relative.P = space.Nearest(offset)
	}
	contact, horizon := a.radius+b.radius, w.in.Rules.Step-from
	passes := (a.state|b.state)&sensor != 0

	slack := float64(contact*overlapShare) + float64(overlapBlur*pa.Abs().Sum())
	if square, touch := relative.P.Dot(relative.P), contact+slack; square <= touch*touch {
		a.state |= touched
		b.state |= touched
		if passes && square <= contact*contact {
			return geom.Never
		}
		if sunk := contact - slack; sunk > 0 && square < sunk*sunk && from == 0 && a.changed|b.changed == 0 {
			w.overlapped(a)
			w.overlapped(b)
			return geom.Never
		}
	}
	still := float64(stillShare * stillShare * contact * contact * (va.Dot(va) + vb.Dot(vb)))
	var t float64
	switch {
	case passes || (a.state|b.state)&ghost == 0 || w.mayShatter(a, b, relative.V.Len()):
		if t = firstTouch(&relative, contact, horizon, still); space.Wraps() {
			t = min(t, touchOfImage(relative, space.Period, contact, horizon, still))
		}
	case a.is(ghost):
		t = joinTime(&relative, a, contact, from, horizon)
	default:
		t = joinTime(&relative, b, contact, from, horizon)
	}
	if t > horizon {
		return geom.Never
	}
	return min(from+t, w.in.Rules.Step)
}

// firstTouch returns when a relative path first comes within contact of the origin.
// It ignores an approach whose speed × contact is below the square root of still.
func firstTouch(relative *geom.Path, contact, horizon, still float64) float64 {
	if relative.A != (Vec{}) {
		return relative.MeetSphere(contact, horizon)
	}
	// |P + V t|² = contact² has the roots t = (closing ± √discriminant) / V².
	closing := -relative.P.Dot(relative.V)
	room := relative.P.Dot(relative.P) - float64(contact*contact)
	if room < 0 {
		room = 0
	}
	discriminant := float64(closing*closing) - float64(relative.V.Dot(relative.V)*room)
	if closing <= 0 || discriminant <= still {
		return geom.Never
	}
	return room / (closing + math.Sqrt(discriminant))
}

// touchOfImage is firstTouch for the images round the nearest one, in wrapped space.
// Those further off are out of reach until a ball wraps, which is an event.
func touchOfImage(relative geom.Path, period Vec, contact, horizon, still float64) float64 {
	nearest, box := relative.P, relative.Around(horizon, contact)
	var lo, hi [3]float64
	for axis := range 3 {
		if length := period.Axis(axis); length > 0 && box.Max.Axis(axis) >= length {
			lo[axis] = -1
		}
		if length := period.Axis(axis); length > 0 && box.Min.Axis(axis) <= -length {
			hi[axis] = 1
		}
	}
	first := geom.Never
	for shift := range geom.Images(period, lo, hi) {
		relative.P = nearest.Add(shift)
		first = min(first, firstTouch(&relative, contact, horizon, still))
	}
	return first
}
