package mote_test

import (
	"fmt"
	"log"

	"github.com/mote-engine/mote"
)

// The README shows this example.
func Example() {
	world, err := mote.NewWorld(mote.Config{Gravity: mote.Vec{Y: -9.81}})
	if err != nil {
		log.Fatal(err)
	}
	sand, _ := world.AddMaterial(mote.Material{Radius: mote.Fixed(0.025), Friction: 0.5})
	_, _ = world.AddCollider(mote.Collider{Shape: mote.Plane{Normal: mote.Vec{Y: 1}}})
	_, _ = world.AddEmitter(mote.Emitter{Material: sand, Rate: 5, At: mote.Vec{Y: 2}})

	for range 120 {
		if err := world.Step(); err != nil {
			log.Fatal(err)
		}
	}
	for batch := range world.Particles() { // columns, not copies: batch.X, batch.Y, batch.ID
		fmt.Println(batch.Len(), "grains")
	}
	// Output: 10 grains
}
