package sim

// A frameMove is the way of a collider or an emitter through one Advance.
//
// A pose that the user gives belongs to the instant at which the frame ends, which mostly lies between two steps.
// Each step ends at the pose interpolated for its own instant, so a steady motion is steady at any frame times.
type frameMove struct {
	collider, emitter uint64 // One is a serial, and the other is 0.
	from, to          PivotPose
}

// listFrameMoves lists the moves that were asked for, and those that the last frame left unfinished.
func (w *World) listFrameMoves() {
	e := w.engine
	e.moves = e.moves[:0]
	for _, serial := range w.movingColliders() {
		c := w.Colliders.entry(serial)
		if t := &c.Value.target; t.isUnderWay(w.Steps) {
			e.moves = append(e.moves, frameMove{collider: c.Serial, from: t.frameStart, to: t.to})
		}
	}
	for i := range w.Emitters.Entries {
		m := &w.Emitters.Entries[i]
		if t := &m.Value.target; t.isUnderWay(w.Steps) {
			e.moves = append(e.moves, frameMove{emitter: m.Serial, from: t.frameStart, to: t.to})
		}
	}
}

// paceFrameMoves makes the next step end a part of the way through each move.
func (w *World) paceFrameMoves(part float64) {
	for i := range w.engine.moves {
		move := &w.engine.moves[i]
		to := move.to
		if part < 1 {
			to = move.from.toward(&move.to, part)
		}
		w.aim(move, to)
	}
}

// endFrameMoves leaves the rest of each move to the next step, and makes its end the start of the next frame's.
func (w *World) endFrameMoves() { w.paceFrameMoves(1) }

// aim sets the pose that the part of a move reaches in the next step, unless the part is gone or SetCollider has undone its move.
func (w *World) aim(move *frameMove, to PivotPose) {
	if c := w.Colliders.bySerial(move.collider); c != nil && c.target.set {
		c.target.moveTo(w.Steps, to, false)
		c.target.frameStart = to
		w.tables.wallsPosed = false
	} else if e := w.Emitters.bySerial(move.emitter); e != nil {
		e.target.moveTo(w.Steps, to, false)
		e.target.frameStart = to
		e.followTarget(&w.State)
	}
}
