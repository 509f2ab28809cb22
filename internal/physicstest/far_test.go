package physicstest

import (
	"math"
	"testing"

	"github.com/mote-engine/mote"
)

func spacingAt(x float64) float64 {
	return float64(math.Nextafter32(float32(math.Abs(x)), math.MaxFloat32) - float32(math.Abs(x)))
}

func TestSlowParticlesFarFromTheOriginMoveAtTheirSpeed(t *testing.T) {
	atUnitScale(t, both, func(t *testing.T, s setting) {
		for _, kind := range kinds {
			for _, far := range []float64{300, 1e3, -1e4, 1e5, 1e6} {
				for _, pull := range []float64{0, 0.05} {
					l := s.lab(t, mote.Config{Gravity: vec{X: pull}})
					material := l.body(kind, max(1, math.Abs(far)*1e-5), 1)
					speeds := []float64{0.003, -0.02, 0.2, 1.3, -7, 40}
					for i, speed := range speeds {
						l.add(material, s.vec(far, far+200*float64(i), far), s.vec(speed, -speed, speed/2))
					}
					l.run(0.5)
					other := l.reloaded()
					l.run(0.5)
					for i, p := range l.all() {
						travel := p.Position.Sub(s.vec(far, far+200*float64(i), far))
						want := s.vec(speeds[i]+pull/2, -speeds[i], speeds[i]/2)
						nearVec(t, "the travel in a second", travel, want, max(0.01*want.Len(), spacingAt(p.Position.Y)))
					}
					if other.run(0.5); other.Hash() != l.Hash() {
						t.Errorf("%s at %v: a snapshot goes on differently", kind, far)
					}
				}
			}
		}
	})
}

func TestSlowParticlesFarFromTheOriginBounce(t *testing.T) {
	t.Parallel()
	const far, speed = 1e5, 0.1 // A step is a fifth of a float32 spacing.
	for kind, radius := range map[mote.Kind]float64{mote.Spark: 0, mote.Ball: 2} {
		for _, wall := range []mote.Shape{mote.Segment{From: vec{X: far, Y: -9}, To: vec{X: far, Y: 9}}, mote.Box{Min: vec{X: far, Y: -9}, Max: vec{X: far + 9, Y: 9}}} {
			l := plane2.lab(t, mote.Config{})
			l.wall(wall)
			h := l.add(l.body(kind, radius, 1), vec{X: far - radius - 0.25}, vec{X: speed})
			l.run(5)
			if p := l.get(h); math.Abs(p.Velocity.X+speed) > 1e-6 || p.Position.X > far-radius-0.2 {
				t.Errorf("a %s that met a %T is at %v with the velocity %v", kind, wall, p.Position.X-far+radius, p.Velocity.X)
			}
		}
	}
}
