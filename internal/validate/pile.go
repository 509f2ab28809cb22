package validate

import (
	"fmt"
	"math"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/chart"
)

const (
	grain     = 0.05 // the mean diameter of sand
	restSpeed = 0.01 // the rms speed under which grains are at rest
)

var sand = mote.Material{Radius: mote.Range{Min: 0.0225, Max: 0.0275}, Friction: 0.5, Restitution: 0.3}

// stack adds grains on a loose lattice that starts at the origin, and is width wide (and deep).
func (l lab) stack(m mote.Material, count int, width float64) {
	const spacing, jitter = 0.06, 0.002
	material, d := l.material(m), l.t.dice()
	across := int(width/spacing + 1e-9)
	layer := across * byDims(l.t, 1, across)
	for i := range count {
		site := l.t.vec(float64(i%across)+0.5, float64(i/layer)+0.5, float64(i%layer/across)+0.5)
		l.add(material, site.Scale(spacing).Add(d.jitter(jitter)), vec{})
	}
}

// grainsFor returns about how many grains of sand settle to a depth, in a box of some width.
func (t *trial) grainsFor(depth, width float64) int {
	return int(math.Round(depth * width * byDims(t, 1, 1.1*width/grain) / (grain * grain)))
}

var pile = Experiment{
	Name: "pile", Title: "A deep pile", Dims: both, Scalable: true,
	About: "20,000 discs of sand fall from a lattice into a box 10 wide, and settle 100 layers deep. " +
		"In 3D, 5,702 spheres settle as deep in a box that wraps sideways, so that no wall takes any of their weight. All is measured at 10 s.",
	run: func(t *trial) {
		width, edge := 10.0, mote.EdgeWall
		if !t.Full || t.Dims == 3 { // the walls of a narrow box would carry the pile
			width, edge = byDims(t, 1.2, sized(t, 0.24, 0.36)), mote.EdgeWrap
		}
		size, count := t.vec(width, 14, width), t.grainsFor(100*grain, width)
		panel := chart.Panel{Title: "A pile of " + t.bodies() + " comes to rest", X: "time, s", Y: "rms speed", Log: true}
		for i, e := range []float64{0.3, 0.9} {
			if e == 0.9 && !t.Full && (t.Scale != 1 || t.Dims == 3) {
				continue
			}
			l := t.lab(mote.Config{Gravity: earth, Bounds: &mote.Bounds{Max: size, Edge: []mote.Edge{edge, mote.EdgeWall, edge}[:t.Dims]}})
			material, label := sand, fmt.Sprint("e = ", e)
			material.Restitution = e
			l.stack(material, count, width)
			history := chart.Series{Name: label, Color: i}
			for range 100 {
				l.run(0.1)
				history.Points = append(history.Points, point{X: l.Time(), Y: rmsSpeed(l.all())})
			}
			all := l.all()
			if e == sand.Restitution {
				mean, worst := overlaps(all)
				t.atMost(label+": mean overlap, % of a diameter", 100*mean, 3)
				t.atMost(label+": worst overlap, % of a diameter", 100*worst, 15)
			}
			t.atMost(label+": rms speed", rmsSpeed(all), restSpeed)
			t.exactly(label+": grains lost", count-countIn(all, size), 0)
			panel.Series = append(panel.Series, history)
		}
		panel.Series = append(panel.Series, chart.Series{Name: "at rest", Mark: chart.Dashes, Color: chart.Ink, Points: []point{{X: 0.1, Y: restSpeed}, {X: 10, Y: restSpeed}}})
		t.plot(panel)
	},
}
