package sim

import (
	"math"
	"slices"

	"github.com/mote-engine/mote/internal/bond"
	"github.com/mote-engine/mote/internal/event"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/particles"
)

// A bond names its balls by id, so nothing that moves or removes a ball need know of it. The graph finds their rows
// again after any change, and drops the bonds of those that are gone. The contact solver holds every bonded ball that is awake.

// bondScratch is what the engine derives from the bonds.
type bondScratch struct {
	graph bond.Graph
	index bond.Index
	log   event.Log // Of the loads on pins.

	meshes        []bond.Mesh
	meshedEdition any
}

// A Break is the end of a bond or a joint that was overloaded.
type Break struct {
	Time  float64
	A, B  uint64 // These are ids.
	Joint Ref    // Zero for a bond.
	Point fmath.Vec
}

// UpdateBonds removes the bonds that have ended or lost a ball. It returns the graph of those that are awake, or nil if there are none.
func (w *World) UpdateBonds() *bond.Graph {
	if w.Bonds.IsEmpty() {
		return nil
	}
	g := &w.engine.bonds.graph
	g.Update(&w.Bonds, w.Balls, w.SleepingBalls)
	if len(g.Rows) == 0 {
		return nil
	}
	return g
}

// beginBonds is UpdateBonds for a step, and readies the bonds for the contact solver.
func (w *World) beginBonds() *bond.Graph {
	g := w.UpdateBonds()
	w.holdBonded(g)
	if w.Bonds.Jumped && g != nil {
		w.measureExcesses(g)
	}
	w.Bonds.Jumped = false
	return w.UpdateBonds()
}

// measureExcesses gives an excess to each bond that does not stretch, and is further from its length than a load could take it.
func (w *World) measureExcesses(g *bond.Graph) {
	const leastShare = 0.05
	for i, ends := range g.Ends {
		b := &w.Bonds.Bonds[i]
		if ends[0] == bond.None || b.Stiffness > 0 {
			continue
		}
		excess := float32(w.Distance(Location{w.Balls, int(g.Rows[ends[0]])}, Location{w.Balls, int(g.Rows[ends[1]])})) - b.Length
		if fmath.Abs32(excess-b.Excess) > leastShare*b.Length {
			b.Excess = excess
			w.Bonds.Edited()
		}
	}
}

// hasBond reports whether the particle in a row is an awake ball with a bond.
func (w *World) hasBond(s *particles.Store, row int) bool {
	return s == w.Balls && w.UpdateBonds().Has(int32(row))
}

// holdBonded gives the bonded balls to the contact solver, and stops their spin.
func (w *World) holdBonded(g *bond.Graph) {
	if g == nil {
		return
	}
	for _, row := range g.Rows {
		if w.Balls.Flags[row]&particles.Held == 0 {
			w.Balls.Flags[row] |= particles.Held
			w.held++
		}
	}
	for _, spin := range w.Balls.Spin {
		for i := 0; i < len(g.Rows) && spin != nil; i++ {
			spin[g.Rows[i]] = 0
		}
	}
}

// finishBonds takes in what the contact solver did to the bonds.
func (w *World) finishBonds(g *bond.Graph) {
	if g == nil {
		return
	}
	w.holdBonded(g)
	w.logPinLoads(g)
	for _, each := range w.engine.contact.Breaks {
		b, ends := &w.Bonds.Bonds[each.Bond], g.Ends[each.Bond]
		from, span := w.spanBetween(Location{w.Balls, int(g.Rows[ends[0]])}, Location{w.Balls, int(g.Rows[ends[1]])})
		w.AddBreak(Break{Time: w.Time() + each.Time, A: b.A, B: b.B, Point: w.Config.Space.Wrapped(from.AddScaled(span, 0.5))})
		w.Bonds.End(int(each.Bond))
		w.Bonds.Edited()
	}
}

// AddBreak counts a break, and lists it among the step's events, in order of time.
func (w *World) AddBreak(b Break) {
	at := len(w.Events.Breaks)
	for at > 0 && w.Events.Breaks[at-1].Time > b.Time {
		at--
	}
	w.Events.Breaks = slices.Insert(w.Events.Breaks, at, b)
	w.broken++
}

// spanBetween returns where a ball is, and the shortest way from there to another.
func (s *State) spanBetween(a, b Location) (from, span fmath.Vec) {
	from = a.Store.Pos.At(a.Row)
	return from, s.Config.Space.Nearest(b.Store.Pos.At(b.Row).Sub(from))
}

// Distance returns that between the centres of two particles.
func (s *State) Distance(a, b Location) float64 {
	_, span := s.spanBetween(a, b)
	return span.Len()
}

// LocateBall finds a ball, awake or asleep, that is known to be there.
func (s *State) LocateBall(id uint64) Location {
	if row := s.Balls.FindIndexed(id); row >= 0 {
		return Location{s.Balls, row}
	}
	if s.SleepingBalls != nil {
		if row := s.SleepingBalls.Find(id); row >= 0 {
			return Location{s.SleepingBalls, row}
		}
	}
	return Location{s.Balls, s.Balls.Find(id)}
}

// joinBondedClusters puts the two balls of each bond in one island, however long the bond is.
func (w *World) joinBondedClusters() {
	g, c := w.UpdateBonds(), &w.engine.sleep
	if g == nil {
		return
	}
	for _, ends := range g.Ends {
		if ends[0] != bond.None {
			c.clusters.Join(int(c.clusterOf[g.Rows[ends[0]]]), int(c.clusterOf[g.Rows[ends[1]]]))
		}
	}
	w.joinPinnedClusters(g)
}

// bondEnergy returns the energy in the bonds' springs. One that is stiffer than the substeps can follow gives more than it
// should where it meets a contact, so it counts with the stiffness that it has there.
func (w *World) bondEnergy() float64 {
	w.UpdateBonds()
	rate := w.Bonds.Tuning / w.Config.Step
	var twice float64
	for i := range w.Bonds.Bonds {
		b := &w.Bonds.Bonds[i]
		if b.Stiffness == 0 || b.Kind == bond.Brace {
			continue
		}
		at, other := w.LocateBall(b.A), w.LocateBall(b.B)
		stiffness := float64(b.Stiffness)
		if rate > 0 {
			stiffness = min(stiffness, float64(max(at.Store.Mass[at.Row], other.Store.Mass[other.Row]))*rate*rate/8)
		}
		stretch := w.Distance(at, other) - float64(b.Length)
		twice += float64(stiffness * stretch * stretch)
	}
	return twice / 2
}

// bondDigest returns a sum over the bonds, or 0 if there are none.
func (w *World) bondDigest() (sum uint64) {
	w.UpdateBonds()
	for i := range w.Bonds.Bonds {
		b := &w.Bonds.Bonds[i]
		h := fmath.Mix(fmath.Mix(b.A+1) + b.B)
		for _, x := range [...]float32{b.Length, b.Stiffness, b.Damping, b.Strength, b.Bend} {
			h = fmath.Mix(h + uint64(math.Float32bits(x)))
		}
		sum += h
	}
	for _, pin := range w.Bonds.Pins {
		sum += fmath.Mix(fmath.Mix(pin.Body) + pin.Ball)
	}
	return sum
}

// BondMeshes returns the lines and surfaces of the bonds, and a value that differs whenever those do. The caller must not change them.
func (w *World) BondMeshes() (meshes []bond.Mesh, edition any) {
	w.UpdateBonds()
	c := &w.engine.bonds
	if edition = w.Bonds.Edition(); edition != c.meshedEdition {
		c.meshes = w.Bonds.Meshes()
		c.meshedEdition = edition
	}
	return c.meshes, edition
}
