package physicstest

import (
	"errors"
	"image/color"
	"math"
	"testing"

	"github.com/mote-engine/mote"
)

func TestChildrenStartWhereAndWhenTheParentDied(t *testing.T) {
	for _, kind := range kinds {
		l := plane2.lab(t, mote.Config{Step: 0.1, Gravity: vec{Y: -10}})
		red := color.NRGBA{R: 200, A: 255}
		l.add(l.material(mote.Material{
			Kind: kind, Radius: mote.Fixed(0.1), Lifetime: mote.Fixed(0.53), Look: mote.Look{Color: mote.Solid(red)},
			OnDeath: []mote.Action{{Material: "star", Count: new(50), InheritVelocity: 0.5, Launch: mote.Launch{Speed: mote.Fixed(2)}}},
		}), vec{}, vec{X: 1, Y: 9})
		if _, unknown := errors.AsType[*mote.FieldError](l.Step()); !unknown {
			t.Fatal("it stepped with an action whose material is missing")
		}
		l.spark(mote.Material{Name: "star", GravityScale: new(0.0), Look: mote.Look{Color: mote.Paint{Inherit: true}}})
		l.run(1)
		center := vec{X: 0.53, Y: 9*0.53 - 5*0.53*0.53}.Add(vec{X: 1, Y: 9 - 5.3}.Scale(0.5 * 0.47))
		near(t, "children", float64(l.Len()), 50, 0)
		for _, p := range l.all() {
			near(t, "distance", p.Position.Sub(center).Len(), 2*0.47, 1e-4)
		}
		for batch := range l.Particles() {
			if batch.Color[0] != red {
				t.Errorf("a child is %v, want %v", batch.Color[0], red)
			}
		}
	}
}

func TestSplashStaysOnTheParentsSide(t *testing.T) {
	for _, kind := range kinds {
		for _, side := range []float64{1, -1} {
			l := plane2.lab(t, mote.Config{Step: 0.1})
			l.wall(mote.Segment{From: vec{X: -50, Y: 3}, To: vec{X: 50, Y: 3}})
			spray := l.spark(mote.Material{})
			l.add(l.material(mote.Material{Kind: kind, Radius: mote.Fixed(0.1), OnHit: []mote.Action{
				{Material: spray, Count: new(200), Remove: true, Launch: mote.Launch{Speed: mote.Fixed(2)}},
			}}), vec{X: 1, Y: 3 + 1.4*side}, vec{Y: -10 * side})
			l.run(0.5)
			near(t, "alive", float64(l.Len()), 200, 0)
			for _, p := range l.all() {
				atLeast(t, "height on the parent's side", (p.Position.Y-3)*side, 0)
				near(t, "distance from the hit", p.Position.Sub(vec{X: 1, Y: 3}).Len(), 2*0.37, 1e-4)
			}
		}
	}
}

func TestHitActionsTakeEffectAtTheHit(t *testing.T) {
	for _, kind := range kinds {
		l := plane2.lab(t, mote.Config{Step: 0.1, Gravity: vec{Y: -1}})
		ash := l.spark(mote.Material{Lifetime: mote.Fixed(1), GravityScale: new(0.0)})
		l.collider(mote.Collider{Name: "glue", Shape: mote.Plane{Point: vec{X: 1}, Normal: vec{X: -1}}})
		l.collider(mote.Collider{Shape: mote.Plane{Point: vec{X: -1}, Normal: vec{X: 1}}, OnHit: []mote.Action{{Become: ash, MinSpeed: 3}}})
		m := l.material(mote.Material{Kind: kind, Radius: mote.Fixed(0.1), Restitution: 1, OnHit: []mote.Action{{Stick: true, With: "glue"}}})
		stuck, burnt, slow := l.add(m, vec{}, vec{X: 4}), l.add(m, vec{Y: 5}, vec{X: -4}), l.add(m, vec{Y: 10}, vec{X: -2})
		l.run(0.5)
		nearVec(t, "the burnt one", l.get(burnt).Position, vec{X: -0.9 + 4*0.275, Y: 5 - 0.225*0.225/2 - 0.225*0.275}, 1e-4)
		if l.get(burnt).Material != ash || l.get(slow).Material != m {
			t.Errorf("%s: the fast one is %s and the slow one %s", kind, l.get(burnt).Material, l.get(slow).Material)
		}
		l.run(0.8)
		near(t, "alive after the ash's lifetime", float64(l.Len()), 2, 0)
		nearVec(t, "the stuck one", l.get(stuck).Position, vec{X: 0.9, Y: -0.225 * 0.225 / 2}, 1e-5)
		nearVec(t, "its velocity", l.get(stuck).Velocity, vec{}, 0)
	}
}

func TestBallsBounceOffAStuckBall(t *testing.T) {
	l := plane2.lab(t, mote.Config{Bounds: plane2.cube(2, mote.EdgeWall)})
	glue := l.material(mote.Material{Radius: mote.Fixed(0.1), Mass: mote.Fixed(1), Restitution: 1, OnHit: []mote.Action{{Stick: true, With: "bounds"}}})
	stuck, free := l.add(glue, vec{X: 1.8}, vec{X: 2}), l.add(l.body(mote.Ball, 0.1, 1), vec{X: 0.7}, vec{X: 2})
	l.run(1)
	nearVec(t, "the free one", l.get(free).Position, vec{X: 0.7}, 1e-4)
	near(t, "the stuck one", l.get(stuck).Position.X, 1.9, 1e-6)
	near(t, "its mass", l.get(stuck).Mass, 1, 0)
}

func TestInfectionSpreadsByContact(t *testing.T) {
	l := plane2.lab(t, mote.Config{})
	sick := l.material(mote.Material{Name: "sick", Radius: mote.Fixed(0.1), Restitution: 1})
	well := l.material(mote.Material{Radius: mote.Fixed(0.1), Restitution: 1, OnHit: []mote.Action{{Become: sick, With: "sick"}}})
	l.add(sick, vec{X: -0.3}, vec{X: 60})
	for i := range 4 { // the whole chain falls in one step
		l.add(well, vec{X: 0.25 * float64(i)}, vec{})
	}
	l.add(well, vec{Y: 3}, vec{X: 60})
	l.add(well, vec{X: 0.5, Y: 3}, vec{})
	l.step(1)
	near(t, "sick", float64(len(l.made(sick))), 5, 0)
}

func TestBallChildrenFindRoom(t *testing.T) {
	l := plane2.lab(t, mote.Config{})
	chip := l.body(mote.Ball, 0.05, 1)
	l.add(l.material(mote.Material{Radius: mote.Fixed(0.2), Lifetime: mote.Fixed(0.01), OnDeath: []mote.Action{{Material: chip, Count: new(12)}}}), vec{}, vec{})
	l.step(1)
	near(t, "chips", float64(l.Len()), 12, 0)
	atMost(t, "overlap", worstOverlap(l.all()), 0)
}

func TestSelfFeedingChainsStopAtCapacity(t *testing.T) {
	for _, c := range []struct {
		lifetime float64
		count    int
	}{{0.05, 3}, {1e-12, 1}, {1e-12, 2}, {0.05, 1e12}} {
		l := plane2.lab(t, mote.Config{Capacity: 2000, Bounds: plane2.cube(0.01, mote.EdgeWall)})
		again := []mote.Action{{Material: "chain", Count: &c.count, Launch: mote.Launch{Speed: mote.Fixed(1)}}}
		l.add(l.spark(mote.Material{Name: "chain", Restitution: 1, Lifetime: mote.Fixed(c.lifetime), OnDeath: again, OnHit: again}), vec{}, vec{})
		for range 20 {
			l.step(1)
			atMost(t, "alive", float64(l.Len()), 2000)
		}
		if atLeast(t, "dropped", float64(l.Stats().Dropped), 1); c.lifetime > 0.01 {
			near(t, "alive in the end", float64(l.Len()), 2000, 0)
		}
	}
}

func TestChangingTheWorldWhileReadingHits(t *testing.T) {
	l := plane2.lab(t, mote.Config{Gravity: vec{Y: -10}, Bounds: plane2.cube(1, mote.EdgeWall)})
	h := l.emitter(mote.Emitter{Material: l.spark(mote.Material{Lifetime: mote.Fixed(5)}), Rate: 600})
	for range 120 {
		l.step(1)
		for _, hit := range l.Hits() {
			l.must(l.RemoveParticle(hit.Particle))
			if err := l.RemoveEmitter(h); err != nil && !errors.Is(err, mote.ErrGone) {
				t.Fatal(err)
			}
		}
	}
	s := l.Stats()
	near(t, "emitted", float64(s.Emitted), 600*math.Ceil(60*math.Sqrt(0.2))/60, 0)
	near(t, "landed", float64(s.WallHits), float64(s.Emitted), 0)
}

func TestZonesRemoveChangeAndMeasure(t *testing.T) {
	for _, kind := range kinds {
		l := plane2.lab(t, mote.Config{})
		a, b, other := l.body(kind, 0.01, 0), l.body(mote.Ball, 0.01, 0), l.body(kind, 0.01, 0)
		zone := func(z mote.Zone, from, to float64) mote.ZoneHandle {
			z.In = mote.Box{Min: vec{X: from, Y: -1}, Max: vec{X: to, Y: 1}}
			h, err := l.AddZone(z)
			l.must(err)
			return h
		}
		zone(mote.Zone{Become: b, Materials: []mote.MaterialName{a}}, 1, 1.5)
		zone(mote.Zone{Remove: true, Stop: new(0.1)}, 0.5, 0.9)
		gauge := zone(mote.Zone{Motion: mote.Motion{Velocity: vec{X: 2}}}, -0.5, 0.5)
		drain := zone(mote.Zone{Remove: true, Materials: []mote.MaterialName{b}}, 3, 4)
		first := l.add(a, vec{Y: 0.1}, vec{X: 2, Y: 0.25})
		l.add(a, vec{Y: -0.1}, vec{X: 2, Y: -0.25})
		l.add(other, vec{X: -0.7}, vec{X: 2})
		l.run(1)
		if got, _ := l.ZoneStats(gauge); got != (mote.ZoneStats{Count: 2, Temperature: 0.25 * 0.25 / 2}) || l.get(first).Material != b {
			t.Errorf("%s: the gauge reads %+v, and the first is %s", kind, got, l.get(first).Material)
		}
		l.run(2)
		if got, _ := l.ZoneStats(drain); got.Removed != 2 || l.Len() != 1 {
			t.Errorf("%s: the drain reads %+v, with %d alive", kind, got, l.Len())
		}
	}
}

func TestLooseBallsRestOnStuckOnes(t *testing.T) {
	atUnitScale(t, both, func(t *testing.T, s setting) {
		l := s.lab(t, mote.Config{Gravity: earth, Bounds: s.cube(0.25, mote.EdgeWall)})
		glue := l.material(mote.Material{Radius: mote.Fixed(0.04), OnHit: []mote.Action{{Stick: true}}})
		top := mote.Box{Min: s.vec(-0.2, 0.1, -0.2), Max: s.vec(0.2, 0.2, 0.2)}
		l.emitter(mote.Emitter{Material: glue, In: top, Rate: 20, Stop: new(0.5)})
		l.run(1)
		before := l.made(glue)
		l.emitter(mote.Emitter{Material: l.material(mote.Material{Radius: mote.Fixed(0.03)}), In: top, Rate: 30, Stop: new(0.5)})
		l.run(2.5)
		for i, p := range l.made(glue) {
			nearVec(t, "a stuck ball", p.Position, before[i].Position, 0)
		}
		atMost(t, "overlap", worstOverlap(l.all()), 0.15)
		atMost(t, "speed", rmsSpeed(l.all()), 2)
	})
}
