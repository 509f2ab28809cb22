package mote

import (
	"cmp"

	"github.com/mote-engine/mote/internal/bond"
	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/place"
	"github.com/mote-engine/mote/internal/sim"
)

// compileIn compiles the shape. A rope may follow a polyline in 3D too, where nothing else can.
func (pl *placer) compileIn() collide.Shape {
	check := pl.check.under("in")
	if line, ok := pl.In.(Polyline); ok && pl.Bond != nil {
		return collide.Shape{Kind: collide.Polyline, Dims: check.dims, Points: check.under("polyline").points(line, 2)}
	}
	return compileShape(check, pl.In)
}

func (pl *placer) checkBond() {
	if pl.Bond == nil {
		return
	}
	check := pl.check.under("bond")
	pl.Bond.compile(check)
	if pl.Bond.Length != 0 {
		check.fail("length", "applies to SetBond only; a lattice's bonds are as long as they begin")
	}
	switch {
	case !pl.isLattice():
		check.fail("", "applies to a lattice only; give a shape with in, and either no count or layout: lattice")
	case pl.material != nil && pl.material.Kind != sim.Ball:
		check.fail("", "joins balls only, and %q is of another kind; use a material of kind ball", pl.material.Name)
	case pl.shape.Hollow && !pl.isPath():
		check.fail("", "cannot join the balls of a hollow shape, but for a circle; use a solid shape, a flat box or a polyline")
	}
}

// isPath reports whether the lattice runs along a line, in order.
func (pl *placer) isPath() bool { return pl.shape.Kind == collide.Polyline || pl.isRing() }

func (pl *placer) isRing() bool {
	return pl.shape.Kind == collide.Sphere && pl.shape.Hollow && pl.shape.Dims == 2
}

// addBonded adds balls at some points, with their bonds and pins.
func (pl *placer) addBonded(job *place.Job, points []place.Point) {
	w, check := pl.world, pl.check.under("bond")
	recipe := pl.recipe(job, vectorsOf(points))
	pinned := w.choosePinned(check, pl.Bond.Pins, recipe.Points, pl.spacing())
	if check.err() != nil || !w.checkBondRoom(check, recipe.Group.AboutHowManyBonds(check.dims)) {
		return
	}
	bonds := recipe.Bonds()
	if !w.checkBondRoom(check, len(bonds)) {
		return
	}
	firstRow := w.sim.Balls.Len()
	pl.addAll(len(points), func(i int, _ float64) fmath.Vec { return recipe.Points[i] })
	w.sim.AddGroup(recipe.Group, bonds)
	for _, ball := range pinned {
		w.pin(sim.Location{Store: w.sim.Balls, Row: firstRow + ball.number}, ball.anchor)
	}
}

func (pl *placer) spacing() float64 { return cmp.Or(pl.Spacing, 2*pl.material.Radius.Max) }

func (pl *placer) recipe(job *place.Job, points []fmath.Vec) *bond.Recipe {
	// A site that is blocked leaves a gap of two spacings, and so does nothing else.
	const gapSpacings = 1.99
	first, _ := pl.newRow(pl.material, 0)
	recipe := &bond.Recipe{
		Model: pl.Bond.compile(pl.check.separate()), Bending: pl.Bond.Bending, Points: points, Mass: first.Mass,
		Sites: points, Reach: gapSpacings * pl.spacing(),
	}
	if pl.Jitter > 0 {
		sites, _ := job.Fill(place.Lattice{Spacing: pl.spacing(), Most: len(points)}) // They have been found once already.
		recipe.Sites = vectorsOf(sites)
	}
	s, firstID := &pl.shape, pl.world.sim.NextID
	switch {
	case pl.isPath():
		recipe.Group = bond.NewRope(firstID, len(points))
		recipe.Closed = pl.isRing() || s.Points[0] == s.Points[len(s.Points)-1]
	case s.Kind == collide.Box:
		recipe.Group = bond.NewGroup(firstID, s.Dims, recipe.Sites, s.Axes, pl.spacing())
	default:
		recipe.Group = bond.NewGroup(firstID, s.Dims, recipe.Sites, collide.Rotation(fmath.Vec{}), pl.spacing())
	}
	return recipe
}

func vectorsOf(points []place.Point) []fmath.Vec {
	vectors := make([]fmath.Vec, len(points))
	for i, p := range points {
		vectors[i] = p.Vec()
	}
	return vectors
}
