package main

// A bounds is an axis-aligned box round a path.
type bounds struct{ lo, hi Vec }

// leaves tests whether the box reaches out of a kernel.Fence's safe box. It is false for NaN.
func (b bounds) leaves(fence Ref) (m Mask) {
	for axis := range b.lo {
		m = m.Or(b.lo[axis].Less(fence.Field("SafeMin").At(axis).Float())).Or(b.hi[axis].Greater(fence.Field("SafeMax").At(axis).Float()))
	}
	return m
}

// safeOn tests whether the box stays in the safe box, on one axis. It too is false for NaN.
func (b bounds) safeOn(fence Ref, axis int) Mask {
	return b.lo[axis].AtLeast(fence.Field("SafeMin").At(axis).Float()).And(b.hi[axis].AtMost(fence.Field("SafeMax").At(axis).Float()))
}

// busy tests whether the box overlaps the busy box.
func (b bounds) busy(fence Ref) (m Mask) {
	for axis := range b.lo {
		m = m.And(b.lo[axis].AtMost(fence.Field("BusyMax").At(axis).Float())).And(b.hi[axis].AtLeast(fence.Field("BusyMin").At(axis).Float()))
	}
	return m
}

// crosses tests whether the box may hold a wall.
func (b bounds) crosses(fence Ref) Mask { return b.leaves(fence).Or(b.busy(fence)) }

// around returns the box with a middle and half its size.
func around(middle, half Vec) bounds { return bounds{middle.Sub(half), middle.Add(half)} }

// between returns the box round two points, with a margin on each axis if one is given.
func between(from, to Vec, margin func(axis int) Float) (b bounds) {
	for axis := range from {
		lo, hi := from[axis].Min(to[axis]), from[axis].Max(to[axis])
		if margin != nil {
			lo, hi = lo.Sub(margin(axis)), hi.Add(margin(axis))
		}
		b.lo, b.hi = append(b.lo, lo), append(b.hi, hi)
	}
	return b
}
