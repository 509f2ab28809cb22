package scenery

import (
	"math"

	"github.com/mote-engine/mote/internal/camera"
	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/raster"
)

// AddWires adds the edges of the bounds and of hollow colliders in three dimensions.
// They are not in the backdrop, since they pass in front of some particles and behind others.
func (s *Scenery) AddWires(list *raster.List, cam *camera.Camera, key func(depth float32) uint64) {
	w := wires{list: list, cam: cam, key: key}
	if b := s.Bounds; b != nil && b.Walls != [3]bool{} {
		w.box(Corners(b.Box), wallColor)
	}
	for i := range s.Colliders {
		collider := &s.Colliders[i]
		if !collider.Shape.Hollow || collider.Hidden() || collider.isOpaqueMesh() {
			continue
		}
		shape, c := &collider.Shape, collider.colorOr(lineColor).Fade(0.7)
		switch shape.Kind {
		case collide.Mesh:
			w.creases(shape, c)
		case collide.Box:
			w.box(boxCorners(shape), c)
		case collide.Cylinder, collide.Cone:
			for k, end := range []float64{-shape.Half.X, shape.Half.X} {
				radius := shape.Radius
				if shape.Kind == collide.Cone {
					radius = shape.Radii[k]
				}
				w.curve(96, c, func(t float64) fmath.Vec {
					sin, cos := math.Sincos(2 * math.Pi * t)
					return shape.Center.Add(shape.Direction(fmath.Vec{X: end, Y: cos * radius, Z: sin * radius}))
				})
			}
		}
	}
}

type wires struct {
	list   *raster.List
	cam    *camera.Camera
	key    func(depth float32) uint64
	points []raster.Point
}

func (w *wires) box(corners [8]fmath.Vec, c raster.Color) {
	for i, from := range corners {
		for _, bit := range []int{1, 2, 4} {
			if i&bit == 0 {
				w.curve(32, c, func(t float64) fmath.Vec { return from.AddScaled(corners[i|bit].Sub(from), t) })
			}
		}
	}
}

// curve adds a line in pieces short enough to be sorted among particles.
func (w *wires) curve(pieces int, c raster.Color, at func(t float64) fmath.Vec) {
	flush := func() {
		w.list.AddLine(w.points, c, false, w.key)
		w.points = w.points[:0]
	}
	for i := range pieces + 1 {
		x, y, depth, scale := w.cam.Project(at(float64(i) / float64(pieces)))
		if scale == 0 {
			flush()
			continue
		}
		w.points = append(w.points, raster.Point{
			X: float32(x), Y: float32(y), Depth: float32(depth), Radius: float32(0.75 * LineRadius(w.cam)),
			Opacity: max(0.3, unit(0.75-0.35*(depth-w.cam.Distance)/w.cam.Reach())),
		})
	}
	flush()
}
