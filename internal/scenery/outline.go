package scenery

import (
	"slices"

	"github.com/mote-engine/mote/internal/camera"
	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/raster"
)

// Outline is the scenery in world units and final colours, for a page to draw from any camera.
type Outline struct {
	// Background is sRGB, evenly spaced from top to bottom.
	Background [][4]uint8 `json:"background"`
	// Bounds is the two corners. It clips planes.
	Bounds [][3]float64 `json:"bounds"`
	// Panel, and Wall on the axes that Walls names, draw the bounds in two dimensions.
	Panel   [4]uint8 `json:"panel"`
	Wall    [4]uint8 `json:"wall"`
	Walls   [3]bool  `json:"walls"`
	Figures []Figure `json:"figures"`
	Bodies  []Body   `json:"bodies"`
	// Meshes is nil unless AddMeshes has been called, since they are large and seldom change.
	Meshes [][]byte `json:"meshes,omitempty"`
}

// Figure is a collider in two dimensions: a path, a circle, or all that lies behind a normal.
type Figure struct {
	Paths [][]float32 `json:"paths,omitempty"` // each has x and y in turn
	// Tiles is boxes to fill, as two corners each, for a figure whose Paths are separate sides.
	Tiles  [][4]float32 `json:"tiles,omitempty"`
	Center [3]float64   `json:"center,omitzero"`
	Radius float64      `json:"radius,omitempty"`
	Normal *[3]float64  `json:"normal,omitempty"`
	Filled bool         `json:"filled"`
	Fill   [4]uint8     `json:"fill"`
	Line   [4]uint8     `json:"line"`
	// Weight is the width of its line, over that of a wall.
	Weight float32 `json:"weight"`
}

// Body is a collider in three dimensions.
type Body struct {
	Kind   string        `json:"kind"`
	Center [3]float64    `json:"center"`
	Half   [3]float64    `json:"half"`
	Axes   [3][3]float64 `json:"axes"`
	Radius float64       `json:"radius"`
	Radii  [2]float64    `json:"radii,omitzero"` // a cone's
	Color  [4]float32    `json:"color"`          // linear
	Hollow bool          `json:"hollow"`
	Glass  bool          `json:"glass"`
	Grid   bool          `json:"grid"`
	Mesh   int           `json:"mesh,omitempty"` // its place among the scenery's
}

var bodyKinds = map[collide.Kind]string{collide.Plane: "plane", collide.Box: "box", collide.Sphere: "sphere", collide.Cylinder: "cylinder", collide.Cone: "cone", collide.Capsule: "capsule", collide.Mesh: "mesh"}

// Outline describes the scenery of a world of that many dimensions, in which up is the way up.
func (s *Scenery) Outline(dims int, up fmath.Vec) *Outline {
	const backgroundSteps = 32
	o := &Outline{Wall: wallColor.SRGB(), Figures: []Figure{}, Bodies: []Body{}}
	for i := range backgroundSteps + 1 {
		o.Background = append(o.Background, s.backgroundAt(float64(i)/backgroundSteps).SRGB())
	}
	if b := s.Bounds; b != nil {
		o.Bounds, o.Walls = [][3]float64{triple(b.Min), triple(b.Max)}, b.Walls
		if b.Panel {
			o.Panel = panelColor.SRGB()
		}
	}
	if dims == 3 {
		meshes := s.Meshes()
		s.eachBody(up, func(b body) {
			described := b.outline()
			described.Mesh = max(slices.Index(meshes, b.Mesh), 0)
			o.Bodies = append(o.Bodies, described)
		})
		return o
	}
	for i := range s.Colliders {
		if collider := &s.Colliders[i]; !collider.Hidden() {
			o.Figures = append(o.Figures, collider.outline())
		}
	}
	return o
}

func (p *Collider) outline() Figure {
	const hairline = 1e-30 // so that no box is too thin to fill
	inWorldUnits := camera.Camera{Right: fmath.Vec{X: 1}, Up: fmath.Vec{Y: -1}, Scale: 1}
	drawn := p.figure(&inWorldUnits, nil, hairline)
	f := Figure{Filled: drawn.filled, Fill: drawn.fill.SRGB(), Line: drawn.line.SRGB(), Weight: float32(drawn.lineRadius / hairline)}
	for i, point := range drawn.path {
		if i == 0 || drawn.sides && i%2 == 0 {
			f.Paths = append(f.Paths, nil)
		}
		last := &f.Paths[len(f.Paths)-1]
		*last = append(*last, float32(point.X), float32(point.Y))
	}
	switch p.Shape.Kind {
	case collide.Grid:
		for box := range p.Shape.TileMap.Strips() {
			f.Tiles = append(f.Tiles, [4]float32{float32(box.Min.X), float32(box.Min.Y), float32(box.Max.X), float32(box.Max.Y)})
		}
	case collide.Sphere:
		f.Center, f.Radius = triple(p.Shape.Center), p.Shape.Radius
	case collide.Plane:
		f.Center, f.Normal = triple(p.Shape.Center), new(triple(p.Shape.Axes[0]))
	}
	return f
}

func (b *body) outline() Body {
	axes := b.Axes
	if b.Kind == collide.Sphere {
		axes = collide.Rotation(fmath.Vec{})
	}
	return Body{
		Kind: bodyKinds[b.Kind], Center: triple(b.Center), Half: triple(b.Half), Radius: b.Radius, Radii: b.Radii,
		Axes:  [3][3]float64{triple(axes[0]), triple(axes[1]), triple(axes[2])},
		Color: channels(b.color), Hollow: b.Hollow, Glass: b.glass || b.color.A < 1, Grid: b.grid,
	}
}

func triple(v fmath.Vec) [3]float64 { return [3]float64{v.X, v.Y, v.Z} }

func channels(c raster.Color) [4]float32 { return [4]float32{c.R, c.G, c.B, c.A} }
