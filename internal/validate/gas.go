package validate

import (
	"fmt"
	"math"
	"slices"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/chart"
)

var maxwellian = Experiment{
	Name: "maxwell", Title: "Maxwell's speeds", Dims: both, Scalable: true,
	About: "5,000 elastic balls start at one speed in a walled box, and run for 60 s. Their speeds, sampled every 3 s, are compared with " +
		"Maxwell's distribution by the Kolmogorov-Smirnov distance, whose limit a true sample exceeds once in a thousand.",
	run: func(t *trial) {
		const speed = 2.0
		size := byDims(t, sized(t, vec{X: 4.8, Y: 4.8}, vec{X: 18, Y: 10}), vec{X: 1, Y: 1, Z: 1}.Scale(sized(t, 1.4, 3)))
		l := t.lab(mote.Config{Bounds: &mote.Bounds{Max: size}})
		l.scatter(l.material(mote.Material{Radius: mote.Fixed(0.025), Restitution: 1}), sized(t, 600, 5000), vec{}, size, speed)
		before, drift, overlap := l.energy(), 0.0, 0.0
		var speeds []float64 // in units of sqrt(2 kT)
		for range 20 {
			l.run(3)
			all := l.all()
			_, worst := overlaps(all)
			drift, overlap = max(drift, math.Abs(l.energy()/before-1)), max(overlap, worst)
			for _, p := range all {
				speeds = append(speeds, p.Velocity.Len()/speed*math.Sqrt(float64(t.Dims)/2))
			}
		}
		slices.Sort(speeds)
		const bins, width = 32, 0.1
		distance, n := 0.0, float64(len(speeds))
		bars := make([]point, bins)
		for i := range bars {
			bars[i].X = (float64(i) + 0.5) * width
		}
		for i, x := range speeds {
			slower := byDims(t, 1-math.Exp(-x*x), math.Erf(x)-2*x*math.Exp(-x*x)/math.SqrtPi)
			distance = max(distance, math.Abs(slower-(float64(i)+0.5)/n))
			if x < bins*width {
				bars[int(x/width)].Y += 1 / (n * width)
			}
		}
		t.atMost("Distance from Maxwell's distribution", distance, 1.95/math.Sqrt(n))
		t.atMost("Change in energy, as a share", drift, 1e-4)
		t.atMost("Worst overlap, % of a diameter", 100*overlap, 0.5)
		t.plot(chart.Panel{Title: "Speeds of " + t.bodies(), X: "speed / √(2kT/m)", Y: "probability density", Series: []chart.Series{
			{Name: "mote", Mark: chart.Bars, Points: bars},
			theory("Maxwell", 0, bins*width, func(x float64) float64 { return byDims(t, 2*x, 4*x*x/math.SqrtPi) * math.Exp(-x*x) }),
		}})
	},
}

const gasDiameter = 0.1

// compressibility is P V / N kT for hard discs and spheres.
func (t *trial) compressibility(phi float64) float64 {
	free := 1 - phi
	return byDims(t, (1+phi*phi/8)/(free*free), (1+phi+phi*phi-phi*phi*phi)/(free*free*free))
}

// enskog is the collisions a second of each particle.
func (t *trial) enskog(phi, kT float64) float64 {
	return 2 * float64(t.Dims) * (t.compressibility(phi) - 1) * math.Sqrt(kT/math.Pi) / gasDiameter
}

// wrappedGas fills a share phi of a wrapped cube with a lattice of elastic balls, perSide along each side.
// Their velocities are Maxwellian, at the temperature that gives each of them rate collisions a second.
func (t *trial) wrappedGas(perSide int, phi, rate float64) (l lab, volume float64) {
	count := perSide * perSide * byDims(t, 1, perSide)
	volume = float64(count) * t.volume(gasDiameter) / phi
	// Rounding hides the last bits of the root, which differ between platforms.
	side := float64(float32(math.Pow(volume, 1/float64(t.Dims))))
	l = t.lab(mote.Config{Bounds: &mote.Bounds{Min: t.vec(-side/2, -side/2, -side/2), Max: t.vec(side/2, side/2, side/2), Edge: []mote.Edge{mote.EdgeWrap}}})
	material, d := l.material(mote.Material{Radius: mote.Fixed(gasDiameter / 2), Restitution: 1}), t.dice()
	site := func(i int) float64 { return ((float64(i%perSide)+0.5)/float64(perSide) - 0.5) * side }
	for i := range count {
		l.add(material, t.vec(site(i), site(i/perSide), site(i/perSide/perSide)), d.gaussian().Scale(rate/t.enskog(phi, 1)))
	}
	return l, volume
}

var kolafaRottner = []point{{X: 0.1, Y: 1.2361}, {X: 0.2, Y: 1.5704}, {X: 0.3, Y: 2.0633}, {X: 0.4, Y: 2.8293}, {X: 0.5, Y: 4.1064}, {X: 0.6, Y: 6.4554}}

var denseGas = Experiment{
	Name: "enskog", Title: "Collision rate and pressure", Dims: both, Scalable: true,
	About: "About 4,000 elastic balls fill a fraction φ of a wrapped box. Enskog's collision rate for each is " +
		"ω = 2d (Z - 1) √(kT / πm) / σ, in d dimensions at diameter σ, where Z = PV / NkT is (1 + φ²/8) / (1 - φ)² for discs and " +
		"(1 + φ + φ² - φ³) / (1 - φ)³ for spheres. The pressure of discs from φ = 0.1 is compared with Kolafa and Rottner's values.",
	run: func(t *trial) {
		fractions := byDims(t, []float64{0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6}, sized(t, []float64{0.3}, []float64{0.1, 0.2, 0.3, 0.4}))
		if t.Scale != 1 {
			fractions = byDims(t, []float64{0.05, 0.3, 0.5}, fractions)
		}
		var rates, pressures []point
		for _, phi := range fractions {
			const steps = 400
			l, volume := t.wrappedGas(sized(t, byDims(t, 24, 8), byDims(t, 64, 16)), phi, 40)
			l.run(2)
			start, z, n := l.stats(), 0.0, float64(l.Len())
			for range steps {
				l.step()
				z += l.stats().Pressure * volume / (n * start.Temperature) / steps
			}
			want := t.compressibility(phi)
			if at := slices.IndexFunc(kolafaRottner, func(p point) bool { return p.X == phi }); at >= 0 && t.Dims == 2 {
				want = kolafaRottner[at].Y
			}
			t.within(fmt.Sprint("Z at φ = ", phi), z, want, 0.02)
			rate := 2 * float64(l.Stats().Collisions-start.Collisions) / (n * steps * tick)
			rates, pressures = append(rates, point{X: phi, Y: rate * gasDiameter / math.Sqrt(start.Temperature)}), append(pressures, point{X: phi, Y: z})
		}
		enskog, last := func(phi float64) float64 { return t.enskog(phi, 1) * gasDiameter }, slices.Max(fractions)+0.01
		t.atMost("Collision rate: worst miss of Enskog's, %", worstMiss(rates, enskog), byDims(t, 2.0, 3))
		t.plot(chart.Panel{Title: "Collision rate of " + t.bodies(), X: "φ", Y: "ωσ / √(kT/m)", Series: []chart.Series{theory("Enskog", 0, last, enskog), measured(rates)}})
		series := []chart.Series{theory("equation of state", 0, last, t.compressibility), measured(pressures)}
		if t.Dims == 2 {
			series = append(series, chart.Series{Name: "Kolafa and Rottner", Mark: chart.Rings, Color: chart.Ink, Points: kolafaRottner})
		}
		t.plot(chart.Panel{Title: "Pressure of " + t.bodies(), X: "φ", Y: "Z = PV / NkT", Series: series})
	},
}

var cooling = Experiment{
	Name: "haff", Title: "Haff's law", Dims: both, Scalable: true,
	About: "4,096 balls of restitution e = 0.9 cool in a wrapped box, at φ = 0.05, from Maxwell's speeds. Haff's law is " +
		"T = T₀ / (1 + t/t₀)², with t₀ = 2d / ((1 - e²) ω₀) and ω₀ Enskog's rate at the start.",
	run: func(t *trial) {
		const e, phi = 0.9, 0.05
		l, _ := t.wrappedGas(byDims(t, 64, 16), phi, 20)
		l.run(0.5) // to melt the lattice
		inelastic := l.material(mote.Material{Radius: mote.Fixed(gasDiameter / 2), Restitution: e})
		for id, p := range l.all() {
			p.Material = inelastic
			l.set(l.ParticleHandle(uint64(id)), p)
		}
		start, hot := l.Time(), l.stats().Temperature
		t0 := 2 * float64(t.Dims) / ((1 - e*e) * t.enskog(phi, hot))
		var history, shown []point
		for l.Time()-start < t0 {
			l.step()
			if history = append(history, point{X: (l.Time() - start) / t0, Y: l.stats().Temperature / hot}); len(history)%4 == 1 {
				shown = append(shown, history[len(history)-1])
			}
		}
		haff := func(age float64) float64 { return 1 / ((1 + age) * (1 + age)) }
		t.atMost("Temperature up to t₀: worst miss, %", worstMiss(history, haff), 5)
		t.plot(chart.Panel{Title: "Cooling " + t.bodies(), X: "t / t₀", Y: "T / T₀", FromZero: true, Series: []chart.Series{theory("Haff", 0, 1, haff), measured(shown)}})
	},
}
