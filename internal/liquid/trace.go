package liquid

import (
	"math/bits"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/geom"
	"github.com/mote-engine/mote/internal/kernel"
)

// A tileOutline gathers the outlines of a tile's cells, so that one lookup finds them all.
type tileOutline struct {
	// Spots: those worked out so far, those whose cells have an outline, and those whose nodes have routes to follow.
	known, near, routed uint64

	cells  [kernel.TileSpots]*cellOutline
	closed [kernel.TileSpots]uint8
	gaps   [kernel.TileSpots]float32
}

const (
	// farGap, in cells, is how far colliders are looked for: more than a cell's diagonal and a substep's travel.
	farGap = 6
	// keptOutlines is how many cells' outlines are kept beyond those in use.
	keptOutlines = 1 << 18
)

// trace gives the tiles their outlines, for walls as they stand at one time and for some seconds on.
func (o *outlines) trace(g *tiling, walls *geom.Walls, material uint16, time, seconds float64) {
	kept := o.fixed.cells.used + kernel.TileSpots/4*len(o.fixed.tiles.values)
	if o.all.Walls != walls || o.walls.Walls != walls.Of(material) || o.lattice != g.lattice || kept > 2*kernel.TileSpots*len(g.tiles)+keptOutlines {
		o.fixed.reset(g.room)
	}
	o.lattice, o.walls, o.all, o.seconds = g.lattice, walls.Still(material, time), geom.View{Walls: walls, Time: time}, seconds
	o.moving.reset(0)
	for i := 1; i < len(g.tiles); i++ {
		t := &g.tiles[i]
		if t.outline = o.tile(g, t); t.outline == nil {
			continue
		}
		for spots := t.cells &^ t.outline.known; spots != 0; spots &= spots - 1 {
			spot := bits.TrailingZeros64(spots)
			o.addToTile(t.outline, spot, g.coordOf(t, spot))
		}
		t.routed = t.outline.routed
	}
}

// tile returns a tile's outline, or nil if no wall is near. It also chooses the tile's shelf.
func (o *outlines) tile(g *tiling, t *tile) *tileOutline {
	first, last := o.point(t.vec()), o.point(g.coordOf(t, kernel.TileSpots-1).vec())
	center, half := first.Add(last).Scale(0.5), last.Sub(first).Scale(0.5)
	far := float64(farGap*o.cell) + float64(2*blurAt(center))
	if o.all.QuietWithin(center, half.Add(fmath.Splat(far))) {
		return nil
	}
	if o.shelf = &o.fixed; o.all.Moves() {
		o.all.Soon(center, half.Len()+far, o.seconds, func(piece *geom.Piece, _ float64, _ Vec) bool {
			if piece.Moves() {
				o.shelf = &o.moving
			}
			return false // those that move come first
		})
	}
	kept := &o.shelf.tiles
	if outline, known := kept.find(t.coord); known {
		return outline
	}
	if g.seamsOf(t) == 0 && !o.all.Near(center, half.Len()+far, o.seconds) {
		kept.addNone(t.coord)
		return nil
	}
	return kept.add(t.coord)
}

// blurAt returns how far float32 may misplace a point, with room to spare.
func blurAt(p Vec) float64 { return float64(kernel.BlurScale * p.Abs().Sum()) }

func (o *outlines) addToTile(t *tileOutline, spot int, at coord) {
	gap, near := o.sound(o.point(at.vec()))
	if t.known, t.gaps[spot] = t.known|1<<spot, gap; near || o.onSeam(at) { // a wall may be near across the seam
		c := o.cellAt(at)
		if t.near, t.cells[spot], t.closed[spot] = t.near|1<<spot, c, c.closed; c.node != &openNodes[o.dims] {
			t.routed |= 1 << spot
		}
	}
}

// sound returns how near a collider may come to a centre, up to farGap; and whether
// one of them or the bounds may enter the nodes round it.
func (o *outlines) sound(p Vec) (float32, bool) {
	const cautious = 1.01
	least, blur, diagonal := float64(farGap*o.cell), blurAt(p), o.size.Len()
	reach, near := least+blur, false
	o.all.Soon(p, reach, o.seconds, func(piece *geom.Piece, gap float64, normal Vec) bool {
		if piece.Collider == 0 {
			near = near || gap < cautious*normal.Abs().Dot(o.size)
			return true
		}
		if near = near || gap < cautious*diagonal; piece.Moves() {
			gap -= float64(o.all.Haste(p, reach) * o.seconds)
		}
		least = min(least, gap-blur)
		return least > 0 || !near
	})
	return float32(max(least, 0)), near
}
