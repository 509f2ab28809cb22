package contact

import (
	"math"

	"github.com/mote-engine/mote/internal/motion"
)

// timing is how a step is cut into substeps.
type timing struct {
	substeps int
	substep  int     // the next to take
	h        float64 // a substep's seconds
	// An overlap's spring, as kernel.ContactJob takes it.
	rate, keep float64
	forced     bool // whether any force or moving wall acts on a body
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
)

// chooseSubsteps picks the stiffness that the load needs, and substeps enough both
// for that and for the fastest body.
//
// Under n layers, a contact with a spring of frequency ω overlaps by about n a / ω².
// The springs have ω ∝ substeps / step, so holding that to a share of the diameter σ
// takes substeps ∝ sqrt(n a step² / σ). A heavy ball counts as the layers that it weighs.
func (s *Solver) chooseSubsteps() {
	var press, drift Vec
	radius, strongest, lightness, heaviest := 0.0, 0.0, 0.0, math.MaxFloat64
	for i := range s.bodies {
		b := &s.bodies[i]
		press, drift, radius = press.Add(b.press), drift.Add(b.v), radius+float64(b.radius)
		strongest += b.press.Dot(b.press)
		bearing := float64(b.inverseMass) * float64(b.radius) // the area that it stands on, over its mass
		if s.dims == 3 {
			bearing *= float64(b.radius)
		}
		if lightness += float64(bearing); bearing < heaviest && b.inverseMass > 2/motion.PinnedMass {
			heaviest = bearing
		}
	}
	n, step := float64(len(s.bodies)), s.in.Rules.Step
	down, _ := press.Unit()
	drift = drift.Scale(1 / n)
	lo, hi, hurry := math.Inf(1), math.Inf(-1), 0.0
	for i := range s.bodies {
		b := &s.bodies[i]
		if depth := b.p.Dot(down); depth < lo || depth > hi {
			lo, hi = min(lo, depth), max(hi, depth)
		}
		own := b.v.Sub(drift)
		if limit := hurry * float64(b.radius) * float64(b.radius); own.Dot(own) > limit && b.v.Dot(b.v) > limit {
			hurry = min(own.Dot(own), b.v.Dot(b.v)) / (float64(b.radius) * float64(b.radius))
		}
	}
	stirred := 0.0
	for i := 0; i < len(s.bodies) && s.in.Walls.Moves(); i++ {
		stirred = max(stirred, s.bodies[i].haste/float64(s.bodies[i].radius))
	}
	hurry = max(hurry, stirred*stirred)
	diameter := 2 * radius / n
	layers := min((hi-lo)/diameter, n-1) + lightness/n/heaviest
	s.forced = strongest > 0 || stirred > 0
	load := math.Sqrt(layers * math.Sqrt(strongest/n) * step * step / diameter)
	// A change of stiffness makes a pile breathe, so it softens only when far too stiff.
	if need := substepCount(spareSubsteps + float64(substepsPerRootLoad*load)); need > s.Stiffness || need <= s.Stiffness*2/3 {
		s.Stiffness = need
	}
	s.substeps = max(s.Stiffness, substepCount(2*math.Sqrt(hurry)*step)) // half a radius a substep
	s.h = step / float64(s.substeps)

	// An implicit step of dv/dt = -ω² x - 2ζω v has rate = ω / (2ζ + hω), and
	// keep = c / (1 + c) with c = hω (2ζ + hω).
	phase := springPhase * float64(s.Stiffness) / float64(s.substeps)
	c := float64(phase * (2*springDamping + phase))
	s.rate, s.keep = phase/s.h/(2*springDamping+phase), c/(1+c)
}

func substepCount(wanted float64) int {
	if !(wanted < mostSubsteps) {
		return mostSubsteps
	}
	return max(int(math.Ceil(wanted)), leastSubsteps)
}

// now returns the seconds from the start of the step to the next substep.
func (t *timing) now() float64 { return float64(float64(t.substep) * t.h) }
