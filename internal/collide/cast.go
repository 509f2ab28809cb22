package collide

import "slices"

// Cast returns the first wall that a ball meets on its way from one point along an offset, with the movers held
// where the step finds them. Its Time is the part of the offset. It does not see the colliders whose serials
// are skipped, faces that wrap, or a face of the bounds that it starts behind.
func (w *Walls) Cast(from, offset Vec, radius float64, skipped []uint64) (first Contact, normal Vec) {
	first.Time = Never
	if found := w.cast(Path{P: from, V: offset}, radius, 1, skipped); found.Piece != nil {
		first = found
		_, normal = found.Piece.Gap(from.AddScaled(offset, found.Time))
	}
	for _, m := range w.kinematics {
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

func (w *Walls) cast(path Path, radius, horizon float64, skipped []uint64) Contact {
	first := Contact{Time: Never}
	try := func(piece *Piece) bool {
		if slices.Contains(skipped, piece.Collider) {
			return false
		}
		contact := piece.meet(&path, radius, horizon)
		if contact.Time > horizon || contact.Time >= first.Time {
			return false
		}
		first = contact
		return true
	}
	for _, i := range w.unbounded {
		if piece := &w.pieces[i]; piece.form == plane && path.P.Sub(piece.a).Dot(piece.b) >= -roundingBound(path.P, piece.a) {
			try(piece)
		}
	}
	var way corridor
	way.follow(&path, radius, min(horizon, first.Time))
	for i := 0; i < len(w.bounded); {
		n := &w.bounded[i]
		if !way.crosses(&n.box) {
			i = int(n.skip)
		} else if i++; n.item >= 0 && try(&w.pieces[n.item]) {
			way.follow(&path, radius, first.Time)
		}
	}
	return first
}

// Buries reports whether p is inside a solid, and not merely on it.
func (s *Shape) Buries(p Vec) bool {
	if s.Kind == Plane {
		return p.Sub(s.Center).Dot(s.Axes[0]) < -roundingBound(p, s.Center)
	}
	return s.Solid() && s.Contains(p) && s.buries(p, roundingBound(p, Vec{}))
}
