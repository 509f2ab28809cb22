package mote

import (
	"cmp"
	"errors"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/place"
)

func (pl *placer) inShape() {
	w, m := pl.world, pl.material
	job := place.Job{
		Space: w.space(), Shape: &pl.shape, Random: &pl.random,
		Blocked:  func(p fmath.Vec, radius float64) bool { return w.blocked(m, p, radius) },
		Smallest: float64(float32(m.Radius.Min)), Largest: float64(float32(m.Radius.Max)),
		Radius: func(i int) float64 {
			random := fmath.NewRand(pl.seed, uint64(i))
			return m.newRow(&random).Radius
		},
	}
	if pl.collides() {
		job.Balls, job.Filter, job.Material = w.balls, w.compile().rules.Filter, pl.material.index
	} else if m.Kind == Liquid && w.balls.Len() > 0 {
		var room place.BallOccupancy
		room.Reset(w.space(), w.balls)
		job.Blocked = func(p fmath.Vec, radius float64) bool { return w.blocked(m, p, radius) || !room.Free(p, radius) }
	}
	find := pl.scatter
	if pl.isLattice() {
		find = pl.fill
	}
	if points := find(&job); len(points) > 0 {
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
		Spacing: cmp.Or(pl.Spacing, 2*pl.material.Radius.Max), Jitter: pl.Jitter,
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
