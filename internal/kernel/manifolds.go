package kernel

// A batch of manifolds holds contacts between rigid bodies, as a batch of contacts does for balls: one field of all
// of them, then the next, beginning with BodyA and BodyB. An unused lane is all zeros, and so joins the first body, which has no mass, to itself.
//
// A rigid body has BodyFloats in each array: x, y, spin and 1/mass in 2D; and x, y, z, 1/mass and three spins in 3D.
const (
	ManifoldFriction = BodyB + (1+iota)*BatchLanes
	ManifoldPush     // The greatest speed at which a spring parts them.
	manifoldFrame
)

// A ManifoldLayout gives the distances from a manifold's first float to its other fields, in some number of dimensions.
// Each point has a row for each direction: the normal, and then the tangents.
type ManifoldLayout int

// Points returns how many points a manifold has. Those that it does not use have no mass.
func (dims ManifoldLayout) Points() int { return 2 * int(dims-1) }

// Spins returns the number of axes that a body can turn about.
func (dims ManifoldLayout) Spins() int { return 2*int(dims) - 3 }

// Direction returns the first of the fields of a direction, one for each axis.
func (dims ManifoldLayout) Direction(row int) int { return manifoldFrame + row*int(dims)*BatchLanes }

// The fields of a point, from its first.
const (
	PointGap = iota * BatchLanes // As it would be, had neither body moved.
	PointMass
	PointFrictionMass
	pointRows
)

// Point returns the first field of a point. That after the last is the size of a batch.
func (dims ManifoldLayout) Point(point int) int {
	return dims.Direction(int(dims)) + point*(pointRows+int(dims)*dims.rowFloats())
}

func (dims ManifoldLayout) rowFloats() int { return (1 + 4*dims.Spins()) * BatchLanes }

// Impulse returns the field of a row's impulse on the first body.
func (dims ManifoldLayout) Impulse(point, row int) int {
	return dims.Point(point) + pointRows + row*dims.rowFloats()
}

// Lever returns the first of the fields of a row's arm × its direction on a side, 0 or 1, with one for each spin.
func (dims ManifoldLayout) Lever(point, row, side int) int {
	return dims.Impulse(point, row) + (1+side*dims.Spins())*BatchLanes
}

// Turn is Lever for the spin that a unit impulse along the row gives.
func (dims ManifoldLayout) Turn(point, row, side int) int { return dims.Lever(point, row, 2+side) }

// ManifoldJob asks for one pass over some batches of manifolds.
//
// A gap may close in this substep, and no more. An overlap x is a spring: the impulse becomes Keep (old - m (v + Rate x)).
// While relaxing, a point with a gap and no impulse is left alone, and the batches are taken from the last to the first.
type ManifoldJob struct {
	Batches []float32
	// Moved is laid out as Velocity is, and has its integral since the step began.
	Velocity, Moved       []float32
	Dims                  int
	PerSecond, Rate, Keep float32
	Relax                 bool
}
