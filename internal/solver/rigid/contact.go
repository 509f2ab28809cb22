package rigid

import (
	"math"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/convex"
	"github.com/mote-engine/mote/internal/particles"
	"github.com/mote-engine/mote/internal/pose"
)

// A contact keeps a part of one body out of a part of another, or out of a feature of a wall.
type contact struct {
	a, b     *SolverBody
	count    int
	normal   Vec // From b toward a.
	friction float64
	size     float64 // That of the smaller body.
	belt     Vec     // The velocity of b's surface, on top of b's own.
	points   [convex.MostPoints]point

	restitution float64
	lane        int // Its first float in the batches.
	key         Key
	piece       *collide.Piece // Nil between two bodies.
	deepest     float64        // The overlap with a wall that is not left to the spring.
	shift       Vec            // It takes b to its image that is nearest to a.
}

// A point is one place of a contact. Its gap is linear in the bodies' moves, from when it was found.
type point struct {
	armA, armB         Vec
	gap                float64 // As it would be, had neither body moved in this step.
	mass, frictionMass float64
	// These are the impulses on a in a substep.
	impulse  float64
	friction Vec
}

// A Key tells the contacts of one body apart.
type Key struct {
	// Other is the serial of the second body, or the key of a wall's piece.
	Other uint64
	Wall  bool
	// Part is that of the first body. OtherPart is that of the second, a facet of a wall, or a corner that meets a hollow wall.
	Part, OtherPart int32
}

// Cached is the force at one point of a contact, which the next step starts from.
type Cached struct {
	Body uint64
	Key
	Arm      Vec // From the body's centre of mass.
	Force    float64
	Friction Vec
}

// CachedFor returns the entries of a body from the front of a cache, and all that follow them.
func CachedFor(cache []Cached, serial uint64) (own, rest []Cached) {
	from := 0
	for from < len(cache) && cache[from].Body < serial {
		from++
	}
	to := from
	for to < len(cache) && cache[to].Body == serial {
		to++
	}
	return cache[from:to], cache[to:]
}

const (
	// refreshShare of its size is how far a body may move before its contacts are found again.
	refreshShare = 0.2
	// toleranceShare of it is the least length that counts in finding them.
	toleranceShare = 2e-4
)

// addPair adds a contact for each two parts that may meet in the step.
func (w *island) addPair(a, b *SolverBody) {
	shift := w.imageShift(a.P, b.P)
	surface := a.Body.Surface.Mix(b.Body.Surface)
	for i := range a.hulls {
		for k := range b.hulls {
			if len(a.hulls)+len(b.hulls) > 2 {
				box := b.hulls[k].Bounds().Shift(shift).Grow(a.margin() + b.margin())
				if own := a.hulls[i].Bounds(); !own.Overlaps(&box) {
					continue
				}
			}
			c := particles.Grow(&w.pairs)
			c.begin(a, b, Key{Other: b.Body.Serial, Part: int32(i), OtherPart: int32(k)}, surface)
			c.size = min(c.size, b.Body.Shape.Size)
			c.shift = shift
		}
	}
}

func (c *contact) begin(a, b *SolverBody, key Key, surface collide.Surface) {
	c.a, c.b = a, b
	c.count = 0
	c.friction = surface.Friction
	c.restitution = surface.Restitution
	c.size = a.Body.Shape.Size
	c.belt = Vec{}
	c.key = key
	c.piece = nil
}

// makeStale has a body's contacts found again, for the travel that it may have until the next time.
func (w *island) makeStale(b *SolverBody) {
	size := b.Body.Shape.Size
	left := w.in.Step - w.now()
	speed := b.outlineSpeed() + b.wallSpeed + float64(b.weight*left)
	travel := min(float64(speed*left), max(float64(refreshShare*size), float64(3*speed*w.h)))
	b.allowance = travel + float64(speculativeShare*size)
	b.travel = 0
	b.stale = true
}

// refreshContacts finds the contacts of the bodies that would pass their allowances in this substep, or soon after.
func (w *island) refreshContacts() {
	ahead := min(float64(1.5*w.h), w.in.Step-w.now())
	anyStale := false
	for _, b := range w.bodies {
		if b.travel+float64(ahead*(b.outlineSpeed()+b.wallSpeed)) > b.allowance {
			w.makeStale(b)
			anyStale = true
		}
	}
	if !w.batches.active {
		anyStale = w.makePivotsStale(w.pairs) || anyStale
		anyStale = w.makePivotsStale(w.walls) || anyStale
	}
	if anyStale {
		w.findContacts()
	}
}

// findContacts is the narrow phase, for the bodies that are stale.
func (w *island) findContacts() {
	if w.batches.active {
		w.lead()
		defer w.undoLead()
	}
	for i := range w.pairs {
		if c := &w.pairs[i]; c.a.stale || c.b.stale {
			w.findPairContact(c)
		}
	}
	w.findWallContacts()
	for _, b := range w.bodies {
		b.stale = false
		b.cached = nil
	}
}

func (w *island) findPairContact(c *contact) {
	cached := c.a.cached
	if c.count > 0 {
		w.unpack(c)
		w.scratch.cached = c.appendCached(w.scratch.cached[:0], w.perSecond)
		cached = w.scratch.cached
	}
	c.a.place()
	c.b.place()
	other := &c.b.hulls[c.key.OtherPart]
	if c.shift != (Vec{}) {
		w.scratch.hull.Place(other, &pose.Pose{Shift: c.shift})
		other = &w.scratch.hull
	}
	var m convex.Manifold
	m.Collide(&c.a.hulls[c.key.Part], other, c.a.allowance+c.b.allowance, toleranceShare*c.size)
	w.setPoints(c, &m, c.b.P.Add(c.shift), cached)
	if c.friction <= errorShare { // It may have been raised.
		c.friction = collide.Mix(c.a.Body.Surface.Friction, c.b.Body.Surface.Friction)
	}
	if c.friction < errorShare && c.liesStill() {
		c.friction = errorShare
	}
	for k := 0; k < c.count && c.friction == 0; k++ {
		c.points[k].friction = Vec{}
	}
	if w.batches.active {
		w.pack(c)
	}
}

// liesStill reports whether two faces lie on each other without sliding. The give of their springs tilts them by up to errorShare.
// That slope is not real, but a stack without friction would slide apart on it, ever faster.
func (c *contact) liesStill() bool {
	const stillRate = 0.005 // Sizes a second.
	return c.count > 1 && collide.Tangential(c.velocityAt(&c.points[0]), c.normal).Len() < stillRate*c.size
}

// setPoints gives a contact the points of a manifold. Each cached force of its own goes to the point that is nearest.
func (w *island) setPoints(c *contact, m *convex.Manifold, centerB Vec, cached []Cached) {
	c.count = m.Count
	c.normal = m.Normal
	for k := range c.count {
		p, found := &c.points[k], &m.Points[k]
		p.armA = found.P.AddScaled(c.normal, found.Gap).Sub(c.a.P)
		p.armB = found.P.Sub(centerB)
		p.impulse = 0
		p.friction = Vec{}
		c.preparePoint(p, found.Gap, w.dims)
		w.anyDeep = w.anyDeep || p.gap < -springShare*c.size
	}
	for i := 0; i < len(cached) && c.count > 0; i++ {
		if old := &cached[i]; old.Key == c.key {
			p := c.nearestPoint(old.Arm)
			p.impulse += float64(old.Force * w.h)
			p.friction = p.friction.AddScaled(collide.Tangential(old.Friction, c.normal), w.h)
		}
	}
}

func (c *contact) nearestPoint(arm Vec) (nearest *point) {
	least := math.Inf(1)
	for k := range c.count {
		offset := c.points[k].armA.Sub(arm)
		if square := offset.Dot(offset); square < least || nearest == nil {
			nearest, least = &c.points[k], square
		}
	}
	return nearest
}

// appendCached appends the points that carry a force. It also appends those that have been pressed into a one-way wall
// from its front, which would otherwise be taken for points on their way through.
func (c *contact) appendCached(cache []Cached, perSecond float64) []Cached {
	heldOneWay := c.piece != nil && c.piece.IsOneWay() && !math.IsInf(c.deepest, 1)
	for k := range c.count {
		if p := &c.points[k]; p.impulse > 0 || heldOneWay && c.gapAt(p) < 0 {
			added := particles.Grow(&cache)
			added.Body = c.a.Body.Serial
			added.Key = c.key
			added.Arm = p.armA
			added.Force = p.impulse * perSecond
			added.Friction = p.friction.Scale(perSecond)
		}
	}
	return cache
}

// appendCached appends the forces of a body's contacts. It must be called for the island's bodies in their order.
func (w *island) appendCached(cache []Cached, b *SolverBody) []Cached {
	take := func(contacts []contact, at *int) {
		for ; *at < len(contacts) && contacts[*at].a.Body.Serial <= b.Body.Serial; *at++ {
			if contacts[*at].a == b {
				cache = contacts[*at].appendCached(cache, w.perSecond)
			}
		}
	}
	take(w.pairs, &w.storedPairs)
	take(w.walls, &w.storedWalls)
	return cache
}
