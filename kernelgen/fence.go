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

// safeOn tests whether lo to hi stays in the safe box, on one axis. It too is false for NaN.
func safeOn(fence Ref, axis int, lo, hi Float) Mask {
	return lo.AtLeast(fence.Field("SafeMin").At(axis).Float()).And(hi.AtMost(fence.Field("SafeMax").At(axis).Float()))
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

// between returns the box round two points, with a margin on each axis.
func between(from, to, margin Vec) (b bounds) {
	for axis := range from {
		b.lo = append(b.lo, from[axis].Min(to[axis]).Sub(margin[axis]))
		b.hi = append(b.hi, from[axis].Max(to[axis]).Add(margin[axis]))
	}
	return b
}
