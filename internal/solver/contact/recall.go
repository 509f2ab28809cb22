package contact

import (
	"math/bits"
	"sort"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/particles"
)

// A recaller finds a ball among the State's owners. It changes only the speed of that.
type recaller struct {
	ofRow []int32 // the owner that each row was last; rows seldom move
	table []int32 // a hash table by id of the slots that ofRow failed, from 1
}

func (r *recaller) ready(rows int) {
	if len(r.ofRow) < rows {
		r.ofRow = append(r.ofRow, make([]int32, rows+rows/8-len(r.ofRow))...)
	}
}

// findMissed finds the past of the bodies whose rows have moved.
func (s *Solver) findMissed() {
	missed, r := 0, &s.recaller
	for _, b := range s.blocks {
		missed += len(b.missed)
	}
	if missed == 0 {
		return
	}
	r.table = particles.Resize(r.table, max(2<<bits.Len(uint(missed)), leastTable))
	clear(r.table)
	find := func(id uint64) *int32 {
		for at := fmath.Mix(id); ; at++ {
			if entry := &r.table[at&uint64(len(r.table)-1)]; *entry == 0 || s.idOf(*entry-1) == id {
				return entry
			}
		}
	}
	for _, b := range s.blocks {
		for _, slot := range b.missed {
			*find(s.idOf(slot)) = slot + 1
		}
	}
	for past, id := range s.Owners {
		if entry := *find(id); entry != 0 {
			seat := &s.seats[entry-1]
			if seat.past = int32(past); s.Compressed[past] {
				seat.marks |= packed
			}
		}
	}
}

// leastTable is so roomy that, with few missed, most owners find an empty entry at once.
const leastTable = 1024

// recallPairs finds each pair's contact in the State, or none.
func (s *Solver) recallPairs(memories []int32, pairs []pair) {
	seats, first, other := s.seats, s.First, s.Other
	memories = memories[:len(pairs)]
	for i, p := range pairs {
		a, b := int(seats[p.a].past), int(seats[p.b].past)
		if a|b < 0 {
			memories[i] = none
			continue
		}
		// The earlier nearly always owns it.
		earlier := b + (a-b)&((a-b)>>31) // the lesser, without a branch
		later, from, to := int32(a+b-earlier), first[earlier], first[earlier+1]
		found := to
		if int(from)+4 <= len(other) {
			found = from + firstOfFour((*[4]int32)(other[from:from+4:from+4]), later)
		}
		if found >= to || other[found] != later {
			if found = search(other, from, to, later); found == none {
				found = search(other, first[later], first[later+1], int32(earlier))
			}
		}
		memories[i] = found
	}
}

// firstOfFour returns the first place of wanted, or else the last place. It takes no branch, since none could be foreseen.
func firstOfFour(list *[4]int32, wanted int32) int32 {
	differs := func(k int) (one int32) {
		if list[k] != wanted {
			one = 1
		}
		return one
	}
	return differs(0) * (1 + differs(1)*(1+differs(2)))
}

// search returns where wanted is in a range of a list, or none.
func search(list []int32, from, to, wanted int32) int32 {
	for ; from < to; from++ {
		if list[from] == wanted {
			return from
		}
	}
	return none
}

// recallWall returns an owner's memory of a wall, or nil.
func (s *State) recallWall(owner int32, key uint64) *WallImpulse {
	at := sort.Search(len(s.Walls), func(i int) bool { return s.Walls[i].Owner >= owner })
	for ; at < len(s.Walls) && s.Walls[at].Owner == owner; at++ {
		if s.Walls[at].Key == key {
			return &s.Walls[at]
		}
	}
	return nil
}
