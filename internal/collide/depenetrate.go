package collide

// MoveBy returns p moved by offset, or as much of it as crosses no wall.
func (v View) MoveBy(p, offset Vec) Vec {
	if offset == (Vec{}) {
		return p
	}
	const shortOfIt = 1 - 0x1p-10
	v.Frozen = true
	path := Path{P: p, V: offset}
	return path.At(min(v.Sweep(&path, 0, 1).Time*shortOfIt, 1))
}

// Depenetrate pushes a particle at p out of the walls that it overlaps, crossing none.
// It reports whether there was room.
func (v View) Depenetrate(p Vec, radius float64) (Vec, bool) {
	const pushes = 4 // one for each wall of a corner, and one to spare
	for range pushes {
		var push Vec
		v.Within(p, radius*(1-0x1p-20), func(_ *Piece, gap float64, normal Vec) bool {
			push = normal.Scale(radius - gap)
			return false
		})
		if push == (Vec{}) {
			return p, true
		}
		p = v.MoveBy(p, push)
	}
	return p, !v.Blocked(p, radius)
}
