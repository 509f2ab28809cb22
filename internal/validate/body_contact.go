package validate

import (
	"fmt"
	"math"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/chart"
)

var boxOnSlope = Experiment{
	Name: "box-on-slope", Title: "A box on a slope", Dims: both, Scalable: true,
	About: "A flat box holds on a slope θ below tan θ = μ, and above that slides at a = g (sin θ - μ cos θ). Here μ is 0.2, 0.5 and 1.",
	run: func(t *trial) {
		size := vec{X: 0.4, Y: 0.1, Z: 0.3}
		creep, miss := 0.0, 0.0
		var series []chart.Series
		for i, mu := range []float64{0.2, 0.5, 1} {
			slides := func(degrees float64) float64 { return max(0, polar(degrees).Y-mu*polar(degrees).X) }
			var points []point
			critical := math.Atan(mu) * 180 / math.Pi
			for _, degrees := range []float64{critical / 2, critical - 0.5, critical + 1, critical + 10, 70} {
				l, up := t.lab(mote.Config{Gravity: earth}), polar(90-degrees)
				l.wall(mote.Plane{Normal: up})
				h := l.body(mote.Body{Shape: t.box(up.Scale(size.Y/2), size, -degrees), Friction: mu})
				l.run(0.5)
				from := l.state(h)
				l.run(1)
				to := l.state(h)
				a := to.Velocity.Sub(from.Velocity).Dot(polar(-degrees)) / gravity
				points = append(points, point{X: degrees, Y: a})
				if degrees < critical {
					creep = max(creep, to.Position.Sub(from.Position).Len())
				} else {
					miss = max(miss, percentOff(a, slides(degrees)))
				}
			}
			series = append(series, theory("", 0, 75, slides), chart.Series{Name: fmt.Sprintf("μ = %g", mu), Mark: chart.Dots, Color: i, Points: points})
		}
		t.atMost("Held: creep in a second, % of its height", 100*creep/size.Y, 0.1)
		t.atMost("Sliding: worst miss of a, %", miss, 2)
		t.plot(chart.Panel{Title: fmt.Sprintf("A box on a slope, in %dD", t.Dims), X: "θ, degrees", Y: "a / g", Series: series})
	},
}

var pyramid = Experiment{
	Name: "pyramid", Title: "A pyramid of boxes", Dims: both, Scalable: true,
	About: "A pyramid 20 boxes wide in 2D, and 8 in 3D, with a friction of 0.5, stands for 60 s. Its boxes are 1 m wide, and then 10 cm.",
	run: func(t *trial) {
		width := byDims(t, 20, 8)
		for _, side := range sized(t, []float64{0.5}, []float64{1, 0.1}) {
			l := t.lab(mote.Config{Gravity: earth})
			l.wall(mote.Plane{Normal: vec{Y: 1}})
			starts := map[mote.BodyHandle]vec{}
			for level := range width {
				across := width - level
				for i := range across * byDims(t, 1, across) {
					offset := float64(level) / 2
					center := t.vec(float64(i%across)+offset, float64(level)+0.5, float64(i/across)+offset).Scale(side)
					starts[l.body(mote.Body{Shape: t.box(center, cube(side), 0), Friction: 0.5})] = center
				}
			}
			l.run(60)
			furthest, awake := 0.0, 0
			for h, start := range starts {
				now := l.state(h)
				furthest = max(furthest, now.Position.Sub(start).Len())
				if !now.Asleep {
					awake++
				}
			}
			t.atMost(fmt.Sprintf("Boxes of %g m: furthest move, %% of a side", side), 100*furthest/side, 5)
			t.exactly("Boxes still awake", awake, 0)
		}
	},
}

var fastBodies = Experiment{
	Name: "fast-bodies", Title: "Fast bodies and thin walls", Dims: both, Scalable: true,
	About: "Spinning boxes, rods and balls fly at 100 and 300 of their sizes a second inside thin walls: a hollow box, and a hollow ball. " +
		"Then balls and sparks are shot at a plank 1 cm thick, which slides between two rooms.",
	run: func(t *trial) {
		const room = 4.0
		d := t.dice()
		escaped, gain := 0, 0.0
		for i := range sized(t, 12, 120) {
			l := t.lab(mote.Config{})
			cage := t.box(vec{}, cube(2*room), 0)
			cage.Hollow = true
			if i%2 == 0 {
				l.wall(cage)
			} else {
				l.wall(byDims[mote.Shape](t, mote.Circle{Radius: room * t.Scale, Hollow: true}, mote.Sphere{Radius: room * t.Scale, Hollow: true}))
			}
			rod := mote.Capsule{From: vec{X: -0.45 * t.Scale}, To: vec{X: 0.45 * t.Scale}, Radius: 0.05 * t.Scale}
			shape := []mote.Shape{t.box(vec{}, vec{X: 1, Y: 0.1, Z: 0.5}, 20), rod, t.round(vec{}, 0.5)}[i%3]
			speed := []float64{100, 300}[i/6%2]
			h := l.body(mote.Body{Shape: shape, Velocity: d.direction().Scale(speed), Spin: vec{Z: d.Between(-50, 50)}, Restitution: 0.9, Friction: 0.2})
			before := l.energy()
			for range 60 {
				l.step()
				if p := l.state(h).Position; max(math.Abs(p.X), math.Abs(p.Y), math.Abs(p.Z)) > room || i%2 == 1 && p.Len() > room {
					escaped++
					break
				}
				gain = max(gain, l.energy()/before-1)
			}
		}
		t.exactly("Bodies that got out", escaped, 0)
		t.atMost("Greatest gain of energy, %", 100*gain, 2)
		t.exactly("Particles that passed the plank", shootAtPlank(t, mote.Ball)+shootAtPlank(t, mote.Spark), 0)
	},
}

// shootAtPlank returns how many particles end up behind a plank that closes off their room.
func shootAtPlank(t *trial, kind mote.Kind) (passed int) {
	l := t.lab(mote.Config{Bounds: &mote.Bounds{Min: t.vec(-3, -1, -1), Max: t.vec(3, 1, 1)}})
	plank := l.body(mote.Body{Shape: t.box(vec{}, vec{X: 0.01, Y: 1.999, Z: 1.999}, 0), Mass: 2000, Restitution: 0.9, Velocity: vec{X: -0.5}})
	l.join(mote.Joint{Slider: &mote.Slider{Direction: vec{X: 1}}}, plank)
	shot := l.material(mote.Material{Kind: kind, Radius: mote.Fixed(0.02), Restitution: 0.9})
	l.scatter(shot, 40, t.vec(-2.9, -0.9, -0.9), t.vec(-0.5, 0.9, 0.9), 40)
	l.run(1)
	for _, p := range l.all() {
		if p.Position.X > l.state(plank).Position.X {
			passed++
		}
	}
	return passed
}
