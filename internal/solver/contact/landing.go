package contact

import "math"

// The springs are tuned to a pile's weight. An impact loads them far more, and they would give its work back. So it gets
// shorter substeps, with the same springs and a stronger damper: the damper then stops it, within a small overlap.
const (
	// A pile is landing if it falls by more than landingStrain of a diameter in each of the substeps that suit its weight,
	// and something is stopping it. That share is about the strain of the shock that would run up it. It has landed at landedStrain.
	landingStrain, landedStrain = 0.065, 0.01
	// It then takes landingSubsteps for each diameter that it falls in a step, and at least landingFactor
	// times as many as its weight needs, so that the springs count for little.
	landingSubsteps, landingFactor = 27, 7
	// mostImpactSubsteps are allowed however many bodies there are, since an impact is soon over.
	mostImpactSubsteps = 256
	// substepDecline is the least share of its substeps that the next step keeps. A force that is carried over into a
	// far longer substep would give a far greater impulse, and add energy.
	substepDecline = 0.85
	// contrastDamper is the damper where the contrast is high, and the most that any has while the substeps suit the springs.
	contrastDamper = 48
)

// impactSubsteps returns the substeps that the step's impacts need, and the last step's leave it.
func (s *Solver) impactSubsteps(all *statistics, extremes *contrast, diameter, acceleration float64) int {
	step := s.in.Rules.Step
	fall := s.drift.Dot(s.down)
	diameters := fall * step / diameter
	strain := diameters / float64(s.Stiffness)
	need := 0.0
	if stopping := all.leastFall < fall/2 || s.Overlap > crushShare; stopping && strain > landingStrain && !s.mostlyBonded() {
		need = max(landingSubsteps*diameters, landingFactor*float64(s.Stiffness))
	}
	// Where the lightest ball can hardly carry one of the heaviest at rest, no substeps would stop that in flight.
	if extremes.isHigh() && extremes.substeps(0, acceleration, step, len(s.rows)) < mostSubsteps/2 {
		need = max(need, extremes.impactSubsteps(all.energetic, step))
	}
	substeps := substepCount(need, max(mostStiffness(len(s.rows)), mostImpactSubsteps))
	last := min(s.lastSubsteps(), mostSubsteps)
	if strain <= landedStrain || s.Overlap <= softShare {
		last *= substepDecline
	}
	return max(substeps, int(last))
}

// lastSubsteps returns the most that the bodies took in the last step.
func (s *Solver) lastSubsteps() (most float64) {
	if len(s.Parts) == 0 && !s.isPart && s.Seconds > 0 {
		return math.Round(s.in.Rules.Step / s.Seconds)
	}
	for _, part := range s.Parts {
		most = max(most, math.Round(s.in.Rules.Step/part.Seconds))
	}
	return most
}

// leastDamper returns the least damper for a pile of some layers, as the impulse of a substep over mass × speed.
//
// A contact's one iteration acts as a spring of about 2 m / h² in series with its damper, so a load dies away in about
// damper / 2 substeps. A wave crosses about one layer in a substep, so this damper lets it die before it has come back.
func (s *Solver) leastDamper(layers float64, extremes *contrast) float64 {
	if s.substeps == s.Stiffness {
		return 0
	}
	if extremes.isHigh() {
		return contrastDamper
	}
	return min(layers, contrastDamper*float64(s.substeps)/float64(s.Stiffness))
}
