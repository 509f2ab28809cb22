package liquid

import (
	"math"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/liquid/cutcell"
	"github.com/mote-engine/mote/internal/particles"
)

// A drop is swept against each body that cuts cells, in the body's own frame. So it crosses none, however thin
// or fast that is. The body's path is only predicted, and a last sweep makes up for where its own solver has taken it.

// travel returns how far any point of a body went in its last move, at most.
func (b *body) travel() float64 {
	return b.solid.Center.Sub(b.before.Center).Len() + float64(b.Radius*min(b.turned.Len(), 2))
}

// mostTurn is the angle, in radians, up to which a drop's way in a body's frame counts as straight.
const mostTurn = 0.3

// limitReach has the drops that may meet a body moved with care.
func (s *Solver) limitReach() {
	g := &s.grid
	for _, b := range s.bodies.swept {
		travel := b.travel()
		far := float64(farGap*g.Side) + travel
		if !s.mayReach(b, travel) {
			continue
		}
		for i := 1; i < len(g.tiles); i++ {
			t := &g.tiles[i]
			if center, half := g.boxOf(t); !isNear(&b.solid, center, half.Len()+far) {
				continue
			}
			limit := func(cell int32, at coord) {
				gap, _ := cutcell.Nearest(b.Shape.Parts, b.solid.Local(g.Point(at.Vec())))
				s.flows[cell].Reach = min(s.flows[cell].Reach, float32(gap-travel)-s.flowUnits.margin)
			}
			for spot := range spotsIn(t.cells) {
				limit(t.number(spot), g.coordOf(t, spot))
			}
			for cell := t.firstVirtual(); cell < t.end; cell++ {
				limit(cell, g.openings[g.cells[cell].opening].at)
			}
		}
	}
}

// findNearBodies lists the bodies that a chunk's drops may meet in a move of up to farGap.
func (s *Solver) findNearBodies(c *chunk) {
	c.near = c.near[:0]
	if len(s.bodies.swept) == 0 {
		return
	}
	box := s.extentOf(c)
	for _, b := range s.bodies.swept {
		reach := box.Grow(b.Radius + b.travel() + float64((farGap+1)*s.grid.Side))
		if s.grid.Wraps() || reach.Contains(b.solid.Center) {
			c.near = append(c.near, b)
		}
	}
}

// wayOf returns a drop's way from start to end in the frame of a body, as that made its last move.
// It also reports whether the way may come within some distance of the body.
func (b *body) wayOf(start, end Vec, distance float64) (from, to Vec, near bool) {
	offset := b.solid.Space.Nearest(start.Sub(b.before.Center))
	shift := b.solid.Space.Nearest(end.Sub(start)).Sub(b.solid.Center.Sub(b.before.Center))
	// The chord of a turn only comes nearer to the centre from within the same sphere, unless it is a wide one.
	if reach := b.Radius + distance + shift.Len(); offset.Dot(offset) > reach*reach {
		return from, to, false
	}
	return b.before.Unturn(offset), b.solid.Unturn(offset.Add(shift)), true
}

// slideOnBodies amends a drop's move, so that it slides along the bodies in its way. It reports whether any is near.
func (s *Solver) slideOnBodies(d *drop) (near bool) {
	d.bodies = d.near
	if far := farGap * s.grid.Side; len(s.bodies.swept) > 0 && d.move.Dot(d.move) > far*far {
		d.bodies = s.bodies.swept
	}
	for _, b := range d.bodies {
		from, to, reaches := b.wayOf(d.p, d.p.Add(d.move), addedDepth*s.grid.Side)
		if !reaches || !d.move.InRange() {
			continue
		}
		way := glide{parts: b.Shape.Parts, radius: d.size, rebounds: d.pressure > 0}
		if !b.cuts {
			way.radius *= clearance
		}
		end := b.glideAlong(&way, from, to)
		near = near || way.gap < to.Sub(from).Len()+d.move.Len()+float64(3*d.size)
		d.move = d.move.Add(b.solid.Turn(end.Sub(to)))
		if !b.cuts && way.normal != (Vec{}) {
			d.stopper = b
			d.stopped = b.solid.Turn(to.Sub(end))
		}
		row, number, arm := int32(d.row), b.solid.Owner.Body-1, b.solid.Turn(end).Scale(1/s.grid.Side)
		// The pressure has already coupled a drop in liquid to a body that cuts cells.
		if way.normal != (Vec{}) && (!d.immersed || !b.cuts) {
			*particles.Grow(&d.touches) = touch{row, number, b.solid.Turn(way.normal), arm}
		} else if d.immersed && way.gap < addedDepth*s.grid.Side {
			*particles.Grow(&d.neighbours) = neighbour{row, number, arm}
		}
	}
	return near
}

// glideAlong runs a glide over a drop's way in the body's frame. That way is an arc, so a wide turn takes it in several chords.
func (b *body) glideAlong(way *glide, from, to Vec) Vec {
	const mostChords = 32
	chords := math.Ceil(min(b.turned.Len()/mostTurn, mostChords))
	if !(chords > 1) {
		return way.run(from, to)
	}
	frame, move := b.before, b.solid.Turn(to).Sub(b.before.Turn(from)).Scale(1/chords)
	for k := range int(chords) {
		offset := frame.Turn(from).Add(move)
		frame.Rotate(b.turned.Scale(1 / chords))
		if k == int(chords)-1 {
			frame = b.solid.Frame
		}
		from = way.run(from, frame.Unturn(offset))
	}
	if way.normal == (Vec{}) {
		return to
	}
	return from
}

// A glide moves a ball along the convex parts of a body, by conservative advancement: each lies behind its tangent plane.
type glide struct {
	parts  []Convex
	radius float64
	// rebounds makes the ball leave a part again, by up to its radius. [Solver.deflect] says why.
	rebounds bool
	// These are results: the gap at the start, and the normal of the last part that it met, or 0.
	gap    float64
	normal Vec
}

// run returns where the ball ends. One that starts too near a part also moves out from it.
func (g *glide) run(from, to Vec) Vec {
	const mostAdvances, touching = 12, 0.05
	rest := to.Sub(from)
	var away Vec
	if g.gap, away = cutcell.Nearest(g.parts, from); g.gap > g.radius+rest.Len() {
		return to
	}
	if short := min(g.radius-g.gap, g.radius) - max(rest.Dot(away), 0); g.gap < (1-touching)*g.radius && short > 0 {
		g.normal = away
		rest = rest.AddScaled(away, short-min(rest.Dot(away), 0))
	}
	for range mostAdvances {
		share, slack, normal := 1.0, 0.0, Vec{}
		for _, part := range g.parts {
			gap, way := part.Distance(from)
			// A little more room lets a ball that slides along one part pass the seam to the next.
			room, closing := max(gap-g.radius, 0), -way.Dot(rest)
			if closing > room+float64(1e-6*g.radius) && room < share*closing {
				share, slack, normal = room/closing, room, way
			}
		}
		if share == 1 {
			if g.normal == (Vec{}) {
				return to
			}
			return from.Add(rest)
		}
		from = from.AddScaled(rest, share)
		rest = rest.Scale(1 - share)
		if slack < touching*g.radius {
			g.normal = normal
			closing := -normal.Dot(rest)
			if g.rebounds {
				closing += min(closing, g.radius)
			}
			rest = rest.AddScaled(normal, closing)
		}
	}
	return from
}

// FollowBodies moves the drops out of the way of the bodies, which have ended the step in other frames than were predicted.
// The caller has put those in the P and the Axes of the step's Shapes. No drop's row may have moved since the step.
func (s *Solver) FollowBodies() {
	// A drop keeps its radius from a body, so an error of a small share of that does no harm.
	const harmless = 0.05
	strayed := false
	for _, b := range s.bodies.swept {
		b.before = b.solid.Frame
		b.solid.Axes = b.Axes
		b.turned = turnBetween(&b.before.Axes, &b.Axes)
		b.solid.Center = b.before.Center.Add(b.solid.Space.Nearest(b.P.Sub(b.before.Center)))
		strayed = strayed || b.travel() > harmless*s.widest
	}
	if strayed {
		s.run((*Solver).follow, len(s.chunks))
	}
}

// turnBetween returns about the rotation that takes some axes to others. Its sine and its cosine follow from their products.
func turnBetween(from, to *[3]Vec) Vec {
	var sine Vec
	cosine := -0.5
	for axis := range from {
		sine = sine.AddScaled(from[axis].Cross(to[axis]), 0.5)
		cosine += float64(from[axis].Dot(to[axis]) / 2)
	}
	// The angle is 2 asin(chord / 2), of which these are the first terms.
	axis, _ := sine.Unit()
	chord := math.Sqrt(2 * max(1-cosine, 0))
	return axis.Scale(chord * (1 + chord*chord/24))
}

func (s *Solver) follow(_ *worker, piece int) {
	c := s.chunks[piece]
	s.findNearBodies(c)
	for row := 0; row < len(c.id) && len(c.near) > 0; row++ {
		d := drop{chunk: c, row: row, p: c.positions().At(row), size: float64(c.radius[row])}
		c.touches = c.touches[:0] // This move takes no time, so no impact is due.
		if s.slideOnBodies(&d); d.move == (Vec{}) {
			continue
		}
		end := s.squeezeOut(&d, d.p, s.shove(&d, d.p, d.move, s.in.Seconds), s.in.Seconds)
		if end.InRange() {
			c.positions().Set(row, end)
		}
	}
}

// extentOf returns the box round a chunk's drops.
func (s *Solver) extentOf(c *chunk) (box fmath.Box) {
	for axis := range s.dims {
		lo, hi := s.Kernels.Extent(c.Pos[axis])
		box.Min = box.Min.WithAxis(axis, float64(lo))
		box.Max = box.Max.WithAxis(axis, float64(hi))
	}
	return box
}
