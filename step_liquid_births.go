package mote

import (
	"math"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/motion"
	"github.com/mote-engine/mote/internal/solver/ballistic"
)

// beginDrops gets ready to find room for the liquid that is born in this step.
func (w *World) beginDrops() {
	bath := &w.engine.births.bath
	bath.Reset(w.space())
	for i := range w.materials {
		if m := &w.materials[i]; m.Kind == Liquid {
			m.store.Pack()
			bath.Include(m.store)
		}
	}
}

// claimDrop reports whether there is room for a newborn of a liquid, and if so counts it as there.
func (w *World) claimDrop(p *ballistic.Particle) bool {
	b := &w.engine.births
	if !b.bath.Clear(p.Pos, p.Radius, b.squeeze) || w.balls.Len() > 0 && !b.room.For(w.tables.rules.Filter, p.Material).Free(p.Pos, p.Radius) {
		return false
	}
	return b.bath.Claim(p.Pos, p.Radius, w.openness(p))
}

// openness returns roughly the part of a drop's surroundings that the walls leave to liquid.
func (w *World) openness(p *ballistic.Particle) float64 {
	const reach = 4 // radii; the weight of what lies farther is slight
	// Of the walls on each side, the nearest counts.
	var hidden [3][2]float64
	w.tables.walls.At(p.Material, w.config.Step).Within(p.Pos, reach*p.Radius, func(_ *collide.Piece, gap float64, normal fmath.Vec) bool {
		near := 1 - max(gap, 0)/(reach*p.Radius)
		for axis := range 3 {
			side, along := 0, normal.Axis(axis)
			if along < 0 {
				side = 1
			}
			hidden[axis][side] = max(hidden[axis][side], along*along*near*math.Sqrt(near)/2)
		}
		return true
	})
	open := 1.0
	for _, sides := range hidden {
		open *= 1 - float64(sides[0]) - float64(sides[1])
	}
	return open
}

// widestJet is the greatest radius, in drops' radii, that a tap at a point opens to. Past it, more is dropped.
const widestJet = 24

// spout moves a drop off the point of its emitter, since drops cannot share one. Those of a flow
// spread across a jet that is just wide enough to carry it, and those of a burst through a blob.
func (w *World) spout(e *emitter, p *ballistic.Particle, burst float64) {
	count, ahead := w.sideBySide(e, p, burst)
	if count <= 1 {
		return
	}
	dims, across := w.config.Dimensions, w.config.Dimensions
	if ahead != (fmath.Vec{}) {
		across--
	}
	unitBall := [...]float64{1: 2, 2: math.Pi, 3: 4 * math.Pi / 3}[across]
	radius := 2 * p.Radius * fmath.Exp(fmath.Log(min(count, maxMagnitude)/unitBall)/float64(across))
	if ahead != (fmath.Vec{}) {
		radius = min(radius, widestJet*p.Radius)
	}
	way := e.random.Direction(dims)
	way, _ = way.AddScaled(ahead, -way.Dot(ahead)).Unit()
	// The largest of n uniform numbers is spread as a radius is in n dimensions.
	out := 0.0
	for range across {
		out = max(out, e.random.Float())
	}
	if w.space().Holds(p.Pos) {
		p.Pos = w.tables.walls.At(p.Material, p.Time).MoveBy(p.Pos, way.Scale(radius*out))
	}
}

// sideBySide returns how many drops must have room at once at an emitter's point, and the direction of their jet.
// They lie along a line or over a disc across that. If there is no jet, the direction is 0 and they fill a ball.
func (w *World) sideBySide(e *emitter, p *ballistic.Particle, burst float64) (count float64, ahead fmath.Vec) {
	perStep := max(e.Rate*w.config.Step, 1)
	if burst > 0 {
		return max(burst, perStep), fmath.Vec{}
	}
	spacing := float64(2 * p.Radius)
	ahead, speed := p.Vel.Unit()
	body := motion.Particle{P: p.Pos, V: p.Vel, Mass: p.Mass, Material: p.Material, Time: p.Time}
	pull := w.tables.field.Acceleration(&body, p.Pos).Len()
	if speed*speed > pull*spacing {
		return e.Rate * spacing / speed, ahead
	}
	// The drops only fall away. Each attempt tries a larger ball, up to one with room to spare for all that are born during a long fall.
	const longestFall, spare = 10, 3
	fall := min(math.Sqrt(4*widestJet*p.Radius/pull), longestFall)
	effort := w.engine.births.squeeze
	return perStep + float64(effort*effort*spare*e.Rate*fall), fmath.Vec{}
}
