package validate

import (
	"fmt"
	"math"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/chart"
)

// kharaz is the measured share of the tangential velocity that a sphere keeps, by degrees from the normal.
var kharaz = []point{{X: 39.4, Y: 0.771}, {X: 49.7, Y: 0.848}, {X: 60, Y: 0.901}}

var obliqueImpact = Experiment{
	Name: "oblique", Title: "Oblique impact on a wall", Dims: both, Scalable: true,
	About: "A ball without spin strikes a wall. The tangential impulse for each unit of mass is min(μ (1 + e) vₙ, vₜ K / (1 + K)). " +
		"Kharaz et al. (2001) measured spheres with μ = 0.092 and e = 0.98.",
	run: func(t *trial) {
		const radius, speed = 0.05, 3.85
		along, k := byDims(t, vec{X: 1}, vec{X: 0.6, Z: 0.8}), t.inertia()
		panel := chart.Panel{Title: "Rebound of " + t.bodies(), X: "angle from the normal, degrees", Y: "tangential velocity, after / before"}
		impulseMiss, spinMiss := 0.0, 0.0
		for i, c := range []struct{ mu, e float64 }{{0.092, 0.98}, {0.5, 0.3}} {
			lost := func(degrees float64) float64 { return min(c.mu*(1+c.e)*polar(degrees).X/polar(degrees).Y, k/(1+k)) }
			kept := func(degrees float64) float64 {
				l, across, toward := t.lab(mote.Config{}), speed*polar(degrees).Y, speed*polar(degrees).X
				l.wall(mote.Plane{Normal: vec{Y: 1}})
				ball := l.material(mote.Material{Radius: mote.Fixed(radius), Friction: c.mu, Restitution: c.e})
				h := l.add(ball, vec{Y: radius + 2.4*tick*toward}, along.Scale(across).Sub(vec{Y: toward}))
				l.run(5 * tick)
				p, impulse := l.get(h), across*lost(degrees)
				spin := cross(vec{Y: 1}, along).Scale(impulse / (k * radius))
				impulseMiss = max(impulseMiss, math.Abs((across-p.Velocity.Dot(along))/impulse-1))
				spinMiss = max(spinMiss, p.Spin.Sub(spin).Len()/spin.Len())
				return p.Velocity.Dot(along) / across
			}
			series := chart.Series{Name: fmt.Sprintf("μ %g, e %g", c.mu, c.e), Mark: chart.Dots, Color: i}
			for degrees := 5.0; degrees < 90; degrees += 5 {
				series.Points = append(series.Points, point{X: degrees, Y: kept(degrees)})
			}
			panel.Series = append(panel.Series, theory([]string{"theory", ""}[i], 1, 90, func(degrees float64) float64 { return 1 - lost(degrees) }), series)
			if i == 0 && t.Dims == 3 {
				for _, p := range kharaz {
					t.within(fmt.Sprintf("vₜ′/vₜ at %g°, against Kharaz et al.", p.X), kept(p.X), p.Y, 0.02)
				}
				panel.Series = append(panel.Series, chart.Series{Name: "Kharaz et al.", Mark: chart.Rings, Color: chart.Ink, Points: kharaz})
			}
		}
		t.atMost("Tangential impulse: worst miss, %", 100*impulseMiss, 2)
		t.atMost("Spin: worst miss, %", 100*spinMiss, 2)
		t.plot(panel)
	},
}

var glancingPairs = Experiment{
	Name: "pairs", Title: "Oblique impact of two balls", Dims: both, Scalable: true,
	About: "300 pairs of spinning balls meet, with random sizes, masses, angles, friction and restitution. " +
		"The impulse follows the formula for a wall, with the reduced mass and the slip of the two surfaces.",
	run: func(t *trial) {
		d, k := t.dice(), t.inertia()
		totals := func(balls []mote.Particle) (linear, angular vec) {
			for _, p := range balls {
				linear = linear.Add(p.Velocity.Scale(p.Mass))
				angular = angular.Add(cross(p.Position, p.Velocity).Add(p.Spin.Scale(k * p.Radius * p.Radius)).Scale(p.Mass))
			}
			return linear, angular
		}
		var linearMiss, angularMiss, impulseMiss, gain float64
		for range 300 {
			l, mu, e := t.lab(mote.Config{}), d.Between(0.01, 1), d.Between(0.1, 1)
			material := l.material(mote.Material{Radius: mote.Fixed(1), Friction: mu, Restitution: e})
			speed, normal, when := d.Between(1, 100), d.direction(), d.Between(0.05, 0.95)*tick
			ball := func(velocity vec, side float64) mote.Particle {
				p := mote.Particle{Material: material, Velocity: velocity, Radius: d.Between(0.1, 1), Mass: d.Between(0.1, 10)}
				p.Position = normal.Scale(side * p.Radius).Sub(velocity.Scale(when))
				p.Spin = byDims(t, vec{Z: d.Between(-1, 1)}, d.jitter(1)).Scale(speed / p.Radius)
				return l.get(l.put(p))
			}
			a := ball(d.direction().Scale(speed), -1)
			b := ball(a.Velocity.Add(d.direction().Scale(0.9).Sub(normal).Scale(speed)), 1)
			linear, angular := totals(l.all())
			energy := l.energy()
			l.step()

			slip := b.Velocity.Sub(a.Velocity).Sub(cross(a.Spin.Scale(a.Radius).Add(b.Spin.Scale(b.Radius)), normal))
			closing, reduced, mass := -slip.Dot(normal), 1/(1/a.Mass+1/b.Mass), a.Mass+b.Mass
			slip = slip.Add(normal.Scale(closing))
			want := slip.Scale(min(mu*(1+e)*closing/slip.Len(), k/(1+k))).Sub(normal.Scale((1 + e) * closing)).Scale(reduced)
			after := l.all()
			linearAfter, angularAfter := totals(after)
			impulseMiss = max(impulseMiss, after[0].Velocity.Sub(a.Velocity).Scale(a.Mass).Sub(want).Len()/want.Len())
			linearMiss = max(linearMiss, linearAfter.Sub(linear).Len()/(mass*speed))
			angularMiss = max(angularMiss, angularAfter.Sub(angular).Len()/(mass*speed*(a.Radius+b.Radius)))
			gain = max(gain, l.energy()/energy-1)
		}
		t.atMost("Impulse: worst miss, %", 100*impulseMiss, 2)
		t.atMost("Worst change in momentum, as a share", linearMiss, 1e-6)
		t.atMost("Worst change in angular momentum, as a share", angularMiss, 1e-4)
		t.atMost("Worst gain in energy, as a share", gain, 1e-6)
	},
}
