package mote

import (
	"math"

	"github.com/mote-engine/mote/internal/emit"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/particles"
	"github.com/mote-engine/mote/internal/solver/ballistic"
)

// emit makes the particles that are born during the step.
func (w *World) emit() {
	from, to := w.Time(), w.timeAt(w.steps+1)
	w.emitOrders()
	for i := range w.emitters.entries {
		e := &w.emitters.entries[i].value
		w.reserveFor(e)
		for k := range e.bursts {
			w.emitVolley(e, e.bursts[k].Births(e.window, from, to), e.bursts[k].Count)
		}
		w.emitVolley(e, e.flow.Births(from, to), 0)
		if e.PerDistance > 0 && e.moves() {
			w.emitTrail(e)
		}
		if e.lag = (fmath.Vec{}); e.sweep.Moves() {
			e.rest()
		}
	}
}

// reserveFor gives a new emitter's store its steady size at once, which saves the garbage of growing.
func (w *World) reserveFor(e *emitter) {
	const spare = 1.02
	m := &w.materials[e.material]
	if s := m.store; s.Len() == 0 && e.own == nil && e.effect == nil && e.window.Holds(w.Time()) {
		seconds := min(float64((m.Lifetime.Min+m.Lifetime.Max)/2), e.window.Stop-w.Time())
		s.Reserve(int(fmath.Clamp(min(e.Rate*seconds*spare, w.headroom(e)), 0, float64(w.config.Capacity))))
	}
}

// emitTrail emits by distance, taking the emitter's way as a few straight legs.
func (w *World) emitTrail(e *emitter) {
	const legs = 4
	lo, hi := max(e.window.Start-w.Time(), 0), min(e.window.Stop-w.Time(), w.config.Step)
	for leg := 0.0; leg < legs && lo < hi; leg++ {
		seconds := float64((hi - lo) / legs)
		from := lo + float64(leg*seconds)
		distance := e.centerAt(w, from+seconds).Sub(e.centerAt(w, from)).Len()
		w.emitVolley(e, e.trail.Births(distance, from, seconds), 0)
	}
}

// headroom returns how many more particles an emitter's MaxAlive allows.
func (w *World) headroom(e *emitter) float64 {
	if e.MaxAlive == 0 {
		return math.Inf(1)
	}
	if e.effect != nil { // each spawning counts its own
		return float64(e.MaxAlive - e.own.Alive())
	}
	alive := w.materials[e.material].store.Alive()
	if e.own != nil {
		alive += e.own.Alive()
	}
	return float64(e.MaxAlive - alive)
}

// emitVolley emits what there is capacity for, spread evenly over the volley. Burst is how many come at once, or 0 for a flow.
func (w *World) emitVolley(e *emitter, volley emit.Births, burst float64) {
	total := min(volley.Total(), w.headroom(e))
	if total <= 0 {
		return
	}
	m, born := &w.materials[e.material], 0.0
	count := int(min(total, float64(w.allowance(m))))
	stride := volley.Total() / float64(count)
	if count > 0 && w.emitsBroods(e, m) {
		w.emitBroods(e, m, &volley, count, stride)
		w.drop(total - float64(count))
		return
	}
	var tries persistence
	p := ballistic.Particle{Row: particles.Row{Tag: e.Tag}}
	var frame *ballistic.Frame
	if e.drive.on || e.moves() {
		frame = &w.engine.births.frame
		frame.From = e.base
	}
	for i := 0; i < count && w.allowance(m) > 0; {
		p.Time = volley.Time(float64(float64(i)*stride), w.config.Step)
		ok := w.emitOne(e, m, &p, frame, burst)
		if i += tries.next(ok); ok {
			born++
		}
	}
	w.drop(total - born)
}

// emitOne looks for room for a particle that is born at p.Time, and reports whether it found any.
// Frame is scratch for an emitter that moves or has been moved, and nil for one that is where it was given.
func (w *World) emitOne(e *emitter, m *material, p *ballistic.Particle, frame *ballistic.Frame, burst float64) bool {
	const attempts = 32
	if frame != nil && e.moves() {
		frame.From = e.poseAt(w, p.Time)
	}
	m.draw(&p.Row, &e.random) // once, or crowding would favour the small
	for attempt := range attempts {
		home, ok := e.center, true
		if e.region != nil {
			home, ok = e.region.Try(&e.random)
		}
		if !ok {
			continue
		}
		p.Vel, p.Spin = e.launcher.draw(&e.random)
		if p.Pos = home; frame != nil {
			at := &frame.From
			p.Pos, p.Vel, p.Spin = w.space().Wrapped(at.Apply(home)), at.Turn(p.Vel), e.base.Turn(p.Spin)
			if e.InheritVelocity != 0 && e.moves() {
				p.Vel = p.Vel.AddScaled(e.velocityAt(w, p.Time, at, home), e.InheritVelocity)
			}
		}
		if m.Kind == Liquid {
			if w.engine.births.squeeze = float64(attempt) / attempts; e.region == nil {
				w.spout(e, p, burst)
			}
		}
		trial := *p
		if !w.admit(&trial, m) {
			continue
		}
		if e.carries() && e.moves() {
			frame.To = e.poseAt(w, w.config.Step)
			frame.Attach(&trial, w.config.Step)
		}
		if w.bear(&trial, m, e.own, w.skyOf(e)) {
			return true
		}
	}
	return false
}

// admit moves a newborn clear of the walls, and reports whether it may be born where it is.
func (w *World) admit(p *ballistic.Particle, m *material) bool {
	walls := w.tables.walls.At(m.index, p.Time)
	if walls.IsClearWithin(p.Pos, fmath.Splat(p.Radius)) {
		return true
	}
	if !w.space().Holds(p.Pos) || walls.Blocked(p.Pos, 0) {
		return false
	}
	var roomy bool
	p.Pos, roomy = walls.Depenetrate(walls.ChooseSide(p.Pos, p.Vel), p.Radius)
	return roomy || m.store != w.balls
}
