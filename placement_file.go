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
)

func (pl *placer) fromFile() {
	table, err := pl.readFile()
	if err == nil {
		err = pl.addTable(table)
	}
	if pathError, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathError.Err // the message names the file already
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
	w, check := pl.world, pl.world.checker()
	counts := make([]int, len(w.materials))
	for i := range table.Rows {
		row := pl.tableRow(check, table, i)
		if problem, ok := errors.AsType[*FieldError](check.err()); ok {
			return &particlecsv.Error{Line: table.Rows[i].Line, Column: problem.Key, Problem: problem.Problem}
		}
		counts[row.Material]++
	}
	for i, count := range counts {
		w.materials[i].store.Reserve(count)
	}
	for i := range table.Rows {
		row := pl.tableRow(check, table, i)
		w.add(&row)
	}
	return nil
}

// tableRow returns particle i of a table. What it leaves out comes from its
// material and the launch. Problems are keyed by column.
func (pl *placer) tableRow(check checker, table *particlecsv.Table, i int) particles.Row {
	w, cells, m := pl.world, &table.Rows[i], pl.material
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
		if m.Kind == Ball {
			check.positive("radius", radius)
		} else {
			check.nonNegative("radius", radius)
		}
		row.Radius, row.Mass = radius, m.massFor(radius, &random)
	}
	if mass, ok := cells.Number(particlecsv.Mass); ok {
		// The limits themselves are in range, though float32 rounds them outward.
		if row.Mass = mass; float32(mass) != minMass && float32(mass) != maxMass {
			check.mass("mass", mass)
		}
	}
	if own, ok := cells.Color(); ok {
		if row.Color = own; own == (color.NRGBA{}) {
			row.Color.R = 1 // as invisible, but not the value that means none
		}
	}
	w.checkFit(check, "radius", row.Radius)
	if problem := w.centerProblem(&w.materials[row.Material], row.Pos); problem != "" {
		check.fail("", "the particle at %s %s", formatPoint(row.Pos, check.dims), problem)
	}
	row.Pos = w.space().Confine(row.Pos, row.Radius)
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
