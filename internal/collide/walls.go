package collide

import (
	"math"
	"slices"
	"sync"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/kernel"
)

// Walls is everything that particles hit: the bounds and the colliders. It never changes
// during a step; without movers it never does, and copies of a world share it.
//
// Ask it through a View. Its own unexported queries see only what is fixed.
type Walls struct {
	Space Space
	// Safe is a box that no face of the bounds, and no plane across an axis, enters.
	// Busy is a box round every other piece. What stays in the one and out of the
	// other touches nothing.
	Safe, Busy fmath.Box

	pieces       []Piece
	boundsPieces int     // how many of the first pieces are faces of the bounds
	unbounded    []int32 // planes and portals
	bounded      tree    // all other pieces
	directory    directory
	solids       []*Shape
	solidTree    tree // those that have bounds
	slanted      bool // some plane lies across no axis
	fixedBusy    fmath.Box
	movingBusy   fmath.Box // round the movers
	mapOnce      sync.Once
	boxGrid      *kernel.BoxGrid
	clearance    kernel.Clearance
	kinematics   []*Kinematic
	ofMaterial   []*Walls // nil if every collider acts on every material
}

// index indexes fixed colliders in space, whatever materials they act on.
func index(space *Space, bounds Surface, colliders []Collider) *Walls {
	w := &Walls{Space: *space, Safe: space.Box, Busy: fmath.EmptyBox(), movingBusy: fmath.EmptyBox()}
	w.addBounds(bounds)
	w.boundsPieces = len(w.pieces)
	var solids []node
	count := 0 // about
	for i := range colliders {
		count += max(len(colliders[i].Shape.Points), 1)
	}
	w.pieces = slices.Grow(w.pieces, count)
	leaves := make([]node, 0, count)
	for i := range colliders {
		w.pieces = colliders[i].split(w.pieces)
		if s := colliders[i].Shape; s.Solid() && s.Kind != Plane {
			solids = append(solids, node{box: s.Bounds(), item: int32(len(w.solids))})
			w.solids = append(w.solids, s)
		}
	}
	for i := range w.pieces {
		if p := &w.pieces[i]; p.form >= plane {
			w.unbounded = append(w.unbounded, int32(i))
		} else {
			leaves = append(leaves, node{box: p.bounds(), item: int32(i)})
		}
	}
	w.bounded, w.solidTree = newTree(leaves), newTree(solids)
	w.directory = newDirectory(space.Dims, w.bounded, w.pieces)
	if len(colliders) > 1 || len(w.unbounded) > 0 {
		w.joinSkins()
	}
	if w.bounded != nil {
		w.Busy = w.bounded[0].box
	}
	for _, i := range w.unbounded {
		w.exclude(&w.pieces[i])
	}
	w.fixedBusy = w.Busy
	return w
}

func (w *Walls) addBounds(surface Surface) {
	for axis, edge := range w.Space.Edges {
		if edge != Wall && edge != Wrap {
			continue
		}
		for side, at := range [...]float64{w.Space.Box.Min.Axis(axis), w.Space.Box.Max.Axis(axis)} {
			face := Piece{
				Key: uint64(2*axis + side), form: plane, restitution: surface.Restitution, friction: surface.Friction,
				a: Vec{}.WithAxis(axis, at), b: Vec{}.WithAxis(axis, float64(1-2*side)),
			}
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
// Faces that wrap are not walls.
func (w *Walls) within(p Vec, reach float64, visit func(piece *Piece, gap float64, normal Vec) bool) {
	try := func(i int32) bool {
		piece := &w.pieces[i]
		if piece.form == mesh {
			return piece.partsWithin(piece.part, p, reach, visit)
		}
		gap, normal := piece.Gap(p)
		return gap >= reach || piece.form == periodic || visit(piece, gap, normal)
	}
	w.around(p, reach, try)
}

// around calls try for each piece that may be within reach of p, until it returns false.
func (w *Walls) around(p Vec, reach float64, try func(item int32) bool) {
	for _, i := range w.unbounded {
		if !try(i) {
			return
		}
	}
	box := fmath.Box{Min: p, Max: p}.Grow(math.Abs(reach))
	w.overlapping(&box, try)
}

// near reports whether any wall is within reach of p.
func (w *Walls) near(p Vec, reach float64) (near bool) {
	w.around(p, reach, func(i int32) bool {
		if piece := &w.pieces[i]; piece.form == mesh {
			near = piece.meshReaches(p, reach)
		} else {
			gap, _ := piece.Gap(p)
			near = !(gap >= reach) && piece.form != periodic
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

// solidAt returns a solid with bounds that p is inside, not merely on; or nil.
func (w *Walls) solidAt(p Vec) (solid *Shape) {
	w.solidTree.overlapping(0, &fmath.Box{Min: p, Max: p}, func(i int32) bool {
		if w.solids[i].Contains(p) && w.solids[i].buries(p, roundingBound(p, Vec{})) {
			solid = w.solids[i]
		}
		return solid == nil
	})
	return solid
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
	if s.Kind != Polygon {
		piece := Piece{form: solidSphere, a: s.Center, radius: s.Radius, shape: s}
		switch s.Kind {
		case Box:
			piece.form = solidBox
		case Cylinder:
			piece.form = solidCylinder
		}
		distance, normal := piece.distance(p)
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

// sweep returns the first wall that a particle on path meets within horizon seconds.
func (w *Walls) sweep(path *Path, radius, horizon float64) Contact {
	first := Contact{Time: Never}
	for _, i := range w.unbounded {
		piece := &w.pieces[i]
		gap := path.P.Sub(piece.a).Dot(piece.b)
		if piece.form == plane {
			gap -= radius + piece.skin
		}
		if t := closing(max(gap, 0), piece.b.Dot(path.V), piece.b.Dot(path.A)); t < first.Time && t <= horizon {
			first = Contact{t, piece}
		}
	}
	if w.bounded == nil {
		return first
	}
	var way corridor
	var found branches
	way.follow(path, radius, min(horizon, first.Time))
	for _, under := range w.branchesIn(&way.box, &found) {
		for i, end := under, w.bounded[under].skip; i < end; {
			n := &w.bounded[i]
			if !way.crosses(&n.box) {
				i = n.skip
				continue
			}
			i++
			if n.item < 0 {
				continue
			}
			if contact := w.pieces[n.item].meet(path, radius, horizon); contact.Time < first.Time {
				first = contact
				way.follow(path, radius, contact.Time)
			}
		}
	}
	return first
}
