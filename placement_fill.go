package mote

import (
	"errors"
	"fmt"
	"image/color"
	"io/fs"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/format/datafile"
	"github.com/mote-engine/mote/internal/format/particlecsv"
	"github.com/mote-engine/mote/internal/particles"
	"github.com/mote-engine/mote/internal/place"
	"github.com/mote-engine/mote/internal/sim"
)

func (pl *placer) inShape() {
	w, m := pl.world, pl.material
	job := place.Job{
		Space: w.sim.Config.Space, Shape: &pl.shape, Random: &pl.random,
		Blocked:  func(p fmath.Vec, radius float64) bool { return w.sim.Blocked(m, p, radius) },
		Smallest: float64(float32(m.Radius.Min)), Largest: float64(float32(m.Radius.Max)),
		Radius: func(i int) float64 {
			random := fmath.NewRand(pl.seed, uint64(i))
			return m.NewRow(&random).Radius
		},
	}
	if pl.collides() {
		job.Balls = w.sim.BallStores()
		job.Filter = w.sim.Filter()
		job.Material = pl.material.Index
	} else if pl.meetsBalls() && w.sim.Balls.Len()+w.sim.Asleep() > 0 {
		var room place.BallOccupancy
		room.Reset(w.sim.Config.Space, w.sim.BallStores()...)
		room.For(w.sim.Filter(), m.Index)
		job.Blocked = func(p fmath.Vec, radius float64) bool { return w.sim.Blocked(m, p, radius) || !room.Free(p, radius) }
	}
	find := pl.scatter
	if pl.isLattice() {
		find = pl.fill
		if m.Kind == sim.Liquid {
			job.AvoidLayers(w.sim.LiquidStores())
		}
	}
	switch points := find(&job); {
	case len(points) == 0:
	case pl.Bond != nil:
		pl.addBonded(&job, points)
	default:
		pl.addAll(len(points), func(i int, _ float64) fmath.Vec { return points[i].Vec() })
	}
}

// scatter returns random places for all of the particles, or complains and returns none.
func (pl *placer) scatter(job *place.Job) []place.Point {
	count := *pl.Count
	points, fitted, err := job.Scatter(count)
	switch {
	case err != nil:
		pl.check.fail("in", "%v", err)
	case fitted == count:
	case fitted == 0:
		pl.check.fail("in", "has room for 0 of the %d particles, at random or as a lattice; move it clear of the bounds, colliders and other balls", count)
	case pl.collides():
		pl.check.fail("count", "only %d of %d balls fit at random; use fewer or smaller balls, a larger shape, or layout: lattice, which packs tighter", fitted, count)
	default:
		pl.check.fail("in", "is nearly all outside the bounds or inside colliders, so only %d of %d particles found a place; use a tighter shape, or layout: lattice", fitted, count)
	}
	return points
}

// fill returns the lattice sites to use, or complains and returns none.
func (pl *placer) fill(job *place.Job) []place.Point {
	lattice := place.Lattice{
		Spacing: pl.spacing(), Jitter: pl.Jitter,
		Most: valueOr(pl.Count, pl.vacancies()), Whole: pl.Count == nil,
	}
	points, err := job.Fill(lattice)
	switch {
	case errors.Is(err, place.ErrTooMany):
		pl.check.fail("in", "holds more sites at a spacing of %v than the %d particles that capacity leaves room for; "+
			"widen the spacing, use a smaller shape, or raise capacity", lattice.Spacing, lattice.Most)
	case err != nil:
		pl.check.fail("in", "%v", err)
	case lattice.Whole && len(points) == 0:
		pl.check.fail("in", "has no free lattice site at a spacing of %v; enlarge it, or move it clear of the bounds, colliders and other balls", lattice.Spacing)
	case !lattice.Whole && len(points) < lattice.Most:
		pl.check.fail("count", "only %d of %d particles fit on a lattice with a spacing of %v; use fewer, or a larger shape", len(points), lattice.Most, lattice.Spacing)
	default:
		return points
	}
	return nil
}

func (pl *placer) fromFile() {
	table, err := pl.readFile()
	if err == nil {
		err = pl.addTable(table)
	}
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err // The message names the file already.
	}
	if err != nil {
		pl.check.fail("file", "%q: %v", pl.File, err)
	}
}

func (pl *placer) readFile() (*particlecsv.Table, error) {
	file, err := datafile.Open(pl.world.config.Files, pl.File, "CSV file")
	if err != nil {
		return nil, err
	}
	defer file.Close() //nolint:errcheck // it was only read
	return particlecsv.Read(file, pl.check.dims, pl.vacancies())
}

// addTable adds every row, or none if one is bad.
func (pl *placer) addTable(table *particlecsv.Table) error {
	w := pl.world
	check := pl.world.checker()
	counts := make([]int, len(w.sim.Materials))
	for i := range table.Rows {
		row := pl.tableRow(check, table, i)
		if problem, ok := errors.AsType[*FieldError](check.err()); ok {
			return &particlecsv.Error{Line: table.Rows[i].Line, Column: problem.Key, Problem: problem.Problem}
		}
		counts[row.Material]++
	}
	for i, count := range counts {
		w.sim.Materials[i].Store.Reserve(count)
	}
	for i := range table.Rows {
		row := pl.tableRow(check, table, i)
		w.sim.AddParticle(&row)
	}
	return nil
}

// tableRow returns particle i of a table. What it leaves out comes from its
// material and the launch. Problems are keyed by column.
func (pl *placer) tableRow(check checker, table *particlecsv.Table, i int) particles.Row {
	w := pl.world
	cells := &table.Rows[i]
	m := pl.material
	if name := table.Materials[cells.Material]; name != "" {
		m = w.checkMaterial(check, "material", MaterialName(name))
	} else if m == nil {
		check.fail("", "has no material; give one beside file, or in a material column")
	}
	if m == nil {
		return particles.Row{}
	}
	row, random := pl.newRow(m, i)
	row.Pos = readVec(check, cells, particlecsv.X, row.Pos)
	row.Vel = readVec(check, cells, particlecsv.VX, row.Vel)
	row.Spin = readVec(check, cells, particlecsv.SpinX, row.Spin)
	if radius, ok := cells.Number(particlecsv.Radius); ok {
		if m.Kind == sim.Ball {
			check.positive("radius", radius)
		} else {
			check.nonNegative("radius", radius)
		}
		row.Radius = radius
		row.Mass = m.MassFor(radius, &random)
	}
	if mass, ok := cells.Number(particlecsv.Mass); ok {
		// The limits themselves are in range, though float32 rounds them outward.
		row.Mass = mass
		if float32(mass) != particles.MinMass && float32(mass) != particles.MaxMass {
			check.mass("mass", mass)
		}
	}
	if own, ok := cells.Color(); ok {
		row.Color = own
		if own == (color.NRGBA{}) {
			row.Color.R = 1 // It is still invisible, but no longer the value that means none.
		}
	}
	w.checkFit(check, "radius", row.Radius)
	if problem := w.centerProblem(&w.sim.Materials[row.Material], row.Pos); problem != "" {
		check.fail("", "the particle at %s %s", formatPoint(row.Pos, check.dims), problem)
	}
	row.Pos = w.sim.Config.Space.Confine(row.Pos, row.Radius)
	return row
}

// readVec returns v with the axes that three columns, from first on, give.
func readVec(check checker, cells *particlecsv.Row, first particlecsv.Column, v fmath.Vec) fmath.Vec {
	for axis := range 3 {
		column := first + particlecsv.Column(axis)
		if value, ok := cells.Number(column); ok && check.finite(column.String(), value) {
			v = v.WithAxis(axis, value)
		}
	}
	return v
}

func formatPoint(p fmath.Vec, dims int) string {
	if dims == 2 {
		return fmt.Sprintf("[%v, %v]", float32(p.X), float32(p.Y))
	}
	return fmt.Sprintf("[%v, %v, %v]", float32(p.X), float32(p.Y), float32(p.Z))
}
