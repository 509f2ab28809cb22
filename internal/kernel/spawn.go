package kernel

// ConeJob asks for velocities in a cone or a fan, each from three random words.
//
// With u, v and w those words as numbers from 0 to 1, the direction is Axis × (1 - d) plus
// (Across[0] × cos a + Across[1] × sin a) × √(d (2 - d)), where d = Drop[0] + Drop[1] × u,
// and a = (v - 1/2) × Arc half turns. The speed is Speed[0] + Speed[1] × w.
//
// The kernel works on whole vectors, so every column has capacity for Lanes more rows, which it may overwrite.
type ConeJob struct {
	Vel    [3][]float32 // the third is nil in 2D
	Random [3][]uint32
	Nozzle
}

// Nozzle is the spread of a ConeJob's velocities.
type Nozzle struct {
	Axis        [3]float32
	Across      [2][3]float32
	Drop, Speed [2]float32
	Arc         float32 // from 0 to 2
}

// ExtrapolateJob asks where particles will be after their own Seconds of dv/dt = Pull + Extra - Rate × v,
// for a Rate × Seconds of up to MildDrag.
type ExtrapolateJob struct {
	Motion
	Seconds []float32
	Extra   [3][]float32
	Pull    [3]float32
	Rate    float32
	Fence   Fence

	End Motion
	// Travel gets the seconds that each would take to go as far without drag, and Sag how far it strays from its chord at most.
	Travel, Sag []float32
	// Stopped gets the rows whose paths cross the fence, or whose speeds pass fmath.Limit.
	Stopped Marks
}

// MildDrag is the rate × time below which four terms of the decay reach float32's precision.
const MildDrag = 0.1
