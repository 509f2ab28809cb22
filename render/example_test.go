package render_test

import (
	"context"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/mote-engine/mote/render"
	"github.com/mote-engine/mote/scene"
)

func ExampleRenderer() {
	gas, err := scene.Load("gas")
	if err != nil {
		log.Fatal(err)
	}
	world, err := gas.Build()
	if err != nil {
		log.Fatal(err)
	}
	renderer, err := render.New(world, render.Options{View: gas.View, Width: 640, Height: 360})
	if err != nil {
		log.Fatal(err)
	}
	picture, err := renderer.Draw()
	fmt.Println(picture.Bounds(), err)
	// Output: (0,0)-(640,360) <nil>
}

func ExampleRecord() {
	folder, err := os.MkdirTemp("", "mote")
	if err == nil {
		err = saveGIF(context.Background(), "balls", filepath.Join(folder, "balls.gif"))
	}
	fmt.Println(err, os.RemoveAll(folder))
	// Output: <nil> <nil>
}

// saveGIF writes the first 30 steps of a scene.
func saveGIF(ctx context.Context, name, path string) error {
	s, err := scene.Load(name)
	if err != nil {
		return err
	}
	world, err := s.Build()
	if err != nil {
		return err
	}
	clip := render.Clip{Steps: 30}
	recording, err := render.Record(ctx, world, path, render.Options{View: s.View}, clip)
	if err != nil {
		return err
	}
	defer recording.Discard()
	for step := int64(0); ; step++ {
		if err := recording.Capture(ctx); err != nil {
			return err
		}
		if step == clip.Steps {
			return recording.Close()
		}
		if err := world.Step(); err != nil {
			return err
		}
	}
}
