package collide

import (
	"cmp"
	"math"
	"slices"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/pose"
)

// A Solid is one copy of a solid collider, where it stands as the step begins.
type Solid struct {
	Serial uint64
	Shape  *Shape
	Pose   pose.Pose
	Only   []bool // The materials that it acts on; nil for all.

	bounds fmath.Box
}

// An Ejector finds free places for particles that solids have buried. A particle's way there may lead through the
// new solids, but through no other wall, nor through a part of a new solid that a former one filled as well.
//
// It casts a fan of rays from the particle, and takes the nearest free place on any. If walls stop them all,
// it goes on from points along them, as a probabilistic roadmap does (Kavraki and others 1996).
type Ejector struct {
	added, former []Solid
	extent        fmath.Box // Round those of the new solids that have bounds.
	fan           []Vec
	searches      []search // The latest that went beyond their first fan.

	// These are for the particle in hand.
	walls        View
	material     uint16
	start        Vec
	radius       float64
	gathered     fmath.Box // The lists below have all that reaches into it.
	nearAdded    []*Solid
	nearFormer   []*Solid
	skipped      []uint64
	inNew, inOld []Span
	frontier     []roadmapPoint
}

// NewEjector returns an ejector for some new solids, and some that were there until now.
func NewEjector(dims int, added, former []Solid) *Ejector {
	e := &Ejector{added: added, former: former, extent: fmath.EmptyBox(), fan: fanOf(dims)}
	for _, solids := range [...][]Solid{added, former} {
		for i := range solids {
			s := &solids[i]
			s.bounds = s.Pose.Around(s.Shape.Bounds())
		}
	}
	for i := range added {
		if added[i].Shape.Kind != Plane {
			e.extent = e.extent.Union(added[i].bounds)
		}
	}
	return e
}

// fanOf returns the axes' directions, and others spread evenly by the golden angle, none of which runs through a grid's corners.
func fanOf(dims int) (fan []Vec) {
	const goldenAngle = 2.399963229728653
	for axis := range dims {
		fan = append(fan, Vec{}.WithAxis(axis, 1), Vec{}.WithAxis(axis, -1))
	}
	count := 34 * (dims - 1)
	for i := range count {
		z := float64(float64(dims-2) * (1 - float64(2*i+1)/float64(count)))
		sin, cos := fmath.SinCos(float64(goldenAngle * float64(i+1)))
		fan = append(fan, Vec{X: cos, Y: sin}.Scale(math.Sqrt(1-float64(z*z))).WithAxis(2, z))
	}
	return fan
}

// seamAt returns the width below which a gap near p is only a seam between solids that touch.
func seamAt(p Vec) float64 { return float64(16 * roundingBound(p, Vec{})) }

// MayBury reports whether a particle may be inside a solid, or wedged. It is quick, and errs toward true.
func (v View) MayBury(p Vec, radius float64) bool {
	return v.Blocked(p, 0) || v.Near(p, float64(radius/2)+seamAt(p), 0)
}

// InSeam reports whether p lies between two colliders that touch face to face.
func (v View) InSeam(p Vec) (found bool) {
	var first Vec
	v.Within(p, seamAt(p), func(_ *Piece, _ float64, normal Vec) bool {
		found = first.Dot(normal) < Opposed
		first = cmp.Or(first, normal)
		return !found
	})
	return found
}

// Eject returns a free place for a particle, which is p itself unless a new solid buries it. It returns false if there is none.
func (e *Ejector) Eject(walls View, material uint16, p Vec, radius float64) (Vec, bool) {
	e.walls = walls
	e.material = material
	e.start = p
	e.radius = radius
	e.gather(fmath.Box{Min: p, Max: p}.Grow(radius + seamAt(p)))
	depth, out, buried := e.burial()
	if !buried {
		return p, true
	}
	// A ray is first cast this far, and then ever farther.
	stride := float64(2*(depth+radius)) + float64(16*seamAt(p)) + float64(0x1p-20*e.span()) + 1/fmath.Limit
	farthest := e.span() + float64(16*stride)
	straight := e.castRay(p, out, stride, farthest)
	if straight.found && straight.length <= depth+float64(stride*0x1p-10) {
		return straight.exit, true // No place can be nearer.
	}
	e.frontier = e.frontier[:0]
	if best := e.castFan(p, stride, farthest, straight); best.found {
		return best.exit, true
	}
	return e.searchRoadmap(stride, farthest)
}

// span returns a length that takes any ray out of the new solids that have bounds.
func (e *Ejector) span() float64 {
	if e.extent.Min.X > e.extent.Max.X {
		return 0
	}
	return e.extent.Size().Len()
}

// gather lists the solids that the particle meets in a box. It leaves out any former one that it was in already.
func (e *Ejector) gather(box fmath.Box) {
	e.gathered = box
	meets := func(s *Solid) bool {
		return (s.Only == nil || int(e.material) < len(s.Only) && s.Only[e.material]) && s.bounds.Overlaps(&box)
	}
	e.nearAdded = e.nearAdded[:0]
	e.nearFormer = e.nearFormer[:0]
	e.skipped = e.skipped[:0]
	for i := range e.added {
		if s := &e.added[i]; meets(s) {
			e.nearAdded = append(e.nearAdded, s)
			e.skipped = append(e.skipped, s.Serial)
		}
	}
	e.skipped = slices.Compact(e.skipped)
	for i := range e.former {
		if s := &e.former[i]; meets(s) && !s.Shape.Buries(s.Pose.Undo(e.start)) {
			e.nearFormer = append(e.nearFormer, s)
		}
	}
}

// burial reports whether the particle is in a new solid, in a seam, or wedged against one. If so, it returns the depth
// and the way out of the solid that it is deepest in.
func (e *Ejector) burial() (depth float64, out Vec, buried bool) {
	out = e.fan[0]
	overlaps := false
	// One that lay on a solid before that was replaced is no worse off, however narrow its corner.
	onSurface := func(s *Solid) bool { return s.Shape.surfaceNear(s.Pose.Undo(e.start), seamAt(e.start)) }
	lay := slices.ContainsFunc(e.nearFormer, onSurface)
	for _, s := range e.nearAdded {
		local := s.Pose.Undo(e.start)
		if !s.Shape.Contains(local) {
			buried = buried || !lay && onSurface(s)
			overlaps = overlaps || s.Shape.surfaceNear(local, e.radius/2)
			continue
		}
		buried = true
		if own, way := s.Shape.depth(local); own > depth {
			depth = own
			out = s.Pose.Turn(way)
		}
	}
	if overlaps && !buried {
		_, fits := e.walls.Depenetrate(e.start, e.radius)
		buried = !fits
	}
	return depth, out, buried
}

// A ray is what lies along one direction.
type ray struct {
	length  float64 // To the free place, to the wall that blocks it, or else as far as it was cast.
	exit    Vec
	found   bool
	blocked bool
}

// castFan returns the ray from p with the nearest free place, if that is nearer than the best so far.
// It adds points along the others to the frontier.
func (e *Ejector) castFan(p Vec, stride, farthest float64, best ray) ray {
	for _, way := range e.fan {
		if best.found {
			farthest = best.length
		}
		switch r := e.castRay(p, way, stride, farthest); {
		case r.found:
			best = r
		case r.length > 0:
			for _, part := range [...]float64{0.5, 0.95} {
				e.frontier = append(e.frontier, roadmapPoint{p.AddScaled(way, part*r.length), Never})
			}
		}
	}
	return best
}

// castRay looks ever farther along a direction, so that its cost follows the distance to what it finds.
func (e *Ejector) castRay(p, way Vec, stride, farthest float64) ray {
	for reach := min(stride, farthest); ; reach = min(2*reach, farthest) {
		if r := e.look(p, way, reach); r.found || r.blocked || reach >= farthest {
			return r
		}
	}
}

// look finds the first free place on a segment from p.
func (e *Ejector) look(p, way Vec, reach float64) ray {
	r := e.trace(p, way, reach)
	e.inNew = append(e.inNew, Span{r.length, r.length})
	from := 0.0
	for _, inside := range e.inNew {
		margin := float64(4*seamAt(p.AddScaled(way, from))) + float64(0x1p-30*reach)
		if gap := min(inside.From, r.length) - from; gap > 2*margin {
			if exit, fits := e.settle(p.AddScaled(way, from+min(e.radius+margin, gap/2))); fits {
				return ray{length: from, exit: exit, found: true}
			}
		}
		from = max(from, inside.To)
	}
	return r
}

// trace finds how much of a segment from p is open to the particle, and lists the stretches that lie in new solids.
func (e *Ejector) trace(p, way Vec, reach float64) ray {
	end := p.AddScaled(way, reach)
	if box := (fmath.Box{Min: p.Min(end), Max: p.Max(end)}).Grow(e.radius); !e.gathered.Encloses(&box) {
		e.gather(e.gathered.Union(box.Grow(reach)))
	}
	r := ray{length: reach}
	// The inner half of a ball must pass, as in the contact solver.
	if wall, _ := e.walls.Cast(p, end.Sub(p), e.radius/2, e.skipped); wall.Piece != nil {
		r = ray{length: float64(wall.Time * reach), blocked: true}
	}
	e.inNew = appendStretches(e.inNew[:0], e.nearAdded, p, way, r.length)
	e.inOld = appendStretches(e.inOld[:0], e.nearFormer, p, way, r.length)
	for _, old := range e.inOld {
		for _, inside := range e.inNew {
			if from := max(old.From, inside.From); from < r.length && min(old.To, inside.To)-from > seamAt(p) {
				r = ray{length: from, blocked: true}
			}
		}
	}
	return r
}

// appendStretches appends the distances along a segment between which it is inside some solids, in order of their starts.
func appendStretches(stretches []Span, solids []*Solid, p, way Vec, length float64) []Span {
	for _, s := range solids {
		first := len(stretches)
		stretches = s.Shape.appendSpans(stretches, s.Pose.Undo(p), s.Pose.Undo(p.AddScaled(way, length)))
		stretches = stretches[:first+len(joined(stretches[first:]))]
	}
	for i, part := range stretches {
		stretches[i] = Span{float64(part.From * length), float64(part.To * length)}
	}
	slices.SortFunc(stretches, func(a, b Span) int { return cmp.Compare(a.From, b.From) })
	return stretches
}

// settle moves a centre that is outside the solids clear of every wall, and reports whether the particle fits there.
func (e *Ejector) settle(p Vec) (Vec, bool) {
	p = e.walls.Space.Wrapped(p)
	if !e.walls.Space.Holds(p) || !p.InRange() {
		return p, false
	}
	p, fits := e.walls.Depenetrate(p, e.radius)
	p = e.walls.RoundPosition(p, p, e.radius)
	return p, fits && !e.walls.Blocked(p, e.radius/2)
}
