package flight

import "github.com/mote-engine/mote/internal/geom"

// Reach returns p moved by offset, or as much of it as crosses no wall.
func (s *Sky) Reach(p, offset Vec) Vec {
	if offset == (Vec{}) {
		return p
	}
	const shortOfIt = 1 - 0x1p-10
	path := geom.Path{P: p, V: offset}
	return path.At(min(s.Walls.Sweep(&path, 0, 1).Time*shortOfIt, 1))
}

// Clear pushes a particle at p out of the walls that it overlaps, crossing none.
// It reports whether there was room.
func (s *Sky) Clear(p Vec, radius float64) (Vec, bool) {
	const pushes = 4 // one for each wall of a corner, and one to spare
	for range pushes {
		var push Vec
		s.Walls.Within(p, radius*(1-0x1p-20), func(_ *geom.Piece, gap float64, normal Vec) bool {
			push = normal.Scale(radius - gap)
			return false
		})
		if push == (Vec{}) {
			return p, true
		}
		p = s.Reach(p, push)
	}
	return p, !s.Walls.Blocked(p, radius)
}
