package physicstest

import (
	"fmt"
	"math"
	"testing"

	"github.com/mote-engine/mote"
)

const tick = 1.0 / 60 // the default step

// afterImpact returns the closed-form state of two free balls some seconds on, if they meet once.
func afterImpact(a, b mote.Particle, restitution, seconds float64) (mote.Particle, mote.Particle) {
	d, v, contact := b.Position.Sub(a.Position), b.Velocity.Sub(a.Velocity), a.Radius+b.Radius
	when := (-d.Dot(v) - math.Sqrt(d.Dot(v)*d.Dot(v)-v.Dot(v)*(d.Dot(d)-contact*contact))) / v.Dot(v)
	normal := unit(d.Add(v.Scale(when)))
	impulse := normal.Scale(-(1 + restitution) * v.Dot(normal) / (1/a.Mass + 1/b.Mass))
	kick := func(p mote.Particle, change vec) mote.Particle {
		p.Position = p.Position.Add(p.Velocity.Scale(seconds)).Add(change.Scale(seconds - when))
		p.Velocity = p.Velocity.Add(change)
		return p
	}
	return kick(a, impulse.Scale(-1/a.Mass)), kick(b, impulse.Scale(1/b.Mass))
}

func TestTwoBallsMatchTheClosedForm(t *testing.T) {
	atEveryScale(t, both, func(t *testing.T, s setting) {
		d := s.dice(1)
		for trial := 0; trial < 400 && !t.Failed(); trial++ {
			gravity := s.vec(0, -9.8*float64(trial%2), 0)
			l := s.lab(t, mote.Config{Gravity: gravity})
			ra, rb := d.logBetween(0.1, 1), d.logBetween(0.1, 1)
			ea, eb := min(max(d.between(-0.2, 1.4), 0), 1), min(d.between(0, 1.4), 1)
			speed := d.logBetween(1, 6000) // up to hundreds of diameters a step
			normal, when := d.direction(), d.between(0.05, 0.95)*tick
			va := d.direction().Scale(speed)
			vb := va.Add(d.direction().Scale(0.9).Sub(normal).Scale(speed))
			material := func(radius, restitution float64) mote.MaterialName {
				return l.material(mote.Material{Radius: mote.Fixed(radius), Mass: mote.Fixed(d.logBetween(0.01, 100)), Restitution: restitution})
			}
			a := l.add(material(ra, ea), va.Scale(-when), va)
			b := l.add(material(rb, eb), normal.Scale(ra+rb).Sub(vb.Scale(when)), vb)
			wantA, wantB := afterImpact(l.get(a), l.get(b), math.Sqrt(ea*eb), tick)
			before, mass := l.stats().Momentum, wantA.Mass+wantB.Mass
			l.step(1)
			for h, want := range map[mote.ParticleHandle]mote.Particle{a: wantA, b: wantB} {
				what, got := fmt.Sprintf("trial %d: ball %d's ", trial, h.ID()), l.get(h)
				nearVec(t, what+"velocity", got.Velocity, want.Velocity.Add(gravity.Scale(tick)), 1e-4*speed)
				nearVec(t, what+"position", got.Position, want.Position.Add(gravity.Scale(tick*tick/2)), 1e-4*max(speed*tick, ra+rb))
			}
			nearVec(t, "momentum", l.stats().Momentum, before.Add(gravity.Scale(tick*mass)), 1e-6*speed*mass)
			near(t, "collisions", float64(l.Stats().Collisions), 1, 0)
		}
	})
}

func TestBallsThatStickCollideOnce(t *testing.T) {
	atEveryScale(t, both, func(t *testing.T, s setting) {
		d := s.dice(2)
		for range 30 {
			l, along, drift := s.lab(t, mote.Config{}), d.direction(), d.direction()
			clay := l.body(mote.Ball, 0.1, 0)
			a, b := l.add(clay, vec{}, drift.Add(along.Scale(2))), l.add(clay, along, drift)
			l.run(3)
			near(t, "collisions", float64(l.Stats().Collisions), 1, 0)
			nearVec(t, "the first's velocity", l.get(a).Velocity, drift.Add(along), 1e-3)
			nearVec(t, "the second's velocity", l.get(b).Velocity, drift.Add(along), 1e-3)
		}
	})
}

func TestPartingBallsAreLeftAlone(t *testing.T) {
	atEveryScale(t, both, func(t *testing.T, s setting) {
		l := s.lab(t, mote.Config{})
		clay := l.body(mote.Ball, 0.1, 0)
		a, b := l.add(clay, vec{}, vec{X: -1e-3}), l.add(clay, vec{X: 0.2}, vec{X: 1e-3})
		l.run(1)
		nearVec(t, "the first's velocity", l.get(a).Velocity, vec{X: -1e-3}, 1e-9)
		nearVec(t, "the second's velocity", l.get(b).Velocity, vec{X: 1e-3}, 1e-9)
		near(t, "collisions", float64(l.Stats().Collisions), 0, 0)
	})
}

func TestNewtonsCradle(t *testing.T) {
	atEveryScale(t, both, func(t *testing.T, s setting) {
		for _, gap := range []float64{0, 1e-6, 1e-4, 0.01} {
			for _, along := range []vec{{X: 1}, {X: -1}, unit(s.vec(3, 4, 5))} {
				for _, speed := range []float64{0.5, 3, 200} {
					l := s.lab(t, mote.Config{})
					steel := l.body(mote.Ball, 0.1, 1)
					l.add(steel, along.Scale(-0.5), along.Scale(speed))
					for i := range 4 {
						l.add(steel, along.Scale(float64(i)*(0.2+gap)), vec{})
					}
					l.run(2/speed + tick)
					for i, p := range l.all() {
						what := fmt.Sprintf("gap %g along %.2g at %g: ball %d's velocity", gap, along, speed, i)
						nearVec(t, what, p.Velocity, along.Scale(speed*float64(i/4)), 1e-3*speed)
					}
				}
			}
		}
	})
}

func TestOverlappedBallsPartGently(t *testing.T) {
	atEveryScale(t, both, func(t *testing.T, s setting) {
		const radius = 0.1
		for _, c := range []struct {
			count  int
			offset float64
		}{{2, 0.19}, {2, 0.1}, {2, 0}, {3, 0}, {12, 0}, {12, 0.02}} {
			for _, restitution := range []float64{0, 1} {
				l, what := s.lab(t, mote.Config{}), fmt.Sprintf("%+v, e = %g: ", c, restitution)
				material := l.body(mote.Ball, radius, restitution)
				for i := range c.count {
					l.add(material, vec{X: float64(i) * c.offset}, vec{})
				}
				l.run(4)
				atMost(t, what+"overlap", worstOverlap(l.all()), 0.005)
				for _, p := range l.all() {
					atMost(t, what+"speed", p.Velocity.Len(), radius)
					atMost(t, what+"distance", p.Position.Len(), 2*radius*float64(c.count))
				}
			}
		}
	})
}
