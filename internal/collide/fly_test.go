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

// A path into the tip of a cone is a spiral of endless turns, which must not cost every step its whole budget.
func TestAFlightComesToRestInTheTipOfACone(t *testing.T) {
	const step = 1.0 / 60
	for seed := range uint64(20) {
		r := fmath.NewRand(seed, 2)
		radius := max(0, r.Between(-0.05, 0.05))
		rim := r.Between(0.5, 1.5)
		cone := &Shape{Kind: Cone, Dims: 3, Hollow: true, Half: Vec{X: 0.5}, Radius: rim, Radii: [2]float64{0, rim}, Axes: Frame(Vec{Y: 1})}
		space := NewSpace(3, fmath.Box{}, [3]Edge{})
		walls := NewWalls(&space, Surface{Restitution: -1}, []Collider{{Serial: 1, Shape: cone, Restitution: -1, Friction: -1}})
		path := Path{P: Vec{X: 0.1, Y: 0.1}, V: r.Direction(3).Scale(0.5), A: Vec{X: r.Between(-2, 2), Y: -9.8}}
		var f Flight
		for range 600 {
			f = Flight{Path: path, Walls: walls.At(0, 0), Radius: radius, Restitution: 0.3, Friction: 0.2, Left: step}
			for struck := true; struck; {
				_, struck = f.Fly(Rules{Step: step})
			}
			path.P = walls.RoundPosition(f.P, path.P, radius)
			path.V = f.Supported(f.V).Rounded()
		}
		if path.V != (Vec{}) || f.touches > 4 || path.P.Y > -0.3 {
			t.Errorf("seed %d: it ends at %v with the velocity %v, and %d contacts in a step", seed, path.P, path.V, f.touches)
		}
	}
}
