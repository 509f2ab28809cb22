package lesson

import (
	"errors"
	"math"
	"slices"

	"github.com/mote-engine/mote"
)

// This lesson works its own formulas in float64, so that every digit can be checked by hand,
// however far off the impact is. A test holds them to the engine.

type ballsInput struct {
	Balls       [2]ball `json:"balls"`
	Restitution float64 `json:"restitution"`
}

type ball struct {
	Position xy      `json:"position"`
	Velocity xy      `json:"velocity"`
	Radius   float64 `json:"radius"`
	Mass     float64 `json:"mass"`
}

type ballsFigure struct {
	// Overlap is by how much their radii together pass the distance of their centres.
	Overlap float64 `json:"overlap"`
	// Impact is nil if they miss, or overlap already.
	Impact *impact `json:"impact"`
}

type impact struct {
	Time    float64 `json:"time"`
	Centers [2]xy   `json:"centers"`
	// Normal points from the first ball to the second.
	Normal  xy      `json:"normal"`
	Closing float64 `json:"closing"`
	Impulse float64 `json:"impulse"`
	Before  state   `json:"before"`
	After   state   `json:"after"`
}

type state struct {
	Velocities [2]xy   `json:"velocities"`
	Momentum   xy      `json:"momentum"`
	Energy     float64 `json:"energy"`
}

func balls(in ballsInput) (f ballsFigure, err error) {
	if slices.ContainsFunc(in.Balls[:], func(b ball) bool { return !(b.Mass > 0 && b.Radius > 0) }) || !(in.Restitution >= 0 && in.Restitution <= 1) {
		return f, errors.New("give each ball a mass and a radius, and a restitution from 0 to 1")
	}
	a, b := in.Balls[0], in.Balls[1]
	apart := b.Position.vec().Sub(a.Position.vec())
	drift := b.Velocity.vec().Sub(a.Velocity.vec())
	reach := a.Radius + b.Radius
	f.Overlap = reach - apart.Len()
	if math.Abs(f.Overlap) < rounding {
		f.Overlap = 0
	}
	// They touch when |apart + drift t| = reach, which is a quadratic in t. The lesser root is the impact.
	approach := -apart.Dot(drift)
	discriminant := approach*approach - drift.Dot(drift)*(apart.Dot(apart)-reach*reach)
	if f.Overlap > 0 || approach <= rounding || discriminant <= rounding {
		return f, nil
	}
	hit := &impact{Time: max(approach-math.Sqrt(discriminant), 0) / drift.Dot(drift)}
	for i, each := range in.Balls {
		hit.Centers[i] = flat(each.Position.vec().Add(each.Velocity.vec().Scale(hit.Time)))
	}
	normal := apart.Add(drift.Scale(hit.Time)).Scale(1 / reach)
	hit.Normal, hit.Closing = flat(normal), -drift.Dot(normal)
	hit.Impulse = (1 + in.Restitution) * hit.Closing / (1/a.Mass + 1/b.Mass)
	hit.Before = in.state(a.Velocity.vec(), b.Velocity.vec())
	hit.After = in.state(a.Velocity.vec().Sub(normal.Scale(hit.Impulse/a.Mass)), b.Velocity.vec().Add(normal.Scale(hit.Impulse/b.Mass)))
	f.Impact = hit
	return f, nil
}

func (in *ballsInput) state(first, second mote.Vec) state {
	a, b := in.Balls[0].Mass, in.Balls[1].Mass
	return state{
		Velocities: [2]xy{flat(first), flat(second)},
		Momentum:   flat(first.Scale(a).Add(second.Scale(b))),
		Energy:     (a*first.Dot(first) + b*second.Dot(second)) / 2,
	}
}
