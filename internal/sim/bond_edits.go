package sim

import (
	"github.com/mote-engine/mote/internal/bond"
	"github.com/mote-engine/mote/internal/fmath"
)

// AddGroup adds the bonds of a placement whose balls have just been added.
func (w *World) AddGroup(g *bond.Group, bonds []bond.Bond) {
	if len(bonds) == 0 {
		return
	}
	w.Bonds.Groups = append(w.Bonds.Groups, g)
	w.Bonds.Bonds = append(w.Bonds.Bonds, bonds...)
	w.Bonds.Edited()
}

// FindBond returns the bond between two balls, or nil. It is valid until the bonds change.
func (w *World) FindBond(a, b uint64) *bond.Bond {
	if i := w.engine.bonds.index.Find(&w.Bonds, a, b); i >= 0 {
		return &w.Bonds.Bonds[i]
	}
	return nil
}

// SetBond adds a bond, or replaces that between the same balls. One of the kind Gone ends it.
func (w *World) SetBond(b *bond.Bond) {
	w.Disturb(w.LocateBall(b.A))
	w.Disturb(w.LocateBall(b.B))
	w.engine.bonds.index.Set(&w.Bonds, b)
	w.Bonds.NoteJump() // Its length may not be its balls' distance.
	w.version++
}

// CutBonds ends the bonds that cross a blade, and returns how many. Crosses takes where a bond begins, and the way to its end.
func (w *World) CutBonds(crosses func(from, span fmath.Vec) bool) (count int) {
	w.UpdateBonds()
	for i := range w.Bonds.Bonds {
		b := &w.Bonds.Bonds[i]
		if !b.Visible() {
			continue
		}
		at := w.LocateBall(b.A)
		from, span := w.spanBetween(at, w.LocateBall(b.B))
		// A bond across a wrapping edge is in two places.
		beyond := from.Add(span)
		shift := w.Config.Space.Wrapped(beyond).Sub(beyond)
		if crosses(from, span) || shift != (fmath.Vec{}) && crosses(from.Add(shift), span) {
			w.Disturb(at)
			w.Bonds.End(i)
			count++
		}
	}
	if count > 0 {
		w.Bonds.Edited()
		w.version++
	}
	return count
}
