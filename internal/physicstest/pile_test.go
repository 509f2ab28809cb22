package physicstest

import (
	"slices"
	"testing"

	"github.com/mote-engine/mote"
)

// bed fills the bounds' floor with rows of discs that nearly touch, and returns them.
func bed(l *lab, across, rows int) (grains []mote.ParticleHandle) {
	sand, d := l.material(mote.Material{Radius: mote.Fixed(0.025), Mass: mote.Fixed(1), Friction: 0.5, Restitution: 0.3}), l.dice(1)
	for i := range across * rows {
		row := i / across
		at := vec{X: 0.03 + 0.052*(float64(i%across)+float64(row%2)/2) + d.between(-4e-4, 4e-4), Y: 0.025 + 0.0432*float64(row)}
		grains = append(grains, l.add(sand, at, vec{}))
	}
	return grains
}

// One thread takes four substeps in a pass over this pile, two take two, and seven take one.
func TestSubstepsTakenTogetherChangeNothing(t *testing.T) {
	t.Parallel()
	long(t)
	var want []record
	for _, threads := range []int{1, 2, 7} {
		l := plane2.lab(t, mote.Config{Threads: threads, Gravity: earth, Bounds: &mote.Bounds{Max: vec{X: 130.1, Y: 1}}})
		grains := bed(l, 2500, 14)
		got := film(l, 8)
		for batch := range l.Particles() {
			pressed := len(slices.DeleteFunc(slices.Clone(batch.Pressure), func(p float32) bool { return p == 0 }))
			atLeast(t, "the grains in lasting contact", float64(pressed), 0.95*float64(len(grains)))
		}
		if want == nil {
			want = got
		} else if !slices.Equal(got, want) {
			t.Errorf("%d threads give another pile than one", threads)
		}
	}
}

// Removing a ball moves another to its row. A pile that then forgot its loads would sag.
func TestAPileStaysStillWhenItsRowsMove(t *testing.T) {
	atUnitScale(t, flat, func(t *testing.T, s setting) {
		l := s.lab(t, mote.Config{Gravity: earth, Bounds: &mote.Bounds{Max: vec{X: 0.58, Y: 9}}})
		var others []mote.ParticleHandle
		floating := l.material(mote.Material{Radius: mote.Fixed(0.01), GravityScale: new(0.0)})
		for i := range 100 {
			others = append(others, l.add(floating, vec{X: 0.3, Y: 3 + 0.05*float64(i)}, vec{}))
		}
		bed(l, 10, 20)
		l.run(6)
		atMost(t, "the rms speed at rest", rmsSpeed(l.all()), 1e-3)
		for _, h := range others {
			l.must(l.RemoveParticle(h))
		}
		l.step(1)
		atMost(t, "the rms speed after the rows have moved", rmsSpeed(l.all()), 1e-3)
	})
}
