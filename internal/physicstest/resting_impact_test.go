package physicstest

import (
	"fmt"
	"math"
	"testing"

	"github.com/mote-engine/mote"
)

// kineticEnergy leaves out the spin.
func kineticEnergy(particles []mote.Particle) (sum float64) {
	for _, p := range particles {
		sum += p.Mass * p.Velocity.Dot(p.Velocity) / 2
	}
	return sum
}

func TestElasticBallsOnATableKeepTheirEnergy(t *testing.T) {
	long(t)
	for seed, c := range []struct {
		step, speed, spacing, scale float64
		across                      int
		table                       mote.Shape // nil for the bounds
	}{
		{1.0 / 60, 1.7, 0.08, 1, 15, nil},
		{1.0 / 60, 0.3, 0.062, 1000, 10, nil},
		{1.0 / 30, 3, 0.12, 0.001, 8, nil},
		{1.0 / 240, 1.7, 0.07, 1, 8, nil},
		{1.0 / 60, 1, 0.1, 1, 8, mote.Box{Min: vec{X: -1, Y: -0.5, Z: -1}, Max: vec{X: 2, Z: 2}}},
	} {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			const radius = 0.0286
			side := c.spacing * float64(c.across)
			bounds := &mote.Bounds{Max: vec{X: side, Y: 1, Z: side}}
			if c.table != nil {
				bounds.Min.Y = -1
			}
			l := setting{3, c.scale}.lab(t, mote.Config{Step: c.step, Gravity: earth, Bounds: bounds})
			if c.table != nil {
				l.wall(c.table)
			}
			ball, d := l.body(mote.Ball, radius, 1), l.dice(uint64(seed))
			for i := range c.across * c.across {
				at := vec{X: c.spacing * (0.5 + float64(i%c.across)), Y: radius, Z: c.spacing * (0.5 + float64(i/c.across))}
				l.add(ball, at, vec{X: d.between(-c.speed, c.speed), Z: d.between(-c.speed, c.speed)})
			}
			before := kineticEnergy(l.all())
			l.run(10)
			within(t, "the kinetic energy", kineticEnergy(l.all()), before, 0.01)
		})
	}
}

// The stack passes the impact down to the floor and back, as Newton's cradle does.
func TestAnElasticBallComesBackFromAStack(t *testing.T) {
	atEveryScale(t, both, func(t *testing.T, s setting) {
		d := s.dice(7)
		for range 60 {
			step, count, drop, radius := 1/d.between(30, 240), 1+d.IntN(5), d.logBetween(0.3, 5), d.logBetween(0.02, 0.3)
			l := s.lab(t, mote.Config{Step: step, Gravity: earth})
			l.wall(mote.Plane{Normal: vec{Y: 1}})
			ball := l.body(mote.Ball, radius, 1)
			for i := range count {
				l.add(ball, vec{Y: radius * float64(1+2*i)}, vec{})
			}
			rest := radius * float64(1+2*count)
			dropped := l.add(ball, vec{Y: rest + drop}, vec{})
			l.run(1.5 * math.Sqrt(2*drop/-earth.Y))
			p := l.get(dropped)
			apex := p.Position.Y - rest + p.Velocity.Y*p.Velocity.Y/(2*-earth.Y)
			what := fmt.Sprintf("onto %d balls of radius %.3g, at a step of %.3g, the ", count, radius, step)
			within(t, what+"rebound", apex, drop, 0.1)
			atLeast(t, what+"count of collisions", float64(l.stats().Collisions), float64(2*count))
		}
	})
}

// Smooth stacks slide along the floor, so each ball meets its like in the other stack, or the wall, as if it were free.
func TestBallsThatOthersRestOnKeepTheirRestitution(t *testing.T) {
	atEveryScale(t, both, func(t *testing.T, s setting) {
		d := s.dice(9)
		for range 30 {
			step, height, radius := 1/d.between(30, 240), 2+d.IntN(4), d.logBetween(0.05, 0.3)
			restitution, speed, stacks := d.between(0.3, 0.95), d.between(1, 4), 1+d.IntN(2)
			l := s.lab(t, mote.Config{Step: step, Gravity: earth})
			l.wall(mote.Plane{Normal: vec{Y: 1}})
			if stacks == 1 {
				l.wall(mote.Plane{Normal: vec{X: 1}})
			}
			ball := l.body(mote.Ball, radius, restitution)
			for _, side := range []float64{1, -1}[:stacks] {
				for i := range height {
					l.add(ball, vec{X: side * (radius + 0.3*speed), Y: radius * float64(1+2*i)}, vec{X: -side * speed})
				}
			}
			hits := 0
			for l.Time() < 0.3+step {
				l.step(1)
				for _, hit := range l.Hits() {
					if math.Abs(hit.Normal.X) > 0.99 {
						hits++
					}
				}
			}
			what := fmt.Sprintf("in %d stacks of %d, at a speed of %.3g and a step of %.3g, the ", stacks, height, speed, step)
			within(t, what+"number of hits", float64(hits), float64(height), 0)
			for _, p := range l.all() {
				within(t, what+"rebound", math.Abs(p.Velocity.X), restitution*speed, 0.02)
			}
		}
	})
}
