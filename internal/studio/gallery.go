package studio

import (
	"bytes"
	"context"
	"image/png"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/mote-engine/mote/internal/studio/scenefile"
	"github.com/mote-engine/mote/render"
	"github.com/mote-engine/mote/scene"
)

// A gallery draws each built-in scene when it is first asked for. It draws one
// at a time, on one thread, so that a running scene keeps its pace.
type gallery struct {
	drawing  sync.Mutex
	pictures sync.Map // from name to PNG
}

const (
	pictureWidth, pictureHeight = 640, 360
	// A scene is run no further than these for its picture.
	pictureSteps, pictureTime = 360, 800 * time.Millisecond
)

func (g *gallery) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	name := strings.TrimSuffix(r.PathValue("name"), ".png")
	text, err := scene.Builtin(name)
	if err != nil {
		http.NotFound(w, r)
		return
	}
	picture, err := g.picture(r.Context(), name, text)
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	w.Header().Set("Content-Type", "image/png")
	_, _ = w.Write(picture)
}

func (g *gallery) picture(ctx context.Context, name string, text []byte) ([]byte, error) {
	cached, ok := g.pictures.Load(name)
	if !ok {
		g.drawing.Lock()
		defer g.drawing.Unlock()
		cached, ok = g.pictures.Load(name)
	}
	if ok {
		return cached.([]byte), nil
	}
	picture, err := portrait(ctx, name, text)
	if err == nil {
		g.pictures.Store(name, picture)
	}
	return picture, err
}

// portrait draws a scene at its end, or earlier if it begins to die away or takes too long.
func portrait(ctx context.Context, name string, text []byte) ([]byte, error) {
	s, err := scene.Parse(name, text, scenefile.NoAssets)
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
	peak, deadline := 0, time.Now().Add(pictureTime)
	for err == nil && world.Steps() < min(s.Steps(), pictureSteps) && time.Now().Before(deadline) && (peak < smallestCrowd || world.Len() > peak*7/10) {
		renderer.Track()
		if err = ctx.Err(); err == nil {
			err = world.Step()
		}
		peak = max(peak, world.Len())
	}
	if err == nil {
		err = renderer.LookAhead(ctx, 0)
	}
	if err != nil {
		return nil, err
	}
	picture, err := renderer.Draw()
	if err != nil {
		return nil, err
	}
	var file bytes.Buffer
	err = (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, picture)
	return file.Bytes(), err
}
