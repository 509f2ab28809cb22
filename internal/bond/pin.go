package bond

import (
	"cmp"
	"slices"

	"github.com/mote-engine/mote/internal/fmath"
)

// A Pin holds a ball to a point of a rigid body. Snapshots hold it under its keys.
type Pin struct {
	Ball uint64 `key:"ball"` // An id.
	Body uint64 `key:"body"` // A serial.
	// Anchor is the point, where it would be if the body were as it was given.
	Anchor fmath.Vec `key:"anchor"`
}

func (l *List) searchPin(ball uint64) (i int, found bool) {
	return slices.BinarySearchFunc(l.Pins, ball, func(p Pin, ball uint64) int { return cmp.Compare(p.Ball, ball) })
}

// SetPin adds a pin, in place of any that its ball has.
func (l *List) SetPin(p Pin) {
	l.RemovePin(p.Ball)
	i, _ := l.searchPin(p.Ball)
	l.Pins = slices.Insert(l.Pins, i, p)
	l.Edited()
}

// RemovePin removes a ball's pin, if it has one.
func (l *List) RemovePin(ball uint64) {
	if i, found := l.searchPin(ball); found {
		l.Pins = slices.Delete(l.Pins, i, i+1)
		l.Edited()
	}
}
