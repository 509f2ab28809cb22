package sim

import (
	"github.com/mote-engine/mote/internal/bond"
	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/particles"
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

// Pin holds a ball where it is, as if it had stuck there. With the serial of a collider, it rides that.
func (w *World) Pin(at Location, collider uint64) {
	row := at.Store.Row(at.Row)
	row.Flags |= particles.Stuck
	row.Vel = fmath.Vec{}
	row.Spin = fmath.Vec{}
	row.Carrier = 0
	if collider != 0 {
		row.Carrier = particles.NewCarrier(collider, w.copyNearest(w.Colliders.bySerial(collider), row.Pos))
	}
	w.SetParticle(at, &row)
	w.anyStuck = true
	w.tables.ridersRest = false
}

// copyNearest returns the number of the copy of a collider whose pivot is nearest a point, if its copies spin each on their own.
func (w *World) copyNearest(c *Collider, p fmath.Vec) (nearest int) {
	distance := func(number int) float64 { return c.pivotOf(c.Offsets[number]).Sub(p).Len() }
	for number := 1; number < len(c.Offsets) && c.Track.Turns(); number++ {
		if distance(number) < distance(nearest) {
			nearest = number
		}
	}
	return nearest
}

// Unpin frees a ball that is pinned or stuck.
func (w *World) Unpin(at Location) {
	row := at.Store.Row(at.Row)
	row.Flags &^= particles.Stuck
	row.Carrier = 0
	w.SetParticle(at, &row)
}
