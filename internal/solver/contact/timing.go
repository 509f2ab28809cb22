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
	forced               bool // whether any force or moving wall acts on a body
	// The direction of the bodies' mean acceleration, and their mean velocity.
	down, drift Vec
}

const (
	leastSubsteps, mostSubsteps = 4, 64
	// substepsPerRootLoad keeps the mean overlap in a pile near 2% of a diameter.
	// The spare ones cost a shallow pile little, and make it firmer.
	substepsPerRootLoad, spareSubsteps = 5.7, 2.5
	// springPhase is the springs' frequency × the substep that they are tuned to,
	// in radians. One iteration a substep stays calm up to about 1.
	springPhase = 0.95
	// springDamping is their damping ratio. The warm start lags by nearly as much as
	// the damper leads, so it takes this much to keep a deep pile from ringing.
	springDamping = 25
	// Past an overlap of softShare of the distance at contact, a spring is hardening times as stiff.
	// That evens out the load. A pile that is crushed throughout would ring, so then none hardens.
	softShare, hardening = 0.05, 2
)

// chooseSubsteps picks the stiffness that the load needs, and substeps enough both
// for that and for the fastest body.
//
// Under n layers, a contact with a spring of frequency ω overlaps by about n a / ω².
// The springs have ω ∝ substeps / step, so holding that to a share of the diameter σ
// takes substeps ∝ sqrt(n a step² / σ). A heavy ball counts as the layers that it weighs.
func (s *Solver) chooseSubsteps() {
	all := s.gatherStatistics()
	n := float64(len(s.rows))
	step := s.in.Rules.Step
	moveRate := max(math.Sqrt(all.moveRate), all.wallRate)
	diameter := 2 * all.radius / n
	layers := min((all.bottom-all.top)/diameter, n-1) + all.bearing/n/all.leastBearing
	s.forced = all.accelerationSquare > 0 || all.wallRate > 0
	s.forces.uniform = !all.varied
	s.speedBounds = speedBounds{speed: math.Sqrt(all.fastest), crushed: s.crushed()}
	load := math.Sqrt(layers * math.Sqrt(all.accelerationSquare/n) * step * step / diameter)
	// A change of stiffness makes a pile breathe, so it softens only when far too stiff.
	if need := substepCount(spareSubsteps + float64(substepsPerRootLoad*load)); need > s.Stiffness || need <= s.Stiffness*2/3 {
		s.Stiffness = need
	}
	s.substeps = max(s.Stiffness, substepCount(2*moveRate*step)) // half a radius a substep
	s.h = step / float64(s.substeps)
	travel := float64(max(moveRate, 2*s.drift.Len()/diameter) * s.h)
	s.checkSubsteps = max(leastCheckSubsteps, int(checkRadii/max(travel, checkRadii/mostSubsteps)))

	// An implicit step of dv/dt = -ω² x - 2ζω v has rate = ω / (2ζ + hω), and
	// keep = c / (1 + c) with c = hω (2ζ + hω).
	phase := springPhase * float64(s.Stiffness) / float64(s.substeps)
	c := float64(phase * (2*springDamping + phase))
	s.rate, s.keep = phase/s.h/(2*springDamping+phase), c/(1+c)
	s.hardRate = s.rate
	if !s.speedBounds.crushed {
		s.hardRate *= hardening
	}
	s.forces.first = *s.forceOf(0)
	s.forces.first.discretize(s.h)
	for i := range s.forces.shared {
		s.forces.all[i].discretize(s.h)
	}
}

func substepCount(wanted float64) int {
	if !(wanted < mostSubsteps) {
		return mostSubsteps
	}
	return max(int(math.Ceil(wanted)), leastSubsteps)
}

// timeOf returns the seconds from the start of the step to a substep.
func (t *timing) timeOf(substep int) float64 { return float64(float64(substep) * t.h) }
