package validate

import (
	"fmt"
	"math"
	"slices"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/chart"
	"github.com/mote-engine/mote/internal/fmath"
)

// martinMoyce is the front Z against the time T, for a column twice as high as it is wide.
var martinMoyce = []point{
	{X: 1.19, Y: 1.44}, {X: 1.43, Y: 1.67}, {X: 1.63, Y: 1.89}, {X: 1.82, Y: 2.11}, {X: 1.97, Y: 2.33}, {X: 2.20, Y: 2.56},
	{X: 2.32, Y: 2.78}, {X: 2.50, Y: 3.00}, {X: 2.64, Y: 3.22}, {X: 2.82, Y: 3.44}, {X: 2.96, Y: 3.67},
}

var damBreak = Experiment{
	Name: "dam-break", Title: "Dam break", Dims: both, Scalable: true,
	About: "A column of water a wide and 2a high collapses in a tank 5a long: 100 × 200 particles, or 40 × 80 × 4 in 3D. " +
		"The front is the 99.5th percentile of x. Martin and Moyce measured it in 1952, behind a gate that took time to open, so simulations run ahead of them. " +
		"Volume is the mean height of the surface times the floor, from positions alone.",
	run: func(t *trial) {
		a := byDims(t, sized(t, 50.0, 100), 40)
		size, rate := t.vec(5*a, 6*a, 4), math.Sqrt(2*fall/a)
		l := t.tank(size)
		water := l.water()
		l.fill(water, t.vec(a, 2*a, size.Z), nil)

		fronts := []point{{Y: l.sample(water).front() / a}}
		l.watch(3.1/rate, 1, func() { fronts = append(fronts, point{X: l.Time() * rate, Y: l.sample(water).front() / a}) })
		var leads []float64
		for _, p := range martinMoyce {
			leads = append(leads, 100*(interpolate(fronts, p.X)/p.Y-1))
		}
		t.between("Front: least lead on Martin and Moyce, %", slices.Min(leads), -5, 25)
		t.between("Front: greatest lead, %", slices.Max(leads), -5, 25)
		t.plot(chart.Panel{Title: fmt.Sprintf("The front, in %dD", t.Dims), X: "T = t √(2g/a)", Y: "Z = x / a", Series: []chart.Series{
			{Name: "mote", Points: fronts},
			{Name: "Martin and Moyce", Mark: chart.Rings, Color: chart.Ink, Points: martinMoyce},
		}})

		// Until the wave has broken, the surface folds over air and has no one height.
		const broken, calm, end = 20, 32, 40 // values of T
		l.run(broken/rate - l.Time())
		var volumes []point
		worst := 0.0
		l.watch((end-broken)/rate, 6, func() {
			volume := 100 * l.sample(water).level(0, size.X, size.Z) * size.X / (2 * a * a)
			if volumes = append(volumes, point{X: l.Time() * rate, Y: volume}); l.Time()*rate > calm {
				worst = max(worst, math.Abs(volume-100))
			}
		})
		t.atMost(fmt.Sprintf("Volume after T = %d: worst change, %%", calm), worst, 3)
		t.plot(volumePanel(fmt.Sprintf("Volume afterwards, in %dD", t.Dims), "T", volumes))
	},
}

// interpolate reads a polyline, which is in order of x. It is NaN beyond the ends.
func interpolate(line []point, x float64) float64 {
	i := slices.IndexFunc(line, func(p point) bool { return p.X >= x })
	if i < 1 {
		return math.NaN()
	}
	a, b := line[i-1], line[i]
	return a.Y + (b.Y-a.Y)*(x-a.X)/(b.X-a.X)
}

func volumePanel(title, time string, volumes []point) chart.Panel {
	limit := func(name string, y float64) chart.Series {
		return chart.Series{Name: name, Mark: chart.Dashes, Color: chart.Ink, Points: []point{{X: volumes[0].X, Y: y}, {X: volumes[len(volumes)-1].X, Y: y}}}
	}
	return chart.Panel{Title: title, X: time, Y: "% of the start", Series: []chart.Series{{Name: "mote", Points: volumes}, limit("± 3%", 97), limit("", 103)}}
}

var sloshing = Experiment{
	Name: "sloshing", Title: "Sloshing", Dims: flat,
	About: "Water in a tank L = 160 spacings long and h = 80 deep starts as half a cosine wave, 0.1 h high. " +
		"Linear theory gives the period 2π / √(g k tanh kh), with k = π / L. The wave's height is read from the centre of mass.",
	run: func(t *trial) {
		depth := sized(t, 40.0, 80)
		length := 2 * depth
		l := t.tank(vec{X: length, Y: 2 * depth})
		water := l.water()
		l.fill(water, vec{X: length, Y: 2 * depth}, func(site vec) bool {
			_, cos := fmath.SinCosDegrees(180 * site.X / length)
			return site.Y/depth < 1+float64(0.1*cos)
		})
		k := math.Pi / length
		period := 2 * math.Pi / math.Sqrt(fall*k*math.Tanh(k*depth))
		offset := func() float64 { return l.sample(water).center().X - length/2 }
		start, wave := offset(), []point{{Y: 1}}
		var crossings []point // the time of each, against its number
		l.watch(5.6*period, 2, func() {
			last, now := wave[len(wave)-1], point{X: l.Time() / period, Y: offset() / start}
			if wave = append(wave, now); (last.Y > 0) != (now.Y > 0) {
				crossings = append(crossings, point{X: float64(len(crossings)), Y: last.X + (now.X-last.X)*last.Y/(last.Y-now.Y)})
			}
		})
		half, _ := fitLine(crossings)
		t.within("Period, s", 2*half*period, period, 0.05)
		left := 0.0
		for _, p := range wave {
			if p.X > 4.5 {
				left = max(left, p.Y)
			}
		}
		t.between("Height left after five periods, %", 100*left, 25, 105)
		ideal := theory("linear theory", 0, 5.6, func(x float64) float64 { return math.Cos(2 * math.Pi * x) })
		ideal.Mark = chart.Dashes
		t.plot(chart.Panel{Title: "Height of the wave", X: "time, in periods of the theory", Y: "share of the start", Series: []chart.Series{ideal, {Name: "mote", Points: wave}}})
	},
}

var overturning = Experiment{
	Name: "overturning", Title: "A heavy liquid on a light one", Dims: flat,
	About: "A layer 30 spacings deep lies under one as deep and twice as dense, in a tank 40 wide, for 15 s. A ripple two spacings high disturbs the interface. " +
		"If they only mixed, half of the heavy liquid would end in the lower half.",
	run: func(t *trial) {
		size := vec{X: 40, Y: 60}
		l := t.tank(vec{X: size.X, Y: 2 * size.Y})
		light, heavy := l.water(), l.liquid(mote.Material{Density: 2 * waterDensity})
		under := func(site vec) bool {
			_, cos := fmath.SinCosDegrees(180 * site.X / size.X)
			return (site.Y-size.Y/2)/2 < cos
		}
		l.fill(light, size, under)
		l.fill(heavy, size, func(site vec) bool { return !under(site) })
		share := func(material mote.MaterialName) point {
			s := l.sample(material)
			return point{X: l.Time(), Y: 100 * float64(s.count(func(d drop) bool { return d.at.Y < size.Y/2 })) / float64(len(s))}
		}
		sunk, left := []point{share(heavy)}, []point{share(light)}
		l.watch(15, 10, func() { sunk, left = append(sunk, share(heavy)), append(left, share(light)) })
		t.atLeast("Heavy liquid in the lower half at the end, %", share(heavy).Y, 75)
		t.atMost("Light liquid there, %", share(light).Y, 25)
		t.plot(chart.Panel{Title: "Liquid in the lower half", X: "seconds", Y: "% of each", FromZero: true, Series: []chart.Series{
			{Name: "heavy", Points: sunk}, {Name: "light", Color: 1, Points: left},
		}})
	},
}

var viscosity = Experiment{
	Name: "viscosity", Title: "Viscosity", Dims: both,
	About: "A square column 0.5 wide, of 20 spacings, spreads over a floor for a second. Each thicker liquid must advance at most 90% as far as the one before.",
	run: func(t *trial) {
		const a = 20
		panel := chart.Panel{Title: fmt.Sprintf("Spreading, in %dD", t.Dims), X: "seconds", Y: "front / width of the column"}
		before := 0.0
		for i, nu := range []float64{0, 0.03, 0.3, 3} {
			l := t.tank(t.vec(12*a, 2*a, 12))
			liquid := l.liquid(mote.Material{Viscosity: nu})
			l.fill(liquid, t.vec(a, a, 12), nil)
			front := func() point { return point{X: l.Time(), Y: l.sample(liquid).front() / a} }
			fronts := []point{front()}
			l.watch(1, 3, func() { fronts = append(fronts, front()) })
			advance := front().Y - fronts[0].Y
			if i > 0 {
				t.between(fmt.Sprintf("Advance at a viscosity of %g, over the one before", nu), advance/before, 0.01, 0.9)
			}
			before = advance
			panel.Series = append(panel.Series, chart.Series{Name: fmt.Sprint("ν = ", nu), Color: i, Points: fronts})
		}
		t.plot(panel)
	},
}

var surfaceTension = Experiment{
	Name: "surface-tension", Title: "Surface tension", Dims: both,
	About: "A weightless square of 24 spacings, or a cube of 14, has a surface tension of 10 and a viscosity of 0.005, which damps its wobble. " +
		"After 6 s, its reach from its centre in 200 directions is compared with the radius of a disc or sphere of its volume. A square reaches from 0.89 to 1.25 of that.",
	run: func(t *trial) {
		side := byDims(t, 24.0, 14)
		radius := side * byDims(t, 1/math.SqrtPi, math.Cbrt(0.75/math.Pi))
		l := t.lab(mote.Config{})
		liquid := l.liquid(mote.Material{SurfaceTension: 10, Viscosity: 0.005})
		l.fill(liquid, t.vec(side, side, side), nil)
		start := l.sample(liquid).center()
		l.run(6)
		s, d := l.sample(liquid), t.dice()
		center := s.center()
		var reaches []float64
		for range 200 {
			direction := d.direction()
			reaches = append(reaches, (s.most(func(d drop) float64 { return d.at.Sub(center).Dot(direction) })+0.5)/radius)
		}
		t.near("Least reach, in radii", slices.Min(reaches), 1, 0.08)
		t.near("Greatest reach, in radii", slices.Max(reaches), 1, 0.08)
		t.atMost("Drift of its centre, in radii", center.Sub(start).Len()/radius, 0.25)
	},
}
