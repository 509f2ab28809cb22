package sim

import (
	"sync/atomic"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
)

// A cellsOwner marks the grids whose cells one state may change in place. Copying the state ends it, since
// the copy shares those cells. So a grid is copied on write, a row at a time, and only after a Save or a Clone.
type cellsOwner struct{ ended atomic.Bool }

// ownTiles returns the tiles of a grid, to be changed in place.
func (s *State) ownTiles(c *Collider) *collide.TileMap {
	if s.cellsOwner == nil || s.cellsOwner.ended.Load() {
		s.cellsOwner = new(cellsOwner)
	}
	if c.cellsOwner != s.cellsOwner {
		c.Shape = new(*c.Shape)
		c.Shape.TileMap = c.Shape.TileMap.Fork()
		c.cellsOwner = s.cellsOwner
	}
	return c.Shape.TileMap
}

// Edited reports whether a grid's cells may differ from those that it was given.
func (c *Collider) Edited() bool { return c.cellsOwner != nil }

// SetTile makes one tile of a grid solid or open.
func (w *World) SetTile(ref Ref, col, row int, solid bool) {
	c := w.Colliders.Find(ref)
	if c.Shape.TileMap.At(col, row) != solid {
		w.ownTiles(c).Set(col, row, solid)
		w.noteCell(ref.Serial, c, col, row, solid)
		w.tilesChanged(ref.Serial, c, collide.TileRange{}.Include(col, row), solid)
	}
}

// SetTilesIn is SetTile for the tiles whose centres are now in a solid shape, in any copy. It returns how many it changed.
func (w *World) SetTilesIn(ref Ref, in *collide.Shape, solid bool) (count int) {
	c := w.Colliders.Find(ref)
	var changed collide.TileRange
	for at := range c.poses(&w.State, 0) {
		tiles := c.Shape.TileMap
		r := tiles.All()
		if in.Kind != collide.Plane {
			r = tiles.RangeIn(at.AroundUndone(in.Bounds()))
		}
		for row := r.From[1]; row < r.To[1]; row++ {
			for col := r.From[0]; col < r.To[0]; col++ {
				center := tiles.Box(collide.TileRange{}.Include(col, row)).Center()
				if tiles.At(col, row) != solid && in.Contains(at.Apply(center)) {
					tiles = w.ownTiles(c)
					tiles.Set(col, row, solid)
					w.noteCell(ref.Serial, c, col, row, solid)
					changed = changed.Include(col, row)
					count++
				}
			}
		}
	}
	if count > 0 {
		w.tilesChanged(ref.Serial, c, changed, solid)
	}
	return count
}

func (w *World) tilesChanged(serial uint64, c *Collider, changed collide.TileRange, solid bool) {
	w.followTiles(serial, c, changed)
	w.reportCopies(c, c.Shape.TileMap.Box(changed), solid)
}

// reportCopies calls wallsChanged for a box in the frame of a collider's shape, wherever that now is.
func (w *World) reportCopies(c *Collider, box fmath.Box, solid bool) {
	if !c.present {
		return
	}
	for at := range c.poses(&w.State, 0) {
		w.wallsChanged(at.Around(box), c.Only, solid)
	}
}
