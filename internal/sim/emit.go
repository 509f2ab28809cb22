package sim

import (
	"math"

	"github.com/mote-engine/mote/internal/emit"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/particles"
	"github.com/mote-engine/mote/internal/solver/ballistic"
)

// emit makes the particles that the emitters owe for this step.
func (w *World) emit() {
	w.emitQueuedBursts()
	from, to := w.Time(), w.endOfStep()
	for i := range w.Emitters.Entries {
		e := &w.Emitters.Entries[i].Value
		w.reserveFor(e)
		for k := range e.Bursts {
			w.emitBirths(e, e.Bursts[k].Births(e.Window, from, to), e.Bursts[k].Count)
		}
		w.emitBirths(e, e.Stream.Births(from, to), 0)
		if e.Trail.PerDistance > 0 && e.moves() {
			w.emitTrail(e)
		}
		e.endMove()
	}
}

// A queuedBurst is one that the user asked for, at the pose that its emitter had been given then.
type queuedBurst struct {
	Emitter uint64    `key:"emitter"`
	Count   int       `key:"count"`
	At      PivotPose `key:"at"`
}

// QueueBurst makes an emitter that is there emit count particles at the start of the next step.
func (w *World) QueueBurst(ref Ref, count int) {
	w.queuedBursts = append(w.queuedBursts, queuedBurst{ref.Serial, count, w.Emitters.Find(ref).target.to})
}

func (w *World) emitQueuedBursts() {
	for i := range w.queuedBursts {
		burst := &w.queuedBursts[i]
		e := w.Emitters.bySerial(burst.Emitter)
		if e == nil {
			continue
		}
		actual := e.emitterMove
		if !e.Local { // The emitter's own move takes local sparks to that pose.
			e.base = burst.At.pose()
			e.lag = fmath.Vec{}
			if e.sweep.Moves() { // It keeps its velocity, for InheritVelocity.
				e.sweep.Pivot = e.base.Apply(burst.At.Pivot)
			}
		}
		w.engine.births.byUser = e.target.set
		w.emitBirths(e, emit.Births{Count: 1, Each: float64(burst.Count)}, float64(burst.Count))
		w.engine.births.byUser = false
		e.emitterMove = actual
	}
	w.queuedBursts = w.queuedBursts[:0]
}

// reserveFor gives an empty store the size that an emitter will keep it at, which saves the garbage of growing.
func (w *World) reserveFor(e *Emitter) {
	const spare = 1.02
	m := &w.Materials[e.Material]
	if m.Store.Len() > 0 || e.store != nil || e.Effect != nil || !e.Window.Holds(w.Time()) {
		return
	}
	seconds := min(float64((m.Lifetime.Min+m.Lifetime.Max)/2), e.Window.Stop-w.Time())
	steady := min(e.Stream.Rate*seconds*spare, w.headroom(e))
	m.Store.Reserve(int(fmath.Clamp(steady, 0, float64(w.Config.Capacity))))
}

// emitTrail emits by distance, taking the emitter's way as a few straight legs.
func (w *World) emitTrail(e *Emitter) {
	const legs = 4
	lo := max(e.Window.Start-w.Time(), 0)
	hi := min(e.Window.Stop-w.Time(), w.Config.Step)
	for leg := 0.0; leg < legs && lo < hi; leg++ {
		seconds := float64((hi - lo) / legs)
		from := lo + float64(leg*seconds)
		distance := e.centerAt(w, from+seconds).Sub(e.centerAt(w, from)).Len()
		w.emitBirths(e, e.Trail.Births(distance, from, seconds), 0)
	}
}

// headroom returns how many more particles an emitter's MaxAlive allows.
func (w *World) headroom(e *Emitter) float64 {
	if e.MaxAlive == 0 {
		return math.Inf(1)
	}
	alive := 0
	if e.store != nil {
		alive = e.store.Alive()
	}
	if e.Effect == nil { // An instance of an effect counts only its own.
		alive += w.Count(&w.Materials[e.Material])
	}
	return float64(e.MaxAlive - alive)
}

// emitBirths emits as many of the births that are due as there is capacity for, spread evenly among them.
// Burst is how many come at once, or 0 for a stream.
func (w *World) emitBirths(e *Emitter, due emit.Births, burst float64) {
	total := min(due.Total(), w.headroom(e))
	if total <= 0 {
		return
	}
	m := &w.Materials[e.Material]
	count := int(min(total, float64(w.allowance(m))))
	stride := due.Total() / float64(count)
	if count > 0 && w.canEmitInBulk(e, m) {
		w.emitInBulk(e, m, &due, count, stride)
		w.countDropped(total - float64(count))
		return
	}
	var frame *ballistic.Frame
	if e.target.set || e.moves() {
		frame = &w.engine.births.frame
		frame.From = e.base
	}
	b := &w.engine.births
	b.wayOut = fmath.Vec{}
	if e.Effect != nil || b.byUser {
		b.wayOut = w.wayOutOfWalls(e, m, due.Time(0, w.Config.Step))
	}
	p := ballistic.Particle{Row: particles.Row{Tag: e.Tag, Instance: e.lineage()}}
	born := 0.0
	var retry backoff
	for i := 0; i < count && w.allowance(m) > 0; {
		p.Time = due.Time(float64(float64(i)*stride), w.Config.Step)
		ok := w.emitOne(e, m, &p, frame, burst)
		if ok {
			born++
		}
		i += retry.next(ok)
	}
	w.countDropped(total - born)
}

// emitOne looks for room for a particle that is born at p.Time, and reports whether it found any.
// Frame is scratch for an emitter that moves or has been moved, and nil for one that is where it was given.
func (w *World) emitOne(e *Emitter, m *Material, p *ballistic.Particle, frame *ballistic.Frame, burst float64) bool {
	const attempts = 32
	if frame != nil && e.moves() {
		frame.From = e.poseAt(w, p.Time)
	}
	m.draw(&p.Row, &e.random) // It is drawn only once, or crowding would favour the small.
	w.vary(&p.Row, m, e.variation)
	for attempt := range attempts {
		given, ok := e.Center, true
		if e.Region != nil {
			given, ok = e.Region.Try(&e.random)
		}
		if !ok {
			continue
		}
		p.Pos = given
		p.Vel, p.Spin = e.Launcher.Draw(&e.random)
		if frame != nil {
			at := &frame.From
			p.Pos = w.Config.Space.Wrapped(at.Apply(given))
			p.Vel = at.Turn(p.Vel)
			p.Spin = e.base.Turn(p.Spin)
			if e.InheritVelocity != 0 && e.moves() {
				p.Vel = p.Vel.AddScaled(e.velocityAt(w, p.Time, at, given), e.InheritVelocity)
			}
		}
		if wayOut := w.engine.births.wayOut; wayOut != (fmath.Vec{}) {
			normal, _ := wayOut.Unit()
			p.Pos = p.Pos.Add(wayOut)
			p.Vel = awayFrom(normal, p.Vel)
		}
		if m.Kind == Liquid {
			w.engine.births.effort = float64(attempt) / attempts
			if e.Region == nil {
				w.spreadDrop(e, p, burst)
			}
		}
		trial := *p
		if !w.clearOfWalls(&trial, m) {
			continue
		}
		if e.Local && e.moves() {
			frame.To = e.poseAt(w, w.Config.Step)
			frame.Attach(&trial, w.Config.Step)
		}
		if w.insert(&trial, m, e.store, w.environmentOf(e)) {
			return true
		}
	}
	return false
}

// clearOfWalls moves a newborn off the walls that it overlaps, and reports whether it may be born there.
func (w *World) clearOfWalls(p *ballistic.Particle, m *Material) bool {
	walls := w.wallsAt(m.Index, p.Time)
	if walls.IsClearWithin(p.Pos, fmath.Splat(p.Radius)) {
		return true
	}
	if !w.Config.Space.Holds(p.Pos) || walls.Blocked(p.Pos, 0) {
		return false
	}
	var fits bool
	p.Pos, fits = walls.Depenetrate(walls.ChooseSide(p.Pos, p.Vel), p.Radius)
	return fits || m.Kind != Ball
}
