package liquid

// Waves in a real vessel die in the boundary layers at its walls and its surface, which are far thinner than a cell.
// Without them a pond of water would ring for many minutes. So the pressure sees a level surface where it will be a
// moment later, which damps each wave by a small share in every period, and leaves currents and free fall alone.

const (
	// lookAhead is that moment, in units of sqrt(cell / g). A wave of frequency ω gets the damping ratio ω × the moment / 2.
	lookAhead = 0.06
	// The smallest waves look further ahead, by up to pinning cells. That stands in for the friction of the line
	// where the surface meets a wall, and brings them to rest in a finite time.
	pinnedLookAhead, pinning = 0.3, 0.006
	// Floating bodies add this much to both, since they damp waves far more.
	coveredLookAhead, coveredPinning = 3, 0.4
)

// surfaceLead returns how much further the surface counts as being, across a face of a cell of liquid.
func (s *Solver) surfaceLead(i int32, axis, side int) float32 {
	gain := s.gainAt(i)
	if !(gain[axis]*outward(side) < 0) {
		return 0
	}
	weight := gain.length()
	upward := gain[axis] / weight
	rise := outward(side) * (s.faces[axis][i][side].velocity - gain[axis] - s.frameVelocity(i, axis)) * upward * upward / sqrt(weight)
	o := &s.grid.openings[s.grid.cells[i].opening]
	covered := o.covered[axis][side]
	limit := pinning + float32(coveredPinning*covered)
	return float32(lookAhead*rise) + clamp(float32((pinnedLookAhead+float32(coveredLookAhead*covered))*rise), -limit, limit)
}
