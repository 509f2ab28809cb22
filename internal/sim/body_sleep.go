package sim

import (
	"cmp"
	"math"
	"slices"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/solver/rigid"
)

// A body sleeps in the same islands as the balls and drops that it may act on. It is a cluster of its own, and a joint is one more.

// restOf returns how still a body is. Its limits are those of a ball of its size.
func (w *World) restOf(b *Body) rest {
	size, weight := b.Shape.Size, b.Acceleration.Len()
	r := rest{restless: b.peak > min(ballRest*math.Sqrt(weight*size), glideRest*size), afloat: b.Support == fmath.Vec{}}
	if b.Buoyancy != (fmath.Vec{}) {
		// It bobs with the liquid, which is held to a looser limit.
		r.restless = b.peak > dropRest*math.Sqrt(weight*size)
	}
	if b.peak > 0 && !r.restless {
		r.creep = b.peak / (weight * size * size)
	}
	return r
}

// reachOfBody returns a box round all that a body may act on in the next step.
func (w *World) reachOfBody(b *Body) fmath.Box {
	const sizeShare, strikeGain = 0.1, 2
	step := w.Config.Step
	travel := float64(step * (b.Speed() + float64(w.forcingOf(b).Acceleration.Len()*step)))
	return b.Bounds().Grow(float64(sizeShare*b.Shape.Size) + float64(strikeGain*travel))
}

// gatherBodyClusters adds a cluster for each body that is awake, and then for each of their joints.
func (w *World) gatherBodyClusters() {
	c := &w.engine.sleep
	c.firstBody = len(c.rests)
	for _, b := range w.engine.bodies.awake {
		c.clusters.AddBox(w.reachOfBody(b))
		c.rests = append(c.rests, w.restOf(b))
	}
	for j := range w.Joints.values() {
		base, body := w.BodiesOf(&j.Attachment)
		if body.Asleep {
			continue
		}
		box := fmath.Box{Min: body.P, Max: body.P}
		if base != nil {
			box = box.Include(base.P)
		}
		c.clusters.AddBox(box)
		c.rests = append(c.rests, rest{})
	}
}

// sleepBodies puts each body in the island of its cluster, with its contacts. The first island stands for all that stays awake.
func (w *World) sleepBodies(islands []*sleepingIsland, islandOf []int32) {
	cache := w.bodyContacts
	w.bodyContacts = cache[:0]
	for i, b := range w.engine.bodies.awake {
		var own []rigid.Cached
		own, cache = rigid.CachedFor(cache, b.Serial)
		number := islandOf[w.engine.sleep.firstBody+i]
		if number == 0 {
			w.bodyContacts = append(w.bodyContacts, own...)
			continue
		}
		b.Asleep = true
		b.V, b.Spin = fmath.Vec{}, fmath.Vec{}
		islands[number].bodies = append(islands[number].bodies, b.Serial)
		islands[number].bodyContacts = append(islands[number].bodyContacts, own...)
	}
}

// wakeBodies wakes those of an island that are still there.
func (w *World) wakeBodies(each *sleepingIsland, peak float32) {
	if len(each.bodies) == 0 {
		return
	}
	for _, serial := range each.bodies {
		if b := w.Bodies.bySerial(serial); b != nil {
			b.Asleep = false
			b.peak = float64(peak)
		}
	}
	w.tables.bodiesPosed = false
	w.bodyContacts = append(w.bodyContacts, each.bodyContacts...)
}

// sortBodyContacts puts the warm start in order again, once some islands have woken.
func (w *World) sortBodyContacts() {
	slices.SortStableFunc(w.bodyContacts, func(a, b rigid.Cached) int { return cmp.Compare(a.Body, b.Body) })
}

// freezeBodies makes every body of a temporary copy a fixed wall.
func (w *World) freezeBodies() {
	for b := range w.Bodies.values() {
		b.Asleep = true
	}
	w.bodyContacts = w.bodyContacts[:0]
	w.tables.bodiesPosed = false
}
