// Package encounter finds the contacts that no solver reports: of any particle with a liquid, and of a drop, a spark or
// a boid with a ball. It sweeps spheres along the paths that the solvers gave them, so no speed is too great, and
// remembers which contacts go on, so each begins once.
package encounter

import (
	"math"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
)

// Vec is a point or direction.
type Vec = fmath.Vec

// A Leg is a straight part of a particle's path through a step. The path bends where it hit something.
type Leg struct {
	From, Vel  Vec
	Start, End float64 // In seconds into the step.
}

// NewLeg returns the leg between two places. Of the ways round a space that wraps,
// it takes the one nearest to where the velocity would lead.
func NewLeg(space *collide.Space, from, to, velocity Vec, start, end float64) Leg {
	leg := Leg{From: from, Start: start, End: max(start, end)}
	if end <= start {
		return leg
	}
	offset := to.Sub(from)
	if space.Wraps() {
		expected := velocity.Scale(end - start)
		offset = expected.Add(space.Nearest(offset.Sub(expected)))
	}
	leg.Vel = offset.Scale(1 / (end - start))
	return leg
}

// At returns the position at a time.
func (l *Leg) At(time float64) Vec { return l.From.AddScaled(l.Vel, time-l.Start) }

func (l *Leg) offset() Vec { return l.Vel.Scale(l.End - l.Start) }

// Bounds returns the box round the leg.
func (l *Leg) Bounds() fmath.Box { return fmath.Box{Min: l.From, Max: l.From}.Include(l.At(l.End)) }

// within returns when a leg is within a distance of the origin. It works from the point of
// nearest approach, which does not cancel as the usual quadratic does.
func (l *Leg) within(distance float64) (enter, leave float64, ever bool) {
	squared := float64(distance * distance)
	speedSquared := l.Vel.Dot(l.Vel)
	if speedSquared == 0 {
		return l.Start, l.End, l.From.Dot(l.From) <= squared
	}
	nearest := -l.From.Dot(l.Vel) / speedSquared
	miss := l.From.AddScaled(l.Vel, nearest)
	room := squared - miss.Dot(miss)
	if room < 0 {
		return 0, 0, false
	}
	half := math.Sqrt(room / speedSquared)
	enter = max(l.Start+(nearest-half), l.Start)
	leave = min(l.Start+(nearest+half), l.End)
	return enter, leave, enter <= leave
}

// relativeTo returns the leg as another sees it, for the time that they share, if there is any.
func (l *Leg) relativeTo(other *Leg) (relative Leg, shared bool) {
	start := max(l.Start, other.Start)
	end := min(l.End, other.End)
	return Leg{From: l.At(start).Sub(other.At(start)), Vel: l.Vel.Sub(other.Vel), Start: start, End: end}, start <= end
}

// Form is how a particle touches others.
type Form uint8

// The forms.
const (
	Ball Form = iota
	Drop
	Spark // Or a boid.
)

// A Body is a particle, apart from its path.
type Body struct {
	ID, Tag  uint64
	Radius   float64
	Material uint16
	Form     Form
}

// parting is how much farther apart than at contact a spark and a ball are when their contact ends.
const parting = 1.01

// distances returns how far apart the centres of two bodies are as a contact begins, and as it ends.
//
// Pressure holds a drop a little short of what it meets, so it has arrived once no other drop fits in between, as at
// a wall. Nothing holds a spark off, and half that margin closes the gaps between the drops of a lattice, which
// are √2 radii from their centres. A contact lasts for one spacing more, so that the drops' jostling cannot renew it.
func distances(a, b *Body) (begin, end float64) {
	begin = a.Radius + b.Radius
	drop := 0.0 // Of two, the larger sets the grid that holds them apart.
	for _, body := range [...]*Body{a, b} {
		if body.Form == Drop {
			drop = max(drop, body.Radius)
		}
	}
	switch {
	case drop == 0:
		return begin, float64(begin * parting)
	case a.Form == Spark:
		begin += float64(drop / 2)
	default:
		begin += drop
	}
	return begin, begin + float64(2*drop)
}

// Reach returns a distance such that two bodies are not in contact if they are farther apart than the sum of theirs.
func (b *Body) Reach() float64 {
	if b.Form == Drop {
		return float64(4 * b.Radius)
	}
	return float64(b.Radius * parting)
}
