package sim

import (
	"math"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/motion"
	"github.com/mote-engine/mote/internal/solver/ballistic"
)

// prepareLiquidOccupancy gets ready to find room for the liquid that is born in this step.
func (w *World) prepareLiquidOccupancy() {
	occupancy := &w.engine.births.liquid
	occupancy.Reset(w.Config.Space)
	occupancy.IncludeSleeping(w.SleepingDrops, w.engine.sleep.anyIn)
	for i := range w.Materials {
		if m := &w.Materials[i]; m.Kind == Liquid {
			m.Store.Pack()
			occupancy.Include(m.Store)
		}
	}
}

// claimDrop reports whether there is room for a newborn of a liquid, and if so counts it as there.
func (w *World) claimDrop(p *ballistic.Particle) bool {
	b := &w.engine.births
	if !b.liquid.Clear(p.Pos, p.Radius, b.effort) {
		return false
	}
	if w.Balls.Len()+w.sleeping > 0 && !b.balls.For(w.tables.rules.Filter, p.Material).Free(p.Pos, p.Radius) {
		return false
	}
	return b.liquid.Claim(p.Pos, p.Radius, w.openFraction(p))
}

// openFraction returns roughly the part of a drop's surroundings that the walls leave to liquid.
func (w *World) openFraction(p *ballistic.Particle) float64 {
	const reach = 4 // In radii. The weight of what lies farther is slight.
	// Of the walls on each side, the nearest counts.
	var hidden [3][2]float64
	w.wallsAt(p.Material, w.Config.Step).Within(p.Pos, reach*p.Radius, func(_ *collide.Piece, gap float64, normal fmath.Vec) bool {
		near := 1 - max(gap, 0)/(reach*p.Radius)
		for axis := range 3 {
			along := normal.Axis(axis)
			side := 0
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

// widestJet is the greatest radius, in drops' radii, of the jet from an emitter at a point. Past it, more is dropped.
const widestJet = 24

// spreadDrop moves a drop off the point of its emitter, since drops cannot share one. Those of a stream
// spread across a jet that is just wide enough to carry it, and those of a burst through a ball.
func (w *World) spreadDrop(e *Emitter, p *ballistic.Particle, burst float64) {
	count, ahead := w.dropsAbreast(e, p, burst)
	if count <= 1 {
		return
	}
	dims := w.Config.Dims // Of the space that they spread through.
	if ahead != (fmath.Vec{}) {
		dims--
	}
	unitBall := [...]float64{1: 2, 2: math.Pi, 3: 4 * math.Pi / 3}[dims]
	radius := 2 * p.Radius * fmath.Exp(fmath.Log(min(count, fmath.Limit)/unitBall)/float64(dims))
	if ahead != (fmath.Vec{}) {
		radius = min(radius, widestJet*p.Radius)
	}
	way := e.random.Direction(w.Config.Dims)
	way, _ = way.AddScaled(ahead, -way.Dot(ahead)).Unit()
	// The largest of n uniform numbers is distributed as the radius of a uniform point in a ball of n dimensions.
	out := 0.0
	for range dims {
		out = max(out, e.random.Float())
	}
	if w.Config.Space.Holds(p.Pos) {
		p.Pos = w.wallsAt(p.Material, p.Time).MoveBy(p.Pos, way.Scale(radius*out))
	}
}

// dropsAbreast returns how many drops must have room at once at an emitter's point, and the direction of their jet.
// They lie along a line or over a disc across that. If there is no jet, the direction is 0 and they fill a ball.
func (w *World) dropsAbreast(e *Emitter, p *ballistic.Particle, burst float64) (count float64, ahead fmath.Vec) {
	perStep := max(e.Stream.Rate*w.Config.Step, 1)
	if burst > 0 {
		return max(burst, perStep), fmath.Vec{}
	}
	spacing := float64(2 * p.Radius)
	ahead, speed := p.Vel.Unit()
	drop := motion.Particle{P: p.Pos, V: p.Vel, Mass: p.Mass, Material: p.Material, Time: p.Time}
	pull := w.tables.field.Acceleration(&drop, p.Pos).Len()
	if speed*speed > pull*spacing {
		return e.Stream.Rate * spacing / speed, ahead
	}
	// The drops only fall away. Each attempt tries a larger ball, up to one with room to spare for all that are born during a long fall.
	const longestFall, spare = 10, 3
	fall := min(math.Sqrt(4*widestJet*p.Radius/pull), longestFall)
	effort := w.engine.births.effort
	return perStep + float64(effort*effort*spare*e.Stream.Rate*fall), fmath.Vec{}
}
