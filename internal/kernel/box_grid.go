package kernel

// A BoxGrid looks closer than a [Clearance] does. For each cell it holds eight small boxes that cover all
// walls in it and the next on each axis, one to each byte of a word, so that a few additions try a path against all.
type BoxGrid struct {
	// Words holds two for each axis of each cell: the boxes' greatest marks, and SieveTop less their least.
	// Marks count from the start of the cell.
	Words  []uint64
	Stride [3]int32
	Cells  [3]int32
	// A coordinate x lies at mark (x - Origin) × PerUnit.
	Origin  [3]float64
	PerUnit float64
	// Blur is more than float32 can move a point among the walls.
	Blur float64
}

// The marks of a BoxGrid have seven bits, so that adding two never carries into the next byte.
const (
	BoxGridMarks = 64 // in a cell
	BoxGridTop   = 2*BoxGridMarks - 1
)

// BoxGridJob asks for the stopped rows of a DriftJob to glide after all, if they keep within
// its fence and the grid finds no wall within Margin of their paths.
type BoxGridJob struct {
	*DriftJob
	Grid   *BoxGrid
	Margin float64

	words [boxGridRows]int32
	first [boxGridRows]uint64
	// What to add to each word; and whether the grid cannot tell.
	addends [boxGridRows][6]uint8
	doubt   [boxGridRows]uint8
}

// boxGridRows is how many rows wait for memory together.
const boxGridRows = 128

// The bits of a doubt. A path is in the busy box unless it is outside it on some axis.
const (
	doubtful = 1 << iota
	notBusy
)

// Run does a SiftJob for some rows, and returns those that it leaves as they are.
func (j *BoxGridJob) Run(rows []int32) []int32 {
	others, dims := rows[:0], j.Dims()
	for len(rows) > 0 {
		some := rows[:min(len(rows), boxGridRows)]
		rows = rows[len(some):]
		clear(j.words[:])
		clear(j.doubt[:])
		for axis := range dims {
			j.locate(axis, some)
		}
		// A loop of nothing but loads waits for them all at once. Prefetch instructions do not serve: one that misses the TLB may be dropped.
		words := j.Grid.Words
		for k, at := range j.words[:len(some)] {
			j.first[k] = words[at]
		}
		for k, i := range some {
			const everyByte = 0x0101010101010101
			add := &j.addends[k]
			met := 0x80 * everyByte & (j.first[k] + uint64(j.addends[k][0])*everyByte)
			for n := 1; n < 2*dims; n++ {
				met &= words[int(j.words[k])+n] + uint64(add[n])*everyByte
			}
			if met != 0 || j.doubt[k] != notBusy || !j.GlideRow(i) {
				others = append(others, i)
			}
		}
	}
	return others
}

// locate takes in one axis of some rows' paths.
func (j *BoxGridJob) locate(axis int, rows []int32) {
	grid := j.Grid
	f := &j.Fence
	pos := j.Pos[axis]
	vel := j.Vel[axis]
	origin := grid.Origin[axis]
	perUnit := grid.PerUnit
	margin := float64(j.Margin*TouchScale) + grid.Blur
	stride := grid.Stride[axis]
	end := float64(grid.Cells[axis]+1) * BoxGridMarks
	for k, i := range rows {
		from := pos[i]
		to, _ := j.Glide.Apply(axis, from, vel[i])
		least, most := min(from, to), max(from, to)
		lo, hi := (float64(least)-margin-origin)*perUnit, (float64(most)+margin-origin)*perUnit
		if !(lo >= 0 && hi < end && least >= f.SafeMin[axis] && most <= f.SafeMax[axis]) {
			j.doubt[k] |= doubtful
			continue
		}
		if least > f.BusyMax[axis] || most < f.BusyMin[axis] {
			j.doubt[k] |= notBusy
		}
		first, last := int32(lo), int32(hi)
		cell := min(first/BoxGridMarks, grid.Cells[axis]-1)
		first, last = first-cell*BoxGridMarks, last-cell*BoxGridMarks
		if last > BoxGridTop {
			j.doubt[k] |= doubtful
		}
		j.words[k] += cell * stride
		j.addends[k][2*axis] = uint8(BoxGridTop + 1 - first)
		j.addends[k][2*axis+1] = uint8(last + 1)
	}
}

// GlideRow takes a row through the step, whatever walls there are. It reports
// false, and does nothing, if its life would end or its speed pass Limit.
func (j *DriftJob) GlideRow(i int32) bool {
	var z, w float32
	x, u := j.Glide.Apply(0, j.Pos[0][i], j.Vel[0][i])
	y, v := j.Glide.Apply(1, j.Pos[1][i], j.Vel[1][i])
	if j.Pos[2] != nil {
		z, w = j.Glide.Apply(2, j.Pos[2][i], j.Vel[2][i])
	}
	if !slow(u, v, w) || j.Left != nil && j.Left[i] <= 1 {
		return false
	}
	j.Pos[0][i] = x
	j.Vel[0][i] = u
	j.Pos[1][i] = y
	j.Vel[1][i] = v
	if j.Pos[2] != nil {
		j.Pos[2][i], j.Vel[2][i] = z, w
	}
	if j.Left != nil {
		j.Left[i]--
	}
	return true
}
