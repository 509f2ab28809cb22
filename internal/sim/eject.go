package sim

import (
	"slices"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
)

// solidEdits is what has happened to the solids since the last step, while there were particles.
// It tells the new solids, which a buried particle may leave through, from the older walls.
type solidEdits struct {
	arrived []uint64 // The serials of the colliders that appeared, jumped or were replaced, in order.
	filled  []filledCell
	// FormerSolids are the colliders that vanished, jumped or were replaced, as they were.
	FormerSolids []Collider
}

// A filledCell is a tile of a grid that has become a wall.
type filledCell struct {
	Collider uint64 `key:"collider"`
	Column   int    `key:"column"`
	Row      int    `key:"row"`
}

func (e *solidEdits) copyEdits(from *solidEdits) {
	e.arrived = append(e.arrived[:0], from.arrived...)
	e.filled = append(e.filled[:0], from.filled...)
	e.FormerSolids = append(e.FormerSolids[:0], from.FormerSolids...)
}

func (e *solidEdits) hasArrived(serial uint64) bool {
	_, found := slices.BinarySearch(e.arrived, serial)
	return found
}

// fillsSpace reports whether a collider is there, with an inside that no particle may be in.
func (c *Collider) fillsSpace() bool {
	return c.present && c.Shape.Solid() && c.Traits.OneWay == fmath.Vec{}
}

func (w *World) mayBury(c *Collider) bool { return c.fillsSpace() && w.Len() > 0 }

// noteDeparture keeps a solid that was there in the last step, and is about to vanish from its place.
func (w *World) noteDeparture(serial uint64, c *Collider) {
	if !w.mayBury(c) || w.hasArrived(serial) {
		return
	}
	w.FormerSolids = append(w.FormerSolids, *c)
	if c.Edited() {
		c.cellsOwner = new(cellsOwner) // The two share their cells.
	}
}

func (w *World) noteArrival(serial uint64, c *Collider) {
	if w.mayBury(c) {
		w.addArrival(serial)
	}
}

func (e *solidEdits) addArrival(serial uint64) {
	if at, found := slices.BinarySearch(e.arrived, serial); !found {
		e.arrived = slices.Insert(e.arrived, at, serial)
	}
}

func (w *World) noteCell(serial uint64, c *Collider, col, row int, solid bool) {
	if solid && w.mayBury(c) {
		w.filled = append(w.filled, filledCell{serial, col, row})
	}
}

// ejectFromNewSolids moves particles out of the solids that were put on top of them, and removes those that have nowhere to go.
func (w *World) ejectFromNewSolids() {
	var ejector *collide.Ejector
	for i := 0; i < len(w.Stores) && w.newSolids != (fmath.Box{}); i++ {
		s := w.Stores[i]
		if w.Sleeps(s) {
			continue // A new solid has woken all that is near it.
		}
		reach := w.newSolids.Grow(float64(s.Widest))
		for row := s.Len() - 1; row >= 0; row-- {
			p, radius := s.Pos.At(row), float64(s.Radius[row])
			if !reach.Contains(p) || !w.wallsAt(s.Material[row], 0).MayBury(p, radius) {
				continue
			}
			if ejector == nil {
				ejector = w.ejectorForEdits()
			}
			if to, found := ejector.Eject(w.wallsAt(s.Material[row], 0), s.Material[row], p, radius); found {
				s.Pos.Set(row, to)
				w.Bonds.NoteJump()
				continue
			}
			w.buried++
			if w.Materials[s.Material[row]].Report {
				w.Events.Deaths = append(w.Events.Deaths, Death{Observation: observe(s, row), Time: w.Time(), Cause: ByBurial})
			}
			s.Remove(row)
		}
	}
	w.forgetSolidEdits()
}

func (s *State) forgetSolidEdits() {
	s.newSolids = fmath.Box{}
	s.arrived = s.arrived[:0]
	s.filled = s.filled[:0]
	s.FormerSolids = slices.Delete(s.FormerSolids, 0, len(s.FormerSolids))
}

// ejectorForEdits returns an ejector for the solids that are new. A grid with new cells has replaced one without them.
func (w *World) ejectorForEdits() *collide.Ejector {
	var added, former []collide.Solid
	for _, serial := range w.arrived {
		if c := w.Colliders.bySerial(serial); c != nil {
			added = c.appendSolids(added, serial, &w.State)
		} else if b := w.bodyOfWall(serial); b != nil {
			added = b.appendSolids(added, w.Config.Space)
		}
	}
	for i := range w.FormerSolids {
		former = w.FormerSolids[i].appendSolids(former, 0, &w.State)
	}
	unfilled := map[uint64]*collide.TileMap{}
	for _, cell := range w.filled {
		c := w.Colliders.bySerial(cell.Collider)
		if c == nil || w.hasArrived(cell.Collider) || c.Shape.Kind != collide.Grid || !c.Shape.TileMap.At(cell.Column, cell.Row) {
			continue
		}
		if unfilled[cell.Collider] == nil {
			before := *c
			before.Shape = new(*c.Shape)
			before.Shape.TileMap = c.Shape.TileMap.Fork()
			unfilled[cell.Collider] = before.Shape.TileMap
			added = c.appendSolids(added, cell.Collider, &w.State)
			former = before.appendSolids(former, 0, &w.State)
		}
		unfilled[cell.Collider].Set(cell.Column, cell.Row, false)
	}
	return collide.NewEjector(w.Config.Dims, added, former)
}

// appendSolids appends the copies of a collider, if it is solid and there.
func (c *Collider) appendSolids(solids []collide.Solid, serial uint64, s *State) []collide.Solid {
	if !c.fillsSpace() {
		return solids
	}
	for at := range c.poses(s, 0) {
		solids = append(solids, collide.Solid{Serial: serial, Shape: c.Shape, Pose: at, Only: c.Only})
	}
	return solids
}

// A placer finds free places for particles that are put inside walls. They come from nowhere, so they may leave through any solid.
type placer struct {
	world   *World
	ejector *collide.Ejector
}

// freePosition returns the nearest place to p for a particle of that radius, inside the bounds and outside solids, if there is any.
func (r *placer) freePosition(material uint16, p fmath.Vec, radius float64) (fmath.Vec, bool) {
	w := r.world
	p = w.Config.Space.Confine(p, radius)
	if w.Colliders.Len()+w.Bodies.Len() == 0 {
		return p, true
	}
	walls := w.walls().At(material, 0)
	if !walls.Blocked(p, 0) && !walls.InSeam(p) {
		return p, true
	}
	if r.ejector == nil {
		var solids []collide.Solid
		for e := range w.Colliders.All() {
			solids = e.Value.appendSolids(solids, e.Serial, &w.State)
		}
		for b := range w.Bodies.values() {
			solids = b.appendSolids(solids, w.Config.Space)
		}
		r.ejector = collide.NewEjector(w.Config.Dims, solids, nil)
	}
	return r.ejector.Eject(walls, material, p, radius)
}

// FreePosition returns the nearest place to p for a particle of that radius, inside the bounds and outside solids, if there is any.
func (w *World) FreePosition(m *Material, p fmath.Vec, radius float64) (fmath.Vec, bool) {
	return (&placer{world: w}).freePosition(m.Index, p, radius)
}
