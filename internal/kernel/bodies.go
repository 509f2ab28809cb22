package kernel

// IntegrateJob asks for bodies to move through a substep, and to get the first
// guess at their velocities in the next. It treats every float alike.
//
// What contacts did to a velocity is its difference from Free. The guess is that
// they do the same again, which saves a pass over the contacts to warm them.
type IntegrateJob struct {
	Velocity, Free, Place []float32
	// Place += Velocity × Time. Then, without contacts, Velocity = Velocity × Keep + Gain.
	// Time repeats. So do Keep and Gain, unless Keeps and Gains give each float its own.
	Time, Keep, Gain Lane
	Keeps, Gains     []float32
}

// MeasureJob asks what the contacts of some batches come to, for each body and in all.
type MeasureJob struct {
	*ContactJob
	// Tallies is laid out as the velocities are. Each contact adds to the first three floats of both its
	// bodies: its Normal; 1 if they touch; and 1 if it holds them.
	Tallies []float32
	// Bodies touch when nearer than Touch × the sum of their radii. They are held when
	// nearer than the greater of their holds × that sum.
	Touch float32
	// Each lane keeps the deepest of its contacts' overlaps, over the smaller radius, the sum of those and their number;
	// and the sum of their Normal × the distance between centres.
	Overlap, OverlapSum, Overlapping Lane
	Virial                           [Lanes]float64
}

// CurvatureFloat returns where 1/radius is among the floats of a place.
func CurvatureFloat(dims int) int { return 2 * (dims - 1) }
