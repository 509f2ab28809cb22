package collide

import (
	"cmp"
	"math"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/kernel"
)

// Walls is everything that particles hit: the bounds and the colliders. It never changes during a step. Between steps, the
// world that owns it poses its kinematic colliders and edits it. Clones share one that has none, and then none of them edits it.
//
// Ask it through a View. Its own unexported queries see only what is fixed.
type Walls struct {
	Space Space
	// Safe is a box that no face of the bounds, and no plane across an axis, enters.
	// Busy is a box round every other piece. What stays in the one and out of the
	// other touches nothing.
	Safe, Busy fmath.Box

	layer                   // what it was built with, planes included
	added          []*layer // what edits have added since
	edited         int      // how many leaves edits have added or removed
	boundsPieces   int      // how many of the first pieces are faces of the bounds
	simplePieces   int      // about how many there are, counting those within compounds
	unbounded      []int32  // planes and periodic faces
	compounds      []*compound
	slanted        bool // some plane lies across no axis
	fixedBusy      fmath.Box
	movingBusy     fmath.Box    // round the kinematic colliders
	oneWayBusy     fmath.Box    // round at least the fixed one-way walls
	kinematics     []*Kinematic // in order of serial
	kinematicIndex kinematicIndex
	filters        materialSets
	ofMaterial     []*Walls // nil if every collider acts on every material
	sharers        atomic.Int32

	// The maps for sparks.
	mapOnce      sync.Once
	clearance    kernel.Clearance
	unmapped     fmath.Box // round the edits that they may not show
	stepsToRemap int
}

func (w *Walls) addBounds(surface Surface, skins *FaceSkins) {
	for axis, edge := range w.Space.Edges {
		if edge != Wall && edge != Wrap {
			continue
		}
		for side, at := range [...]float64{w.Space.Box.Min.Axis(axis), w.Space.Box.Max.Axis(axis)} {
			face := Piece{
				Key: uint64(2*axis + side), form: plane, restitution: surface.Restitution, friction: surface.Friction,
				a: Vec{}.WithAxis(axis, at), b: Vec{}.WithAxis(axis, float64(1-2*side)),
			}
			face.skin, face.size = skins[face.Key].Width, skins[face.Key].Size
			if edge == Wrap {
				face.form = periodic
				face.radius = w.Space.Period.Axis(axis)
			}
			w.pieces = append(w.pieces, face)
		}
	}
}

// exclude keeps a plane out of Safe, or else makes all of space Busy.
func (w *Walls) exclude(p *Piece) {
	for axis := range 3 {
		switch at := p.a.AddScaled(p.b, p.skin).Axis(axis); p.b {
		case Vec{}.WithAxis(axis, 1):
			w.Safe.Min = w.Safe.Min.WithAxis(axis, max(w.Safe.Min.Axis(axis), at))
			return
		case Vec{}.WithAxis(axis, -1):
			w.Safe.Max = w.Safe.Max.WithAxis(axis, min(w.Safe.Max.Axis(axis), at))
			return
		}
	}
	w.Busy = fmath.Everywhere()
	w.slanted = true
}

// IsClear reports whether box is certainly clear of every wall. It is quick, and errs toward false.
func (w *Walls) IsClear(box *fmath.Box) bool { return w.Safe.Encloses(box) && !w.Busy.Overlaps(box) }

// within calls visit for each wall whose gap to p is below reach, until it returns false.
// Faces that wrap are not walls, nor is a one-way wall that would let p through.
func (w *Walls) within(p Vec, reach float64, visit func(piece *Piece, gap float64, normal Vec) bool) {
	w.sidesWithin(p, reach, false, visit)
}

// sidesWithin is within, which may take both sides of one-way walls. Planes come first, and then the others in the order of their keys.
func (w *Walls) sidesWithin(p Vec, reach float64, bothSides bool, visitAny func(piece *Piece, gap float64, normal Vec) bool) {
	visitFront := func(piece *Piece, gap float64, normal Vec) bool {
		return !piece.stops(p, gap, normal) || visitAny(piece, gap, normal)
	}
	try := func(piece *Piece) bool {
		visit := visitAny
		if piece.traits != nil && !bothSides {
			visit = visitFront
		}
		if piece.form == mesh {
			return piece.partsWithin(piece.part, p, reach, visit)
		}
		gap, normal := piece.Gap(p)
		return gap >= reach || piece.form == periodic || visit(piece, gap, normal)
	}
	for _, i := range w.unbounded {
		if !try(&w.pieces[i]) {
			return
		}
	}
	var few [12]*Piece
	var many *[]*Piece
	count := 0
	box := fmath.Box{Min: p, Max: p}.Grow(math.Abs(reach))
	w.overlapping(&box, func(piece *Piece) bool {
		if count == len(few) {
			many = pieceLists.Get().(*[]*Piece)
			*many = append((*many)[:0], few[:]...)
		}
		if many != nil {
			*many = append(*many, piece)
		} else {
			few[count] = piece
		}
		count++
		return true
	})
	found := few[:min(count, len(few))]
	if many != nil {
		found = *many
	}
	if count > 1 {
		slices.SortFunc(found, func(a, b *Piece) int { return cmp.Compare(a.Key, b.Key) })
	}
	for _, piece := range found {
		if !try(piece) {
			break
		}
	}
	if many != nil {
		pieceLists.Put(many)
	}
}

// pieceLists holds room for the queries that find more pieces than fit on the stack.
var pieceLists = sync.Pool{New: func() any { return new([]*Piece) }}

// around calls try for each piece that may be within reach of p, until it returns false.
func (w *Walls) around(p Vec, reach float64, try func(piece *Piece) bool) {
	for _, i := range w.unbounded {
		if !try(&w.pieces[i]) {
			return
		}
	}
	box := fmath.Box{Min: p, Max: p}.Grow(math.Abs(reach))
	w.overlapping(&box, try)
}

// near reports whether any wall is within reach of p.
func (w *Walls) near(p Vec, reach float64) (near bool) {
	w.around(p, reach, func(piece *Piece) bool {
		if piece.form == mesh {
			near = piece.meshReaches(p, reach)
		} else if piece.form != periodic {
			gap, _ := piece.Gap(p)
			near = !(gap >= reach)
		}
		return !near
	})
	return near
}

// blocked reports whether a particle at p would overlap a collider, or lie inside a solid one.
func (w *Walls) blocked(p Vec, radius float64) (blocked bool) {
	w.within(p, radius, func(piece *Piece, gap float64, _ Vec) bool {
		// Touching is allowed, however the lengths were rounded.
		blocked = piece.Collider != 0 && gap+piece.skin < float64(radius*(1-0x1p-20))-roundingBound(p, Vec{})
		return !blocked
	})
	return blocked || w.solidAt(p) != nil
}

// solidAt returns the first solid with bounds that p is inside, not merely on; or nil.
func (w *Walls) solidAt(p Vec) *Shape {
	var first *solid
	for l := range w.layers() {
		l.solidTree.overlapping(0, &fmath.Box{Min: p, Max: p}, func(i int32) bool {
			if s := &l.solids[i]; !s.oneWay && (first == nil || s.compare(first.colliderKey) < 0) && s.shape.Buries(p) {
				first = s
			}
			return true
		})
	}
	if first == nil {
		return nil
	}
	return first.shape
}

// buries reports whether p, which is inside s, is more than a small margin from its surface.
func (s *Shape) buries(p Vec, margin float64) bool {
	if s.Kind == Grid {
		return s.TileMap.buries(p, margin)
	}
	depth, _ := s.depth(p)
	return depth > margin
}

// depth returns how far p, which is inside s, is from its surface, and the way out.
func (s *Shape) depth(p Vec) (depth float64, out Vec) {
	if s.Kind == Grid {
		return s.TileMap.depth(p)
	}
	if s.Kind == Plane {
		return s.Center.Sub(p).Dot(s.Axes[0]), s.Axes[0]
	}
	if s.Kind != Polygon {
		var one [1]Piece
		distance, normal := appendPieces(one[:0], s, 0)[0].distance(p)
		return -distance, normal
	}
	depth = Never
	edge := Piece{b: s.Points[len(s.Points)-1]}
	for _, corner := range s.Points {
		edge.a, edge.b = edge.b, corner
		if distance, normal := edge.distance(p); distance < depth {
			depth = distance
			out = normal.Neg()
		}
	}
	return depth, out
}

// Contact is where a path first meets a wall.
type Contact struct {
	Time  float64 // Never if it meets none
	Piece *Piece
}

// precedes reports whether a contact with a bounded piece is to be taken before another. Of two at once, a plane's or the lower key's is.
func (c Contact) precedes(other Contact) bool {
	return c.Time < other.Time || c.Time == other.Time && other.Piece != nil && other.Piece.form < plane && c.Piece.Key < other.Piece.Key
}

// sweep returns the first wall that a particle on path meets within horizon seconds.
func (w *Walls) sweep(path *Path, radius, horizon float64) Contact {
	first := Contact{Time: Never}
	for _, i := range w.unbounded {
		piece := &w.pieces[i]
		gap := path.P.Sub(piece.a).Dot(piece.b)
		if piece.form == plane {
			gap -= radius + piece.skin
		}
		t := closing(max(gap, 0), piece.b.Dot(path.V), piece.b.Dot(path.A))
		if piece.IsOneWay() {
			t = piece.meet(path, radius, horizon).Time
		}
		if t < first.Time && t <= horizon {
			first = Contact{t, piece}
		}
	}
	if w.bounded == nil && len(w.added) == 0 {
		return first
	}
	return w.sweepBounded(path, radius, horizon, first, nil)
}

// sweepBounded returns the first contact with a bounded piece, if that comes before another contact, or else that one.
func (w *Walls) sweepBounded(path *Path, radius, horizon float64, other Contact, skipped []uint64) Contact {
	q := sweepQuery{radius: radius, horizon: horizon, skipped: skipped, first: other}
	q.way.follow(path, radius, min(horizon, other.Time))
	w.pieceTree.sweep(path, &q)
	for _, l := range w.added {
		l.sweep(path, &q)
	}
	return q.first
}
