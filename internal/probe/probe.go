// Package probe finds the particles of a store that lie along a ray or in a box.
package probe

import (
	"math"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/particles"
)

// Vec is a point or direction.
type Vec = fmath.Vec

// Probe answers questions about one store while its rows stay as they are. It scans the store for
// the first few, and then builds a tree. The answers are the same either way.
type Probe struct {
	store *particles.Store
	scans int
	built bool
	tree  tree
}

const (
	// scansPerTree is about how many scans cost as much as building the tree.
	scansPerTree = 12
	// rayScans is what a ray counts for: a long one tests most rows exactly.
	rayScans = 4
	// leastForTree is the fewest rows that a tree is quicker for.
	leastForTree = 128
)

// Reset turns to a store, or forgets what it knew of the same one.
func (p *Probe) Reset(s *particles.Store) { p.store, p.scans, p.built = s, 0, false }

// indexed counts a question, and reports whether the tree is there to answer it.
func (p *Probe) indexed(scans int) bool {
	if p.store.Len() < leastForTree {
		return false
	}
	if !p.built {
		if p.scans += scans; p.scans > scansPerTree {
			p.tree.build(p.store)
			p.built = true
		}
	}
	return p.built
}

// Within appends every row whose centre is in a box, and perhaps some others, in no particular order.
func (p *Probe) Within(box fmath.Box, rows []int32) []int32 {
	if p.indexed(1) {
		return p.tree.gather(p.tree.depth-1, 0, &box, rows)
	}
	for row := range p.store.Pos.Within(box) {
		rows = append(rows, int32(row))
	}
	return rows
}

// Ray is a ball on its way from one point along an offset, and the first particle that it has met so far.
type Ray struct {
	From, Offset Vec
	Radius       float64
	Only         []bool // the materials that it sees; nil for all

	// Fraction is how far along the offset it gets. If a particle stops it, that is Row of Store.
	Fraction float64
	Store    *particles.Store
	Row      int
}

// Cast cuts a ray short at the first particle that it meets, unless it starts within that one.
func (p *Probe) Cast(r *Ray) {
	s := p.store
	if p.indexed(rayScans) {
		p.tree.cast(p.tree.depth-1, 0, r, s)
		return
	}
	end := r.From.AddScaled(r.Offset, r.Fraction)
	box := fmath.Box{Min: r.From.Min(end), Max: r.From.Max(end)}
	for row := range s.Pos.Within(box.Grow(r.reach() + float64(s.Widest))) {
		r.try(s, row)
	}
}

// reach is the ray's radius, with room for rounding.
func (r *Ray) reach() float64 {
	return r.Radius + float64(0x1p-20*(r.Radius+r.From.Abs().Sum()+r.Offset.Abs().Sum()))
}

// missed is a fraction past the end of any ray.
const missed = 2

// enters returns the fraction at which the ray comes within reach of a box, or missed.
func (r *Ray) enters(box *fmath.Box) float64 {
	enter, leave, reach := 0.0, r.Fraction, r.reach()
	slab := func(from, offset, lo, hi float64) {
		lo, hi = lo-reach-from, hi+reach-from
		switch {
		case offset > 0:
			enter, leave = max(enter, lo/offset), min(leave, hi/offset)
		case offset < 0:
			enter, leave = max(enter, hi/offset), min(leave, lo/offset)
		case lo > 0 || hi < 0:
			leave = -1
		}
	}
	slab(r.From.X, r.Offset.X, box.Min.X, box.Max.X)
	slab(r.From.Y, r.Offset.Y, box.Min.Y, box.Max.Y)
	slab(r.From.Z, r.Offset.Z, box.Min.Z, box.Max.Z)
	if enter > leave {
		return missed
	}
	return enter
}

// try works from the point of nearest approach, which does not cancel as the usual quadratic does.
func (r *Ray) try(s *particles.Store, row int) {
	toward, contact, square := s.Pos.At(row).Sub(r.From), r.Radius+float64(s.Radius[row]), r.Offset.Dot(r.Offset)
	nearest := toward.Dot(r.Offset) / square
	miss := toward.AddScaled(r.Offset, -nearest)
	room := float64(contact*contact) - miss.Dot(miss)
	if m := int(s.Material[row]); !(room > 0) || r.Only != nil && (m >= len(r.Only) || !r.Only[m]) {
		return
	}
	t := nearest - math.Sqrt(room/square)
	if t >= 0 && (t < r.Fraction || t == r.Fraction && (r.Store == nil || s.ID[row] < r.Store.ID[r.Row])) {
		r.Fraction, r.Store, r.Row = t, s, row
	}
}
