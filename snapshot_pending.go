package mote

import (
	"errors"
	"slices"
)

// What one step leaves for the next: the bursts that were asked for, and who is in which zone.

type savedOrder struct {
	Emitter uint64    `key:"emitter"`
	Count   int       `key:"count"`
	At      savedPose `key:"at"`
}

type savedOccupant struct {
	Zone     uint64 `key:"zone"`
	ID       uint64 `key:"id"`
	Tag      uint64 `key:"tag"`
	Material uint16 `key:"material"`
	Position Vec    `key:"position"`
	Velocity Vec    `key:"velocity"`
}

func (w *World) savePending(f *savedWorld) {
	for _, o := range w.orders {
		f.Orders = append(f.Orders, savedOrder{o.emitter, o.count, o.at.save()})
	}
	for _, o := range w.occupants {
		f.Occupants = append(f.Occupants, savedOccupant{o.zone, o.id, o.tag, o.material, vecOf(o.pos), vecOf(o.vel)})
	}
}

func (w *World) loadPending(f *savedWorld) error {
	for i, o := range f.Orders {
		check := w.checker()
		check.nonNegative("count", float64(o.Count))
		if w.orders = append(w.orders, order{o.Emitter, o.Count, o.At.load(check.under("at"))}); check.err() != nil {
			return faultIn("bursts", i, check.err())
		}
	}
	for i, o := range f.Occupants {
		if int(o.Material) >= len(w.materials) || !o.Position.inner().Scale(0.5).InRange() || !o.Velocity.inner().Scale(0.5).InRange() {
			return faultIn("occupants", i, errors.New("it holds an impossible value"))
		}
		w.occupants = append(w.occupants, occupant{o.Zone, sighting{o.ID, o.Tag, o.Position.inner().Floats(), o.Velocity.inner().Floats(), o.Material}})
	}
	slices.SortFunc(w.occupants, compareOccupants)
	return nil
}
