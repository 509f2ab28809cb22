package kernel

// Paths is balls on straight paths. A ball is always within Reach of Pos + Vel × t.
// Each column has SpareRows of capacity past its end, which kernels read and ignore.
type Paths struct {
	Motion
	Reach []float32
	// Spheres is optional. It speeds up a search in which few paths meet.
	Spheres Spheres
}

// Spheres is a sphere round what is left of each path and its reach, as two pairs of 16-bit numbers: x and y, and
// the radius and z. Their unit is a small part of a cell. Only those of balls at home are sure to enclose their paths.
type Spheres struct{ XY, RZ []int32 }

// SpareRows is the most rows that a kernel reads at once.
const SpareRows = 2 * WideLanes

// A reach is a radius widened for touching, and for the rounding of float32.
const (
	TouchScale = 1 + 0x1p-9
	BlurScale  = 0x1p-20
)

// Fence is the part of space where no wall is: inside one box, and outside another.
type Fence struct{ SafeMin, SafeMax, BusyMin, BusyMax [3]float32 }

// BoundJob asks for row i of Paths to become row Rows[i] of From, with its radius widened into its reach. It also asks
// for each ball's key, for its sphere if the paths have those, and for the balls that need more than their cell's neighbours looked at.
type BoundJob struct {
	Paths
	From     Paths // Its Reach is the radius.
	Rows     []int32
	Keys     []uint32
	Grid     Grid
	HalfTime float32
	HalfCell float32
	Fence    Fence
	// Oversized gets the balls that go further than HalfCell from the middle of their
	// path, and NearWall those that cross the fence. Each has room by GroupsFor.
	Oversized, NearWall []Group
}

// Probe is one straight path, between two times.
type Probe struct {
	Pos, Vel [3]float32
	Reach    float32
	From, To float32
}

// Probe sets probe to the path of row i.
func (p *Paths) Probe(probe *Probe, i int32, from, to float32) {
	probe.Reach = p.Reach[i]
	probe.From = from
	probe.To = to
	probe.Pos[0], probe.Pos[1] = p.Pos[0][i], p.Pos[1][i]
	probe.Vel[0], probe.Vel[1] = p.Vel[0][i], p.Vel[1][i]
	if p.Pos[2] != nil {
		probe.Pos[2], probe.Vel[2] = p.Pos[2][i], p.Vel[2][i]
	}
}

// Still is added to a squared speed, so that dividing by it never gives NaN.
const Still = 0x1p-120

// Run is the rows From up to To.
type Run struct{ From, To int32 }

// ScanJob asks for the rows of some runs that meet a probe.
type ScanJob struct {
	Paths *Paths
	Probe Probe
	Runs  []Run   // at least one
	Found []Group // room for every run's vectors, and one more
}

// PairJob asks for the pairs that meet, among balls sorted by key. Each is tried
// against those after it in its own cell and the next, and against three cells in
// each of some other rows of cells.
type PairJob struct {
	Paths *Paths
	Time  float32
	Keys  []uint32 // of each ball
	Start []int32  // the first ball of each key; Mask + 4 of them, and 2 × SpareRows of capacity more
	Mask  uint32
	// Offsets lead from a key to the first cell in each other row: one in 2D, four in 3D.
	Offsets [4]uint32
	// The job stops near the ball that brings Found to Limit groups. Found has
	// room for whatever one more ball finds, and for WideLanes groups at least.
	Found    []Group
	Limit    int
	Overlaps Overlaps
}

// Overlaps is scratch for a search by spheres: a count for each run of each probe of a block.
type Overlaps [9][BlockProbes]int32

// BlockProbes is how many probes such a search takes at once. A bit for each fills a word.
const BlockProbes = 64

// HomeMargin is how many cells' widths a ball may reach out of its own, and still be at home.
const HomeMargin = 0.5 - 0x1p-12

// Home is the middle of a ball's first path, which decided its cell, and that cell's key.
type Home struct {
	Middle [3]float32
	Key    uint32
}

// Unscanned is what Redirect finds for a ball that needs more than its neighbouring cells tried.
const Unscanned = -1

// RedirectJob asks for a ball among others sorted by key to get a new path, and for
// the balls in the cells round its own that meet it.
type RedirectJob struct {
	Fence Fence
	// Probe is the path. Its Reach is only the ball's radius.
	Probe Probe
	// Slot is the ball's row, and Parted another to leave out, or the same.
	Slot, Parted int32

	Paths   *Paths // with Spheres
	PerCell float32
	// Keys, Start and Mask are as in a PairJob.
	Keys  []uint32
	Start []int32
	Mask  uint32
	// Offsets lead from a key to the first cell in each row round it: three in 2D, nine in 3D.
	Offsets [9]uint32
	// FullSearch is not 0 at the keys whose balls are left unscanned.
	FullSearch []uint8
	Found      []Group // room for every run's vectors
}
