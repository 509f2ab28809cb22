package rigid

import "math"

// timing is how an island's step is cut into substeps, and the springs that suit those.
type timing struct {
	substeps, substep int
	h, perSecond      float64 // A substep's seconds, and their inverse.
	// A soft constraint closes rate × its error a second, and keeps a share of the impulse that would do that.
	rate, keep float64
}

const (
	// springPhase is the springs' frequency × a substep, in radians, and springDamping their damping ratio.
	springPhase, springDamping = 0.8, 10
	// errorShare of a body's size is how far its contacts and joints may give under their loads.
	errorShare = 0.003

	leastSubsteps = 4
	// An island takes at most substepBudget over its bodies, but may always have usualSubsteps and never more than mostSubsteps.
	substepBudget, usualSubsteps, mostSubsteps = 1 << 13, 32, 256
	// travelShare of its size, and turnLimit in radians, are what a body should move in a substep, if usualSubsteps allow.
	travelShare, turnLimit = 0.25, 0.05
	// swingLimit is the radians of its swing that a pendulum should take in a substep. Its energy seems to waver by half that share.
	swingLimit = 0.02
	// contrastRatio is the ratio of masses above which an impact needs more substeps than its speed calls for.
	contrastRatio = 4
)

// newTiming tunes the springs. An implicit step of dv/dt = -ω² x - 2ζω v has
// rate = ω / (2ζ + hω), and keep = c / (1 + c) with c = hω (2ζ + hω) (Catto 2011, "Soft Constraints").
func newTiming(step float64, substeps int) timing {
	const c = springPhase * (2*springDamping + springPhase)
	h := step / float64(substeps)
	return timing{substeps: substeps, h: h, perSecond: 1 / h, rate: springPhase / (2*springDamping + springPhase) / h, keep: c / (1 + c)}
}

// now returns the seconds from the start of the step to the substep under way.
func (t *timing) now() float64 { return float64(float64(t.substep) * t.h) }

func (w *island) mostSubsteps() int {
	return min(max(substepBudget/len(w.bodies), usualSubsteps), mostSubsteps)
}

func roundUp(substeps float64, most int) int {
	if !(substeps < float64(most)) {
		return most
	}
	return max(int(math.Ceil(substeps)), leastSubsteps)
}

// wantedSubsteps returns those that the island's last loads, its speeds and its springs call for.
func (w *island) wantedSubsteps() int {
	step := w.in.Step
	loads, speeds, impacts := 0, 0.0, 0.0
	lightest, heaviest := math.Inf(1), 0.0
	for _, b := range w.bodies {
		lightest, heaviest = min(lightest, b.Body.Mass), max(heaviest, b.Body.Mass)
		loads = max(loads, b.Body.Substeps)
		if b.Spin.Dot(b.Spin) > 0 && (w.dims == 3 || len(w.joints) > 0) {
			speeds = max(speeds, b.Spin.Len()*step/turnLimit)
		}
		if len(w.joints) > 0 { // It may swing, at about this frequency.
			speeds = max(speeds, math.Sqrt(b.weight/b.Body.Shape.Radius)*step/swingLimit)
		}
		speeds = max(speeds, b.outlineSpeed()*step/(travelShare*b.Body.Shape.Size))
	}
	for i := range w.joints {
		speeds = max(speeds, w.joints[i].frequency()*step/springTurnLimit)
	}
	// A light body between a heavy one and a wall is a spring, which the heavy one presses in by about v h √(M / m).
	for i := 0; i < len(w.pairs) && heaviest > contrastRatio*lightest; i++ {
		c := &w.pairs[i]
		if ratio := max(c.a.inverseMass, c.b.inverseMass) / min(c.a.inverseMass, c.b.inverseMass); ratio > contrastRatio {
			closing := c.a.V.Sub(c.b.V).Len() + float64(max(c.a.weight, c.b.weight)*step)
			impacts = max(impacts, closing*step*math.Sqrt(ratio)/(travelShare*c.size))
		}
	}
	most := w.mostSubsteps()
	return max(min(loads, most), roundUp(speeds, min(max(most/4, 2*leastSubsteps), usualSubsteps)), roundUp(impacts, most))
}

// strainOver returns the greatest of a strain and those of the contact's points. A strain is λ / (m × size).
func (c *contact) strainOver(strain float64) float64 {
	for k := range c.count {
		if p := &c.points[k]; p.impulse > strain*p.mass*c.size {
			strain = p.impulse / (p.mass * c.size)
		}
	}
	return strain
}

// substepsForLoads returns those at which the joints, and contacts of some strain, would give by errorShare.
//
// An impulse λ stretches a spring of mass m and frequency ω by λ / (h m ω²), and ω is in proportion to the substeps.
func (w *island) substepsForLoads(strain float64) int {
	for i := range w.joints {
		strain = max(strain, w.joints[i].strain(w.system.direct))
	}
	needed := roundUp(w.in.Step/springPhase*math.Sqrt(strain/(w.h*errorShare)), w.mostSubsteps())
	// A change of stiffness makes a stack breathe, so it falls only when far too high.
	if before := w.bodies[0].Body.Substeps; needed < before && needed > before*2/3 {
		return before
	}
	return needed
}
