package cutcell

import (
	"math"
	"slices"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/liquid/lattice"
)

// An Owner is walls that move as one, and whose load is measured together or not at all.
// A nil Owner is all the walls that are fixed, no belts, and not measured.
type Owner struct {
	// Collider is the serial of the collider that measures its load, or 0.
	Collider uint64
	// Body numbers the body whose solid it is, from 1. It is 0 for any other walls.
	Body int32
	// TorqueOrigin is the point that its torque is measured about, and Belt the vector of a belt.
	TorqueOrigin, Belt Vec
	// velocity is that of the point at the origin.
	velocity, spin Vec
}

// IsBody reports whether the owner is a solid.
func (o *Owner) IsBody() bool { return o != nil && o.Body != 0 }

// VelocityAt returns the velocity of the owner's walls at a point.
func (o *Owner) VelocityAt(p Vec) Vec {
	if o == nil {
		return Vec{}
	}
	return o.velocity.Add(o.spin.Cross(p))
}

// Spin returns the angular velocity of the owner's walls.
func (o *Owner) Spin() Vec {
	if o == nil {
		return Vec{}
	}
	return o.spin
}

// Moves reports whether the owner's walls move.
func (o *Owner) Moves() bool { return o != nil && (o.velocity != Vec{} || o.spin != Vec{}) }

// A Patch is one owner's share of the wall round a region.
type Patch struct {
	Owner *Owner
	// Area is roughly their part of Region.Area. A solid's is exact.
	Area [3]float32
}

// An ownersShare is one owner's part of the walls in an element.
type ownersShare struct {
	owner *Owner
	// links holds, for each face of the element, the samples whose links toward it end on those walls.
	links [6]sampleSet
	// alone is the element as those walls alone would cut it, if they are a solid.
	alone *Element
}

// owners keeps one copy of each Owner, so that they can be compared by address.
type owners struct {
	known map[Owner]*Owner
	arena lattice.Arena[Owner]
	// last is the piece that was asked about last, and lastOwner the answer.
	last      *collide.Piece
	lastOwner *Owner
	// found is scratch.
	found []*Owner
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
	if !piece.Moves() && !piece.MeasuresForce() && !piece.IsBelt() {
		return nil
	}
	if o.last != nil && o.last.Collider == piece.Collider && o.last.MovesWith(piece) {
		return o.lastOwner
	}
	owner := Owner{Belt: piece.Belt(time)}
	if piece.MeasuresForce() {
		owner.Collider = piece.Collider
		owner.TorqueOrigin = piece.TorqueOrigin(time)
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

// findOwners gives an element the owner of its walls, or a share for each.
func (c *Cutter) findOwners(e *Element, fields []field) {
	dims, o := c.Lattice.Dims, &c.owners
	o.found = o.found[:0]
	for i := range fields {
		o.note(fields[i].owner)
	}
	if len(o.found) == 1 {
		e.owner = o.found[0]
		return
	}
	e.shares = c.shareArena.Slice(len(o.found))
	for k, owner := range o.found {
		e.shares[k] = ownersShare{owner: owner}
	}
	for face := range 2 * dims {
		for i := range e.Parts {
			for sample := range members(e.Parts[i].ending(face)) {
				k := slices.Index(o.found, firstMet(fields, sample, face).owner)
				e.shares[k].links[face] |= 1 << sample
			}
		}
	}
}

// ending returns the samples of a part whose links toward one face of the element lead out of the part.
// Faces count the lower and the upper side of each axis in turn.
func (p *Part) ending(face int) sampleSet {
	axis := face / 2
	if face%2 == 0 {
		return p.samples &^ (p.samples << strides[axis]) &^ lowerFaces[axis]
	}
	return p.samples &^ (p.samples >> strides[axis]) &^ upperFace(axis)
}

// firstMet returns the wall whose tangent plane is the first on the way from a sample toward a face.
func firstMet(fields []field, sample, face int) *field {
	const leastApproach = 0.01
	first := &fields[0]
	nearest := float32(math.MaxFloat32)
	for i := range fields {
		approach := float32(1-2*(face%2)) * fields[i].normal[sample][face/2]
		if way := fields[i].gap[sample] / max(approach, leastApproach); way < nearest {
			first = &fields[i]
			nearest = way
		}
	}
	return first
}

// linksOf returns the samples whose links toward a face end on one owner's walls, if they end.
func (e *Element) linksOf(owner *Owner, face int) sampleSet {
	if e.shares == nil && e.owner == owner {
		return math.MaxUint64
	}
	if share := e.shareOf(owner); share != nil {
		return share.links[face]
	}
	return 0
}

// shareOf returns an owner's share, or nil if it has none or is the only owner.
func (e *Element) shareOf(owner *Owner) *ownersShare {
	for i := range e.shares {
		if e.shares[i].owner == owner {
			return &e.shares[i]
		}
	}
	return nil
}

// assignOwners gives a cell's regions the owner of the walls round them, or a patch for each.
func (c *Cutter) assignOwners(cell *Cell) {
	dims, o := c.Lattice.Dims, &c.owners
	o.found = o.found[:0]
	for _, e := range cell.Elements[:1<<dims] {
		if e != whole(dims) && e.shares == nil {
			o.note(e.owner)
		}
		for i := range e.shares {
			o.note(e.shares[i].owner)
		}
	}
	for i := range cell.Regions {
		r := &cell.Regions[i]
		if len(o.found) == 1 {
			r.Owner = o.found[0]
		} else if r.parts != 0 {
			r.Patches = c.patchArena.Slice(len(o.found))
			for k, owner := range o.found {
				r.Patches[k] = Patch{owner, cell.areaOf(owner, r, dims)}
			}
		}
	}
	for k, owner := range o.found {
		if !owner.IsBody() {
			cell.HasWalls = true
		} else if len(o.found) > 1 {
			c.fitToOutline(cell, owner, k)
		}
	}
}

// areaOf estimates ∫ N n over one owner's walls round a region, from the links that end on them.
func (c *Cell) areaOf(owner *Owner, r *Region, dims int) (area [3]float32) {
	for number := range members(r.parts) {
		corner := number / mostParts
		e := c.Elements[corner]
		for face := range 2 * dims {
			for sample := range members(e.Parts[number%mostParts].ending(face) & e.linksOf(owner, face)) {
				area[face/2] += float32(float32(1-2*(face%2)) * linkWeights[dims-2][corner][face][sample])
			}
		}
	}
	return area
}

// linkWeights holds linkWeight in 2D and in 3D.
var linkWeights = func() (table [2][8][6][mostSamples]float32) {
	for dims := 2; dims <= 3; dims++ {
		for corner := range 1 << dims {
			for face := range 2 * dims {
				for sample := range sampleCount(dims) {
					table[dims-2][corner][face][sample] = linkWeight(sample, face, corner, dims)
				}
			}
		}
	}
	return table
}()

// linkWeight returns a corner's N at the middle of the link from a sample toward a face, times the cross-section that the link stands for.
func linkWeight(sample, face, corner, dims int) float32 {
	const last = samplesAlong - 1
	weight := float32(1)
	for axis := range dims {
		index := sample / strides[axis] % samplesAlong
		place := float32(index)
		switch {
		case axis == face/2:
			place += float32(face%2) - 0.5
		case index == 0 || index == last:
			weight /= 2 * last // This is the trapezoid rule.
		default:
			weight /= last
		}
		if corner>>axis&1 == 0 {
			place = last - place
		}
		weight *= place / last
	}
	return weight
}
