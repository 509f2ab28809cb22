package sim

import (
	"math"

	"github.com/mote-engine/mote/internal/fmath"
)

// addBodyStats adds the energy and the momentum of the bodies, and the energy of their springs.
func (w *World) addBodyStats(stats *Stats) {
	field := &w.tables.field
	for b := range w.Bodies.values() {
		p := w.fieldParticle(b)
		stats.KineticEnergy += b.KineticEnergy()
		stats.PotentialEnergy += field.Potential(&p) - float64(b.Mass*b.GravityScale*field.Gravity.Dot(b.P))
		stats.Momentum = stats.Momentum.AddScaled(b.V, b.Mass)
	}
	for j := range w.Joints.values() {
		stats.PotentialEnergy += j.Energy()
	}
}

// hashBodies returns a digest of the bodies' masses and motions, and of what is joined. It is 0 if there are none.
func (s *State) hashBodies() (sum uint64) {
	for b := range s.Bodies.values() {
		h := fmath.Mix(b.wallSerial())
		for _, x := range [...]float64{b.P.X, b.P.Y, b.P.Z, b.Q.W, b.Q.V.X, b.Q.V.Y, b.Q.V.Z, b.V.X, b.V.Y, b.V.Z, b.Spin.X, b.Spin.Y, b.Spin.Z, b.Mass} {
			h = fmath.Mix(h + math.Float64bits(x+0)) // Adding 0 makes -0 into 0.
		}
		sum += h
	}
	for j := range s.Joints.values() {
		sum += fmath.Mix(fmath.Mix(j.A) + j.B)
	}
	return sum
}
