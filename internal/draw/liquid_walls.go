package draw

import (
	"math"
	"slices"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/camera"
	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/raster"
	"github.com/mote-engine/mote/internal/sim"
)

// indexWalls prepares the walls at which the surface of a 2D liquid is clipped.
func (s *sceneryCache) indexWalls(config *mote.Config) {
	if s.walls != nil {
		return
	}
	var box fmath.Box
	var edges [3]collide.Edge
	if b := config.Bounds; b != nil {
		box = boxOf(b)
		for axis, edge := range b.Edge {
			// Liquid runs up to an edge that wraps, as it does to a wall.
			edges[axis] = collide.Wall
			if edge == mote.EdgeRemove {
				edges[axis] = collide.Remove
			}
		}
	}
	colliders := make([]collide.Collider, len(s.Colliders))
	for i := range colliders {
		colliders[i] = collide.Collider{Serial: uint64(i + 1), Shape: &s.Colliders[i].Shape}
	}
	s.walls = collide.NewWalls(new(collide.NewSpace(2, box, edges)), collide.Surface{}, colliders)
}

// lineOffset returns how far a wall's drawn line stands out from it, in world units.
func (s *sceneryCache) lineOffset(piece *collide.Piece, cam *camera.Camera) float64 {
	if piece.Collider == 0 || s.Colliders[piece.Collider-1].Shape.Solid() || s.Colliders[piece.Collider-1].Hidden() {
		return 0.3 / cam.Scale // a full liquid passes its threshold early in a pixel
	}
	const share = 1.0 / 720 // of the picture
	return max(0.7, share*float64(min(cam.Width, cam.Height))) / cam.Scale
}

// indexObstacles makes walls of the bodies, as they were lag steps ago, and of the balls in some chunks that are larger than the gaps between drops of a radius.
func (o *liquidProjector) indexObstacles(chunks []chunk, radius, lag float64) {
	const smallest, most = 2, 4096 // radii, and balls
	o.shapes, o.colliders = o.shapes[:0], o.colliders[:0]
	for _, c := range chunks {
		if !c.look.ball || c.look.sensor {
			continue
		}
		for _, row := range c.rows {
			b, i := c.batch, int(row)
			if float64(b.Radius[i]) < smallest*radius || len(o.shapes) == most {
				continue
			}
			shape := collide.Shape{Kind: collide.Sphere, Dims: 2, Center: position(b, i), Radius: float64(b.Radius[i])}
			if o.lag > 0 {
				shape.Center, _, _ = o.rewind(b, i)
			}
			o.shapes = append(o.shapes, shape)
		}
	}
	o.appendBodies(lag)
	for i := range o.shapes {
		o.colliders = append(o.colliders, collide.Collider{Serial: uint64(i + 1), Shape: &o.shapes[i]})
	}
	o.obstacles = nil
	if len(o.colliders) > 0 {
		o.obstacles = collide.NewWalls(new(collide.NewSpace(2, fmath.Box{}, [3]collide.Edge{})), collide.Surface{}, o.colliders)
	}
}

// appendBodies adds the shapes of the bodies near the picture that keep out every liquid.
func (o *liquidProjector) appendBodies(lag float64) {
	in := visibleBox(o.camera)
	for b, at := range sim.Of(o.world).PlacedBodies(lag) {
		center, only := at.Apply(b.Shape.Center), givenBody(b).Materials
		passes := func(l look) bool { return l.surface && !slices.Contains(only, l.material.Name) }
		if !new(in.Grow(b.Shape.Radius)).Contains(center) || len(only) > 0 && slices.ContainsFunc(o.looks, passes) {
			continue
		}
		for _, shape := range b.Shapes {
			placed := placedCollider{shape: shape, at: at}
			o.shapes = append(o.shapes, placed.moved())
		}
	}
}

// wallTestDrops is how many drops share one call of nearWalls. Neighbours in a batch are mostly neighbours in space.
const wallTestDrops = 16

// nearWalls reports whether wallsNear may find a wall for any of some drops.
func (o *liquidProjector) nearWalls(places []fmath.Vec, radii []float32) bool {
	center, farthest := places[len(places)/2], 0.0
	for _, at := range places {
		if offset := at.Sub(center); offset.Dot(offset) > farthest {
			farthest = offset.Dot(offset)
		}
	}
	_, widest := kernels.Extent(radii)
	reach := math.Sqrt(farthest) + raster.Reach2D*float64(widest)
	return o.scenery.walls.FrozenAt(0, 0).Near(center, reach, 0) || o.obstacles != nil && o.obstacles.FrozenAt(0, 0).Near(center, reach, 0)
}

// wallsNear returns the vectors, in pixels, to the nearest wall and to the nearest that faces in another
// direction.
func (o *liquidProjector) wallsNear(at fmath.Vec, radius float64) (ways [2][2]float32) {
	const sameWay = 0.5 // a cosine
	var taken fmath.Vec
	for n := range ways {
		nearest, normal := raster.Reach2D*radius, fmath.Vec{}
		offer := func(gap float64, away fmath.Vec) bool {
			if gap < nearest && away.Dot(taken) < sameWay {
				nearest, normal = gap, away
			}
			return true
		}
		o.scenery.walls.FrozenAt(0, 0).Within(at, nearest, func(piece *collide.Piece, gap float64, away fmath.Vec) bool {
			return offer(gap-o.scenery.lineOffset(piece, o.camera), away)
		})
		if o.obstacles != nil { // liquid runs on a pixel under their edges
			o.obstacles.FrozenAt(0, 0).Within(at, nearest, func(_ *collide.Piece, gap float64, away fmath.Vec) bool { return offer(gap+1/o.camera.Scale, away) })
		}
		taken = normal
		if normal == (fmath.Vec{}) {
			break
		}
		way := normal.Scale(-max(nearest, radius/8) * o.camera.Scale)
		ways[n] = [2]float32{float32(way.Dot(o.camera.Right)), float32(-way.Dot(o.camera.Up))}
	}
	return ways
}
