package physicstest

import (
	"testing"

	"github.com/mote-engine/mote"
)

// A scene is a short run that must give the same bits however it is computed.
// It is built from literals and the world's own seed, since package math differs between platforms.
type scene struct {
	name   string
	config mote.Config
	steps  int
	build  func(l *lab)
}

func (s *scene) start(t testing.TB, vary func(*mote.Config)) *lab {
	t.Helper()
	config := s.config
	if vary != nil {
		vary(&config)
	}
	l := setting{max(config.Dimensions, 2), 1}.lab(t, config)
	s.build(l)
	return l
}

var plane2, space3 = setting{2, 1}, setting{3, 1}

// scenes is the table behind testdata/hashes.txt. After a change that is meant to alter
// results, run: go test ./internal/physicstest -run TestRecordedHashes -update
var scenes = append([]scene{
	{"gas", mote.Config{Bounds: plane2.cube(2, mote.EdgeWall)}, 60, gas(600, 0.98)},
	{"gas-large", mote.Config{Bounds: plane2.cube(14, mote.EdgeWall)}, 40, gas(20_000, 1)},
	{"gas-large-wrapped", mote.Config{Bounds: plane2.cube(14, mote.EdgeWrap)}, 40, gas(20_000, 0.9)},
	{"gas-3d", mote.Config{Dimensions: 3, Bounds: space3.cube(0.6, mote.EdgeWall), Gravity: earth}, 40, gas(500, 1)},
	{"gas-3d-wrapped", mote.Config{Dimensions: 3, Bounds: space3.cube(0.6, mote.EdgeWrap)}, 40, gas(500, 1)},
	{"gas-leaving", mote.Config{Bounds: plane2.cube(2, mote.EdgeRemove)}, 40, gas(600, 1)},
	{"mesh-3d", mote.Config{Dimensions: 3, Gravity: earth}, 45, grainsInMeshes},
	{"pile", mote.Config{Bounds: plane2.cube(0.7, mote.EdgeWall), Gravity: earth}, 90, gas(250, 0.3)},
	{"pile-3d", mote.Config{Dimensions: 3, Bounds: space3.cube(0.25, mote.EdgeWall), Gravity: earth}, 50, gas(200, 0.3)},
	{"sand-large", mote.Config{Bounds: &mote.Bounds{Max: vec{X: 4.4, Y: 4.4}}, Gravity: earth}, 12, packedSand(5000)},
	{"sand-large-3d", mote.Config{Dimensions: 3, Bounds: &mote.Bounds{Max: vec{X: 0.45, Y: 4, Z: 0.45}}, Gravity: earth}, 10, packedSand(5400)},
	{"islands", mote.Config{Gravity: earth}, 30, archipelago},
	{"mixed-radii", mote.Config{Bounds: plane2.cube(3, mote.EdgeWall)}, 30, mixedRadii},
	{"colliders", mote.Config{Bounds: plane2.cube(3, mote.EdgeWall), Gravity: earth}, 60, amongColliders},
	{"colliders-3d", mote.Config{Dimensions: 3, Bounds: space3.cube(3, mote.EdgeWall), Gravity: earth}, 60, amongColliders},
	{"movers", mote.Config{Bounds: plane2.cube(3, mote.EdgeWall), Gravity: earth}, 60, amongMovers},
	{"movers-3d", mote.Config{Dimensions: 3, Bounds: space3.cube(3, mote.EdgeWall), Gravity: earth}, 60, amongMovers},
	{"bodies", mote.Config{Bounds: plane2.cube(3, mote.EdgeWall), Gravity: earth}, 50, bodiesOfEveryKind},
	{"bodies-3d", mote.Config{Dimensions: 3, Bounds: space3.cube(3, mote.EdgeWall), Gravity: earth}, 40, bodiesOfEveryKind},
	{"crates", mote.Config{Gravity: earth}, 25, wallOfCrates},
	{"crates-3d", mote.Config{Dimensions: 3, Gravity: earth}, 15, wallOfCrates},
	{"flock", mote.Config{Bounds: plane2.cube(2.5, mote.EdgeWrap)}, 30, flockAmongWalls},
	{"flock-3d", mote.Config{Dimensions: 3, Bounds: space3.cube(2.5, mote.EdgeWall)}, 30, flockAmongWalls},
	{"maze", mote.Config{}, 60, crowdInAMaze},
	{"bonds", mote.Config{Bounds: plane2.cube(1, mote.EdgeWall), Gravity: earth}, 40, bondedMedley},
	{"bonds-3d", mote.Config{Dimensions: 3, Bounds: space3.cube(1, mote.EdgeWall), Gravity: earth}, 30, bondedMedley},
	{"cloth", mote.Config{Dimensions: 3, Gravity: earth}, 4, tearingCloth},
	{"belts", mote.Config{Bounds: plane2.cube(2, mote.EdgeWall), Gravity: earth}, 50, amongBelts},
	{"regions", mote.Config{Bounds: &mote.Bounds{Min: vec{X: 4998, Y: -2}, Max: vec{X: 5002, Y: 2}, Edge: []mote.Edge{mote.EdgeWrap, mote.EdgeWall}}, Gravity: vec{Y: -2}}, 30, amongRegions},
	{"effects", mote.Config{Bounds: plane2.cube(3, mote.EdgeWall), Gravity: earth}, 70, busyEffect},
	{"effects-3d", mote.Config{Dimensions: 3, Bounds: space3.cube(3, mote.EdgeWall), Gravity: earth}, 70, busyEffect},
	{"liquid", mote.Config{Bounds: plane2.cube(2, mote.EdgeWall), Gravity: earth}, 40, twoLiquidsAndBalls},
	{"liquid-3d", mote.Config{Dimensions: 3, Bounds: space3.cube(0.4, mote.EdgeWall), Gravity: earth}, 20, waterInSpace},
	{"liquid-wrapped", mote.Config{Bounds: &mote.Bounds{
		Min: vec{X: -0.51, Y: -0.51}, Max: vec{X: 0.51, Y: 1}, Edge: []mote.Edge{mote.EdgeWrap, mote.EdgeWall},
	}, Gravity: earth}, 40, waterThroughASeam},
	{"sparks-large", mote.Config{Bounds: plane2.cube(9, mote.EdgeWall), Gravity: earth}, 10, func(l *lab) {
		l.scatter(l.material(mote.Material{Kind: mote.Spark, Restitution: 0.5, Drag: 0.3}), 35_000, boxOf(l.Config().Bounds), 3)
	}},
}, springScenes()...)

// amongRegions is far from the origin, with thin zones and forces, a sticky wheel over an edge that wraps, and a rock that appears.
func amongRegions(l *lab) {
	sheet := func(x float64) mote.Box { return mote.Box{Min: vec{X: x, Y: -2}, Max: vec{X: x + 0.02, Y: 1}} }
	for kind, count := range []int{200, 1500} {
		m := l.material(mote.Material{Kind: kinds[kind], Radius: mote.Fixed(0.06), Restitution: 0.8, Report: kind == 0})
		l.scatter(m, count, boxOf(l.Config().Bounds), 4)
	}
	l.collider(mote.Collider{Shape: mote.Circle{Center: vec{X: 5001.8}, Radius: 0.5}, Motion: mote.Motion{Spin: vec{Z: 2}}, OnHit: []mote.Action{{Stick: true}}})
	l.collider(mote.Collider{Shape: mote.Box{Min: vec{X: 4999, Y: -2}, Max: vec{X: 5000, Y: -1}}, Start: 0.2})
	l.force(mote.Force{Acceleration: &vec{X: -300}, In: sheet(4999)})
	l.zone(mote.Zone{In: sheet(5000.5), Remove: true, Motion: mote.Motion{Spin: vec{Z: 1}}})
	l.zone(mote.Zone{In: sheet(5001), Become: l.body(mote.Spark, 0, 1)})
}

func gas(count int, restitution float64) func(*lab) {
	return func(l *lab) { l.scatter(l.body(mote.Ball, 0.025, restitution), count, boxOf(l.Config().Bounds), 2) }
}

// packedSand is a lattice that collapses at once, of enough grains for several of the solver's blocks.
func packedSand(count int) func(*lab) {
	return func(l *lab) {
		sand := l.material(mote.Material{Radius: mote.Range{Min: 0.024, Max: 0.025}, Restitution: 0.3, Friction: 0.5, RollingFriction: 0.2})
		l.place(mote.Placement{
			Material: sand, Count: &count, In: boxOf(l.Config().Bounds), Layout: mote.LayoutLattice, Jitter: 0.001,
			Launch: mote.Launch{Velocity: mote.VecRange{Min: l.vec(-0.3, -0.5, -0.3), Max: l.vec(0.3, 0, 0.3)}},
		})
	}
}

func mixedRadii(l *lab) {
	room := boxOf(l.Config().Bounds)
	l.scatter(l.body(mote.Ball, 0.8, 1), 2, room, 1)
	l.scatter(l.material(mote.Material{Radius: mote.Range{Min: 0.008, Max: 0.08}, Restitution: 0.9}), 500, room, 1)
	l.scatter(l.body(mote.Ball, 0.02, 1), 1, room, 300)
	l.scatter(l.material(mote.Material{Radius: mote.Fixed(0.2), Sensor: true}), 5, room, 2)
}

func amongColliders(l *lab) {
	l.wall(l.round(vec{}, 2.8, true))
	l.wall(l.round(vec{X: 1, Y: -1}, 0.5, false))
	l.wall(mote.Box{Min: l.vec(-1.5, -1.5, -0.5), Max: l.vec(-0.5, -1, 0.5), Rotate: vec{Z: 20}})
	l.wall(mote.Plane{Point: vec{Y: -2.5}, Normal: l.vec(0.2, 1, 0.1)})
	if l.dims == 2 {
		l.wall(mote.Polyline{{X: -1, Y: 1}, {Y: 0.2}, {X: 1, Y: 1}})
		l.wall(mote.Polygon{{X: 1.5}, {X: 2.2, Y: 0.3}, {X: 1.8, Y: 0.4}, {X: 1.6, Y: 1}})
	} else {
		l.wall(mote.Cylinder{From: vec{X: -1, Z: -1}, To: vec{X: 1, Y: 0.5, Z: 1}, Radius: 0.4})
		l.wall(mote.Cylinder{From: vec{X: -1, Y: 1.2}, To: vec{X: 1, Y: 1.7}, Radius: 0.6, Hollow: true})
	}
	room := l.round(vec{}, 2.4, false)
	l.scatter(l.body(mote.Spark, 0, 0.7), 150, room, 6)
	l.scatter(l.material(mote.Material{Kind: mote.Spark, Radius: mote.Range{Min: 0.01, Max: 0.05}, Drag: 0.5}), 50, room, 3)
	l.scatter(l.body(mote.Ball, 0.06, 0.5), 60, room, 3)
}

func amongMovers(l *lab) {
	spark := l.material(mote.Material{Kind: mote.Spark, Restitution: 0.4, Friction: 0.3})
	grain := l.material(mote.Material{Radius: mote.Fixed(0.08), Restitution: 0.3, Friction: 0.5, RollingFriction: 0.1})
	l.collider(mote.Collider{Name: "drum", Shape: l.round(vec{}, 2, true), Motion: mote.Motion{Spin: vec{Z: 2}}})
	l.collider(mote.Collider{
		Shape:  mote.Box{Min: l.vec(-1, -0.05, -1), Max: l.vec(-0.2, 0.05, 1)},
		Motion: mote.Motion{Spin: vec{Z: -3}}, Repeat: []mote.Repeat{{Count: 2, Offset: vec{X: 1.2}}},
	})
	l.collider(mote.Collider{
		Shape: mote.Plane{Point: vec{Y: -1.7}, Normal: vec{Y: 1}}, Materials: []mote.MaterialName{grain}, Stop: new(0.8),
		Motion: mote.Motion{Oscillate: mote.Oscillation{Amplitude: vec{Y: 0.05}, Period: 0.3}},
	})
	if l.dims == 3 {
		l.wall(mote.Cone{From: vec{Y: 0.5}, To: vec{Y: 1.2}, Radii: [2]float64{0.3, 1}})
	}
	l.scatter(spark, 100, l.round(vec{}, 1.8, false), 3)
	l.scatter(grain, 120, l.round(vec{}, 1.8, false), 1)
}

func springScenes() (all []scene) {
	for _, integrator := range []mote.Integrator{mote.Euler, mote.SemiImplicitEuler, mote.Midpoint, mote.Verlet, mote.Leapfrog, mote.RK4} {
		all = append(all, scene{"spring-" + string(integrator), mote.Config{Integrator: integrator}, 40, func(l *lab) {
			l.force(mote.Force{Spring: &mote.Spring{Center: vec{X: 0.3}, Stiffness: 5}})
			l.force(mote.Force{Drag: &mote.Drag{Rate: 0.1, Quadratic: 0.05, Wind: vec{X: 1}}})
			l.force(mote.Force{Force: &vec{Y: 0.7}})
			for _, kind := range kinds {
				material := l.material(mote.Material{Kind: kind, Radius: mote.Fixed(0.04), Mass: mote.Range{Min: 0.5, Max: 2}, Restitution: 0.9})
				l.scatter(material, 80, mote.Circle{Radius: 1.5}, 1)
			}
		}})
	}
	return all
}
