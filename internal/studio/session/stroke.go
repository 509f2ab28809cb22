package session

import (
	"errors"
	"slices"
)

// A stroke is one press of a brush. Its keyframe is the world before it, or after it once it is undone.
type stroke struct {
	id       int
	keyframe *keyframe
}

const (
	mostStrokes = 50
	// strokeBytes bounds their keyframes together, though the latest is always kept.
	strokeBytes = 96 << 20
)

// beginStroke remembers the world, unless the stroke has begun already. The id 0 is none.
func (sim *simulation) beginStroke(id int) {
	if n := len(sim.strokes); id == 0 || n > 0 && sim.strokes[n-1].id == id {
		return
	}
	size := sim.snapshotSize()
	for _, earlier := range sim.strokes {
		size += earlier.keyframe.size
	}
	for len(sim.strokes) >= mostStrokes || size > strokeBytes && len(sim.strokes) > 0 {
		size -= sim.strokes[0].keyframe.size
		sim.strokes = slices.Delete(sim.strokes, 0, 1)
	}
	before := new(keyframe)
	sim.save(before)
	sim.strokes = append(sim.strokes, stroke{id, before})
}

// swapStroke undoes a stroke, or if it is undone, redoes it.
func (sim *simulation) swapStroke(id int) error {
	at := slices.IndexFunc(sim.strokes, func(s stroke) bool { return s.id == id })
	if at < 0 {
		return errors.New("that stroke is too long ago to undo; start the scene again instead")
	}
	other, present := sim.strokes[at].keyframe, new(keyframe)
	sim.save(present)
	sim.strokes[at].keyframe = present
	sim.timeline.forgetFrom(min(other.steps, present.steps))
	return sim.goTo(other)
}
