package render

import (
	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/camera"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/geom"
)

// indexWalls prepares the walls that a flat liquid ends at.
func (s *stage) indexWalls(config *mote.Config) {
	if s.walls != nil || config.Dimensions != 2 {
		return
	}
	var box fmath.Box
	var edges [3]geom.Edge
	if b := config.Bounds; b != nil {
		box = boxOf(b)
		for axis, edge := range b.Edge {
			// Liquid runs up to an edge that wraps, as it does to a wall.
			if edges[axis] = geom.Wall; edge == mote.EdgeRemove {
				edges[axis] = geom.Remove
			}
		}
	}
	colliders := make([]geom.Collider, len(s.Props))
	for i := range colliders {
		colliders[i] = geom.Collider{Serial: uint64(i + 1), Shape: &s.Props[i].Shape}
	}
	s.walls = geom.NewWalls(new(geom.NewSpace(2, box, edges)), geom.Surface{}, colliders)
}

// lineOf returns how far a wall's drawn line stands out from it, in world units.
func (s *stage) lineOf(piece *geom.Piece, cam *camera.Camera) float64 {
	if piece.Collider == 0 || s.Props[piece.Collider-1].Shape.Solid() || s.Props[piece.Collider-1].Hidden() {
		return 0
	}
	const share = 1.0 / 720 // of the picture
	return max(0.7, share*float64(min(cam.Width, cam.Height))) / cam.Scale
}
