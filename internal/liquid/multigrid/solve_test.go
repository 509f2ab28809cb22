package multigrid

import (
	"math"
	"testing"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/kernel"
	"github.com/mote-engine/mote/internal/liquid/lattice"
)

// sponge returns the system of a block with holes and uneven weights, which is open at the top.
func sponge(random *fmath.Rand, dims int, side int32) (*System, []int32) {
	var cells []lattice.Coord
	index := map[lattice.Coord]int{}
	for i := range int32(math.Pow(float64(side), float64(dims))) {
		at := lattice.Coord{X: i%side - 3, Y: i / side % side, Z: i / side / side}
		if at.X%4 == 0 || at.Y%2 == 0 || random.Float() < 0.7 {
			index[at] = len(cells)
			cells = append(cells, at)
		}
	}
	system, rows := new(System), make([]int32, len(cells))
	system.Arrange(dims, cells, rows)
	for i, at := range cells {
		for axis := range dims {
			if j, ok := index[at.Moved(axis, 1)]; ok {
				weight := float32(random.Between(0.2, 1))
				system.Top().Couple(rows[i], rows[j], weight)
				system.Top().Couple(rows[j], rows[i], weight)
			}
		}
		if at.Y == side-1 {
			system.Top().AddLeak(rows[i], 1)
		}
	}
	system.Coarsen()
	return system, rows
}

func TestSolveFindsAKnownAnswerInFewIterations(t *testing.T) {
	for seed, side := range []int32{1, 3, 9, 10, 40, 22, 150} {
		random, dims := fmath.NewRand(uint64(seed), 0), 2+seed%2
		system, rows := sponge(&random, dims, side)
		var solver Solver
		solver.Begin(system, kernel.Best())
		want, zero := make([]float32, len(solver.X)), make([]float32, len(solver.X))
		for _, row := range rows {
			want[row] = float32(random.Between(-1, 1))
		}
		clear(solver.X)
		system.Top().Residual(kernel.Best(), solver.Wanted, zero, want) // This is -A × want.
		solver.Solve(system.Top(), 1e-9*float64(len(rows)), false)
		for _, row := range rows {
			if miss := solver.X[row] + want[row]; !(math.Abs(float64(miss)) < 0.01) {
				t.Fatalf("%dD, side %d: row %d is off by %g", dims, side, row, miss)
			}
		}
		if solver.Iterations > 25 {
			t.Errorf("%dD, side %d: it took %d iterations", dims, side, solver.Iterations)
		}
	}
}
