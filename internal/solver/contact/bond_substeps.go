package contact

import (
	"math"

	"github.com/mote-engine/mote/internal/bond"
	"github.com/mote-engine/mote/internal/kernel"
)

const (
	// bondLoad bounds tension × h² / (mass × length). That is the share of its length by which a bond gives where a contact
	// or another strand carries its load, and it must stay below kernel.SwayLoad for a strand to swing freely.
	bondLoad = kernel.SwayLoad / 12
	// bondPhase is a spring's frequency × h. The velocities lead the positions by half a substep, so the energy wavers by half that share.
	// A spring with a damping of dampedRatio has no energy to keep, and its frequency counts for dampedShare.
	bondPhase, dampedRatio, dampedShare = 0.02, 0.5, 0.2
	// The substeps that bonds ask for are bounded by a budget, in substeps × bodies. Any world may have leastForBonds.
	leastForBonds                    = 16
	budgetForLoads, mostForLoads     = 1 << 17, 256
	budgetForSprings, mostForSprings = 1 << 16, 64
	// Each change of the substeps gives or takes a little of a swing's energy. A world of a few balls can afford enough for all its speeds.
	// They are no shorter than swingSeconds, since what a substep adds to a velocity would be lost in its rounding.
	budgetForSwings, swingSeconds = 1 << 12, 1.0 / 3840
)

// bondExtremes is the most that any bond has.
type bondExtremes struct {
	// These are squares of rates: tension over mass and length, the same for the tension that weight will bring, a spring's frequency, and speed over size.
	tensionRate, loadRate, springRate, speedRate float64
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
	s.bonds.tensionRate = most.tensionRate
	step := s.in.Rules.Step
	within := func(rate float64, budget, most int) int {
		return substepCount(step*rate, min(max(budget/len(s.rows), leastForBonds), most))
	}
	forLoads := within(math.Sqrt(most.loadRate/bondLoad), budgetForLoads, mostForLoads)
	// A soft body may land on a corner, or a rope on its end. One ball then has to stop n, and gives by speed × h × √n.
	landingRate := math.Sqrt(most.speedRate) * float64(most.softSpan)
	forSprings := within(max(math.Sqrt(most.springRate)/bondPhase, landingRate), budgetForSprings, mostForSprings)
	s.bonds.forSpeeds = within(math.Sqrt(most.speedRate*float64(most.ropeSpan)), substepBudget, mostSubsteps)
	forSwings := substepCount(step/swingSeconds, min(budgetForSwings/len(s.rows), usualSubsteps))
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
			pull := math.Abs(float64(each.Tension)) * max(before.inverseMass, node.inverseMass)
			if pull > most.tensionRate*float64(each.Length) {
				most.tensionRate = pull / float64(each.Length)
			}
			load := max(weight, pull)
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
				rate := float64(each.Stiffness) * crowding(before, node)
				if each.Damping >= dampedRatio {
					rate *= dampedShare * dampedShare
				}
				most.springRate = max(most.springRate, rate)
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
