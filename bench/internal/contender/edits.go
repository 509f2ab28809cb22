//go:build !child

package contender

import (
	"context"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/bench/internal/state"
)

// An Edit is one small change to a level.
type Edit string

// The edits.
const (
	SetCell         Edit = "setting a cell"
	CarveCells      Edit = "carving a circle"
	ReplaceCollider Edit = "replacing a crate"
	SetCollider     Edit = "changing a crate"
	JumpCollider    Edit = "making a crate jump"
)

// Edits is mote making an edit before each step, in a level of some columns, each with a crate above it. Every level has the same pond,
// and is edited in its first EditedColumns. It needs no start.
type Edits struct {
	Edit    Edit
	Columns int
}

// EditedColumns is the width of one screen.
const EditedColumns = 40

type editedLevel struct {
	Edits
	grid   mote.ColliderHandle
	crates []mote.ColliderHandle
}

func crateAt(x float64) mote.Collider {
	return mote.Collider{Shape: mote.Box{Min: mote.Vec{X: x, Y: 30}, Max: mote.Vec{X: x + 1, Y: 31}}}
}

func (l *editedLevel) newWorld() (*mote.World, error) {
	world, err := newWorld(mote.Config{Gravity: mote.Vec{Y: -state.Gravity}})
	if err != nil {
		return nil, err
	}
	air, fence, earth := strings.Repeat(".", l.Columns), strings.Repeat("#...", l.Columns/4), strings.Repeat("#", l.Columns)
	rows := slices.Concat(slices.Repeat([]string{air}, 19), []string{fence}, slices.Repeat([]string{earth}, 20))
	l.grid, err = world.AddCollider(mote.Collider{Shape: mote.Grid{Cell: 1, Rows: rows}})
	l.crates = make([]mote.ColliderHandle, l.Columns)
	for x := 0; err == nil && x < l.Columns; x++ {
		l.crates[x], err = world.AddCollider(crateAt(float64(x)))
	}
	water, noWater := world.AddMaterial(mote.Material{Kind: mote.Liquid, Radius: mote.Fixed(0.2)})
	pond := mote.Box{Min: mote.Vec{X: 1, Y: 20}, Max: mote.Vec{X: 4, Y: 20.8}}
	return world, errors.Join(err, noWater, world.Place(mote.Placement{Material: water, In: pond}))
}

// edit makes the nth edit.
func (l *editedLevel) edit(world *mote.World, n int) (err error) {
	column, solid := n%EditedColumns, n/EditedColumns%2 == 1
	x := float64(column)
	switch l.Edit {
	case SetCell:
		err = world.SetCell(l.grid, column, 25, solid)
	case CarveCells:
		_, err = world.SetCellsIn(l.grid, mote.Circle{Center: mote.Vec{X: x, Y: 10}, Radius: 2}, solid)
	case ReplaceCollider:
		if err = world.RemoveCollider(l.crates[column]); err == nil {
			l.crates[column], err = world.AddCollider(crateAt(x))
		}
	case SetCollider:
		err = world.SetCollider(l.crates[0], crateAt(x))
	case JumpCollider:
		err = world.MoveCollider(l.crates[0], mote.Pose{Offset: mote.Vec{X: x}, Jump: true})
	}
	return err
}

// Run implements [Contender].
func (e Edits) Run(ctx context.Context, env Env, _ *state.State, span Span) (Result, error) {
	level := &editedLevel{Edits: e}
	_, result, err := runOwn(ctx, env, level, span, "edits", func(ctx context.Context, world *mote.World, steps int) (Result, error) {
		began := time.Now()
		for n := range steps {
			if err := errors.Join(level.edit(world, n), world.Step(), ctx.Err()); err != nil {
				return Result{}, err
			}
		}
		return Result{Mean: time.Since(began).Seconds() / float64(steps)}, nil
	})
	return result, err
}
