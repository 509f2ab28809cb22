package sim

import (
	"image/color"

	"github.com/mote-engine/mote/internal/event"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/particles"
	"github.com/mote-engine/mote/internal/solver/ballistic"
)

// lifeCycle is the scratch memory for ageing, deaths and transitions.
//
// Balls, liquids and stuck particles all pass through age and expire. Sparks are too many for a second pass over
// memory, so their solver ages them as it moves them. Either way a death ends in Environment.Die, which records the
// event and the triggers, and leaves a hole for a newborn. A transition is a particle that sticks or changes
// material. It leaves a hole too, and completeStep takes it on from there.
type lifeCycle struct {
	expiringBalls []rowCopy
	expiring      []rowCopy              // Of another store.
	transitions   []ballistic.Transition // Of all but the spark solver's chunks.
}

// A rowCopy is a particle as it was at some point of the step.
type rowCopy struct {
	row int32
	particles.Row
}

// maxChain is how many births may set each other off within one step, and how often a particle may change material.
const maxChain = 256

// age takes a step off every lifetime in s, and appends the particles whose lifetimes end in this step, as they were.
func age(s *particles.Store, expiring []rowCopy) []rowCopy {
	for row, left := range s.Left {
		if left <= 1 {
			expiring = append(expiring, rowCopy{int32(row), s.Row(row)})
		}
		s.Left[row]--
	}
	return expiring
}

// expire ends the particle in a row when its lifetime runs out. Its Left is as the step found it.
func (w *World) expire(s *particles.Store, row int32, p *ballistic.Particle, left float64) {
	p.Time = float64(max(left, 0) * w.Config.Step)
	p.Left = 0
	w.tables.environment.Die(p, &w.engine.births.record)
	s.Vacate(int(row))
}

// resolveBalls carries out what the balls' hits and deaths set off.
func (w *World) resolveBalls() {
	e, env := w.engine, &w.tables.environment
	e.response.reset()
	w.findPassages(w.Balls)
	if w.tables.ballsReact {
		w.respondToHits(w.Balls, e.logs)
	}
	w.passZonesUntil(w.Balls, w.Config.Step)
	for i := range e.lifeCycle.expiringBalls {
		ball := &e.lifeCycle.expiringBalls[i]
		if e.response.replaced(ball.row) {
			continue
		}
		// A free ball dies where its flight from the start of the step has taken it.
		p := ballistic.Particle{Row: ball.Row}
		if ball.Flags&(particles.Held|particles.Stuck) == 0 && env.Materials[ball.Material].TracksDeaths() {
			env.Coast(&p, float64(p.Left*w.Config.Step))
		}
		w.expire(w.Balls, ball.row, &p, ball.Left)
	}
}

// resolveLiquids is resolveBalls for liquids. A drop dies where the flow has carried it by the end of the step.
func (w *World) resolveLiquids() {
	e, life := w.engine, &w.engine.lifeCycle
	starts := e.arrivals.starts
	for i := range e.liquids {
		s, material := e.liquids[i].Store, e.liquids[i].Material
		life.expiring = age(s, life.expiring[:0])
		e.response.reset()
		e.arrivals.log.Reset()
		w.findPassages(s)
		if w.reactsToWalls(material) {
			w.findArrivals(s, material, starts)
			starts = starts[s.Len():]
		}
		w.respondToHits(s, []*event.Log{&e.arrivals.log})
		w.passZonesUntil(s, w.Config.Step)
		for k := range life.expiring {
			if drop := &life.expiring[k]; !e.response.replaced(drop.row) {
				w.expire(s, drop.row, &ballistic.Particle{Row: drop.Row}, float64(s.Left[drop.row])+1)
			}
		}
	}
}

// resolveStuck is resolveBalls for the other particles that are stuck, and moves those that ride.
func (w *World) resolveStuck() {
	e, life := w.engine, &w.engine.lifeCycle
	life.expiring = age(w.Stuck, life.expiring[:0])
	e.response.reset()
	w.recordStarts(w.Stuck)
	w.carryStuck()
	w.findPassages(w.Stuck)
	w.passZonesUntil(w.Stuck, w.Config.Step)
	for i := range life.expiring {
		if p := &life.expiring[i]; !e.response.replaced(p.row) {
			w.expire(w.Stuck, p.row, &ballistic.Particle{Row: p.Row}, p.Left)
		}
	}
}

// applyTransitions stores the particles that stuck or changed material, once all others have moved.
func (w *World) applyTransitions() {
	w.storeTransitions(w.engine.lifeCycle.transitions)
	for i := range w.engine.chunks {
		w.storeTransitions(w.engine.chunks[i].Transitions)
	}
}

func (w *World) storeTransitions(transitions []ballistic.Transition) {
	for i := range transitions {
		t := &transitions[i]
		alive := w.completeStep(&t.Particle, t.Status)
		if alive {
			w.storeFor(&t.Row).Put(&t.Row)
		}
	}
}

// completeStep takes a particle whose flight ended with some status on to the end of the step,
// and reports whether it is alive then.
func (w *World) completeStep(p *ballistic.Particle, status ballistic.Status) (alive bool) {
	env, record := &w.tables.environment, &w.engine.births.record
	for changes := 0; status&ballistic.Changed != 0; changes++ {
		w.changeMaterial(p)
		if status&ballistic.Stuck != 0 || changes == maxChain {
			break
		}
		status = w.advance(p, w.environmentFor(&p.Row))
	}
	switch {
	case status == ballistic.Diverged:
		w.diverge(p.ID)
		p.Pos = p.Pos.Max(fmath.Splat(-fmath.Limit)).Min(fmath.Splat(fmath.Limit))
		p.Vel = fmath.Vec{}
	case status&ballistic.Stuck != 0:
		p.Vel = fmath.Vec{}
		p.Spin = fmath.Vec{}
		w.attach(p)
		p.Flags = p.Flags&^particles.Held | particles.Stuck
		w.anyStuck = w.anyStuck || w.storeFor(&p.Row) == w.Balls
		return env.Age(p, record)
	}
	return status != ballistic.Removed
}

// storeFor returns the store that a particle belongs in, unless its emitter keeps it.
func (w *World) storeFor(row *particles.Row) *particles.Store {
	s := w.Materials[row.Material].Store
	if row.Flags&particles.Stuck != 0 && s != w.Balls {
		return w.Stuck
	}
	if heir := w.heirOf(row); heir != nil {
		return heir.store
	}
	return s
}

// changeMaterial turns p into p.Become, whose lifetime starts now. It keeps its radius if that material allows it.
func (w *World) changeMaterial(p *ballistic.Particle) {
	to, old := &w.Materials[p.Become], p.Row
	random := w.Random(changeStreams, w.eventKey(p.ID, p.Time))
	p.Row = to.NewRow(&random)
	if old.Variation.Scale == 0 && old.Radius >= float64(float32(to.Radius.Min)) && old.Radius <= float64(float32(to.Radius.Max)) {
		p.Radius = old.Radius
		p.Mass = to.MassFor(old.Radius, &random)
	}
	w.vary(&p.Row, to, old.Variation)
	p.Radius = min(p.Radius, w.Config.Space.LargestRadius())
	p.ID = old.ID
	p.Tag = old.Tag
	p.Carrier = old.Carrier
	p.Instance = old.Instance
	p.Push = old.Push
	p.Pos = old.Pos
	p.Vel = old.Vel
	p.Spin = old.Spin
	p.FrameVelocity = fmath.Vec{}
	if p.Radius > old.Radius {
		walls := w.wallsAt(p.Material, p.Time)
		freed, _ := walls.Depenetrate(p.Pos, p.Radius)
		p.Pos = walls.RoundPosition(freed, p.Pos, p.Radius)
	}
	if to.Kind == Ball {
		p.Flags |= old.Flags & particles.Held
	}
	if to.InheritsColor {
		life := 1 - old.Left/max(old.Span, old.Left, 1e-30)
		p.Color = w.inheritedColor(old.Color, old.Material, old.ID, life, old.Vel.Len())
	}
}

// inheritedColor returns the colour that a particle passes on: its own, or else its material's.
func (w *World) inheritedColor(own color.NRGBA, material uint16, id uint64, life, speed float64) color.NRGBA {
	if own != (color.NRGBA{}) {
		return own
	}
	return w.Materials[material].ColorOf(id, life, speed)
}
