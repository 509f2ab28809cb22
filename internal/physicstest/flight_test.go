package physicstest

import (
	"fmt"
	"math"
	"testing"

	"github.com/mote-engine/mote"
)

var integratorOrders = map[mote.Integrator]float64{
	mote.Euler: 1, mote.SemiImplicitEuler: 1, mote.Midpoint: 2, mote.Verlet: 2, mote.Leapfrog: 2, mote.RK4: 4,
}

func TestOnlyEulerGainsEnergy(t *testing.T) {
	atUnitScale(t, flat, func(t *testing.T, s setting) {
		for integrator := range integratorOrders {
			for _, kind := range kinds {
				what := fmt.Sprintf("with %s, a %s's energy ", integrator, kind)
				l := s.lab(t, mote.Config{Integrator: integrator})
				l.force(mote.Force{Spring: &mote.Spring{Center: vec{Y: 2}, Stiffness: 4}})
				l.add(l.body(kind, 0.1, 1), vec{X: 1, Y: 2}, vec{})
				l.run(10)
				if integrator != mote.Euler {
					within(t, what+"on a spring", l.energy(), 2, 0.02)
					continue
				}
				within(t, what+"on a spring", l.energy(), 2*math.Pow(1+4*tick*tick, 600), 1e-3)
				l = s.lab(t, mote.Config{Integrator: integrator, Gravity: earth})
				l.wall(ground)
				l.add(l.body(kind, 0.1, 1), vec{Y: 1}, vec{})
				l.run(10)
				atLeast(t, what+"while bouncing", l.energy(), 9.8*1.3)
			}
		}
	})
}

func TestUniformForces(t *testing.T) {
	atUnitScale(t, both, func(t *testing.T, s setting) {
		push, pull, v := s.vec(4, 0, -2), s.vec(-1, 3, 1), s.vec(1, 2, 3)
		for _, kind := range kinds {
			l := s.lab(t, mote.Config{Gravity: earth})
			l.force(mote.Force{Force: &push})
			l.force(mote.Force{Acceleration: &pull})
			cases := []struct{ mass, gravityScale float64 }{{1, 1}, {4, 1}, {2, 0}, {0.5, -0.5}}
			for i, c := range cases {
				material := mote.Material{Kind: kind, Radius: mote.Fixed(0.01), Mass: mote.Fixed(c.mass), GravityScale: &c.gravityScale}
				l.add(l.material(material), vec{Y: -5 + 3*float64(i)}, v)
			}
			before := l.energy()
			l.run(1)
			for i, p := range l.all() {
				a := earth.Scale(cases[i].gravityScale).Add(pull).Add(push.Scale(1 / cases[i].mass))
				nearVec(t, fmt.Sprintf("%s %+v: velocity", kind, cases[i]), p.Velocity, v.Add(a), 1e-4)
				nearVec(t, fmt.Sprintf("%s %+v: position", kind, cases[i]), p.Position, vec{Y: -5 + 3*float64(i)}.Add(v).Add(a.Scale(0.5)), 1e-4)
			}
			within(t, "energy", l.energy(), before, 1e-4)
		}
	})
}

func TestLinearDragIsExactAtAnyRate(t *testing.T) {
	atUnitScale(t, both, func(t *testing.T, s setting) {
		v := s.vec(3, 4, -5)
		for _, kind := range kinds {
			for _, rate := range []float64{1e-6, 0.5, 30, 500, 1e9} {
				for _, wind := range []vec{{}, s.vec(-1, 0.5, 2)} {
					l := s.lab(t, mote.Config{Gravity: earth})
					material := mote.Material{Kind: kind, Radius: mote.Fixed(0.1), Drag: rate}
					if wind != (vec{}) {
						material.Drag = 0
						l.force(mote.Force{Drag: &mote.Drag{Rate: rate, Wind: wind}})
					}
					h := l.add(l.material(material), vec{}, v)
					l.run(0.5)
					what, travel := fmt.Sprintf("a %s at a rate of %g in a wind of %v: ", kind, rate, wind), -math.Expm1(-rate*0.5)/rate
					u := v.Sub(wind)
					nearVec(t, what+"velocity", l.get(h).Velocity, wind.Add(u.Scale(math.Exp(-rate*0.5))).Add(earth.Scale(travel)), 1e-4)
					nearVec(t, what+"position", l.get(h).Position, wind.Scale(0.5).Add(u.Scale(travel)).Add(earth.Scale((0.5-travel)/rate)), 1e-3)
				}
			}
		}
	})
}

func TestQuadraticDrag(t *testing.T) {
	atUnitScale(t, both, func(t *testing.T, s setting) {
		const mass = 2
		for _, kind := range kinds {
			for _, quadratic := range []float64{0.5, 50, 1e6} {
				fly := func(gravity, v vec, seconds float64) vec {
					l := s.lab(t, mote.Config{Gravity: gravity})
					l.force(mote.Force{Drag: &mote.Drag{Quadratic: quadratic}})
					h := l.add(l.material(mote.Material{Kind: kind, Radius: mote.Fixed(0.1), Mass: mote.Fixed(mass)}), vec{}, v)
					l.run(seconds)
					return l.get(h).Velocity
				}
				what, v := fmt.Sprintf("a %s under %g: ", kind, quadratic), s.vec(3, 4, -5)
				want := v.Scale(1 / (1 + quadratic/mass*v.Len()))
				nearVec(t, what+"the velocity after a second", fly(vec{}, v, 1), want, 1e-3*want.Len())
				within(t, what+"the terminal speed", fly(earth, vec{}, 5).Len(), math.Sqrt(9.8*mass/quadratic), 0.01)
			}
		}
	})
}
