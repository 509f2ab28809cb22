package contact

import (
	"math/bits"
	"sort"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/particles"
)

// An ownerIndex finds a ball among the State's owners. It changes only the speed of that.
type ownerIndex struct {
	ofRow  []int32          // the owner that each row was last; rows seldom move
	table  []int32          // a hash table by id of the slots that ofRow failed for, from 1
	missed map[uint64]int32 // the rows that it failed for, by id
}

func (r *ownerIndex) grow(rows int) {
	if len(r.ofRow) < rows {
		r.ofRow = append(r.ofRow, make([]int32, rows+rows/8-len(r.ofRow))...)
	}
}

// findMovedOwners finds the owner in the State of each body whose row has moved.
func (s *Solver) findMovedOwners() {
	missed, r := 0, &s.ownerIndex
	for _, b := range s.blocks {
		missed += len(b.movedRows)
	}
	if missed == 0 || s.borrowed { // The whole has found the owners for its parts.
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
		for _, slot := range b.movedRows {
			*find(s.idOf(slot)) = slot + 1
		}
	}
	for owner, id := range s.Owners {
		if entry := *find(id); entry != 0 {
			body := &s.bodies[entry-1]
			body.owner = int32(owner)
			if s.Compressed[owner] {
				body.flags |= compressed
			}
		}
	}
}

// findOwners makes ofRow right for every held ball that has an owner, before the balls have slots.
func (s *Solver) findOwners() {
	r, ids := &s.ownerIndex, s.in.Balls.ID
	r.grow(len(ids))
	if r.missed == nil {
		r.missed = map[uint64]int32{}
	}
	clear(r.missed)
	for _, row := range s.rows[:s.firstLate()] {
		if !s.isOwner(r.ofRow[row], ids[row]) {
			r.missed[ids[row]] = row
		}
	}
	for owner := 0; owner < len(s.Owners) && len(r.missed) > 0; owner++ {
		if row, ok := r.missed[s.Owners[owner]]; ok {
			r.ofRow[row] = int32(owner)
		}
	}
}

func (s *State) isOwner(owner int32, id uint64) bool {
	return int(owner) < len(s.Owners) && s.Owners[owner] == id
}

// leastTable is so roomy that, with few missed, most owners find an empty entry at once.
const leastTable = 1024

// findCached finds each pair's contact in the State, or none.
func (s *Solver) findCached(cached []int32, pairs []pair) {
	bodies := s.bodies
	first := s.First
	other := s.Other
	cached = cached[:len(pairs)]
	for i, p := range pairs {
		a, b := int(bodies[p.a].owner), int(bodies[p.b].owner)
		if a|b < 0 {
			cached[i] = none
			continue
		}
		// The earlier nearly always owns it.
		earlier := b + (a-b)&((a-b)>>31) // the lesser, without a branch
		later := int32(a + b - earlier)
		from := first[earlier]
		to := first[earlier+1]
		found := to
		if int(from)+4 <= len(other) {
			found = from + firstOfFour((*[4]int32)(other[from:from+4:from+4]), later)
		}
		if found >= to || other[found] != later {
			found = search(other, from, to, later)
			if found == none {
				found = search(other, first[later], first[later+1], int32(earlier))
			}
		}
		cached[i] = found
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

// cachedWall returns the impulses that a wall last gave an owner, or nil.
func (s *State) cachedWall(owner int32, key uint64) *WallImpulse {
	at := sort.Search(len(s.Walls), func(i int) bool { return s.Walls[i].Owner >= owner })
	for ; at < len(s.Walls) && s.Walls[at].Owner == owner; at++ {
		if s.Walls[at].Key == key {
			return &s.Walls[at]
		}
	}
	return nil
}
