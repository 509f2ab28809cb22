package collide

import "slices"

// Shifted returns s moved by offset.
func (s Shape) Shifted(offset Vec) Shape {
	s.Center = s.Center.Add(offset)
	s.Points = slices.Clone(s.Points)
	for i, p := range s.Points {
		s.Points[i] = p.Add(offset)
	}
	if s.TileMap != nil {
		s.TileMap = &TileMap{[2][]float64{slices.Clone(s.TileMap.lines[0]), slices.Clone(s.TileMap.lines[1])}, s.TileMap.solid}
		for axis, lines := range s.TileMap.lines {
			for i := range lines {
				lines[i] += offset.Axis(axis)
			}
		}
	}
	return s
}

// IsEmpty reports whether s is a grid without any wall.
func (s *Shape) IsEmpty() bool {
	if s.Kind != Grid {
		return false
	}
	for range s.TileMap.Outline() {
		return false
	}
	return true
}

// Pieces returns how many pieces a collider of this shape has, or for a mesh, triangles.
func (s *Shape) Pieces() int {
	if s.Kind == Mesh {
		return len(s.Mesh.All)
	}
	return len((&Collider{Shape: s}).split(nil))
}
