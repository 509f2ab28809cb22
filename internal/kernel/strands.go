package kernel

// StrandLanes is the most strands in a batch. They share no body. Every set of kernels gets the same batches.
const StrandLanes = WideLanes

// StrandLane is one number of each strand of a batch.
type StrandLane = [StrandLanes]float32

// A StrandRow is one body of each strand of a batch, and the bond from it to the body in the next row.
// Where a strand has no bond, all the numbers are 0. Where it has no body either, it names one without mass.
type StrandRow struct {
	Body   [StrandLanes]int32 // its first float
	Offset [3]StrandLane      // to the next body, where both have no displacement
	Length StrandLane
	Mass   StrandLane // reduced
	// The impulse that pulls the two together is Spring × the stretch + Damper × the rate of stretch that it leaves.
	Spring, Damper StrandLane
	// Core is the distance below which the bond is nearly rigid.
	Core StrandLane
	// Sway × Mass × the root of the load is a damper across the bond. The load is impulse × substep / (Mass × length).
	Sway StrandLane
	// Bend is a damper on the second difference of the velocities about this body.
	Bend StrandLane
	// Impulse is the sum of the bond's pulls so far. Above Limit it is overloaded.
	Impulse, Limit StrandLane
	// Ahead is zero, or the way that the bond should point. While it points against that, its length counts as negative.
	Ahead [3]StrandLane
}

// StrandWork is what solving a batch works out for one row.
type StrandWork struct {
	Place, Velocity [3]StrandLane
	InverseMass     StrandLane
	Direction       [3]StrandLane
	Distance        StrandLane
	// These are the factors of a banded matrix, and the right-hand side as elimination leaves it.
	Gain, Coupling StrandLane
	Reduced        [3]StrandLane
	// Pull is the impulse along the bond. Push is the impulse of one solve on the row's body, from its bond, and Total that of all.
	Pull        StrandLane
	Push, Total [3]StrandLane
}

// StrandGuard is how many entries of StrandJob.Work come before that of the first row, and after that of the last.
const StrandGuard = 2

// SwayLoad is the load above which a strand would zigzag without a damper. Its own limit is 2, and strands cross.
const SwayLoad = 0.5

// CoreMass is the damper of a bond's core, in reduced masses.
const CoreMass = 4

// StrandJob asks for one substep of a batch of strands. It changes the velocities of their bodies.
//
// Each bond's equation involves only its neighbours in the strand, so elimination solves all of them exactly, in time linear
// in their number, which is the Thomas algorithm.
// There are up to three solves: for bending, for stretching, and for the dampers across the bonds.
type StrandJob struct {
	Rows []StrandRow
	// Work has an entry for each row, between guards. The first guards must be zero.
	Work            []StrandWork
	Used            int // lanes
	Dims            int
	Place, Velocity []float32
	Seconds         float32
	PerSecond       float32
	// Rate × the second difference of the places is added to that of the velocities, which makes Bend a spring too. Cores do likewise.
	Rate         float32
	Bends, Sways bool // whether any row has a Bend, or a Sway
	Inverted     bool // whether any has an Ahead
	Measures     bool // whether to sum the Total
	// These are scratch: each strand's angular momentum and moment of inertia, with its dampers for masses.
	Turn    [3]StrandLane
	Inertia StrandLane
}
