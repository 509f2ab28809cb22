package place

import (
	"math"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
)

// addTiles adds the parts of a grid's walls within clip.
func (m *mesh) addTiles(tiles *collide.TileMap, clip *fmath.Box) {
	for strip := range tiles.Strips() {
		m.addConvex([]Vec{strip.Min, {X: strip.Max.X, Y: strip.Min.Y}, strip.Max, {X: strip.Min.X, Y: strip.Max.Y}}, clip)
	}
}

// tilesRow visits the sites of one row that are in a grid's walls.
func (w *walk) tilesRow(from, step Vec, part span) {
	for left, right := range w.shape.TileMap.Across(from.Y) {
		w.wasted(1)
		inside := span{max(part.lo, (left-from.X)/w.spacing-nearly), min(part.hi, (right-from.X)/w.spacing+nearly)}
		w.line(from, step, inside)
		part.lo = max(part.lo, math.Floor(inside.hi)+1)
	}
}
