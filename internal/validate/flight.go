package validate

import (
	"fmt"
	"math"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/chart"
)

var galperin = Experiment{
	Name: "galperin", Title: "Galperin's billiard", Dims: both, Scalable: true,
	About: "A heavy ball drives a light one against a wall. At a mass ratio of 100ⁿ, the number of impacts is the first n + 1 digits of π. " +
		"Seen with the heavy ball's velocity stretched by the root of the ratio, every state lies on one circle.",
	run: func(t *trial) {
		for _, c := range []struct{ ratio, impacts int }{{1, 3}, {100, 31}, {10_000, 314}} {
			ratio := float64(c.ratio)
			l := t.lab(mote.Config{})
			l.wall(mote.Plane{Normal: vec{X: 1}})
			l.add(l.material(mote.Material{Radius: mote.Fixed(0.1), Restitution: 1}), vec{X: 0.6}, vec{})
			l.add(l.material(mote.Material{Radius: mote.Fixed(0.2), Mass: mote.Fixed(ratio), Restitution: 1}), vec{X: 1.5}, vec{X: -1})
			busiest, states := 0, []point{{X: -1}}
			for range 1200 {
				l.step()
				busiest = max(busiest, len(l.Hits()))
				for _, hit := range l.Hits() {
					state, push := states[len(states)-1], hit.Impulse*hit.Normal.X/t.Scale
					if state.Y += push / math.Sqrt(ratio); hit.Other != (mote.ParticleHandle{}) {
						state.X -= push / ratio
					}
					states = append(states, state)
				}
			}
			stats := l.stats()
			t.exactly(fmt.Sprint("Impacts at a ratio of ", c.ratio), int(stats.Collisions+stats.WallHits), c.impacts)
			if c.ratio == 10_000 {
				t.atLeast("The most of those in one step", float64(busiest), 101)
				t.within("Energy after them", stats.KineticEnergy, ratio/2, 1e-4)
			}
			if c.ratio > 1 && t.Dims == 2 {
				t.plot(chart.Panel{
					Title: fmt.Sprintf("Mass ratio %d: %d impacts", c.ratio, len(states)-1), X: "velocity of the heavy ball", Y: "velocity of the light ball / √ratio",
					Series: []chart.Series{
						{Name: "mote", Mark: map[bool]chart.Mark{true: chart.Line, false: chart.Specks}[c.ratio == 100], Points: states},
						{Name: "constant energy", Mark: chart.Dashes, Color: chart.Ink, Points: unitCircle()},
					},
				})
			}
		}
	},
}

func unitCircle() (points []point) {
	for degrees := 0.0; degrees <= 360; degrees += 3 {
		points = append(points, point{X: polar(degrees).X, Y: polar(degrees).Y})
	}
	return points
}

var integrators = Experiment{
	Name: "integrators", Title: "Orders of the integrators", Dims: both, Scalable: true,
	About: "A ball and a spark on a spring with ω = 1 run to t = 1, and the worse counts. The order is log₂ of the ratio of the errors in (x, v) at steps of 1/4 and 1/8. " +
		"Positions are float32, which bounds the error from below at about 10⁻⁷.",
	run: func(t *trial) {
		panel := chart.Panel{Title: "Error after one radian", X: "step", Y: "error in (x, v)", Log: true}
		for i, c := range []struct {
			integrator mote.Integrator
			label      string
			order      float64
		}{
			{mote.Euler, "euler", 1}, {mote.SemiImplicitEuler, "semi-imp.", 1}, {mote.Midpoint, "midpoint", 2},
			{mote.Verlet, "verlet", 2}, {mote.Leapfrog, "leapfrog", 2}, {mote.RK4, "rk4", 4},
		} {
			var misses []point
			for _, step := range []float64{0.5, 0.25, 0.125, 0.0625} {
				misses = append(misses, point{X: step, Y: t.springError(c.integrator, mote.Ball, step)})
			}
			order := math.Log2(misses[1].Y / misses[2].Y)
			ofSpark := math.Log2(t.springError(c.integrator, mote.Spark, 0.25) / t.springError(c.integrator, mote.Spark, 0.125))
			if !(math.Abs(ofSpark-c.order) <= math.Abs(order-c.order)) {
				order = ofSpark
			}
			t.near(fmt.Sprintf("Order of `%s`", c.integrator), order, c.order, 0.3)
			panel.Series = append(panel.Series, chart.Series{Name: c.label, Color: i, Points: misses}, chart.Series{Mark: chart.Dots, Color: i, Points: misses})
		}
		if t.Dims == 2 {
			t.plot(panel)
		}
	},
}

// springError returns the error in position and velocity after one radian on a spring.
func (t *trial) springError(integrator mote.Integrator, kind mote.Kind, step float64) float64 {
	l, start := t.lab(mote.Config{Step: step, Integrator: integrator}), t.vec(0.6, -0.5, 0.4)
	_, err := l.AddForce(mote.Force{Spring: &mote.Spring{Stiffness: 3}})
	t.must(err)
	h := l.add(l.material(mote.Material{Kind: kind, Radius: mote.Fixed(0.1), Mass: mote.Fixed(3)}), start, vec{})
	l.run(1)
	p := l.get(h)
	return math.Hypot(p.Position.Sub(start.Scale(math.Cos(1))).Len(), p.Velocity.Add(start.Scale(math.Sin(1))).Len())
}
