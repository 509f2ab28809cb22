package event

import "github.com/mote-engine/mote/internal/fmath"

// Impulse is the momentum that a collider got.
type Impulse struct {
	Collider uint64
	Sums     [3]fmath.Sum
}

// ImpulseOn returns a collider's entry, which is valid until the next call.
func (l *Log) ImpulseOn(collider uint64) *Impulse {
	for i := range l.Impulses {
		if l.Impulses[i].Collider == collider {
			return &l.Impulses[i]
		}
	}
	l.Impulses = append(l.Impulses, Impulse{Collider: collider})
	return &l.Impulses[len(l.Impulses)-1]
}

// Push adds to a collider's impulse.
func (l *Log) Push(collider uint64, momentum fmath.Vec) {
	sums := &l.ImpulseOn(collider).Sums
	for axis := range sums {
		sums[axis].Add(momentum.Axis(axis))
	}
}
