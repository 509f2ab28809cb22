package collide

import "math"

// A Tracker follows the gap from one piece to one ball, which moves little from each query to the next. For a mesh it
// keeps the tangent plane at the nearest point, and searches again only when that could be wrong by enough to matter.
type Tracker struct {
	// These are in the mesh's own frame, and as they were at the last search.
	from, normal Vec
	distance     float64
	slack        float64   // the square of how far the ball may go from there
	face         *Triangle // if the nearest point was inside its edges
	// These have a bit for each other piece that Continues has been asked about since.
	asked, continued uint64
}

// These shares of its radius are how far a ball may go between searches. The plane's error beside an edge is of second
// order. While the ball stays over one face there is none, but a neighbour can lean into it by a few degrees times that.
const (
	edgeSlack = 1.0 / 128
	faceSlack = 1.0 / 16
)

// Begin spares the first search, given what Within found for the piece at p.
func (k *Tracker) Begin(c *Piece, p Vec, radius, gap float64, normal Vec) {
	if c.form == mesh && c.kinematic == nil {
		k.keep(p.Sub(c.a), radius, gap+c.skin, normal)
	}
}

func (k *Tracker) keep(p Vec, radius, distance float64, normal Vec) {
	slack := max(edgeSlack*radius, (distance-radius)/2)
	*k = Tracker{from: p, normal: normal, distance: distance, slack: slack * slack}
}

// GapAt is Piece.GapAt, for the same piece each time.
func (k *Tracker) GapAt(c *Piece, p Vec, radius, t float64) (float64, Vec) {
	switch {
	case c.form != mesh:
		return c.GapAt(p, t)
	case c.kinematic == nil:
		gap := k.gap(c, p.Sub(c.a), radius)
		return gap, k.normal
	}
	at := c.kinematic.poseAt(t)
	gap := k.gap(c, at.Undo(p).Sub(c.a), radius)
	return gap - c.kinematic.pad, at.Turn(k.normal)
}

func (k *Tracker) gap(c *Piece, p Vec, radius float64) float64 {
	moved := p.Sub(k.from)
	holds := moved.Dot(moved) < k.slack
	if !holds && k.face != nil && moved.Len() < faceSlack*radius {
		_, holds = k.face.offset(p)
	}
	if holds {
		return k.distance + moved.Dot(k.normal) - c.skin
	}
	t := c.shape.Mesh.nearestWithin(c.part, p, math.Inf(1))
	if t == nil { // p is not a number
		return Never
	}
	distance, normal, inFace := t.measure(p)
	k.keep(p, radius, distance, normal)
	if inFace {
		k.face = t
	}
	return distance - c.skin
}

// Continues reports whether the tracked piece of a mesh adds nothing to another, since its nearest point lies on that
// as well. It is then no wall ahead of the ball, only more of the same surface. Each other piece has a number of its own.
func (k *Tracker) Continues(c, other *Piece, number int) bool {
	if c.form != mesh || c.parts != other.parts {
		return false
	}
	bit := uint64(1) << number // 0 past the 64th, which is asked anew each time
	if k.asked&bit != 0 {
		return k.continued&bit != 0
	}
	k.asked |= bit
	if !c.shape.Mesh.reaches(other.part, k.from.AddScaled(k.normal, -k.distance), c.skin) {
		return false
	}
	k.continued |= bit
	return true
}
