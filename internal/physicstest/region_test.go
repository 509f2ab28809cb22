package physicstest

import (
	"math"
	"testing"

	"github.com/mote-engine/mote"
)

// everyKind leaves out boids, which steer, and then move as sparks do.
var everyKind = []mote.Kind{mote.Spark, mote.Ball, mote.Liquid}

// loner adds a material whose particles fly freely while they are a unit apart.
func (l *lab) loner(kind mote.Kind, report bool) mote.MaterialName {
	m := mote.Material{Kind: kind, Radius: mote.Fixed(0.01), Restitution: 1, Report: report}
	if kind == mote.Liquid {
		m.Restitution = 0
	}
	return l.material(m)
}

// volley starts eight particles along x, one above another, from places spread over a step's travel before x = -1.
func (l *lab) volley(material mote.MaterialName, speed float64) {
	const count = 8
	for i := range count {
		l.add(material, vec{X: -1 - speed*l.Config().Step*float64(i)/float64(count), Y: float64(i)}, vec{X: speed})
	}
}

// sheet returns a box from x = 0 to a thickness, across a volley.
func (s setting) sheet(thickness float64) mote.Shape {
	return s.scaledShape(mote.Box{Min: s.vec(0, -20, -20), Max: s.vec(thickness, 20, 20)})
}

func (l *lab) zone(z mote.Zone) mote.ZoneHandle {
	l.t.Helper()
	h, err := l.AddZone(z)
	l.must(err)
	return h
}

func TestAThinZoneCatchesEveryKindWhereItCrosses(t *testing.T) {
	atEveryScale(t, both, func(t *testing.T, s setting) {
		for _, kind := range everyKind {
			for _, c := range []struct{ speed, zoneSpeed, thickness float64 }{{7, 0, 0.01}, {30, 0, 0}, {30, -50, 0.001}, {0, -40, 0.01}} {
				l := s.lab(t, mote.Config{})
				first, second := l.loner(kind, true), l.loner(kind, true)
				l.volley(first, c.speed)
				motion := mote.Motion{Velocity: vec{X: c.zoneSpeed * s.scale}}
				// The drain takes only what the first zone has changed, a little earlier in the same step.
				l.zone(mote.Zone{In: s.sheet(c.thickness), Become: second, Motion: motion})
				drain := s.scaledShape(mote.Box{Min: s.vec(0.02, -20, -20), Max: s.vec(0.02+c.thickness, 20, 20)})
				l.zone(mote.Zone{In: drain, Remove: true, Materials: []mote.MaterialName{second}, Motion: motion})
				deaths := 0
				for range 20 {
					l.step(1)
					for _, d := range l.Deaths() {
						deaths++
						if want := 0.02 + c.zoneSpeed*d.Time; math.Abs(d.Position.X/s.scale-want) > 1e-4 || d.Cause != mote.CauseZone {
							t.Errorf("%v %+v: it ended at x = %v by %v, want %v", kind, c, d.Position.X/s.scale, d.Cause, want)
						}
					}
				}
				if l.Len() != 0 || deaths != 8 {
					t.Errorf("%v %+v: %d are left and %d died, of 8", kind, c, l.Len(), deaths)
				}
			}
		}
	})
}

func TestAThinZoneCatchesBoids(t *testing.T) {
	atUnitScale(t, both, func(t *testing.T, s setting) {
		l := s.lab(t, mote.Config{})
		l.volley(l.material(mote.Material{Kind: mote.Boid, Flock: mote.Flock{Sight: 0.1, Speed: mote.Fixed(30)}}), 30)
		l.zone(mote.Zone{In: s.sheet(0.001), Remove: true})
		if l.step(6); l.Len() != 0 {
			t.Errorf("%d are left", l.Len())
		}
	})
}

func TestCrossingsOfEveryShapeComeWhenTheCentreCrosses(t *testing.T) {
	t.Parallel()
	const half, speed = 0.05, 40.0 // Each shape reaches so far along x from the origin.
	shapes := map[mote.Shape]int{
		mote.Circle{Radius: half}: 2, mote.Box{Min: vec{X: -half, Y: -1}, Max: vec{X: half, Y: 1}}: 2,
		mote.Sphere{Radius: half}: 3, mote.Cylinder{From: vec{Y: -1}, To: vec{Y: 1}, Radius: half}: 3,
		mote.Cylinder{From: vec{X: -half}, To: vec{X: half}, Radius: 1}:                     3,
		mote.Cone{From: vec{Y: -1}, To: vec{Y: 1}, Radii: [2]float64{half / 2, 1.5 * half}}: 3,
	}
	check := func(shape mote.Shape, dims int) {
		for _, kind := range everyKind {
			l := setting{dims, 1}.lab(t, mote.Config{})
			l.add(l.loner(kind, true), vec{X: -1}, vec{X: speed})
			l.zone(mote.Zone{In: shape})
			l.step(2)
			got := l.Crossings()
			if len(got) != 2 || !got[0].Entered || got[1].Entered ||
				math.Abs(got[0].Time*speed-(1-half)) > 1e-5 || math.Abs(got[1].Time*speed-(1+half)) > 1e-5 || math.Abs(got[1].Position.X-half) > 1e-5 {
				t.Errorf("%v through %T%+v gives %+v", kind, shape, shape, got)
			}
		}
	}
	for shape, dims := range shapes {
		check(shape, dims)
	}
	check(mote.Polygon{{X: -2 * half, Y: -1}, {X: 2 * half, Y: -1}, {Y: 1}}, 2)
	check(mote.Grid{Rows: []string{"010"}, Cell: 2 * half, Origin: vec{X: -3 * half, Y: -half}}, 2)
	check(mote.Mesh{
		Vertices: []vec{{X: -2 * half, Y: -1, Z: -1}, {X: 2 * half, Y: -1, Z: -1}, {X: -2 * half, Y: 1, Z: -1}, {X: 2 * half, Y: 1, Z: -1}, {Y: 1, Z: 1}, {Y: -1, Z: 1}},
		Indices:  []int{0, 1, 5, 2, 3, 4, 0, 1, 3, 0, 3, 2, 0, 5, 4, 0, 4, 2, 1, 5, 4, 1, 4, 3},
	}, 3)
}

func TestZonesFollowTheWayRoundABounce(t *testing.T) {
	atUnitScale(t, both, func(t *testing.T, s setting) {
		for _, kind := range kinds {
			for _, c := range []struct {
				name     string
				from, to float64 // Of the zone. The wall is at x = 0.1.
				left     int
				hits     int // That set off an action.
			}{{"before the wall", 0.05, 0.06, 0, 0}, {"behind it", 0.11, 0.5, 8, 8}, {"on the way back", -1.7, -1.69, 0, 8}} {
				l := s.lab(t, mote.Config{})
				mark := l.body(mote.Spark, 0, 0)
				material := l.material(mote.Material{
					Kind: kind, Radius: mote.Fixed(0.01), Restitution: 1, OnHit: []mote.Action{{Material: mark}},
				})
				l.wall(mote.Box{Min: s.vec(0.1, -20, -20), Max: s.vec(0.105, 20, 20)})
				l.volley(material, 30)
				l.zone(mote.Zone{In: mote.Box{Min: s.vec(c.from, -20, -20), Max: s.vec(c.to, 20, 20)}, Remove: true, Materials: []mote.MaterialName{material}})
				l.step(12)
				if l.Len() != c.left+c.hits {
					t.Errorf("%v with a zone %s: there are %d, want %d and the marks of %d hits", kind, c.name, l.Len(), c.left, c.hits)
				}
			}
		}
	})
}

func TestAThinZoneCatchesNewbornsStuckSparksAndThoseThatWrap(t *testing.T) {
	atUnitScale(t, both, func(t *testing.T, s setting) {
		for _, kind := range kinds {
			l := s.lab(t, mote.Config{Gravity: vec{Y: -9.8}})
			_, err := l.AddEmitter(mote.Emitter{Material: l.loner(kind, false), At: vec{X: -0.05}, Rate: 500, Launch: mote.Launch{Velocity: mote.FixedVec(vec{X: 50})}})
			l.must(err)
			l.zone(mote.Zone{In: s.sheet(0.001), Remove: true})
			if l.step(30); l.Len() > 1 {
				t.Errorf("%v: %d newborns are left", kind, l.Len())
			}

			l = s.lab(t, mote.Config{Bounds: s.cube(10, mote.EdgeWrap)})
			material := l.loner(kind, false)
			l.add(material, vec{X: 9.9}, vec{X: 30})
			spared := l.add(material, vec{X: 9.9, Y: 5}, vec{X: 30})
			l.zone(mote.Zone{In: mote.Box{Min: s.vec(-9.9, -1, -1), Max: s.vec(-9.89, 1, 1)}, Remove: true})
			l.zone(mote.Zone{In: mote.Box{Min: s.vec(-5, 4, -1), Max: s.vec(5, 6, 1)}, Remove: true})
			if l.step(1); l.Len() != 1 || l.get(spared).Position.X > 0 {
				t.Errorf("%v: %d of two that wrap are left, want one", kind, l.Len())
			}

			l = s.lab(t, mote.Config{Bounds: s.cube(1, mote.EdgeWall)})
			l.add(l.material(mote.Material{Kind: kind, Radius: mote.Fixed(0.01), OnHit: []mote.Action{{Stick: true}}}), vec{X: 0.7}, vec{Y: -30})
			l.step(5)
			l.zone(mote.Zone{In: s.sheet(0.001), Remove: true, Motion: mote.Motion{Spin: vec{Z: 30}, Pivot: &vec{}}})
			if l.step(3); l.Len() != 0 {
				t.Errorf("a spinning zone missed a stuck %v", kind)
			}
		}
	})
}

func TestAThinZoneSweepsAwayAPileThatSleeps(t *testing.T) {
	l := plane2.lab(t, mote.Config{Gravity: earth, Bounds: plane2.cube(1, mote.EdgeWall)})
	grain := l.body(mote.Ball, 0.05, 0)
	for i := range 9 {
		l.add(grain, vec{X: 0.11 * float64(i), Y: -0.95}, vec{})
	}
	l.run(2)
	asleep := l.Stats().Asleep
	l.zone(mote.Zone{In: mote.Box{Min: vec{X: -0.2, Y: -1}, Max: vec{X: -0.199}}, Remove: true, Motion: mote.Motion{Velocity: vec{X: 40}}})
	if l.step(3); asleep != 9 || l.Len() != 0 {
		t.Errorf("%d of 9 slept, and %d are left", asleep, l.Len())
	}
}

func TestAThinForceGivesTheImpulseOfTheTimeInside(t *testing.T) {
	const speed, thickness = 30.0, 0.02
	atEveryScale(t, both, func(t *testing.T, s setting) {
		for _, kind := range everyKind {
			for name, c := range map[string]struct {
				force mote.Force
				gain  vec
			}{
				"across": {mote.Force{Acceleration: &vec{Y: 100 * s.scale}}, vec{Y: 100 * thickness / speed}},
				"along":  {mote.Force{Acceleration: &vec{X: 1000 * s.scale}}, vec{X: math.Sqrt(speed*speed+2*1000*thickness) - speed}},
				"drag":   {mote.Force{Drag: &mote.Drag{Rate: 50}}, vec{X: -50 * thickness}},
				"moving": {mote.Force{Acceleration: &vec{Y: 100 * s.scale}, Motion: mote.Motion{Velocity: vec{X: -20 * s.scale}}}, vec{Y: 100 * thickness / (speed + 20)}},
			} {
				l := s.lab(t, mote.Config{})
				l.volley(l.loner(kind, false), speed)
				c.force.In = s.sheet(thickness)
				l.force(c.force)
				l.step(6)
				for _, p := range l.all() {
					if gain := p.Velocity.Sub(vec{X: speed}); gain.Sub(c.gain).Len() > 0.05*c.gain.Len() {
						t.Errorf("%v, %s: it gained %v, want %v", kind, name, gain, c.gain)
					}
				}
			}
		}
	})
}

func TestAStrongThinForceDoesItsWork(t *testing.T) {
	const speed, thickness = 30.0, 0.1
	atUnitScale(t, both, func(t *testing.T, s setting) {
		for _, kind := range kinds {
			for _, push := range []float64{-20000, -3000, 3000, 50000} {
				want := -speed // A barrier turns it back.
				if square := speed*speed + 2*push*thickness; square > 0 {
					want = math.Sqrt(square)
				}
				l := s.lab(t, mote.Config{})
				l.volley(l.loner(kind, false), speed)
				l.force(mote.Force{Acceleration: &vec{X: push}, In: s.sheet(thickness)})
				l.step(6)
				for _, p := range l.all() {
					if math.Abs(p.Velocity.X-want) > 1e-3*speed {
						t.Errorf("%v pushed by %v leaves at %v, want %v", kind, push, p.Velocity.X, want)
					}
				}
			}
		}
	})
}

func TestAThinForceFollowsBouncesAndRolling(t *testing.T) {
	const speed, thickness, push = 30.0, 0.02, 100.0
	atUnitScale(t, both, func(t *testing.T, s setting) {
		for _, kind := range kinds {
			// The wall is behind the region, which is then crossed twice, or before it.
			for wall, passes := range map[float64]float64{0.05: 2, -0.05: 0} {
				l := s.lab(t, mote.Config{})
				l.volley(l.loner(kind, false), speed)
				l.wall(mote.Box{Min: s.vec(wall, -20, -20), Max: s.vec(wall+0.01, 20, 20)})
				l.force(mote.Force{Acceleration: &vec{Y: push}, In: s.sheet(thickness)})
				l.step(6)
				for _, p := range l.all() {
					if got := p.Velocity.Y / (push * thickness / speed); math.Abs(got-passes) > 0.05 {
						t.Errorf("%v got the impulse of %v passes, want %v", kind, got, passes)
					}
				}
			}
			l := s.lab(t, mote.Config{Gravity: vec{Y: -9.8}})
			l.wall(mote.Plane{Normal: vec{Y: 1}})
			slider := l.add(l.body(kind, 0.1, 0), vec{X: -3.1, Y: 0.1}, vec{X: speed})
			l.force(mote.Force{Acceleration: &vec{X: 10 * push}, In: s.sheet(thickness)})
			l.step(10)
			gain, want := l.get(slider).Velocity.X-speed, math.Sqrt(speed*speed+20*push*thickness)-speed
			if math.Abs(gain-want) > 0.05*want {
				t.Errorf("%v on a floor gained %v, want %v", kind, gain, want)
			}
		}
	})
}

func TestAThinZoneJustOverAFloorCatchesAWholeSwarm(t *testing.T) {
	atUnitScale(t, both, func(t *testing.T, s setting) {
		for _, stir := range []float64{0, 1} {
			l := s.lab(t, mote.Config{Gravity: earth, Step: 1.0 / 30})
			l.wall(ground)
			if stir > 0 {
				l.force(mote.Force{Turbulence: &mote.Turbulence{Strength: stir}})
			}
			l.scatter(l.body(mote.Spark, 0, 1), 5000, mote.Box{Min: s.vec(-1, 1, -1), Max: s.vec(1, 2, 1)}, 1)
			l.zone(mote.Zone{In: mote.Box{Min: s.vec(-9, 0.001, -9), Max: s.vec(9, 0.002, 9)}, Remove: true})
			if l.run(1); l.Len() != 0 || l.Stats().WallHits != 0 {
				t.Errorf("%d are left, and %d reached the floor", l.Len(), l.Stats().WallHits)
			}
		}
	})
}

func TestAThinForceGivesFallingParticlesTheImpulseOfTheTimeInside(t *testing.T) {
	const thickness, push = 0.01, 50.0
	atUnitScale(t, both, func(t *testing.T, s setting) {
		for _, kind := range everyKind {
			for _, step := range []float64{1.0 / 30, tick, 1.0 / 240} {
				l := s.lab(t, mote.Config{Gravity: earth, Step: step})
				material := l.loner(kind, false)
				height := func(i int) float64 { return 1 + 0.013*float64(i) }
				for i := range 12 {
					l.add(material, vec{X: float64(i), Y: height(i)}, vec{})
				}
				l.force(mote.Force{Acceleration: &vec{X: push}, In: mote.Box{Min: s.vec(-20, -thickness, -20), Max: s.vec(20, 0, 20)}})
				l.run(0.6)
				for i, p := range l.all() {
					inside := math.Sqrt(2*(height(i)+thickness)/9.8) - math.Sqrt(2*height(i)/9.8)
					within(t, string(kind)+": the speed that it gained", p.Velocity.X, push*inside, 0.05)
				}
			}
		}
	})
}
