package validate

import (
	"fmt"
	"math"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/chart"
)

var struckBody = Experiment{
	Name: "struck-body", Title: "A ball strikes a free body", Dims: both, Scalable: true,
	About: "A smooth ball of mass m strikes a plank at a distance x from its middle, at the speed v. " +
		"The impulse is (1 + e) v / (1/m + 1/M + x²/I). M/m is from 0.1 to 100, e from 0 to 1, and v from 1 to 30 m/s. " +
		"A round body in the ball's place must give the same.",
	run: func(t *trial) {
		const radius = 0.05
		size := vec{X: 2, Y: 0.2, Z: 0.5}
		gyration := (size.X*size.X + size.Y*size.Y) / 12
		var miss, momentumMiss, angularMiss float64
		var points []point
		for i := range 2 * 3 * 4 * 4 {
			asBody, e, mass, x := i%2 == 1, float64(i/2%3)/2, []float64{0.1, 1, 10, 100}[i/6%4], 0.3*float64(i/24)
			speed := []float64{1, 5, 30}[i/7%3]
			l := t.lab(mote.Config{})
			plank := l.body(mote.Body{Shape: t.box(vec{}, size, 0), Mass: mass, Restitution: e})
			from := vec{X: x, Y: size.Y/2 + radius + speed*tick*(1.1+float64(i%9)/10)}
			var striker func() (position, velocity vec)
			if asBody {
				h := l.body(mote.Body{Shape: t.round(from, radius), Velocity: vec{Y: -speed}, Restitution: e})
				striker = func() (vec, vec) { return l.state(h).Position, l.state(h).Velocity }
			} else {
				h := l.add(l.material(mote.Material{Radius: mote.Fixed(radius), Restitution: e}), from, vec{Y: -speed})
				striker = func() (vec, vec) { return l.get(h).Position, l.get(h).Velocity }
			}
			l.run(2 * tick)
			p, v := striker()
			s := l.state(plank)
			want := (1 + e) * speed / (1 + 1/mass + x*x/(mass*gyration))
			// Without restitution the two go on touching as the plank turns, and a light plank comes round to strike again.
			if turned := math.Abs(s.Angle); turned < 2 || e > 0 && turned < 45 {
				miss = max(miss, percentOff(-mass*s.Velocity.Y, want))
				points = append(points, point{X: want, Y: -mass * s.Velocity.Y})
			}
			momentumMiss = max(momentumMiss, 100*l.stats().Momentum.Sub(vec{Y: -speed}).Len()/speed)
			angular := cross(p, v).Z + mass*(cross(s.Position, s.Velocity).Z+gyration*s.Spin.Z)
			angularMiss = max(angularMiss, 100*math.Abs(angular+x*speed)/(speed*size.X/2))
		}
		t.atMost("Worst miss of the impulse, %", miss, 2)
		t.atMost("Worst change of momentum, %", momentumMiss, 0.01)
		t.atMost("Worst change of angular momentum, % of that of a strike at the end", angularMiss, 1)
		t.plot(chart.Panel{Title: fmt.Sprintf("Impulses on a plank in %dD", t.Dims), X: "theory", Y: "measured", Log: true,
			Series: []chart.Series{theory("", 0.03, 60, func(x float64) float64 { return x }), measured(points)}})
	},
}

var gasPiston = Experiment{
	Name: "gas-piston", Title: "A piston on a gas", Dims: both, Scalable: true,
	About: "A piston as heavy as 400 elastic balls slides freely on a gas of 1,000 for 30 s. Over the last 20, its weight over its area must be the gas's pressure, " +
		"Z N kT / V, with Z from the equation of state of hard discs or spheres. " +
		"T is that of the motion along the piston's axis, which in so thin a gas strays from the others for seconds. Gravity acts on the piston alone.",
	run: func(t *trial) {
		count := sized(t, 300, 1000)
		radius, mass := byDims(t, 0.004, 0.008), 0.4*float64(count)
		l := t.lab(mote.Config{Gravity: earth, Bounds: &mote.Bounds{Max: t.vec(1, 10, 1)}})
		piston := l.body(mote.Body{Shape: t.box(t.vec(0.5, 1.1, 0.5), vec{X: 1, Y: 0.2, Z: 1}, 0), Mass: mass, Restitution: 1})
		l.join(mote.Joint{Slider: &mote.Slider{Direction: vec{Y: 1}}}, piston)
		gas := l.material(mote.Material{Radius: mote.Fixed(radius), Restitution: 1, GravityScale: new(0.0)})
		l.scatter(gas, count, vec{}, t.vec(1, 1, 1), math.Sqrt(1.5*float64(t.Dims)*mass*gravity/float64(count)))
		energy, drift := l.energy(), 0.0
		var pressure, samples float64
		var heights []point
		for l.Time() < 30 {
			l.step()
			height := l.state(piston).Position.Y - 0.1
			heights = append(heights, point{X: l.Time(), Y: height})
			drift = max(drift, percentOff(l.energy(), energy))
			if l.Time() > 10 {
				phi := float64(count) * t.volume(2*radius) / height
				z := byDims(t, (1+phi*phi/8)/((1-phi)*(1-phi)), (1+phi+phi*phi-phi*phi*phi)/((1-phi)*(1-phi)*(1-phi)))
				for _, p := range l.all() {
					pressure += z * p.Mass * p.Velocity.Y * p.Velocity.Y / (height - 2*radius)
				}
				samples++
			}
		}
		t.within("The gas's pressure", pressure/samples, mass*gravity, 0.05)
		t.atMost("Worst change of the total energy, %", drift, 5)
		t.plot(chart.Panel{Title: "A piston on " + t.bodies(), X: "time, s", Y: "height, m", FromZero: true, Series: []chart.Series{{Points: heights}}})
	},
}

var seesaw = Experiment{
	Name: "seesaw", Title: "Sand on a seesaw", Dims: both,
	About: "Sand is poured slowly into a cup at one end of a seesaw, which a weight at the other end holds against a stop. " +
		"It must tip when the moment of the sand in the cup reaches that of the seesaw.",
	run: func(t *trial) {
		const radius, mass, arm = 0.02, 0.01, 1.0
		for _, grains := range sized(t, []float64{100}, []float64{100, 250}) {
			l := t.lab(mote.Config{Gravity: earth})
			width := byDims(t, 0.6, 0.3)
			shapes := []mote.Shape{t.box(vec{}, vec{X: 2*arm + width, Y: 0.04, Z: width}, 0)}
			for _, side := range []float64{-0.5, 0.5} {
				shapes = append(shapes, t.box(vec{X: arm + side*width, Y: 0.5}, vec{X: 0.02, Y: 1, Z: width}, 0))
				if t.Dims == 3 {
					shapes = append(shapes, t.box(vec{X: arm, Y: 0.5, Z: side * width}, vec{X: width, Y: 1, Z: 0.02}, 0))
				}
			}
			h := l.body(mote.Body{Shapes: append(shapes, t.box(vec{X: -arm, Y: 0.2}, cube(0.4), 0)), Mass: 1, Friction: 0.5})
			moment := grains * mass * arm
			body, err := l.Body(h)
			t.must(err)
			body.Mass = moment / -l.state(h).Position.X
			t.must(l.SetBody(h, body))
			l.join(mote.Joint{Hinge: &mote.Hinge{Limits: &[2]float64{-20, 0}}}, h)
			sand := l.material(mote.Material{Radius: mote.Fixed(radius), Mass: mote.Fixed(mass), Friction: 0.5})
			d := t.dice()
			poured := 0.0
			for l.state(h).Angle > -0.5 && poured < 2*moment {
				// Each grain is let go just above the others, so that its impact counts for little.
				p := d.jitter(width/2 - 2*radius).Add(vec{X: arm})
				hit, _, err := l.CastRay(mote.Ray{From: vec{X: p.X, Y: 2, Z: p.Z}, To: vec{X: p.X, Y: -1, Z: p.Z}, Radius: radius})
				t.must(err)
				l.add(sand, vec{X: p.X, Y: 2 - 3*hit.Fraction + radius/10, Z: p.Z}, vec{})
				l.run(pauseAfter(poured / moment))
				poured = 0
				for _, grain := range l.all() {
					poured += mass * grain.Position.X
				}
			}
			t.within(fmt.Sprintf("Moment of the sand as it tips, for about %g grains", grains), poured, moment, 0.05)
		}
	},
}

// pauseAfter returns the seconds to wait after a grain, once some share of the tipping moment is poured. Near balance a seesaw is slow to move.
func pauseAfter(share float64) float64 {
	if share > 0.9 {
		return 1
	}
	return 2 * tick
}

var crateOnSand = Experiment{
	Name: "crate-on-sand", Title: "A crate on sand", Dims: both, Scalable: true,
	About: "A crate 8 grains wide, at half to five times their density, is dropped on a bed of sand. " +
		"It must come to rest on top, and the floor must carry it.",
	run: func(t *trial) {
		const radius, side = 0.025, 0.4
		for _, density := range sized(t, []float64{2}, []float64{0.5, 2, 5}) {
			l := t.lab(mote.Config{Gravity: earth, Bounds: &mote.Bounds{Min: vec{Y: -1}, Max: t.vec(0.8, 3, 0.8), Friction: new(0.0)}})
			floor, err := l.AddCollider(mote.Collider{Name: "floor", Shape: mote.Plane{Normal: vec{Y: 1}}})
			t.must(err)
			sand := l.material(mote.Material{Radius: mote.Range{Min: 0.9 * radius, Max: 1.1 * radius}, Friction: 0.5, RollingFriction: 0.3})
			count := byDims(t, 120, 900)
			l.scatter(sand, count, vec{}, t.vec(0.8, 1, 0.8), 0)
			l.run(1.5)
			mass := density * math.Pow(side, float64(t.Dims)) / t.volume(2*radius)
			h := l.body(mote.Body{Shape: t.box(t.vec(0.4, 0.8, 0.4), cube(side), 5), Mass: mass, Friction: 0.5})
			l.run(sized(t, 3.0, 6))
			rest := l.state(h)
			l.run(1)
			what := fmt.Sprintf("At %g times their density: ", density)
			t.atMost(what+"move in the last second, % of a grain", 100*l.state(h).Position.Sub(rest.Position).Len()/(2*radius), 1)
			t.atLeast(what+"sand under it, in grains", (rest.Position.Y-side/2)/(2*radius), 2)
			load, err := l.ColliderStats(floor)
			t.must(err)
			t.within(what+"load on the floor", -load.Force.Y/t.Scale, (mass+float64(count))*gravity, 0.01)
		}
	},
}
