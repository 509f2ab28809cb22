package contact

import (
	"math"

	"github.com/mote-engine/mote/internal/bond"
	"github.com/mote-engine/mote/internal/kernel"
)

const (
	// bondLoad bounds tension × h² / (mass × length). That is the share of its length by which a bond gives where a contact
	// or another strand carries its load, and it must stay below kernel.SwayLoad for a strand to swing freely.
	// A large world takes half the substeps, and so has four times that load.
	bondLoad = kernel.SwayLoad / 12
	// bondPhase is a spring's frequency × h. The velocities lead the positions by half a substep, so the energy wavers by half that share.
	bondPhase = 0.02
	// These bound the substeps that bonds ask for: for their loads and speeds, and for their springs.
	// A large world gets only the least, and the budget is in substeps × bodies.
	leastForLoads, mostForLoads, mostForSpeeds        = 32, 256, 1024
	leastForSprings, mostForSprings, budgetForSprings = 16, 64, 1 << 16
	// Each change of the substeps gives or takes a little of a swing's energy. A world of a few balls can afford enough for all its speeds.
	budgetForSwings = 1 << 12
)

// bondExtremes is the most that any bond has.
type bondExtremes struct {
	// These are squares of rates: tension over mass and length, a spring's frequency, and speed over size.
	loadRate, springRate, speedRate float64
	// These are the balls in a row of a soft body, and in a rope.
	softSpan, ropeSpan int
}

// bondSubsteps returns the substeps that the bonds need for their loads and springs, which change slowly,
// and those that they need for their speeds. An acceleration stands in for the loads that they do not have yet.
func (s *Solver) bondSubsteps(acceleration float64) (steady, passing int) {
	if !s.bonds.active {
		return 0, 0
	}
	most := s.measureBonds(acceleration)
	step := s.in.Rules.Step
	affordable := max(substepBudget/len(s.rows), leastForLoads)
	wanted := step * math.Sqrt(most.loadRate/bondLoad)
	forLoads := substepCount(min(wanted, max(wanted/2, float64(budgetForSprings/len(s.rows)))), min(affordable, mostForLoads))
	// A soft body may land on a corner, or a rope on its end. One ball then has to stop n, and gives by speed × h × √n.
	landingRate := math.Sqrt(most.speedRate) * float64(most.softSpan)
	forSprings := substepCount(step*max(math.Sqrt(most.springRate)/bondPhase, landingRate), min(max(budgetForSprings/len(s.rows), leastForSprings), mostForSprings))
	s.bonds.forSpeeds = substepCount(step*math.Sqrt(most.speedRate*float64(most.ropeSpan)), min(affordable, mostForSpeeds))
	forSwings := min(budgetForSwings/len(s.rows), usualSubsteps)
	return max(forLoads, forSprings, forSwings), s.bonds.forSpeeds
}

// mostlyBonded reports whether most of the bodies are bonded. They are then no pile, and falling is no sign of a landing.
func (s *Solver) mostlyBonded() bool {
	return s.bonds.active && 2*len(s.bonds.graph.Rows) > len(s.rows)
}

func (s *Solver) measureBonds(acceleration float64) bondExtremes {
	most := bondExtremes{loadRate: s.pinLoadRate(), ropeSpan: 1}
	g := s.bonds.graph
	shortest := float32(math.MaxFloat32)
	for _, strand := range s.bonds.strands.All {
		weight := acceleration * float64(len(strand.Steps))
		before := &s.bonds.traits[strand.Steps[0].Node]
		for i, next := range strand.Steps[1:] {
			each, node := &g.List.Bonds[strand.Steps[i].Bond], &s.bonds.traits[next.Node]
			load := max(weight, math.Abs(float64(each.Tension))*max(before.inverseMass, node.inverseMass))
			switch each.Kind {
			case bond.SoftBody:
				load /= softCorrection
				most.softSpan = max(most.softSpan, len(strand.Steps))
			case bond.Rope:
				most.ropeSpan = max(most.ropeSpan, len(strand.Steps))
			default:
			}
			if load > most.loadRate*float64(each.Length) {
				most.loadRate = load / float64(each.Length)
			}
			if each.Stiffness > 0 && each.Kind != bond.Brace {
				most.springRate = max(most.springRate, float64(each.Stiffness)*crowding(before, node))
			}
			shortest = min(shortest, each.Length)
			before = node
		}
	}
	for ball, row := range s.rows {
		if v, size := s.velocities().At(ball), float64(max(s.radius[ball], shortest/2)); g.Has(row) && v.Dot(v) > most.speedRate*size*size {
			most.speedRate = v.Dot(v) / (size * size)
		}
	}
	return most
}
