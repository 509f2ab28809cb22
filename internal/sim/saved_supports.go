package sim

import (
	"errors"

	"github.com/mote-engine/mote/internal/fmath"
	"github.com/mote-engine/mote/internal/liquid"
)

// savedSupports is what their contacts did to the balls in liquid, in the last step.
type savedSupports struct {
	ID []uint64 `key:"id"`
	// These have three values for each ball.
	Linear  []float32 `key:"linear"`
	Angular []float32 `key:"angular"`
}

func saveSupports(supports []liquid.Support) (saved savedSupports) {
	for _, s := range supports {
		saved.ID = append(saved.ID, s.ID)
		saved.Linear = append(saved.Linear, s.Linear[:]...)
		saved.Angular = append(saved.Angular, s.Angular[:]...)
	}
	return saved
}

func (saved *savedSupports) load() (supports []liquid.Support, err error) {
	if len(saved.Linear) != 3*len(saved.ID) || len(saved.Angular) != 3*len(saved.ID) {
		return nil, errors.New("its columns differ in length")
	}
	for i, id := range saved.ID {
		s := liquid.Support{ID: id, Linear: [3]float32(saved.Linear[3*i:]), Angular: [3]float32(saved.Angular[3*i:])}
		if i > 0 && id <= saved.ID[i-1] {
			return nil, errors.New("its ids are out of order")
		}
		if !fmath.FromFloats(s.Linear).InRange() || !fmath.FromFloats(s.Angular).InRange() {
			return nil, errors.New("an acceleration is out of range")
		}
		supports = append(supports, s)
	}
	return supports, nil
}
