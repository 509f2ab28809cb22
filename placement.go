package mote

import (
	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/particles"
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

// Place adds particles, with consecutive ids. On an error it adds none.
func (w *World) Place(p Placement) error {
	if w.calling {
		return ErrStepping
	}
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
	w.placements++
	return nil
}

// A placer carries out one Placement. It finds every problem before it adds a particle.
type placer struct {
	*Placement
	world    *World
	check    checker
	material *material // nil if a file is to name it
	shape    collide.Shape
	launcher launcher
	random   fmath.Rand // for positions
	seed     uint64     // of each particle's own stream
}

func (w *World) newPlacer(p *Placement) *placer {
	pl := &placer{Placement: p, world: w, check: w.checker(), random: w.random(placementStreams, w.placements)}
	pl.seed = pl.random.Uint64()
	pl.launcher = p.compile(pl.check)
	pl.checkWhat()
	pl.checkWhere()
	pl.checkLayout()
	return pl
}

// vacancies returns how many more particles the world can hold.
func (pl *placer) vacancies() int { return pl.world.config.Capacity - pl.world.Len() }

// newRow draws particle i, all but its position, and returns the rest of its
// stream. It does not depend on where any particle goes.
func (pl *placer) newRow(m *material, i int) (particles.Row, fmath.Rand) {
	random := fmath.NewRand(pl.seed, uint64(i))
	row := m.newRow(&random)
	row.Tag = pl.Tag
	row.Vel, row.Spin = pl.launcher.draw(&random)
	return row, random
}

// addAll adds count particles of the placement's material.
func (pl *placer) addAll(count int, position func(i int, radius float64) fmath.Vec) {
	w, s := pl.world, pl.material.store
	first := s.Extend(count)
	for i := range count {
		row, _ := pl.newRow(pl.material, i)
		row.ID, row.Pos = w.emitted+uint64(i), position(i, row.Radius)
		s.SetRow(first+i, &row)
	}
	w.emitted, w.edition = w.emitted+uint64(count), w.edition+1
	w.locator.forget()
}

func (pl *placer) atPoint() {
	if problem := pl.world.centerProblem(pl.material, pl.At.inner()); problem != "" {
		pl.check.fail("at", "%s", problem)
		return
	}
	pl.addAll(valueOr(pl.Count, 1), func(_ int, radius float64) fmath.Vec {
		return pl.world.space().Confine(pl.At.inner(), radius)
	})
}

// centerProblem says why no particle may be put at p, or is empty.
func (w *World) centerProblem(m *material, p fmath.Vec) string {
	switch {
	case !w.space().Holds(p):
		return "is outside the bounds; move it inside"
	case w.blocked(m, p, 0):
		return "is inside a solid collider; move it out, or make the collider hollow"
	}
	return ""
}
