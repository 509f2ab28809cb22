package neighbor

import (
	"slices"

	"github.com/mote-engine/mote/internal/particles"
)

// blockCells is the side of a block, in cells.
const blockCells = 4

// A strayTable lists strays under the blocks that their legs cross, hashed.
// An entry lapses with its leg. It may outlast the path, which only adds a candidate.
type strayTable struct {
	heads   []int32 // entries count from 1
	entries []strayEntry
	spare   int32   // a list of lapsed entries
	roaming []int32 // strays that cross too many blocks to list
	mask    uint32
}

type strayEntry struct {
	slot, next int32
	until      float64
}

func (t *strayTable) reset(balls int) {
	t.mask = tableMask(float64(balls / blockCells))
	t.heads = particles.Resize(t.heads, int(t.mask)+1)
	t.entries, t.roaming, t.spare = particles.Resize(t.entries, balls/64)[:0], t.roaming[:0], 0
}

func (t *strayTable) empty() bool { return len(t.entries) == 0 }

// each calls f with the head of each block's list, unless there are too many blocks.
func (t *strayTable) each(blocks *span, f func(head *int32)) bool {
	if blocks.count() > float64(t.mask) {
		return false
	}
	for k := blocks.lo[2]; k <= blocks.hi[2]; k++ {
		for j := blocks.lo[1]; j <= blocks.hi[1]; j++ {
			row := (uint32(j)*0x9e3779b1 + uint32(k)*0x85ebca77) >> 8
			for i := blocks.lo[0]; i <= blocks.hi[0]; i++ {
				f(&t.heads[(row+uint32(i))&t.mask])
			}
		}
	}
	return true
}

// live returns the first entry from link on that has not lapsed, unlinking any that have.
func (t *strayTable) live(link *int32, now float64) *strayEntry {
	for *link != 0 {
		e := &t.entries[*link]
		if e.until >= now {
			return e
		}
		*link, e.next, t.spare = e.next, t.spare, *link
	}
	return nil
}

func (t *strayTable) add(slot int32, blocks span, now, until float64) {
	if t.empty() {
		clear(t.heads)
		t.entries = append(t.entries, strayEntry{})
	}
	listed := t.each(&blocks, func(head *int32) {
		for e := t.live(head, now); e != nil; e = t.live(&e.next, now) {
			if e.slot == slot {
				e.until = until
				return
			}
		}
		at := t.spare
		if at == 0 {
			at, t.entries = int32(len(t.entries)), append(t.entries, strayEntry{})
		}
		t.spare = t.entries[at].next
		t.entries[at], *head = strayEntry{slot, *head, until}, at
	})
	if !listed && !slices.Contains(t.roaming, slot) {
		t.roaming = append(t.roaming, slot)
	}
}

// visit calls f for each stray that may be in some blocks, unless they are too many.
func (t *strayTable) visit(blocks span, now float64, f func(slot int32)) bool {
	for _, slot := range t.roaming {
		f(slot)
	}
	return t.each(&blocks, func(head *int32) {
		for e := t.live(head, now); e != nil; e = t.live(&e.next, now) {
			f(e.slot)
		}
	})
}
