package liquid

import (
	"math/bits"

	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/liquid/multigrid"
)

// A projection is the equations for the pressure and for crowding, which share one matrix.
//
// The pressure p minimises the kinetic energy of the liquid and the bodies, given that no cell gains or loses volume.
// A face that is open by w passes w times its velocity, which the pressure changes by -∇p / density.
// At the surface, ∇p is taken over the depth to it (the ghost fluid method of Gibou, Fedkiw, Cheng and Kang 2002).
type projection struct {
	system             multigrid.System
	pressure, crowding multigrid.Solver
	// unknowns is the number of rows in use.
	unknowns   int
	firstLoose int32
	// plain and plainStep are a strip of plain cells.
	plain     kernel.Strip
	plainStep kernel.Lane
	// coupled is the pressure's own matrix where there are bodies. The system's is then only close to it.
	coupled coupledMatrix
	// sealed lists the sets of rows that no air touches, and vented those that are too small to count as sealed.
	sealed, vented [][]int32
	ceilings       []int32
	// These have an entry for each row, if any set is sealed.
	rooms   []float32
	members []bool
}

// The solves stop at these rms errors of velocity and of shift, in cells a substep. The first is also at most
// a share of the liquid's speed plus a share of what forces add, so that a still liquid stays still.
const (
	pressureTolerance, crowdingTolerance = 2e-3, 5e-3
	speedTolerance, weightTolerance      = 1e-3, 5e-4
	leastTolerance                       = 1e-8
)

// project solves for the pressure and for crowding, and changes the faces and the bodies by them.
func (s *Solver) project() {
	s.separateLeaving()
	s.dragAtEdges()
	s.dragOnFacets()
	s.attachLiquid()
	s.wetFacets()
	s.pinShores()
	s.solveProjection()
	for range mostSeparations {
		if !s.separateSucked() {
			break
		}
		s.solveProjection()
	}
	s.pushWalls(s.projection.pressure.X)
	s.pushBodies(s.projection.pressure.X)
	s.unpinShores()
	s.beginFlows()
	s.run((*Solver).applyPressure, len(s.bands))
	s.slowShores()
	s.releaseLiquid()
	if !s.onlyPressure() {
		s.run((*Solver).extrapolate, len(s.bands))
	}
}

func (s *Solver) solveProjection() {
	p := &s.projection
	s.numberRows()
	s.run((*Solver).assemble, len(s.bands)+1)
	top := p.system.Top()
	for _, b := range s.bands {
		for _, c := range b.couplings {
			top.Couple(c.From, s.grid.cells[c.To].row, c.Weight)
		}
	}
	s.assembleBranches()
	s.coupleBodies()
	s.pinSealed()
	s.run((*Solver).coarsen, s.spreaders())
	p.system.FinishCoarsening()
	s.run((*Solver).solve, 2)
	s.levelSealed()
}

func (s *Solver) coarsen(_ *worker, piece int) {
	s.projection.system.CoarsenShare(piece, s.spreaders())
}

// solve solves for the pressure, or for crowding.
func (s *Solver) solve(_ *worker, piece int) {
	p := &s.projection
	unknowns := float64(p.unknowns)
	if piece == 1 {
		p.crowding.Solve(p.system.Top(), crowdingTolerance*crowdingTolerance*unknowns, false)
		return
	}
	tolerance := float64(clamp(float32(speedTolerance*s.rmsSpeed)+float32(weightTolerance*s.weight), leastTolerance, pressureTolerance))
	p.pressure.Solve(s.pressureMatrix(), tolerance*tolerance*unknowns, true)
}

// usedStrips returns a bit at the first spot of each of a tile's strips that has any row.
func usedStrips(rows uint64) uint64 {
	rows |= rows >> 4
	rows |= rows >> 2
	return (rows | rows>>1) & 0x0101010101010101
}

// rowAt returns the row at one of the tile's spots.
func (t *tile) rowAt(spot int) int32 {
	before := usedStrips(t.rows) & (1<<(spot&^(kernel.Lanes-1)) - 1)
	return (t.firstStrip+int32(bits.OnesCount64(before)))*kernel.Lanes + int32(spot%kernel.Lanes)
}

// numberRows gives each cell of liquid a place in a strip, or a loose row, and makes room for the equations.
// A virtual cell takes the place of the lattice's own, if that is air.
func (s *Solver) numberRows() {
	g, p := &s.grid, &s.projection
	strips, looseRows := 1, 0
	p.unknowns = 0
	for i := 1; i < len(g.tiles); i++ {
		t := &g.tiles[i]
		for spot := range spotsIn(t.obstructed) {
			c := &g.cells[t.first+int32(t.ranks[spot])]
			c.row = 0
			t.liquid &^= 1 << spot
			if c.liquid {
				t.liquid |= 1 << spot
			}
		}
		t.rows = t.liquid
		for v := t.firstVirtual(); v < t.end; v++ {
			c := &g.cells[v]
			c.row = 0
			c.flags &^= loose
			if _, spot := g.place(g.openings[c.opening].at); c.liquid && t.rows>>spot&1 != 0 {
				c.flags |= loose
				c.row = int32(looseRows)
				looseRows++
			} else if c.liquid {
				t.rows |= 1 << spot
			}
		}
		t.firstStrip = int32(strips)
		strips += bits.OnesCount64(usedStrips(t.rows))
		p.unknowns += bits.OnesCount64(t.rows)
	}
	p.unknowns += looseRows
	p.firstLoose = p.system.Begin(s.dims, strips-1, looseRows)
	p.pressure.Begin(&p.system, s.Kernels)
	p.crowding.Begin(&p.system, s.Kernels)

	for face := range 2 * s.dims {
		for lane := range kernel.Lanes {
			p.plain.Weight[face][lane] = g.Aspect[face/2] * g.Aspect[face/2]
		}
	}
	multigrid.FinishStrip(&p.plain, &kernel.Lane{}, &p.plainStep, s.dims)
}
