package physicstest

import (
	"fmt"
	"math"
	"testing"

	"github.com/mote-engine/mote"
)

// sliders runs an experiment on a point, a spark and a ball, none of which bounces.
func sliders(t *testing.T, s setting, experiment func(t *testing.T, l *lab, material mote.MaterialName, radius float64)) {
	for name, material := range lonely {
		t.Run(name, func(t *testing.T) {
			l := s.lab(t, mote.Config{Gravity: earth})
			material.Mass, material.Sensor = mote.Fixed(1), false
			experiment(t, l, l.material(material), material.Radius.Max)
		})
	}
}

func TestSlidingOnFloorsMeetsNoSeam(t *testing.T) {
	atEveryScale(t, flat, func(t *testing.T, s setting) {
		for _, degrees := range []float64{0, -20} {
			along, up, origin := polar(1, degrees), polar(1, degrees+90), vec{X: 0.3, Y: 0.7}
			var line mote.Polyline
			var segments, tiles []mote.Shape
			for i := range 80 {
				from := origin.Add(along.Scale(0.25 * float64(i-2)))
				middle, half := from.Add(along.Scale(0.125)).Sub(up.Scale(0.125)), vec{X: 0.125, Y: 0.125}
				line = append(line, from)
				segments = append(segments, mote.Segment{From: from, To: origin.Add(along.Scale(0.25 * float64(i-1)))})
				tiles = append(tiles, mote.Box{Min: middle.Sub(half), Max: middle.Add(half), Rotate: vec{Z: degrees}})
			}
			for name, floor := range map[string][]mote.Shape{
				"plane": {mote.Plane{Point: origin, Normal: up}}, "polyline": {line}, "segments": segments, "tiles": tiles,
			} {
				t.Run(fmt.Sprint(name, degrees), func(t *testing.T) {
					sliders(t, s, func(t *testing.T, l *lab, material mote.MaterialName, radius float64) {
						for _, shape := range floor {
							l.wall(shape)
						}
						h := l.add(material, origin.Add(up.Scale(radius+1e-3)), along.Scale(3))
						l.run(0.2)
						hits := l.Stats().WallHits
						for l.Time() < 2 && !t.Failed() {
							l.step(1)
							p, what := l.get(h), fmt.Sprintf("step %d: ", l.Steps())
							want := along.Scale(3 + earth.Dot(along)*l.Time())
							nearVec(t, what+"velocity", p.Velocity, want, 1e-3*want.Len())
							near(t, what+"height", p.Position.Sub(origin).Dot(up), radius, 5e-4)
						}
						near(t, "hits while sliding", float64(l.Stats().WallHits-hits), 0, 0)
					})
				})
			}
		}
	})
}

func TestRestingInAGroove(t *testing.T) {
	atEveryScale(t, both, func(t *testing.T, s setting) {
		for _, half := range []float64{10, 30, 45, 70} { // degrees from the upright
			t.Run(fmt.Sprint(half), func(t *testing.T) {
				sliders(t, s, func(t *testing.T, l *lab, material mote.MaterialName, radius float64) {
					bottom := vec{X: 1, Y: 2}
					if s.dims == 2 {
						l.wall(mote.Polyline{bottom.Add(polar(3, 90+half)), bottom, bottom.Add(polar(3, 90-half))})
					} else {
						l.wall(mote.Plane{Point: bottom, Normal: polar(1, half)})
						l.wall(mote.Plane{Point: bottom, Normal: polar(1, 180-half)})
					}
					h := l.add(material, bottom.Add(vec{X: 0.05, Y: 0.5}), s.vec(0, 0, 1))
					l.run(5)
					hits := l.Stats().WallHits
					l.run(1)
					p := l.get(h)
					nearVec(t, "velocity", p.Velocity, s.vec(0, 0, 1), 1e-3)
					nearVec(t, "position", p.Position, bottom.Add(s.vec(0, radius/math.Sin(half*math.Pi/180), 6)), 2e-3)
					near(t, "hits at rest", float64(l.Stats().WallHits-hits), 0, 0)
				})
			})
		}
	})
}

func TestRestingOnEveryShape(t *testing.T) {
	atEveryScale(t, both, func(t *testing.T, s setting) {
		box := mote.Box{Min: s.vec(-1, -1, -1), Max: s.vec(1, 1, 1), Hollow: true}
		shapes := []mote.Shape{box, filled(box), mote.Plane{Point: vec{Y: 1}, Normal: vec{Y: 1}}, s.round(vec{Y: 2}, 1, true)}
		if can := (mote.Cylinder{From: vec{Y: -1}, To: vec{Y: 1}, Radius: 1, Hollow: true}); s.dims == 3 {
			shapes = append(shapes, can, filled(can), mote.Cylinder{From: vec{X: -1, Y: 2}, To: vec{X: 1, Y: 2}, Radius: 1, Hollow: true})
		} else {
			shapes = append(shapes, mote.Segment{From: vec{X: -1, Y: 1}, To: vec{X: 1, Y: 1}}, mote.Polygon{{X: -1, Y: 1}, {X: 1, Y: 1}, {}})
		}
		for _, shape := range shapes {
			t.Run(fmt.Sprintf("%T", shape), func(t *testing.T) {
				sliders(t, s, func(t *testing.T, l *lab, material mote.MaterialName, radius float64) {
					l.wall(shape)
					h := l.add(material, vec{Y: 1.5}, vec{})
					l.run(3)
					nearVec(t, "position", l.get(h).Position, vec{Y: 1 + radius}, 5e-4)
					nearVec(t, "velocity", l.get(h).Velocity, vec{}, 1e-4)
					near(t, "hits", float64(l.Stats().WallHits), 1, 0)
				})
			})
		}
	})
}

func TestSlidingInABowlIsAPendulum(t *testing.T) {
	atEveryScale(t, both, func(t *testing.T, s setting) {
		for _, degrees := range []float64{3, 20, 60} {
			t.Run(fmt.Sprint(degrees), func(t *testing.T) {
				sliders(t, s, func(t *testing.T, l *lab, material mote.MaterialName, radius float64) {
					l.wall(s.round(vec{}, 1+radius, true))
					h := l.add(material, polar(1-1e-5, degrees-90), vec{})
					angle := degrees * math.Pi / 180
					period := 2 * math.Pi / math.Sqrt(9.8) * (1 + angle*angle/16 + 11*math.Pow(angle, 4)/3072)
					start, crossings, last := l.energy()+9.8, []float64{}, 1.0
					for l.Time() < period && !t.Failed() {
						l.step(1)
						p := l.get(h).Position
						near(t, "the distance from the centre", p.Len(), 1, 2e-3)
						atMost(t, "energy", l.energy()+9.8, start*1.01+1e-3)
						if p.X*last < 0 {
							crossings = append(crossings, l.Time()-tick*p.X/(p.X-last))
						}
						last = p.X
					}
					if len(crossings) != 2 {
						t.Fatalf("it crossed the bottom at %v, want twice", crossings)
					}
					within(t, "the period", 2*(crossings[1]-crossings[0]), period, 0.02)
					atLeast(t, "the energy after a period", l.energy()+9.8, 0.85*start)
				})
			})
		}
	})
}

func TestSlidingOffADome(t *testing.T) {
	atEveryScale(t, both, func(t *testing.T, s setting) {
		sliders(t, s, func(t *testing.T, l *lab, material mote.MaterialName, radius float64) {
			l.wall(s.round(vec{}, 3-radius, false))
			h := l.add(material, polar(3+1e-4, 85), vec{})
			for l.get(h).Position.Y > 0 && l.Time() < 5 {
				l.step(1)
			}
			// It leaves at two thirds of its height, and keeps the sideways speed that it has there.
			cos := 2.0 / 3 * math.Sin(85*math.Pi/180)
			within(t, "the sideways speed", l.get(h).Velocity.X, math.Sqrt(9.8*3*cos)*cos, 0.02)
		})
	})
}

func TestSlidingOverBentJointsGainsNothing(t *testing.T) {
	atEveryScale(t, flat, func(t *testing.T, s setting) {
		sliders(t, s, func(t *testing.T, l *lab, material mote.MaterialName, radius float64) {
			const turn = 3.0 // degrees at each joint
			var valley mote.Polyline
			for degrees := -180.0; degrees <= 0; degrees += turn {
				valley = append(valley, polar(2, degrees))
			}
			l.wall(valley)
			h := l.add(material, polar(1.999-radius, -150), vec{})
			start, farthest := l.energy(), 0.0
			for l.Time() < 2 && !t.Failed() {
				l.step(1)
				atMost(t, "energy", l.energy(), start+0.01)
				near(t, "the distance from the centre", l.get(h).Position.Len(), 2-radius, 0.003)
				farthest = max(farthest, l.get(h).Position.X)
			}
			// Each joint keeps cos² 3° of the kinetic energy: over 40 of them, it gets past 55°.
			atLeast(t, "the way up the other side", farthest, (2-radius)*math.Sin(55*math.Pi/180))
		})
	})
}

func TestSlidingFromAFloorOntoARamp(t *testing.T) {
	atEveryScale(t, flat, func(t *testing.T, s setting) {
		foot, top := vec{X: 1}, vec{X: 1}.Add(polar(4, 10))
		for name, floor := range map[string]mote.Shape{"plane": ground, "box": mote.Box{Min: vec{X: -1, Y: -1}, Max: vec{X: 9}}} {
			for _, ramp := range []mote.Shape{mote.Segment{From: foot, To: top}, mote.Polygon{foot, top, {X: top.X}}} {
				t.Run(fmt.Sprintf("%s to %T", name, ramp), func(t *testing.T) {
					sliders(t, s, func(t *testing.T, l *lab, material mote.MaterialName, radius float64) {
						l.wall(floor)
						l.wall(ramp)
						h := l.add(material, vec{Y: radius + 1e-4}, vec{X: 3})
						l.run(1)
						up := polar(1, 10)
						nearVec(t, "velocity", l.get(h).Velocity, up.Scale(3*up.X+earth.Dot(up)*2/3), 0.03)
					})
				})
			}
		}
	})
}
