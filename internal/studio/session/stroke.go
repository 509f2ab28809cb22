package session

import (
	"errors"
	"slices"
)

// A stroke is one press of a brush. Its mark is the world on the other side of it: before it, or once it is undone, after it.
type stroke struct {
	id   int
	mark *mark
}

const (
	mostStrokes = 50
	// strokeBytes bounds their marks together, though the latest is always kept.
	strokeBytes = 96 << 20
)

// beginStroke remembers the world, unless the stroke has begun already. The id 0 is none.
func (sim *simulation) beginStroke(id int) {
	if n := len(sim.strokes); id == 0 || n > 0 && sim.strokes[n-1].id == id {
		return
	}
	size := sim.snapshotSize()
	for _, earlier := range sim.strokes {
		size += earlier.mark.size
	}
	for len(sim.strokes) >= mostStrokes || size > strokeBytes && len(sim.strokes) > 0 {
		size -= sim.strokes[0].mark.size
		sim.strokes = slices.Delete(sim.strokes, 0, 1)
	}
	before := new(mark)
	sim.save(before)
	sim.strokes = append(sim.strokes, stroke{id, before})
}

// swapStroke undoes a stroke, or if it is undone, redoes it.
func (sim *simulation) swapStroke(id int) error {
	at := slices.IndexFunc(sim.strokes, func(s stroke) bool { return s.id == id })
	if at < 0 {
		return errors.New("that stroke is too long ago to undo; start the scene again instead")
	}
	other, present := sim.strokes[at].mark, new(mark)
	sim.save(present)
	sim.strokes[at].mark = present
	sim.timeline.forgetFrom(min(other.steps, present.steps))
	return sim.goTo(other)
}
