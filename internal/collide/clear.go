package collide

import "slices"

// OnlyWraps reports whether there is nothing to meet but faces that wrap. It errs toward false.
func (w *Walls) OnlyWraps() bool {
	hasBusyBox := w.Busy.Min.X <= w.Busy.Max.X
	return !hasBusyBox && !slices.ContainsFunc(w.unbounded, func(i int32) bool { return !w.pieces[i].Wraps() })
}

// IsClearWithin is IsClear for the box that reaches that far from p on each axis.
// It is for hot paths, where building the box would cost more than the test.
func (w *Walls) IsClearWithin(p, reach Vec) bool {
	lo := p.Sub(reach)
	hi := p.Add(reach)
	safe := &w.Safe
	busy := &w.Busy
	return lo.X >= safe.Min.X && hi.X <= safe.Max.X && lo.Y >= safe.Min.Y && hi.Y <= safe.Max.Y && lo.Z >= safe.Min.Z && hi.Z <= safe.Max.Z &&
		(lo.X > busy.Max.X || hi.X < busy.Min.X || lo.Y > busy.Max.Y || hi.Y < busy.Min.Y || lo.Z > busy.Max.Z || hi.Z < busy.Min.Z)
}
