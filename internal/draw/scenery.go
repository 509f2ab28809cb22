package draw

import (
	"cmp"
	"image/color"
	"reflect"
	"slices"
	"strings"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/format/mazetext"
	"github.com/mote-engine/mote/internal/scenery"
)

// A sceneryCache keeps the scenery for as long as the colliders stay as they are.
type sceneryCache struct {
	scenery.Scenery
	version   int // counts its changes
	colliders []colliderState
	shapes    []*collide.Shape // of each collider, before it moves; nil if it has none
	walls     *collide.Walls   // nil until a liquid needs them
}

// Scenery returns the scenery as it stands.
func (r *Builder) Scenery() scenery.Scenery {
	r.scenery.update(r)
	return r.scenery.Scenery
}

// FilledScenery returns the scenery of the latest Fill, and a number that changes whenever that does.
func (r *Builder) FilledScenery() (stage *scenery.Scenery, version int) {
	return &r.scenery.Scenery, r.scenery.version
}

func (s *sceneryCache) update(r *Builder) {
	colliders := r.main.colliders()
	if s.version > 0 && slices.EqualFunc(s.colliders, colliders, colliderState.equal) {
		return
	}
	s.version++
	s.place(colliders, &r.config)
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

// colliderState is a collider's look, and where its copies are now.
type colliderState struct {
	Shape mote.Shape
	Color *color.NRGBA
	At    []mote.Transform
}

func (p colliderState) equal(q colliderState) bool {
	return slices.Equal(p.At, q.At) && reflect.DeepEqual(p.Color, q.Color) && sameShape(p.Shape, q.Shape)
}

// sameShape compares a mesh by hand, since reflection would take most of a frame over a large one.
func sameShape(a, b mote.Shape) bool {
	m, isMesh := a.(mote.Mesh)
	n, bothAre := b.(mote.Mesh)
	if !isMesh || !bothAre {
		return reflect.DeepEqual(a, b)
	}
	return m.Scale == n.Scale && m.Rotate == n.Rotate && m.Offset == n.Offset && slices.Equal(m.Vertices, n.Vertices) && slices.Equal(m.Indices, n.Indices)
}

func (l *trackedWorld) colliders() []colliderState {
	var all []colliderState
	for h, c := range l.world.Colliders() {
		all = append(all, colliderState{c.Shape, c.Color, slices.Collect(l.transforms(h))})
	}
	return all
}

// place rebuilds the scenery with some colliders. It converts only the shapes
// that are not as they were, so that a large grid is not read again whenever a paddle moves.
func (s *sceneryCache) place(colliders []colliderState, config *mote.Config) {
	shapes, props := make([]*collide.Shape, len(colliders)), make([]scenery.Collider, 0, len(colliders))
	for i, c := range colliders {
		if i < len(s.colliders) && sameShape(c.Shape, s.colliders[i].Shape) {
			shapes[i] = s.shapes[i]
		} else if shape, ok := geometry(c.Shape, config.YAxis); ok {
			shape.Dims, shapes[i] = config.Dimensions, &shape
		}
		for _, at := range c.At {
			if shapes[i] != nil {
				props = append(props, scenery.Collider{Shape: moved(*shapes[i], at), Color: c.Color})
			}
		}
	}
	s.Scenery = scenery.Scenery{Colliders: props}
	s.colliders = colliders
	s.shapes = shapes
	s.walls = nil
}

// placedColliders returns the colliders as they are now. It takes the shapes that have not changed from a copy of the cache.
func (l *trackedWorld) placedColliders(s sceneryCache, config *mote.Config) []scenery.Collider {
	s.place(l.colliders(), config)
	return s.Colliders
}

func moved(shape collide.Shape, to mote.Transform) collide.Shape {
	shape.Center, shape.Points = fmath.Vec(to.Apply(mote.Vec(shape.Center))), slices.Clone(shape.Points)
	for i, p := range shape.Points {
		shape.Points[i] = fmath.Vec(to.Apply(mote.Vec(p)))
	}
	to.Origin = mote.Vec{}
	for i, axis := range shape.Axes {
		shape.Axes[i] = fmath.Vec(to.Apply(mote.Vec(axis)))
	}
	return shape
}

// geometry converts a shape that a world has accepted.
func geometry(shape mote.Shape, yAxis mote.YAxis) (collide.Shape, bool) {
	path := func(kind collide.Kind, points ...mote.Vec) (collide.Shape, bool) {
		s := collide.Shape{Kind: kind, Points: make([]fmath.Vec, len(points))}
		for i, p := range points {
			s.Points[i] = fmath.Vec(p)
		}
		return s, true
	}
	switch s := shape.(type) {
	case mote.Segment:
		return path(collide.Polyline, s.From, s.To)
	case mote.Polyline:
		return path(collide.Polyline, s...)
	case mote.Polygon:
		return path(collide.Polygon, s...)
	case mote.Box:
		box := fmath.Box{Min: fmath.Vec(s.Min), Max: fmath.Vec(s.Max)}
		return collide.Shape{
			Kind: collide.Box, Hollow: s.Hollow, Center: box.Center(), Half: box.Size().Scale(0.5), Axes: collide.Rotation(fmath.Vec(s.Rotate)),
		}, true
	case mote.Circle:
		return geometry(mote.Sphere(s), yAxis)
	case mote.Sphere:
		return collide.Shape{Kind: collide.Sphere, Hollow: s.Hollow, Center: fmath.Vec(s.Center), Radius: s.Radius}, true
	case mote.Cylinder:
		axis, length := fmath.Vec(s.To.Sub(s.From)).Unit()
		return collide.Shape{
			Kind: collide.Cylinder, Hollow: s.Hollow, Center: fmath.Vec(s.From.Add(s.To).Scale(0.5)),
			Half: fmath.Vec{X: length / 2}, Axes: collide.Frame(axis), Radius: s.Radius,
		}, true
	case mote.Cone:
		shape, _ := geometry(mote.Cylinder{From: s.From, To: s.To, Radius: max(s.Radii[0], s.Radii[1]), Hollow: true}, yAxis)
		shape.Kind, shape.Radii = collide.Cone, s.Radii
		return shape, true
	case mote.Grid: // a world has read any file into its rows
		if maze, err := mazetext.Parse(strings.Join(s.Rows, "\n")); err == nil {
			return collide.GridShape(maze.Grid, fmath.Vec(s.Origin), cmp.Or(s.Cell, 1), yAxis == mote.YDown), true
		}
	case mote.Mesh: // a world has read any file into its vertices
		shape := collide.MeshShape(s.Vertices, s.Indices, cmp.Or(s.Scale, 1), collide.Rotation(fmath.Vec(s.Rotate)), fmath.Vec(s.Offset))
		shape.Hollow = true
		return shape, shape.Mesh != nil
	case mote.Plane:
		normal, _ := fmath.Vec(s.Normal).Unit()
		return collide.Shape{Kind: collide.Plane, Center: fmath.Vec(s.Point), Axes: collide.Frame(normal)}, true
	}
	return collide.Shape{}, false
}
