package rigid

import (
	"math"

	"github.com/mote-engine/mote/internal/convex"
)

// A Hit is an impact of a body on another, or on a wall.
type Hit struct {
	Time float64 // Seconds into the step.
	Body uint64
	// Other is the serial of the second body, or of a collider. It is 0 for the bounds.
	Other uint64
	Wall  bool

	Point   Vec
	Normal  Vec     // The way that the first body is pushed.
	Speed   float64 // Of approach, along the normal.
	Impulse float64
}

// An impact is a contact that closes at speed, and the impulses that stop its points.
type impact struct {
	*contact
	closing  [convex.MostPoints]bool
	impulses [convex.MostPoints]float64
}

const (
	// impactRounds bounds how many impacts may set each other off in one substep, as in Newton's cradle.
	impactRounds = 8
	// impactIterations solve the points that strike at once.
	impactIterations = 16
	// lookAhead is the substeps within which a gap must close to be an impact now. With only one, a push
	// in this substep could close it first, and the contact would swallow the bounce.
	lookAhead = 1.5
)

// resolveImpacts bounces the contacts that close at speed, and logs them. It reports whether any bounced.
// Those without restitution are left to the solver, which stops them exactly where they touch.
func (w *island) resolveImpacts() (bounced bool) {
	for round := 0; round < impactRounds && w.mayStrike(); round++ {
		impacts := w.appendImpacts(w.scratch.impacting[:0], w.pairs, round == 0)
		impacts = w.appendImpacts(impacts, w.walls, round == 0)
		w.scratch.impacting = impacts
		if len(impacts) == 0 {
			break
		}
		w.bounce(impacts)
		bounced = true
	}
	return bounced
}

// restingSpeed returns the greatest approach that is no impact: what the body's weight gathers in a step.
// An elastic contact must keep the energy of far gentler ones.
func (b *SolverBody) restingSpeed(step, restitution float64) float64 {
	const stillShare, elasticShare = 1e-6, 1.0 / 64 // Of its size in a step, for a body without weight; and of that speed.
	speed := float64(b.weight * step)
	if restitution == 1 {
		speed = float64(speed * elasticShare)
	}
	return speed + stillShare*b.Body.Shape.Size/step
}

// strikingSpeed returns that below which a body's outline makes no impact on one that is as slow.
func (b *SolverBody) strikingSpeed(step float64) float64 {
	return float64(0.75 * b.restingSpeed(step, b.Body.Surface.Restitution))
}

func (w *island) mayStrike() bool {
	for _, b := range w.bodies {
		if b.outlineSpeed()+float64(b.wallSpeed/2) > b.strikingSpeed(w.in.Step) {
			return true
		}
	}
	return false
}

// appendImpacts appends the impacts that bounce. It logs them, and if all is set, those that do not.
func (w *island) appendImpacts(impacts []impact, contacts []contact, all bool) []impact {
	for i := range contacts {
		c := &contacts[i]
		if c.count == 0 || c.restitution == 0 && !all || w.isLoaded(c) {
			continue
		}
		found := impact{contact: c}
		var middle point
		count, soonest := 0.0, math.Inf(1)
		for k := range c.count {
			p := &c.points[k]
			speed := -c.velocityAt(p).Dot(c.normal)
			if time := max(c.gapAt(p), 0) / speed; speed > c.a.restingSpeed(w.in.Step, c.restitution) && time < lookAhead*w.h {
				found.closing[k] = true
				middle.armA = middle.armA.Add(p.armA)
				middle.armB = middle.armB.Add(p.armB)
				soonest = min(soonest, time)
				count++
			}
		}
		if count == 0 || c.restitution == 0 && soonest > w.h {
			continue
		}
		middle.armA = middle.armA.Scale(1 / count)
		middle.armB = middle.armB.Scale(1 / count)
		w.logHit(c, &middle, soonest)
		if c.restitution > 0 {
			impacts = append(impacts, found)
		}
	}
	return impacts
}

func (w *island) logHit(c *contact, p *point, delay float64) {
	speed := -c.velocityAt(p).Dot(c.normal)
	hit := Hit{
		Time: min(w.now()+delay, w.in.Step), Body: c.a.Body.Serial, Other: c.key.Other, Wall: c.key.Wall,
		Point: c.a.P.Add(p.armA).AddScaled(c.a.VelocityAt(p.armA), delay), Normal: c.normal, Speed: speed,
		Impulse: (1 + c.restitution) * speed / (c.a.Mobility(p.armA, c.normal) + c.b.Mobility(p.armB, c.normal)),
	}
	if hit.Wall {
		hit.Other = c.piece.Collider
	}
	w.hits = append(w.hits, hit)
}

// bounce follows Poisson's hypothesis: it finds the impulses that stop all the points, and then adds the restitution's share of
// those. Friction comes last, and only lessens the slip. So no impact gains energy, as those of Newton's rule can with friction.
func (w *island) bounce(impacts []impact) {
	for range impactIterations {
		for i := range impacts {
			impacts[i].compress()
		}
		w.holdJoints()
	}
	for i := range impacts {
		c := &impacts[i]
		for k := range c.count {
			c.push(&c.points[k], c.normal.Scale(c.restitution*c.impulses[k]))
		}
	}
	w.holdJoints()
	for i := range impacts {
		c := &impacts[i]
		for k := range c.count {
			impulse := float64((1 + c.restitution) * c.impulses[k])
			friction := c.rub(&c.points[k], Vec{}, c.friction*impulse)
			w.logImpulse(c.contact, &c.points[k], friction.AddScaled(c.normal, impulse))
		}
	}
}

func (c *impact) compress() {
	for k := range c.count {
		if p := &c.points[k]; c.closing[k] {
			impulse := max(c.impulses[k]-float64(p.mass*c.velocityAt(p).Dot(c.normal)), 0)
			c.push(p, c.normal.Scale(impulse-c.impulses[k]))
			c.impulses[k] = impulse
		}
	}
}

// Strike resolves an impact by another solver's particle, at an offset from the body's centre of mass and some seconds into the substep.
// It pushes along a direction until the two part some speed faster, given the particle's own mobility, and returns that impulse.
func (b *SolverBody) Strike(arm, direction Vec, speed, otherMobility, delay float64) (impulse float64) {
	moved := []*SolverBody{b}
	if b.island.holdsImpacts() {
		moved = b.island.bodies
	}
	// The response to a unit impulse is found from rest, and then scaled.
	for _, each := range moved {
		each.before = [2]Vec{each.V, each.Spin}
		each.V, each.Spin = Vec{}, Vec{}
	}
	b.Kick(arm, direction)
	b.island.holdJoints()
	impulse = speed / (otherMobility + b.VelocityAt(arm).Dot(direction))
	if math.IsInf(impulse, 0) { // Neither can move.
		impulse = 0
	}
	for _, each := range moved {
		each.Shift(each.V.Scale(-impulse * delay)) // It will move at its new velocity for the whole substep.
		each.free = each.free.AddScaled(each.V, impulse)
		each.freeSpin = each.freeSpin.AddScaled(each.Spin, impulse)
		each.V = each.before[0].AddScaled(each.V, impulse)
		each.Spin = each.before[1].AddScaled(each.Spin, impulse)
	}
	return impulse
}
