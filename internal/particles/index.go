package particles

import (
	"math/bits"
	"slices"
)

// An index maps ids to rows in amortised constant time. It is a hash table with linear probing, whose slots hold
// only row numbers: the key of a slot is the id that its row has now. So a slot whose particle has moved or died
// matches nothing, and needs no deleting.
//
// A store has no table until it is searched often. From then on it logs the rows that get another particle, and the
// next search that fails enters those. If the log grows long, or the rows are sorted, the store stops logging,
// so a world that makes no look-ups pays nothing.
type index struct {
	slots   []int32 // A row plus one, or 0 for none. The length is a power of two.
	shift   uint    // Takes a hash down to a slot.
	used    int
	logging bool // Every row is in slots or in changed.
	changed []int32
	scans   int // Searches by scanning since logging stopped.
	edits   uint64
}

// scansPerBuild is about how many scans of the id column cost as much as building the table.
const scansPerBuild = 16

// Edits returns a number that changes whenever a row gets another particle, or is set anew. Cutting rows off the end,
// and writing to a column, leave it as it is.
func (s *Store) Edits() uint64 { return s.index.edits }

// FindIndexed returns the row of a particle if the index has it already, and otherwise -1. It takes constant time.
func (s *Store) FindIndexed(id uint64) int {
	x := &s.index
	if len(x.slots) == 0 {
		return -1
	}
	for slot := x.slotOf(id); x.slots[slot] != 0; slot = x.after(slot) {
		if row := int(x.slots[slot] - 1); row < len(s.ID) && s.ID[row] == id {
			return row
		}
	}
	return -1
}

// Find returns the row of a particle, or -1 if the store lacks it. The store must have no holes.
func (s *Store) Find(id uint64) int {
	x := &s.index
	switch {
	case x.logging && x.used+len(x.changed) <= len(x.slots)/4*3:
		x.enterChanged(s.ID)
	case x.logging || x.scans >= scansPerBuild:
		x.build(s.ID)
	default:
		x.scans++
		return slices.Index(s.ID, id)
	}
	return s.FindIndexed(id)
}

// slotOf is Fibonacci hashing, which spreads consecutive ids evenly (Knuth, TAOCP, volume 3, section 6.4).
func (x *index) slotOf(id uint64) int { return int(id * 0x9e3779b97f4a7c15 >> x.shift) }

func (x *index) after(slot int) int { return (slot + 1) & (len(x.slots) - 1) }

// build makes a table that is at most half full.
func (x *index) build(ids []uint64) {
	width := bits.Len(uint(2*len(ids) + 8))
	x.slots = Resize(x.slots, 1<<width)
	clear(x.slots)
	x.shift = uint(64 - width)
	x.used = 0
	for row, id := range ids {
		x.enter(id, int32(row))
	}
	x.logging = true
	x.changed = x.changed[:0]
}

func (x *index) enterChanged(ids []uint64) {
	for _, row := range x.changed {
		if int(row) < len(ids) {
			x.enter(ids[row], row)
		}
	}
	x.changed = x.changed[:0]
}

func (x *index) enter(id uint64, row int32) {
	slot := x.slotOf(id)
	for ; x.slots[slot] != 0; slot = x.after(slot) {
		if x.slots[slot] == row+1 {
			return
		}
	}
	x.slots[slot] = row + 1
	x.used++
}

// log notes rows that have got other particles.
func (x *index) log(rows ...int32) {
	x.edits++
	if !x.logging {
		return
	}
	if len(x.changed)+len(rows) > len(x.slots)/4 {
		x.invalidate()
		return
	}
	x.changed = append(x.changed, rows...)
}

// invalidate stops the logging. The slots that are still right go on serving FindIndexed.
func (x *index) invalidate() {
	x.edits++
	x.logging = false
	x.scans = 0
}
