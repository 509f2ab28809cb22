package session

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image/png"
	"os"
	"path/filepath"

	"github.com/mote-engine/mote/internal/format/csvout"
	"github.com/mote-engine/mote/render"
	"github.com/mote-engine/mote/scene"
)

// longestGIF is in seconds of the scene.
const longestGIF = 6

// export answers with the bytes of a file.
func (s *session) export(r *request) error {
	var file bytes.Buffer
	var err error
	switch r.Name {
	case "png":
		err = s.writePNG(&file, r)
	case "csv":
		table := csvout.NewParticles(&file, s.sim.world, nil)
		err = errors.Join(table.Record(), table.Flush())
	case "gif":
		return s.startGIF(r)
	default:
		err = fmt.Errorf("there is no format named %.40q", r.Name)
	}
	if err != nil {
		return err
	}
	s.out.send(answerTo(r, nil, nil), file.Bytes())
	return errLater
}

func (s *session) writePNG(file *bytes.Buffer, r *request) error {
	if !r.Camera.Usable() {
		return errors.New("the camera is out of range; fit the scene to the window first")
	}
	picture, err := s.sim.artist.Picture(r.Camera)
	if err != nil {
		return err
	}
	return png.Encode(file, picture)
}

func (s *session) startGIF(r *request) error {
	select {
	case s.recording <- struct{}{}:
	default:
		return errors.New("a GIF is being made already; wait for that one")
	}
	go func(own scene.Scene) {
		data, err := recordGIF(s.ctx, &own)
		<-s.recording
		s.out.send(answerTo(r, nil, err), data)
	}(*s.sim.scene)
	return errLater
}

// recordGIF records the start of a scene as mote render would, in a world of its own.
func recordGIF(ctx context.Context, s *scene.Scene) ([]byte, error) {
	s.Threads = 1
	world, err := s.Build()
	if err != nil {
		return nil, err
	}
	if s.Duration = min(s.Duration, longestGIF); world.Steps() > 0 { // a snapshot
		s.Duration += world.Time()
	}
	folder, err := os.MkdirTemp("", "mote-studio-")
	if err != nil {
		return nil, err
	}
	defer func() { _ = os.RemoveAll(folder) }()
	path := filepath.Join(folder, "scene.gif")
	recording, err := render.Record(ctx, world, path, render.Options{View: s.View}, render.Clip{Steps: s.Steps() - world.Steps()})
	if err != nil {
		return nil, err
	}
	defer recording.Discard()
	for err = recording.Capture(ctx); err == nil && world.Steps() < s.Steps(); {
		err = errors.Join(world.Step(), recording.Capture(ctx), ctx.Err())
	}
	if err == nil {
		err = recording.Close()
	}
	if err != nil {
		return nil, err
	}
	return os.ReadFile(path)
}
