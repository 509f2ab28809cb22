// Package bond describes the bonds between balls: which a lattice has, how they link up into strands,
// and the lines and surfaces that they make. Package contact solves them.
package bond

import (
	"slices"
	"sort"
)

// Most is the greatest number of bonds in a world.
const Most = 1 << 22

// A Bond holds two balls at a distance.
type Bond struct {
	A, B uint64 // These are ids.
	// Via is the ball that a brace passes. The brace lasts while A and B are both bonded to it.
	Via    uint64
	Length float32
	// Stiffness and Strength are 0 for a bond that does not stretch, and for one that never breaks.
	Stiffness, Strength float32
	Damping             float32
	// Bend is the stiffness that keeps A midway between B and the first ball of the bond before it in the list.
	Bend float32
	// Excess is how much longer than its length a jump has left a bond that does not stretch. The solver reels that in
	// gently, where undoing it at once would shoot the balls away.
	Excess float32
	// Tension is its mean over the last step that it was awake for.
	Tension float32
	Kind    Kind
}

// Kind is what a bond is part of.
type Kind uint8

// The kinds of bond. Their numbers are in snapshots.
const (
	Gone   Kind = iota // It has ended, and waits to leave the list.
	Single             // It was added alone.
	Rope
	Cloth
	SoftBody
	Brace // It stiffens a corner of a rope or a cell of a cloth. Users never see it.
)

// Visible reports whether users know of the bond.
func (b *Bond) Visible() bool { return b.Kind != Gone && b.Kind != Brace }

// A Pair is the ids of two balls, the lower first.
type Pair [2]uint64

// PairOf returns the pair of two ids.
func PairOf(a, b uint64) Pair { return Pair{min(a, b), max(a, b)} }

// A List is bonds, in the order that they were made.
type List struct {
	Bonds []Bond
	// Groups are the placements that still have bonds, in order.
	Groups []*Group
	// Pins are in the order of their balls.
	Pins []Pin
	// Jumped is whether a ball has been put in another place since the last step, which may have torn it from its neighbours.
	Jumped bool
	// Tuning is the number of substeps that the solver has tuned their corrections to, or 0.
	Tuning float64
	// edition is replaced by every edit and shared by copies, so it tells whether what was derived from a list still holds.
	edition *byte
}

// Edition returns a value that is equal for two lists only if they differ in nothing that a step changes in passing: tensions, excesses and tuning.
func (l *List) Edition() any { return l.edition }

// IsEmpty reports whether there is no bond and no pin.
func (l *List) IsEmpty() bool { return len(l.Bonds)+len(l.Pins) == 0 }

// NoteJump sets Jumped, if there is any bond.
func (l *List) NoteJump() { l.Jumped = len(l.Bonds) > 0 }

// Edited must follow every other change.
func (l *List) Edited() { l.edition = new(byte) }

// CopyFrom makes l equal to from, in its own memory.
func (l *List) CopyFrom(from *List) {
	l.Bonds = append(l.Bonds[:0], from.Bonds...)
	l.Groups = append(l.Groups[:0], from.Groups...)
	l.Pins = append(l.Pins[:0], from.Pins...)
	l.Jumped = from.Jumped
	l.Tuning = from.Tuning
	l.edition = from.edition
}

// GroupOf returns the number of a ball's group, or None.
func (l *List) GroupOf(id uint64) int {
	i := sort.Search(len(l.Groups), func(i int) bool { return l.Groups[i].First > id }) - 1
	if i < 0 || !l.Groups[i].Holds(id) {
		return None
	}
	return i
}

// End ends a bond, and the bending that it took part in. Edited must follow.
func (l *List) End(i int) {
	l.Bonds[i].Kind = Gone
	if i+1 < len(l.Bonds) {
		l.Bonds[i+1].Bend = 0
	}
}

// compact removes the bonds that have ended, and the braces that those leave unsupported.
func (l *List) compact() {
	if !slices.ContainsFunc(l.Bonds, func(b Bond) bool { return b.Kind == Gone }) {
		return
	}
	ended := map[Pair]bool{}
	for i := range l.Bonds {
		if b := &l.Bonds[i]; b.Kind == Gone {
			ended[PairOf(b.A, b.B)] = true
		}
	}
	for i := range l.Bonds {
		if b := &l.Bonds[i]; b.Kind == Brace && (ended[PairOf(b.A, b.Via)] || ended[PairOf(b.Via, b.B)]) {
			l.End(i)
		}
	}
	l.Bonds = slices.DeleteFunc(l.Bonds, func(b Bond) bool { return b.Kind == Gone })
	l.dropEmptyGroups()
	l.Edited()
}

func (l *List) dropEmptyGroups() {
	used := make([]bool, len(l.Groups))
	for i := range l.Bonds {
		if b := &l.Bonds[i]; b.Kind != Single {
			used[l.GroupOf(b.A)] = true
		}
	}
	kept := l.Groups[:0]
	for i, g := range l.Groups {
		if used[i] {
			kept = append(kept, g)
		}
	}
	l.Groups = kept
}

// An Index finds the bond between two balls in constant time.
type Index struct {
	places  map[Pair]int32
	edition *byte
}

// Find returns the place of the visible bond between two balls, or -1.
func (x *Index) Find(l *List, a, b uint64) int {
	if x.places == nil || x.edition != l.edition {
		x.places = make(map[Pair]int32, len(l.Bonds))
		x.edition = l.edition
		for i := range l.Bonds {
			if each := &l.Bonds[i]; each.Visible() {
				x.places[PairOf(each.A, each.B)] = int32(i)
			}
		}
	}
	if i, found := x.places[PairOf(a, b)]; found && l.Bonds[i].Visible() {
		return int(i)
	}
	return -1
}

// Set replaces the bond between two balls, or adds it. One of the kind Gone ends it. The index stays current.
func (x *Index) Set(l *List, b *Bond) {
	switch i := x.Find(l, b.A, b.B); {
	case i < 0:
		x.places[PairOf(b.A, b.B)] = int32(len(l.Bonds))
		l.Bonds = append(l.Bonds, *b)
	case b.Kind == Gone:
		l.End(i)
	default:
		l.Bonds[i] = *b
	}
	l.Edited()
	x.edition = l.edition
}
