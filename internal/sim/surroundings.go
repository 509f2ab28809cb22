package sim

import (
	"cmp"
	"math"
	"slices"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/motion"
)

// A Touch is a wall or a ball that a particle touches.
type Touch struct {
	Collider      uint64   // A serial, or 0 for the bounds or a ball.
	Ball          Location // Its Store is nil for a wall.
	Point, Normal fmath.Vec
	gap           float64
}

const (
	// touchShare of its radius is how far a particle may be from what it touches. A resting one hovers or sinks by less.
	touchShare = 0.02
	// sameFace is the cosine above which two pieces of a collider are one face. Within touchShare, the end of the next piece leans by 11°.
	sameFace = 0.97
)

// Touches returns the walls that a particle touches, and then the balls in order of id, until the next call.
func (w *World) Touches(at Location) []Touch {
	q := &w.queries
	q.touches = q.touches[:0]
	self := at.Store.Row(at.Row)
	reach := float64((1+touchShare)*self.Radius) + float64(0x1p-20*self.Pos.Abs().Sum())
	w.walls().At(self.Material, 0).Within(self.Pos, reach, func(wall *collide.Piece, gap float64, normal fmath.Vec) bool {
		touch := Touch{Collider: wall.Collider, Point: self.Pos.AddScaled(normal, -gap), Normal: normal, gap: gap}
		i := slices.IndexFunc(q.touches, func(t Touch) bool { return t.Collider == wall.Collider && t.Normal.Dot(normal) > sameFace })
		if i < 0 {
			q.touches = append(q.touches, touch)
		} else if gap < q.touches[i].gap {
			q.touches[i] = touch
		}
		return true
	})
	walls := len(q.touches)
	filter := w.Filter()
	for i, s := range w.Stores {
		if s.Flags == nil || s.Len() == 0 { // Only balls have flags.
			continue
		}
		w.visitNear(i, self.Pos, reach+float64(s.Widest), func(row int, offset fmath.Vec) {
			normal, distance := offset.Neg().Unit()
			radius := float64(s.Radius[row])
			if s.ID[row] != self.ID && distance <= reach+radius && filter.Collides(self.Material, s.Material[row]) {
				q.touches = append(q.touches, Touch{Ball: Location{s, row}, Point: self.Pos.AddScaled(normal, radius-distance), Normal: normal})
			}
		})
	}
	slices.SortFunc(q.touches[walls:], func(a, b Touch) int { return cmp.Compare(a.Ball.Store.ID[a.Ball.Row], b.Ball.Store.ID[b.Ball.Row]) })
	return q.touches
}

// visitNear calls visit for the rows of one of the stores that are within reach of p on each axis, with their offsets from it.
func (w *World) visitNear(store int, p fmath.Vec, reach float64, visit func(row int, offset fmath.Vec)) {
	q, space := &w.queries, w.Config.Space
	search := func(center fmath.Vec) {
		q.rows = w.probe(store).Within(fmath.Box{Min: center, Max: center}.Grow(reach), q.rows[:0])
		for _, row := range q.rows {
			visit(int(row), w.Stores[store].Pos.At(int(row)).Sub(center))
		}
	}
	for shift := range space.ImagesOf(fmath.Box{Min: p, Max: p}.Grow(reach)) {
		search(p.Add(shift))
	}
}

// dropGap is the widest gap within a liquid, between the centres of drops or from one to a ball, in their radii.
const dropGap = 3

// Depth returns how far the lowest point of a particle is below the surface of the liquid that it is in, and the liquid
// that is nearest to its centre; or 0 and nil. Up is a unit vector.
//
// It climbs the column of drops over the particle, and a little wider than it, until there is a gap or a wall.
func (w *World) Depth(at Location, up fmath.Vec) (depth float64, liquid *Material) {
	self := at.Store.Row(at.Row)
	walls, filter := w.walls(), w.Filter()
	size := w.tables.widestDrop
	gap := float64(dropGap * size)
	width := self.Radius + gap
	inSight := func(material uint16, from, offset fmath.Vec) bool {
		wall, _ := walls.Of(material).Cast(from, offset, 0, nil)
		return wall.Piece == nil
	}

	// top is the height of the highest drop so far, over the particle's centre.
	top, surface, nearest := math.Inf(-1), math.Inf(-1), math.Inf(1)
	for level := 0.0; size > 0; level = top {
		before := top
		center := self.Pos.AddScaled(up, level)
		for i, s := range w.Stores {
			if s == w.Stuck || !w.mayHold(s, func(m uint16) bool { return w.Materials[m].Kind == Liquid }) {
				continue
			}
			w.visitNear(i, center, width, func(row int, offset fmath.Vec) {
				material, distance := s.Material[row], offset.Len()
				height := level + offset.Dot(up)
				isNearer := before == math.Inf(-1) && distance < nearest
				if distance > width || height <= top && !isNearer || s.ID[row] == self.ID ||
					!filter.Collides(self.Material, material) || !inSight(material, center, offset) {
					return
				}
				if height > top {
					top, surface = height, height+float64(s.Radius[row])
				}
				if isNearer {
					nearest, liquid = distance, &w.Materials[material]
				}
			})
		}
		const leastClimb = 0.5 // in radii, which bounds the work
		climbs := top > max(before, level)+float64(leastClimb*size) && w.Config.Space.Box.Contains(self.Pos.AddScaled(up, top))
		if !climbs || !inSight(liquid.Index, center, up.Scale(top-level)) {
			break
		}
	}
	if depth = surface + self.Radius; depth > 0 {
		return depth, liquid
	}
	return 0, nil
}

// SolidTo returns those of some materials whose particles stop one of m: the balls that it collides with, unless it is a spark or a boid.
func (w *World) SolidTo(m *Material, among motion.MaterialSet) motion.MaterialSet {
	set := w.queries.solid[:0]
	filter := w.Filter()
	for i := range w.Materials {
		other := &w.Materials[i]
		collides := other.Kind == Ball && !other.Sensor && !m.Sensor && !m.isBallistic() && filter.Collides(m.Index, other.Index)
		set = append(set, collides && among.Has(other.Index))
	}
	w.queries.solid = set
	return set
}
