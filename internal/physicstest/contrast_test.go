package physicstest

import (
	"fmt"
	"math"
	"testing"

	"github.com/mote-engine/mote"
)

func TestAHeavyBallRestsOnALightOne(t *testing.T) {
	atEveryScale(t, both, func(t *testing.T, s setting) {
		d := s.dice(3)
		for i := range 8 {
			step, small := 1/d.between(30, 240), d.logBetween(0.01, 0.3)
			large, ratio := small, d.logBetween(100, 10_000)
			switch i {
			case 0:
				ratio = 10_000
			case 1, 2: // they have one density
				large, ratio = 10*small, math.Pow(10, float64(s.dims))
			}
			l := s.lab(t, mote.Config{Step: step, Gravity: earth})
			l.wall(mote.Plane{Normal: vec{Y: 1}})
			l.add(l.material(mote.Material{Radius: mote.Fixed(small), Mass: mote.Fixed(1)}), vec{Y: small}, vec{})
			l.add(l.material(mote.Material{Radius: mote.Fixed(large), Mass: mote.Fixed(ratio)}), vec{Y: 2*small + large}, vec{})
			worst := 0.0
			for l.Time() < 4 {
				l.step(1)
				worst = max(worst, worstOverlap(l.all()))
			}
			what := fmt.Sprintf("with radii of %.3g and %.3g, a ratio of %.0f and a step of %.3g, the ", small, large, ratio, step)
			atMost(t, what+"worst overlap", worst, 0.15)
			atMost(t, what+"speed", rmsSpeed(l.all()), 1e-3)
		}
	})
}

func TestGravelRestsWithSmallOverlaps(t *testing.T) {
	long(t)
	atUnitScale(t, flat, func(t *testing.T, s setting) {
		for seed, smallest := range []float64{0.005, 0.01, 0.025} {
			l := s.lab(t, mote.Config{Seed: new(int64(seed)), Gravity: earth, Bounds: &mote.Bounds{Max: vec{X: 1.5, Y: 8}}})
			gravel := l.material(mote.Material{Radius: mote.Range{Min: smallest, Max: 0.05}, Friction: 0.5, Restitution: 0.5})
			l.place(mote.Placement{Material: gravel, Count: new(500), In: mote.Box{Max: vec{X: 1.5, Y: 6}}})
			l.run(5)
			mean, worst := overlaps(l.all())
			atMost(t, "the mean overlap", mean, 0.03)
			atMost(t, "the worst overlap", worst, 0.15)
			atMost(t, "the rms speed", rmsSpeed(l.all()), 0.01)
		}
	})
}

// A wall's support must not come back from the ball beside it as a bounce.
func TestABallWedgedAgainstAWallGainsNoEnergy(t *testing.T) {
	atUnitScale(t, flat, func(t *testing.T, s setting) {
		d := s.dice(5)
		for range 150 {
			l := s.lab(t, mote.Config{Gravity: earth})
			slope := d.between(30, 75)
			l.wall(mote.Plane{Normal: polar(1, 90-slope)})
			l.wall(mote.Plane{Normal: polar(1, 90+slope)})
			m := mote.Material{Radius: mote.Fixed(0.1), Restitution: d.between(0.3, 0.85), Friction: d.between(0, 0.5)}
			lowest := 0.1 / math.Cos(slope*math.Pi/180)
			for i := range 4 {
				m.Mass = mote.Fixed(d.logBetween(1, 200))
				l.add(l.material(m), vec{X: float64(i) * d.between(-0.05, 0.05), Y: lowest + 0.4*float64(i)}, vec{})
			}
			start, most := l.energy(), 0.0
			for range 90 {
				l.step(1)
				most = max(most, l.energy())
			}
			atMost(t, "the energy over its start", most/start, 1.02)
		}
	})
}
