package physicstest

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/mote-engine/mote"
)

// A container is a closed thin wall, about 2 wide, with room round the origin.
type container struct {
	name    string
	shape   mote.Shape
	holds   func(vec) bool
	corners []vec
	// slow is set if a particle may spend its budget in it.
	slow bool
}

func inPolygon(points []vec) func(vec) bool {
	return func(p vec) bool {
		winding := 0.0
		for i, a := range points {
			a, b := a.Sub(p), points[(i+1)%len(points)].Sub(p)
			winding += math.Atan2(a.X*b.Y-a.Y*b.X, a.Dot(b))
		}
		return math.Abs(winding) > math.Pi
	}
}

// star returns a five-pointed star with tips of an angle in degrees. Its middle is 0.3 in radius.
func star(tip float64) (points []vec) {
	base := polar(0.3, 36)
	for i := range 5 {
		points = append(points, polar(base.X+base.Y/math.Tan(tip*math.Pi/360), float64(72*i+7)), polar(0.3, float64(72*i+43)))
	}
	return points
}

func closed(points []vec) mote.Polyline { return append(slices.Clone(points), points[0]) }

func containers(s setting) []container {
	inCube := func(p vec) bool { return max(math.Abs(p.X), math.Abs(p.Y), math.Abs(p.Z)) <= 1 }
	corners := []vec{s.vec(1, 1, 1), s.vec(-1, 1, 0), s.vec(1, -1, -1), s.vec(-1, -1, 1)}
	turned := func(p vec, degrees float64) vec {
		return polar(p.X, degrees).Add(polar(p.Y, degrees+90)).Add(vec{Z: p.Z})
	}
	all := []container{
		{"round", s.round(vec{}, 1, true), func(p vec) bool { return p.Len() <= 1 }, nil, true},
		{"box", mote.Box{Min: s.vec(-1, -1, -1), Max: s.vec(1, 1, 1), Hollow: true}, inCube, corners, false},
		{
			"turned box", mote.Box{Min: s.vec(-1, -1, -1), Max: s.vec(1, 1, 1), Rotate: vec{Z: 25}, Hollow: true},
			func(p vec) bool { return inCube(turned(p, -25)) }, []vec{turned(corners[0], 25), turned(corners[1], 25)}, false,
		},
	}
	if s.dims == 3 {
		axis := unit(vec{X: 1, Y: 2, Z: 2})
		return append(all, container{
			"cylinder", mote.Cylinder{From: axis.Scale(-1), To: axis, Radius: 1, Hollow: true},
			func(p vec) bool { return math.Abs(p.Dot(axis)) <= 1 && p.Sub(axis.Scale(p.Dot(axis))).Len() <= 1 },
			[]vec{axis.Add(unit(vec{Y: 1, Z: -1})), axis}, true,
		})
	}
	for _, tip := range []float64{36, 10, 2} {
		all = append(all, container{fmt.Sprintf("star of %g°", tip), closed(star(tip)), inPolygon(star(tip)), star(tip), tip < 10})
	}
	return all
}

// lonely are materials whose particles do not disturb each other.
var lonely = map[string]mote.Material{
	"point": {Kind: mote.Spark},
	"spark": {Kind: mote.Spark, Radius: mote.Fixed(0.02)},
	"ball":  {Radius: mote.Fixed(0.02), Sensor: true},
}

func TestNothingEscapesOrSticksInAContainer(t *testing.T) {
	atEveryScale(t, both, func(t *testing.T, s setting) {
		for _, c := range containers(s) {
			for name, material := range lonely {
				for _, speed := range []float64{7, 2000} {
					t.Run(fmt.Sprint(c.name, " ", name, " ", speed), func(t *testing.T) { rattle(t, s, c, material, speed) })
				}
			}
		}
	})
}

func rattle(t *testing.T, s setting, c container, material mote.Material, speed float64) {
	l, d := s.lab(t, mote.Config{}), s.dice(5)
	l.wall(c.shape)
	material.Restitution = 1
	name := l.material(material)
	for _, corner := range c.corners {
		l.add(name, vec{}, unit(corner).Scale(speed))
		from := d.direction().Scale(0.1)
		l.add(name, from, unit(corner.Sub(from)).Scale(speed))
	}
	for range 6 {
		l.add(name, d.direction().Scale(0.2), d.direction().Scale(speed))
	}
	for l.Time() < min(2, 500/speed) && !t.Failed() {
		l.step(1)
		lastHit := map[uint64]float64{}
		for _, hit := range l.Hits() {
			if hit.Other == (mote.ParticleHandle{}) {
				lastHit[hit.Particle.ID()] = hit.Time
			}
		}
		for id, p := range l.all() {
			if !c.holds(p.Position) {
				t.Errorf("step %d: particle %d escaped to %v", l.Steps(), id, p.Position)
			}
			within(t, fmt.Sprintf("step %d: particle %d's speed", l.Steps(), id), p.Velocity.Len(), speed, 1e-3)
			if !c.slow && speed*tick > 10 {
				atMost(t, fmt.Sprintf("step %d: particle %d's way since a wall", l.Steps(), id), (l.Time()-lastHit[uint64(id)])*speed, 5)
			}
		}
	}
}

func TestContainersHoldCrowds(t *testing.T) {
	long(t)
	atEveryScale(t, both, func(t *testing.T, s setting) {
		for _, c := range containers(s) {
			for _, kind := range kinds {
				for _, run := range []struct{ gravity, restitution, speed, seconds float64 }{{0, 1, 2000, 0.05}, {1, 0, 20, 2}, {1, 0.6, 200, 2}} {
					l := s.lab(t, mote.Config{Gravity: earth.Scale(run.gravity)})
					l.wall(c.shape)
					radius := map[mote.Kind]float64{mote.Ball: 0.02}[kind]
					l.scatter(l.body(kind, radius, run.restitution), 20, s.round(vec{}, 0.25, false), run.speed)
					before := l.energy()
					l.run(run.seconds)
					what := fmt.Sprintf("%ss in a %s, %+v: ", kind, c.name, run)
					for id, p := range l.all() {
						if !c.holds(p.Position) {
							t.Errorf("%s%d escaped to %v", what, id, p.Position)
						}
					}
					atMost(t, what+"energy", l.energy(), before*(1+1e-4))
					if run.restitution == 1 {
						within(t, what+"energy", l.energy(), before, 1e-3)
					}
				}
			}
		}
	})
}

func TestSolidsKeepParticlesOut(t *testing.T) {
	atEveryScale(t, both, func(t *testing.T, s setting) {
		for _, c := range containers(s) {
			for _, shape := range []mote.Shape{c.shape, filled(c.shape)} {
				for _, kind := range kinds {
					for _, gravity := range []float64{0, 1} {
						l, d := s.lab(t, mote.Config{Gravity: earth.Scale(gravity), Bounds: s.cube(12, mote.EdgeWall)}), s.dice(6)
						l.wall(shape)
						material := l.body(kind, map[mote.Kind]float64{mote.Ball: 0.02}[kind], 1)
						for i := range 24 {
							from, to := d.direction().Scale(11), d.direction().Scale(0.25)
							if i < len(c.corners) {
								to = c.corners[i]
							}
							l.add(material, from, unit(to.Sub(from)).Scale(d.logBetween(25, 500)))
						}
						before, what, hits := l.all(), fmt.Sprintf("%ss at a %s (%T), gravity %g: ", kind, c.name, shape, gravity), 0
						energy := l.energy()
						for range 30 {
							l.step(1)
							for _, hit := range l.Hits() {
								if hit.Collider != (mote.ColliderHandle{}) {
									hits++
								}
							}
							for id, p := range l.all() {
								if c.holds(p.Position) {
									t.Fatalf("%s%d got in, from %+v", what, id, before[id])
								}
							}
						}
						atLeast(t, what+"hits", float64(hits), 10)
						within(t, what+"energy", l.energy(), energy, 1e-4)
					}
				}
			}
		}
	})
}

// filled returns the solid whose surface is a thin shape.
func filled(shape mote.Shape) mote.Shape {
	switch v := shape.(type) {
	case mote.Polyline:
		return mote.Polygon(v)
	case mote.Box:
		v.Hollow = false
		return v
	case mote.Circle:
		v.Hollow = false
		return v
	case mote.Sphere:
		v.Hollow = false
		return v
	case mote.Cylinder:
		v.Hollow = false
		return v
	}
	return shape
}

func TestTenThousandSegmentsHoldAGas(t *testing.T) {
	atUnitScale(t, flat, func(t *testing.T, s setting) {
		const count = 10_000
		corner := func(i int) vec { return polar(10+0.01*float64(i%2), 360*float64(i%count)/count) }
		for _, kind := range kinds {
			l := s.lab(t, mote.Config{})
			for i := range count {
				l.wall(mote.Segment{From: corner(i), To: corner(i + 1)})
			}
			l.scatter(l.body(kind, map[mote.Kind]float64{mote.Ball: 0.02}[kind], 1), 300, mote.Circle{Radius: 9}, 50)
			before := l.energy()
			l.run(1)
			for _, p := range l.all() {
				atMost(t, "the distance from the middle", p.Position.Len(), 10.01)
			}
			within(t, "energy", l.energy(), before, 1e-4)
			atLeast(t, "wall hits", float64(l.Stats().WallHits), 600)
		}
	})
}

func TestShapesOfNoSizeAreHarmless(t *testing.T) {
	atEveryScale(t, flat, func(t *testing.T, s setting) {
		at := vec{X: 1, Y: 1}
		for _, shape := range []mote.Shape{mote.Segment{From: at, To: at}, mote.Polyline{at, at, at}, mote.Polygon{at, at, at}, mote.Box{Min: at, Max: at}} {
			for _, kind := range kinds {
				l := s.lab(t, mote.Config{})
				l.wall(shape)
				h := l.add(l.body(kind, 0.1, 1), vec{Y: 1}, vec{X: 2})
				l.run(1)
				nearVec(t, fmt.Sprintf("a %s's velocity off a %T", kind, shape), l.get(h).Velocity, vec{X: -2}, 1e-3)
			}
		}
	})
}
