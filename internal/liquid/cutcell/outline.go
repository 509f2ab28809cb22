package cutcell

import (
	"math"

	"github.com/mote-engine/mote/internal/liquid/lattice"
)

// The areas that pressure pushes a solid on must sum to nothing, or its depth alone would push it. The estimates
// that divide a region's area among several owners are too rough for that. So where a solid shares
// a cell with anything else, it also cuts the cell alone, and its area is taken from that outline.

// cutAlone gives each solid's share of an element the element that the solid would leave alone.
func (c *Cutter) cutAlone(at lattice.Coord, e *Element) {
	s := &c.sampler
	for _, solid := range c.Solids {
		if share := e.shareOf(&solid.Owner); share != nil {
			s.begin(&c.Lattice, at)
			share.alone = whole(c.Lattice.Dims)
			if s.gatherSolid(solid) {
				share.alone = c.cutGathered(at)
			}
		}
	}
}

// Outline returns a cell as one solid alone would cut it, or nil if that would leave it whole.
func (c *Cutter) Outline(cell *Cell, owner *Owner) *Cell {
	if cell.outlined != owner {
		cell.outline = c.cutOutline(cell, owner)
		cell.outlined = owner
	}
	return cell.outline
}

func (c *Cutter) cutOutline(cell *Cell, owner *Owner) *Cell {
	dims := c.Lattice.Dims
	var elements [8]*Element
	cut := false
	for corner, e := range cell.Elements[:1<<dims] {
		elements[corner] = whole(dims)
		if share := e.shareOf(owner); share != nil {
			elements[corner] = share.alone
		} else if e.owner == owner {
			elements[corner] = e
		}
		cut = cut || elements[corner] != whole(dims)
	}
	switch {
	case !cut:
		return nil
	case elements == cell.Elements:
		return cell
	}
	return c.join(&elements)
}

// RegionIn returns the region of an outline that holds one of the cell's own, or -1.
func (c *Cell) RegionIn(outline *Cell, r *Region) int {
	for number := range members(r.parts) {
		corner := number / mostParts
		samples := c.Elements[corner].Parts[number%mostParts].samples
		for k, part := range outline.Elements[corner].Parts {
			if part.samples&samples != 0 {
				return outline.RegionOf(corner, k)
			}
		}
	}
	return -1
}

// fitToOutline corrects a solid's patches, which have one place in each region's list, so that they sum to the areas of its outline.
// An area that no region touches is left out. It lies in a crack.
func (c *Cutter) fitToOutline(cell *Cell, owner *Owner, place int) {
	outline := c.Outline(cell, owner)
	for i := range cell.Regions {
		if r := &cell.Regions[i]; r.Patches != nil && (outline == nil || cell.RegionIn(outline, r) < 0) {
			r.Patches[place].Area = [3]float32{}
		}
	}
	for k := 0; outline != nil && k < len(outline.Regions); k++ {
		// An area can be so small that no link ends on it. Then it is no sign of a crack that none does.
		var least float32
		if outline.areaOf(owner, &outline.Regions[k], c.Lattice.Dims) == ([3]float32{}) {
			least = 1e-6
		}
		weight := func(area *[3]float32) float32 { return float32(math.Sqrt(float64(dot(area, area)))) + least }
		patches := c.patches[:0]
		rest, total := outline.Regions[k].Area, float32(0)
		for i := range cell.Regions {
			if r := &cell.Regions[i]; cell.RegionIn(outline, r) == k {
				p := &r.Patches[place]
				patches = append(patches, p)
				total += weight(&p.Area)
				for axis := range rest {
					rest[axis] -= p.Area[axis]
				}
			}
		}
		for i := 0; i < len(patches) && total > 0; i++ {
			share := weight(&patches[i].Area) / total
			for axis := range rest {
				patches[i].Area[axis] += float32(share * rest[axis])
			}
		}
		c.patches = patches
	}
}
