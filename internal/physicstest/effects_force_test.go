package physicstest

import (
	"math"
	"testing"

	"github.com/mote-engine/mote"
)

func TestOrbitRoundAMovingAttractor(t *testing.T) {
	atUnitScale(t, both, func(t *testing.T, s setting) {
		for _, kind := range kinds {
			for _, drift := range []vec{{}, {X: 3, Y: 1}} {
				l := s.lab(t, mote.Config{Step: 1.0 / 200})
				l.force(mote.Force{Attractor: &mote.Attractor{Strength: 4 * math.Pi * math.Pi}, Motion: mote.Motion{Velocity: drift}})
				h := l.add(l.body(kind, 0.01, 0), vec{X: 1}, vec{Y: 2 * math.Pi}.Add(drift))
				l.run(1)
				nearVec(t, "place after a year", l.get(h).Position, vec{X: 1}.Add(drift), 0.004)
				within(t, "potential energy", l.stats().PotentialEnergy, -4*math.Pi*math.Pi, 1e-3)
			}
		}
	})
}

// accelerations measures a force at some points, for particles of mass 2.
func accelerations(t *testing.T, s setting, kind mote.Kind, force mote.Force, points []vec) []vec {
	const step = 1e-4
	l := s.lab(t, mote.Config{Step: step})
	l.force(force)
	m := l.material(mote.Material{Kind: kind, Radius: mote.Fixed(1e-5), Mass: mote.Fixed(2)})
	for _, p := range points {
		l.add(m, p, vec{})
	}
	l.step(1)
	found := make([]vec, len(points))
	for i, p := range l.all() {
		found[i] = p.Velocity.Scale(1 / step)
	}
	return found
}

func TestVortexHasItsStatedStrengths(t *testing.T) {
	force := mote.Force{Vortex: &mote.Vortex{Center: vec{X: 1}, Strength: 5, Radius: 2, Pull: 3, Lift: 4, Flare: 0.5}}
	for _, kind := range kinds {
		got := accelerations(t, space3, kind, force, []vec{{X: 1}, {X: 3}, {X: 4, Y: 2}})
		nearVec(t, "on the axis", got[0], vec{Y: 4}, 1e-4)
		nearVec(t, "at the radius", got[1], vec{X: -3, Y: 2, Z: -5}, 1e-4)
		nearVec(t, "up the funnel", got[2], got[1], 1e-4)
		got = accelerations(t, plane2, kind, mote.Force{Vortex: &mote.Vortex{Strength: 5}}, []vec{{X: 1}})
		nearVec(t, "in 2D", got[0], vec{Y: 5}, 1e-4)
	}
}

func TestTurbulenceHasNoDivergence(t *testing.T) {
	atUnitScale(t, both, func(t *testing.T, s setting) {
		const h, samples = 0.004, 400
		dice, axes := s.dice(1), []vec{{X: h}, {Y: h}, {Z: h}}[:s.dims]
		var points []vec
		for range samples {
			p := dice.gaussian().Scale(8)
			for _, axis := range axes {
				points = append(points, p.Add(axis), p.Sub(axis))
			}
		}
		a := accelerations(t, s, mote.Spark, mote.Force{Turbulence: &mote.Turbulence{Strength: 3, Size: 2}}, points)
		var square, divergence, terms float64
		for ; len(a) > 0; a = a[2*s.dims:] {
			sum := 0.0
			for k, axis := range axes {
				slope := a[2*k].Sub(a[2*k+1]).Dot(axis)
				sum, terms = sum+slope, terms+math.Abs(slope)
			}
			square, divergence = square+a[0].Dot(a[0]), divergence+math.Abs(sum)
		}
		within(t, "root mean square", math.Sqrt(square/samples), 3, 0.1)
		atMost(t, "divergence over its terms", divergence/terms, 0.01)
	})
}

// Sparks feel forces through the column kernels, and balls one by one.
func TestSparksAndBallsFeelTheSameForces(t *testing.T) {
	atUnitScale(t, both, func(t *testing.T, s setting) {
		moving := mote.Motion{Velocity: vec{X: 1}, Spin: vec{Z: 2}, Oscillate: mote.Oscillation{Amplitude: vec{Y: 0.3}, Period: 0.7}}
		var worlds [2][]mote.Particle
		for i, kind := range kinds {
			l, dice := s.lab(t, mote.Config{Gravity: vec{Y: -2}}), s.dice(2)
			for _, f := range []mote.Force{
				{Turbulence: &mote.Turbulence{Strength: 2, Size: 2}},
				{Vortex: &mote.Vortex{Strength: 2, Pull: 1}, Start: 0.105},
				{Attractor: &mote.Attractor{Center: vec{X: 1}, Strength: 2, Softening: 0.5}},
				{Spring: &mote.Spring{Stiffness: 2}, In: s.round(vec{}, 1, false)},
				{Force: &vec{X: 3}, In: mote.Box{Min: s.vec(0, 0, -9), Max: s.vec(2, 1, 9)}},
			} {
				f.Motion = moving
				l.force(f)
			}
			l.force(mote.Force{Drag: &mote.Drag{Rate: 1, Wind: vec{X: 1}}})
			m := l.material(mote.Material{Kind: kind, Radius: mote.Fixed(1e-6), Mass: mote.Fixed(2)})
			for range 50 {
				l.add(m, dice.gaussian(), dice.gaussian())
			}
			l.run(0.5)
			worlds[i] = l.all()
		}
		for i, ball := range worlds[0] {
			nearVec(t, "place", worlds[1][i].Position, ball.Position, 1e-4)
			nearVec(t, "velocity", worlds[1][i].Velocity, ball.Velocity, 1e-4)
		}
	})
}

func TestForcesKeepToTheirShapesMaterialsAndTimes(t *testing.T) {
	for _, kind := range kinds {
		l := plane2.lab(t, mote.Config{})
		chosen, other := l.body(kind, 0.01, 0), l.body(kind, 0.01, 0)
		l.force(mote.Force{Acceleration: &vec{X: 1}, Materials: []mote.MaterialName{chosen}, Start: 0.205, Stop: new(0.71)})
		l.force(mote.Force{Drag: &mote.Drag{Rate: 2, Wind: vec{Y: 1}}, In: mote.Circle{Center: vec{X: 20}, Radius: 5}})
		pushed, left, blown := l.add(chosen, vec{}, vec{}), l.add(other, vec{Y: 1}, vec{}), l.add(other, vec{X: 20}, vec{})
		l.run(1)
		nearVec(t, "pushed", l.get(pushed).Velocity, vec{X: 0.505}, 1e-5)
		nearVec(t, "left alone", l.get(left).Velocity, vec{}, 0)
		nearVec(t, "blown", l.get(blown).Velocity, vec{Y: 1 - math.Exp(-2)}, 1e-5)
	}
}

func TestSteadyEffectAllocatesNothing(t *testing.T) {
	l := space3.lab(t, mote.Config{Gravity: earth, Bounds: space3.cube(3, mote.EdgeWall)})
	busyEffect(l)
	l.run(4)
	atMost(t, "allocations", testing.AllocsPerRun(30, func() { l.step(1) }), 0)
}

// busyEffect uses every kind of emitter, force, action and zone.
func busyEffect(l *lab) {
	ember := l.spark(mote.Material{Lifetime: mote.Range{Min: 0.2, Max: 0.6}, Drag: 1, Restitution: 0.4})
	plain := l.spark(mote.Material{Lifetime: mote.Fixed(1), Radius: mote.Fixed(0.01), Restitution: 0.3, Drag: 0.1})
	spray := mote.Launch{Speed: mote.Range{Min: 1, Max: 5}}
	shell := l.spark(mote.Material{
		Lifetime: mote.Fixed(0.31), OnHit: []mote.Action{{Stick: true}},
		OnDeath: []mote.Action{{Material: ember, Count: new(30), InheritVelocity: 0.5, Launch: spray}},
	})
	ball := l.material(mote.Material{
		Radius: mote.Range{Min: 0.04, Max: 0.08}, Restitution: 0.8, Lifetime: mote.Fixed(0.9),
		OnHit: []mote.Action{{Material: ember, Count: new(2), Launch: spray}, {Become: shell, MinSpeed: 5}},
	})
	orbit, embers := mote.Motion{Spin: vec{Z: 3}, Pivot: &vec{}}, []mote.MaterialName{ember}
	l.force(mote.Force{Turbulence: &mote.Turbulence{Strength: 2}, Materials: embers})
	l.force(mote.Force{Vortex: &mote.Vortex{Strength: 2, Pull: 1}, Materials: embers, In: l.round(vec{}, 2, false)})
	l.force(mote.Force{Attractor: &mote.Attractor{Center: vec{X: 1}, Strength: 2, Softening: 0.3}, Materials: []mote.MaterialName{ember, ball}, Motion: orbit})
	_, err := l.AddZone(mote.Zone{In: l.round(vec{X: 1, Y: -2}, 0.4, false), Become: ember})
	l.must(err)
	l.emitter(mote.Emitter{Material: plain, At: vec{Y: -2.5}, Rate: 3000, Prewarm: 0.5, Launch: spray})
	l.emitter(mote.Emitter{Material: ember, At: vec{X: 1}, PerDistance: 100, Space: mote.SpaceLocal, Motion: orbit, Launch: spray})
	l.emitter(mote.Emitter{Material: shell, At: vec{X: 2.5}, Bursts: []mote.Burst{{Count: 10, Every: 0.13}}, Launch: spray})
	l.emitter(mote.Emitter{Material: ball, In: l.round(vec{Y: -2}, 0.5, false), Rate: 100, Launch: spray})
}

func TestQuadraticDragHasItsTerminalSpeed(t *testing.T) {
	l := space3.lab(t, mote.Config{Gravity: vec{Y: -10}})
	l.force(mote.Force{Drag: &mote.Drag{Quadratic: 0.1, Wind: vec{Z: 1}}})
	l.place(mote.Placement{Material: l.spark(mote.Material{Mass: mote.Range{Min: 1e-4, Max: 1}}), Count: new(500), Launch: thrown(vec{Z: 1})})
	l.run(1)
	for _, p := range l.all() {
		terminal := math.Sqrt(10 * p.Mass / 0.1)
		nearVec(t, "velocity", p.Velocity, vec{Y: -terminal * math.Tanh(10/terminal), Z: 1}, 0.003*terminal)
	}
}

func TestStirredSparksAndTheirChildrenStayInside(t *testing.T) {
	atUnitScale(t, both, func(t *testing.T, s setting) {
		for _, strength := range []float64{1, 3000} {
			for _, shell := range []bool{false, true} {
				l := s.lab(t, mote.Config{Gravity: earth, Bounds: s.cube(1, mote.EdgeWall), Step: 1.0 / 30})
				if shell {
					l.wall(s.round(vec{X: 0.1}, 0.7, true))
				}
				l.force(mote.Force{Turbulence: &mote.Turbulence{Strength: strength, Size: 0.5}})
				spray := mote.Launch{Speed: mote.Range{Max: 20}}
				child := l.spark(mote.Material{Lifetime: mote.Fixed(0.5), Restitution: 0.3, Drag: 2})
				parent := l.spark(mote.Material{
					Radius: mote.Range{Max: 0.05}, Lifetime: mote.Range{Max: 0.3}, OnDeath: []mote.Action{{Material: child, Launch: spray}},
					OnHit: []mote.Action{{Material: child, Count: new(2), Launch: spray, Become: child}},
				})
				l.emitter(mote.Emitter{Material: parent, In: s.round(vec{X: 0.1}, 0.69, true), Rate: 300, Launch: spray})
				for range 30 {
					l.step(1)
					for _, p := range l.all() {
						if at := p.Position; shell {
							atMost(t, "distance from the middle", at.Sub(vec{X: 0.1}).Len(), 0.7)
						} else {
							atMost(t, "distance along an axis", max(math.Abs(at.X), math.Abs(at.Y), math.Abs(at.Z)), 1)
						}
					}
				}
				atLeast(t, "alive", float64(l.Len()), 200)
			}
		}
	})
}
