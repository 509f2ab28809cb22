package physicstest

import (
	"math"
	"slices"
	"testing"

	"github.com/mote-engine/mote"
)

// boids adds a material that sees 1 and flies at 2 to 4, as written.
func (l *lab) boids(flock mote.Flock) mote.MaterialName {
	flock.Sight, flock.Speed = l.scale, l.scaledRange(mote.Range{Min: 2, Max: 4})
	return l.material(mote.Material{Kind: mote.Boid, Flock: flock})
}

// flockIn fills a cube with boids heading every way.
func flockIn(t *testing.T, s setting, edge mote.Edge, flock mote.Flock, shapes ...mote.Shape) *lab {
	bounds := s.cube(map[int]float64{2: 5, 3: 3}[s.dims], edge)
	l := s.lab(t, mote.Config{Bounds: bounds})
	for _, shape := range shapes {
		l.wall(shape)
	}
	l.scatter(l.boids(flock), 250, boxOf(bounds), 3)
	return l
}

func alignment(boids []mote.Particle) float64 {
	var sum vec
	for _, b := range boids {
		sum = sum.Add(b.Velocity.Scale(1 / b.Velocity.Len()))
	}
	return sum.Len() / float64(len(boids))
}

// closeQuarters returns the distance within which a twentieth of the boids have a neighbour.
func closeQuarters(boids []mote.Particle) float64 {
	nearest := slices.Repeat([]float64{math.Inf(1)}, len(boids))
	for i, a := range boids {
		for j, b := range boids[:i] {
			d := a.Position.Sub(b.Position).Len()
			nearest[i], nearest[j] = min(nearest[i], d), min(nearest[j], d)
		}
	}
	slices.Sort(nearest)
	return nearest[len(boids)/20]
}

func TestFlockAlignsAndKeepsApart(t *testing.T) {
	atEveryScale(t, both, func(t *testing.T, s setting) {
		l := flockIn(t, s, mote.EdgeWrap, mote.Flock{})
		before := alignment(l.all())
		l.run(15)
		boids := l.all()
		if after, gap := alignment(boids), closeQuarters(boids); before > 0.2 || after < 0.8 || gap < 0.2 {
			t.Errorf("alignment went from %.2f to %.2f, and the closest are %.2f apart", before, after, gap)
		}
		for _, b := range boids {
			if speed := b.Velocity.Len(); speed < 1.999 || speed > 4.001 {
				t.Fatalf("a boid flies at %v", speed)
			}
		}
	})
}

func TestBoidsSteerRoundWalls(t *testing.T) {
	atEveryScale(t, both, func(t *testing.T, s setting) {
		hits := func(avoid float64) int64 {
			l := flockIn(t, s, mote.EdgeWall, mote.Flock{Avoid: &avoid}, s.round(vec{}, 1, false))
			l.run(1)
			start := l.stats().WallHits
			l.run(5)
			return l.stats().WallHits - start
		}
		if steering, blind := hits(1), hits(0); blind < 100 || steering > blind/50 {
			t.Errorf("%d hits when steering, and %d when not", steering, blind)
		}
	})
}

func TestBoidPassesAnObstacleDeadAhead(t *testing.T) {
	atEveryScale(t, both, func(t *testing.T, s setting) {
		l := s.lab(t, mote.Config{})
		l.wall(s.round(vec{}, 0.5, false))
		boid := l.add(l.boids(mote.Flock{}), vec{X: -4}, vec{X: 4})
		l.run(3)
		if p := l.get(boid); l.stats().WallHits > 0 || p.Position.Len() < 3 || p.Velocity.X < -2 {
			t.Errorf("%d hits; it is at %v, moving at %v", l.stats().WallHits, p.Position, p.Velocity)
		}
	})
}

func TestBoidsSeeAcrossWrappedEdges(t *testing.T) {
	atUnitScale(t, both, func(t *testing.T, s setting) {
		steered := func(a, b vec) vec {
			l := s.lab(t, mote.Config{Bounds: s.cube(2.75, mote.EdgeWrap)})
			material := l.boids(mote.Flock{})
			boid := l.add(material, a, vec{X: 3})
			l.add(material, b, vec{Y: 3})
			l.step(1)
			return l.get(boid).Velocity
		}
		near, far := s.vec(0.125, 0.125, 0.125), s.vec(2.625, 2.625, 2.625)
		if within, across := steered(near.Scale(-1), near), steered(far, far.Scale(-1)); within.Y == 0 || within.Sub(across).Len() > 1e-5 {
			t.Errorf("%v in the middle, but %v across the corner", within, across)
		}
	})
}

func TestBoidsAtOnePointDisperse(t *testing.T) {
	atUnitScale(t, both, func(t *testing.T, s setting) {
		l := s.lab(t, mote.Config{})
		l.place(mote.Placement{Material: l.material(mote.Material{Kind: mote.Boid}), Count: new(300)})
		l.run(5)
		if gap := closeQuarters(l.all()); !(gap > 0.15) {
			t.Errorf("the closest are %v apart", gap)
		}
	})
}

// The crush has more boids to a cell than a cell shows, and more than one thread takes.
func TestFlockHasTheSameBitsEveryWay(t *testing.T) {
	atUnitScale(t, both, func(t *testing.T, s setting) {
		hash := func(config mote.Config, shuffle bool) any {
			config.Bounds = s.cube(2.2, mote.EdgeWrap)
			l := s.lab(t, config)
			l.wall(s.round(vec{X: 1}, 0.4, false))
			material := l.boids(mote.Flock{})
			first, second := l.add(material, vec{}, vec{}), l.add(material, vec{}, vec{})
			if !shuffle {
				l.must(l.RemoveParticle(first))
				l.must(l.RemoveParticle(second))
			}
			l.scatter(material, 2500, s.round(vec{X: -1}, 1, false), 3)
			if shuffle { // the last rows take their places
				l.must(l.RemoveParticle(first))
				l.must(l.RemoveParticle(second))
			}
			l.step(4)
			if shuffle {
				l.World = l.Clone()
			}
			l.step(4)
			return l.Hash()
		}
		want := hash(mote.Config{}, false)
		for _, config := range []mote.Config{
			{Threads: 7}, {Kernel: mote.KernelGo}, {Broadphase: mote.BroadphaseHash}, {Broadphase: mote.BroadphaseBrute},
		} {
			if got := hash(config, true); got != want {
				t.Errorf("%+v: hash %v, want %v", config, got, want)
			}
		}
	})
}

func TestFlockStepAllocatesNothing(t *testing.T) {
	s := setting{3, 1}
	l := flockIn(t, s, mote.EdgeWall, mote.Flock{}, s.round(vec{}, 1, false))
	l.run(1)
	if n := testing.AllocsPerRun(20, func() { _ = l.Step() }); n > 0 {
		t.Errorf("%v allocations a step", n)
	}
}

func TestFlockFaults(t *testing.T) {
	l := setting{2, 1}.lab(t, mote.Config{})
	for i, m := range []mote.Material{
		{Kind: mote.Spark, Flock: mote.Flock{Sight: 1}},
		{Kind: mote.Boid, Flock: mote.Flock{Sight: math.NaN()}},
		{Kind: mote.Boid, Flock: mote.Flock{Sight: 1, Spacing: 2}},
		{Kind: mote.Boid, Flock: mote.Flock{Speed: mote.Range{Min: 2, Max: 1}}},
		{Kind: mote.Boid, Flock: mote.Flock{Cohesion: new(-1.0)}},
	} {
		if _, err := l.AddMaterial(m); err == nil {
			t.Errorf("material %d was accepted", i)
		}
	}
}

func BenchmarkFlock(b *testing.B) {
	for _, c := range []struct {
		name string
		dims int
		half float64
	}{{"2D", 2, 65}, {"2D-crush", 2, 1.5}, {"3D", 3, 12}, {"3D-crush", 3, 1.5}} {
		b.Run(c.name, func(b *testing.B) {
			s := setting{c.dims, 1}
			l := s.lab(b, mote.Config{Bounds: s.cube(c.half, mote.EdgeWrap)})
			l.scatter(l.boids(mote.Flock{}), 100_000, boxOf(l.Config().Bounds), 3)
			for b.Loop() {
				l.step(1)
			}
		})
	}
}

func flockAmongWalls(l *lab) {
	l.wall(l.round(vec{X: 1}, 0.5, false))
	l.scatter(l.boids(mote.Flock{}), 600, boxOf(l.Config().Bounds), 3)
}
