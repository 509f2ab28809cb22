package validate

import (
	"fmt"
	"math"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/chart"
)

var nusselt = Experiment{
	Name: "film", Title: "A film on a slope", Dims: both,
	About: "A film 10, 17 or 32 spacings deep runs down an endless slope, with a viscosity from 0.05 to 50. " +
		"Nusselt's mean speed is a h² / 3ν, where a is the part of gravity along the slope.",
	run: func(t *trial) {
		const pull = 2
		law := theory("Nusselt", 0.05, 50, func(nu float64) float64 { return 1 / (3 * nu) })
		panel := chart.Panel{Title: fmt.Sprintf("Mean speed, in %dD", t.Dims), X: "viscosity ν", Y: "speed / a h²", Log: true, Series: []chart.Series{law}}
		for color, depth := range sized(t, byDims(t, []float64{10, 17}, []float64{10}), []float64{10, 17, 32}) {
			h := depth * pitch
			series := chart.Series{Name: fmt.Sprintf("%g deep", depth), Mark: chart.Dots, Color: color}
			for _, nu := range sized(t, []float64{0.05, 0.5, 50}, []float64{0.05, 0.15, 0.5, 1.5, 5, 15, 50}) {
				size := t.vec(12, depth, 4)
				l := t.channel(size.Add(vec{Y: 10}), vec{X: pull, Y: -gravity})
				honey := l.liquid(mote.Material{Viscosity: nu})
				l.fill(honey, size, nil)
				// The slowest mode dies at the rate ν (π / 2h)².
				l.run(0.3 + 2*h*h/nu)
				speed := l.sample(honey).mean(func(d drop) float64 { return d.velocity.X }) * pitch
				series.Points = append(series.Points, point{X: nu, Y: speed / (pull * h * h)})
			}
			t.atMost(fmt.Sprintf("%g spacings deep: worst miss of the speed, %%", depth), worstMiss(series.Points, func(nu float64) float64 { return 1 / (3 * nu) }), 10)
			panel.Series = append(panel.Series, series)
		}
		t.plot(panel)
	},
}

// channel returns a world that wraps but for y, with a floor at 0. Its size is in spacings.
func (t *trial) channel(size, gravity vec) lab {
	bounds := &mote.Bounds{Max: size.Scale(pitch), Edge: []mote.Edge{mote.EdgeWrap, mote.EdgeWall, mote.EdgeWrap}[:t.Dims]}
	if t.Shift == 0 {
		return t.lab(mote.Config{Gravity: gravity, Bounds: bounds})
	}
	bounds.Min.Y = -(4 + t.Shift) * pitch
	bounds.Max.Y = bounds.Min.Y + 2*math.Ceil(size.Y/2+4)*pitch
	l := t.lab(mote.Config{Gravity: gravity, Bounds: bounds})
	l.wall(mote.Plane{Normal: vec{Y: 1}})
	return l
}

var faxen = Experiment{
	Name: "sinking-disc", Title: "A disc sinking between walls", Dims: flat,
	About: "A disc of 3, 5, 10 or 16 liquid radii, 2.5 times as dense as the liquid, sinks midway between walls five diameters apart, " +
		"with a viscosity from 0.5 to 50. Faxén's drag is 4πρνU / (ln(1/k) − 0.9157 + 1.7244 k² − 1.7302 k⁴), where k is the diameter over the width.",
	run: func(t *trial) {
		const k, density = 0.2, 2.5
		walls := math.Log(1/k) - 0.9157 + 1.7244*k*k - 1.7302*k*k*k*k
		speedAt := func(nu float64) float64 { return (density - 1) * walls / (4 * nu) } // over g r²
		law := theory("Faxén", 0.5, 50, speedAt)
		panel := chart.Panel{Title: "Sinking speed", X: "viscosity ν", Y: "speed / g r²", Log: true, Series: []chart.Series{law}}
		for color, radii := range sized(t, []float64{3, 10}, []float64{3, 5, 10, 16}) {
			radius := radii * dropRadius
			series := chart.Series{Name: fmt.Sprintf("%g radii", radii), Mark: chart.Dots, Color: color}
			least, most := math.Inf(1), 0.0
			for _, nu := range sized(t, []float64{0.5, 50}, []float64{0.5, 1.5, 5, 15, 50}) {
				speed := t.sinkingSpeed(radius, k, density, nu) / (gravity * radius * radius * pitch * pitch)
				series.Points = append(series.Points, point{X: nu, Y: speed})
				least, most = min(least, speed/speedAt(nu)), max(most, speed/speedAt(nu))
			}
			low, high := 1/1.3, 1/0.7 // The drag is to be within 30%.
			if radii < 10 {
				low, high = 0.5, 2
			}
			what := fmt.Sprintf("At %g radii: ", radii)
			t.check(what+"least speed over Faxén's", least, low, high, "%.2f to %.2f", low, high)
			t.check(what+"greatest", most, low, high, "%.2f to %.2f", low, high)
			panel.Series = append(panel.Series, series)
		}
		t.plot(panel)
	},
}

func (t *trial) sinkingSpeed(radius, k, density, nu float64) float64 {
	width := math.Round(2 * radius / k)
	size := vec{X: width, Y: 2 * width}
	l := t.tank(size.Add(vec{Y: 10}))
	center := vec{X: width / 2, Y: width + 0.3}
	disc := l.add(l.ball(radius, mote.Material{Density: density * waterDensity}), center.Scale(pitch), vec{})
	l.fillAround(l.liquid(mote.Material{Viscosity: nu}), size, center, radius)
	// Momentum spreads to the walls in about a tenth of width² / ν.
	l.run(0.15 + 0.15*width*width*pitch*pitch/nu)
	start, height := l.Time(), l.get(disc).Position.Y
	l.run(0.2)
	return (height - l.get(disc).Position.Y) / (l.Time() - start)
}

var spinningDrop = Experiment{
	Name: "spinning-drop", Title: "A spinning drop", Dims: both,
	About: "A weightless drop, 12 spacings in radius or 7 in 3D, spins as a rigid body at 1 or 4 radians a second, with a viscosity from 0 to 10⁶. " +
		"Viscosity must leave it alone: after a second a thick one still turns as it did, and any keeps its angular momentum.",
	run: func(t *trial) {
		radius := byDims(t, 12.0, 7)
		center := t.vec(radius, radius, radius)
		kept, slowest, fastest := math.Inf(1), math.Inf(1), 0.0
		for _, nu := range sized(t, []float64{0, 0.5, 1e6}, []float64{0, 0.005, 0.05, 0.5, 5, 50, 1e6}) {
			for _, rate := range sized(t, []float64{4}, []float64{1, 4}) {
				l := t.lab(mote.Config{})
				liquid := l.liquid(mote.Material{Viscosity: nu})
				for _, site := range sites(center.Scale(2)) {
					if arm := site.Sub(center); arm.Len() < radius {
						l.add(liquid, arm.Add(vec{X: t.Shift}).Scale(pitch), cross(vec{Z: rate}, arm).Scale(pitch))
					}
				}
				start := l.sample(liquid)
				l.run(1)
				end := l.sample(liquid)
				kept = min(kept, end.angularMomentum()/start.angularMomentum())
				fastest = max(fastest, end.rmsSpeed()/start.rmsSpeed())
				if nu >= 0.5 {
					slowest = min(slowest, end.rmsSpeed()/start.rmsSpeed())
				}
			}
		}
		t.between("Least angular momentum left, %", 100*kept, 90, 101)
		t.atLeast("From a viscosity of 0.5: least rms speed left, %", 100*slowest, 90)
		t.atMost("Most rms speed left, %", 100*fastest, 101)
	},
}

// angularMomentum returns the mean of the drops', about z through their centre.
func (s sample) angularMomentum() float64 {
	center := s.center()
	return s.mean(func(d drop) float64 { return cross(d.at.Sub(center), d.velocity).Z })
}
