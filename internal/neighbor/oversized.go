package neighbor

import (
	"slices"

	"github.com/mote-engine/mote/internal/particles"
)

// blockCells is the side of a block, in cells.
const blockCells = 4

// An oversizedTable lists oversized balls under the blocks that their legs cross, hashed.
// An entry lapses with its leg. It may outlast the path, which only adds a candidate.
type oversizedTable struct {
	heads    []int32 // entries count from 1
	entries  []oversizedEntry
	spare    int32   // a list of lapsed entries
	unlisted []int32 // oversized balls that cross too many blocks to list
	mask     uint32
}

type oversizedEntry struct {
	slot, next int32
	until      float64
}

func (t *oversizedTable) reset(balls int) {
	t.mask = tableMask(float64(balls / blockCells))
	t.heads = particles.Resize(t.heads, int(t.mask)+1)
	t.entries = particles.Resize(t.entries, balls/64)[:0]
	t.unlisted = t.unlisted[:0]
	t.spare = 0
}

func (t *oversizedTable) empty() bool { return len(t.entries) == 0 }

// each calls f with the head of each block's list, unless there are too many blocks.
func (t *oversizedTable) each(blocks *span, f func(head *int32)) bool {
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
func (t *oversizedTable) live(link *int32, now float64) *oversizedEntry {
	for *link != 0 {
		e := &t.entries[*link]
		if e.until >= now {
			return e
		}
		lapsed := *link
		*link = e.next
		e.next = t.spare
		t.spare = lapsed
	}
	return nil
}

func (t *oversizedTable) add(slot int32, blocks span, now, until float64) {
	if t.empty() {
		clear(t.heads)
		t.entries = append(t.entries, oversizedEntry{})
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
			at = int32(len(t.entries))
			t.entries = append(t.entries, oversizedEntry{})
		}
		t.spare = t.entries[at].next
		t.entries[at] = oversizedEntry{slot, *head, until}
		*head = at
	})
	if !listed && !slices.Contains(t.unlisted, slot) {
		t.unlisted = append(t.unlisted, slot)
	}
}

// visit calls f for each oversized ball that may be in some blocks, unless they are too many.
func (t *oversizedTable) visit(blocks span, now float64, f func(slot int32)) bool {
	for _, slot := range t.unlisted {
		f(slot)
	}
	return t.each(&blocks, func(head *int32) {
		for e := t.live(head, now); e != nil; e = t.live(&e.next, now) {
			f(e.slot)
		}
	})
}
