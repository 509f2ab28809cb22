package neighbor

import (
	"math"

	"github.com/mote-engine/mote/internal/collide"
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/particles"
)

// Index holds a copy of some balls' paths in cell order, each in a slot, and
// keeps finding their neighbours as the paths change.
//
// It is a cell list (Allen and Tildesley 1987). A ball is at home while it stays within half a cell of its own cell.
// Two such balls can meet only from neighbouring cells. Any other ball is too large or too fast, and is called oversized:
// it is followed a short leg at a time, and listed in the blocks of cells that the leg crosses.
type Index struct {
	Sorter
	Paths kernel.Paths
	// Oversized and NearWall are the slots that start oversized, and that cross the fence.
	Oversized, NearWall []kernel.Group

	Setup
	keys          []uint32 // of each slot
	layout        Layout
	perCell       float64
	offsets       [9]uint32
	rows          int // how many of offsets lead to the rows of cells round a cell
	oversized     oversizedTable
	widest        float64 // at least every ball's reach
	pairs         kernel.PairJob
	scan          kernel.ScanJob
	redirect      kernel.RedirectJob
	withSpare     kernel.Paths // Paths, and one more slot for a periodic image
	period        [3]float32
	found         []int32
	allFullSearch bool // whether every key needs a full search
}

// Setup is what an index needs besides its balls.
type Setup struct {
	Kernels kernel.Set
	Space   *collide.Space
	Seconds float64
	// Fall is how far all balls leave their straight paths together, at most.
	Fall  float64
	Fence kernel.Fence
	// Sparse says that few paths meet. Only such an index can Redirect and Follow.
	Sparse bool
}

// Build indexes the selected balls.
func (x *Index) Build(setup *Setup, balls *Balls, parts []Part, layout *Layout) {
	x.Setup = *setup
	x.layout = *layout
	x.perCell = float64(float32(1 / layout.Cell))
	x.layout.Cell = 1 / x.perCell // as the kernels see it
	x.Sort(x.Kernels, &balls.Motion, parts, layout, x.Seconds)
	n := len(x.Row)
	x.allocate(balls.Dims())

	job := kernel.BoundJob{
		Paths: x.Paths, From: kernel.Paths{Motion: balls.Motion, Reach: balls.Radius}, Rows: x.Row, Keys: x.keys, Grid: layout.grid(),
		HalfTime: float32(x.Seconds / 2), HalfCell: float32(layout.Cell * kernel.HomeMargin), Fence: x.Fence,
		Oversized: particles.Resize(x.Oversized, kernel.GroupsFor(n)), NearWall: particles.Resize(x.NearWall, kernel.GroupsFor(n)),
	}
	oversized, nearWall := x.Kernels.BoundPaths(&job)
	x.Oversized = job.Oversized[:oversized]
	x.NearWall = job.NearWall[:nearWall]
	x.oversized.reset(n)
	x.findOffsets(balls.Dims())

	x.scan.Runs = particles.Resize(x.scan.Runs, 2*len(x.offsets))
	x.scan.Paths = &x.Paths
	x.scan.Found = particles.Resize(x.scan.Found, len(x.offsets)*(kernel.GroupsFor(n)+1))
	x.PairJob(&x.pairs, int32(n))
	if x.Sparse {
		x.prepareRedirects()
	}
	x.widest = 0
	x.allowReach(float64(x.layout.Cell / 2))
}

// PairJob prepares a job that finds what Pairs does, for the slots before end.
// Threads may run one each at the same time.
func (x *Index) PairJob(job *kernel.PairJob, end int32) {
	const batch = 1024
	room := batch + (x.rows+1)/2*kernel.GroupsFor(len(x.Row)) + kernel.WideLanes
	// A literal would also clear the job's scratch, which a small world would notice.
	job.Paths, job.Time = &x.Paths, float32(x.Seconds)
	job.Keys, job.Start, job.Mask = x.keys[:end], x.start, x.layout.mask
	job.Offsets = [4]uint32(x.offsets[1:5])
	job.Found, job.Limit = particles.Resize(job.Found, room), batch
}

// allocate makes room for the slots.
func (x *Index) allocate(dims int) {
	n := len(x.Row)
	x.keys = particles.Resize(x.keys, n)
	resize := func(column *[]float32) { *column = particles.Resize(*column, n+kernel.SpareRows)[:n] }
	for axis := range dims {
		resize(&x.Paths.Pos[axis])
		resize(&x.Paths.Vel[axis])
	}
	resize(&x.Paths.Reach)
	if spheres := &x.Paths.Spheres; x.Sparse {
		spheres.XY = particles.Resize(spheres.XY, n+kernel.SpareRows)[:n]
		spheres.RZ = particles.Resize(spheres.RZ, n+kernel.SpareRows)[:n]
	} else {
		*spheres = kernel.Spheres{}
	}
}

// findOffsets lists the steps from a key to the first of three cells in each row
// round it: its own row, then the rows ahead, then their opposites.
func (x *Index) findOffsets(dims int) {
	second := x.layout.stride[x.layout.axes[1]]
	third := x.layout.stride[x.layout.axes[2]]
	ahead := []uint32{second, third - second, third, third + second}
	if dims == 2 {
		ahead = ahead[:1]
	}
	if x.layout.brute() {
		ahead = ahead[:0]
		for k := range x.offsets {
			x.offsets[k] = 1 // an empty run
		}
	}
	x.offsets[0] = math.MaxUint32
	x.rows = 1 + 2*len(ahead)
	for k, step := range ahead {
		x.offsets[1+k], x.offsets[1+len(ahead)+k] = step-1, -step-1
	}
}

// Pairs returns some of the pairs of balls at home that may meet, from slot first on,
// and the slot to go on from. A pair may come twice, and a ball may be paired with itself.
// It misses pairs across an edge that wraps, and some with a ball below Unpaired.
func (x *Index) Pairs(first int) ([]kernel.Group, int) {
	n, next := x.Kernels.Pairs(&x.pairs, first)
	return x.pairs.Found[:n], next
}

// Unpaired returns the number of first slots that Pairs cannot see from the table's end.
func (x *Index) Unpaired() int32 { return x.start[firstKey] }
