package sim

import (
	"slices"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/liquid"
	"github.com/mote-engine/mote/internal/motion"
	"github.com/mote-engine/mote/internal/particles"
	"github.com/mote-engine/mote/internal/solver/contact"
)

// fallAsleep samples the speeds, and now and then puts the islands that are at rest to sleep.
func (w *World) fallAsleep() {
	taken := w.Steps + 1
	if taken%peakInterval != 0 || w.neverSleeps {
		return
	}
	mayRest := w.mayRest()
	for s := range w.awakeStores() {
		if mayRest {
			recordPeaks(s)
		} else {
			s.Peak = nil
		}
	}
	if taken%w.Config.restInterval() != 0 || !mayRest {
		return
	}
	if islandOf, count := w.findIslandsAtRest(); count > 0 {
		w.putToSleep(islandOf, count)
	}
	for s := range w.awakeStores() {
		clear(s.Peak)
	}
	for _, b := range w.engine.bodies.awake {
		b.peak = 0
	}
}

// clusterRadii is the side of a cluster's cell, in the mean radius.
const clusterRadii = 8

// findIslandsAtRest numbers them from 1. It returns the number for each cluster, which is 0 for one that stays awake.
func (w *World) findIslandsAtRest() (islandOf []int32, count int) {
	c := &w.engine.sleep
	w.markSeparating()
	if !slices.ContainsFunc(w.engine.bodies.awake, func(b *Body) bool { return !w.restOf(b).restless }) && !w.anyParticleRests() {
		return nil, 0
	}
	w.gatherClusters()
	w.gatherBodyClusters()
	period := w.Config.Space.Period
	c.clusters.Connect(period, func(i int) bool { return !c.rests[i].restless })
	w.joinBondedClusters()
	w.visitDisturbances(func(box fmath.Box, only motion.MaterialSet) {
		if !w.anySleepsAmong(only) {
			return
		}
		c.clusters.Tree.Search(&box, period, func(i int) bool {
			c.rests[i].restless = true
			return true
		})
	})
	for i := range c.rests {
		if root := c.clusters.Root(i); root != i {
			c.rests[root].include(&c.rests[i])
		}
	}
	c.islandOf = particles.Resize(c.islandOf, len(c.rests))
	for i := range c.rests {
		switch root := c.clusters.Root(i); {
		case root != i:
			c.islandOf[i] = c.islandOf[root]
		case c.rests[i].holds():
			count++
			c.islandOf[i] = int32(count)
		default:
			c.islandOf[i] = 0
		}
	}
	return c.islandOf, count
}

// anySleepsAmong reports whether any of some materials is of a kind that can sleep. Only what is not limited to some acts on bodies.
func (s *State) anySleepsAmong(only motion.MaterialSet) bool {
	for i := range s.Materials {
		if m := &s.Materials[i]; !m.isBallistic() && only.Has(m.Index) {
			return true
		}
	}
	return only == nil
}

// anyParticleRests spares a world in which all moves the search for islands.
func (w *World) anyParticleRests() bool {
	scale := scale{field: &w.tables.field}
	for s := range w.awakeStores() {
		for row := range s.Len() {
			var r rest
			w.measureRest(&r, s, row, scale.weigh(s, row))
			if !r.restless && r.agitation <= 1 {
				return true
			}
		}
	}
	return false
}

// gatherClusters puts each awake ball and drop in a cluster, and measures how still those are.
func (w *World) gatherClusters() {
	c := &w.engine.sleep
	count := 0
	radii := 0.0
	for s := range w.awakeStores() {
		count += s.Len()
		for _, radius := range s.Radius {
			radii += float64(radius)
		}
	}
	c.clusters.Reset(clusterRadii*radii/float64(count), count)
	c.clusterOf = particles.Resize(c.clusterOf, count)[:0]
	c.rests = c.rests[:0]
	scale := scale{field: &w.tables.field}
	for s := range w.awakeStores() {
		for row := range s.Len() {
			weight := scale.weigh(s, row)
			cluster := c.clusters.Add(s.Pos.At(row), w.reachOf(s, row, weight))
			if cluster == len(c.rests) {
				c.rests = append(c.rests, rest{})
			}
			c.clusterOf = append(c.clusterOf, int32(cluster))
			w.measureRest(&c.rests[cluster], s, row, weight)
		}
	}
}

// putToSleep moves the particles of some islands to the sleeping stores, and sets aside what the solvers keep for them.
func (w *World) putToSleep(islandOf []int32, count int) {
	c := &w.engine.sleep
	w.addSleepingStores()
	// The first of these stands for all that stays awake.
	islands := make([]*sleepingIsland, count+1)
	for i := range islands {
		islands[i] = new(sleepingIsland)
	}
	for cluster, number := range islandOf {
		if number != 0 {
			islands[number].boxes = append(islands[number].boxes, c.clusters.Boxes[cluster])
		}
	}
	islandOfBall := map[uint64]int32{}
	clusterOf := c.clusterOf
	for s := range w.awakeStores() {
		for row, id := range s.ID {
			number := islandOf[clusterOf[row]]
			if number == 0 {
				continue
			}
			w.sleepRow(islands[number], s, row)
			if s == w.Balls {
				islandOfBall[id] = number
			}
		}
		clusterOf = clusterOf[s.Len():]
		s.Pack()
	}
	w.sleepBodies(islands, islandOf)
	w.partitionWarmStart(islands, islandOfBall)
	w.measureLoads(islands[1:])
	for _, each := range islands[1:] {
		w.addIsland(sleeper{sleepingIsland: each})
	}
}

func (w *World) sleepRow(to *sleepingIsland, s *particles.Store, row int) {
	s.Vel.Set(row, fmath.Vec{})
	if s.Spin[0] != nil && s.Spin.At(row).Len() <= 2*glideRest {
		s.Spin.Set(row, fmath.Vec{})
	}
	if s != w.Balls {
		to.drops = append(to.drops, s.ID[row])
		moveRow(w.SleepingDrops, s, row)
		return
	}
	to.balls = append(to.balls, s.ID[row])
	added := moveRow(w.SleepingBalls, s, row)
	if s.Touched[row] == w.stamp() {
		w.SleepingBalls.Touched[added] = TouchingAsleep
	}
}

// partitionWarmStart gives each island the contacts and the supports of its balls. The world keeps those of the first.
func (w *World) partitionWarmStart(islands []*sleepingIsland, islandOfBall map[uint64]int32) {
	if len(islandOfBall) == 0 {
		return
	}
	parts := make([]*contact.State, len(islands))
	for i, each := range islands {
		parts[i] = &each.contacts
	}
	w.Contacts.Partition(parts, func(id uint64) int { return int(islandOfBall[id]) })
	w.Contacts.CopyFrom(parts[0])
	w.supports = slices.DeleteFunc(w.supports, func(support liquid.Support) bool {
		owner := islands[islandOfBall[support.ID]]
		owner.supports = append(owner.supports, support)
		return owner != islands[0]
	})
	for _, each := range islands[1:] {
		if len(each.contacts.Other) == 0 {
			each.contacts.Overlap = 0
		}
		each.virial = each.contacts.Virial(func(id uint64) float64 {
			return float64(w.SleepingBalls.Radius[w.SleepingBalls.Find(id)])
		})
	}
}
