package event

import "github.com/mote-engine/mote/internal/fmath"

// Impulse is the momentum and the angular momentum that a collider got.
type Impulse struct {
	Collider uint64
	Sums     [6]fmath.Sum // Three of each.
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
func (l *Log) Push(collider uint64, momentum, angular fmath.Vec) {
	sums := &l.ImpulseOn(collider).Sums
	for axis := range 3 {
		sums[axis].Add(momentum.Axis(axis))
		sums[3+axis].Add(angular.Axis(axis))
	}
}

// Totals returns the momentum and the angular momentum.
func (i *Impulse) Totals() (momentum, angular fmath.Vec) {
	s := &i.Sums
	return fmath.Vec{X: s[0].Value(), Y: s[1].Value(), Z: s[2].Value()}, fmath.Vec{X: s[3].Value(), Y: s[4].Value(), Z: s[5].Value()}
}
