package mote

import (
	"math"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/motion"
)

// Stats is a world's totals at one instant.
type Stats struct {
	_ struct{}

	// Particles is the number alive: Emitted - Removed.
	Particles int
	// Emitted is the number ever created, the initial ones too.
	Emitted int64
	// Removed is the number that have died or been removed.
	Removed int64
	// Dropped is the number refused for lack of capacity or room.
	Dropped int64
	// Collisions is the number of impacts between particles so far. Lasting contact is not counted.
	Collisions int64
	// WallHits is the number of impacts on bounds and colliders so far.
	WallHits int64
	// KineticEnergy includes rotation.
	KineticEnergy float64
	// PotentialEnergy covers gravity and the other uniform forces, from the origin, springs and attractors.
	// It leaves out forces that are limited to a shape.
	PotentialEnergy float64
	// Momentum is the sum over all particles.
	Momentum Vec
	// Temperature is the balls' translational kT, with k = 1, without their common drift.
	Temperature float64
	// Pressure is the balls' virial pressure over the bounds' volume during the
	// last step. It is 0 in open space.
	Pressure float64
}

// Stats measures the world. It takes one pass over the particles.
func (w *World) Stats() Stats {
	stats := Stats{
		Particles: w.Len(), Emitted: int64(w.emitted), Removed: int64(w.emitted) - int64(w.Len()),
		Dropped: w.dropped, Collisions: w.collisions, WallHits: w.wallHits,
	}
	field, dims := &w.compile().field, float64(w.config.Dimensions)
	// A uniform disc's moment of inertia is m r²/2, and a sphere's 2 m r²/5.
	inertia := 2 / (dims + 2)
	for _, s := range w.stores {
		var momentum fmath.Vec
		mass, moving, turning := 0.0, 0.0, 0.0
		for row := range s.Len() {
			body := motion.ParticleAt(s, row)
			mass += body.Mass
			momentum = momentum.AddScaled(body.V, body.Mass)
			moving += float64(body.Mass * body.V.Dot(body.V))
			stats.PotentialEnergy += field.Potential(&body)
			if s.Spin[0] != nil {
				rim := s.Spin.At(row).Scale(float64(s.Radius[row]))
				turning += float64(inertia * body.Mass * rim.Dot(rim))
			}
		}
		stats.KineticEnergy += float64((moving + turning) / 2)
		stats.Momentum = stats.Momentum.Add(Vec(momentum))
		if s != w.balls || mass == 0 {
			continue
		}
		// P V = N kT + (the sum of force × distance over pairs) / d.
		thermal := max(0, moving-momentum.Dot(momentum)/mass) / dims
		stats.Temperature = thermal / float64(s.Len())
		if w.config.Bounds != nil {
			size := w.bounds.Box.Size()
			if dims == 2 {
				size.Z = 1
			}
			stats.Pressure = (thermal + w.virial/(dims*w.config.Step)) / (size.X * size.Y * size.Z)
		}
	}
	return stats
}

// Hash returns a digest of every particle's id, material, position, velocity, spin,
// radius, mass and tag. Equal worlds have equal hashes, on any platform.
func (w *World) Hash() uint64 {
	// Each particle's digest starts from its id, so their sum needs no sorting into id order.
	var sum uint64
	for _, s := range w.stores {
		for i := range s.Len() {
			r := s.Row(i)
			h := fmath.Mix(r.ID<<16 + uint64(r.Material) + 1)
			for _, x := range [...]float64{r.Pos.X, r.Pos.Y, r.Pos.Z, r.Vel.X, r.Vel.Y, r.Vel.Z, r.Spin.X, r.Spin.Y, r.Spin.Z, r.Radius, r.Mass} {
				h = fmath.Mix(h + math.Float64bits(x+0)) // adding 0 makes -0 into 0
			}
			if r.Tag != 0 {
				h = fmath.Mix(h + r.Tag)
			}
			sum += h
		}
	}
	return fmath.Mix(sum + uint64(w.Len()))
}
