package liquid

import (
	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/liquid/cutcell"
	"github.com/mote-engine/mote/internal/liquid/lattice"
)

// A wallCache is how walls cut the grid. What fixed walls do is worked out where liquid comes, and kept
// until they are edited there. What is within reach of a wall that moves is worked out again in each substep.
type wallCache struct {
	fixed, moving           cutcell.Cutter
	fixedTiles              lattice.Map[tileWalls]
	fixedArena, movingArena lattice.Arena[tileWalls]
	filter                  wallFilter
	valves                  valves
	// solids holds the tiles' lists of them, one after another.
	solids []*cutcell.Solid
}

// A tileWalls is what walls do to the cells of one tile, so that one lookup finds it all.
type tileWalls struct {
	// known holds the spots that have been worked out. Of those, walls cut some cells, and leave several regions round the divided.
	known, cut, divided uint64
	// walled holds the cut cells that anything but bodies cuts.
	walled uint64
	// narrowed holds, for each face, the cells where it leads into a wall.
	// The cell beyond may then have no drop near it, but the flow along the wall needs it.
	narrowed [3][2]uint64
	cells    [kernel.TileSpots]*cutcell.Cell
	gaps     [kernel.TileSpots]float32
	// fixed is nil, unless this lasts one substep. It is then what the fixed walls alone do.
	fixed *tileWalls
	// solids lists the bodies that may cut its cells.
	solids []*cutcell.Solid
}

const (
	// farGap, in cells, is how far colliders are looked for. It is more than a cell's diagonal and a substep's travel.
	farGap = 6
	// keptElements is how many elements are cached beyond those in use.
	keptElements = 1 << 16
)

// cutCells finds what walls do to every cell, and adds the cells in walls that those need.
func (s *Solver) cutCells() {
	g := &s.grid
	s.resetWalls()
	s.cutNewCells(1)
	tiles := len(g.tiles)
	for i := range g.tiles {
		g.tiles[i].wet = g.tiles[i].cells
	}
	for axis := range s.dims {
		for side := range 2 {
			for i := range g.tiles {
				t := &g.tiles[i]
				t.seeds = 0
				if t.walls != nil {
					t.seeds = t.wet & t.walls.narrowed[axis][side]
				}
			}
			g.grow(axis, side)
		}
	}
	s.cutNewCells(tiles)
}

// resetWalls forgets what lasted one substep, and all else too if the walls or the lattice have changed.
func (s *Solver) resetWalls() {
	const cellsEach = 4 // on average for a tile, most tiles being far from walls
	g, w := &s.grid, &s.walls
	s.closeValves()
	setting := cutcell.Setting{Lattice: g.Lattice, FixedOnly: true, IsClosed: w.valves.isClosed}
	setting.Walls, setting.Choose = s.chooseWalls()
	kept := w.fixed.Len() + kernel.TileSpots/4*w.fixedTiles.Len()
	// The cells of a forgotten tile keep their memory until a reset. That comes when edits have cost about as much as it does.
	kept += 2 * kernel.TileSpots * w.fixedTiles.Replaced()
	if setting.Choose != nil || w.fixed.Walls != setting.Walls || w.fixed.Choose != nil || w.fixed.Lattice != g.Lattice ||
		kept > 2*kernel.TileSpots*len(g.tiles)+keptElements {
		w.fixed.Reset(&setting, cellsEach*g.room)
		w.fixedTiles.Reset(g.room)
		w.fixedArena.Reset(g.room)
	}
	w.fixed.IsClosed = setting.IsClosed
	setting.FixedOnly = false
	setting.Time = s.now()
	setting.Seconds = s.h
	w.moving.Reset(&setting, 0)
	w.movingArena.Reset(0)
	w.solids = w.solids[:0]
}

// ForgetWalls forgets how fixed walls cut the grid near a box, in which they have been edited.
func (s *Solver) ForgetWalls(box fmath.Box) {
	w := &s.walls
	if w.fixed.Walls == nil || box.Size().X < 0 {
		return
	}
	l := &w.fixed.Lattice
	last := tileShapes[l.Dims].offsets[kernel.TileSpots-1]
	// wallsNear looks that far from the middle of a tile, which is at most 4 cells from its origin on each axis.
	half := l.Point(last.Vec()).Sub(l.Point(Vec{})).Len() / 2
	reach := float64(half) + float64(farGap*l.Side) + float64(4*blurAt(box.Min.Abs().Max(box.Max.Abs())))
	w.fixedTiles.Forget(l, box.Grow(reach), 4, last.Add(coord{X: 1, Y: 1, Z: 1}))
	w.fixed.Forget(box)
}

// cutNewCells works out the cells that are not yet known. The tiles from firstNew on have not been looked at in this substep.
func (s *Solver) cutNewCells(firstNew int) {
	g := &s.grid
	for i := 1; i < len(g.tiles); i++ {
		t := &g.tiles[i]
		if i >= firstNew {
			t.walls = s.wallsNear(t)
		}
		if t.walls == nil {
			continue
		}
		for spot := range spotsIn(t.cells &^ t.walls.known) {
			if t.walls.fixed == nil {
				s.cutFixed(t.walls, spot, g.coordOf(t, spot))
			} else {
				s.cutMoving(t.walls, spot, g.coordOf(t, spot))
			}
		}
	}
}

// noWalls stands for a tile that no fixed wall is near.
var noWalls tileWalls

// wallsNear returns what is known of the walls near a tile, or nil if there are none.
func (s *Solver) wallsNear(t *tile) *tileWalls {
	g, w := &s.grid, &s.walls
	walls := s.view(w.fixed.Walls)
	walls.BothSides = true
	center, half := g.boxOf(t)
	far := float64(farGap*g.Side) + float64(2*blurAt(center))
	solids := s.solidsNear(center, half.Len()+s.cutReach())
	if len(solids) == 0 && walls.IsClearWithin(center, half.Add(fmath.Splat(far))) {
		return nil
	}

	fixed, known := w.fixedTiles.Find(t.origin)
	if !known {
		if g.seamsOf(t) != 0 || anyWall(walls, center, half.Len()+far, 0, false) {
			fixed = w.fixedArena.New()
		}
		w.fixedTiles.Add(t.origin, fixed)
	}
	if len(solids) == 0 && (!walls.Moves() || g.seamsOf(t) == 0 && !anyWall(walls, center, half.Len()+far, s.h, true)) {
		return fixed
	}
	moving := w.movingArena.New()
	moving.fixed = fixed
	moving.solids = solids
	if fixed == nil {
		moving.fixed = &noWalls
	}
	return moving
}

// cutReach returns how far from a cell's centre a wall may cut the elements round it, or close a gap in them.
func (s *Solver) cutReach() float64 {
	return s.grid.Size.Len() + float64(cutcell.Narrowest*s.grid.Side)
}

// solidsNear lists the bodies that cut cells, and come within reach of p. The list lasts for the substep.
func (s *Solver) solidsNear(p Vec, reach float64) []*cutcell.Solid {
	w := &s.walls
	first := len(w.solids)
	for _, b := range s.bodies.cutting {
		if isNear(&b.solid, p, reach) {
			w.solids = append(w.solids, &b.solid)
		}
	}
	return w.solids[first:]
}

func isNear(solid *cutcell.Solid, p Vec, reach float64) bool {
	if !solid.Reaches(p, reach) {
		return false
	}
	gap, _ := cutcell.Nearest(solid.Parts, solid.Local(p))
	return gap < reach
}

// anyWall reports whether a wall that moves, or else one that does not, may come within reach of p in some seconds.
func anyWall(walls collide.View, p Vec, reach, seconds float64, moving bool) (found bool) {
	walls.WithinDuring(p, reach, seconds, func(piece *collide.Piece, _ float64, _ Vec) bool {
		found = piece.Moves() == moving
		return !found && !moving // Those that move come first.
	})
	return found
}

// blurAt returns how far float32 may misplace a point, with room to spare.
func blurAt(p Vec) float64 { return float64(kernel.BlurScale * p.Abs().Sum()) }

func (s *Solver) cutFixed(t *tileWalls, spot int, at coord) {
	gap, near := s.sound(at, false)
	var cut *cutcell.Cell
	if near {
		cut = s.walls.fixed.Cut(at)
	}
	t.set(spot, gap, cut)
}

func (s *Solver) cutMoving(t *tileWalls, spot int, at coord) {
	gap, near := s.sound(at, true)
	var cut *cutcell.Cell
	if fixed := t.fixed; fixed != &noWalls {
		if fixed.known>>spot&1 == 0 {
			s.cutFixed(fixed, spot, at)
		}
		gap = min(gap, fixed.gaps[spot])
		cut = fixed.cells[spot]
	}
	for _, solid := range t.solids {
		near = near || isNear(solid, s.grid.Point(at.Vec()), s.cutReach())
	}
	if near {
		s.walls.moving.Solids = t.solids
		cut = s.walls.moving.Cut(at)
	}
	t.set(spot, gap, cut)
}

func (t *tileWalls) set(spot int, gap float32, cut *cutcell.Cell) {
	bit := uint64(1) << spot
	t.known |= bit
	t.gaps[spot] = gap
	t.cells[spot] = cut
	if cut == nil {
		return
	}
	t.cut |= bit
	if cut.HasWalls {
		t.walled |= bit
	}
	if len(cut.Regions) > 1 {
		t.divided |= bit
	}
	for i := range cut.Regions {
		r := &cut.Regions[i]
		for axis, faces := range &r.Faces {
			for side, f := range faces {
				if f.Open > 0 && leadsIntoWall(r, f) {
					t.narrowed[axis][side] |= bit
				}
			}
		}
	}
}

// leadsIntoWall reports whether a face opens on a sliver of space before a wall, and not along a wall or a pipe.
// A cell that is missing beyond it is then no sign of air.
func leadsIntoWall(r *cutcell.Region, f cutcell.Face) bool {
	const share = 0.55
	return f.Open < share*r.Room
}

// countVirtual returns how many virtual cells some of the tile's cells need.
func (t *tileWalls) countVirtual(cells uint64) (count int32) {
	for spot := range spotsIn(cells & t.divided) {
		count += int32(len(t.cells[spot].Regions) - 1)
	}
	return count
}

// sound returns how near a collider may come to a cell's centre in this substep, up to farGap; and whether any wall may
// cut the elements round it. It looks at the walls that move, or else at those that do not.
func (s *Solver) sound(at coord, moving bool) (gap float32, near bool) {
	g := &s.grid
	walls := s.view(s.walls.fixed.Walls)
	walls.BothSides = true
	p := g.Point(at.Vec())
	least, blur := float64(farGap*g.Side), blurAt(p)
	reach := least + blur
	margin := float64(g.Side / cellRadii) // Walls this near an element may close a gap in it.
	diagonal := g.Size.Len()
	travel := 0.0
	if moving {
		travel = float64(walls.MaxSpeed(p, reach) * s.h)
	}
	walls.Within(p, reach+travel, func(piece *collide.Piece, gap float64, normal Vec) bool {
		if piece.Moves() != moving {
			return !moving
		}
		if piece.Collider == 0 {
			near = near || gap < normal.Abs().Dot(g.Size)+margin
			return true
		}
		near = near || gap < diagonal+margin
		least = min(least, gap-travel-blur)
		return least > 0 || !near
	})
	return float32(max(least, 0)), near || g.OnSeam(at) // A wall may be near across the seam.
}
