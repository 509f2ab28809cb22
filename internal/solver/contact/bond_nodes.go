package contact

import (
	"slices"

	"github.com/mote-engine/mote/internal/bond"
	"github.com/mote-engine/mote/internal/particles"
)

// bondNodes is what the solver knows of the bonded balls. It lasts until the graph or a ball is edited.
type bondNodes struct {
	described nodesVersion
	traits    []nodeTraits
	// The nodes that a node has close bonds to are those in closeNodes from its firstClose up to the next one's.
	firstClose, closeNodes []int32
}

type nodesVersion struct{ graph, balls uint64 }

// nodeTraits is what a bond needs to know of one of its balls.
type nodeTraits struct {
	mass, inverseMass float64 // The second is 0 if it is stuck.
	load              float64 // the mass that moves with it, which includes its share of a body
	bonds             float64
	radius            float32
	stuck             bool
	body              uint64 // the serial of the rigid body that it is pinned to, or 0
}

func (s *Solver) traitsOf(node int32) nodeTraits {
	g, balls := s.bonds.graph, s.in.Balls
	row := g.Rows[node]
	t := nodeTraits{mass: float64(balls.Mass[row]), bonds: float64(len(g.BondsOf(node))), radius: balls.Radius[row]}
	t.stuck = balls.Flags[row]&particles.Stuck != 0
	if !t.stuck {
		t.inverseMass = 1 / t.mass
		t.load = t.mass
	}
	return t
}

// closeRadii times the sum of their radii is the length below which a bond stands in for the contact of its two balls.
// A lattice whose balls touch could not otherwise be squeezed.
const closeRadii = 2

func isClose(b *bond.Bond, radii float32) bool {
	return b.Kind != bond.Brace && b.Length < closeRadii*radii
}

func (s *Solver) describeNodes() {
	b, g := &s.bonds, s.bonds.graph
	version := nodesVersion{g.Version, s.in.Balls.Edits()}
	if version == b.described {
		return
	}
	b.described = version
	b.traits = particles.Resize(b.traits, len(g.Rows))
	for node := range b.traits {
		b.traits[node] = s.traitsOf(int32(node))
	}
	b.firstClose = append(b.firstClose[:0], 0)
	b.closeNodes = b.closeNodes[:0]
	for node := range int32(len(b.traits)) {
		for _, i := range g.BondsOf(node) {
			if other := g.Other(i, node); isClose(&g.List.Bonds[i], b.traits[node].radius+b.traits[other].radius) {
				b.closeNodes = append(b.closeNodes, other)
			}
		}
		b.firstClose = append(b.firstClose, int32(len(b.closeNodes)))
	}
}

// dropBondedPairs removes from a block's pairs those that have a close bond.
func (s *Solver) dropBondedPairs(b *block) {
	if !s.bonds.active {
		return
	}
	nodeOf, first, near := s.bonds.nodeOf, s.bonds.firstClose, s.bonds.closeNodes
	kept := b.pairs[:0]
	for _, p := range b.pairs {
		if node := nodeOf[p.a]; node == bond.None || !slices.Contains(near[first[node]:first[node+1]], nodeOf[p.b]) {
			kept = append(kept, p)
		}
	}
	b.pairs = kept
}
