package mote

// Stats is a world's totals at one instant.
type Stats struct {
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
	// PotentialEnergy covers gravity and the other uniform forces, from the origin, and springs.
	PotentialEnergy float64
	// Momentum is the sum over all particles.
	Momentum Vec
	// Temperature is the balls' translational kT, with k = 1, without their common drift.
	Temperature float64
	// Pressure is the balls' virial pressure over the bounds' volume during the
	// last step. It is 0 in open space.
	Pressure float64
}
