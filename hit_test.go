package mote_test

import (
	"math"
	"slices"
	"testing"

	"github.com/mote-engine/mote"
)

func TestHitsDescribeEachImpactInOrder(t *testing.T) {
	r := newRig(t, mote.Config{Step: 1, Bounds: square(5)})
	r.step(2)
	wall := r.wall(mote.Segment{From: vec{X: 1, Y: 2}, To: vec{X: 1, Y: 4}})
	a, b := r.add("steel", vec{X: 1.2}, vec{}), r.add("steel", vec{}, vec{X: 2})
	spark, sinker := r.add("spark", vec{Y: 3}, vec{X: 4}), r.add("clay", vec{Y: -4}, vec{Y: -1})
	r.step(1)
	want := []mote.Hit{
		{Time: 2.25, Particle: spark, Collider: wall, Point: vec{X: 1, Y: 3}, Normal: vec{X: -1}, Speed: 4, Impulse: 8},
		{Time: 2.5, Particle: a, Other: b, Point: vec{X: 1.1}, Normal: vec{X: 1}, Speed: 2, Impulse: 2},
		{Time: 2.9, Particle: sinker, Point: vec{Y: -5}, Normal: vec{Y: 1}, Speed: 1, Impulse: 1},
	}
	if !slices.EqualFunc(r.Hits(), want, func(g, w mote.Hit) bool {
		miss := math.Abs(g.Time-w.Time) + g.Point.Sub(w.Point).Len() + g.Normal.Sub(w.Normal).Len() + math.Abs(g.Speed-w.Speed) + math.Abs(g.Impulse-w.Impulse)
		return g.Particle == w.Particle && g.Other == w.Other && g.Collider == w.Collider && miss < 1e-5
	}) {
		t.Errorf("got %+v,\nwant %+v", r.Hits(), want)
	}
	r.must(r.RemoveParticle(spark))
	if r.step(1); len(r.Hits()) != 0 {
		t.Errorf("a quiet step has the hits %+v", r.Hits())
	}
}

func TestHitsAccountForEveryChangeOfMomentum(t *testing.T) {
	r := newRig(t, mote.Config{Bounds: square(3)})
	r.wall(mote.Circle{Radius: 1})
	r.scatter("steel", 200)
	r.scatter("spark", 100)
	velocities := make([]vec, r.Len())
	for id := range velocities {
		velocities[id] = r.get(r.ParticleHandle(uint64(id))).Velocity
	}
	var count int64
	for range 100 {
		last := r.Time()
		r.step(1)
		for _, h := range r.Hits() {
			if count++; h.Time < last || h.Time > r.Time()+1e-12 {
				t.Fatalf("a hit at %g follows %g, in the step to %g", h.Time, last, r.Time())
			}
			last = h.Time
			velocities[h.Particle.ID()] = velocities[h.Particle.ID()].Add(h.Normal.Scale(h.Impulse))
			if h.Other != (mote.ParticleHandle{}) {
				velocities[h.Other.ID()] = velocities[h.Other.ID()].Sub(h.Normal.Scale(h.Impulse))
			}
		}
	}
	for id, want := range velocities {
		r.near("a velocity", r.get(r.ParticleHandle(uint64(id))).Velocity, want)
	}
	if s := r.Stats(); count != s.Collisions+s.WallHits || s.Collisions < 500 || s.WallHits < 100 {
		t.Errorf("%d hits listed; %+v", count, s)
	}
}

func TestWorldMayChangeWhileHitsAreRead(t *testing.T) {
	r := newRig(t, mote.Config{Bounds: square(3)})
	r.scatter("steel", 200)
	struck := map[mote.ParticleHandle]bool{}
	for range 30 {
		r.step(1)
		for _, h := range r.Hits() {
			if err := r.RemoveParticle(h.Particle); (err != nil) != struck[h.Particle] {
				t.Fatalf("removing particle %d gives %v", h.Particle.ID(), err)
			}
			struck[h.Particle] = true
			r.add("spark", vec{}, vec{})
		}
	}
	if len(struck) < 50 || r.Stats().Removed != int64(len(struck)) {
		t.Errorf("%d were struck; %+v", len(struck), r.Stats())
	}
}

func (r rig) touching() (ids []uint64) {
	for batch := range r.Particles() {
		for i, id := range batch.ID {
			if batch.Touching(i) {
				ids = append(ids, id)
			}
		}
	}
	slices.Sort(ids)
	return ids
}

func TestTouchingShowsImpactsBrieflyAndContactsThroughout(t *testing.T) {
	r := newRig(t, mote.Config{Bounds: square(3), Gravity: vec{Y: -1}})
	r.add("clay", vec{X: -2, Y: -2.9}, vec{})
	r.add("clay", vec{X: -2, Y: -2.7}, vec{})
	r.add("clay", vec{X: 2, Y: -2.9}, vec{}) // touches only the floor
	r.add("steel", vec{}, vec{X: 1})
	r.add("steel", vec{X: 0.2 + 10.5/60}, vec{})
	for step := 1; step <= 40; step++ {
		want := []uint64{0, 1}
		if step >= 11 && step <= 13 {
			want = append(want, 3, 4)
		}
		if r.step(1); !slices.Equal(r.touching(), want) {
			t.Errorf("after step %d, %v are touching, want %v", step, r.touching(), want)
		}
	}
}

func TestSensorPassesThroughAndReportsOnce(t *testing.T) {
	for _, speed := range []float64{1, 100} {
		for _, resting := range []bool{false, true} {
			r := newRig(t, mote.Config{Bounds: square(200)})
			y := 0.0
			if resting {
				r, y = newRig(t, mote.Config{Gravity: vec{Y: -10}}), 0.1
				r.wall(mote.Plane{Normal: vec{Y: 1}})
			}
			sensor, ball := r.add("sensor", vec{X: -0.505, Y: y}, vec{X: speed}), r.add("clay", vec{Y: y}, vec{})
			var hits []mote.Hit
			for range 60 {
				r.step(1)
				hits = append(hits, r.Hits()...)
				if inside := math.Abs(r.get(sensor).Position.X) < 0.2; (inside || len(r.Hits()) > 0) && len(r.touching()) != 2 {
					t.Errorf("speed %g, resting %t: after step %d, %v are touching", speed, resting, r.Steps(), r.touching())
				}
			}
			r.near("the sensor's velocity", r.get(sensor).Velocity, vec{X: speed})
			r.near("the ball's position", r.get(ball).Position, vec{Y: y})
			if len(hits) != 1 || hits[0].Other != ball || hits[0].Impulse != 0 || r.Stats().Collisions != 0 || len(r.touching()) != 0 {
				t.Errorf("speed %g, resting %t: hits %+v, %d collisions, %v touching", speed, resting, hits, r.Stats().Collisions, r.touching())
			}
		}
	}
}
