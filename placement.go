package mote

import (
	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/particles"
	"github.com/mote-engine/mote/internal/sim"
)

// Placement describes particles to add at once: at a point, in a shape, or from a file.
type Placement struct {
	_ struct{}

	// Material is what they are made of. A file may name its own instead.
	Material MaterialName `key:"material"`
	// At is the place of one particle, or of count sparks.
	At Vec `key:"at,choice"`
	// In is the shape that holds their centres. In a segment or polyline means along it.
	In Shape `key:"in,choice"`
	// File is a CSV file with the columns x, y and, in 3D, z, and any of the others that mote writes, or color.
	File string `key:"file,choice"`
	// Count is how many to place. Without it, a shape is filled with a lattice.
	Count *int `key:"count"`
	// Layout is how they are arranged in a shape: at random if there is a count, else as a lattice.
	Layout Layout `key:"layout"`
	// Spacing is the distance between a lattice's sites. Without it, the largest diameter.
	Spacing float64 `key:"spacing,positive"`
	// Jitter moves each particle of a lattice by up to this distance on each axis, as far as its neighbours leave room.
	Jitter float64 `key:"jitter" default:"0"`
	// Bond joins the balls of a lattice into a rope, a cloth or a soft body.
	Bond *Bond `key:"bond"`

	Launch

	// Tag is given to each of them; see [Particle].
	Tag uint64
}

// Layout is an arrangement of particles in a shape.
type Layout string

// The layouts.
const (
	LayoutRandom  Layout = "random"  // uniformly, no ball overlapping another
	LayoutLattice Layout = "lattice" // square or cubic, filled along x, then z, then y
)

// Place adds particles at once, with consecutive ids that begin at [Stats]'s Emitted. On an error it adds none.
// Balls that it puts in a shape overlap no collider and no ball that they would meet.
func (w *World) Place(p Placement) error {
	if w.sim.Busy() {
		return ErrStepping
	}
	p.In = shapeValue(p.In)
	pl := w.newPlacer(&p)
	if err := pl.check.err(); err != nil {
		return err
	}
	switch {
	case p.File != "":
		pl.fromFile()
	case p.In != nil:
		pl.inShape()
	default:
		pl.atPoint()
	}
	if err := pl.check.err(); err != nil {
		return err
	}
	w.sim.Placements++
	return nil
}

// A placer carries out one Placement. It finds every problem before it adds a particle.
type placer struct {
	*Placement
	world    *World
	check    checker
	material *sim.Material // Nil if a file is to name it.
	shape    collide.Shape
	launcher sim.Launcher
	random   fmath.Rand // The stream of the positions.
	seed     uint64     // The seed of each particle's own stream.
}

func (w *World) newPlacer(p *Placement) *placer {
	pl := &placer{Placement: p, world: w, check: w.checker(), random: w.sim.Random(sim.PlacementStreams, w.sim.Placements)}
	pl.seed = pl.random.Uint64()
	pl.launcher = p.compile(pl.check)
	pl.checkWhat()
	pl.checkWhere()
	pl.checkLayout()
	pl.checkBond()
	return pl
}

// vacancies returns how many more particles the world can hold.
func (pl *placer) vacancies() int { return pl.world.config.Capacity - pl.world.Len() }

// newRow draws particle i, all but its position, and returns the rest of its
// stream. It does not depend on where any particle goes.
func (pl *placer) newRow(m *sim.Material, i int) (particles.Row, fmath.Rand) {
	random := fmath.NewRand(pl.seed, uint64(i))
	row := m.NewRow(&random)
	row.Tag = pl.Tag
	row.Vel, row.Spin = pl.launcher.Draw(&random)
	return row, random
}

// addAll adds count particles of the placement's material.
func (pl *placer) addAll(count int, position func(i int, radius float64) fmath.Vec) {
	pl.world.sim.AddParticles(pl.material, count, func(i int) particles.Row {
		row, _ := pl.newRow(pl.material, i)
		row.Pos = position(i, row.Radius)
		return row
	})
}

func (pl *placer) atPoint() {
	if problem := pl.world.centerProblem(pl.material, pl.At.inner()); problem != "" {
		pl.check.fail("at", "%s", problem)
		return
	}
	pl.addAll(valueOr(pl.Count, 1), func(_ int, radius float64) fmath.Vec {
		return pl.world.sim.Config.Space.Confine(pl.At.inner(), radius)
	})
}

// centerProblem says why no particle may be put at p, or is empty.
func (w *World) centerProblem(m *sim.Material, p fmath.Vec) string {
	switch {
	case !w.sim.Config.Space.Holds(p):
		return "is outside the bounds; move it inside"
	case w.sim.Blocked(m, p, 0):
		return "is inside a solid collider; move it out, or make the collider hollow"
	}
	return ""
}

func (pl *placer) checkWhat() {
	switch {
	case pl.Material != "":
		pl.material = pl.world.checkMaterial(pl.check, "material", pl.Material)
	case pl.File == "":
		pl.check.fail("material", "is missing; name the material to place")
	}
	if pl.File != "" {
		if pl.Count != nil {
			pl.check.fail("count", "cannot be given together with file, which has a particle in each row; remove it")
		}
		return
	}
	if pl.material != nil {
		pl.world.checkFit(pl.check, "material", pl.material.Radius.Max)
	}
	switch count := valueOr(pl.Count, 1); {
	case count < 0:
		pl.check.fail("count", "%d is negative; use 0 or more", count)
	case count > pl.vacancies():
		key := "count"
		if pl.Count == nil {
			key = ""
		}
		pl.check.fail(key, "%d more would pass the capacity of %d particles, which leaves room for %d; place fewer, or raise capacity (at most %d)",
			count, pl.world.config.Capacity, pl.vacancies(), maxCapacity)
	case count > 1 && pl.In == nil && pl.material != nil && pl.material.Kind == sim.Ball:
		pl.check.fail("count", "%d balls cannot share one point; use in with a shape, or a material of kind spark", count)
	}
}

func (pl *placer) checkWhere() {
	hasPoint := pl.At != Vec{}
	switch {
	case pl.File != "" && (hasPoint || pl.In != nil):
		pl.check.fail("file", "cannot be given together with at or in; keep one")
	case pl.In != nil && hasPoint:
		pl.check.fail("in", "cannot be given together with at; keep one")
	case pl.In != nil:
		pl.shape = pl.compileIn()
	default:
		pl.check.vec("at", pl.At)
	}
}

// isLattice reports whether a shape is to be filled with a lattice.
func (pl *placer) isLattice() bool {
	return pl.In != nil && (pl.Layout == LayoutLattice || pl.Layout == "" && pl.Count == nil)
}

// collides reports whether the new particles must keep clear of each other.
func (pl *placer) collides() bool {
	return pl.meetsBalls() && pl.material.Kind == sim.Ball && pl.world.sim.Filter().Collides(pl.material.Index, pl.material.Index)
}

// meetsBalls reports whether its particles must keep clear of the balls that are there already.
func (pl *placer) meetsBalls() bool {
	return pl.material.Kind == sim.Liquid || pl.material.Kind == sim.Ball && !pl.material.Sensor
}

func (pl *placer) checkLayout() {
	check := pl.check
	oneOf(check, "layout", pl.Layout, LayoutRandom, LayoutLattice)
	if pl.isLattice() {
		pl.checkLattice()
		return
	}
	advice := "add layout: lattice, or remove it"
	if pl.In == nil {
		advice = "give a shape with in, or remove it"
		if pl.Layout != "" {
			check.fail("layout", "applies to a shape only; %s", advice)
		}
	} else if pl.Layout == LayoutRandom && pl.Count == nil {
		check.fail("layout", "random needs a count; give one, or use layout: lattice to fill the shape")
	}
	if pl.Spacing != 0 {
		check.fail("spacing", "applies to a lattice only; %s", advice)
	}
	if pl.Jitter != 0 {
		check.fail("jitter", "applies to a lattice only; %s", advice)
	}
}

func (pl *placer) checkLattice() {
	check := pl.check
	check.nonNegative("jitter", pl.Jitter)
	if pl.Spacing != 0 && !check.positive("spacing", pl.Spacing) || pl.material == nil {
		return
	}
	const roundoff = 1e-7 // A spacing may have been worked out in another way than doubling the radius.
	switch diameter := 2 * pl.material.Radius.Max; {
	case pl.Spacing == 0 && diameter == 0:
		check.fail("spacing", "is needed for a lattice of points, which have no diameter; give one, or give a count to place them at random")
	case pl.Spacing != 0 && pl.collides() && pl.Spacing < diameter*(1-roundoff):
		check.fail("spacing", "%v is less than the largest diameter, so balls would overlap; use %v or more", pl.Spacing, diameter)
	}
}
