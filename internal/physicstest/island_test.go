package physicstest

import (
	"slices"
	"testing"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/sim"
)

// sandTray adds a tray with sand in it, which is 10 layers deep.
func sandTray(l *lab, corner vec, across int) {
	tray := mote.Box{Min: corner, Max: corner.Add(vec{X: 0.052 * float64(across), Y: 0.52})}
	l.wall(mote.Polyline{corner.Add(vec{Y: 2}), corner, {X: tray.Max.X, Y: corner.Y}, {X: tray.Max.X, Y: corner.Y + 2}})
	sand := l.material(mote.Material{Radius: mote.Range{Min: 0.0225, Max: 0.025}, Mass: mote.Fixed(1), Friction: 0.5, Restitution: 0.3})
	l.place(mote.Placement{Material: sand, In: tray, Spacing: 0.052, Jitter: 0.001})
}

// heavyOnLight adds a ball on one that is some times lighter, on a ledge, and returns the two.
func heavyOnLight(l *lab, at vec, ratio float64) (heavy, light mote.ParticleHandle) {
	l.wall(mote.Segment{From: at.Sub(vec{X: 0.2}), To: at.Add(vec{X: 0.2})})
	light = l.add(l.material(mote.Material{Radius: mote.Fixed(0.03), Mass: mote.Fixed(1)}), at.Add(vec{Y: 0.03}), vec{})
	heavy = l.add(l.material(mote.Material{Radius: mote.Fixed(0.03), Mass: mote.Fixed(ratio)}), at.Add(vec{Y: 0.09}), vec{})
	return heavy, light
}

// archipelago has islands of every sort: large and small, hard and easy, with a rope and with a body. Gravel rains on one.
func archipelago(l *lab) {
	sandTray(l, vec{}, 420)
	sandTray(l, vec{Y: 5}, 30)
	sandTray(l, vec{X: 5, Y: 8}, 30)
	sandTray(l, vec{X: 10, Y: 5}, 8)
	heavyOnLight(l, vec{X: -3}, 3000)
	gravel := l.material(mote.Material{Radius: mote.Range{Min: 0.01, Max: 0.04}, Density: 500, Friction: 0.5, Restitution: 0.5})
	l.scatter(gravel, 30, mote.Box{Min: vec{X: 0.1, Y: 5.6}, Max: vec{X: 1.4, Y: 6.5}}, 1)
	_, err := l.AddBody(mote.Body{Shape: mote.Box{Min: vec{X: 5.5, Y: 8.53}, Max: vec{X: 5.8, Y: 8.7}}, Mass: 30, Friction: 0.5})
	l.must(err)
	start := vec{X: 15, Y: 6}
	l.place(mote.Placement{
		Material: l.body(mote.Ball, 0.02, 0), In: mote.Segment{From: start, To: start.Add(vec{X: 1})}, Bond: &mote.Bond{Pins: []mote.Pin{{At: start}}},
	})
}

// substepsOfLargestPart returns those that the part with the most balls took in the last step.
func substepsOfLargestPart(l *lab) float64 {
	state := &sim.Of(l.World).Contacts
	seconds, most, first := state.Seconds, int32(0), int32(0)
	for _, part := range state.Parts {
		if part.End-first > most {
			seconds, most = part.Seconds, part.End-first
		}
		first = part.End
	}
	return l.Config().Step / seconds
}

func TestAHardCornerAndAPileEachTakeTheSubstepsThatTheyNeed(t *testing.T) {
	long(t)
	t.Parallel()
	for _, across := range []int{40, 1000} { // The wider has too many balls for all to afford the corner's substeps.
		alone := plane2.lab(t, mote.Config{Gravity: earth})
		sandTray(alone, vec{}, across)
		l := &lab{alone.Clone(), plane2, t}
		heavy, light := heavyOnLight(l, vec{X: -3, Y: 20}, 10_000)
		for step := range 40 {
			alone.step(1)
			l.step(1)
			atMost(t, "the corner's overlap", worstOverlap([]mote.Particle{l.get(heavy), l.get(light)}), 0.15)
			if step >= 20 { // By now the sand is one island.
				atMost(t, "the pile's substeps", substepsOfLargestPart(l), substepsOfLargestPart(alone)+1.5)
			}
		}
		mean, _ := overlaps(l.all())
		atMost(t, "the pile's mean overlap", mean, 0.03)
	}
}

func TestIslandsContinueAlikeFromASnapshot(t *testing.T) {
	long(t)
	t.Parallel()
	l := sceneNamed("islands").start(t, nil)
	mostParts := 0
	for range 5 {
		l.step(20)
		mostParts = max(mostParts, len(sim.Of(l.World).Contacts.Parts))
		var saved, read mote.Snapshot
		l.Save(&saved)
		data, err := saved.MarshalBinary()
		l.must(err)
		l.must(read.UnmarshalBinary(data))
		other := plane2.lab(t, mote.Config{})
		l.must(other.Restore(&read))
		if !slices.Equal(film(other, 5), film(l, 5)) {
			t.Fatalf("the worlds differ at %.3g s", l.Time())
		}
	}
	atLeast(t, "the parts", float64(mostParts), 4)
}
