package contact

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/mote-engine/mote/internal/kernel"
)

// randomPairs returns pairs in order of their first slots. A few bodies are in far more than there are bits of colour.
func randomPairs(random *rand.Rand, slots int32) (pairs []pair) {
	for a := range slots {
		count := random.IntN(5)
		if random.IntN(40) == 0 {
			count = 4 * bitColours
		}
		for range count {
			b := random.Int32N(slots)
			if random.IntN(4) == 0 {
				b = slots - 1
			}
			if b != a {
				pairs = append(pairs, pair{a, b})
			}
		}
	}
	return pairs
}

func TestNoBatchHoldsABodyTwice(t *testing.T) {
	const size = 3 * kernel.BatchLanes
	var p packer
	p.colours, p.more = make([]uint32, 300), make([]uint32, 300)
	for seed := range uint64(50) {
		random := rand.New(rand.NewPCG(seed, 0))
		pairs := randomPairs(random, 2+random.Int32N(298))
		places := make([]int32, len(pairs))
		p.end, p.size, p.blanks = 0, size, p.blanks[:0]
		clear(p.colours)
		p.colour(pairs, places, 0, 300)

		lanes, bodies := make([]int32, p.end/size), map[[2]int32]bool{}
		for i, c := range pairs {
			batch := places[i] / size
			if places[i]%size != lanes[batch] || bodies[[2]int32{batch, c.a}] || bodies[[2]int32{batch, c.b}] {
				t.Fatalf("seed %d: pair %v is in lane %d of batch %d, which has %d, or has one of its bodies", seed, c, places[i]%size, batch, lanes[batch])
			}
			lanes[batch]++
			bodies[[2]int32{batch, c.a}], bodies[[2]int32{batch, c.b}] = true, true
		}
		for batch, used := range lanes {
			if listed := slices.Contains(p.blanks, int32(batch)*size+used); used > kernel.BatchLanes || listed != (used < kernel.BatchLanes) {
				t.Fatalf("seed %d: batch %d has %d lanes; listed as having blanks: %t", seed, batch, used, listed)
			}
		}
		if slices.Max(p.more) != 0 {
			t.Fatalf("seed %d: further colours outlast their group", seed)
		}
	}
}

func TestPairsAreRecalledWhicheverOwnsThem(t *testing.T) {
	for seed := range uint64(50) {
		random := rand.New(rand.NewPCG(seed, 1))
		slots := 2 + random.Int32N(100)
		s, want := Solver{State: State{First: make([]int32, slots+1)}}, map[pair]int32{}
		for _, c := range randomPairs(random, slots) {
			if _, twice := want[c]; !twice {
				want[c], want[pair{c.b, c.a}] = int32(len(s.Other)), int32(len(s.Other))
				s.Other = append(s.Other, c.b)
				for later := c.a + 1; later <= slots; later++ {
					s.First[later]++
				}
			}
		}
		for _, owner := range random.Perm(int(slots)) {
			s.bodies = append(s.bodies, solverBody{owner: int32(owner)})
		}
		s.bodies[0].owner = none

		pairs := randomPairs(random, slots)
		cached := make([]int32, len(pairs))
		s.findCached(cached, pairs)
		for i, c := range pairs {
			cacheIndex, known := want[pair{s.bodies[c.a].owner, s.bodies[c.b].owner}]
			if !known {
				cacheIndex = none
			}
			if cached[i] != cacheIndex {
				t.Fatalf("seed %d: pair %v recalls %d, not %d", seed, c, cached[i], cacheIndex)
			}
		}
	}
}
