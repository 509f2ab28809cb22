package physicstest

import (
	"math"
	"testing"

	"github.com/mote-engine/mote"
)

// sprinkle fills a box with particles of a kind that report, on a lattice whose sites lie on every tenth of a unit.
func (l *lab) sprinkle(kind mote.Kind, lo, hi vec) {
	m := mote.Material{Kind: kind, Radius: mote.Fixed(0.04), Report: true}
	if kind == mote.Spark {
		m.Radius = mote.Range{}
	}
	material := l.material(m)
	for i := math.Round(10 * lo.X); i <= math.Round(10*hi.X); i++ {
		for j := math.Round(10 * lo.Y); j <= math.Round(10*hi.Y); j++ {
			l.add(material, vec{X: i / 10, Y: j / 10}, vec{})
		}
	}
}

func (s setting) block(x0, y0, x1, y1 float64) mote.Box {
	return mote.Box{Min: s.vec(x0, y0, -5), Max: s.vec(x1, y1, 5)}
}

// everywhere fails unless there are so many particles, and all pass a test.
func (l *lab) everywhere(what string, count int, holds func(p vec) bool) {
	l.t.Helper()
	if l.Len() != count {
		l.t.Errorf("%s: there are %d particles, want %d", what, l.Len(), count)
	}
	for _, p := range l.all() {
		if !holds(p.Position) {
			l.t.Errorf("%s: a %s is at %v", what, p.Material, p.Position)
			return
		}
	}
}

// reloaded returns the world as it comes back from a snapshot file.
func (l *lab) reloaded() *lab {
	var saved, loaded mote.Snapshot
	l.Save(&saved)
	file, err := saved.MarshalBinary()
	l.must(err)
	l.must(loaded.UnmarshalBinary(file))
	other := l.lab(l.t, mote.Config{})
	other.must(other.Restore(&loaded))
	return other
}

func TestASolidOfTouchingPiecesEjectsOnTheRightSideOfOlderWalls(t *testing.T) {
	atEveryScale(t, both, func(t *testing.T, s setting) {
		for _, kind := range everyKind {
			for _, floor := range []mote.Shape{s.block(-9, -0.01, 9, 0), mote.Box{Min: s.vec(-9, -20, -9), Max: s.vec(9, 0, 9), Hollow: true}} {
				l := s.lab(t, mote.Config{})
				l.wall(floor)
				l.sprinkle(kind, vec{X: -0.3, Y: 0.1}, vec{X: 0.3, Y: 0.3})
				l.step(1)
				l.wall(s.block(-1, 0, 0, 0.2))
				l.wall(s.block(0, 0, 1, 0.2))
				l.wall(s.block(-1, 0.2, 1, 0.9))
				l.step(1)
				l.everywhere(string(kind), 21, func(p vec) bool { return p.Y > 0 && p.Y < 1.2 && (p.Y > 0.9 || math.Abs(p.X) > 1) })
			}
		}
	})
}

func TestAGridThatGainsWallsEjectsAboveItsOlderFloor(t *testing.T) {
	t.Parallel()
	before := mote.Grid{Cell: 0.4, Rows: []string{"1000001", "1000001", "1000001", "1111111"}}
	after := mote.Grid{Cell: 0.4, Rows: []string{"1111101", "1111101", "1111101", "1111111"}}
	for name, change := range map[string]func(*lab, mote.ColliderHandle){
		"replaced": func(l *lab, h mote.ColliderHandle) { l.must(l.SetCollider(h, mote.Collider{Shape: after})) },
		"removed, and another added": func(l *lab, h mote.ColliderHandle) {
			l.must(l.RemoveCollider(h))
			l.wall(after)
		},
		"filled": func(l *lab, h mote.ColliderHandle) {
			_, err := l.SetCellsIn(h, mote.Box{Max: vec{X: 2, Y: 1.6}}, true)
			l.must(err)
		},
	} {
		for _, kind := range everyKind {
			l := plane2.lab(t, mote.Config{})
			grid := l.collider(mote.Collider{Shape: before})
			l.sprinkle(kind, vec{X: 0.5, Y: 0.5}, vec{X: 1.5, Y: 0.6})
			l.step(1)
			change(l, grid)
			other := l.reloaded()
			l.step(1)
			l.everywhere(name+", "+string(kind), 22, func(p vec) bool { return p.Y > 1.6 || p.Y > 0.4 && p.X > 2 && p.X < 2.4 })
			if other.step(1); other.Hash() != l.Hash() {
				t.Errorf("%s, %s: a snapshot goes on differently", name, kind)
			}
		}
	}
}

func TestBuriedParticlesFindTheWayRoundCornersOrAreReported(t *testing.T) {
	t.Parallel()
	for _, kind := range everyKind {
		for door, left := range map[string]int{"0": 9, "1": 0} {
			l := plane2.lab(t, mote.Config{})
			l.wall(mote.Grid{Cell: 0.4, Rows: []string{"11111" + door + "1", "1000001", "1011111", "1000001", "1111101", "1000001", "1111111"}})
			l.sprinkle(kind, vec{X: 0.5, Y: 0.5}, vec{X: 0.7, Y: 0.7})
			l.step(1)
			l.wall(mote.Box{Max: vec{X: 2.8, Y: 2.8}})
			l.step(1)
			l.everywhere(string(kind), left, func(p vec) bool { return p.Y > 2.8 })
			deaths := l.Deaths()
			if buried := l.Stats().Buried; buried != int64(9-left) || len(deaths) != 9-left || left == 0 && deaths[0].Cause != mote.CauseBuried {
				t.Errorf("%s: %d count as buried, with the deaths %+v", kind, buried, deaths)
			}
		}
	}
}

func TestAParticleAddedInTouchingSolidsComesOut(t *testing.T) {
	atUnitScale(t, both, func(t *testing.T, s setting) {
		l := s.lab(t, mote.Config{})
		l.wall(s.block(-1, -1, 0, 1))
		l.wall(s.block(0, -1, 1, 1))
		l.sprinkle(mote.Spark, vec{X: -0.2}, vec{X: 0.2})
		l.everywhere("added", 5, func(p vec) bool { return max(math.Abs(p.X), math.Abs(p.Y)) > 1 })
	})
}

func TestAnEffectSpawnedJustInsideAWallShows(t *testing.T) {
	atUnitScale(t, both, func(t *testing.T, s setting) {
		for _, in := range []mote.Shape{nil, s.round(vec{}, 0.01, false)} {
			for _, at := range []vec{{Y: -1e-4}, {Y: -0.05}, {X: 5.02, Y: 1}} {
				l := s.lab(t, mote.Config{Bounds: s.cube(5, mote.EdgeWall)})
				l.wall(s.block(-5, -1, 5, 0))
				effect, err := l.AddEffect(mote.Effect{
					Name: "splash", Materials: []mote.Material{{Name: "drop", Kind: mote.Spark, Restitution: 1}},
					Emitters: []mote.Emitter{{Material: "drop", In: in, Bursts: []mote.Burst{{Count: 50}}, Launch: mote.Launch{Speed: mote.Fixed(3)}}},
				})
				l.must(err)
				_, err = l.Spawn(effect, mote.Pose{Offset: at})
				l.must(err)
				l.step(10)
				l.everywhere("spawned", 50, func(p vec) bool { return p.Y > 0 && p.X < 5 && math.Abs(p.Sub(at).Len()-0.5) < 0.07 })
			}
		}
	})
}

func TestReplacingWallsByThemselvesLeavesTheSparksUnderABody(t *testing.T) {
	t.Parallel()
	l := plane2.lab(t, mote.Config{Gravity: earth, Step: 1.0 / 60})
	l.wall(plane2.block(-2.1, -1.82, 0.14, -1.47))
	l.wall(plane2.block(-0.21, -1.82, 0.14, 0.84))
	l.scatter(l.material(mote.Material{Kind: mote.Spark, Friction: 0.4}), 20, mote.Box{Min: vec{X: -0.5, Y: -1.46}, Max: vec{X: -0.3, Y: -1.42}}, 0)
	l.solid(mote.Body{Shape: mote.Polygon{{X: -0.7, Y: -1.3}, {X: -0.25, Y: -1.3}, {X: -0.4, Y: -1}}, Friction: 0.5})
	l.run(3)
	for h, c := range l.Colliders() {
		l.must(l.SetCollider(h, c))
	}
	l.step(1)
	l.everywhere("the sparks", 20, func(p vec) bool { return math.Abs(p.X+0.4) < 0.2 && math.Abs(p.Y+1.47) < 0.01 })
}
