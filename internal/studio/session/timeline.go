package session

import (
	"math"
	"slices"

	"github.com/mote-engine/mote"
)

// A timeline is snapshots of the recent past, oldest first, in bounded memory.
type timeline struct {
	marks []*mark
	next  int64 // the step from which another is due
}

// A mark is one moment that the page can go back to.
type mark struct {
	state mote.Snapshot
	steps int64
	size  int              // at most, in bytes
	brush mote.ForceHandle // which is not to come back with it
}

const (
	timelineBytes = 192 << 20
	mostMarks     = 600
	// Marks are markInterval seconds apart, or further if they would not cover leastHistory.
	markInterval, leastHistory = 0.1, 10
	// The most that a snapshot takes for a ball with its contacts, for another particle, and for a part.
	ballBytes, particleBytes, partBytes = 400, 96, 1024
)

func (sim *simulation) snapshotSize() int {
	s, each := sim.scene, particleBytes
	if slices.ContainsFunc(s.Materials, func(m mote.Material) bool { return m.Kind == "" || m.Kind == mote.Ball }) {
		each = ballBytes
	}
	return each*sim.world.Len() + partBytes*(1+len(s.Materials)+len(s.Colliders)+len(s.Forces)+len(s.Emitters)+len(s.Zones))
}

// noteMoment is called before each step. Stepping from the past forgets what had followed it.
func (sim *simulation) noteMoment() {
	t, steps := &sim.timeline, sim.world.Steps()
	if n := len(t.marks); n > 0 && t.marks[n-1].steps > steps {
		t.marks, t.next = slices.DeleteFunc(t.marks, func(m *mark) bool { return m.steps >= steps }), steps
	}
	if steps < t.next {
		return
	}
	size := sim.snapshotSize()
	room := timelineBytes/size - 1 // a seek adds the present
	t.next = steps + int64(min(max(math.Round(max(markInterval, leastHistory/float64(max(room, 1)))/sim.step), 1), math.MaxInt32))
	if room < 1 {
		t.marks = nil
		return
	}
	spare := new(mark)
	for len(t.marks) >= mostMarks || t.size()+2*size > timelineBytes {
		spare = t.marks[0]
		t.marks = slices.Delete(t.marks, 0, 1)
	}
	if spare.size > 2*size { // the world has shrunk
		spare = new(mark)
	}
	sim.markPresent(spare)
}

func (t *timeline) size() (total int) {
	for _, m := range t.marks {
		total += m.size
	}
	return total
}

// markPresent saves the world in m, unless its step has a mark.
func (sim *simulation) markPresent(m *mark) {
	if t := &sim.timeline; sim.place().Now == len(t.marks) {
		sim.world.Save(&m.state)
		m.steps, m.size, m.brush = sim.world.Steps(), max(m.size, sim.snapshotSize()), sim.tool.force
		t.marks = append(t.marks, m)
	}
}

// A place is where the world is among the moments of its timeline, which count from 0.
type place struct {
	Now  int `json:"now"`
	Last int `json:"last"`
}

func (sim *simulation) place() place {
	marks := sim.timeline.marks
	if i := slices.IndexFunc(marks, func(m *mark) bool { return m.steps == sim.world.Steps() }); i >= 0 {
		return place{i, len(marks) - 1}
	}
	return place{len(marks), len(marks)}
}

// seek takes the world to one of those moments.
func (sim *simulation) seek(moment int) error {
	t, at := &sim.timeline, sim.place()
	if moment = min(max(moment, 0), at.Last); moment == at.Now {
		return nil
	}
	if t.size()+sim.snapshotSize() <= timelineBytes {
		sim.markPresent(new(mark))
	}
	m := t.marks[moment]
	if err := sim.world.Restore(&m.state); err != nil {
		return err
	}
	sim.tool.force = m.brush
	sim.owed, sim.lag = 0, 0
	sim.meter.rewound()
	sim.artist.Forget()
	return sim.hold(brush{})
}
