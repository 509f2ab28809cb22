package neighbor

import (
	"iter"
	"math"
	"slices"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/kernel"
)

const (
	// legCells is how far an oversized ball is followed at a time.
	legCells = 8
	// maxLegs bounds the legs of one path. A longer one is tried against every ball at once.
	maxLegs = 1024
)

// Follow returns the other slots that a slot's ball may meet from time now, and
// the time until which that list holds: horizon, or sooner for a fast ball, which
// must then be followed again. It also lets later calls find this ball.
// The list is valid until the next call, and may name a slot twice.
func (x *Index) Follow(slot int32, home *kernel.Home, now, horizon float64) (found []int32, until float64) {
	probe := &x.scan.Probe
	x.Paths.Probe(probe, slot, float32(now), float32(horizon))
	p := fmath.FromFloats(probe.Pos)
	v := fmath.FromFloats(probe.Vel)
	reach := float64(probe.Reach)
	from, to := p.AddScaled(v, now), p.AddScaled(v, horizon)
	until = horizon
	x.found = x.found[:0]

	centre := x.centre(home)
	atHome := within(from.Sub(centre), x.layout.Cell-reach) && within(to.Sub(centre), x.layout.Cell-reach)
	if atHome {
		x.scanNeighbours(slot, home.Key)
		if x.oversized.empty() && !x.Space.Wraps() {
			return x.found, until
		}
	} else {
		travel := to.Sub(from).Abs()
		if legs := max(travel.X, travel.Y, travel.Z) / max(legCells*x.layout.Cell, reach); legs > 1 && legs < maxLegs {
			until = min(horizon, math.Nextafter(now+(horizon-now)/legs, horizon))
			to = p.AddScaled(v, until)
			probe.To = float32(until)
		}
	}
	box := boxAround(from, to, reach)
	if !atHome {
		x.allowReach(reach)
		x.oversized.add(slot, x.blocks(&box), now, until)
		x.markFullSearch(new(x.cellsRound(&box)))
		x.scanBox(slot, &box)
	}
	x.findOversized(slot, &box, now)
	if x.Space.Wraps() {
		x.scanImages(slot, &box, now)
	}
	return x.found, until
}

// List lets Neighbours find an oversized ball anywhere on its path.
func (x *Index) List(slot int32) {
	box := x.probeFrom(slot, 0)
	x.allowReach(float64(x.Paths.Reach[slot]))
	x.oversized.add(slot, x.blocks(&box), 0, x.Seconds)
}

// Neighbours is Follow for a whole path at once, among balls that are never redirected.
func (x *Index) Neighbours(slot int32) []int32 {
	box := x.probeFrom(slot, 0)
	x.found = x.found[:0]
	x.scanBox(slot, &box)
	x.findOversized(slot, &box, 0)
	if x.Space.Wraps() {
		x.scanImages(slot, &box, 0)
	}
	return x.found
}

// probeFrom makes the rest of a slot's path the probe, and returns a box round it.
func (x *Index) probeFrom(slot int32, now float64) fmath.Box {
	probe := &x.scan.Probe
	x.Paths.Probe(probe, slot, float32(now), float32(x.Seconds))
	start, velocity := fmath.FromFloats(probe.Pos), fmath.FromFloats(probe.Vel)
	return boxAround(start.AddScaled(velocity, now), start.AddScaled(velocity, x.Seconds), float64(probe.Reach))
}

// centre returns that of the cell that holds home.
func (x *Index) centre(home *kernel.Home) (centre fmath.Vec) {
	if x.layout.brute() {
		return centre
	}
	along := func(at float32) float64 {
		return float64((float64(kernel.Cell(at, 0, 0, float32(x.perCell))) + 0.5) * x.layout.Cell)
	}
	centre.X, centre.Y = along(home.Middle[0]), along(home.Middle[1])
	if x.Paths.Pos[2] != nil {
		centre.Z = along(home.Middle[2])
	}
	return centre
}

func within(d fmath.Vec, limit float64) bool {
	return math.Abs(d.X) <= limit && math.Abs(d.Y) <= limit && math.Abs(d.Z) <= limit
}

func boxAround(a, b fmath.Vec, reach float64) fmath.Box {
	middle := a.Add(b).Scale(0.5)
	half := fmath.Splat(reach).AddScaled(a.Sub(b).Abs(), 0.5)
	return fmath.Box{Min: middle.Sub(half), Max: middle.Add(half)}
}

// scanNeighbours tries the probe against the cells round a slot's own.
func (x *Index) scanNeighbours(slot int32, key uint32) {
	runs := x.scan.Runs[:x.rows]
	x.scan.Runs = runs
	for k := range runs {
		first := (key + x.offsets[k]) & x.layout.mask
		runs[k] = kernel.Run{From: x.start[first], To: x.start[first+3]}
		if first+2 > x.layout.mask {
			x.scan.Runs = append(x.scan.Runs, kernel.Run{To: x.start[first+2-x.layout.mask]})
		}
	}
	x.runScan(slot)
}

// addRun adds the balls of some consecutive keys, fewer than all, to the scan.
func (x *Index) addRun(key, count uint32) {
	key &= x.layout.mask
	end := key + count
	if size := x.layout.mask + 1; end > size {
		x.scan.Runs = append(x.scan.Runs, kernel.Run{To: x.start[end-size]})
		end = size
	}
	x.scan.Runs = append(x.scan.Runs, kernel.Run{From: x.start[key], To: x.start[end]})
}

func (x *Index) runScan(self int32) {
	for slot := range kernel.Rows(x.scan.Found[:x.Kernels.Scan(&x.scan)]) {
		if slot != self {
			x.found = append(x.found, slot)
		}
	}
	x.scan.Runs = x.scan.Runs[:0]
}

// scanBox tries the probe against every ball at home that may enter box.
func (x *Index) scanBox(self int32, box *fmath.Box) {
	x.scan.Runs = x.scan.Runs[:0]
	cells := x.cellsRound(box)
	first := x.layout.axes[0]
	second := x.layout.axes[1]
	third := x.layout.axes[2]
	length := cells.side(first)
	if x.layout.brute() || length > float64(x.layout.mask) || cells.side(second)*cells.side(third) > float64(kernel.GroupsFor(len(x.Row))) {
		x.scanAll(self)
		return
	}
	for key := range x.rowsOf(&cells) {
		x.addRun(key, uint32(length))
		if len(x.scan.Runs) >= len(x.offsets)-1 { // what Found has room for
			x.runScan(self)
		}
	}
	if len(x.scan.Runs) > 0 {
		x.runScan(self)
	}
}

func (x *Index) scanAll(self int32) {
	x.scan.Runs = append(x.scan.Runs[:0], kernel.Run{To: int32(len(x.Row))})
	x.runScan(self)
}

// findOversized tries the probe against the oversized balls that may enter box.
func (x *Index) findOversized(self int32, box *fmath.Box, now float64) {
	if x.oversized.empty() {
		return
	}
	listed := x.oversized.visit(x.blocks(box), now, func(slot int32) {
		if slot != self && x.Kernels.Meets(&x.Paths, &x.scan.Probe, int(slot)) && !slices.Contains(x.found[max(0, len(x.found)-16):], slot) {
			x.found = append(x.found, slot)
		}
	})
	if !listed {
		x.scanAll(self)
	}
}

// A span is a box of cells or of blocks, both ends included.
type span struct{ lo, hi [3]int32 }

func (s *span) side(axis int) float64 { return float64(s.hi[axis]) - float64(s.lo[axis]) + 1 }

func (s *span) count() float64 { return s.side(0) * s.side(1) * s.side(2) }

// cover returns the span that box touches, once widened by margin, in units of 1/perUnit.
func (x *Index) cover(box *fmath.Box, perUnit, margin float64) (s span) {
	floor := func(at, margin float64) int32 {
		return int32(math.Floor(fmath.Clamp(float64(at*perUnit)+margin, -kernel.CellLimit, kernel.CellLimit)))
	}
	s.lo[0], s.hi[0] = floor(box.Min.X, -margin), floor(box.Max.X, margin)
	s.lo[1], s.hi[1] = floor(box.Min.Y, -margin), floor(box.Max.Y, margin)
	if x.Paths.Pos[2] != nil {
		s.lo[2], s.hi[2] = floor(box.Min.Z, -margin), floor(box.Max.Z, margin)
	}
	return s
}

// cellsRound returns the cells whose balls may enter box while they are at home.
func (x *Index) cellsRound(box *fmath.Box) span { return x.cover(box, x.perCell, 0.5) }

// rowsOf yields the first key of each row of some cells, before it is masked.
func (x *Index) rowsOf(cells *span) iter.Seq[uint32] {
	return func(yield func(uint32) bool) {
		l := &x.layout
		first := l.axes[0]
		second := l.axes[1]
		third := l.axes[2]
		for k := cells.lo[third]; k <= cells.hi[third]; k++ {
			for j := cells.lo[second]; j <= cells.hi[second]; j++ {
				if !yield(l.offset + uint32(cells.lo[first]) + uint32(j)*l.stride[second] + uint32(k)*l.stride[third]) {
					return
				}
			}
		}
	}
}

func (x *Index) blocks(box *fmath.Box) span { return x.cover(box, x.perCell/blockCells, 0) }
