package mote_test

import (
	"errors"
	"image/color"
	"math"
	"testing"

	"github.com/mote-engine/mote"
)

func TestSetVelocityWakesASleeper(t *testing.T) {
	r := newRig(t, mote.Config{Gravity: vec{Y: -10}, Bounds: square(5)})
	ball := r.add("clay", vec{Y: -4.9}, vec{})
	r.step(100)
	blames(t, r.SetVelocity(ball, vec{X: math.NaN()}), "velocity")
	r.must(r.SetVelocity(ball, vec{X: 1}))
	r.step(60)
	r.near("the ball", r.get(ball).Position, vec{X: 1, Y: -4.9})
}

func TestASleepingRiderFollowsAWallThatItDoesNotTouch(t *testing.T) {
	for _, jump := range []bool{false, true} {
		r := newRig(t, mote.Config{Gravity: vec{Y: -10}, Bounds: square(5)})
		glue := r.material(mote.Material{Radius: mote.Fixed(0.1), OnHit: []mote.Action{{Stick: true}}})
		wall := r.wall(mote.Box{Min: vec{X: -1, Y: -1}, Max: vec{X: 1}})
		r.add("clay", vec{X: 4, Y: -4.9}, vec{}) // Nothing sleeps in a world without a lasting contact.
		link := r.add(glue, vec{Y: 0.2}, vec{})
		rider := r.add(glue, vec{Y: 0.6}, vec{})
		r.step(30)
		r.must(r.RemoveParticle(link))
		r.step(100)
		from, asleep := r.get(rider).Position, r.Stats().Asleep
		r.must(r.MoveCollider(wall, mote.Pose{Offset: vec{X: 1}, Jump: jump}))
		r.step(1)
		r.near("the rider", r.get(rider).Position, from.Add(vec{X: 1}))
		if still := r.Stats().Asleep; asleep != 2 || still != 1 {
			t.Errorf("with Jump %v, %d slept and then %d; want 2 and then 1", jump, asleep, still)
		}
	}
}

func TestSetColliderUndoesAMoveWithinAFrame(t *testing.T) {
	r := newRig(t, mote.Config{})
	disc := mote.Circle{Radius: 1}
	wall := r.wall(disc)
	r.must(r.MoveCollider(wall, mote.Pose{Offset: vec{X: 5}}))
	sure(r.AdvanceWith(0.05, func() error { return r.SetCollider(wall, mote.Collider{Shape: disc}) }))
	r.step(1)
	for move := range r.ColliderTransforms(wall) {
		r.near("the collider's centre", move.Origin, vec{})
	}
}

func TestAPoseAtAPositionPutsThePivotThere(t *testing.T) {
	r := newRig(t, mote.Config{})
	at := vec{X: -3, Y: 8}
	h := r.wall(mote.Box{Min: vec{X: 10, Y: 10}, Max: vec{X: 12, Y: 11}})
	r.must(r.MoveCollider(h, mote.Pose{At: &at, Rotate: vec{Z: 40}, Jump: true}))
	for move := range r.ColliderTransforms(h) {
		r.near("the collider's centre", move.Apply(vec{X: 11, Y: 10.5}), at)
	}
	blames(t, r.MoveCollider(h, mote.Pose{At: &at, Offset: at}), "at")
	r.must(r.RemoveCollider(h))

	emitter := mote.Emitter{Material: "spark", At: vec{X: 5, Y: 1}, Bursts: []mote.Burst{{Count: 1}}}
	r.must(r.MoveEmitter(sure(r.AddEmitter(emitter)), mote.Pose{At: &at, Jump: true}))
	sure(r.Spawn(sure(r.AddEffect(mote.Effect{Emitters: []mote.Emitter{emitter}, Origin: emitter.At})), mote.Pose{At: &at}))
	r.step(1)
	for id := range uint64(2) {
		r.near("the spark", r.get(r.ParticleHandle(id)).Position, at)
	}
}

func TestAdvanceWithIsALoopOfSteps(t *testing.T) {
	for _, frame := range []float64{1.0 / 144, 1.0 / 23} {
		r := newRig(t, mote.Config{Bounds: square(1)})
		ball := r.add("steel", vec{}, vec{})
		twin := rig{r.Clone(), t}
		for range 40 {
			sure(r.AdvanceWith(frame, func() error {
				if _, err := r.Advance(1); !errors.Is(err, mote.ErrStepping) || !errors.Is(r.Step(), mote.ErrStepping) {
					t.Error("the callback can step the world")
				}
				return r.ApplyImpulse(ball, vec{X: 0.3})
			}))
			for batch := range r.InterpolatedParticles() {
				r.near("its interpolated position", sure(r.InterpolatedPosition(ball)), vec{X: float64(batch.X[0]), Y: float64(batch.Y[0])})
			}
		}
		for twin.Steps() < r.Steps() {
			twin.must(twin.ApplyImpulse(twin.ParticleHandle(0), vec{X: 0.3}))
			twin.step(1)
		}
		if r.Hash() != twin.Hash() || r.get(ball).Position == (vec{}) {
			t.Errorf("frames of %v s leave the ball at %v", frame, r.get(ball).Position)
		}
		stop := errors.New("stop")
		if steps, err := r.AdvanceWith(0.1, func() error { return stop }); steps != 0 || !errors.Is(err, stop) {
			t.Errorf("a callback that fails gives %d steps and %v", steps, err)
		}
	}
}

func TestTouchesAreTheGroundAndTheNeighbours(t *testing.T) {
	r := newRig(t, mote.Config{Gravity: vec{Y: -10}})
	floor := r.wall(ground(40, 2, 1))
	lower := r.add("clay", vec{X: 16.005, Y: 1.1}, vec{}) // It lies on two chunks.
	upper := r.add("clay", vec{X: 16.005, Y: 1.3}, vec{})
	spark := r.add("spark", vec{X: 3, Y: 1.00001}, vec{})
	for _, steps := range []int{5, 100} { // They are awake, and then asleep.
		r.step(steps)
		touches := sure(r.Touches(lower))
		if len(touches) != 2 || touches[0].Collider != floor || touches[1].Ball != upper {
			t.Fatalf("the lower ball touches %+v", touches)
		}
		r.near("the ground's normal", touches[0].Normal, vec{Y: 1})
		r.near("the point on the upper ball", touches[1].Point, vec{X: 16.005, Y: 1.2})
	}
	r.must(r.SetVelocity(upper, vec{Y: 3}))
	r.step(1)
	if touches := sure(r.Touches(upper)); len(touches) > 0 {
		t.Errorf("a ball in the air touches %+v", touches)
	}
	r.must(r.RemoveParticle(spark))
	_, err := r.Touches(spark)
	r.gone("Touches", err)
}

func TestDepthIsFromTheSurface(t *testing.T) {
	inBothDimensions(t, func(t *testing.T, dims int) {
		const drop = 0.04
		r := newRig(t, mote.Config{Dimensions: dims, Gravity: vec{Y: -10}, Bounds: cube(dims, 1)})
		sure(r.AddMaterial(mote.Material{Name: "water", Kind: mote.Liquid, Radius: mote.Fixed(drop)}))
		z := 0.3 * float64(dims-2)
		r.wall(mote.Box{Min: vec{X: 0.6, Y: -1, Z: -3 * z}, Max: vec{X: 0.61, Y: 1, Z: 3 * z}})
		heights := []float64{-0.85, -0.4, 0.05, 0.28, 0.6}
		for i, y := range heights {
			r.add("clay", vec{X: -0.8 + 0.3*float64(i), Y: y}, vec{})
		}
		dry := r.add("spark", vec{X: 0.62, Y: -0.5}, vec{})
		r.must(r.Place(mote.Placement{Material: "water", In: mote.Box{Min: vec{X: -1, Y: -1, Z: -z}, Max: vec{X: 0.6, Y: 0.28, Z: z}}}))
		for i, y := range heights {
			depth, liquid, err := r.Depth(r.ParticleHandle(uint64(i)))
			if want := max(0.28-(y-0.1), 0); err != nil || math.Abs(depth-want) > drop || (liquid == "water") != (want > 0) {
				t.Errorf("a ball at %v is %v deep in %q, want %v", y, depth, liquid, want)
			}
		}
		if depth, _, _ := r.Depth(dry); depth != 0 {
			t.Errorf("a spark behind a wall is %v deep", depth)
		}
	})
}

func TestARayAsAMaterialMeetsWhatThatDoes(t *testing.T) {
	r := newRig(t, mote.Config{})
	sure(r.AddMaterial(mote.Material{Name: "ghost", Radius: mote.Fixed(0.1), PassThrough: []mote.MaterialName{"clay"}}))
	r.add("sensor", vec{X: 1}, vec{})
	sure(r.AddCollider(mote.Collider{Shape: mote.Circle{Center: vec{X: 2}, Radius: 0.1}, Materials: []mote.MaterialName{"clay"}}))
	r.add("clay", vec{X: 3}, vec{})
	r.add("steel", vec{X: 4}, vec{})
	r.wall(mote.Circle{Center: vec{X: 5}, Radius: 0.1})
	for as, want := range map[mote.MaterialName]float64{"": 1, "clay": 2, "steel": 3, "ghost": 4, "spark": 5} {
		hit, _, err := r.CastRay(mote.Ray{To: vec{X: 10}, Radius: 0.05, As: as})
		r.must(err)
		r.near("the point that "+string(as)+" meets", hit.Point, vec{X: want - 0.1})
	}
	_, _, err := r.CastRay(mote.Ray{As: "none"})
	blames(t, err, "as")
}

func firework() mote.Effect {
	return mote.Effect{
		Name: "firework", Origin: vec{X: 1}, Gravity: &vec{},
		Materials: []mote.Material{
			{Name: "rocket", Kind: mote.Spark, Lifetime: mote.Fixed(0.5), OnDeath: []mote.Action{{Material: "star", Launch: mote.Launch{Speed: mote.Fixed(2), Direction: vec{Y: 1}}}}},
			{Name: "star", Kind: mote.Spark, Radius: mote.Fixed(0.1)},
		},
		Emitters: []mote.Emitter{{Material: "rocket", At: vec{X: 2}, Bursts: []mote.Burst{{Count: 1, Time: 0.25}}, Launch: mote.Launch{Speed: mote.Fixed(4), Direction: vec{X: 1}}}},
		Forces:   []mote.Force{{Drag: &mote.Drag{}}},
	}
}

func TestAVariedSpawningIsSimilar(t *testing.T) {
	tint := color.NRGBA{R: 200, G: 10, B: 30, A: 255}
	for _, scale := range []float64{0.25, 1, 3} {
		r := newRig(t, mote.Config{})
		name := sure(r.AddEffect(firework()))
		sure(r.SpawnVaried(name, mote.Pose{Offset: vec{X: 7}}, mote.Variation{Tint: tint, Scale: scale}))
		for range 3 { // It is saved before the rocket, in its flight, and after it.
			r = throughAFile(r)
			r.step(25)
		}
		for b := range r.Particles() {
			r.near("the star", vec{X: float64(b.X[0]), Y: float64(b.Y[0]), Z: float64(b.Radius[0])}, vec{X: 7 + 3*scale, Y: scale, Z: 0.1 * scale})
			if b.Tint(0) != tint || float64(b.Scale(0)) != scale {
				t.Errorf("the star has the tint %v and the scale %v", b.Tint(0), b.Scale(0))
			}
		}
		for _, bad := range []float64{-1, math.NaN(), 1e-60, 1e9} {
			_, err := r.SpawnVaried(name, mote.Pose{}, mote.Variation{Scale: bad})
			blames(t, err, "scale")
		}
		if r.Len() != 1 {
			t.Errorf("there are %d particles", r.Len())
		}
	}
}

func TestARemovedEffectCanBeAddedAgain(t *testing.T) {
	r := newRig(t, mote.Config{})
	r.add("spark", vec{}, vec{})
	for range 3 {
		name := sure(r.AddEffect(firework()))
		sure(r.Spawn(name, mote.Pose{}))
		r.step(20)
		pending := sure(r.Spawn(name, mote.Pose{}))
		before := r.Len()
		r.must(r.RemoveEffect(name))
		if r.Playing(pending) || r.RemoveEffect(name) == nil {
			t.Error("the effect is still there")
		}
		r = throughAFile(r)
		r.step(20)
		_, err := r.Spawn(name, mote.Pose{})
		if before != 2 || r.Len() != 1 || err == nil || len(r.Materials()) != 6 {
			t.Errorf("%d particles are left of %d, with %d materials; spawning gives %v", r.Len(), before, len(r.Materials()), err)
		}
		for h := range r.Forces() {
			t.Errorf("%v is left", h)
		}
	}
}
