package physicstest

import (
	"fmt"
	"math"
	"testing"

	"github.com/mote-engine/mote"
	scenefile "github.com/mote-engine/mote/scene"
)

// A yard is a world that is written as a scene, under a gravity of 10.
type yard struct {
	*mote.World
	t *testing.T
}

func newYard(t *testing.T, format string, values ...any) yard {
	t.Helper()
	s, err := scenefile.Parse("yard.yaml", fmt.Appendf(nil, format, values...), nil)
	if err != nil {
		t.Fatal(err)
	}
	s.Threads = 1
	w, err := s.Build()
	if err != nil {
		t.Fatal(err)
	}
	return yard{w, t}
}

func (y yard) runFor(seconds float64, afterStep func()) {
	y.t.Helper()
	for range int(math.Round(seconds / y.Config().Step)) {
		if err := y.Step(); err != nil {
			y.t.Fatal(err)
		}
		if afterStep != nil {
			afterStep()
		}
	}
}

func (y yard) first() mote.Particle {
	p, _ := y.Particle(y.ParticleHandle(0))
	return p
}

// meanLoad returns the mean force and torque on the collider "gauge" over some seconds.
func (y yard) meanLoad(seconds float64) (force, torque mote.Vec) {
	h, _ := y.FindCollider("gauge")
	share := y.Config().Step / seconds
	y.runFor(seconds, func() {
		s, _ := y.ColliderStats(h)
		force, torque = force.Add(s.Force.Scale(share)), torque.Add(s.Torque.Scale(share))
	})
	return force, torque
}

// share returns the part of the particles that pass a test.
func (y yard) share(test func(x, y float32) bool) (part float64) {
	for b := range y.Particles() {
		for i := range b.Len() {
			if test(b.X[i], b.Y[i]) {
				part += 1 / float64(y.Len())
			}
		}
	}
	return part
}

func (y yard) expect(what string, got, want, tolerance float64) {
	y.t.Helper()
	if !(math.Abs(got-want) <= tolerance) {
		y.t.Errorf("%s is %.5g, want %.5g ± %.2g", what, got, want, tolerance)
	}
}

func TestACapsuleIsAllThatIsWithinARadiusOfASegment(t *testing.T) {
	for dims, volume := range map[int]float64{2: 5*2 + math.Pi, 3: 5*math.Pi + 4*math.Pi/3} {
		z := map[int]string{3: ", 0"}[dims]
		capsule := fmt.Sprintf("capsule: {from: [0, 0%s], to: [3, 4%[1]s], radius: 1}", z)
		y := newYard(t, "{dimensions: %d, materials: {a: {kind: spark}}, particles: [{material: a, in: {%s}, spacing: 0.125}]}", dims, capsule)
		y.expect("the volume of its lattice", float64(y.Len())*math.Pow(0.125, float64(dims)), volume, 0.02*volume)

		y = newYard(t, "{dimensions: %d, materials: {a: {kind: spark}}, particles: [{material: a, in: {%s}, count: 4000}]}", dims, capsule)
		inside, _ := y.ParticlesIn(mote.Capsule{To: mote.Vec{X: 3, Y: 4}, Radius: 1.0001})
		end, _ := y.ParticlesIn(mote.Capsule{Radius: 1})
		y.expect("the count inside", float64(len(inside)), 4000, 0)
		y.expect("the share in one end", float64(len(end))/4000, map[int]float64{2: math.Pi, 3: 4 * math.Pi / 3}[dims]/volume, 0.025)

		// One ball meets its side square on, and one its end.
		for _, shot := range [][4]float64{{1.5 + 4, 2 - 3, -0.8, 0.6}, {3 + 3, 4 + 4, -0.6, -0.8}} {
			y = newYard(t, "{dimensions: %d, materials: {a: {radius: 0.5, restitution: 1}}, colliders: [{%s}]}", dims, capsule)
			start := mote.Vec{X: shot[0], Y: shot[1]}
			_, _ = y.AddParticle(mote.Particle{Material: "a", Position: start, Velocity: mote.Vec{X: 70 * shot[2], Y: 70 * shot[3]}})
			y.runFor(0.1, nil)
			y.expect("its distance from where it began", y.first().Position.Sub(start).Len(), 0, 1e-4)
		}
	}
}

func TestABeltCarriesByCoulombsLaw(t *testing.T) {
	for material, final := range map[string]float64{"kind: spark": 2, "radius: 0.1": 2.0 / 3, "radius: 0.1, rolling_friction: 2": 2} {
		for _, belt := range []string{
			"segment: {from: [-9, 0], to: [9, 0]}", "capsule: {from: [-9, -1], to: [9, -1], radius: 1}", "plane: {normal: [0, 1]}",
			"box: {min: [-9, -1], max: [9, 0]}, motion: {velocity: [1e-6, 0]}", "grid: {rows: ['1'], cell: 18, origin: [-9, -18]}",
		} {
			y := newYard(t, "{gravity: [0, -10], materials: {a: {%s, friction: 0.5}}, colliders: [{%s, surface_velocity: [2, 7]}]}", material, belt)
			height := map[bool]float64{true: 1e-4, false: 0.1}[material == "kind: spark"]
			_, _ = y.AddParticle(mote.Particle{Material: "a", Position: mote.Vec{Y: height}})
			y.runFor(0.1, nil)
			y.expect(material+" on "+belt+": the speed while it slips", y.first().Velocity.X, 0.5*10*0.1, 0.02)
			y.runFor(0.9, nil)
			y.expect(material+" on "+belt+": the final speed", y.first().Velocity.X, final, 0.01)
		}
	}
}

func TestABeltDragsLiquidAsASlidingWallDoes(t *testing.T) {
	meanSpeed := func(key string) float64 {
		y := newYard(t, `{gravity: [0, -10], bounds: {min: [0, -1], max: [1, 2], edge: [wrap, wall]},
			materials: {a: {kind: liquid, radius: 0.02, viscosity: 0.1}}, colliders: [{plane: {normal: [0, 1]}, %s}],
			particles: [{material: a, in: {box: {min: [0, 0], max: [1, 0.4]}}}]}`, key)
		y.runFor(0.5, nil)
		mass := y.first().Mass * float64(y.Len())
		return y.Stats().Momentum.X / mass
	}
	// The first term of the series for a layer of depth H that is set going: 1 - 8/π² exp(-ν π² t / 4 H²).
	want := 1 - 8/(math.Pi*math.Pi)*math.Exp(-0.1*math.Pi*math.Pi*0.5/(4*0.16))
	belt, wall := meanSpeed("surface_velocity: [1, 0]"), meanSpeed("motion: {velocity: [1, 0]}")
	if math.Abs(belt-want) > 0.06 || math.Abs(belt-wall) > 0.01 {
		t.Errorf("the mean speed is %.3f on a belt and %.3f on a wall, want %.3f", belt, wall, want)
	}
}

// platforms all have their tops at y = 1, from x = -3 to 3.
var platforms = []string{
	"segment: {from: [-3, 1], to: [3, 1]}", "box: {min: [-3, 0.6], max: [3, 1]}", "capsule: {from: [-3, 0.8], to: [3, 0.8], radius: 0.2}",
	"polygon: [[-3, 1], [3, 1], [3, 0.5], [-3, 0.5]]", "grid: {rows: ['111111111111'], cell: 0.5, origin: [-3, 0.5]}",
	"plane: {point: [0, 1], normal: [0, 1]}", "box: {min: [-3, 0.6], max: [3, 1]}, motion: {velocity: [0.01, 0]}",
}

func TestAOneWayWallLetsParticlesUpAndHoldsThem(t *testing.T) {
	for material, radius := range map[string]float64{"kind: spark": 0, "radius: 0.1": 0.1} {
		for _, platform := range platforms {
			for _, speed := range []float64{4, 6, 11} {
				y := newYard(t, "{gravity: [0, -10], materials: {a: {%s}}, colliders: [{%s, one_way: [0, 1]}]}", material, platform)
				_, _ = y.AddParticle(mote.Particle{Material: "a", Velocity: mote.Vec{Y: speed}})
				what := fmt.Sprintf("%s thrown at %v through %s: the height", material, speed, platform)
				y.runFor(speed/10, nil)
				y.expect(what+" at the top", y.first().Position.Y, speed*speed/20, 2e-3)
				y.runFor(speed/10, nil)
				want := 1 + radius
				if speed*speed/20 < 1 { // It turns back before it is through.
					want = 0
				}
				y.expect(what+" at the end", y.first().Position.Y, want, 3e-3)
			}
		}
	}
}

func TestAOneWayWallIsACheckValveForLiquid(t *testing.T) {
	const tank = `{gravity: [0, -10], bounds: {min: [0, 0], max: [1, 4]}, materials: {a: {kind: liquid, radius: 0.025}}, colliders: [{%s, one_way: [0, %d]}],
		particles: [{material: a, in: {box: {min: [0, %v], max: [1, %v]}}, velocity: [0, %v]}]}`
	above := func(_, y float32) bool { return y > 1 }
	for _, platform := range platforms[:2] {
		y := newYard(t, tank, platform+", name: gauge", 1, 1, 1.5, 0)
		y.runFor(0.5, nil)
		force, _ := y.meanLoad(0.25)
		y.expect("the weight of a pool on "+platform, -force.Y/(10*y.first().Mass*float64(y.Len())), 1, 0.03)
		y.expect("its depth", y.share(func(_, y float32) bool { return y > 1.25 }), 0.5, 0.06)

		y = newYard(t, tank, platform, -1, 1.1, 1.5, 0)
		y.runFor(0.6, nil)
		y.expect("what stays on the back of "+platform, y.share(above), 0, 0)

		y = newYard(t, tank, platform, 1, 0.2, 0.5, 6)
		y.runFor(1.5, nil)
		y.expect("what is caught of a splash through "+platform, y.share(above), 1, 0.02)
	}
}

func TestTorqueIsTheMomentOfTheLoad(t *testing.T) {
	for _, plank := range []string{"", ", motion: {velocity: [1e-6, 0]}"} {
		for _, material := range []string{"kind: spark, mass: 2", "radius: 0.1, mass: 2"} {
			y := newYard(t, `{gravity: [0, -10], materials: {a: {%s}}, particles: [{material: a, at: [8.5, 0.1]}],
				colliders: [{name: gauge, box: {min: [5, -1], max: [9, 0]}%s}]}`, material, plank)
			y.runFor(0.5, nil)
			_, torque := y.meanLoad(0.1)
			y.expect("the torque of "+material, torque.Z, -20*1.5, 0.01)
		}
	}
	// Water stands in the right half of a tank, whose pivot is at its middle.
	y := newYard(t, `{gravity: [0, -10], materials: {a: {kind: liquid, radius: 0.02}}, particles: [{material: a, in: {box: {min: [4, 0], max: [5, 0.48]}}}],
		colliders: [{name: gauge, polyline: [[3, 1], [3, 0], [5, 0], [5, 1], [5, 0], [4, 0], [4, 1]]}]}`)
	y.runFor(0.5, nil)
	force, torque := y.meanLoad(0.5)
	y.expect("the lever of water", torque.Z/force.Y, 0.5, 0.01)
}

func TestTorqueBalancesTheAngularMomentumOfBalls(t *testing.T) {
	for dims, drum := range map[int]string{2: "circle: {radius: 1, hollow: true}, motion: {spin: 3}", 3: "sphere: {radius: 1, hollow: true}, motion: {spin: [0, 0, 3]}"} {
		z := map[int]string{3: ", 0.1"}[dims]
		y := newYard(t, `{dimensions: %d, materials: {a: {radius: 0.2, mass: 1, friction: 0.5, rolling_friction: 0.1, restitution: 0.5}}, colliders: [{name: gauge, %s}],
			particles: [{material: a, at: [0.3, 0.2%s], velocity: [4, 0%[3]s]}]}`, dims, drum, z)
		angular := func() float64 {
			p := y.first()
			return p.Position.X*p.Velocity.Y - p.Position.Y*p.Velocity.X + p.Spin.Z*0.04*2/float64(dims+2)
		}
		before := angular()
		_, torque := y.meanLoad(3)
		y.expect("the angular impulse", -3*torque.Z, angular()-before, 0.01*math.Abs(angular()-before))
	}
}

func TestNothingFallsThroughAOneWayWall(t *testing.T) {
	floors := map[string]int{
		"box: {min: [-3, 0.6, -3], max: [3, 1, 3]}":                                                       3,
		"mesh: {vertices: [[-3, 1, -3], [3, 1, -3], [3, 1, 3], [-3, 1, 3]], indices: [0, 1, 2, 0, 2, 3]}": 3,
		"segment: {from: [-3, 1], to: [3, 1]}, motion: {oscillate: {amplitude: [0, 0.05], period: 0.3}}":  2,
	}
	for _, platform := range platforms {
		floors[platform] = 2
	}
	for floor, dims := range floors {
		for _, material := range []string{"kind: spark, restitution: 0.5", "radius: 0.05, friction: 0.5, restitution: 0.3"} {
			z := func(value string) string { return map[int]string{3: ", " + value}[dims] }
			y := newYard(t, `{dimensions: %d, gravity: [0, -10%s], bounds: {min: [-0.4, 0%[2]s], max: [0.4, 5%s]}, materials: {a: {%s}},
				colliders: [{%s, one_way: [0, 1%[2]s]}], particles: [{material: a, count: 60, in: {box: {min: [-0.4, 1.2%[2]s], max: [0.4, 4%[3]s]}}, speed: {min: 0, max: 80}}]}`,
				dims, z("0"), z("0.4"), material, floor)
			y.runFor(1.5, nil)
			y.expect(material+": the share under "+floor, y.share(func(_, y float32) bool { return y < 0.94 }), 0, 0)
		}
	}
}

func TestABeltDragsAndAValveHoldsInThreeDimensions(t *testing.T) {
	y := newYard(t, `{dimensions: 3, gravity: [0, -10, 0], bounds: {min: [0, -1, 0], max: [0.4, 2, 0.4], edge: [wrap, wall, wrap]},
		materials: {a: {kind: liquid, radius: 0.025, viscosity: 0.5}}, particles: [{material: a, in: {box: {min: [0, 0, 0], max: [0.4, 0.3, 0.4]}}}],
		colliders: [{plane: {normal: [0, 1, 0]}, one_way: [0, 1, 0], surface_velocity: [0, 0, 0.5]}]}`)
	y.runFor(0.6, nil)
	y.expect("the liquid's speed", y.Stats().Momentum.Z/(y.first().Mass*float64(y.Len())), 0.5, 0.02)
	y.expect("the share in its upper half", y.share(func(_, y float32) bool { return y > 0.15 }), 0.5, 0.05)
}

// amongBelts has every kind of particle on a dug grid that is a belt, and round a one-way capsule.
func amongBelts(l *lab) {
	ground := l.collider(mote.Collider{
		Shape: mote.Grid{Rows: []string{"11111111", "11111111"}, Cell: 0.5, Origin: vec{X: -2, Y: -2}}, SurfaceVelocity: vec{X: 1}, Friction: new(0.6),
	})
	l.must(l.SetCell(ground, 2, 0, false))
	l.collider(mote.Collider{Name: "shelf", Shape: mote.Capsule{From: vec{X: -1.5}, To: vec{X: 1, Y: -0.3}, Radius: 0.1}, OneWay: vec{Y: 1}})
	l.fillWith(mote.Material{Viscosity: 0.02}, vec{X: -1.5, Y: 0.2}, vec{Y: 1})
	air := mote.Box{Min: vec{X: -2, Y: -1}, Max: vec{X: 2, Y: 2}}
	l.scatter(l.material(mote.Material{Radius: mote.Fixed(0.05), Restitution: 0.3}), 150, air, 5)
	l.scatter(l.material(mote.Material{Kind: mote.Spark, Restitution: 0.3}), 300, air, 5)
}
