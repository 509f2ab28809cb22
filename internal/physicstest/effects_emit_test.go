package physicstest

import (
	"fmt"
	"math"
	"testing"

	"github.com/mote-engine/mote"
)

// emitter adds an emitter as it is, unscaled.
func (l *lab) emitter(e mote.Emitter) mote.EmitterHandle {
	l.t.Helper()
	h, err := l.AddEmitter(e)
	l.must(err)
	return h
}

func (l *lab) spark(m mote.Material) mote.MaterialName {
	l.t.Helper()
	m.Kind = mote.Spark
	return l.material(m)
}

// made returns the particles of one material, in order of id.
func (l *lab) made(of mote.MaterialName) (found []mote.Particle) {
	for _, p := range l.all() {
		if p.Material == of {
			found = append(found, p)
		}
	}
	return found
}

func thrown(v vec) mote.Launch { return mote.Launch{Velocity: mote.FixedVec(v)} }

func TestEmissionIsRateTimesTime(t *testing.T) {
	for _, step := range []float64{1.0 / 30, 1.0 / 144, 0.1} {
		for _, rate := range []float64{0.7, 60, 1234.5, 1e12} {
			l := plane2.lab(t, mote.Config{Step: step, Capacity: 500})
			l.emitter(mote.Emitter{Material: l.spark(mote.Material{Lifetime: mote.Fixed(0.5)}), Rate: rate, Start: 0.25, Stop: new(2.03)})
			for l.Time() < 2.5 {
				l.step(1)
				s, want := l.Stats(), rate*max(min(l.Time(), 2.03)-0.25, 0)
				near(t, fmt.Sprintf("emitted + dropped at rate %g, step %g, time %g", rate, step, l.Time()), float64(s.Emitted+s.Dropped), want-0.5, 0.51)
				atMost(t, "alive", float64(s.Particles), 500)
			}
		}
	}
}

func TestJetIsEvenlySpaced(t *testing.T) {
	atUnitScale(t, both, func(t *testing.T, s setting) {
		for _, kind := range kinds {
			l := s.lab(t, mote.Config{Step: 1.0 / 30, Gravity: vec{Y: -10}})
			l.emitter(mote.Emitter{Material: l.body(kind, 0.001, 0), Rate: 470, Launch: thrown(vec{X: 5})})
			l.run(0.5)
			all := l.all()
			near(t, "count", float64(len(all)), 235, 0)
			for i, p := range all {
				age := 0.5 - float64(i+1)/470
				nearVec(t, "place", p.Position, vec{X: 5 * age, Y: -5 * age * age}, 1e-5)
			}
		}
	})
}

func TestTrailsAreEvenlySpaced(t *testing.T) {
	for name, e := range map[string]mote.Emitter{"rate": {Rate: 700}, "distance": {PerDistance: 100}} {
		for _, byHand := range []bool{false, true} {
			l := plane2.lab(t, mote.Config{})
			if e.Material, e.At, e.Motion = l.spark(mote.Material{}), (vec{}), (mote.Motion{}); !byHand {
				e.Motion.Velocity = vec{X: 7}
			}
			h := l.emitter(e)
			for step := 1.0; step <= 30; step++ {
				if byHand {
					e.At.X = 7 * step / 60
					l.must(l.SetEmitter(h, e))
				}
				l.step(1)
			}
			near(t, name+": count", float64(l.Len()), 350, 0)
			for i, p := range l.all() {
				near(t, name+": place", p.Position.X, float64(i+1)/100, 1e-5)
			}
		}
	}
}

func TestSpinningEmitterTurnsItsLaunchAndLendsItsVelocity(t *testing.T) {
	l := plane2.lab(t, mote.Config{})
	l.emitter(mote.Emitter{
		Material: l.spark(mote.Material{}), At: vec{X: 2}, Rate: 100, Launch: thrown(vec{X: 1}), InheritVelocity: 0.5,
		Motion: mote.Motion{Spin: vec{Z: 3}, Pivot: &vec{}},
	})
	l.run(1)
	for i, p := range l.all() {
		born := float64(i+1) / 100
		degrees := 3 * born * 180 / math.Pi
		v := polar(1, degrees).Add(polar(0.5*3*2, degrees+90))
		nearVec(t, "velocity", p.Velocity, v, 1e-5)
		nearVec(t, "place", p.Position, polar(2, degrees).Add(v.Scale(1-born)), 1e-4)
	}
}

func TestBurstsComeOnTime(t *testing.T) {
	for _, step := range []float64{1.0 / 60, 0.1, 0.37} {
		l := plane2.lab(t, mote.Config{Step: step})
		l.emitter(mote.Emitter{
			Material: l.spark(mote.Material{}), Launch: thrown(vec{X: 1}), Stop: new(1.0),
			Bursts: []mote.Burst{{Count: 3, Every: 0.1}, {Time: 0.3, Count: 5}},
		})
		l.run(2)
		born := map[int]int{}
		for _, p := range l.all() {
			born[int(math.Round(1000*(l.Time()-p.Position.X)))]++
		}
		if want := "map[0:3 100:3 200:3 300:8 400:3 500:3 600:3 700:3 800:3 900:3]"; fmt.Sprint(born) != want {
			t.Errorf("step %g: births by millisecond are %v, want %v", step, born, want)
		}
	}
}

func TestExplosionIsRound(t *testing.T) {
	l := space3.lab(t, mote.Config{})
	l.emitter(mote.Emitter{
		Material: l.spark(mote.Material{Drag: 2}), Bursts: []mote.Burst{{Time: 0.01, Count: 10_000}}, Launch: mote.Launch{Speed: mote.Fixed(6)},
	})
	l.run(0.5)
	keep := math.Exp(-2 * 0.49)
	axes := []vec{{X: 1}, {Y: 1}, {Z: 1}, unit(vec{X: 1, Y: 1, Z: 1})}
	heights := make([][]float64, len(axes))
	for _, p := range l.all() {
		within(t, "speed", p.Velocity.Len(), 6*keep, 1e-5)
		within(t, "distance", p.Position.Len(), 3*(1-keep), 1e-5)
		for i, axis := range axes {
			heights[i] = append(heights[i], unit(p.Velocity).Dot(axis))
		}
	}
	for _, sample := range heights { // on a sphere, height along any axis is uniform
		atMost(t, "distance from uniform", ksDistance(sample, func(h float64) float64 { return (h + 1) / 2 }), 0.02)
	}
}

func TestRingFountainLandsOnACircle(t *testing.T) {
	const speed, g, e = 8.0, 10.0, 0.6
	up, out := speed*math.Cos(math.Pi/9), speed*math.Sin(math.Pi/9)
	for _, step := range []float64{1.0 / 30, 1.0 / 240} {
		l := space3.lab(t, mote.Config{Step: step, Gravity: vec{Y: -g}})
		l.wall(mote.Plane{Normal: vec{Y: 1}})
		l.emitter(mote.Emitter{
			Material: l.spark(mote.Material{Restitution: e}), Rate: 200, Stop: new(0.2),
			Launch: mote.Launch{Speed: mote.Fixed(speed), Direction: vec{Y: 1}, Spread: 20, Ring: true},
		})
		var bounces [40]int
		var apex [40][4]float64
		for l.Time() < 3.3 {
			l.step(1)
			for _, hit := range l.Hits() {
				id := hit.Particle.ID()
				if bounces[id]++; bounces[id] == 1 {
					within(t, "range", hit.Point.Len(), out*2*up/g, 1e-4)
					within(t, "time of landing", hit.Time, float64(id+1)/200+2*up/g, 1e-4)
					within(t, "impulse", hit.Impulse, (1+e)*up, 1e-4)
				}
			}
			for id, p := range l.all() {
				top := &apex[id][min(bounces[id], 3)]
				*top = max(*top, p.Position.Y)
			}
		}
		for _, tops := range apex {
			for n, top := range tops[:3] {
				within(t, "apex", top, up*up/(2*g)*math.Pow(e, 2*float64(n)), 0.005)
			}
		}
	}
}

func TestEffectIsTheSameAtAnyFrameRate(t *testing.T) {
	for name, force := range map[string]mote.Force{
		"wind":      {Drag: &mote.Drag{Rate: 0.8, Wind: vec{X: 2}}},
		"quadratic": {Drag: &mote.Drag{Quadratic: 0.1}},
		"gust":      {Acceleration: &vec{X: 20, Y: 5}, Start: 0.21, Stop: new(0.42)},
		"attractor": {Attractor: &mote.Attractor{Center: vec{X: 2, Y: 4}, Strength: 9, Softening: 1}, Motion: mote.Motion{Velocity: vec{X: 2}}},
		"stirred":   {Turbulence: &mote.Turbulence{Strength: 3, Size: 4}},
	} {
		var apex, reach [2]float64
		for i, step := range []float64{1.0 / 30, 1.0 / 240} {
			l := plane2.lab(t, mote.Config{Step: step, Gravity: vec{Y: -10}})
			l.wall(mote.Plane{Normal: vec{Y: 1}})
			l.force(force)
			l.emitter(mote.Emitter{Material: l.spark(mote.Material{}), Bursts: []mote.Burst{{Time: 0.02, Count: 1}}, Launch: thrown(vec{X: 3, Y: 8})})
			for l.step(6); len(l.Hits()) == 0 && l.Time() < 5; l.step(1) {
				apex[i] = max(apex[i], l.all()[0].Position.Y)
			}
			reach[i] = l.Hits()[0].Point.X
		}
		within(t, name+": apex", apex[0], apex[1], 0.01)
		within(t, name+": range", reach[0], reach[1], 0.01)
	}
}

func TestLifetimesEndOnTime(t *testing.T) {
	for _, kind := range kinds {
		l := plane2.lab(t, mote.Config{})
		h := l.add(l.material(mote.Material{Kind: kind, Radius: mote.Fixed(1), Lifetime: mote.Fixed(100)}), vec{}, vec{})
		l.step(5999)
		for batch := range l.Particles() {
			near(t, "age", float64(batch.Age(0)), l.Time(), 1e-4)
		}
		l.get(h)
		l.step(1)
		if _, err := l.Particle(h); err == nil || l.Stats().Removed != 1 {
			t.Errorf("a %s outlived its lifetime", kind)
		}
	}
}

func TestEmittedBallsNeverOverlap(t *testing.T) {
	atUnitScale(t, both, func(t *testing.T, s setting) {
		l := s.lab(t, mote.Config{Bounds: s.cube(1, mote.EdgeWall)})
		l.wall(s.round(vec{X: 0.2}, 0.2, false))
		ball := l.material(mote.Material{Radius: mote.Range{Min: 0.03, Max: 0.08}, Restitution: 1})
		l.emitter(mote.Emitter{Material: ball, In: s.round(vec{}, 0.4, false), Rate: 1e12, Launch: mote.Launch{Speed: mote.Fixed(1)}})
		for range 10 {
			l.step(1)
			atMost(t, "overlap", worstOverlap(l.all()), 0.005)
		}
		for _, p := range l.all() {
			atLeast(t, "distance from the solid", p.Position.Sub(vec{X: 0.2}).Len(), 0.2+p.Radius-1e-5)
		}
		atLeast(t, "balls", float64(l.Len()), 25)
		near(t, "emitted + dropped", float64(l.Stats().Emitted+l.Stats().Dropped), 1e12/6, 1)
	})
}

func TestPrewarmGivesTheSteadyStateAndMovesNothingElse(t *testing.T) {
	var worlds [2][]mote.Particle
	for i, prewarm := range []float64{0, 2} {
		l := plane2.lab(t, mote.Config{Gravity: vec{Y: -10}})
		l.wall(mote.Plane{Point: vec{Y: -1}, Normal: vec{Y: 1}})
		l.force(mote.Force{Drag: &mote.Drag{Rate: 1, Wind: vec{X: 1}}})
		bystander, jet := l.add(l.body(mote.Ball, 0.1, 0), vec{X: -5}, vec{}), l.spark(mote.Material{Lifetime: mote.Fixed(1.005), Restitution: 0.5})
		l.emitter(mote.Emitter{Material: jet, Rate: 100, Prewarm: prewarm, Launch: thrown(vec{X: 2})})
		nearVec(t, "bystander", l.get(bystander).Position, vec{X: -5}, 0)
		l.run(2 - prewarm)
		worlds[i] = l.made(jet)
	}
	near(t, "count", float64(len(worlds[1])), 101, 0)
	for i, p := range worlds[1] {
		nearVec(t, "place", p.Position, worlds[0][i].Position, 1e-4)
	}
}

func TestLocalSparksMoveWithTheirEmitterAndOutliveIt(t *testing.T) {
	l := plane2.lab(t, mote.Config{})
	h := l.emitter(mote.Emitter{
		Material: l.spark(mote.Material{}), Rate: 50, Space: mote.SpaceLocal, Launch: thrown(vec{X: 1}),
		Motion: mote.Motion{Velocity: vec{Y: 4}, Spin: vec{Z: math.Pi / 2}},
	})
	l.run(1)
	twin := l.Clone()
	for i, p := range l.all() {
		nearVec(t, "place", p.Position, vec{Y: 4 + 1 - float64(i+1)/50}, 1e-4)
	}
	l.must(l.RemoveEmitter(h))
	l.run(1)
	near(t, "alive", float64(l.Len()), 50, 0)
	nearVec(t, "the oldest", l.all()[0].Position, vec{Y: 5.98}, 1e-4)
	near(t, "alive in the copy", float64(twin.Len()), 50, 0)
}

func TestSparksRestOnAFloor(t *testing.T) {
	atEveryScale(t, both, func(t *testing.T, s setting) {
		for _, down := range []float64{-1, 1} {
			l := s.lab(t, mote.Config{Gravity: vec{Y: 10 * down}})
			l.wall(mote.Plane{Point: vec{Y: 0.7 * down}, Normal: vec{Y: -down}})
			l.place(mote.Placement{Material: l.body(mote.Spark, 0.1, 0.5), Count: new(20), Launch: thrown(vec{X: 1})})
			l.run(2)
			hits := l.Stats().WallHits
			l.run(1)
			near(t, "hits at rest", float64(l.Stats().WallHits-hits), 0, 0)
			for _, p := range l.all() {
				nearVec(t, "place", p.Position, vec{X: 3, Y: 0.6 * down}, 1e-4)
				nearVec(t, "velocity", p.Velocity, vec{X: 1}, 1e-6)
			}
		}
	})
}
