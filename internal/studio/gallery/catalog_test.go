package gallery

import (
	"slices"
	"testing"

	"github.com/mote-engine/mote/scene"
)

func TestEveryBuiltinHasOneCard(t *testing.T) {
	catalog, err := NewCatalog()
	if err != nil {
		t.Fatal(err)
	}
	var names []string
	for _, group := range catalog.Groups {
		for _, card := range group.Scenes {
			names = append(names, card.Name)
		}
	}
	slices.Sort(names)
	if !slices.Equal(names, scene.Builtins()) {
		t.Errorf("the cards are %q", names)
	}
}

func TestEveryStarterRuns(t *testing.T) {
	for _, starter := range starters {
		s, err := sceneOf(starterPrefix + starter.Name)
		if err != nil {
			t.Fatal(err)
		}
		world, err := s.Build()
		for i := 0; i < 10 && err == nil; i++ {
			err = world.Step()
		}
		if err != nil || world.Len() == 0 != (len(s.Materials) == 0) {
			t.Errorf("%s: %v", starter.Name, err)
		}
	}
}
