package collide

import (
	"math"

	"github.com/mote-engine/mote/internal/fmath"
)

// Moves reports whether any wall moves.
func (w *Walls) Moves() bool { return len(w.kinematics) > 0 }

// UpdateSweptBounds makes Busy hold all that the kinematic colliders sweep in the step that they have begun.
func (w *Walls) UpdateSweptBounds() {
	w.movingBusy = fmath.EmptyBox()
	for _, m := range w.kinematics {
		w.movingBusy = w.movingBusy.Union(m.swept)
	}
	w.Busy = w.fixedBusy.Union(w.movingBusy)
	w.indexKinematics()
	for _, own := range w.distinctWalls() {
		own.UpdateSweptBounds()
	}
}

// Of returns the walls that a material meets.
func (w *Walls) Of(material uint16) *Walls {
	if w.ofMaterial == nil {
		return w
	}
	return w.ofMaterial[min(int(material), len(w.ofMaterial)-1)]
}

// A View is the walls that one material meets, from a time in the step on.
type View struct {
	*Walls
	Time float64
	// Frozen holds the kinematic colliders still, for a move that takes no time.
	Frozen bool
	// BothSides has Within visit one-way walls from any side, and not only where they would stop a particle.
	BothSides bool
	// SkipsAwakeBodies leaves out the rigid bodies that a solver moves itself.
	SkipsAwakeBodies bool
}

// At returns the walls that a material meets, some seconds into the step.
func (w *Walls) At(material uint16, time float64) View {
	return View{Walls: w.Of(material), Time: time}
}

// FrozenAt is At for a move that takes no time.
func (w *Walls) FrozenAt(material uint16, time float64) View {
	return View{Walls: w.Of(material), Time: time, Frozen: true}
}

// Within calls visit for each wall whose gap to p is below reach, until it returns false.
// Those that move come first. Faces that wrap are not walls. A mesh gives a piece for each part that is smooth,
// or small, beside the reach. Like a hollow sphere, such a piece need not lie behind its tangent plane.
func (v View) Within(p Vec, reach float64, visit func(piece *Piece, gap float64, normal Vec) bool) {
	v.WithinDuring(p, reach, 0, visit)
}

// WithinDuring is Within for the walls that may come within reach in some seconds, before or after.
func (v View) WithinDuring(p Vec, reach, seconds float64, visit func(piece *Piece, gap float64, normal Vec) bool) {
	more := true
	box := fmath.Box{Min: p, Max: p}.Grow(math.Abs(reach))
	for _, m := range v.kinematicsNear(&box, new(kinematicRoom)) {
		if !v.sees(m, &box) {
			continue
		}
		at := m.poseAt(v.Time)
		m.local.sidesWithin(at.Undo(p), reach+m.pad+float64(m.maxSpeedNear(p, reach)*seconds), v.BothSides, func(piece *Piece, gap float64, normal Vec) bool {
			more = visit(piece, gap-m.pad, at.Turn(normal))
			return more
		})
		if !more {
			return
		}
	}
	v.sidesWithin(p, reach, v.BothSides, visit)
}

// Near reports whether any wall may come within reach of p in the next seconds.
func (v View) Near(p Vec, reach, seconds float64) bool {
	box := fmath.Box{Min: p, Max: p}.Grow(math.Abs(reach))
	for _, m := range v.kinematicsNear(&box, new(kinematicRoom)) {
		if !v.sees(m, &box) {
			continue
		}
		if at := m.poseAt(v.Time); m.local.near(at.Undo(p), reach+m.pad+float64(m.maxSpeedNear(p, reach)*seconds)) {
			return true
		}
	}
	return v.near(p, reach)
}

// Overlaps is Near for now, without the one-way walls: a ball may be passing through those.
func (v View) Overlaps(p Vec, radius float64) bool {
	if !v.Near(p, radius, 0) {
		return false
	}
	if oneWay := v.OneWayBounds().Grow(math.Abs(radius)); !oneWay.Contains(p) {
		return true
	}
	found := false
	v.Within(p, radius, func(piece *Piece, _ float64, _ Vec) bool {
		found = !piece.IsOneWay()
		return !found
	})
	return found
}

// MaxSpeed returns the most speed of the walls that may come within reach of p in this step.
func (w *Walls) MaxSpeed(p Vec, reach float64) (speed float64) {
	box := fmath.Box{Min: p, Max: p}.Grow(reach)
	for _, m := range w.kinematicsNear(&box, new(kinematicRoom)) {
		if m.swept.Overlaps(&box) {
			speed = max(speed, m.maxSpeedNear(p, reach))
		}
	}
	return speed
}

// Blocked reports whether a particle at p would overlap a collider, or lie inside a solid one.
func (v View) Blocked(p Vec, radius float64) bool {
	box := fmath.Box{Min: p, Max: p}.Grow(radius)
	for _, m := range v.kinematicsNear(&box, new(kinematicRoom)) {
		if at := m.poseAt(v.Time); m.local.blocked(at.Undo(p), radius) {
			return true
		}
	}
	return v.blocked(p, radius)
}

// ChooseSide returns where a particle that starts at p with a velocity is first seen.
// One that starts on a wall has no side yet, and takes the side it is heading for.
func (v View) ChooseSide(p, velocity Vec) Vec {
	box := fmath.Box{Min: p, Max: p}.Grow(roundingBound(p, Vec{}))
	for _, m := range v.kinematicsNear(&box, new(kinematicRoom)) {
		at := m.poseAt(v.Time)
		rates := m.track.Rates(v.Time)
		local := at.Undo(p)
		if out := m.local.chooseSide(local, at.Unturn(velocity.Sub(rates.VelocityAt(p)))); out != local {
			away, _ := out.Sub(local).Unit()
			p = at.Apply(out.AddScaled(away, m.pad))
		}
	}
	return v.chooseSide(p, velocity)
}

// Sweep returns the first wall that a particle on path meets within horizon seconds.
func (v View) Sweep(path *Path, radius, horizon float64) Contact {
	first := v.sweep(path, radius, horizon)
	if !v.Moves() {
		return first
	}
	until := min(horizon, first.Time)
	box := path.Bounds(until).Grow(radius + path.RoundingError(until))
	for _, m := range v.kinematicsNear(&box, new(kinematicRoom)) {
		if !v.sees(m, &box) {
			continue
		}
		var contact Contact
		if v.Frozen {
			at := m.poseAt(v.Time)
			contact = m.local.sweep(&Path{at.Undo(path.P), at.Unturn(path.V), at.Unturn(path.A)}, radius+m.pad, until)
		} else {
			contact = m.sweep(path, radius, v.Time, until)
		}
		if contact.Time < first.Time {
			first = contact
			until = contact.Time
			box = path.Bounds(until).Grow(radius + path.RoundingError(until))
		}
	}
	return first
}

// Touch describes a path that has reached a piece, and lifts it a hair clear,
// so that the same contact is not found again.
func (v View) Touch(piece *Piece, path *Path, radius float64) Touch {
	if piece.kinematic == nil {
		return piece.touch(path, radius)
	}
	gap, normal := piece.GapAt(path.P, v.Time)
	touch := Touch{Normal: normal}
	if !v.Frozen {
		rates := piece.Rates(v.Time)
		touch.Velocity = rates.VelocityAt(path.P)
		touch.Spin = rates.Spin
		touch.Acceleration = rates.Holding(path.P, path.V.Sub(touch.Velocity))
	}
	touch.Speed = max(0, -normal.Dot(path.V.Sub(touch.Velocity)))
	if lift := piece.hover(path.P, gap-radius); lift > 0 {
		path.P, touch.Pinched = v.shove(piece, path.P, normal.Scale(lift), radius)
	}
	return touch
}
