package collide

import (
	"testing"

	"github.com/mote-engine/mote/internal/fmath"
)

// A spark is dropped among random shapes, and taken through steps as a world takes it.
func TestFlightsKeepTheirSideAndGainNoEnergy(t *testing.T) {
	const step, steps = 1.0 / 60, 240
	centroids, stalled, touches, flown := uint64(3000), 0, 0, 0
	if testing.Short() {
		centroids = 100
	}
	for seed := range centroids {
		r, dims := fmath.NewRand(seed, 1), 2+int(seed%2)
		colliders := []Collider{{Serial: 1, Shape: &Shape{Kind: Sphere, Dims: dims, Hollow: true, Radius: 2.5}, Restitution: -1}}
		for serial := range 1 + seed%5 {
			colliders = append(colliders, Collider{Serial: serial + 2, Shape: randomShape(&r, dims), Restitution: -1})
		}
		space := NewSpace(dims, fmath.Box{}, [3]Edge{})
		walls, radius, restitution := NewWalls(&space, Surface{Restitution: -1}, colliders), max(0, r.Between(-0.2, 0.2)), fmath.Clamp(r.Between(-0.5, 1.2), 0, 1)
		path := Path{P: r.Direction(dims).Scale(r.Between(0, 2.2)).Rounded(), V: r.Direction(dims).Scale(r.Between(0, 10)), A: Vec{Y: -9.8}}
		if walls.blocked(path.P, radius+1e-3) {
			continue
		}
		energy := func() float64 { return path.V.Dot(path.V)/2 - path.A.Dot(path.P) }
		start, least, stalls := path.P, energy(), 0
		for k := range steps {
			f := Flight{Path: path, Walls: walls.At(0, 0), Radius: radius, Restitution: restitution, Left: step}
			for isImpact := true; isImpact; {
				_, isImpact = f.Fly(Rules{Step: step})
			}
			path.P, path.V = walls.RoundPosition(f.P, path.P, radius), f.Supported(f.V).Rounded()
			for _, c := range colliders {
				if d := surfaceDistance(c.Shape, path.P); d < radius-1e-5 || d > 1e-6 && c.Shape.Kind != Cone && c.Shape.Contains(path.P) != c.Shape.Contains(start) {
					t.Fatalf("seed %d, step %d: it is through collider %d", seed, k, c.Serial)
				}
			}
			if least = min(least, energy()); energy() > least+0.01 {
				t.Errorf("seed %d, step %d: its energy rose from %g to %g", seed, k, least, energy())
				break
			}
			if touches, flown = touches+f.touches, flown+1; f.touches >= maxTouches {
				stalls++
			}
		}
		if stalls > 2 {
			stalled++
			t.Logf("seed %d (%dD, e = %.2f) spent its budget in %d steps", seed, dims, restitution, stalls)
		}
	}
	if stalled > 0 || touches > 8*flown {
		t.Errorf("%d sparks spent their budget, and a step took %.1f touches on average", stalled, float64(touches)/float64(flown))
	}
}
