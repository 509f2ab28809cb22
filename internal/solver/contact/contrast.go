package contact

import "math"

// A contrast is the extremes of the bodies' masses and radii. Stuck balls have no mass that counts.
//
// A contact is only as stiff as its lighter ball is heavy, and its overlap counts against the smaller ball. So where
// the bodies differ much, the mean says little: the substeps must suit the lightest ball under the heaviest.
type contrast struct {
	lightest, heaviest, smallest, largest float64
}

const (
	// highContrast is the product of the ratios of mass and of radius above which the extremes decide.
	highContrast = 8
	// contrastOverlap is the share of its diameter that the smallest ball may then be pressed in by.
	contrastOverlap = 0.06
	// contrastSoftening weakens the springs, but not their dampers, and more substeps make up for it. A heavy ball
	// swings on a light one so slowly that the usual damper does no more than cancel the lag of the warm start.
	contrastSoftening = 0.5
	// contrastImpactOverlap is the share of its diameter that an impact may press it in by, before any damping.
	contrastImpactOverlap = 0.3
	// substepBudget bounds the substeps × the bodies of a step that takes more than usualSubsteps.
	substepBudget = 1 << 19
)

func (s *Solver) measureContrast() contrast {
	smallest, largest := s.Kernels.Extent(s.radius)
	lightest, heaviest := s.Kernels.Extent(s.mass)
	if s.anyStuck {
		heaviest = 0
		for ball, mass := range s.mass {
			if !s.isStuck(ball) {
				heaviest = max(heaviest, mass)
			}
		}
	}
	return contrast{float64(lightest), float64(heaviest), float64(smallest), float64(largest)}
}

func (c *contrast) include(other *contrast) {
	c.lightest = min(c.lightest, other.lightest)
	c.heaviest = max(c.heaviest, other.heaviest)
	c.smallest = min(c.smallest, other.smallest)
	c.largest = max(c.largest, other.largest)
}

func (c *contrast) isHigh() bool { return c.heaviest*c.largest > highContrast*c.lightest*c.smallest }

// substeps returns those at which the lightest ball can carry a column of the heaviest, in a pile of some depth
// and number of bodies. With a substep h, a force F makes a contact of mass m overlap by about F h² / m.
func (c *contrast) substeps(depth, acceleration, step float64, bodies int) float64 {
	column := min(1+depth/(2*c.largest), float64(bodies-1))
	force := c.heaviest * column * acceleration
	return step * math.Sqrt(force/((2*contrastOverlap)*c.lightest*c.smallest))
}

// impactSubsteps returns those at which the lightest ball can stop one whose mass × speed² is given.
// An overlap x stores about m x² / 2h², so x = h sqrt(M v² / m).
func (c *contrast) impactSubsteps(twiceEnergy, step float64) float64 {
	return step * math.Sqrt(twiceEnergy/c.lightest) / ((2 * contrastImpactOverlap) * c.smallest)
}

// fitToBudget returns the stiffness for bodies with a high contrast that need some substeps, and whether to soften them.
func fitToBudget(need float64, bodies int) (stiffness int, softened bool) {
	most := mostStiffness(bodies)
	switch more := need / math.Sqrt(contrastSoftening); {
	case more <= float64(most):
		return substepCount(more, most), true
	case need <= mostSubsteps:
		return most, false
	}
	// No step could carry this load, so none of the budget is spent on it.
	return usualSubsteps, false
}

// mostStiffness returns the most substeps for so many bodies with a high contrast.
func mostStiffness(bodies int) int {
	return min(max(substepBudget/max(bodies, 1), usualSubsteps), mostSubsteps)
}
