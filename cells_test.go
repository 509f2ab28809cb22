package mote_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/mote-engine/mote"
)

// ground returns a grid of unit cells from the origin, whose lowest rows are walls.
func ground(columns, rows, solid int) mote.Grid {
	return mote.Grid{Rows: slices.Concat(
		slices.Repeat([]string{strings.Repeat(".", columns)}, rows-solid), slices.Repeat([]string{strings.Repeat("#", columns)}, solid))}
}

// editAtRandom makes one edit of any kind. It finds colliders by their order, so that it does the same to a copy of the world.
func (r rig) editAtRandom(seed uint64) {
	random := rand.New(rand.NewPCG(seed, 7))
	var all []mote.ColliderHandle
	for h := range r.Colliders() {
		all = append(all, h)
	}
	at := vec{X: 1 + 37*random.Float64(), Y: 1 + 6*random.Float64()}
	c := mote.Collider{Shape: []mote.Shape{
		mote.Circle{Center: at, Radius: 0.7}, mote.Box{Min: at, Max: at.Add(vec{X: 2, Y: 1})}, mote.Segment{From: at, To: at.Add(vec{X: 3, Y: 1})},
		mote.Polygon{at, at.Add(vec{X: 2}), at.Add(vec{Y: 2})}, mote.Capsule{From: at, To: at.Add(vec{X: 2}), Radius: 0.3},
	}[random.IntN(5)]}
	switch random.IntN(8) {
	case 0:
		c.Materials = []mote.MaterialName{"spark", "water"}
	case 1:
		c.Name, c.Friction = "rough", new(0.5)
	case 2:
		c.Repeat = []mote.Repeat{{Count: 3, Offset: vec{X: 4}}}
	case 4:
		c.OneWay, c.SurfaceVelocity = vec{Y: 1}, vec{X: 2}
	case 3:
		c.Stop = new(0.1)
	}
	other := all[1+random.IntN(len(all)-1)]
	switch kind := random.IntN(9); {
	case kind < 2:
		sure(r.SetCellsIn(all[0], mote.Circle{Center: at, Radius: 1.5}, kind == 0))
	case kind < 4:
		r.must(r.SetCell(all[0], int(at.X), 19-int(at.Y), kind == 2))
	case kind < 6 || len(all) < 4:
		sure(r.AddCollider(c))
	case kind == 6:
		r.must(r.RemoveCollider(other))
	case kind == 7:
		r.must(r.SetCollider(other, c))
	default:
		r.must(r.MoveCollider(all[random.IntN(len(all))], mote.Pose{Offset: vec{X: random.Float64()}, Jump: true}))
	}
}

func TestEditedWallsActAsThoseBuiltAnew(t *testing.T) {
	for seed := range uint64(2) {
		r := newRig(t, mote.Config{Gravity: vec{Y: -10}, Threads: 1, Bounds: &mote.Bounds{Max: vec{X: 42, Y: 20}}})
		sure(r.AddMaterial(mote.Material{Name: "water", Kind: mote.Liquid, Radius: mote.Fixed(0.2)}))
		r.wall(ground(40, 20, 3))
		r.wall(mote.Box{Min: vec{X: 40}, Max: vec{X: 42, Y: 3}})
		r.must(r.Place(mote.Placement{Material: "water", In: mote.Box{Min: vec{X: 8, Y: 3}, Max: vec{X: 30, Y: 5}}}))
		air := mote.Box{Min: vec{Y: 3}, Max: vec{X: 42, Y: 9}}
		r.must(r.Place(mote.Placement{Material: "clay", Count: new(100), In: air}))
		r.must(r.Place(mote.Placement{Material: "spark", Count: new(100 + 4000*int(seed%2)), In: air, Launch: mote.Launch{Speed: mote.Fixed(5)}}))
		var saved mote.Snapshot
		for frame := range uint64(50) {
			script := func(r rig, queries bool) uint64 {
				for k := range uint64(2) {
					r.editAtRandom(1000*seed + 2*frame + k)
					if queries {
						sure(r.CollidersAt(vec{X: 5, Y: 2}, 1))
					}
				}
				r.step(1)
				return r.Hash()
			}
			want := script(throughAFile(r), false)
			switch frame % 10 {
			case 3: // Another future is tried, and rolled back.
				r.Save(&saved)
				for k := range uint64(6) {
					r.editAtRandom(frame + k)
					r.step(1)
				}
				r.must(r.Restore(&saved))
			case 7:
				if got := script(rig{r.Clone(), t}, false); got != want {
					t.Fatalf("seed %d, frame %d: a clone goes another way", seed, frame)
				}
			}
			if got := script(r, frame%2 == 0); got != want {
				t.Fatalf("seed %d, frame %d: the world goes another way than its file", seed, frame)
			}
		}
	}
}

func TestAGridHasNoSeams(t *testing.T) {
	for _, material := range []mote.MaterialName{"steel", "clay", "spark"} {
		for _, speed := range []float64{7, -13, 150} {
			r := newRig(t, mote.Config{Gravity: vec{Y: -10}})
			h := r.wall(ground(200, 20, 18))
			sure(r.SetCellsIn(h, mote.Plane{Point: vec{Y: 16}, Normal: vec{Y: -1}}, false)) // The floor then lies between two rows of chunks.
			start := vec{X: 100 - speed/2, Y: 16.1}
			if material == "spark" {
				start.Y = 16.0001
			}
			p := r.add(material, start, vec{X: speed})
			r.step(int(1 / r.Config().Step))
			if got := r.get(p); math.Abs(got.Velocity.X-speed) > 1e-4*math.Abs(speed) || math.Abs(got.Position.Y-start.Y) > 1e-3 {
				t.Errorf("%s that slid at %v is at %v, with velocity %v", material, speed, got.Position, got.Velocity)
			}
		}
	}
}

func TestCellsAreThoseOfTheRows(t *testing.T) {
	for _, axis := range []mote.YAxis{mote.YUp, mote.YDown} {
		r := newRig(t, mote.Config{YAxis: axis})
		h := r.wall(mote.Grid{Rows: []string{"#..", "..."}, Cell: 2})
		var before mote.Snapshot
		r.Save(&before)
		r.must(r.SetCell(h, 2, 1, true))
		r.must(r.SetCell(h, 0, 0, false))
		edited := sure(r.Collider(h))
		if rows := edited.Shape.(mote.Grid).Rows; !slices.Equal(rows, []string{"000", "001"}) || !sure(r.Cell(h, 2, 1)) {
			t.Errorf("y %s: the rows are %q", axis, rows)
		}
		center := vec{X: 5, Y: map[mote.YAxis]float64{mote.YUp: 1, mote.YDown: 3}[axis]}
		if len(sure(r.CollidersAt(center, 0))) != 1 {
			t.Errorf("y %s: there is no wall at %v", axis, center)
		}
		for _, cell := range [][2]int{{-1, 0}, {3, 0}, {0, 2}, {0, math.MinInt}} {
			blames(t, r.SetCell(h, cell[0], cell[1], true), "cell")
		}
		if err := r.SetCell(r.wall(mote.Circle{Center: vec{X: 50}, Radius: 1}), 0, 0, true); err == nil {
			t.Error("a circle has cells")
		}
		for _, wall := range []bool{true, false} {
			sure(r.SetCellsIn(h, mote.Circle{Radius: 100}, wall))
			r.must(r.SetCollider(h, sure(r.Collider(h))))
			if sure(r.Cell(h, 1, 1)) != wall {
				t.Errorf("y %s: a grid that is all %t changed on its way through Collider", axis, wall)
			}
		}
		r.must(r.Restore(&before))
		if !sure(r.Cell(h, 0, 0)) || len(sure(r.CollidersAt(center, 0))) != 0 {
			t.Errorf("y %s: the edits outlast a Restore", axis)
		}
	}
}

func TestCarvingTakesTheShapesAreaWhereTheGridStands(t *testing.T) {
	r := newRig(t, mote.Config{})
	h := r.wall(ground(100, 100, 100))
	r.must(r.MoveCollider(h, mote.Pose{Offset: vec{X: 500}, Rotate: vec{Z: 30}, Jump: true}))
	crater := mote.Circle{Center: vec{X: 560, Y: 45}, Radius: 20}
	if got, want := float64(sure(r.SetCellsIn(h, crater, false))), math.Pi*400; math.Abs(got-want) > 0.02*want {
		t.Errorf("%v cells were carved, want about %v", got, want)
	}
	hit, found, _ := r.CastRay(mote.Ray{From: crater.Center, To: crater.Center.Add(vec{X: 40})})
	if !found || math.Abs(40*hit.Fraction-20) > 1 {
		t.Errorf("the crater's wall is %v away, want 20", 40*hit.Fraction)
	}
}

func TestABallFallsIntoAHoleAndLeavesANewWall(t *testing.T) {
	r := newRig(t, mote.Config{Gravity: vec{Y: -10}})
	h := r.wall(ground(40, 5, 3))
	ball := r.add("clay", vec{X: 16.5, Y: 3.1}, vec{})
	r.step(100)
	if r.Stats().Asleep != 1 {
		t.Error("the ball does not sleep")
	}
	r.must(r.SetCell(h, 16, 2, false))
	r.step(60)
	r.near("the ball in the hole", r.get(ball).Position, vec{X: 16.5, Y: 2.1})
	r.must(r.SetCell(h, 16, 2, true))
	r.step(60)
	r.near("the ball on the filled hole", r.get(ball).Position, vec{X: 16.5, Y: 3.1})
}

func TestDiggingMakesNoGarbage(t *testing.T) {
	r := newRig(t, mote.Config{Gravity: vec{Y: -10}, Threads: 1})
	h := r.wall(ground(100, 20, 10))
	r.add("clay", vec{X: 5, Y: 10.1}, vec{})
	dig := func() {
		for _, wall := range []bool{false, true} {
			r.must(r.SetCell(h, 32, 10, wall))
			r.step(1)
		}
	}
	dig()
	if garbage := testing.AllocsPerRun(20, dig); garbage > 0 {
		t.Errorf("digging and filling a cell allocates %v times", garbage)
	}
}
