package particles

import (
	"image/color"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/parallel"
)

// randomRow seldom needs an optional column, so that those appear in a store that is in use.
func randomRow(random *rand.Rand, dims int, balls bool) Row {
	number := func() float64 { return float64(1 + random.IntN(1000)) }
	vector := func() fmath.Vec { return fmath.Vec{X: number(), Y: number(), Z: number() * float64(dims-2)} }
	r := Row{ID: random.Uint64(), Material: uint16(number()), Pos: vector(), Vel: vector(), Radius: number(), Mass: number()}
	if balls {
		r.Flags = Flags(random.IntN(4))
	}
	switch random.IntN(30) {
	case 0:
		r.Left, r.Span = number(), number()
	case 1:
		r.Color = color.NRGBA{R: uint8(random.Uint32()), A: 255}
	case 2:
		r.Spin = vector()
	}
	return r
}

func TestStoreBehavesLikeASliceOfRows(t *testing.T) {
	pool, permuter := parallel.NewPool(2), Permuter{}
	for seed := range 40 {
		random, dims, balls := rand.New(rand.NewPCG(uint64(seed), 0)), 2+seed%2, seed%4 < 2
		s, model := New(dims, balls), []Row{}
		clone, cloned := s.Clone(), []Row{}
		for range 300 {
			row, i := randomRow(random, dims, balls), random.IntN(len(model)+1)
			switch op := random.IntN(16); {
			case op == 0:
				clone, cloned = s.Clone(), slices.Clone(model)
			case op == 1:
				s.Reserve(i)
			case op == 2:
				order, old := make([]int32, len(model)), slices.Clone(model)
				for to, from := range random.Perm(len(model)) {
					order[to], model[to] = int32(from), old[from]
				}
				permuter.Permute(pool, s, order)
			case op == 3:
				s.Truncate(i)
				model = model[:i]
			case op > 8 || i == len(model):
				s.Append(&row)
				model = append(model, row)
			case op > 5:
				s.Remove(i)
				model[i] = model[len(model)-1]
				model = model[:len(model)-1]
			default:
				s.SetRow(i, &row)
				model[i] = row
			}
			for store, want := range map[*Store][]Row{s: model, clone: cloned} {
				got := make([]Row, store.Len())
				for i := range got {
					got[i] = store.Row(i)
				}
				if !slices.Equal(got, want) || (store.Pos[2] != nil) != (dims == 3) {
					t.Fatalf("seed %d: got %v, want %v", seed, got, want)
				}
			}
		}
	}
}

func TestUnusedColumnsAreNotAllocated(t *testing.T) {
	s := New(2, false)
	s.Reserve(10)
	s.Append(&Row{Radius: 1, Mass: 1})
	if s = s.Clone(); s.Vel[2] != nil || s.Flags != nil || s.Left != nil || s.Color != nil || s.Spin[0] != nil {
		t.Errorf("a plain spark's store is %+v", s)
	}
}
