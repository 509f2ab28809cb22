package contact

import "math"

// timing is how a step is cut into substeps.
type timing struct {
	substeps int
	substep  int // the next to take
	// The bodies are compared with their paths every so many substeps, next at checkAt.
	checkSubsteps, checkAt int
	h                      float64 // a substep's seconds
	// An overlap's spring, as kernel.ContactJob takes it.
	rate, hardRate, keep float64
	yields               bool    // whether the springs have been stiffened, so that the contacts yield
	recovery             float64 // the share of its excess that plastic overlap loses in the step
	farRadii             float32 // how far past its margin a body ends the round
	forced               bool    // whether any force, moving wall or bond acts on a body
	extremes             contrast
	// The direction of the bodies' mean acceleration, and their mean velocity.
	down, drift Vec
}

const (
	// A step takes from leastSubsteps to usualSubsteps, or to mostSubsteps if its bodies have a high contrast.
	leastSubsteps, usualSubsteps, mostSubsteps = 4, 64, 1024
	// substepsPerRootLoad keeps the mean overlap in a pile near 2% of a diameter.
	// The spare ones cost a shallow pile little, and make it firmer.
	substepsPerRootLoad, spareSubsteps = 5.7, 2.5
	// restingTravel is the share of a diameter that no body of a pile at rest covers in a step.
	restingTravel = 1e-3
	// springPhase is the springs' frequency × the substep that they are tuned to,
	// in radians. One iteration a substep stays calm up to about 1.
	springPhase = 0.95
	// springDamping is their damping ratio. The warm start lags by nearly as much as
	// the damper leads, so it takes this much to keep a deep pile from ringing.
	springDamping = 25
	// Past an overlap of softShare of the distance at contact, a spring is hardening times as stiff.
	// That evens out the load. But a hardened spring outruns its damper, so none hardens in a pile that
	// is crushed throughout, which would ring, or under a high contrast, where a heavy ball would hop on a light one.
	softShare, hardening = 0.05, 2
)

// chooseSubsteps picks the stiffness that the load needs, and substeps enough both
// for that and for the fastest body. A heavy ball counts as the layers that it weighs.
func (s *Solver) chooseSubsteps(all *statistics) {
	n := float64(len(s.rows))
	step := s.in.Rules.Step
	moveRate := max(math.Sqrt(all.moveRate), all.wallRate)
	diameter := 2 * all.radius / n
	depth := all.bottom - all.top
	if s.isPart {
		depth = min(depth, s.mostDepth)
	}
	layers := min(depth/diameter, n-1) + all.bearing/n/all.leastBearing
	s.forced = all.accelerationSquare > 0 || all.wallRate > 0 || s.bonds.active
	s.forces.uniform = !all.varied
	s.speedBounds = speedBounds{speed: math.Sqrt(all.fastest), crushed: s.crushed()}
	acceleration := math.Sqrt(all.accelerationSquare / n)
	need := weightSubsteps(layers, diameter, acceleration, step)
	stiffness, softened := substepCount(need, usualSubsteps), false
	s.extremes = s.measureContrast()
	extremes := &s.extremes
	if extremes.isHigh() {
		need = max(need, extremes.substeps(depth, acceleration, step, len(s.rows)))
		stiffness, softened = fitToBudget(need, len(s.rows))
	}
	forBonds, forBondedSpeeds := s.bondSubsteps(acceleration)
	stiffness = max(stiffness, forBonds, s.rigidStiffness())
	// A change of stiffness makes a pile breathe, so it falls only when far too high, and never in a pile at rest.
	moving := s.speedBounds.speed*step > restingTravel*diameter
	s.yields = false
	if stiffness > s.Stiffness || moving && (stiffness <= s.Stiffness*2/3 || softened != s.Softened) {
		s.yields = s.Stiffness > 0 && (stiffness > s.Stiffness || s.Softened && !softened)
		s.Stiffness = stiffness
		s.Softened = softened
	}
	for _, part := range s.Parts {
		s.yields = s.yields || part.Stiffness < s.Stiffness
	}
	s.substeps = max(s.Stiffness, substepCount(2*moveRate*step, usualSubsteps)) // half a radius a substep
	s.substeps = max(s.substeps, forBondedSpeeds, s.rigidSubsteps(), s.impactSubsteps(all, extremes, diameter, acceleration))
	s.recovery = recoveryShare(depth, acceleration, step)
	s.farRadii = usualFarRadii
	if extremes.isHigh() {
		s.farRadii = contrastFarRadii
	}
	s.h = step / float64(s.substeps)
	travel := float64(max(moveRate, 2*s.drift.Len()/diameter) * s.h)
	s.checkSubsteps = max(leastCheckSubsteps, int(checkRadii/max(travel, checkRadii/usualSubsteps)))

	// An implicit step of dv/dt = -ω² x - 2ζω v has keep = c / (1 + c) and rate = hω² / c, with the damper c = hω (2ζ + hω).
	phase := springPhase * float64(s.Stiffness) / float64(s.substeps)
	c := max(float64(phase*(2*springDamping+phase)), s.leastDamper(layers, extremes))
	s.rate, s.keep = phase*phase/(c*s.h), c/(1+c)
	if s.Softened {
		s.rate *= contrastSoftening
	}
	s.hardRate = s.rate
	if !s.speedBounds.crushed && !s.Softened && !extremes.isHigh() {
		s.hardRate *= hardening
	}
	s.forces.first = *s.forceOf(0)
	s.forces.first.discretize(s.h)
	for i := range s.forces.shared {
		s.forces.all[i].discretize(s.h)
	}
}

// weightSubsteps returns those that carry the weight of some layers.
//
// Under n layers, a contact with a spring of frequency ω overlaps by about n a / ω².
// The springs have ω ∝ substeps / step, so holding that to a share of the diameter σ
// takes substeps ∝ sqrt(n a step² / σ).
func weightSubsteps(layers, diameter, acceleration, step float64) float64 {
	return spareSubsteps + float64(substepsPerRootLoad*math.Sqrt(layers*acceleration*step*step/diameter))
}

func substepCount(wanted float64, most int) int {
	if !(wanted < float64(most)) {
		return most
	}
	return max(int(math.Ceil(wanted)), leastSubsteps)
}

// timeOf returns the seconds from the start of the step to a substep.
func (t *timing) timeOf(substep int) float64 { return float64(float64(substep) * t.h) }
