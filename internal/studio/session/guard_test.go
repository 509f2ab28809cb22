package session

import (
	"bytes"
	"image"
	"image/png"
	"strings"
	"testing"

	"github.com/mote-engine/mote/internal/studio/bundle"
	"github.com/mote-engine/mote/scene"
)

func TestBusyBuiltinsStartWithinTheLimitsOfALink(t *testing.T) {
	for _, name := range []string{"river", "fire", "galton", "gas"} { // These have the most coverage, shapes and discs.
		s, err := scene.Load(name)
		if err != nil {
			t.Fatal(err)
		}
		s.Duration = 0 // This spares the survey.
		problem := guardScene(s)
		sim, err := newSimulation(t.Context(), s, nil)
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		home := sim.builder.Home(640, 300)
		_, contents := sim.packer.Append(nil, new(home.Camera()), 1, 0)
		if problem += guardFrame(&contents, sim.world.Len(), false); problem != "" {
			t.Errorf("%s: %s", name, problem)
		}
	}
}

func TestALinksSmallFileCannotBeAHugeTexture(t *testing.T) {
	var file bytes.Buffer
	if err := png.Encode(&file, image.NewGray(image.Rect(0, 0, 2049, 2048))); err != nil {
		t.Fatal(err)
	}
	s, err := scene.Parse("", []byte("materials: {a: {kind: spark, texture: a.png}}"), bundle.Files{"a.png": file.Bytes()})
	if err != nil {
		t.Fatal(err)
	}
	if problem := guardScene(s); !strings.Contains(problem, "pixels") {
		t.Errorf("the guard says %q", problem)
	}
}
