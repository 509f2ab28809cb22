package physicstest

import (
	"errors"
	"fmt"
	"math"
	"testing"

	"github.com/mote-engine/mote"
)

func TestWrappingKeepsAPathStraight(t *testing.T) {
	atEveryScale(t, both, func(t *testing.T, s setting) {
		d := s.dice(7)
		for trial := range 40 {
			kind, speed := kinds[trial%2], d.logBetween(1, 2000)
			l := s.lab(t, mote.Config{Bounds: s.cube(1, mote.EdgeWrap), Gravity: earth.Scale(float64(trial / 2 % 2))})
			h := l.add(l.body(kind, 0.1, 0), s.vec(1, 0.3, -1), d.direction().Scale(speed))
			start := l.get(h)
			l.run(0.5)
			got := l.get(h).Position
			miss := got.Sub(start.Position).Sub(start.Velocity.Scale(0.5)).Sub(earth.Scale(float64(trial/2%2) / 8))
			miss = vec{X: math.Remainder(miss.X, 2), Y: math.Remainder(miss.Y, 2), Z: math.Remainder(miss.Z, 2)}
			nearVec(t, fmt.Sprintf("a %s at %g: the miss", kind, speed), miss, vec{}, 1e-5*speed)
			atMost(t, "the distance from the middle", max(math.Abs(got.X), math.Abs(got.Y), math.Abs(got.Z)), 1+1e-7)
			near(t, "wall hits", float64(l.Stats().WallHits), 0, 0)
		}
	})
}

func TestBallsMeetAcrossAWrappedCorner(t *testing.T) {
	atEveryScale(t, both, func(t *testing.T, s setting) {
		l, corner := s.lab(t, mote.Config{Bounds: s.cube(1, mote.EdgeWrap)}), s.vec(1, 1, 1)
		steel := l.body(mote.Ball, 0.1, 1)
		a, b := l.add(steel, corner.Scale(0.8), corner), l.add(steel, corner.Scale(-0.8), corner.Scale(-1))
		l.run(0.3)
		nearVec(t, "the first's velocity", l.get(a).Velocity, corner.Scale(-1), 1e-4)
		nearVec(t, "the second's velocity", l.get(b).Velocity, corner, 1e-4)
		near(t, "collisions", float64(l.Stats().Collisions), 1, 0)
	})
}

func TestEachAxisHasItsOwnEdge(t *testing.T) {
	atUnitScale(t, []int{3}, func(t *testing.T, s setting) {
		for _, kind := range kinds {
			bounds := s.cube(1, "")
			bounds.Edge = []mote.Edge{mote.EdgeWrap, mote.EdgeWall, mote.EdgeRemove}
			l := s.lab(t, mote.Config{Bounds: bounds})
			material := l.body(kind, 0.1, 1)
			wraps, bounces, leaves := l.add(material, vec{X: 0.5}, vec{X: 1}), l.add(material, vec{Y: 0.5}, vec{Y: 1}), l.add(material, vec{Z: 0.51}, vec{Z: 1})
			l.step(29)
			l.get(leaves) // its centre is still inside
			l.step(1)
			if _, err := l.Particle(leaves); !errors.Is(err, mote.ErrGone) {
				t.Errorf("a %s past the edge gives %v", kind, err)
			}
			l.step(30)
			nearVec(t, "the position after wrapping", l.get(wraps).Position, vec{X: -0.5}, 1e-5)
			nearVec(t, "the position after bouncing", l.get(bounces).Position, vec{Y: 0.3}, 1e-5)
			if got := l.Stats(); got.Particles != 2 || got.Emitted != 3 || got.Removed != 1 || got.WallHits != 1 {
				t.Errorf("the totals are %+v", got)
			}
		}
	})
}

func TestRemovingEdgesTakeExactlyTheLeavers(t *testing.T) {
	atUnitScale(t, both, func(t *testing.T, s setting) {
		bounds := s.cube(1, mote.EdgeRemove)
		l := s.lab(t, mote.Config{Bounds: bounds})
		l.scatter(l.body(mote.Spark, 0, 0), 3000, boxOf(bounds), 1)
		l.scatter(l.material(mote.Material{Radius: mote.Fixed(0.001), Sensor: true}), 1000, boxOf(bounds), 1)
		before := l.all()
		l.run(0.5)
		for id, p := range before {
			end := p.Position.Add(p.Velocity.Scale(0.5))
			beyond := max(math.Abs(end.X), math.Abs(end.Y), math.Abs(end.Z)) - 1
			if _, err := l.Particle(l.ParticleHandle(uint64(id))); math.Abs(beyond) > 1e-5 && (err != nil) != (beyond > 0) {
				t.Fatalf("particle %d ends at %v, and gives %v", id, end, err)
			}
		}
	})
}
