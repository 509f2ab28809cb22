package kernel

// Waves is the number of waves in turbulence.
const Waves = 12

// LeastSquare is the least square of a distance from an attractor, which keeps its pull within a float32.
const LeastSquare = 1e-15

// FieldJob asks for one force's accelerations at Pos to be added to Sum, times Weight.
type FieldJob struct {
	Pos, Sum [3][]float32 // the third of each is nil in 2D
	Weight   []float32

	Center, Axis              [3]float32
	Strength                  float32
	Radius, Flare, Pull, Lift float32
	// Each wave's direction in cycles per unit, its phase at Center, and its push.
	Across, Push [3 * Waves]float32
	Phase        [Waves]float32
}
