package audit

import (
	"fmt"
	"math"
)

// A motion is how a vessel moves, in the scene's units: it drifts, swings, or spins about z through its centre.
type motion struct {
	velocity, amplitude vec
	period              float64
	spin                float64
	// topSpeed is the greatest speed of any wall. It is 0 for a vessel that stands.
	topSpeed float64
}

// drawMotion returns a motion that is slower than a fall across the vessel.
func (g *generator) drawMotion() motion {
	size := g.size * g.frame.spacing
	speed := g.between(0.05, 0.5) * size / g.swing
	m := motion{topSpeed: speed}
	switch g.IntN(3) {
	case 0:
		m.velocity = g.direction().Scale(speed)
	case 1:
		m.period = g.between(3, 10) * g.swing
		m.amplitude = g.direction().Scale(speed * m.period / (2 * math.Pi))
	default:
		m.spin = speed / size
	}
	return m
}

// key writes the motion as a collider's key, after a comma.
func (m *motion) key(f *frame) string {
	switch {
	case m.topSpeed == 0:
		return ""
	case m.period != 0:
		return fmt.Sprintf(", motion: {oscillate: {amplitude: %s, period: %s}}", f.vector(m.amplitude), number(m.period))
	case m.spin == 0:
		return fmt.Sprintf(", motion: {velocity: %s}", f.vector(m.velocity))
	case f.dims == 2:
		return fmt.Sprintf(", motion: {spin: %s, pivot: %s}", number(m.spin), f.at(vec{}))
	}
	return fmt.Sprintf(", motion: {spin: [0, 0, %s], pivot: %s}", number(m.spin), f.at(vec{}))
}

func (m *motion) shiftAt(time float64) vec {
	if m.period != 0 {
		return m.amplitude.Scale(math.Sin(2 * math.Pi * time / m.period))
	}
	return m.velocity.Scale(time)
}

// inverseAt returns what takes an offset from the vessel's first centre back to where it was at the start.
func (m *motion) inverseAt(time float64) func(vec) vec {
	shift := m.shiftAt(time)
	return func(offset vec) vec { return turnAboutZ(offset.Sub(shift), -m.spin*time) }
}

// work returns what the walls did to the particles in a step. All walls move as one, and gravity is the only other
// outside force, so the walls' impulse and torque follow from the particles' own momentum.
func (m *motion) work(before, after *totals, gravity vec) float64 {
	seconds := after.time - before.time
	impulse := after.momentum.Sub(before.momentum).Sub(gravity.Scale(after.mass * seconds))
	velocity := m.shiftAt(after.time).Sub(m.shiftAt(before.time)).Scale(1 / seconds)
	weightsTorque := cross(before.massMoment.Add(after.massMoment).Scale(0.5), gravity)
	angularImpulse := after.angularMomentum.Sub(before.angularMomentum).Sub(weightsTorque.Scale(seconds))
	work := impulse.Dot(velocity) + angularImpulse.Z*m.spin
	// An impact gets the work of the wall's velocity at that instant, which is not its mean over the step.
	for _, hit := range after.wallHits {
		work += hit.impulse.Dot(m.swingVelocityAt(hit.time).Sub(velocity))
	}
	return work
}

func (m *motion) swingVelocityAt(time float64) vec {
	rate := 2 * math.Pi / m.period
	return m.amplitude.Scale(rate * math.Cos(rate*time))
}
