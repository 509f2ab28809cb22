package mote

import (
	"github.com/mote-engine/mote/internal/emit"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/pose"
)

// MoveEmitter takes an emitter to a pose during the next [World.Step], or evenly over the steps of the
// next [World.Advance]. It emits on the way, so one that follows a pointer leaves an even trail, and its
// PerDistance, InheritVelocity and Space all heed the move. The turn turns its shape, its launch and its [Motion].
//
// An emitter that is to be moved may be given at the origin even if that is in a wall; in a scene, give it a name.
func (w *World) MoveEmitter(h EmitterHandle, to Pose) error {
	e, err := w.emitters.edit(w, h.ref)
	if err != nil {
		return err
	}
	check := w.checker()
	target := to.compile(check, e.center)
	if err = check.err(); err == nil && !e.drive.on {
		err = w.unclip(e)
	}
	if err != nil {
		return err
	}
	if w.aim(e, target, to.Jump); to.Jump {
		e.lag = fmath.Vec{}
	}
	return nil
}

// aim sets where an emitter will be after the next step. One that jumps takes its local sparks along.
func (w *World) aim(e *emitter, to placing, jump bool) {
	from := e.base
	e.drive.aim(w.steps, to, jump)
	if e.repose(w); jump && e.carries() && e.own.Len() > 0 {
		w.carry(e, &from)
	}
}

// carry moves an emitter's sparks from where its base was to where it is, without sweeping.
func (w *World) carry(e *emitter, from *pose.Pose) {
	walls := w.walls().At(e.material, 0)
	for i := range e.own.Len() {
		row := e.own.Row(i)
		p, v := e.base.Apply(from.Undo(row.Pos)), e.base.Turn(from.Unturn(row.Vel))
		if p.InRange() && v.InRange() {
			row.Pos, row.Vel = walls.Eject(w.space().Confine(p, row.Radius), row.Radius), v
			e.own.SetRow(i, &row)
		}
	}
	w.edition++
}

// repose brings base and sweep up to date with the drive.
func (e *emitter) repose(w *World) {
	sweep, base := e.drive.course(w)
	e.sweep, e.base = sweep, e.effect.placed(base)
}

// rest ends the move of the step under way.
func (e *emitter) rest() { e.sweep, e.base = pose.Track{}, e.effect.placed(e.drive.to.pose()) }

// moves reports whether its pose changes during the step.
func (e *emitter) moves() bool { return e.track.Moves() || e.lag != fmath.Vec{} || e.sweep.Moves() }

// carries reports whether its sparks move with it.
func (e *emitter) carries() bool { return e.Space == SpaceLocal }

// poseAt returns the emitter's pose some seconds into the step.
func (e *emitter) poseAt(w *World, seconds float64) pose.Pose {
	at := e.track.At(w.Time() + seconds)
	if e.drive.on {
		driven := e.drivenAt(w, seconds)
		at = driven.After(&at)
	}
	at.Shift = at.Shift.AddScaled(e.lag, 1-seconds/w.config.Step)
	return at
}

// drivenAt is the part of poseAt that comes from the drive.
func (e *emitter) drivenAt(w *World, seconds float64) pose.Pose {
	if !e.sweep.Moves() {
		return e.base
	}
	at := e.sweep.At(w.Time() + seconds)
	return at.After(&e.base)
}

func (e *emitter) centerAt(w *World, seconds float64) fmath.Vec {
	at := e.poseAt(w, seconds)
	return at.Apply(e.center)
}

// velocityAt returns that of the emitter's point which was given at home, when its pose is at.
func (e *emitter) velocityAt(w *World, seconds float64, at *pose.Pose, home fmath.Vec) fmath.Vec {
	now := w.Time() + seconds
	if !e.drive.on {
		return e.track.VelocityAt(now, at, home).AddScaled(e.lag, -1/w.config.Step)
	}
	own, driven, rates := e.track.At(now), e.drivenAt(w, seconds), e.sweep.Rates(now)
	v := driven.Turn(e.track.VelocityAt(now, &own, home)).Add(rates.VelocityAt(driven.Apply(own.Apply(home))))
	return v.AddScaled(e.lag, -1/w.config.Step)
}

// An order is a burst that was asked for.
type order struct {
	emitter uint64
	count   int
	at      placing
}

// Burst makes an emitter emit count particles at the start of the next step, whatever its Start and Stop.
// They come from the pose that it was last given, so one emitter can burst in many places in a frame.
func (w *World) Burst(h EmitterHandle, count int) error {
	e, err := w.emitters.edit(w, h.ref)
	if err != nil {
		return err
	}
	if check := w.checker(); !check.nonNegative("count", float64(count)) {
		return check.err()
	}
	w.orders = append(w.orders, order{h.serial, count, e.drive.to})
	return nil
}

// emitOrders emits the bursts that were asked for.
func (w *World) emitOrders() {
	for i := range w.orders {
		o := &w.orders[i]
		k, found := w.emitters.search(o.emitter)
		if !found {
			continue
		}
		e := &w.emitters.entries[k].value
		base, sweep, lag := e.base, e.sweep, e.lag
		if !e.carries() { // or else the move takes them there
			e.base, e.lag = o.at.pose(), fmath.Vec{}
			if e.sweep.Moves() { // it keeps its velocity, for InheritVelocity
				e.sweep.Pivot = e.base.Apply(o.at.pivot)
			}
		}
		w.emitVolley(e, emit.Births{Count: 1, Each: float64(o.count)}, float64(o.count))
		e.base, e.sweep, e.lag = base, sweep, lag
	}
	w.orders = w.orders[:0]
}
