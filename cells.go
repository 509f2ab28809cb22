package mote

import (
	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/sim"
)

// Cell reports whether a cell of a [Grid] collider is a wall. Columns and rows count from 0, as they are written in its Rows.
func (w *World) Cell(h ColliderHandle, column, row int) (wall bool, err error) {
	tiles, err := w.tilesOf(h)
	if err != nil {
		return false, err
	}
	tileRow, err := w.tileRow(tiles, column, row)
	return err == nil && tiles.At(column, tileRow), err
}

// SetCell makes a cell of a [Grid] collider a wall, or opens it. Particles in a new wall move out of it at the next step.
// The cost does not depend on the size of the grid, and it makes no garbage but for the first edits after a [World.Save] or a [World.Clone].
func (w *World) SetCell(h ColliderHandle, column, row int, wall bool) error {
	if w.sim.Busy() {
		return ErrStepping
	}
	tiles, err := w.tilesOf(h)
	if err != nil {
		return err
	}
	tileRow, err := w.tileRow(tiles, column, row)
	if err == nil {
		w.sim.SetTile(h.id, column, tileRow, wall)
	}
	return err
}

// SetCellsIn is [World.SetCell] for every cell whose centre is in a solid shape, where the grid now stands: it carves a
// crater, or fills a hole. The shape may reach outside the grid. It returns how many cells it changed.
func (w *World) SetCellsIn(h ColliderHandle, in Shape, wall bool) (changed int, err error) {
	if w.sim.Busy() {
		return 0, ErrStepping
	}
	if _, err := w.tilesOf(h); err != nil {
		return 0, err
	}
	check := w.checker()
	shape := check.volume(shapeValue(in))
	if err := check.err(); err != nil {
		return 0, err
	}
	return w.sim.SetTilesIn(h.id, shape, wall), nil
}

// tilesOf returns the tiles of a collider that is a grid of cells.
func (w *World) tilesOf(h ColliderHandle) (*collide.TileMap, error) {
	c, err := find(w, &w.sim.Colliders, h.ref)
	switch {
	case err != nil:
		return nil, err
	case c.Shape.Kind != collide.Grid:
		return nil, &FieldError{Key: "grid", Problem: h.String() + " is not a grid, so it has no cells"}
	case c.Shape.TileMap.Fenced:
		return nil, &FieldError{Key: "grid", Problem: h.String() + " has thin walls between its cells; draw it with a character for each cell"}
	}
	return c.Shape.TileMap, nil
}

// tileRow checks a cell, and returns its row counted from the least y.
func (w *World) tileRow(tiles *collide.TileMap, column, row int) (int, error) {
	columns, rows := tiles.Size()
	if column < 0 || column >= columns || row < 0 || row >= rows {
		check := w.checker()
		check.fail("cell", "column %d, row %d is outside the grid, which has columns 0 to %d and rows 0 to %d", column, row, columns-1, rows-1)
		return 0, check.err()
	}
	if w.config.YAxis == YDown {
		return row, nil
	}
	return rows - 1 - row, nil
}

// currentCollider returns a copy of a collider as it was given, but with the cells that a grid has now.
func (w *World) currentCollider(c *sim.Collider) Collider {
	given := givenCollider(c).clone()
	if !c.Edited() {
		return given
	}
	tiles := c.Shape.TileMap
	columns, rows := tiles.Size()
	grid := given.Shape.(Grid)
	grid.Rows = make([]string, rows)
	text := make([]byte, columns)
	for row := range rows {
		tileRow, _ := w.tileRow(tiles, 0, row)
		for column := range text {
			text[column] = '0'
			if tiles.At(column, tileRow) {
				text[column] = '1'
			}
		}
		grid.Rows[row] = string(text)
	}
	given.Shape = grid
	return given
}
