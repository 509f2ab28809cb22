package mote_test

import (
	"fmt"

	"github.com/mote-engine/mote"
)

func ExampleWorld_AddBody() {
	world := must(mote.NewWorld(mote.Config{Gravity: mote.Vec{Y: -10}}))
	must(world.AddCollider(mote.Collider{Shape: mote.Plane{Normal: mote.Vec{Y: 1}}}))
	const seconds, run, jump = 1.0 / 60, 2, false

	hero := must(world.AddBody(mote.Body{
		Shape: mote.Capsule{From: mote.Vec{Y: 0.3}, To: mote.Vec{Y: 1.5}, Radius: 0.3},
		Mass:  70, LockRotation: true,
	}))
	steer := func() error {
		state := must(world.BodyState(hero))
		velocity := mote.Vec{X: run, Y: state.Velocity.Y}
		if jump && (state.Support.Y > 0 || state.Buoyancy.Y > 0) {
			velocity.Y = 5
		}
		return world.SetBodyVelocity(hero, velocity, mote.Vec{})
	}
	for range 60 {
		must(world.AdvanceWith(seconds, steer))
	}
	state := must(world.BodyState(hero))
	fmt.Printf("at %.1f, on a force of %.0f\n", state.Position.X, state.Support.Y)
	// Output: at 2.0, on a force of 700
}
