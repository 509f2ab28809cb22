// Package cutcell works out how walls cut a liquid's grid.
//
// Pressure lives at the centres of cells, and is multilinear in between. The box between 4 or 8
// neighbouring centres is an element, and N is a centre's weight in it. For each centre the solver needs two integrals over
// the space that walls leave open:
//
//   - its room, which is ∫ N;
//   - the open share of each face, which is ∫ |∂N/∂x| on that side of the centre.
//
// With those as weights, the flow out of a cell is the weak form of div u = 0, whose natural boundary
// condition is a wall that liquid slides along. That holds for walls of any shape, at any place
// (Batty, Bertails and Bridson 2007, "A fast variational framework for accurate solid-fluid coupling").
//
// A thin wall or a narrow pipe leaves several regions round one centre. Each gets a pressure of its own,
// as in the virtual node method (Molino, Bao and Fedkiw 2004; Azevedo, Batty and Oliveira 2016).
package cutcell

import (
	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/liquid/lattice"
)

// Vec is a point or direction.
type Vec = fmath.Vec

// Setting is what a Cutter cuts, and with what.
type Setting struct {
	Lattice lattice.Lattice
	// Walls cuts every element, unless Choose is set and returns others for it.
	Walls  *collide.Walls
	Choose func(element lattice.Coord) *collide.Walls
	// IsClosed reports whether one-way walls cut an element. If it is nil, they cut none.
	IsClosed func(element lattice.Coord) bool
	// FixedOnly leaves out the walls that move. Otherwise they stand as they do
	// at Time, in seconds into the step, and have their mean velocity over the next Seconds.
	FixedOnly     bool
	Time, Seconds float64
	// Solids cut too. Between cuts it may change to any list that has those near the cell, in the same order.
	Solids []*Solid
}

// A Cutter cuts cells on demand. What it returns lasts until it is reset.
type Cutter struct {
	Setting
	elements lattice.Map[Element]
	// cells keeps those that are cut while there are solids, since the search of their cracks asks for them again.
	cells lattice.Map[Cell]

	elementArena lattice.Arena[Element]
	partArena    lattice.Arena[Part]
	shareArena   lattice.Arena[ownersShare]
	cellArena    lattice.Arena[Cell]
	regionArena  lattice.Arena[Region]
	patchArena   lattice.Arena[Patch]

	owners  owners
	sampler sampler
	// patches is scratch.
	patches []*Patch
}

// Reset forgets all that has been cut, and leaves room for some cells.
func (c *Cutter) Reset(setting *Setting, room int) {
	c.Setting = *setting
	c.elements.Reset(room)
	c.cells.Reset(0)
	c.elementArena.Reset(room)
	c.partArena.Reset(2 * room)
	c.shareArena.Reset(0)
	c.cellArena.Reset(room)
	c.regionArena.Reset(2 * room)
	c.patchArena.Reset(0)
	c.owners.reset()
}

// Forget forgets the elements that walls in a box may cut.
func (c *Cutter) Forget(box fmath.Box) {
	const reach = 4 // in cells, which may be stretched to twice as long as they are wide
	c.elements.Forget(&c.Lattice, box, reach, lattice.Coord{X: 1, Y: 1, Z: 1})
	c.owners.last = nil
}

// Len returns how many elements the cutter has made.
func (c *Cutter) Len() int { return c.elements.Len() }

// dropRadius is the radius of the largest drop, in sides of a cell.
const dropRadius = 0.25

// element returns the element whose lowest corner is the centre of a cell.
func (c *Cutter) element(at lattice.Coord) *Element {
	if e, known := c.elements.Find(at); known {
		return e
	}
	walls := c.Walls
	if c.Choose != nil {
		walls = c.Choose(at)
	}
	e := c.cutElement(at, collide.View{Walls: walls, Time: c.Time, BothSides: true, SkipsAwakeBodies: true})
	c.elements.Add(at, e)
	return e
}

func (c *Cutter) cutElement(at lattice.Coord, walls collide.View) *Element {
	if !c.sampler.gather(&c.Setting, at, walls) {
		return whole(c.Lattice.Dims)
	}
	e := c.cutGathered(at)
	c.cutAlone(at, e)
	return e
}

// cutGathered cuts an element with the walls that the sampler has.
func (c *Cutter) cutGathered(at lattice.Coord) *Element {
	s := &c.sampler
	oneOwner := true
	for i := range s.fields {
		if f := &s.fields[i]; f.solid == nil {
			f.owner = c.owners.of(f.piece.Piece, c.Time, c.Seconds)
		}
		oneOwner = oneOwner && s.fields[i].owner == s.fields[0].owner
	}
	if s.buried && oneOwner {
		e := c.elementArena.New()
		e.owner = s.fields[0].owner
		return e
	}
	s.placeSamples(at)
	s.sample()
	pieces := len(s.fields)
	s.closeNarrows()
	e := c.divide(s.fields, s.narrow)
	if e != whole(c.Lattice.Dims) {
		s.keepThroat(e)
		for i := range pieces {
			e.bends = e.bends || s.fields[i].solid != nil || s.fields[i].piece.Collider != 0
		}
		c.findOwners(e, s.fields[:pieces])
	}
	return e
}
