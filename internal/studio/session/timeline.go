package session

import (
	"errors"
	"math"
	"slices"

	"github.com/mote-engine/mote"
	engine "github.com/mote-engine/mote/internal/sim"
)

// A timeline is snapshots of the recent past, oldest first, in bounded memory.
type timeline struct {
	keyframes []*keyframe
	next      int64 // the step from which another is due
}

// A keyframe is a snapshot that the page can go back to.
type keyframe struct {
	state   mote.Snapshot
	steps   int64
	size    int              // at most, in bytes
	brush   mote.ForceHandle // The brush's force is removed when the keyframe is restored.
	parts   parts
	touched bool
}

const (
	timelineBytes = 192 << 20
	maxKeyframes  = 600
	// Keyframes are markInterval seconds apart, or further if they would not cover leastHistory.
	keyframeInterval, leastHistory = 0.1, 10
	// The most that a snapshot takes for a ball with its contacts, for another particle, and for a part.
	ballBytes, particleBytes, partBytes = 400, 96, 1024
	// The same for a body with its contacts, and for a bond.
	bodyBytes, bondBytes = 3072, 64
)

func (sim *simulation) snapshotSize() int {
	s, each := sim.scene, particleBytes
	if slices.ContainsFunc(s.Materials, func(m mote.Material) bool { return m.Kind == "" || m.Kind == mote.Ball }) {
		each = ballBytes
	}
	others := 1 + len(s.Materials) + len(s.Colliders) + len(s.Forces) + len(s.Emitters) + len(s.Zones) + len(s.Joints)
	return each*sim.world.Len() + partBytes*others + bodyBytes*len(s.Bodies) + bondBytes*len(engine.Of(sim.world).Bonds.Bonds)
}

// recordKeyframe is called before each step. Stepping from the past forgets what had followed it.
func (sim *simulation) recordKeyframe() {
	t, steps := &sim.timeline, sim.world.Steps()
	if n := len(t.keyframes); n > 0 && t.keyframes[n-1].steps > steps {
		t.forgetFrom(steps)
	}
	if steps < t.next {
		return
	}
	size := sim.snapshotSize()
	room := timelineBytes/size - 1 // a seek adds the present
	t.next = steps + int64(min(max(math.Round(max(keyframeInterval, leastHistory/float64(max(room, 1)))/sim.step), 1), math.MaxInt32))
	if room < 1 {
		t.keyframes = nil
		return
	}
	spare := new(keyframe)
	for len(t.keyframes) >= maxKeyframes || t.size()+2*size > timelineBytes {
		spare = t.keyframes[0]
		t.keyframes = slices.Delete(t.keyframes, 0, 1)
	}
	if spare.size > 2*size { // the world has shrunk
		spare = new(keyframe)
	}
	sim.addKeyframe(spare)
}

func (t *timeline) forgetFrom(steps int64) {
	t.keyframes = slices.DeleteFunc(t.keyframes, func(m *keyframe) bool { return m.steps >= steps })
	t.next = steps
}

func (t *timeline) size() (total int) {
	for _, m := range t.keyframes {
		total += m.size
	}
	return total
}

// addKeyframe saves the world in m, unless its step has a keyframe.
func (sim *simulation) addKeyframe(m *keyframe) {
	if t := &sim.timeline; sim.position().Now == len(t.keyframes) {
		sim.save(m)
		t.keyframes = append(t.keyframes, m)
	}
}

// A timelinePosition is where the world is among the moments of its timeline, which count from 0.
type timelinePosition struct {
	Now  int `json:"now"`
	Last int `json:"last"`
}

func (sim *simulation) position() timelinePosition {
	keyframes := sim.timeline.keyframes
	if i := slices.IndexFunc(keyframes, func(m *keyframe) bool { return m.steps == sim.world.Steps() }); i >= 0 {
		return timelinePosition{i, len(keyframes) - 1}
	}
	return timelinePosition{len(keyframes), len(keyframes)}
}

// seek takes the world to one of those moments.
func (sim *simulation) seek(moment int) error {
	t, at := &sim.timeline, sim.position()
	moment = min(max(moment, 0), at.Last)
	if moment == at.Now {
		return nil
	}
	if t.size()+sim.snapshotSize() <= timelineBytes {
		sim.addKeyframe(new(keyframe))
	}
	return sim.goTo(t.keyframes[moment])
}

// errEditsDoNotApply means that a moment of the past cannot be given the scene as it has been edited since.
var errEditsDoNotApply = errors.New("that moment does not fit the scene as it is now, so the scene has started again")

func (sim *simulation) save(m *keyframe) {
	sim.world.Save(&m.state)
	m.steps, m.size = sim.world.Steps(), max(m.size, sim.snapshotSize())
	m.brush, m.parts, m.touched = sim.tool.force, sim.parts, sim.touched
}

// goTo restores a keyframe. The edits made since are applied to it, so that the world always shows what the text says.
func (sim *simulation) goTo(m *keyframe) error {
	if err := sim.retraceTrails(m); err != nil {
		return err
	}
	if err := sim.world.Restore(&m.state); err != nil {
		return err
	}
	sim.tool.force, sim.parts, sim.touched = m.brush, m.parts, m.touched
	sim.pending, sim.lag = 0, 0
	if sim.applyScene(sim.scene) != nil {
		return errEditsDoNotApply
	}
	sim.builder.Track()
	return sim.hold(brush{}, nil)
}

// retraceTrails shows the builder the moments that led to a keyframe, as far back as any trail reaches. It leaves the world at one of them.
func (sim *simulation) retraceTrails(to *keyframe) error {
	// Within these budgets, of particles times steps and of particles times keyframes, a seek still feels instant.
	const replayBudget, restoreBudget, costOfNone = 300_000, 2_000_000, 50
	var seconds float64
	for i := range sim.scene.Materials {
		seconds = max(seconds, sim.scene.Materials[i].Trail)
	}
	var past []*keyframe
	for _, m := range sim.timeline.keyframes {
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
	sim.builder.ClearHistory()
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
