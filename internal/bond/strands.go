package bond

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/mote-engine/mote/internal/particles"
)

// A Strand is a path through a graph that meets no node twice: a rope, a thread of a cloth, or a row of a soft body.
type Strand struct {
	// Steps has each node in turn, with the bond to the next. The last has None.
	Steps []Step
	// Strands of one colour share no node.
	Colour int
}

// A Step is a node of a strand, and the bond that leaves it.
type Step struct{ Node, Bond int32 }

// Strands divides the bonds of a graph among strands.
type Strands struct {
	// All are in order of colour, and then from the longest to the shortest.
	All []Strand

	steps   []Step
	taken   []bool   // Of each bond.
	visitor []int32  // Of each node: the last strand through it, from 1.
	colours []uint64 // Of each node: a bit for each of the first colours.
	further []int32  // Of each node: how many colours beyond those it has had.
}

// Divide finds the strands of a graph.
func (s *Strands) Divide(g *Graph) {
	s.All = s.All[:0]
	s.steps = slices.Grow(s.steps[:0], 2*len(g.Ends)) // The strands point into it, so it must not move.
	s.taken = cleared(s.taken, len(g.Ends))
	s.visitor = cleared(s.visitor, len(g.Rows))
	s.colours = cleared(s.colours, len(g.Rows))
	s.further = cleared(s.further, len(g.Rows))
	for bond, ends := range g.Ends {
		if ends[0] != None && !s.taken[bond] {
			steps := s.trace(g, int32(bond))
			s.All = append(s.All, Strand{steps, s.colour(steps)})
		}
	}
	slices.SortStableFunc(s.All, func(a, b Strand) int {
		return cmp.Or(cmp.Compare(a.Colour, b.Colour), cmp.Compare(len(b.Steps), len(a.Steps)))
	})
}

func cleared[T any](list []T, n int) []T {
	list = particles.Resize(list, n)
	clear(list)
	return list
}

// trace returns the strand through a bond: as far as it goes on from one end, and then from the other.
func (s *Strands) trace(g *Graph, bond int32) []Step {
	first := len(s.steps)
	ends := g.Ends[bond]
	s.taken[bond] = true
	s.visitor[ends[0]] = int32(len(s.All) + 1)
	s.steps = append(s.steps, Step{ends[0], bond}, Step{ends[1], None})
	s.extend(g)
	steps := s.steps[first:]
	slices.Reverse(steps)
	for i := 1; i < len(steps); i++ {
		steps[i-1].Bond = steps[i].Bond
	}
	steps[len(steps)-1].Bond = None
	s.extend(g)
	return s.steps[first:]
}

// extend goes on from the last step while it can.
func (s *Strands) extend(g *Graph) {
	strand := int32(len(s.All) + 1)
	for {
		last := &s.steps[len(s.steps)-1]
		s.visitor[last.Node] = strand
		next := continuation(g, s.steps[len(s.steps)-2].Bond, last.Node)
		if next == None || s.taken[next] || s.visitor[g.Other(next, last.Node)] == strand {
			return
		}
		s.taken[next] = true
		last.Bond = next
		s.steps = append(s.steps, Step{g.Other(next, last.Node), None})
	}
}

// continuation returns the bond that follows on from another at a node, or None. A lattice lists its bonds row by row, so
// that is a neighbour in the list. Chains go on through a node with just two bonds, in whatever order they were made.
func continuation(g *Graph, bond, node int32) int32 {
	incident := g.BondsOf(node)
	for _, other := range incident {
		if other == bond+1 || other == bond-1 {
			return other
		}
	}
	if kind := g.List.Bonds[bond].Kind; len(incident) == 2 && (kind == Single || kind == Rope) {
		return incident[0] + incident[1] - bond
	}
	return None
}

// colour gives a strand the first colour that none of its nodes has, which is greedy graph colouring.
func (s *Strands) colour(steps []Step) int {
	var used uint64
	var further int32
	for _, step := range steps {
		used |= s.colours[step.Node]
		further = max(further, s.further[step.Node])
	}
	colour := bits.TrailingZeros64(^used)
	for _, step := range steps {
		if colour < 64 {
			s.colours[step.Node] |= 1 << colour
		} else {
			s.further[step.Node] = further + 1
		}
	}
	if colour == 64 {
		colour += int(further)
	}
	return colour
}
