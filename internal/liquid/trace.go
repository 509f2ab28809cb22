package liquid

import (
	"math/bits"
	"slices"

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
	kept := len(o.fixed.cells.values) + kernel.TileSpots/4*len(o.fixed.tiles.values)
	if o.all.Walls != walls || o.walls.Walls != walls.Of(material) || o.lattice != g.lattice || kept > 2*kernel.TileSpots*len(g.tiles)+keptOutlines {
		o.fixed.reset()
	}
	o.lattice, o.walls, o.all, o.seconds = g.lattice, walls.Still(material, time), geom.View{Walls: walls, Time: time}, seconds
	o.moving.reset()
	for i := 1; i < len(g.tiles); i++ {
		t := &g.tiles[i]
		if t.outline = o.tile(g, t); t.outline == nil {
			continue
		}
		for spots := t.cells &^ t.outline.known; spots != 0; spots &= spots - 1 {
			spot := bits.TrailingZeros64(spots)
			o.addToTile(t.outline, spot, g.coordOf(t, spot))
		}
	}
}

// tile returns a tile's outline, or nil if no wall is near.
func (o *outlines) tile(g *tiling, t *tile) *tileOutline {
	first, last := o.point(t.vec()), o.point(g.coordOf(t, kernel.TileSpots-1).vec())
	center, half := first.Add(last).Scale(0.5), last.Sub(first).Scale(0.5)
	far, kept := float64(farGap*o.cell)+blurAt(center), &o.fixed.tiles
	if o.all.Moves() {
		o.all.Soon(center, half.Len()+far, o.seconds, func(piece *geom.Piece, _ float64, _ Vec) bool {
			if piece.Moves() {
				kept = &o.moving.tiles
			}
			return false // those that move come first
		})
	}
	if outline, known := kept.find(t.coord); known {
		return outline
	}
	if o.all.QuietWithin(center, half.Add(fmath.Splat(far))) {
		return nil
	}
	if g.seamsOf(t) == 0 && !o.all.Near(center, half.Len()+far, o.seconds) && !o.solid(center) {
		kept.addNone(t.coord)
		return nil
	}
	return kept.add(t.coord)
}

// blurAt returns how far float32 may misplace a point, with room to spare.
func blurAt(p Vec) float64 { return float64(kernel.BlurScale * p.Abs().Sum()) }

func (o *outlines) addToTile(t *tileOutline, spot int, at coord) {
	t.known, t.gaps[spot] = t.known|1<<spot, o.gap(o.point(at.vec()))
	if c := o.cellAt(at); c != nil {
		t.near, t.cells[spot], t.closed[spot] = t.near|1<<spot, c, c.closed
		if slices.ContainsFunc(c.node.routes[:1<<(2*o.dims)], func(r route) bool { return r.kind != direct }) {
			t.routed |= 1 << spot
		}
	}
}

// gap returns how near a collider may come to p, up to farGap. The bounds do not count.
func (o *outlines) gap(p Vec) float32 {
	least := float64(farGap * o.cell)
	reach := least + blurAt(p)
	o.all.Soon(p, reach, o.seconds, func(piece *geom.Piece, gap float64, _ Vec) bool {
		if piece.Moves() {
			gap -= float64(o.all.Haste(p, reach) * o.seconds)
		}
		if piece.Collider != 0 {
			least = min(least, gap-blurAt(p))
		}
		return least > 0
	})
	return float32(max(least, 0))
}
