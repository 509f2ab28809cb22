package session

import (
	"errors"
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
	state   mote.Snapshot
	steps   int64
	size    int              // at most, in bytes
	brush   mote.ForceHandle // which is not to come back with it
	parts   parts
	touched bool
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
		t.forgetFrom(steps)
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

func (t *timeline) forgetFrom(steps int64) {
	t.marks = slices.DeleteFunc(t.marks, func(m *mark) bool { return m.steps >= steps })
	t.next = steps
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
		sim.save(m)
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
	moment = min(max(moment, 0), at.Last)
	if moment == at.Now {
		return nil
	}
	if t.size()+sim.snapshotSize() <= timelineBytes {
		sim.markPresent(new(mark))
	}
	return sim.goTo(t.marks[moment])
}

// errMisfit means that a moment of the past cannot be given the scene as it has been edited since.
var errMisfit = errors.New("that moment does not fit the scene as it is now, so the scene has started again")

func (sim *simulation) save(m *mark) {
	sim.world.Save(&m.state)
	m.steps, m.size = sim.world.Steps(), max(m.size, sim.snapshotSize())
	m.brush, m.parts, m.touched = sim.tool.force, sim.parts, sim.touched
}

// goTo restores a mark. The edits made since are applied to it, so that the world always shows what the text says.
func (sim *simulation) goTo(m *mark) error {
	if err := sim.retraceTrails(m); err != nil {
		return err
	}
	if err := sim.world.Restore(&m.state); err != nil {
		return err
	}
	sim.tool.force, sim.parts, sim.touched = m.brush, m.parts, m.touched
	sim.owed, sim.lag = 0, 0
	sim.meter.rewound()
	if sim.tune(sim.scene) != nil {
		return errMisfit
	}
	sim.builder.Track()
	return sim.hold(brush{})
}

// retraceTrails shows the builder the moments that led to a mark, as far back as any trail reaches. It leaves the world at one of them.
func (sim *simulation) retraceTrails(to *mark) error {
	// Within these budgets, of particles times steps and of particles times marks, a seek still feels instant.
	const replayBudget, restoreBudget, costOfNone = 300_000, 2_000_000, 50
	var seconds float64
	for i := range sim.scene.Materials {
		seconds = max(seconds, sim.scene.Materials[i].Trail)
	}
	var past []*mark
	for _, m := range sim.timeline.marks {
		if m.steps >= to.steps || seconds == 0 {
			break
		}
		if float64(to.steps-m.steps)*sim.step >= seconds { // Of those out of reach, only the last is needed.
			past = past[:0]
		}
		past = append(past, m)
	}
	past = append(past, to)
	if err := sim.world.Restore(&past[0].state); err != nil {
		return err
	}
	sim.builder.Forget()
	cost := int64(max(sim.world.Len(), to.size/ballBytes) + costOfNone)
	replays := cost*(to.steps-past[0].steps) <= replayBudget
	for i, stride := 0, int(cost*int64(len(past))/restoreBudget)+1; i < len(past)-1; i += stride {
		if err := sim.world.Restore(&past[i].state); err != nil {
			return err
		}
		sim.builder.Track()
		for replays && sim.world.Steps()+1 < past[i+1].steps && sim.world.Step() == nil {
			sim.builder.Track()
		}
	}
	return nil
}
