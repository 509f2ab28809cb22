package contact

import (
	"math/bits"
	"slices"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/store"
)

// State is all that the solver keeps from one step to the next.
type State struct {
	// Stiffness is the number of substeps that the contacts' springs are tuned to.
	Stiffness int
	// Overlap is the deepest between two balls after the last step, as a share of the smaller's diameter.
	Overlap float64
	// Owners are the balls that have memories.
	Owners   []Owner
	Memories []Memory
}

// Owner is a ball's id, and its first Memory, from 1.
type Owner struct {
	ID     uint64
	First  int32
	Packed bool // whether other balls press on it
}

// Memory is what a contact ended a round with, which starts the next. One of its balls owns it.
type Memory struct {
	Other uint64 // the other ball's id, or wallBit and a wall's key
	Next  int32  // the owner's next, from 1
	// Normal is the normal force. Turn is the normal × the tangential force, and
	// Roll the rolling torque on the owner.
	Normal     float32
	Turn, Roll [3]float32
	// Allowance is overlap that the balls began with. No spring acts on that, which
	// would shoot them apart; separate removes it by moving them.
	Allowance float32
}

const wallBit = 1 << 63

// Clone returns a copy that shares nothing with s.
func (s State) Clone() State {
	s.Owners, s.Memories = slices.Clone(s.Owners), slices.Clone(s.Memories)
	return s
}

func (s *State) forget() { *s = State{Owners: s.Owners[:0], Memories: s.Memories[:0]} }

// recall returns the memory of other in the list from first, or nil.
func (s *State) recall(first int32, other uint64) *Memory {
	for first != 0 {
		m := &s.Memories[first-1]
		if m.Other == other {
			return m
		}
		first = m.Next
	}
	return nil
}

// A recaller finds owners by id: a hash table of places in Owners, from 1.
type recaller struct{ table []int32 }

// findMemories gives each body the memories that its ball had.
func (s *Solver) findMemories() {
	next, indexed := 0, false
	for i := range s.bodies {
		// Rows seldom move, so a body's owner is nearly always the one after the last.
		b := &s.bodies[i]
		if next >= len(s.Owners) || s.Owners[next].ID != b.id {
			if s.in.Balls.Flags[b.row]&store.Held == 0 {
				continue
			}
			if !indexed {
				s.recaller.index(s.Owners)
				indexed = true
			}
			at := *s.recaller.place(s.Owners, b.id)
			if at == 0 {
				continue
			}
			next = int(at) - 1
		}
		b.memory, b.packed = s.Owners[next].First, s.Owners[next].Packed
		next++
	}
}

func (r *recaller) index(owners []Owner) {
	r.table = store.Resize(r.table, 2<<bits.Len(uint(len(owners))))
	clear(r.table)
	for i, owner := range owners {
		*r.place(owners, owner.ID) = int32(i + 1)
	}
}

func (r *recaller) place(owners []Owner, id uint64) *int32 {
	for at := fmath.Mix(id); ; at++ {
		if slot := &r.table[at&uint64(len(r.table)-1)]; *slot == 0 || owners[*slot-1].ID == id {
			return slot
		}
	}
}

// keepMemories lists the bodies that stay held as the owners, and returns their number.
func (s *Solver) keepMemories() int {
	s.Owners = store.Resize(s.Owners, len(s.bodies))[:0]
	for i := range s.bodies {
		if b := &s.bodies[i]; b.held {
			s.Owners = append(s.Owners, Owner{b.id, b.memory, b.packed})
		}
	}
	return len(s.Owners)
}

func narrow(v Vec) [3]float32 { return [3]float32{float32(v.X), float32(v.Y), float32(v.Z)} }

func widen(v [3]float32) Vec { return Vec{X: float64(v[0]), Y: float64(v[1]), Z: float64(v[2])} }
