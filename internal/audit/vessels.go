package audit

import (
	"fmt"
	"math"
	"slices"
)

// A vessel is the walls of a scene. Its lengths are in spacings from its centre.
type vessel struct {
	// bounds is the value of the scene's bounds key, if it has one.
	bounds string
	// shapes are the colliders' shapes, as written.
	shapes []string
	// holds reports whether a point is inside the vessel.
	holds func(vec) bool
	// solids report whether a point is inside one of the obstacles.
	solids []func(vec) bool
	// core is an upright box inside the vessel, where particles start.
	core   box
	lowest float64
	// open is whether there are no walls at all.
	open bool
}

// admits reports whether a particle's centre may be at p. A point may lie on a wall, so p may be off by a rounding.
func (v *vessel) admits(p vec) bool {
	// The finer lattice finds the way out of the tip of a narrow wedge.
	return v.isFree(p) || v.isFreeNear(p, 1) || v.isFreeNear(p, 16)
}

// isFreeNear tries a lattice within a rounding of p, with some steps to each side.
func (v *vessel) isFreeNear(p vec, steps int) bool {
	const rounding = 1e-3
	side := 2*steps + 1
	for i := range side * side * side {
		offset := vec{X: float64(i%side - steps), Y: float64(i/side%side - steps), Z: float64(i/side/side - steps)}
		if v.isFree(p.Add(offset.Scale(rounding / float64(steps)))) {
			return true
		}
	}
	return false
}

func (v *vessel) isFree(p vec) bool {
	return v.holds(p) && !slices.ContainsFunc(v.solids, func(contains func(vec) bool) bool { return contains(p) })
}

// A vesselKind draws vessels of one kind, in some number of dimensions or in any.
type vesselKind struct {
	dims int
	draw func(*generator) vessel
}

const anyDims = 0

var vesselKinds = []vesselKind{
	{anyDims, (*generator).boundsVessel},
	{anyDims, (*generator).thinBox},
	{anyDims, (*generator).thickBox},
	{anyDims, (*generator).bowl},
	{2, (*generator).concaveVessel},
	{2, (*generator).wedge},
	{3, (*generator).barrel},
	{3, (*generator).funnel},
	{3, (*generator).meshedBox},
	{3, (*generator).meshedBowl},
}

func (g *generator) openSpace() vessel {
	return vessel{holds: func(vec) bool { return true }, core: g.cube(0.7 * g.size), open: true}
}

// cube returns an upright cube about the centre.
func (g *generator) cube(half float64) box { return box{half: vec{X: half, Y: half, Z: half}} }

// roughBox returns an upright box about the centre, whose sides are whole numbers of spacings if the scene is on the lattice.
func (g *generator) roughBox() box {
	side := func() float64 { return g.snap(g.between(0.6, 1) * g.size) }
	return box{half: vec{X: side(), Y: side(), Z: side()}}
}

func (g *generator) boundsVessel() vessel {
	b := g.roughBox()
	return vessel{bounds: "{" + g.frame.corners(b) + "}", holds: b.contains, core: b, lowest: b.lowest()}
}

// tilt turns half of all boxes, and returns an upright box that is inside the result.
func (g *generator) tilt(b *box) (core box) {
	if g.chance(0.5) {
		return *b
	}
	b.degrees = g.between(-45, 45)
	sin, cos := math.Sincos(math.Abs(b.degrees) * math.Pi / 180)
	half := min(b.half.X, b.half.Y) / (sin + cos)
	return box{half: vec{X: half, Y: half, Z: b.half.Z}}
}

func (g *generator) thinBox() vessel {
	b := g.roughBox()
	core := g.tilt(&b)
	return vessel{shapes: []string{g.frame.box(b, ", hollow: true")}, holds: b.contains, core: core, lowest: b.lowest()}
}

// thickBox returns a vessel whose sides are solid slabs, which overlap at its edges.
func (g *generator) thickBox() vessel {
	b := g.roughBox()
	core := g.tilt(&b)
	v := vessel{holds: b.contains, core: core, lowest: b.lowest()}
	thickness := g.snap(g.between(0.6, 5))
	oneWay := int(thickness*1000)%3 == 0 // To what is inside, slabs that face inward are like any others.
	for _, axis := range []vec{{X: 1}, {Y: 1}, {Z: 1}}[:g.frame.dims] {
		reach := b.half.Dot(axis)
		for _, side := range []float64{-1, 1} {
			slab := box{degrees: b.degrees}
			slab.center = turnAboutZ(axis.Scale(side*(reach+thickness/2)), b.degrees*math.Pi/180)
			slab.half = b.half.Add(g.cube(thickness).half).Sub(axis.Scale(reach + thickness/2))
			shape := g.frame.box(slab, "")
			if oneWay {
				shape += ", one_way: " + g.frame.vector(g.frame.direction(slab.center.Scale(-1)))
			}
			v.shapes = append(v.shapes, shape)
		}
	}
	return v
}

func (g *generator) bowl() vessel {
	radius := g.snap(g.size * 1.1)
	return vessel{
		shapes: []string{g.frame.round(vec{}, radius, ", hollow: true")},
		holds:  func(p vec) bool { return p.Len() <= radius },
		core:   g.cube(radius / math.Sqrt(float64(g.frame.dims))),
		lowest: -radius,
	}
}

// concaveVessel returns a closed polyline whose corners lie at uneven distances from the centre.
func (g *generator) concaveVessel() vessel {
	count := 7 + g.IntN(12)
	inner := 0.85 * g.size
	corners := make([]vec, count)
	for i := range corners {
		corners[i] = turnAboutZ(vec{X: inner * g.between(1, 1.7)}, 2*math.Pi*float64(i)/float64(count))
	}
	return g.outline(corners, g.cube(inner*math.Cos(math.Pi/float64(count))/math.Sqrt2))
}

// wedge returns a closed polyline that narrows to a sharp corner below the core.
func (g *generator) wedge() vessel {
	core := g.cube(0.6 * g.size)
	half := core.half.X
	tip := vec{X: g.between(-1, 1) * half, Y: -half * g.between(1.3, 5)}
	return g.outline([]vec{tip, {X: half, Y: -half}, {X: 2 * half, Y: half}, {X: -half, Y: half}, {X: -half, Y: -half}}, core)
}

func (g *generator) outline(corners []vec, core box) vessel {
	v := vessel{shapes: []string{"polyline: " + g.frame.points(slices.Concat(corners, corners[:1]))}, core: core}
	v.holds = func(p vec) bool { return inPolygon(corners, p) }
	for _, corner := range corners {
		v.lowest = min(v.lowest, corner.Y)
	}
	return v
}

// inPolygon counts the sides that a ray from p toward +x crosses.
func inPolygon(corners []vec, p vec) (inside bool) {
	a := corners[len(corners)-1]
	for _, b := range corners {
		if (a.Y > p.Y) != (b.Y > p.Y) && p.X < a.X+(b.X-a.X)*(p.Y-a.Y)/(b.Y-a.Y) {
			inside = !inside
		}
		a = b
	}
	return inside
}

// barrel returns a hollow cylinder at any slant.
func (g *generator) barrel() vessel {
	axis := g.direction()
	radius := g.size
	end := axis.Scale(radius)
	return vessel{
		shapes: []string{fmt.Sprintf("cylinder: {from: %s, to: %s, radius: %s, hollow: true}", g.frame.at(end.Scale(-1)), g.frame.at(end), g.frame.length(radius))},
		holds:  func(p vec) bool { return math.Abs(p.Dot(axis)) <= radius && cross(p, axis).Len() <= radius },
		core:   g.cube(radius / math.Sqrt(3)),
		lowest: -radius * (math.Abs(axis.Y) + math.Sqrt(1-axis.Y*axis.Y)),
	}
}

// funnel returns a cone that stands on its tip, with a lid.
func (g *generator) funnel() vessel {
	core := g.cube(0.55 * g.size)
	half := core.half.X
	tip := -half * g.between(2, 4)
	slope := half * math.Sqrt2 / (-half - tip)
	radius := slope * (half - tip)
	lid := box{center: vec{Y: half + 1}, half: vec{X: radius + 1, Y: 1, Z: radius + 1}}
	cone := fmt.Sprintf("cone: {from: %s, to: %s, radii: [0, %s]}", g.frame.at(vec{Y: tip}), g.frame.at(vec{Y: half + 0.5}), g.frame.length(radius+slope/2))
	return vessel{
		shapes: []string{cone, g.frame.box(lid, "")},
		holds:  func(p vec) bool { return p.Y <= half && math.Hypot(p.X, p.Z) <= slope*(p.Y-tip) },
		core:   core,
		lowest: tip,
	}
}

// addObstacle puts a solid or a thin baffle in the lower part of the vessel. It may cross the vessel's own walls.
func (g *generator) addObstacle() {
	v := &g.vessel
	center := vec{X: g.between(-1, 1) * v.core.half.X, Y: g.between(v.lowest, -v.core.half.Y/2)}
	if g.frame.dims == 3 {
		center.Z = g.between(-1, 1) * v.core.half.Z
	}
	reach := g.between(0.1, 0.35) * g.size
	switch kind := g.IntN(3); {
	case kind == 0 && int(reach*1000)%2 == 0:
		axis := vec{X: 0.8, Y: 0.6}
		arm := axis.Scale(reach)
		v.shapes = append(v.shapes, fmt.Sprintf("capsule: {from: %s, to: %s, radius: %s}", g.frame.at(center.Sub(arm)), g.frame.at(center.Add(arm)), g.frame.length(reach/2)))
		v.solids = append(v.solids, func(p vec) bool {
			p = p.Sub(center)
			return p.Sub(axis.Scale(min(max(p.Dot(axis), -reach), reach))).Len() < reach/2
		})
	case kind == 0:
		v.shapes = append(v.shapes, g.frame.round(center, reach, ""))
		v.solids = append(v.solids, func(p vec) bool { return p.Sub(center).Len() < reach })
	case kind == 1 && g.frame.dims == 2:
		arm := g.direction().Scale(1.5 * reach)
		v.shapes = append(v.shapes, fmt.Sprintf("segment: {from: %s, to: %s}", g.frame.at(center.Sub(arm)), g.frame.at(center.Add(arm))))
	default:
		b := box{center: center, half: vec{X: reach, Y: reach * g.between(0.05, 1), Z: reach}, degrees: g.between(-90, 90)}
		v.shapes = append(v.shapes, g.frame.box(b, ""))
		v.solids = append(v.solids, b.contains)
	}
}
