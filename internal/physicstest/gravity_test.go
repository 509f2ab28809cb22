package physicstest

import (
	"fmt"
	"math"
	"testing"

	"github.com/mote-engine/mote"
)

func TestEveryIntegratorRestsAndSlides(t *testing.T) {
	atUnitScale(t, both, func(t *testing.T, s setting) {
		up, along := polar(1, 70), polar(1, -20)
		for integrator := range integratorOrders {
			for _, kind := range kinds {
				for _, drag := range []float64{0, 2} {
					for _, springy := range []bool{false, true} {
						l := s.lab(t, mote.Config{Gravity: earth, Integrator: integrator})
						l.wall(mote.Plane{Normal: up})
						if springy { // too weak to matter, but it makes the field uneven
							l.force(mote.Force{Spring: &mote.Spring{Stiffness: 1e-9}})
						}
						h := l.add(l.material(mote.Material{Kind: kind, Radius: mote.Fixed(0.1), Drag: drag}), up.Scale(0.2), vec{})
						l.run(1)
						hits := l.Stats().WallHits
						l.run(1)
						want := 2 * earth.Dot(along)
						if drag > 0 {
							want = -math.Expm1(-2*drag) / drag * earth.Dot(along)
						}
						what, p := fmt.Sprintf("%s, a %s, drag %g, spring %t: ", integrator, kind, drag, springy), l.get(h)
						nearVec(t, what+"velocity", p.Velocity, along.Scale(want), 0.02*want)
						near(t, what+"height", p.Position.Dot(up), 0.1, 1e-3)
						near(t, what+"hits while sliding", float64(l.Stats().WallHits-hits), 0, 0)
					}
				}
			}
		}
	})
}

func TestSecondOrderIntegratorsBounceWithoutDrift(t *testing.T) {
	atUnitScale(t, flat, func(t *testing.T, s setting) {
		for integrator, order := range integratorOrders {
			for _, kind := range kinds {
				if order < 2 {
					continue
				}
				l := s.lab(t, mote.Config{Gravity: earth, Integrator: integrator})
				l.wall(ground)
				l.add(l.body(kind, 0.1, 1), vec{Y: 0.4}, vec{})
				l.run(100)
				within(t, fmt.Sprintf("with %s, a %s's energy", integrator, kind), l.energy()-0.98, 9.8*0.3, 0.005)
			}
		}
	})
}

func TestElasticGasUnderGravityKeepsEnergy(t *testing.T) {
	atEveryScale(t, both, func(t *testing.T, s setting) {
		bounds := s.cube(1/float64(s.dims-1), mote.EdgeWall)
		l := s.lab(t, mote.Config{Gravity: earth, Bounds: bounds})
		l.wall(s.round(vec{Y: bounds.Min.Y}, 0.2, false))
		l.scatter(l.body(mote.Ball, 0.025, 1), 150, boxOf(bounds), 1)
		floor := 150 * 9.8 * bounds.Min.Y
		before := l.energy() - floor
		l.run(10)
		within(t, "energy", l.energy()-floor, before, 1e-4)
		atMost(t, "overlap", worstOverlap(l.all()), 0.005)
	})
}
