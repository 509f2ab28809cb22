package kernel

// Boid is one as others see it.
type Boid struct {
	Pos, Vel [3]float32
	Weight   float32 // how many it stands for
	Row      int32
}

// NeighborJob asks what each of eight boids sees in some runs of others.
// One that is out of sight adds exactly nothing, so the runs may hold any number of those.
type NeighborJob struct {
	Dims   int
	Pos    [3]Lane
	Row    [Lanes]int32
	Others []Boid
	Runs   []Run // of Others; at least one, and none empty

	PerSight   float32 // 1 over the square of the sight
	PerSpacing float32 // 1 over the distance at which they push apart

	// Each counts for less with distance, so none comes into sight with a jolt. Offset and Velocity are sums by that Weight.
	Weight           Lane
	Offset, Velocity [3]Lane
	// Crowding points away from those that are too close. Coincident counts those at the very same place, which have no direction.
	Crowding   [3]Lane
	Coincident Lane
}
