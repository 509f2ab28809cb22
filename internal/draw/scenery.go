package draw

import (
	"image/color"
	"slices"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/camera"
	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/pose"
	"github.com/mote-engine/mote/internal/scenery"
	"github.com/mote-engine/mote/internal/sim"
)

// A sceneryCache keeps the scenery, or the part that a camera sees, for as long as the colliders stay as they are.
type sceneryCache struct {
	scenery.Scenery
	version       int // counts its changes
	wallsVersion  uint64
	placed, spare []placedCollider
	walls         *collide.Walls // nil until a liquid needs them
}

// A placedCollider is one copy of a collider, and where it is.
type placedCollider struct {
	shape *collide.Shape
	color *color.NRGBA
	at    pose.Pose
	tiles collide.TileRange // those of a grid that show
}

// Scenery returns all the scenery as it stands.
func (r *Builder) Scenery() scenery.Scenery {
	r.wholeScenery.update(r, nil)
	return r.wholeScenery.Scenery
}

// VisibleScenery returns at least the scenery that a camera sees, and a number that changes whenever that does.
// In two dimensions, its cost does not depend on what lies outside the picture.
func (r *Builder) VisibleScenery(cam *camera.Camera) (stage *scenery.Scenery, version int) {
	r.scenery.update(r, visibleBox(cam))
	return r.FilledScenery()
}

// FilledScenery is VisibleScenery as of the latest Fill.
func (r *Builder) FilledScenery() (stage *scenery.Scenery, version int) {
	return &r.scenery.Scenery, r.scenery.version
}

// visibleBox returns a box round what a camera sees, or nil if it has perspective.
// Its margin holds the lines of walls just outside, and the walls that shape the drops at the edge.
func visibleBox(cam *camera.Camera) *fmath.Box {
	if cam.Distance > 0 {
		return nil
	}
	margin := 16 + float64(min(cam.Width, cam.Height))/8 // pixels
	reach := cam.Right.Abs().Scale(float64(cam.Width)/2+margin).AddScaled(cam.Up.Abs(), float64(cam.Height)/2+margin).Scale(1 / cam.Scale)
	return &fmath.Box{Min: cam.Center.Sub(reach), Max: cam.Center.Add(reach)}
}

// update makes the cache hold the colliders in a box, or with nil, all.
func (s *sceneryCache) update(r *Builder, in *fmath.Box) {
	world := sim.Of(r.main.world)
	lag := 0.0
	if r.main.interpolated {
		lag = world.Lag()
	}
	placed := s.spare[:0]
	for c, at := range world.PlacedColliders(in, lag) {
		p := placedCollider{shape: c.Shape, color: c.Source.(*mote.Collider).Color, at: at}
		if tiles := c.Shape.TileMap; tiles != nil && in == nil {
			p.tiles = tiles.All()
		} else if tiles != nil {
			p.tiles = tiles.RangeIn(at.AroundUndone(*in))
		}
		placed = append(placed, p)
	}
	s.placed, s.spare = placed, s.placed
	if s.version > 0 && s.wallsVersion == world.WallsVersion() && slices.Equal(s.placed, s.spare) {
		return
	}
	s.version++
	s.wallsVersion = world.WallsVersion()
	s.walls = nil
	s.Scenery = scenery.Scenery{Colliders: make([]scenery.Collider, 0, len(placed))}
	for i := range placed {
		if p := &placed[i]; p.shape.TileMap == nil || !p.tiles.IsEmpty() {
			s.Colliders = append(s.Colliders, scenery.Collider{Shape: p.moved(), Color: p.color})
		}
	}
	view := &r.options.View
	plain := len(view.Background) == 0 && !r.options.Transparent
	if plain {
		s.Background = []color.NRGBA{scenery.Night}
	} else if !r.options.Transparent {
		s.Background = view.Background
	}
	if b := r.config.Bounds; b != nil && !view.HideBounds {
		s.Bounds = &scenery.Bounds{Box: boxOf(b), Panel: plain}
		for axis, edge := range b.Edge {
			s.Bounds.Walls[axis] = edge == mote.EdgeWall || edge == ""
		}
	}
}

func boxOf(b *mote.Bounds) fmath.Box { return fmath.Box{Min: fmath.Vec(b.Min), Max: fmath.Vec(b.Max)} }

// moved returns the shape where it stands. A grid gets a copy of its tiles, which stay where they were made.
func (p *placedCollider) moved() collide.Shape {
	shape := *p.shape
	if shape.TileMap != nil {
		shape.TileMap = shape.TileMap.Crop(p.tiles)
		box := shape.Bounds()
		shape.Center, shape.Half = box.Center(), box.Size().Scale(0.5)
	}
	if p.at == (pose.Pose{}) {
		return shape
	}
	shape.Center = p.at.Apply(shape.Center)
	shape.Points = slices.Clone(shape.Points)
	for i, point := range shape.Points {
		shape.Points[i] = p.at.Apply(point)
	}
	for i, axis := range shape.Axes {
		shape.Axes[i] = p.at.Turn(axis)
	}
	return shape
}
