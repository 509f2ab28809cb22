package cutcell

import (
	"math/bits"
	"slices"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/liquid/lattice"
)

// An Owner is walls that move as one, and whose load is measured together or not at all.
// A nil Owner is all the walls that are fixed and not measured.
type Owner struct {
	// Collider is the serial of the collider that measures its load, or 0.
	Collider uint64
	// velocity is that of the point at the origin.
	velocity, spin Vec
}

// VelocityAt returns the velocity of the owner's walls at a point.
func (o *Owner) VelocityAt(p Vec) Vec {
	if o == nil {
		return Vec{}
	}
	return o.velocity.Add(o.spin.Cross(p))
}

// A Patch is one owner's share of the wall round a region.
type Patch struct {
	Owner *Owner
	// Area is what Region.Area would be if there were no other walls.
	Area [3]float32
}

// An ownersElement is an element as one owner's walls alone would cut it.
type ownersElement struct {
	owner   *Owner
	element *Element
}

// owners keeps one copy of each Owner, so that they can be compared by address.
type owners struct {
	known map[Owner]*Owner
	arena lattice.Arena[Owner]
	// last is the piece that was asked about last, and lastOwner the answer.
	last      *collide.Piece
	lastOwner *Owner
	// found and fields are scratch.
	found  []*Owner
	fields []field
}

func (o *owners) reset() {
	if o.known == nil {
		o.known = map[Owner]*Owner{}
	}
	clear(o.known)
	o.arena.Reset(0)
	o.last = nil
}

// of returns a piece's owner, with the mean velocity over some seconds from a time.
func (o *owners) of(piece *collide.Piece, time, seconds float64) *Owner {
	if !piece.Moves() && !piece.MeasuresForce() {
		return nil
	}
	if o.last != nil && o.last.Collider == piece.Collider && o.last.MovesWith(piece) {
		return o.lastOwner
	}
	var owner Owner
	if piece.MeasuresForce() {
		owner.Collider = piece.Collider
	}
	if piece.Moves() {
		rates := piece.MeanRates(time, seconds)
		owner.velocity = rates.VelocityAt(Vec{})
		owner.spin = rates.Spin
	}
	kept := o.known[owner]
	if kept == nil {
		kept = o.arena.New()
		*kept = owner
		o.known[owner] = kept
	}
	o.last = piece
	o.lastOwner = kept
	return kept
}

func (o *owners) note(owner *Owner) {
	if !slices.Contains(o.found, owner) {
		o.found = append(o.found, owner)
	}
}

// findOwners gives an element the owner of its walls, or a copy of itself for each.
func (c *Cutter) findOwners(e *Element, fields []field) {
	o := &c.owners
	o.found = o.found[:0]
	for i := range fields {
		o.note(fields[i].owner)
	}
	if len(o.found) == 1 {
		e.owner = o.found[0]
		return
	}
	e.alone = c.aloneArena.Slice(len(o.found))
	for k, owner := range o.found {
		o.fields = o.fields[:0]
		for i := range fields {
			if fields[i].owner == owner {
				o.fields = append(o.fields, fields[i])
			}
		}
		e.alone[k] = ownersElement{owner, c.divide(o.fields, 0)}
	}
}

// cutBy returns the element as one owner's walls alone would cut it.
func (e *Element) cutBy(owner *Owner, dims int) *Element {
	if e.alone == nil && e.owner == owner {
		return e
	}
	for _, alone := range e.alone {
		if alone.owner == owner {
			return alone.element
		}
	}
	return whole(dims)
}

// assignOwners gives a cell's regions the owner of the walls round them, or a patch for each.
func (c *Cutter) assignOwners(cell *Cell) {
	dims, o := c.Lattice.Dims, &c.owners
	o.found = o.found[:0]
	for _, e := range cell.Elements[:1<<dims] {
		if e != whole(dims) && e.alone == nil {
			o.note(e.owner)
		}
		for _, alone := range e.alone {
			o.note(alone.owner)
		}
	}
	for i := range cell.Regions {
		if len(o.found) == 1 {
			cell.Regions[i].Owner = o.found[0]
		} else if cell.Regions[i].parts != 0 {
			cell.Regions[i].Patches = c.patchArena.Slice(len(o.found))
		}
	}
	for k := 0; k < len(o.found) && len(o.found) > 1; k++ {
		var elements [8]*Element
		for corner, e := range cell.Elements[:1<<dims] {
			elements[corner] = e.cutBy(o.found[k], dims)
		}
		alone := c.join(&elements)
		for i := range cell.Regions {
			if r := &cell.Regions[i]; r.parts != 0 {
				r.Patches[k] = Patch{o.found[k], alone.enclosing(cell, r).Area()}
			}
		}
	}
}

// enclosing returns the region of c that holds a region of the same centre, which more walls have cut.
func (c *Cell) enclosing(finer *Cell, r *Region) *Region {
	number := bits.TrailingZeros64(r.parts)
	corner := number / mostParts
	samples := finer.Elements[corner].Parts[number%mostParts].samples
	part := slices.IndexFunc(c.Elements[corner].Parts, func(p Part) bool { return p.samples&samples != 0 })
	return &c.Regions[c.RegionOf(corner, max(part, 0))]
}
