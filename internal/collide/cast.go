package collide

import (
	"slices"

	"github.com/mote-engine/mote/internal/fmath"
)

// Cast returns the first wall that a ball meets on its way from one point along an offset, with the kinematic colliders held
// where the step finds them. Its Time is the part of the offset. It does not see the colliders whose serials
// are skipped, faces that wrap, or a face of the bounds that it starts behind.
func (w *Walls) Cast(from, offset Vec, radius float64, skipped []uint64) (first Contact, normal Vec) {
	first.Time = Never
	if found := w.cast(Path{P: from, V: offset}, radius, 1, skipped); found.Piece != nil {
		first = found
		_, normal = found.Piece.Gap(from.AddScaled(offset, found.Time))
	}
	box := fmath.Box{Min: from, Max: from}.Include(from.Add(offset)).Grow(radius)
	for _, m := range w.kinematicsNear(&box, new(kinematicRoom)) {
		at := m.poseAt(0)
		path := Path{P: at.Undo(from), V: at.Unturn(offset)}
		if found := m.local.cast(path, radius, min(first.Time, 1), skipped); found.Time < first.Time {
			_, local := found.Piece.Gap(path.At(found.Time))
			first = found
			normal = at.Turn(local)
		}
	}
	return first, normal
}

// MeetsFixed reports whether a ball meets the bounds or a fixed collider on its way from one point along an offset.
func (w *Walls) MeetsFixed(from, offset Vec, radius float64) bool {
	return w.cast(Path{P: from, V: offset}, radius, 1, nil).Piece != nil
}

func (w *Walls) cast(path Path, radius, horizon float64, skipped []uint64) Contact {
	first := Contact{Time: Never}
	for _, i := range w.unbounded {
		piece := &w.pieces[i]
		inFront := path.P.Sub(piece.a).Dot(piece.b) >= -roundingBound(path.P, piece.a)
		if piece.form != plane || !inFront || slices.Contains(skipped, piece.Collider) {
			continue
		}
		if contact := piece.meet(&path, radius, horizon); contact.Time <= horizon && contact.Time < first.Time {
			first = contact
		}
	}
	return w.sweepBounded(&path, radius, horizon, first, skipped)
}

// Buries reports whether p is inside a solid, and not merely on it.
func (s *Shape) Buries(p Vec) bool {
	if s.Kind == Plane {
		return p.Sub(s.Center).Dot(s.Axes[0]) < -roundingBound(p, s.Center)
	}
	return s.Solid() && s.Contains(p) && s.buries(p, roundingBound(p, Vec{}))
}
