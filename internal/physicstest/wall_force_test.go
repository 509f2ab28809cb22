package physicstest

import (
	"math"
	"testing"

	"github.com/mote-engine/mote"
)

// meanForce runs for some steps, and returns the mean of the total force on colliders.
func (l *lab) meanForce(steps int, colliders ...mote.ColliderHandle) (mean vec) {
	for range steps {
		l.step(1)
		for _, h := range colliders {
			measured, err := l.ColliderStats(h)
			l.must(err)
			mean = mean.Add(measured.Force.Scale(1 / l.scale / float64(steps)))
		}
	}
	return mean
}

func TestForceOnAContainerIsTheWeightInIt(t *testing.T) {
	atEveryScale(t, both, func(t *testing.T, s setting) {
		for _, motion := range []mote.Motion{{}, {Velocity: vec{Y: 0.2}}} {
			l := s.lab(t, mote.Config{Gravity: earth})
			room := mote.Box{Min: s.vec(-0.3, -0.3, -0.1), Max: s.vec(0.3, 0.3, 0.1), Rotate: vec{Z: 10}}
			l.scatter(l.grains(0.025), 60, room, 0)
			l.scatter(l.body(mote.Spark, 0, 0), 20, room, 0)
			l.scatter(l.material(mote.Material{Kind: mote.Spark, Friction: 0.6}), 20, room, 0)
			room.Min, room.Max, room.Hollow = room.Min.Scale(1.3), room.Max.Scale(1.3), true
			h := l.collider(mote.Collider{Name: "box", Shape: room, Motion: motion})
			l.run(3)
			nearVec(t, "the force", l.meanForce(60, h), earth.Scale(100), 10)
		}
	})
}

func TestForceOfAGasIsPressureTimesArea(t *testing.T) {
	atUnitScale(t, both, func(t *testing.T, s setting) {
		const radius = 0.004
		l := s.lab(t, mote.Config{Bounds: s.cube(1, mote.EdgeWall)})
		lid := l.collider(mote.Collider{Name: "lid", Shape: mote.Plane{Point: vec{X: 0.9999}, Normal: vec{X: -1}}})
		l.scatter(l.body(mote.Ball, radius, 1), 2000, boxOf(l.Config().Bounds), 10)
		force := l.meanForce(200, lid)
		nearVec(t, "the force", force.Scale(1/(l.stats().Pressure*math.Pow(2, float64(s.dims-1)))), vec{X: 1}, 0.03)
	})
}

func TestForceIsTheSameOnAnyThreads(t *testing.T) {
	t.Parallel()
	var want vec
	for _, threads := range []int{1, 2, 5} {
		l := plane2.lab(t, mote.Config{Bounds: plane2.cube(14, mote.EdgeWall), Threads: threads})
		h := l.collider(mote.Collider{Name: "floor", Shape: mote.Plane{Point: vec{Y: -13}, Normal: vec{Y: 1}}, Motion: mote.Motion{Velocity: vec{Y: 3}}})
		gas(20_000, 0.9)(l)
		l.scatter(l.body(mote.Spark, 0, 0.5), 40_000, boxOf(l.Config().Bounds), 3)
		if got := l.meanForce(10, h); threads == 1 {
			want = got
		} else if got != want || got.Y >= 0 {
			t.Errorf("on %d threads the force is %v, and on one %v", threads, got, want)
		}
	}
}

// Sparks on a level floor take a quicker path than others, on which bouncing and resting ones must both be weighed.
func TestAFloorTakesTheMomentumOfSparks(t *testing.T) {
	t.Parallel()
	for _, radius := range []string{"0", "{min: 0.01, max: 0.02}"} {
		world := buildScene(t, `
gravity: [0, -9.81]
materials: {a: {kind: spark, mass: 2, restitution: 0.5, radius: `+radius+`}}
colliders: [{name: floor, plane: {normal: [0, 1]}}]
particles: [{material: a, count: 3000, in: {box: {min: [2, 0.1], max: [4, 1]}}}]
`)
		floor, impulse := colliderNamed(t, world, "floor"), 0.0
		var last mote.ColliderStats
		for step := 1; step <= 150; step++ {
			stepFor(t, world, 1)
			last, _ = world.ColliderStats(floor)
			impulse -= last.Force.Y / 60
			if step%30 == 0 {
				within(t, "the floor's impulse", impulse, 6000*9.81*world.Time()+world.Stats().Momentum.Y, 1e-3)
			}
		}
		within(t, "the place of the load", last.Torque.Z/last.Force.Y, 3, 0.01)
	}
}
