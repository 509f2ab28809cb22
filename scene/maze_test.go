package scene_test

import (
	"testing"

	"github.com/mote-engine/mote/scene"
)

func TestTheCrowdLeavesTheMaze(t *testing.T) {
	s, err := scene.Load("maze")
	if err != nil {
		t.Fatal(err)
	}
	world, err := s.Build()
	crowd := world.Len()
	for err == nil && world.Time() < 15 {
		err = world.Step()
	}
	if err != nil {
		t.Fatal(err)
	}
	const rightWall = 13
	out := 0
	for batch := range world.Particles() {
		for _, x := range batch.X {
			if x > rightWall {
				out++
			}
		}
	}
	if crowd == 0 || out != crowd {
		t.Errorf("%d of %d balls are out", out, crowd)
	}
}
