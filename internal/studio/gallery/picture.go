package gallery

import (
	"bytes"
	"context"
	"image/jpeg"
	"strings"
	"time"

	"github.com/mote-engine/mote/internal/studio/bundle"
	"github.com/mote-engine/mote/render"
	"github.com/mote-engine/mote/scene"
)

const (
	pictureWidth, pictureHeight = 640, 360
	pictureQuality              = 88
	// pictureSteps is the furthest that a scene is run for its picture.
	pictureSteps = 360
)

// starterPrefix begins the names of the starters' pictures.
const starterPrefix = "new-"

// Pictures returns the names of all the pictures.
func Pictures() []string {
	names := scene.Builtins()
	for _, starter := range starters {
		names = append(names, starterPrefix+starter.Name)
	}
	return names
}

func sceneOf(picture string) (*scene.Scene, error) {
	if starter, is := strings.CutPrefix(picture, starterPrefix); is {
		return scene.Parse(picture, []byte(starterText(starter)), bundle.Files{})
	}
	text, err := scene.Builtin(picture)
	if err != nil {
		return nil, err
	}
	return scene.Parse(picture, text, bundle.Files{})
}

// Picture draws a scene as a JPEG: at its end, or earlier if it begins to die away or to break, or has been run for too long.
// It uses one thread, so that a running scene keeps its pace.
func Picture(ctx context.Context, name string, patience time.Duration) ([]byte, error) {
	s, err := sceneOf(name)
	if err != nil {
		return nil, err
	}
	s.Threads = 1
	world, err := s.Build()
	if err != nil {
		return nil, err
	}
	renderer, err := render.New(world, render.Options{View: s.View, Width: pictureWidth, Height: pictureHeight})
	if err != nil {
		return nil, err
	}
	const smallestCrowd = 200
	peak, deadline := 0, time.Now().Add(patience)
	for world.Steps() < min(s.Steps(), pictureSteps) && time.Now().Before(deadline) && ctx.Err() == nil {
		if peak >= smallestCrowd && world.Len() <= peak*7/10 || len(world.Breaks()) > 0 {
			break
		}
		renderer.Track()
		if err := world.Step(); err != nil {
			return nil, err
		}
		peak = max(peak, world.Len())
	}
	if err := renderer.LookAhead(ctx, 0); err != nil {
		return nil, err
	}
	picture, err := renderer.Draw()
	if err != nil {
		return nil, err
	}
	var file bytes.Buffer
	if err := jpeg.Encode(&file, picture, &jpeg.Options{Quality: pictureQuality}); err != nil {
		return nil, err
	}
	return file.Bytes(), ctx.Err()
}
