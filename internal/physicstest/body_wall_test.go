package physicstest

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/mote-engine/mote"
)

// tiledFloors returns level floors at y = 0 from x = -1 to 15, each made of many pieces.
func tiledFloors(s setting) map[string][]mote.Shape {
	const pieces, length = 64, 0.25
	var line mote.Polyline
	var boxes []mote.Shape
	var mesh mote.Mesh
	for i := range pieces {
		x := length*float64(i) - 1
		line = append(line, vec{X: x})
		boxes = append(boxes, s.box(vec{X: x + length/2, Y: -length / 2}, vec{X: length, Y: length, Z: 2}))
		a, b, c, d := vec{X: x, Z: -1}, vec{X: x, Z: 1}, vec{X: x + length, Z: 1}, vec{X: x + length, Z: -1}
		mesh.Vertices = append(mesh.Vertices, a, b, c, a, c, d)
	}
	if s.dims == 3 {
		return map[string][]mote.Shape{"boxes": boxes, "mesh": {mesh}}
	}
	grid := mote.Grid{Rows: []string{strings.Repeat("1", pieces)}, Cell: length, Origin: vec{X: -1, Y: -length}}
	return map[string][]mote.Shape{"boxes": boxes, "polyline": {line}, "grid": {grid}}
}

func TestBodiesSlideOverSeamsWithoutCatching(t *testing.T) {
	atUnitScale(t, both, func(t *testing.T, s setting) {
		shapes := map[string]mote.Shape{
			"box":     s.box(vec{Y: 0.2}, cube(0.4)),
			"small":   s.box(vec{Y: 0.03}, cube(0.06)),
			"upright": mote.Capsule{From: vec{Y: 0.2}, To: vec{Y: 0.8}, Radius: 0.2},
			"lying":   mote.Capsule{From: vec{X: -0.3, Y: 0.1}, To: vec{X: 0.3, Y: 0.1}, Radius: 0.1},
			"ball":    s.round(vec{Y: 0.15}, 0.15, false),
		}
		for floor, pieces := range tiledFloors(s) {
			for name, shape := range shapes {
				for _, speed := range []float64{0.7, 11} {
					l := s.lab(t, mote.Config{Gravity: earth})
					for _, piece := range pieces {
						l.wall(piece)
					}
					h := l.solid(mote.Body{Shape: shape, Velocity: vec{X: speed}, LockRotation: name == "upright"})
					start := l.state(h).Position.Y
					what := fmt.Sprintf("%s at %g on %s", name, speed, floor)
					atMost(t, what+": rise", l.highest(1, func() float64 { return math.Abs(l.state(h).Position.Y - start) }), 0.002)
					within(t, what+": speed", l.state(h).Velocity.X, speed, 0.01)
				}
			}
		}
	})
}

func TestAStepStopsABodyThatSlides(t *testing.T) {
	atUnitScale(t, both, func(t *testing.T, s setting) {
		for _, height := range []float64{0.02, 0.1, 1} {
			l := s.lab(t, mote.Config{Gravity: earth})
			l.wall(s.box(vec{Y: -0.5}, vec{X: 4, Y: 1, Z: 4}))
			l.wall(s.box(vec{X: 3, Y: height - 1}, vec{X: 2, Y: 2, Z: 4}))
			crate := s.crate(vec{}, 1)
			crate.Velocity, crate.LockRotation = vec{X: 3}, true
			h := l.solid(crate)
			l.run(1)
			near(t, fmt.Sprint("where it stops at a step of ", height), l.state(h).Position.X, 1.5, 0.01)
		}
	})
}

func TestBodiesRestOnEveryShape(t *testing.T) {
	// The top of each is at y = 0, but for the hollow ones, where a ball rests there.
	walls := map[int]map[string]mote.Shape{
		2: {
			"segment": mote.Segment{From: vec{X: -1}, To: vec{X: 1}},
			"polygon": mote.Polygon{{X: -1}, {X: 1}, {Y: -1}},
			"circle":  mote.Circle{Center: vec{Y: -3}, Radius: 3},
			"capsule": mote.Capsule{From: vec{X: -1, Y: -0.2}, To: vec{X: 1, Y: -0.2}, Radius: 0.2},
			"box":     mote.Box{Min: vec{X: -1}, Max: vec{X: 1, Y: 2}, Hollow: true},
		},
		3: {
			"sphere":       mote.Sphere{Center: vec{Y: -3}, Radius: 3},
			"column":       mote.Cylinder{From: vec{Y: -1}, To: vec{}, Radius: 1},
			"thin column":  mote.Cylinder{From: vec{Y: -1}, To: vec{}, Radius: 0.08},
			"log":          mote.Cylinder{From: vec{Y: -2, Z: -1}, To: vec{Y: -2, Z: 1}, Radius: 2},
			"round log":    mote.Capsule{From: vec{Y: -2, Z: -1}, To: vec{Y: -2, Z: 1}, Radius: 2},
			"box":          mote.Box{Min: vec{X: -1, Z: -1}, Max: vec{X: 1, Y: 2, Z: 1}, Hollow: true},
			"barrel":       mote.Cylinder{From: vec{}, To: vec{Y: 2}, Radius: 1, Hollow: true},
			"lid":          mote.Cylinder{From: vec{Y: -2}, To: vec{}, Radius: 1, Hollow: true},
			"one triangle": mote.Mesh{Vertices: []vec{{X: -2, Z: -1}, {X: 2, Z: -1}, {Z: 2}}},
		},
	}
	atUnitScale(t, both, func(t *testing.T, s setting) {
		for name, wall := range walls[s.dims] {
			for kind, shape := range map[string]mote.Shape{
				"plank": s.box(vec{Y: 0.3}, vec{X: 0.8, Y: 0.2, Z: 0.5}),
				"rod":   mote.Capsule{From: vec{X: -0.3, Y: 0.3}, To: vec{X: 0.3, Y: 0.3}, Radius: 0.1},
			} {
				l := s.lab(t, mote.Config{Gravity: earth})
				named := l.collider(mote.Collider{Name: "wall", Shape: wall})
				h := l.solid(mote.Body{Shape: shape, Mass: 3, Friction: 0.6})
				l.run(2)
				nearVec(t, kind+" on "+name, l.state(h).Position, vec{Y: 0.1}, 0.002)
				load, err := l.ColliderStats(named)
				l.must(err)
				nearVec(t, "load of "+kind+" on "+name, load.Force, earth.Scale(3), 0.1)
			}
		}
	})
}

func TestABodyRestsInAHollowWhereGeometrySays(t *testing.T) {
	const radius, half = 1.0, 0.3
	for name, c := range map[string]struct {
		setting
		wall, body mote.Shape
		height     float64
	}{
		"box in a circle":  {plane2, mote.Circle{Radius: radius, Hollow: true}, plane2.box(vec{}, cube(2*half)), half - math.Sqrt(1-half*half)},
		"cube in a sphere": {space3, mote.Sphere{Radius: radius, Hollow: true}, space3.box(vec{}, cube(2*half)), half - math.Sqrt(1-2*half*half)},
		"cube in a pipe": {
			space3, mote.Cylinder{From: vec{Z: -2}, To: vec{Z: 2}, Radius: radius, Hollow: true}, space3.box(vec{}, cube(2*half)), half - math.Sqrt(1-half*half),
		},
		"ball in a funnel": {space3, mote.Cone{From: vec{Y: -1}, To: vec{Y: 1}, Radii: [2]float64{0, 2}}, mote.Sphere{Radius: half}, half*math.Sqrt2 - 1},
		"cube in a funnel": {space3, mote.Cone{From: vec{Y: -1}, To: vec{Y: 1}, Radii: [2]float64{0, 2}}, space3.box(vec{}, cube(2*half)), half + half*math.Sqrt2 - 1},
	} {
		l := c.lab(t, mote.Config{Gravity: earth})
		l.wall(c.wall)
		h := l.solid(mote.Body{Shape: c.body, Friction: 0.5})
		l.run(2)
		nearVec(t, name, l.state(h).Position, vec{Y: c.height}, 0.004)
	}
}

func TestMovingWallsAndBeltsCarryBodies(t *testing.T) {
	atUnitScale(t, both, func(t *testing.T, s setting) {
		for name, c := range map[string]struct {
			collider mote.Collider
			want     vec
		}{
			"belt":  {mote.Collider{SurfaceVelocity: vec{X: 1.5}}, vec{X: 1.5}},
			"truck": {mote.Collider{Motion: mote.Motion{Velocity: vec{X: -2}}}, vec{X: -2}},
			"lift":  {mote.Collider{Motion: mote.Motion{Velocity: vec{Y: 3}}}, vec{Y: 3}},
		} {
			l := s.lab(t, mote.Config{Gravity: earth})
			c.collider.Shape = s.box(vec{Y: -0.05}, vec{X: 20, Y: 0.1, Z: 2})
			l.collider(c.collider)
			crate := s.crate(vec{}, 0.5)
			crate.Friction = 0.5
			h := l.solid(crate)
			l.run(3)
			nearVec(t, "velocity on a "+name, l.state(h).Velocity, c.want, 0.01)
			near(t, "height on a "+name, l.state(h).Position.Y, 0.25+3*c.want.Y, 0.005)
		}
	})
}

func TestAPaddleSendsAnElasticBodyOffAtTwiceItsSpeed(t *testing.T) {
	atUnitScale(t, both, func(t *testing.T, s setting) {
		for _, speed := range []float64{0.5, 5, 80} {
			l := s.lab(t, mote.Config{})
			l.collider(mote.Collider{Shape: s.box(vec{X: -0.7, Y: 0.2}, vec{Y: 2, Z: 2}), Motion: mote.Motion{Velocity: vec{X: speed}}})
			crate := s.crate(vec{}, 0.4)
			crate.Restitution = 1
			h := l.solid(crate)
			l.run(1.5)
			nearVec(t, "its velocity", l.state(h).Velocity, vec{X: 2 * speed}, 0.01*speed)
		}
	})
}

func TestABodyJumpsThroughAOneWayWallAndLandsOnIt(t *testing.T) {
	atUnitScale(t, both, func(t *testing.T, s setting) {
		for _, thickness := range []float64{0, 0.3} {
			for _, shape := range []mote.Shape{s.box(vec{Y: -2}, cube(1)), mote.Capsule{From: vec{Y: -2.3}, To: vec{Y: -1.7}, Radius: 0.2}} {
				l := s.lab(t, mote.Config{Gravity: earth})
				l.collider(mote.Collider{Shape: s.box(vec{Y: -thickness / 2}, vec{X: 4, Y: thickness, Z: 4}), OneWay: vec{Y: 1}})
				h := l.solid(mote.Body{Shape: shape, Velocity: vec{Y: 9}, LockRotation: true})
				near(t, "its apex", l.highest(3, func() float64 { return l.state(h).Position.Y }), 81/(2*9.81)-2, 0.01)
				near(t, "where it rests", l.state(h).Position.Y, 0.5, 0.003)
			}
		}
	})
}

func TestAnElasticBodyKeepsBouncing(t *testing.T) {
	atUnitScale(t, both, func(t *testing.T, s setting) {
		for _, e := range []float64{1, 0.7} {
			for _, shape := range []mote.Shape{s.round(vec{Y: 2.2}, 0.2, false), s.box(vec{Y: 2.2}, cube(0.4))} {
				l := s.lab(t, mote.Config{Gravity: earth})
				l.floor()
				h := l.solid(mote.Body{Shape: shape, Restitution: e})
				l.run(0.7)
				apex := l.highest(0.8, func() float64 { return l.state(h).Position.Y - 0.2 })
				within(t, "its first rebound", apex, 2*e*e, 0.02)
				if before := l.energy(); e == 1 {
					l.run(20)
					within(t, "its energy", l.energy(), before, 0.005)
				}
			}
		}
	})
}

func TestBodiesMeetAcrossAnEdgeThatWraps(t *testing.T) {
	atUnitScale(t, both, func(t *testing.T, s setting) {
		l := s.lab(t, mote.Config{Bounds: s.cube(2, mote.EdgeWrap)})
		striker := l.solid(mote.Body{Shape: s.box(vec{X: 1}, cube(0.4)), Velocity: vec{X: 1}, Restitution: 1, Mass: 1})
		target := l.solid(mote.Body{Shape: s.box(vec{X: -1.9}, cube(0.4)), Restitution: 1, Mass: 1})
		ball := l.add(l.body(mote.Ball, 0.1, 1), vec{X: 1.5, Y: 1}, vec{X: 1})
		struck := l.solid(mote.Body{Shape: s.box(vec{X: -1.9, Y: 1}, cube(0.4)), Restitution: 1, Mass: 1})
		l.run(1.5)
		near(t, "the striker", l.state(striker).Position.X, 1.7, 0.02)
		near(t, "the target", l.state(target).Position.X, -1.1, 0.02)
		near(t, "the ball", l.get(ball).Position.X, 1.8, 0.02)
		near(t, "what it struck", l.state(struck).Position.X, -0.7, 0.02)

		l = s.lab(t, mote.Config{Bounds: s.cube(2, mote.EdgeWrap)})
		first := l.solid(mote.Body{Shape: s.round(vec{}, 0.1, false), Velocity: vec{X: 3, Y: 1}})
		second := l.solid(mote.Body{Shape: s.round(vec{X: 1}, 0.1, false), Velocity: vec{X: 3, Y: -1}})
		rod := l.join(mote.Joint{Link: &mote.Link{To: vec{X: 1}}}, first, second)
		before := l.energy()
		atMost(t, "the stretch of a rod", l.highest(4, func() float64 { return math.Abs(l.jointState(rod).Position) }), 0.002)
		within(t, "its energy", l.energy(), before, 0.01)
	})
}
