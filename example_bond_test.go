package mote_test

import (
	"fmt"
	"log"

	"github.com/mote-engine/mote"
)

func ExampleWorld_SetBond() {
	world, _ := mote.NewWorld(mote.Config{Gravity: mote.Vec{Y: -10}})
	lead, _ := world.AddMaterial(mote.Material{Radius: mote.Fixed(0.1), Mass: mote.Fixed(2)})
	hook, _ := world.AddParticle(mote.Particle{Material: lead})
	weight, _ := world.AddParticle(mote.Particle{Material: lead, Position: mote.Vec{Y: -1}})

	_ = world.PinParticle(hook, mote.Pin{})
	_ = world.SetBond(hook, weight, mote.Bond{Strength: 50})
	for range 60 {
		if err := world.Step(); err != nil {
			log.Fatal(err)
		}
	}
	bond, _ := world.BondBetween(hook, weight)
	fmt.Printf("a tension of %.0f\n", bond.Tension)

	_ = world.ApplyImpulse(weight, mote.Vec{Y: -5})
	_ = world.Step()
	fmt.Println(len(world.Breaks()), "broke")
	// Output:
	// a tension of 20
	// 1 broke
}
