package sim

import (
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/pose"
)

// emitterMove is how the user has an emitter move in the next step, beyond its own track.
type emitterMove struct {
	base  pose.Pose  // Where its target has it as the step begins.
	sweep pose.Track // From there, during the step.
	lag   fmath.Vec  // From where SetEmitter put it to where it was. It closes the gap during the step.
}

// MoveEmitter sets the pose that an emitter reaches in the next step. One that jumps takes its local sparks along.
func (w *World) MoveEmitter(e *Emitter, to PivotPose, jump bool) {
	from := e.base
	e.target.moveTo(w.Steps, to, jump)
	e.followTarget(&w.State)
	if !jump {
		return
	}
	e.lag = fmath.Vec{}
	if e.Local && e.store.Len() > 0 {
		w.teleportSparks(e, &from)
	}
}

// teleportSparks moves an emitter's local sparks from where its base was to where it is, without sweeping.
func (w *World) teleportSparks(e *Emitter, from *pose.Pose) {
	placer := placer{world: w}
	for i := range e.store.Len() {
		row := e.store.Row(i)
		p := e.base.Apply(from.Undo(row.Pos))
		v := e.base.Turn(from.Unturn(row.Vel))
		if !p.InRange() || !v.InRange() {
			continue
		}
		if free, found := placer.freePosition(e.Material, p, row.Radius); found {
			row.Pos = free
			row.Vel = v
			e.store.SetRow(i, &row)
		}
	}
	w.version++
}

// followTarget brings base and sweep up to date with the target.
func (e *Emitter) followTarget(s *State) {
	sweep, start := e.target.track(s)
	e.sweep = sweep
	e.base = e.Effect.poseOfParts(start)
}

// endMove leaves the emitter at rest where the step under way has taken it.
func (e *Emitter) endMove() {
	e.lag = fmath.Vec{}
	if e.sweep.Moves() {
		e.sweep = pose.Track{}
		e.base = e.Effect.poseOfParts(e.target.to.pose())
	}
}

// moves reports whether its pose changes during the step.
func (e *Emitter) moves() bool { return e.Track.Moves() || e.lag != fmath.Vec{} || e.sweep.Moves() }

// poseAt returns the emitter's pose some seconds into the step.
func (e *Emitter) poseAt(w *World, seconds float64) pose.Pose {
	at := e.Track.At(w.Time() + seconds)
	if e.target.set {
		moved := e.movedAt(w, seconds)
		at = moved.After(&at)
	}
	at.Shift = at.Shift.AddScaled(e.lag, 1-seconds/w.Config.Step)
	return at
}

// movedAt is the part of poseAt that comes from the target.
func (e *Emitter) movedAt(w *World, seconds float64) pose.Pose {
	if !e.sweep.Moves() {
		return e.base
	}
	at := e.sweep.At(w.Time() + seconds)
	return at.After(&e.base)
}

func (e *Emitter) centerAt(w *World, seconds float64) fmath.Vec {
	at := e.poseAt(w, seconds)
	return at.Apply(e.Center)
}

// velocityAt returns the velocity of a given point of the emitter, some seconds into the step, when its pose is at.
func (e *Emitter) velocityAt(w *World, seconds float64, at *pose.Pose, given fmath.Vec) fmath.Vec {
	now := w.Time() + seconds
	if !e.target.set {
		return e.Track.VelocityAt(now, at, given).AddScaled(e.lag, -1/w.Config.Step)
	}
	own := e.Track.At(now)
	moved := e.movedAt(w, seconds)
	rates := e.sweep.Rates(now)
	v := moved.Turn(e.Track.VelocityAt(now, &own, given)).Add(rates.VelocityAt(moved.Apply(own.Apply(given))))
	return v.AddScaled(e.lag, -1/w.Config.Step)
}
