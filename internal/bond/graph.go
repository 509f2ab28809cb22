package bond

import (
	"slices"

	"github.com/mote-engine/mote/internal/particles"
)

// None stands for no node, or no bond.
const None = -1

// A Graph is the bonds of a list that are awake, with their balls as its nodes. It follows from the list and the
// stores alone, so it is no part of a world's state.
type Graph struct {
	List *List
	// Version changes whenever anything below does, but for the rows.
	Version uint64
	// Ends are the two nodes of each bond of the list, or None for one that sleeps.
	Ends [][2]int32
	// PinNodes has the node of each pin of the list, likewise.
	PinNodes []int32
	// Rows has the row of each node among the awake balls, and NodeOfRow the node of each row, or None.
	Rows, NodeOfRow []int32

	ids []uint64 // Of each node.
	// The bonds of a node are those in incident from first[node] up to first[node+1].
	first, incident []int32

	edition       *byte
	awake, asleep storeVersion
}

// A storeVersion is equal for a store whose rows hold the same particles.
type storeVersion struct {
	store *particles.Store
	edits uint64
	rows  int
}

func versionOf(s *particles.Store) storeVersion {
	if s == nil {
		return storeVersion{}
	}
	return storeVersion{s, s.Edits(), s.Len()}
}

// Update brings the graph up to date, and removes from the list the bonds that have ended or lost a ball.
// The stores must have no holes. That of the sleeping balls may be nil.
func (g *Graph) Update(l *List, awake, asleep *particles.Store) {
	sameBonds := g.List == l && g.edition == l.edition && g.asleep == versionOf(asleep)
	if sameBonds && g.awake == versionOf(awake) {
		return
	}
	if !sameBonds || !g.followRows(awake) {
		g.build(l, awake, asleep)
	}
	g.awake = versionOf(awake)
	g.asleep = versionOf(asleep)
}

// followRows finds the nodes' rows again, and reports whether all are still there.
func (g *Graph) followRows(balls *particles.Store) bool {
	g.clearRows(balls)
	for node, id := range g.ids {
		row := int(g.Rows[node])
		if row >= balls.Len() || balls.ID[row] != id {
			row = balls.Find(id)
		}
		if row < 0 {
			return false
		}
		g.Rows[node] = int32(row)
		g.NodeOfRow[row] = int32(node)
	}
	return true
}

func (g *Graph) clearRows(balls *particles.Store) {
	g.NodeOfRow = particles.Resize(g.NodeOfRow, balls.Len())
	for row := range g.NodeOfRow {
		g.NodeOfRow[row] = None
	}
}

func (g *Graph) build(l *List, awake, asleep *particles.Store) {
	alive := func(id uint64) bool {
		return awake.FindIndexed(id) >= 0 || asleep != nil && asleep.Find(id) >= 0 || awake.Find(id) >= 0
	}
	for i := range l.Bonds {
		if b := &l.Bonds[i]; !alive(b.A) || !alive(b.B) {
			l.End(i)
		}
	}
	l.compact()
	if pins := slices.DeleteFunc(l.Pins, func(p Pin) bool { return !alive(p.Ball) }); len(pins) < len(l.Pins) {
		l.Pins = pins
		l.Edited()
	}
	g.List = l
	g.edition = l.edition
	g.Version++
	g.clearRows(awake)
	g.Rows = g.Rows[:0]
	g.ids = g.ids[:0]
	nodeOf := func(row int) int32 {
		if g.NodeOfRow[row] == None {
			g.NodeOfRow[row] = int32(len(g.Rows))
			g.Rows = append(g.Rows, int32(row))
			g.ids = append(g.ids, awake.ID[row])
		}
		return g.NodeOfRow[row]
	}
	g.Ends = particles.Resize(g.Ends, len(l.Bonds))
	for i := range l.Bonds {
		g.Ends[i] = [2]int32{None, None}
		if a, b := awake.Find(l.Bonds[i].A), awake.Find(l.Bonds[i].B); a >= 0 && b >= 0 {
			g.Ends[i] = [2]int32{nodeOf(a), nodeOf(b)}
		}
	}
	g.PinNodes = particles.Resize(g.PinNodes, len(l.Pins))
	for i := range l.Pins {
		g.PinNodes[i] = None
		if row := awake.Find(l.Pins[i].Ball); row >= 0 {
			g.PinNodes[i] = nodeOf(row)
		}
	}
	g.listIncident()
}

// listIncident is a counting sort of the bonds' ends by node.
func (g *Graph) listIncident() {
	g.first = particles.Resize(g.first, len(g.Rows)+2)
	clear(g.first)
	for _, ends := range g.Ends {
		if ends[0] != None {
			g.first[ends[0]+2]++
			g.first[ends[1]+2]++
		}
	}
	for i := 1; i < len(g.first); i++ {
		g.first[i] += g.first[i-1]
	}
	g.incident = particles.Resize(g.incident, int(g.first[len(g.first)-1]))
	for i, ends := range g.Ends {
		for _, node := range ends {
			if node != None {
				g.incident[g.first[node+1]] = int32(i)
				g.first[node+1]++
			}
		}
	}
}

// Has reports whether the ball in a row has a bond. The graph may be nil.
func (g *Graph) Has(row int32) bool { return g != nil && g.NodeOfRow[row] != None }

// BondsOf returns the places in the list of a node's bonds.
func (g *Graph) BondsOf(node int32) []int32 { return g.incident[g.first[node]:g.first[node+1]] }

// Other returns the node at the far end of a bond, or None if the bond is not one of the node's.
func (g *Graph) Other(bond, node int32) int32 {
	switch ends := g.Ends[bond]; node {
	case ends[0]:
		return ends[1]
	case ends[1]:
		return ends[0]
	}
	return None
}
