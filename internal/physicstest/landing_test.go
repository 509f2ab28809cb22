package physicstest

import (
	"fmt"
	"math"
	"testing"

	"github.com/mote-engine/mote"
)

func TestADeadColumnStaysDown(t *testing.T) {
	long(t)
	t.Parallel()
	const spacing = 0.05
	for _, c := range []struct {
		setting
		layers, across       int
		drop, step, friction float64
	}{
		{setting{2, 1}, 100, 10, 10, 1.0 / 60, 0},
		{setting{2, 1000}, 100, 1, 10, 1.0 / 60, 0},
		{setting{2, 0.001}, 200, 5, 10, 1.0 / 60, 0},
		{setting{2, 1}, 20, 20, 10, 1.0 / 60, 0},
		{setting{2, 1}, 100, 6, 1, 1.0 / 60, 0},
		{setting{2, 1}, 80, 6, 25, 1.0 / 30, 0.5},
		{setting{2, 1}, 100, 6, 10, 1.0 / 240, 0},
		{setting{3, 1}, 100, 3, 10, 1.0 / 60, 0},
	} {
		t.Run(fmt.Sprint(c), func(t *testing.T) {
			t.Parallel()
			width := spacing * (float64(c.across) + 0.1)
			l := c.lab(t, mote.Config{Step: c.step, Gravity: earth, Bounds: &mote.Bounds{Max: c.vec(width, 50, width)}})
			dead := l.material(mote.Material{Radius: mote.Range{Min: 0.0225, Max: 0.025}, Mass: mote.Fixed(1), Friction: c.friction})
			column := mote.Box{Min: vec{Y: c.drop}, Max: c.vec(width, c.drop+spacing*(float64(c.layers)+0.1), width)}
			l.place(mote.Placement{Material: dead, In: column, Spacing: spacing, Jitter: 0.002})
			landing, rebound := math.Sqrt(2*c.drop*-earth.Y), 0.0
			for l.Time() < landing/-earth.Y+0.8 {
				l.step(1)
				rebound = max(rebound, l.stats().Momentum.Y/float64(l.Len()))
			}
			atLeast(t, "the grains", float64(l.Len()), float64(c.layers*c.across))
			atMost(t, "the rebound over the landing speed", rebound/landing, 0.1)
		})
	}
}

func TestGravelLandsWithSmallOverlaps(t *testing.T) {
	long(t)
	atUnitScale(t, both, func(t *testing.T, s setting) {
		width := map[int]float64{2: 1, 3: 0.3}[s.dims]
		for seed, c := range []struct{ smallest, lowest float64 }{{0.005, 5}, {0.01, 5}, {0.005, 0}} {
			l := s.lab(t, mote.Config{Seed: new(int64(seed)), Gravity: earth, Bounds: &mote.Bounds{Max: s.vec(width, 8, width)}})
			gravel := l.material(mote.Material{Radius: mote.Range{Min: c.smallest, Max: 0.05}, Friction: 0.5, Restitution: 0.5})
			l.place(mote.Placement{Material: gravel, Count: new(250), In: mote.Box{Min: vec{Y: c.lowest}, Max: s.vec(width, 7, width)}})
			worst := 0.0
			for l.Time() < 1.4 {
				l.step(1)
				worst = max(worst, worstOverlap(l.all()))
			}
			atMost(t, fmt.Sprint("the worst overlap of ", c), worst, 0.4)
		}
	})
}

// The light balls rattle under the heavy one, are pressed in, and make the solver stiffen their springs.
func TestAHeavyBallThatLandsOnLightOnesGainsNoEnergy(t *testing.T) {
	atUnitScale(t, flat, func(t *testing.T, s setting) {
		d := s.dice(11)
		for range 40 {
			l := s.lab(t, mote.Config{Step: 1 / d.between(30, 120), Gravity: earth})
			l.wall(mote.Circle{Center: vec{Y: 1.5}, Radius: 1.5, Hollow: true})
			m := mote.Material{Radius: mote.Range{Min: 0.02, Max: 0.05}, Mass: mote.Fixed(1), Restitution: d.between(0.3, 0.95), Friction: d.between(0.2, 0.6)}
			l.scatter(l.material(m), 8, mote.Box{Min: vec{X: -0.4, Y: 0.06}, Max: vec{X: 0.4, Y: 0.3}}, 0)
			m.Radius, m.Mass = mote.Fixed(0.25), mote.Fixed(d.logBetween(1000, 100_000))
			l.add(l.material(m), vec{X: d.between(-0.1, 0.1), Y: d.between(0.6, 1.5)}, vec{})
			start, most := l.energy(), 0.0
			for l.Time() < 0.8 {
				l.step(1)
				most = max(most, l.energy())
			}
			atMost(t, fmt.Sprintf("with a mass of %.0f, the energy over its start", m.Mass.Min), most/start, 1.02)
		}
	})
}

// Janssen 1895: the walls' friction carries all that is added past a few widths of fill.
func TestTheLoadOnASilosFloorLevelsOff(t *testing.T) {
	long(t)
	t.Parallel()
	const diameter = 0.05
	for seed, c := range []struct{ across, step, scale float64 }{{10, 1.0 / 60, 1}, {8, 1.0 / 30, 1000}, {12, 1.0 / 60, 1}, {10, 1.0 / 120, 0.001}} {
		t.Run(fmt.Sprint(c), func(t *testing.T) {
			t.Parallel()
			width := c.across * diameter
			l := setting{2, c.scale}.lab(t, mote.Config{Step: c.step, Gravity: earth})
			floor := l.collider(mote.Collider{Name: "floor", Shape: mote.Segment{To: vec{X: width}}})
			l.wall(mote.Segment{To: vec{Y: 20}})
			l.wall(mote.Segment{From: vec{X: width}, To: vec{X: width, Y: 20}})
			sand := l.material(mote.Material{Radius: mote.Range{Min: 0.0225, Max: 0.0275}, Mass: mote.Fixed(1), Friction: 0.5, Restitution: 0.3})
			d, perLayer := l.dice(uint64(seed)), int(c.across*2/3)
			load := func(widths float64) float64 {
				for float64(l.Len()) < widths*c.across*c.across*1.05 {
					level := diameter * (float64(l.Len())/c.across + 4)
					for i := range perLayer {
						l.add(sand, vec{X: width*(float64(i)+0.5)/float64(perLayer) + d.between(-0.008, 0.008), Y: level}, vec{})
					}
					l.run(2.0 / 15)
				}
				l.run(1)
				stats, err := l.ColliderStats(floor)
				l.must(err)
				return stats.Force.Y / (c.scale * earth.Y)
			}
			half := load(4.5)
			atLeast(t, "the load at half the fill, in grains", half, c.across*c.across)
			within(t, "the load at nine widths of fill", load(9), half, 0.15)
		})
	}
}
