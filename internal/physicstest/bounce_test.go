package physicstest

import (
	"fmt"
	"math"
	"testing"

	"github.com/mote-engine/mote"
)

var (
	earth  = vec{Y: -9.8}
	ground = mote.Plane{Normal: vec{Y: 1}}
)

func TestPointCarriesOnAfterReflecting(t *testing.T) {
	atEveryScale(t, both, func(t *testing.T, s setting) {
		d := s.dice(4)
		for trial := 0; trial < 300 && !t.Failed(); trial++ {
			at, normal := d.gaussian(), d.direction()
			shape := s.round(at.Sub(normal.Scale(0.7)), 0.7, trial%2 == 0)
			if along := (vec{X: -normal.Y, Y: normal.X}); s.dims == 2 && trial%3 == 0 {
				shape = mote.Segment{From: at.Sub(along), To: at.Add(along.Scale(2))}
			}
			speed, when, e := d.logBetween(10, 300), d.between(0.1, 0.9)*tick, min(d.between(0, 2), 1)
			v := d.direction().Scale(0.7).Sub(normal).Scale(speed)
			l := s.lab(t, mote.Config{})
			l.wall(shape)
			point := l.add(l.body(mote.Spark, 0, e), at.Sub(v.Scale(when)), v)
			l.step(1)
			out, got := v.Sub(normal.Scale((1+e)*v.Dot(normal))), l.get(point)
			nearVec(t, fmt.Sprintf("off a %T, the velocity", shape), got.Velocity, out, 1e-4*speed)
			nearVec(t, fmt.Sprintf("off a %T, the position", shape), got.Position, at.Add(out.Scale(tick-when)), 1e-4*max(1, speed*tick))
		}
	})
}

func TestElasticBounceKeepsEnergy(t *testing.T) {
	atEveryScale(t, both, func(t *testing.T, s setting) {
		for _, kind := range kinds {
			for _, height := range []float64{0.3, 0.003} { // the lower bounces every third step
				for name, floor := range map[string]mote.Shape{
					"plane": ground, "box": mote.Box{Min: s.vec(-1, -1, -1), Max: s.vec(1, 0, 1)}, "bowl": s.round(vec{Y: 1}, 1, true),
				} {
					l := s.lab(t, mote.Config{Gravity: earth})
					l.wall(floor)
					l.add(l.body(kind, 0.05, 1), vec{Y: 0.05 + height}, vec{})
					l.run(2000 * math.Sqrt(2*height/9.8))
					what := fmt.Sprintf("a %s from %g onto a %s: ", kind, height, name)
					within(t, what+"bounces", float64(l.Stats().WallHits), 1000, 0.005)
					within(t, what+"energy", l.energy()-9.8*0.05, 9.8*height, 0.005)
				}
			}
		}
	})
}

func TestBouncingBallComesToRestAndSlidesOn(t *testing.T) {
	atEveryScale(t, both, func(t *testing.T, s setting) {
		const e, height, radius = 0.95, 450, 5
		want := math.Sqrt(2*height/9.8) * (1 + e) / (1 - e)
		for _, kind := range kinds {
			for _, step := range []float64{0.1, tick} {
				l, what := s.lab(t, mote.Config{Gravity: earth, Step: step}), fmt.Sprintf("a %s at steps of %.3g: ", kind, step)
				l.wall(ground)
				ball := l.add(l.body(kind, radius, e), vec{Y: height + radius}, vec{X: 15})
				l.run(0.9 * want)
				lastMoved := 0.0
				for l.Time() < 1.1*want {
					l.step(1)
					if p := l.get(ball); len(l.Hits()) > 0 || math.Abs(p.Velocity.Y) > 1e-4 || math.Abs(p.Position.Y-radius) > 1e-3*radius {
						lastMoved = l.Time()
					}
				}
				within(t, what+"the time to rest", lastMoved, want, 0.03)
				nearVec(t, what+"the velocity", l.get(ball).Velocity, vec{X: 15}, 1e-4)
				within(t, what+"the distance", l.get(ball).Position.X, 15*l.Time(), 1e-3)
			}
		}
	})
}

func TestWallsMayReplaceRestitution(t *testing.T) {
	atUnitScale(t, both, func(t *testing.T, s setting) {
		for _, kind := range kinds {
			bounds := s.cube(1, mote.EdgeWall)
			bounds.Restitution = new(0.25)
			l := s.lab(t, mote.Config{Bounds: bounds})
			l.collider(mote.Collider{Shape: mote.Plane{Point: vec{X: -0.9}, Normal: vec{X: 1}}, Restitution: new(0.0)})
			l.wall(mote.Plane{Point: vec{Y: 0.9}, Normal: vec{Y: -1}})
			material := l.body(kind, 0.1, 0.5)
			l.add(material, vec{X: 0.5}, vec{X: 1})
			l.add(material, vec{X: -0.5}, vec{X: -1})
			l.add(material, vec{Y: 0.5}, vec{Y: 1})
			l.run(0.8)
			for i, want := range []vec{{X: -0.25}, {}, {Y: -0.5}} {
				nearVec(t, fmt.Sprint(kind, i, "'s velocity"), l.all()[i].Velocity, want, 1e-6)
			}
		}
	})
}

func TestBallsComeToRestInABox(t *testing.T) {
	long(t)
	atEveryScale(t, both, func(t *testing.T, s setting) {
		restitutions := []float64{0, 0.3, 0.9}
		if s.scale != 1 {
			restitutions = restitutions[1:2]
		}
		for _, e := range restitutions {
			half := map[int]float64{2: 0.7, 3: 0.25}[s.dims]
			bounds := s.cube(half, mote.EdgeWall)
			l, what := s.lab(t, mote.Config{Gravity: earth, Bounds: bounds}), fmt.Sprintf("e = %g: ", e)
			l.scatter(l.body(mote.Ball, 0.025, e), 300, boxOf(bounds), 1)
			l.run(9)
			before := l.Stats()
			l.run(1)
			all := l.all()
			mean, worst := overlaps(all)
			atMost(t, what+"the mean overlap", mean, 0.03)
			atMost(t, what+"the worst overlap", worst, 0.15)
			atMost(t, what+"the rms speed", rmsSpeed(all), 0.01)
			atMost(t, what+"impacts in the last second", float64(l.Stats().Collisions+l.Stats().WallHits-before.Collisions-before.WallHits), 30)
			for _, p := range all {
				at := p.Position
				atMost(t, what+"the distance from the middle", max(math.Abs(at.X), math.Abs(at.Y), math.Abs(at.Z)), half-0.025*0.85)
			}
		}
	})
}
