package particles

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/mote-engine/mote/internal/parallel"
)

func TestFindAgreesWithAScan(t *testing.T) {
	pool, permuter := parallel.NewPool(1), Permuter{}
	for seed := range 30 {
		random := rand.New(rand.NewPCG(uint64(seed), 1))
		s, saved, next, savedNext := New(2, false), New(2, false), uint64(0), uint64(0)
		for range 600 {
			switch op := random.IntN(100); {
			case op == 0:
				order := make([]int32, s.Len())
				for to, from := range random.Perm(s.Len()) {
					order[to] = int32(from)
				}
				permuter.Permute(pool, s, order)
			case op == 1:
				saved.CopyFrom(s)
				savedNext = next
			case op == 2:
				s.CopyFrom(saved)
				next = savedNext
			case op < 30:
				s.Append(&Row{ID: next})
				next++
			case op < 50 && s.Len() > 0:
				s.Remove(random.IntN(s.Len()))
			default:
				for _, row := range random.Perm(s.Len())[:min(s.Len(), random.IntN(12))] {
					s.Vacate(row)
				}
				n := 1 + random.IntN(12)
				s.PutAlike(&Row{ID: next}, n)
				s.Put(&Row{ID: next + uint64(n)})
				s.Pack()
				next += uint64(n) + 1
			}
			for range random.IntN(2 + seed) {
				id := random.Uint64N(next + 2)
				want := slices.Index(s.ID, id)
				if quick := s.FindIndexed(id); quick != -1 && quick != want {
					t.Fatalf("seed %d: the index has id %d in row %d, not %d", seed, id, quick, want)
				}
				if got := s.Find(id); got != want {
					t.Fatalf("seed %d: id %d is found in row %d, not %d", seed, id, got, want)
				}
			}
		}
	}
}

func TestAStoreThatIsNoLongerSearchedStopsLogging(t *testing.T) {
	s := New(2, false)
	for id := range uint64(1000) {
		s.Append(&Row{ID: id})
	}
	for id := range uint64(100) {
		s.Find(id)
	}
	s.Remove(0)
	if s.Find(999) != 0 || s.index.used != 1001 {
		t.Errorf("a removal took the table to %d entries; it should add one", s.index.used)
	}
	for id := range uint64(1000) {
		s.SetRow(1, &Row{ID: 1000 + id})
	}
	if s.index.logging {
		t.Error("the store still logs its changes")
	}
}
