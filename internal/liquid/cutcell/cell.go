package cutcell

import (
	"math/bits"

	"github.com/mote-engine/mote/internal/liquid/lattice"
)

// A Cell is the space round one centre that a wall cuts.
type Cell struct {
	// Regions are the connected pieces of that space. If the centre itself is open, the first holds it.
	Regions []Region
	// Elements holds the one that has this centre at each corner, so the first lies on the upper side along every axis.
	Elements [8]*Element
	// MayBend is false if the bounds are its only walls. HasThroat is whether any of its elements has one.
	MayBend, HasThroat bool
	// HasWalls is false if only solids cut it.
	HasWalls bool
	// regionOf gives the region of each part of those.
	regionOf [8][mostParts]uint8
	// outline is the last one that was asked for, and outlined its solid.
	outline  *Cell
	outlined *Owner
}

// A Region is a connected piece of the open space round a centre.
type Region struct {
	// Room is ∫ N over it, in volumes of a cell. It is 1 where no wall is near.
	Room float32
	// Faces holds its lower and upper face on each axis.
	Faces [3][2]Face
	// Area is that of the walls which its pressure acts on, as a vector that points into the liquid.
	// It is in faces of a cell, and is what the open shares of all its ways lack of closing on each other.
	Area [3]float32
	// Owner is that of all the walls round it, unless they have several. Then Patches lists each one's.
	Owner   *Owner
	Patches []Patch
	// parts has a bit for each of its parts, by partNumber.
	parts uint64
}

// A Face leads from a region to one round the next centre. Where a wall splits it, it is the wider way.
type Face struct {
	// Open is the share of it that liquid may pass.
	Open float32
	// part is the partNumber of one part that both regions have.
	part uint8
}

// leastOpen is the share of a face below which it counts as closed.
const leastOpen = 1e-4

func partNumber(corner, part int) int { return corner*mostParts + part }

// RegionOf returns the region that holds a part of the element that has this centre at a corner.
func (c *Cell) RegionOf(corner, part int) int { return int(c.regionOf[corner][part]) }

// RegionBehind returns the region of c that a face of its neighbour along an axis leads to.
func (c *Cell) RegionBehind(f Face, axis int) int {
	return c.RegionOf(int(f.part)/mostParts^1<<axis, int(f.part)%mostParts)
}

// Matches reports whether two faces along an axis, of neighbouring cells, are the same way between them.
func (f Face) Matches(other Face, axis int) bool {
	return other.Open > 0 && f.part^mostParts<<axis == other.part
}

// RegionAt returns the region that holds a point, which is up to one cell from the centre on each axis.
func (c *Cell) RegionAt(offset [3]float32, dims int) int {
	corner := 0
	for axis := range dims {
		if offset[axis] < 0 {
			corner |= 1 << axis
			offset[axis]++
		}
	}
	return c.RegionOf(corner, c.Elements[corner].PartAt(&offset, dims))
}

// Cut returns the space round the centre of a cell, or nil if no wall cuts it.
func (c *Cutter) Cut(at lattice.Coord) *Cell {
	if len(c.Solids) == 0 {
		return c.cutCell(at)
	}
	cell, known := c.cells.Find(at)
	if !known {
		cell = c.cutCell(at)
		c.cells.Add(at, cell)
	}
	return cell
}

func (c *Cutter) cutCell(at lattice.Coord) *Cell {
	dims := c.Lattice.Dims
	var elements [8]*Element
	cut := false
	for corner := range 1 << dims {
		elements[corner] = c.element(c.Lattice.Wrapped(at.Sub(lattice.Corner(corner))))
		cut = cut || elements[corner] != whole(dims)
	}
	if !cut {
		return nil
	}
	cell := c.join(&elements)
	for _, e := range elements[:1<<dims] {
		cell.MayBend = cell.MayBend || e.bends
		cell.HasThroat = cell.HasThroat || e.hasThroat
	}
	c.assignOwners(cell)
	return cell
}

// A partGraph has, for each part round a centre, the set of those that it shares a sample with.
type partGraph [8 * mostParts]uint64

// join finds the regions that the parts of the elements round a centre make.
func (c *Cutter) join(elements *[8]*Element) *Cell {
	dims := c.Lattice.Dims
	var graph partGraph
	all, central := graph.build(elements, dims)

	var found [8 * mostParts]uint64
	count := 0
	for left := all; left != 0; count++ {
		first := left & -left
		if left&central != 0 {
			first = central
		}
		found[count] = graph.reach(first, all)
		left &^= found[count]
	}

	cell := c.cellArena.New()
	cell.Elements = *elements
	cell.Regions = c.regionArena.Slice(max(count, 1))
	for i, parts := range found[:count] {
		r := &cell.Regions[i]
		r.parts = parts
		for number := range members(parts) {
			corner, part := number/mostParts, number%mostParts
			cell.regionOf[corner][part] = uint8(i)
			room := &elements[corner].Parts[part].room
			r.Room += room[corner]
			for axis := range dims {
				r.Area[axis] += float32(float32(1-2*(corner>>axis&1)) * (room[corner] + room[corner^1<<axis]))
			}
		}
		for axis := range dims {
			r.Faces[axis][0] = graph.widestWay(elements, parts&partsBelow[axis], axis)
			r.Faces[axis][1] = graph.widestWay(elements, parts&^partsBelow[axis], axis)
		}
	}
	return cell
}

// partsBelow holds the parts of the elements on the lower side of a centre, along each axis.
var partsBelow = [3]uint64{0xff00ff00ff00ff00, 0xffff0000ffff0000, 0xffffffff00000000}

// build fills in the graph. It returns all the parts, and those that hold the centre itself.
func (g *partGraph) build(elements *[8]*Element, dims int) (all, central uint64) {
	for corner, e := range elements[:1<<dims] {
		for i := range e.Parts {
			number, samples := partNumber(corner, i), e.Parts[i].samples
			all |= 1 << number
			central |= samples >> cornerSample(corner) & 1 << number
			for axis := range dims {
				if corner>>axis&1 == 0 {
					continue
				}
				// The element above this one shares its upper face.
				above := corner ^ 1<<axis
				shared := samples & upperFace(axis) >> ((samplesAlong - 1) * strides[axis])
				for j := range elements[above].Parts {
					if elements[above].Parts[j].samples&shared != 0 {
						g[number] |= 1 << partNumber(above, j)
						g[partNumber(above, j)] |= 1 << number
					}
				}
			}
		}
	}
	return all, central
}

// reach returns the parts that are joined to some, through those within a set.
func (g *partGraph) reach(from, within uint64) uint64 {
	reached := from
	for pending := from; pending != 0; {
		number := bits.TrailingZeros64(pending) & 63
		fresh := g[number] & within &^ reached
		reached |= fresh
		pending = pending&^(1<<number) | fresh
	}
	return reached
}

// widestWay returns the widest of the connected ways that some parts, all on one side of a centre, make along an axis.
//
// Along the axis, the weights N of the two centres sum to the magnitude of either one's slope. So a
// face's open share is the sum of their rooms in those parts.
func (g *partGraph) widestWay(elements *[8]*Element, parts uint64, axis int) (widest Face) {
	for parts != 0 {
		way := g.reach(parts&-parts, parts)
		parts &^= way
		f := Face{part: uint8(bits.TrailingZeros64(way))}
		for number := range members(way) {
			corner := number / mostParts
			room := &elements[corner].Parts[number%mostParts].room
			f.Open += room[corner] + room[corner^1<<axis]
		}
		if f.Open > max(widest.Open, leastOpen) {
			widest = f
		}
	}
	return widest
}
