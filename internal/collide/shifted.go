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
		s.TileMap = &TileMap{lines: [2][]float64{slices.Clone(s.TileMap.lines[0]), slices.Clone(s.TileMap.lines[1])}, solid: s.TileMap.solid}
		for axis, lines := range s.TileMap.lines {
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
	if s.Kind == Grid {
		sides := 0
		for range s.TileMap.Outline() {
			sides++
		}
		cols, rows := s.TileMap.Size()
		return max(sides, cols*rows/(chunkTiles*chunkTiles)) // A chunk takes memory even if it has no sides.
	}
	return len((&Collider{Shape: s}).split(nil))
}
