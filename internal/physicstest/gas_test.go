package physicstest

import (
	"fmt"
	"math"
	"testing"

	"github.com/mote-engine/mote"
)

// Package validate compares gases with kinetic theory.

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
func latticeGas(t *testing.T, s setting, edge mote.Edge, perSide int, phi, restitution, rate float64) *lab {
	dims := float64(s.dims)
	count := int(math.Pow(float64(perSide), dims))
	volume := float64(count) * math.Pi * math.Pow(gasDiameter, dims) / (2 * dims) / phi
	side := math.Pow(volume, 1/dims)
	l := s.lab(t, mote.Config{Bounds: s.cube(side/2, edge)})
	material, d := l.body(mote.Ball, gasDiameter/2, restitution), s.dice(3)
	site := func(i int) float64 { return ((float64(i%perSide)+0.5)/float64(perSide) - 0.5) * side }
	for i := range count {
		l.add(material, s.vec(site(i), site(i/perSide), site(i/perSide/perSide)), d.gaussian().Scale(rate/enskog(s.dims, phi, 1, gasDiameter)))
	}
	return l
}

func TestDenseInelasticGasNeverGainsEnergy(t *testing.T) {
	long(t)
	atEveryScale(t, both, func(t *testing.T, s setting) {
		for _, edge := range []mote.Edge{mote.EdgeWall, mote.EdgeWrap} {
			l := latticeGas(t, s, edge, map[int]int{2: 15, 3: 5}[s.dims], map[int]float64{2: 0.6, 3: 0.4}[s.dims], 0.1, 300)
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
		l := latticeGas(t, s, mote.EdgeWall, map[int]int{2: 10, 3: 5}[s.dims], 0.5, 1, 0.2)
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
