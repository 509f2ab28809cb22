package mote_test

import (
	"fmt"
	"image/color"
	"log"
	"slices"

	"github.com/mote-engine/mote"
)

// must keeps the examples short.
func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

// A game's frames need not match the steps. The picture runs one step behind, and moves evenly.
func ExampleWorld_Advance() {
	world := must(mote.NewWorld(mote.Config{Step: 0.01}))
	dust := must(world.AddMaterial(mote.Material{Kind: mote.Spark}))
	must(world.AddParticle(mote.Particle{Material: dust, Velocity: mote.Vec{X: 1000}}))

	for _, frame := range []float64{0.016, 0.016, 0.002, 0.033} {
		steps := must(world.Advance(frame))
		for batch := range world.InterpolatedParticles() {
			fmt.Printf("%d steps; draw it at x = %.0f\n", steps, batch.X[0])
		}
	}
	// Output:
	// 1 steps; draw it at x = 6
	// 2 steps; draw it at x = 22
	// 0 steps; draw it at x = 24
	// 3 steps; draw it at x = 57
}

// A tag ties a particle to something in your game, even if the hit removes it.
func ExampleWorld_Hits() {
	world := must(mote.NewWorld(mote.Config{}))
	target := must(world.AddMaterial(mote.Material{Name: "target", Radius: mote.Fixed(0.5), Mass: mote.Fixed(9)}))
	shell := must(world.AddMaterial(mote.Material{Radius: mote.Fixed(0.1), Mass: mote.Fixed(1), OnHit: []mote.Action{{Remove: true}}}))
	must(world.AddParticle(mote.Particle{Material: target, Position: mote.Vec{X: 5}, Tag: 2}))
	must(world.AddParticle(mote.Particle{Material: shell, Velocity: mote.Vec{X: 100}, Tag: 1}))

	must(world.Advance(0.1))
	for _, hit := range world.Hits() {
		if hit, ok := hit.For(shell); ok {
			fmt.Printf("player %d hit %s %d at x = %.1f, with an impulse of %.0f\n", hit.Tag, hit.OtherMaterial, hit.OtherTag, hit.Point.X, hit.Impulse)
		}
	}
	// Output: player 1 hit target 2 at x = 4.5, with an impulse of 90
}

func ExampleWorld_Deaths() {
	world := must(mote.NewWorld(mote.Config{}))
	grenade := must(world.AddMaterial(mote.Material{Radius: mote.Fixed(0.1), Lifetime: mote.Fixed(0.12), Report: true}))
	must(world.AddParticle(mote.Particle{Material: grenade, Velocity: mote.Vec{X: 50}}))

	must(world.Advance(0.2))
	for _, death := range world.Deaths() {
		fmt.Printf("%v: %s, at x = %.1f after %.2f s\n", death.Particle, death.Cause, death.Position.X, death.Time)
	}
	// Output: particle 0: lifetime, at x = 6.0 after 0.12 s
}

func ExampleWorld_Crossings() {
	world := must(mote.NewWorld(mote.Config{}))
	ball := must(world.AddMaterial(mote.Material{Radius: mote.Fixed(0.1), Report: true}))
	goal := must(world.AddZone(mote.Zone{In: mote.Circle{Center: mote.Vec{X: 3}, Radius: 0.9}}))
	must(world.AddParticle(mote.Particle{Material: ball, Velocity: mote.Vec{X: 30}}))

	must(world.Advance(0.2))
	for _, crossing := range world.Crossings() {
		if crossing.Zone == goal {
			fmt.Printf("entered: %v, at x = %.1f\n", crossing.Entered, crossing.Position.X)
		}
	}
	// Output:
	// entered: true, at x = 2.1
	// entered: false, at x = 3.9
}

func ExampleWorld_CastRay() {
	world := must(mote.NewWorld(mote.Config{}))
	rock := must(world.AddCollider(mote.Collider{Shape: mote.Circle{Center: mote.Vec{X: 8}, Radius: 2}}))

	hit, found, err := world.CastRay(mote.Ray{To: mote.Vec{X: 10}})
	check(err)
	fmt.Printf("%v %v: x = %.2f, %.0f%% of the way\n", found, hit.Collider == rock, hit.Point.X, 100*hit.Fraction)
	// Output: true true: x = 6.00, 60% of the way
}

// A player picks up the coins within reach.
func ExampleWorld_ParticlesIn() {
	world := must(mote.NewWorld(mote.Config{}))
	coin := must(world.AddMaterial(mote.Material{Radius: mote.Fixed(0.5)}))
	check(world.Place(mote.Placement{Material: coin, In: mote.Box{Max: mote.Vec{X: 10, Y: 10}}}))

	for _, h := range must(world.ParticlesIn(mote.Circle{Center: mote.Vec{X: 5, Y: 5}, Radius: 1}, coin)) {
		check(world.RemoveParticle(h))
	}
	fmt.Println(world.Len(), "are left")
	// Output: 96 are left
}

func ExampleWorld_ApplyRadialImpulse() {
	world := must(mote.NewWorld(mote.Config{}))
	crate := must(world.AddMaterial(mote.Material{Radius: mote.Fixed(0.5), Mass: mote.Fixed(2)}))
	h := must(world.AddParticle(mote.Particle{Material: crate, Position: mote.Vec{Y: 3}}))

	check(world.ApplyRadialImpulse(mote.RadialImpulse{Radius: 4, Impulse: 80}))
	fmt.Println(must(world.Particle(h)).Velocity)
	// Output: {0 10 0}
}

// An emitter follows a pointer, and bursts on a click.
func ExampleWorld_MoveEmitter() {
	world := must(mote.NewWorld(mote.Config{YAxis: mote.YDown}))
	glitter := must(world.AddMaterial(mote.Material{Kind: mote.Spark, Lifetime: mote.Fixed(1)}))
	wand := must(world.AddEmitter(mote.Emitter{Material: glitter, PerDistance: 0.5}))
	check(world.MoveEmitter(wand, mote.Pose{Offset: mote.Vec{X: 100, Y: 80}, Jump: true}))

	check(world.MoveEmitter(wand, mote.Pose{Offset: mote.Vec{X: 140, Y: 80}}))
	must(world.Advance(1.0 / 30))
	fmt.Println(world.Len(), "along 40 pixels")

	check(world.Burst(wand, 50))
	must(world.Advance(1.0 / 30))
	fmt.Println(world.Len(), "after the click")
	// Output:
	// 20 along 40 pixels
	// 70 after the click
}

func ExampleWorld_MoveCollider() {
	world := must(mote.NewWorld(mote.Config{}))
	rubber := must(world.AddMaterial(mote.Material{Radius: mote.Fixed(0.1), Restitution: 1}))
	ball := must(world.AddParticle(mote.Particle{Material: rubber, Position: mote.Vec{X: 0.5}}))
	bat := must(world.AddCollider(mote.Collider{Shape: mote.Segment{From: mote.Vec{Y: -1}, To: mote.Vec{Y: 1}}}))

	check(world.MoveCollider(bat, mote.Pose{Offset: mote.Vec{X: 1}}))
	must(world.Advance(0.1))
	fmt.Printf("a bat at 10 sends the ball off at %.0f\n", must(world.Particle(ball)).Velocity.X)
	// Output: a bat at 10 sends the ball off at 20
}

func ExampleWorld_Spawn() {
	world := must(mote.NewWorld(mote.Config{}))
	puff := must(world.AddEffect(mote.Effect{
		Name:      "puff",
		Materials: []mote.Material{{Name: "smoke", Kind: mote.Spark, Lifetime: mote.Fixed(0.2)}},
		Emitters:  []mote.Emitter{{Material: "smoke", Bursts: []mote.Burst{{Count: 30}}, Launch: mote.Launch{Speed: mote.Fixed(2)}}},
	}))

	for x := range 3 {
		must(world.Spawn(puff, mote.Pose{Offset: mote.Vec{X: float64(x)}}))
	}
	must(world.Advance(0.1))
	fmt.Println(world.Len(), "of", world.Materials()[0].Name)
	must(world.Advance(0.2))
	fmt.Println(world.Len(), "are left")
	// Output:
	// 90 of puff/smoke
	// 0 are left
}

// A magnetic field turns charges in circles. This one goes half way round.
func ExampleForceFunc() {
	world := must(mote.NewWorld(mote.Config{Step: 0.001}))
	ion := must(world.AddMaterial(mote.Material{Kind: mote.Spark}))
	h := must(world.AddParticle(mote.Particle{Material: ion, Velocity: mote.Vec{X: 1}}))
	must(world.AddForce(mote.Force{Func: func(_ float64, batch *mote.Batch, ax, ay, _ []float32) {
		for i := range batch.Len() {
			ax[i], ay[i] = -batch.VY[i], batch.VX[i]
		}
	}}))

	for world.Time() < 3.1416 {
		check(world.Step())
	}
	fmt.Printf("y = %.2f\n", must(world.Particle(h)).Position.Y)
	// Output: y = 2.00
}

// A player's shots pass through the player.
func ExampleMaterial_passThrough() {
	world := must(mote.NewWorld(mote.Config{}))
	player := must(world.AddMaterial(mote.Material{Radius: mote.Fixed(1)}))
	shot := must(world.AddMaterial(mote.Material{Radius: mote.Fixed(0.1), PassThrough: []mote.MaterialName{player}}))
	must(world.AddParticle(mote.Particle{Material: player}))
	must(world.AddParticle(mote.Particle{Material: shot, Position: mote.Vec{X: -2}, Velocity: mote.Vec{X: 20}}))

	must(world.Advance(0.2))
	fmt.Println(len(world.Hits()), "hits")
	// Output: 0 hits
}

// Rollback: the same inputs from the same snapshot give the same world.
func ExampleWorld_Restore() {
	world := must(mote.NewWorld(mote.Config{Bounds: &mote.Bounds{Max: mote.Vec{X: 4, Y: 4}}}))
	gas := must(world.AddMaterial(mote.Material{Radius: mote.Fixed(0.1), Restitution: 1}))
	check(world.Place(mote.Placement{Material: gas, In: mote.Box{Max: mote.Vec{X: 4, Y: 4}}, Count: new(100)}))
	play := func() uint64 {
		check(world.ApplyRadialImpulse(mote.RadialImpulse{Center: mote.Vec{X: 2, Y: 2}, Radius: 2, Speed: 9}))
		must(world.Advance(0.2))
		return world.Hash()
	}

	var saved mote.Snapshot
	world.Save(&saved)
	first := play()
	check(world.Restore(&saved))
	fmt.Println(play() == first)
	// Output: true
}

func ExampleWorld_SetCellsIn() {
	world := must(mote.NewWorld(mote.Config{}))
	ground := must(world.AddCollider(mote.Collider{Shape: mote.Grid{Rows: []string{"1111", "1111"}}}))
	check(world.SetCell(ground, 3, 0, false)) // column 3 of the first row
	dug := must(world.SetCellsIn(ground, mote.Circle{Center: mote.Vec{X: 1, Y: 2}, Radius: 1}, false))
	fmt.Println(dug, must(world.Collider(ground)).Shape.(mote.Grid).Rows)
	// Output: 2 [0010 1111]
}

func ExampleWorld_AdvanceWith() {
	const radius, run, jump, seconds = 0.5, 2, true, 0.25
	world := must(mote.NewWorld(mote.Config{Gravity: mote.Vec{Y: -10}}))
	must(world.AddCollider(mote.Collider{Shape: mote.Plane{Normal: mote.Vec{Y: 1}}}))
	hero := must(world.AddMaterial(mote.Material{Name: "hero", Radius: mote.Fixed(radius)}))
	player := must(world.AddParticle(mote.Particle{Material: hero, Position: mote.Vec{Y: radius}}))

	steer := func() error {
		velocity := must(world.Particle(player)).Velocity
		velocity.X = run
		onGround := slices.ContainsFunc(must(world.Touches(player)), func(t mote.Touch) bool { return t.Normal.Y > 0.7 })
		if depth, _, _ := world.Depth(player); jump && (onGround || depth > radius) {
			velocity.Y = 5
		}
		return world.SetVelocity(player, velocity)
	}
	must(world.AdvanceWith(seconds, steer))
	camera := must(world.InterpolatedPosition(player))
	fmt.Printf("%.2f, %.2f\n", camera.X, camera.Y)
	// Output: 0.47, 1.39
}

func ExampleWorld_SpawnVaried() {
	world := must(mote.NewWorld(mote.Config{}))
	puff := must(world.AddEffect(mote.Effect{
		Materials: []mote.Material{{Name: "dust", Kind: mote.Spark, Radius: mote.Fixed(3)}},
		Emitters:  []mote.Emitter{{Material: "dust", Bursts: []mote.Burst{{Count: 1}}}},
	}))
	hit := mote.Vec{X: 5}
	must(world.SpawnVaried(puff, mote.Pose{At: &hit}, mote.Variation{Tint: color.NRGBA{R: 255, A: 255}, Scale: 2}))
	check(world.Step())
	for batch := range world.Particles() {
		fmt.Println(batch.X[0], batch.Radius[0], batch.Tint(0))
	}
	// Output: 5 6 {255 0 0 255}
}
