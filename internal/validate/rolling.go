package validate

import (
	"math"
	"strings"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/chart"
)

var slope = Experiment{
	Name: "slope", Title: "A ball on a slope", Dims: both, Scalable: true,
	About: "With K = 1/2 for a disc and 2/5 for a sphere, a ball rolls down a slope θ at a = g sin θ / (1 + K). Above tan θ = μ (1 + K) / K it slips, " +
		"at a = g (sin θ - μ cos θ); here μ = 0.3. A rolling friction μᵣ = 0.2 holds it up to tan θ = μᵣ, and takes μᵣ g cos θ / (1 + K) from a after that.",
	run: func(t *trial) {
		const mu, rolling, radius = 0.3, 0.2, 0.1
		// descend returns the acceleration, and the distance covered, in the second second.
		descend := func(degrees float64, m mote.Material) (a, distance float64) {
			l, down, up := t.lab(mote.Config{Gravity: earth}), polar(-degrees), polar(90-degrees)
			l.wall(mote.Plane{Normal: up})
			m.Radius = mote.Fixed(radius)
			h := l.add(l.material(m), up.Scale(radius), vec{})
			l.run(1)
			from := l.get(h)
			l.run(1)
			to := l.get(h)
			return to.Velocity.Sub(from.Velocity).Dot(down) / gravity, to.Position.Sub(from.Position).Len()
		}
		rolls := func(degrees float64) float64 { return polar(degrees).Y / (1 + t.inertia()) }
		slips := func(degrees float64) float64 { return polar(degrees).Y - mu*polar(degrees).X }
		resisted := func(degrees float64) float64 {
			return max(0, polar(degrees).Y-rolling*polar(degrees).X) / (1 + t.inertia())
		}
		var rolled, slipped, slowed, held []point
		creep := 0.0
		for degrees := 5.0; degrees <= 80; degrees += 5 {
			if a, _ := descend(degrees, mote.Material{Friction: mu}); rolls(degrees) > slips(degrees) {
				rolled = append(rolled, point{X: degrees, Y: a})
			} else {
				slipped = append(slipped, point{X: degrees, Y: a})
			}
			switch a, distance := descend(degrees, mote.Material{Friction: 1, RollingFriction: rolling}); {
			case resisted(degrees) == 0:
				creep, held = max(creep, distance), append(held, point{X: degrees, Y: a})
			case degrees <= 60:
				slowed = append(slowed, point{X: degrees, Y: a})
			}
		}
		t.atMost("Rolling: worst miss of a, %", worstMiss(rolled, rolls), 2)
		t.atMost("Slipping: worst miss of a, %", worstMiss(slipped, slips), 2)
		t.atMost("Against rolling friction: worst miss of a, %", worstMiss(slowed, resisted), 2)
		t.atMost("Held by it: creep in a second, % of a diameter", 100*creep/(2*radius), 0.1)
		t.plot(chart.Panel{Title: "Acceleration of " + t.bodies() + " down a slope", X: "θ, degrees", Y: "a / g", Series: []chart.Series{
			theory("theory", 0, 80, func(degrees float64) float64 { return max(rolls(degrees), slips(degrees)) }),
			theory("", 0, 60, resisted),
			{Name: "rolling", Mark: chart.Dots, Points: rolled},
			{Name: "slipping", Mark: chart.Dots, Color: 1, Points: slipped},
			{Name: "with rolling friction", Mark: chart.Dots, Color: 2, Points: append(held, slowed...)},
		}})
	},
}

var joints = Experiment{
	Name: "joints", Title: "Rolling over joints", Dims: flat,
	About: "A disc rolls along level floors of 60 pieces, slowly and fast, and to and fro in a valley whose pieces meet at 3°.",
	run: func(t *trial) {
		const pieces, length, radius = 60, 0.25, 0.05
		ball := mote.Material{Radius: mote.Fixed(radius), Friction: 0.5, Restitution: 0.3}
		var line mote.Polyline
		var boxes []mote.Shape
		for i := range pieces {
			x := length * float64(i)
			line, boxes = append(line, vec{X: x}), append(boxes, mote.Box{Min: vec{X: x, Y: -length}, Max: vec{X: x + length}})
		}
		grid := mote.Grid{Rows: []string{strings.Repeat("1", pieces)}, Cell: length, Origin: vec{Y: -length}}
		for _, floor := range []struct {
			name   string
			shapes []mote.Shape
		}{{"Polyline", []mote.Shape{line}}, {"Grid", []mote.Shape{grid}}, {"Boxes", boxes}} {
			bump, change := 0.0, 0.0
			for _, speed := range []float64{0.3, 4} {
				l := t.lab(mote.Config{Gravity: earth})
				for _, shape := range floor.shapes {
					l.wall(shape)
				}
				h := l.put(mote.Particle{Material: l.material(ball), Position: vec{X: 0.4, Y: radius}, Velocity: vec{X: speed}, Spin: vec{Z: -speed / radius}})
				for l.run(0.2); l.Time() < 3; l.step() {
					p := l.get(h)
					bump = max(bump, math.Abs(p.Position.Y-radius))
					change = max(change, p.Velocity.Sub(vec{X: speed}).Len()/speed, math.Abs(p.Spin.Z*radius+speed)/speed)
				}
			}
			t.atMost(floor.name+": worst bump, % of a diameter", 100*bump/(2*radius), 0.5)
			t.atMost(floor.name+": worst change of velocity or spin, %", 100*change, 0.1)
		}

		l := t.lab(mote.Config{Gravity: earth})
		var valley mote.Polyline
		for degrees := -180.0; degrees <= 0; degrees += 3 {
			valley = append(valley, polar(degrees).Scale(2))
		}
		l.wall(valley)
		start := polar(-135).Scale(1.999 - radius)
		h := l.add(l.material(ball), start, vec{})
		drop, least, gain, farthest := gravity*(start.Y+2-radius), l.energy(), 0.0, 0.0
		for ; l.Time() < 6; l.step() {
			gain, least, farthest = max(gain, l.energy()-least), min(least, l.energy()), max(farthest, l.get(h).Position.X)
		}
		t.atMost("Valley: greatest rise in energy, % of the drop", 100*gain/drop, 0.1)
		t.atLeast("Valley: way up the far side, % of the start", -100*farthest/start.X, 90)
	},
}
