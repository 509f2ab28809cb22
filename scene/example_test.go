package scene_test

import (
	"fmt"
	"log"
	"testing/fstest"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/scene"
)

func ExampleLoad() {
	s, err := scene.Load("gas", "particles.0.count=100")
	if err != nil {
		log.Fatal(err)
	}
	world, err := s.Build()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(world.Len())
	// Output: 100
}

// A program finds a scene's parts by their names. An embed.FS serves as well as these files.
func ExampleLoadFS() {
	files := fstest.MapFS{"level.yaml": {Data: []byte(`
materials: {sand: {radius: 0.1}}
emitters: [{name: spout, material: sand, in: {circle: {radius: 5}}}]`)}}
	s, err := scene.LoadFS(files, "level.yaml")
	if err != nil {
		log.Fatal(err)
	}
	world, err := s.Build()
	if err != nil {
		log.Fatal(err)
	}
	spout, err := world.FindEmitter("spout")
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(world.Burst(spout, 12), world.Step(), world.Len())
	// Output: <nil> <nil> 12
}

// A built-in scene, made in metres with y up, becomes an effect in a game of pixels with y down.
func ExampleScene_Effect() {
	s, err := scene.Load("smoke")
	if err != nil {
		log.Fatal(err)
	}
	effect, err := s.Effect()
	if err != nil {
		log.Fatal(err)
	}
	effect.Scale, effect.Origin = 30, mote.Vec{X: -4.05, Y: 3} // the top of the scene's chimney

	world, _ := mote.NewWorld(mote.Config{YAxis: mote.YDown})
	smoke, err := world.AddEffect(effect)
	if err != nil {
		log.Fatal(err)
	}
	h, err := world.Spawn(smoke, mote.Pose{Offset: mote.Vec{X: 320, Y: 400}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(smoke, world.Playing(h))
	// Output: smoke true
}
