package geom

import "slices"

// Shifted returns s moved by offset.
func (s Shape) Shifted(offset Vec) Shape {
	s.Center, s.Points = s.Center.Add(offset), slices.Clone(s.Points)
	for i, p := range s.Points {
		s.Points[i] = p.Add(offset)
	}
	if s.Tiles != nil {
		s.Tiles = &Tiles{[2][]float64{slices.Clone(s.Tiles.lines[0]), slices.Clone(s.Tiles.lines[1])}, s.Tiles.solid}
		for axis, lines := range s.Tiles.lines {
			for i := range lines {
				lines[i] += offset.Axis(axis)
			}
		}
	}
	return s
}

// Pieces returns how many pieces a collider of this shape has, or for a mesh, triangles.
func (s *Shape) Pieces() int {
	if s.Kind == Mesh {
		return len(s.Mesh.All)
	}
	return len((&Collider{Shape: s}).split(nil))
}
