package rigid

import (
	"cmp"
	"math"
	"slices"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/convex"
	"github.com/mote-engine/mote/internal/particles"
)

// A movingWall is a collider that moves, as the second body of its contacts.
type movingWall struct {
	SolverBody
	piece *collide.Piece // Any of its pieces.
}

func (m *movingWall) follow(now, seconds float64) {
	rates := m.piece.MeanRates(now, seconds)
	m.P, m.V, m.Spin = rates.Pivot, rates.Velocity, rates.Spin
}

func (w *island) bodyOf(piece *collide.Piece) *SolverBody {
	if !piece.Moves() {
		return &w.ground
	}
	for _, wall := range w.movingWalls {
		if wall.piece.MovesWith(piece) {
			return &wall.SolverBody
		}
	}
	added := particles.Grow(&w.movingWalls)
	if *added == nil {
		*added = new(movingWall)
	}
	**added = movingWall{piece: piece}
	(*added).follow(w.now(), w.h)
	return &(*added).SolverBody
}

// findWallContacts lists those of the stale bodies anew, and keeps the others.
func (w *island) findWallContacts() {
	w.scratch.walls = append(w.scratch.walls[:0], w.walls...)
	old := w.scratch.walls
	w.walls = w.walls[:0]
	for _, b := range w.bodies {
		count := 0
		for count < len(old) && old[count].a == b {
			count++
		}
		own := old[:count]
		old = old[count:]
		if !b.stale {
			w.walls = append(w.walls, own...)
			continue
		}
		cached := b.cached
		if cached == nil {
			cached = w.scratch.cached[:0]
			for i := range own {
				cached = own[i].appendCached(cached, w.perSecond)
			}
			w.scratch.cached = cached
		}
		b.place()
		for part := range b.hulls {
			w.findPartWalls(b, part, cached)
		}
	}
}

// findPartWalls lists the contacts of one part. Moving walls come first, so that fixed ones have the last word on a body that is crushed.
func (w *island) findPartWalls(b *SolverBody, part int, cached []Cached) {
	hull := &b.hulls[part]
	box := hull.Bounds().Grow(b.allowance)
	features := w.in.Walls.AppendFeatures(w.scratch.features[:0], &box, w.now(), b.allowance, hull)
	w.scratch.features = features
	slices.SortFunc(features, func(x, y collide.Feature) int {
		return cmp.Or(cmp.Compare(rank(y.Piece), rank(x.Piece)), cmp.Compare(x.Piece.Key, y.Piece.Key), cmp.Compare(x.Facet, y.Facet))
	})
	for i := range features {
		f := &features[i]
		at := f.Piece.PoseAt(w.now())
		key := Key{Other: f.Piece.Key, Wall: true, Part: int32(part), OtherPart: int32(f.Facet)}
		if f.Piece.Encloses(at.Undo(hull.Center())) {
			w.findCornerContacts(b, f, key, cached)
			continue
		}
		var m convex.Manifold
		wall := w.hullOf(f)
		tolerance := float64(toleranceShare * b.Body.Shape.Size)
		m.Collide(hull, wall, b.allowance, tolerance)
		if normal, found := w.normalAtSeam(&m, b, hull, i); found {
			m.Clip(hull, w.hullOf(f), normal, b.allowance, tolerance)
		}
		w.addWallContact(b, f.Piece, key, &m, cached)
	}
}

func rank(piece *collide.Piece) int {
	if piece.Moves() {
		return 1
	}
	return 0
}

// hullOf returns a convex feature as it stands, until the next call.
func (w *island) hullOf(f *collide.Feature) *convex.Hull {
	hull := &w.scratch.hull
	if f.Solid != nil {
		hull.SetSolid(f.Solid)
	} else {
		hull.SetCorners(w.dims, 0, f.Corners[:f.Count]...)
	}
	if f.Piece.Moves() {
		at := f.Piece.PoseAt(w.now())
		hull.Place(hull, &at)
	}
	return hull
}

// findCornerContacts is for a plane, or the inside of a hollow. Each corner has a normal of its own there, unless the wall is flat.
func (w *island) findCornerContacts(b *SolverBody, f *collide.Feature, key Key, cached []Cached) {
	hull := &b.hulls[key.Part]
	at := f.Piece.PoseAt(w.now())
	var m convex.Manifold
	points := w.scratch.points[:0]
	for i, corner := range hull.Corners {
		distance, normal := f.Piece.Clearance(at.Undo(corner))
		m.Normal = at.Turn(normal)
		if distance-hull.Radius < b.allowance {
			points = append(points, convex.Point{P: corner.AddScaled(m.Normal, -distance), Gap: distance - hull.Radius})
		}
		if f.Solid != nil || i == len(hull.Corners)-1 {
			key.OtherPart = int32(i)
			m.Keep(points, toleranceShare*b.Body.Shape.Size)
			w.addWallContact(b, f.Piece, key, &m, cached)
			points = points[:0]
		}
	}
	w.scratch.points = points
}

// normalAtSeam looks for a ghost collision: one with the edge of a feature, where another feature carries the surface on.
// A box that slides over tiles would catch on it. Going out along a true normal leaves all walls behind at full speed, and
// going along a ghost's does not. It returns the normal that the feature has as seen from above the other.
func (w *island) normalAtSeam(m *convex.Manifold, b *SolverBody, hull *convex.Hull, own int) (normal Vec, found bool) {
	const seamShare, probeShare, slack = 2e-3, 0.1, 1e-5
	features := w.scratch.features
	if solid := features[own].Solid; m.Count == 0 || len(features) == 1 || solid != nil && solid.Kind != collide.Box {
		return normal, false
	}
	seam, reach := float64(seamShare*b.Body.Shape.Size), float64(probeShare*b.Body.Shape.Size)
	_, middle := m.Deepest(seam)
	probe := middle.AddScaled(m.Normal, reach)
	nearest := float64(reach * (1 - slack))
	for i := range features {
		f := &features[i]
		if i == own || !f.Piece.MovesWith(features[own].Piece) || f.Piece.IsOneWay() && !features[own].Piece.IsOneWay() {
			continue
		}
		if at := f.Piece.PoseAt(w.now()); !f.MayHold(at.Undo(middle), seam) || f.Piece.Encloses(at.Undo(hull.Center())) {
			continue
		}
		other := w.hullOf(f)
		if gap, _ := other.Distance(middle); gap > seam {
			continue
		}
		if distance, outward := other.Distance(probe); distance < nearest {
			nearest, normal, found = distance, outward, true
		}
	}
	if !found {
		return normal, false
	}
	// A thin wall has two sides.
	facing := func(normal Vec) Vec { return normal.Scale(math.Copysign(1, normal.Dot(hull.Center().Sub(middle)))) }
	_, normal = w.hullOf(&features[own]).Distance(middle.AddScaled(facing(normal), reach))
	return facing(normal), true
}

// passingShare of its size is the overlap past which a body is on its way through a one-way wall, unless it stood on that before.
const passingShare = 0.05

func (w *island) addWallContact(b *SolverBody, piece *collide.Piece, key Key, m *convex.Manifold, cached []Cached) {
	if m.Count == 0 || !piece.Opposes(m.Normal, w.now()) {
		return
	}
	gap, _ := m.Deepest(0)
	gap -= float64(b.V.Dot(m.Normal) * w.leadSeconds)
	stood := func() bool { return slices.ContainsFunc(cached, func(old Cached) bool { return old.Key == key }) }
	if piece.IsOneWay() && gap < -passingShare*b.Body.Shape.Size && !stood() {
		return
	}
	own := b.Body.Surface
	c := particles.Grow(&w.walls)
	c.begin(b, w.bodyOf(piece), key, collide.Surface{Restitution: piece.Restitution(own.Restitution), Friction: piece.Friction(own.Friction)})
	c.piece = piece
	c.deepest = max(coreShare*b.Body.Shape.widths[key.Part], leastCoreShare*c.size)
	if gap < -buriedCores*c.deepest || piece.IsOneWay() && gap < -c.deepest && !stood() {
		c.deepest = math.Inf(1)
	}
	c.belt = piece.BeltVelocity(m.Normal, w.now())
	w.setPoints(c, m, c.b.P, cached)
}

// logWallLoads gives the colliders that measure force the impulses of a substep.
func (w *island) logWallLoads() {
	for i := range w.walls {
		c := &w.walls[i]
		for k := 0; k < c.count && c.piece.MeasuresForce(); k++ {
			p := &c.points[k]
			w.logImpulse(c, p, p.friction.AddScaled(c.normal, p.impulse))
		}
	}
}

// logImpulse logs the reaction to an impulse on a body.
func (w *island) logImpulse(c *contact, p *point, impulse Vec) {
	if c.piece != nil {
		c.piece.LogImpulse(&w.log, impulse, -1, c.a.P.Add(p.armA), w.now())
	}
}
