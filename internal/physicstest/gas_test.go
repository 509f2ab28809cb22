package physicstest

import (
	"fmt"
	"math"
	"testing"

	"github.com/mote-engine/mote"
)

// maxwell returns the share of particles of mass 1 that are slower than a speed.
func maxwell(dims int, kT float64) func(float64) float64 {
	return func(speed float64) float64 {
		x := speed / math.Sqrt(2*kT)
		if dims == 2 {
			return 1 - math.Exp(-x*x)
		}
		return math.Erf(x) - 2*x*math.Exp(-x*x)/math.SqrtPi
	}
}

// compressibility is P V / N kT for hard discs (Henderson) and spheres (Carnahan and Starling).
func compressibility(dims int, phi float64) float64 {
	if dims == 2 {
		return (1 + phi*phi/8) / ((1 - phi) * (1 - phi))
	}
	return (1 + phi + phi*phi - phi*phi*phi) / ((1 - phi) * (1 - phi) * (1 - phi))
}

// enskog is the collisions per second of each particle of mass 1.
func enskog(dims int, phi, kT, diameter float64) float64 {
	return 2 * float64(dims) * (compressibility(dims, phi) - 1) * math.Sqrt(kT/math.Pi) / diameter
}

const gasDiameter = 0.1

// latticeGas fills a share phi of a cube with perSide balls along each side. Their velocities are
// Maxwellian, at the temperature that gives each of them rate collisions a second.
func latticeGas(t *testing.T, s setting, edge mote.Edge, perSide int, phi, restitution, rate float64) (l *lab, volume float64) {
	dims := float64(s.dims)
	count := int(math.Pow(float64(perSide), dims))
	volume = float64(count) * math.Pi * math.Pow(gasDiameter, dims) / (2 * dims) / phi
	side := math.Pow(volume, 1/dims)
	l = s.lab(t, mote.Config{Bounds: s.cube(side/2, edge)})
	material, d := l.body(mote.Ball, gasDiameter/2, restitution), s.dice(3)
	site := func(i int) float64 { return ((float64(i%perSide)+0.5)/float64(perSide) - 0.5) * side }
	for i := range count {
		l.add(material, s.vec(site(i), site(i/perSide), site(i/perSide/perSide)), d.gaussian().Scale(rate/enskog(s.dims, phi, 1, gasDiameter)))
	}
	return l, volume
}

func TestElasticGasKeepsEnergyAndBecomesMaxwellian(t *testing.T) {
	long(t)
	atEveryScale(t, both, func(t *testing.T, s setting) {
		count, bounds := 5000, &mote.Bounds{Min: vec{X: -9, Y: -5}, Max: vec{X: 9, Y: 5}}
		switch {
		case s.dims == 3:
			count, bounds = 500, s.cube(0.7, mote.EdgeWall)
		case s.scale != 1:
			count, bounds = 600, s.cube(2.4, mote.EdgeWall)
		}
		l := s.lab(t, mote.Config{Bounds: bounds})
		l.scatter(l.body(mote.Ball, 0.025, 1), count, boxOf(bounds), 2)
		before := l.energy()
		var speeds []float64
		for range 20 {
			l.run(3)
			within(t, "energy", l.energy(), before, 1e-4)
			all := l.all()
			atMost(t, "overlap", worstOverlap(all), 0.005)
			for _, p := range all {
				speeds = append(speeds, p.Velocity.Len())
			}
		}
		// By chance, the distance passes this once in a thousand.
		atMost(t, "distance from Maxwell's speeds", ksDistance(speeds, maxwell(s.dims, 4/float64(s.dims))), 1.95/math.Sqrt(float64(len(speeds))))
	})
}

func TestCollisionRateAndPressure(t *testing.T) {
	long(t)
	kolafaRottner := map[float64]float64{0.1: 1.2361, 0.2: 1.5704, 0.3: 2.0633, 0.4: 2.8293, 0.5: 4.1064, 0.6: 6.4554}
	atEveryScale(t, both, func(t *testing.T, s setting) {
		fractions, perSide, tolerance := []float64{0.05, 0.3, 0.5}, 24, 0.02
		if s.dims == 3 {
			fractions, perSide, tolerance = []float64{0.3}, 8, 0.03
		} else if s.scale == 1 {
			fractions = append(fractions, 0.1, 0.2, 0.4, 0.6)
		}
		for _, phi := range fractions {
			const steps = 400
			l, volume := latticeGas(t, s, mote.EdgeWrap, perSide, phi, 1, 40)
			l.step(120)
			start, pressure, n := l.stats(), 0.0, float64(l.Len())
			for range steps {
				l.step(1)
				pressure += l.stats().Pressure / steps
			}
			want, measured := kolafaRottner[phi]
			if !measured || s.dims == 3 {
				want = compressibility(s.dims, phi)
			}
			within(t, fmt.Sprint("Z at ", phi), pressure*volume/(n*start.Temperature), want, 0.02)
			rate := 2 * float64(l.Stats().Collisions-start.Collisions) / (n * steps * tick)
			within(t, fmt.Sprint("the collision rate at ", phi), rate, enskog(s.dims, phi, start.Temperature, gasDiameter), tolerance)
		}
	})
}

func TestCoolingGasFollowsHaffsLaw(t *testing.T) {
	atEveryScale(t, both, func(t *testing.T, s setting) {
		const e, phi = 0.9, 0.05
		l, _ := latticeGas(t, s, mote.EdgeWrap, map[int]int{2: 64, 3: 16}[s.dims], phi, 1, 20)
		l.run(0.5) // to melt the lattice
		cooling := l.body(mote.Ball, gasDiameter/2, e)
		for id := range uint64(l.Len()) {
			p, err := l.Particle(l.Handle(id))
			l.must(err)
			p.Material = cooling
			l.must(l.SetParticle(l.Handle(id), p))
		}
		start, hot := l.Time(), l.stats().Temperature
		t0 := 2 * float64(s.dims) / ((1 - e*e) * enskog(s.dims, phi, hot, gasDiameter))
		for l.Time()-start < t0 && !t.Failed() {
			l.step(1)
			age := (l.Time() - start) / t0
			within(t, fmt.Sprintf("the temperature at %.2f t0", age), l.stats().Temperature, hot/((1+age)*(1+age)), 0.05)
		}
	})
}

func TestDenseInelasticGasNeverGainsEnergy(t *testing.T) {
	long(t)
	atEveryScale(t, both, func(t *testing.T, s setting) {
		for _, edge := range []mote.Edge{mote.EdgeWall, mote.EdgeWrap} {
			l, _ := latticeGas(t, s, edge, map[int]int{2: 15, 3: 5}[s.dims], map[int]float64{2: 0.6, 3: 0.4}[s.dims], 0.1, 300)
			hot := l.energy()
			for last := hot; l.Time() < 60 && !t.Failed(); {
				l.step(1)
				now := l.energy()
				atMost(t, fmt.Sprintf("with %s edges, the energy after step %d", edge, l.Steps()), now, last*(1+1e-5)+hot*1e-12)
				last = now
			}
			if t.Failed() {
				return
			}
			atMost(t, "the final temperature", l.stats().Temperature*float64(l.Len()), hot*1e-3)
			atMost(t, "overlap", worstOverlap(l.all()), 0.03)
		}
	})
}

func TestSlowGasStaysElastic(t *testing.T) {
	atEveryScale(t, both, func(t *testing.T, s setting) {
		l, _ := latticeGas(t, s, mote.EdgeWall, map[int]int{2: 10, 3: 5}[s.dims], 0.5, 1, 0.2)
		before := l.energy()
		l.run(60)
		within(t, "energy", l.energy(), before, 1e-4)
		atLeast(t, "collisions", float64(l.Stats().Collisions), 200)
	})
}

// What these scenes cost is tested in package impact.
func TestUnevenGasesStayExact(t *testing.T) {
	atEveryScale(t, both, func(t *testing.T, s setting) {
		for name, odd := range map[string]struct{ radius, speed float64 }{"large": {2, 8}, "fast": {0.02, 1000}} {
			for _, edge := range []mote.Edge{mote.EdgeWall, mote.EdgeWrap} {
				bounds := s.cube(map[string]float64{"large": 4.5, "fast": 2 / float64(s.dims-1)}[name], edge)
				l := s.lab(t, mote.Config{Bounds: bounds})
				l.add(l.body(mote.Ball, odd.radius, 1), vec{}, unit(s.vec(3, 2, 1)).Scale(odd.speed))
				l.scatter(l.body(mote.Ball, 0.02, 1), 500, boxOf(bounds), 1)
				before := l.stats()
				for range map[string]int{"large": 30, "fast": 3}[name] {
					l.step(1)
					atMost(t, name+": overlap", worstOverlap(l.all()), 0.005)
				}
				after := l.stats()
				within(t, name+": energy", after.KineticEnergy, before.KineticEnergy, 1e-4)
				atLeast(t, name+": collisions", float64(after.Collisions), 5)
				if edge == mote.EdgeWrap {
					nearVec(t, name+": momentum", after.Momentum, before.Momentum, 1e-4*odd.speed)
				}
			}
		}
	})
}
