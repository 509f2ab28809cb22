package session

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"image"
	"image/png"
	"math"
	"time"

	"github.com/mote-engine/mote/internal/draw/software"
	"github.com/mote-engine/mote/internal/encode"
	"github.com/mote-engine/mote/internal/format/csvout"
	"github.com/mote-engine/mote/internal/format/yamltree"
	"github.com/mote-engine/mote/internal/studio/bundle"
	"github.com/mote-engine/mote/render"
	"github.com/mote-engine/mote/scene"
)

// gather returns the scene with the files that it needs.
func (s *session) gather(r *request) (*bundle.Bundle, error) {
	if values := yamltree.ParseQuietly(r.Text); values != nil && values.Kind == yamltree.Empty {
		if s.document.snapshot != nil {
			return nil, errors.New("this snapshot was saved without the text of a scene; download it as a snapshot instead")
		}
		return nil, errors.New("the scene is empty, so mote would refuse it; add something first")
	}
	return s.source().Gather(r.Name, r.Text)
}

func (s *session) download(r *request) (file download, err error) {
	gathered, err := s.gather(r)
	if err == nil {
		file.Name, file.data, err = gathered.Pack()
	}
	return file, err
}

// export returns a file that is made from the running world.
func (s *session) export(r *request) (download, error) {
	var file bytes.Buffer
	var err error
	switch r.Name {
	case "png":
		err = s.writePNG(&file, r)
	case "csv":
		table := csvout.NewParticles(&file, s.sim.world, nil)
		err = errors.Join(table.Record(), table.Flush())
	case "mote":
		own := *s.sim.scene // Saving keeps the files that it has read.
		err = own.Save(&file, s.sim.world)
	case "gif":
		err = s.startGIF(r)
	default:
		err = fmt.Errorf("there is no format named %.40q", r.Name)
	}
	return download{data: file.Bytes()}, err
}

func (s *session) writePNG(file *bytes.Buffer, r *request) error {
	if !r.Camera.Usable() {
		return errors.New("the camera is out of range; fit the scene to the window first")
	}
	picture, err := software.New(s.sim.builder.From(r.Camera), 1).Draw(0)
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
	own := *s.sim.scene
	if source, shared := own.Files.(*bundle.Source); shared {
		own.Files = new(*source)
	}
	// The recording and the running world take turns.
	turn := time.Now()
	ctx := pacedContext{s.ctx, func() error {
		if time.Since(turn) > 2*tick {
			s.Yield()
			turn = time.Now()
		}
		return nil
	}}
	progress := func(part float64) { s.out.send(reply{Type: "recording", Body: part}, nil) }
	go func() {
		data, err := recordGIF(ctx, &own, progress)
		<-s.recording
		s.reply(r, download{data: data}, err)
	}()
	return errLater
}

const (
	longestGIF          = 6 // seconds of the scene
	gifFPS              = 25
	gifWidth, gifHeight = 640, 360
)

// A pacedBuffer checks its context at each write, which lets other work go on while a GIF is compressed.
type pacedBuffer struct {
	bytes.Buffer
	ctx context.Context
}

func (b *pacedBuffer) Write(p []byte) (int, error) {
	if err := b.ctx.Err(); err != nil {
		return 0, err
	}
	return b.Buffer.Write(p)
}

// recordGIF records the start of a scene, in a world of its own. It uses no file, since a browser has none.
func recordGIF(ctx context.Context, s *scene.Scene, progress func(part float64)) ([]byte, error) {
	s.Threads = 1
	world, err := s.Build()
	if err != nil {
		return nil, err
	}
	renderer, err := render.New(world, render.Options{View: s.View, Width: gifWidth, Height: gifHeight})
	if err != nil {
		return nil, err
	}
	seconds := min(s.Duration, longestGIF)
	step := world.Config().Step
	first := world.Steps()
	if err := renderer.LookAhead(ctx, int64(math.Round(seconds/step))); err != nil {
		return nil, err
	}
	file := pacedBuffer{ctx: ctx}
	encoder := encode.NewGIFInMemory(&file, image.Pt(gifWidth, gifHeight), gifFPS)
	defer encoder.Discard()
	frames := max(int(math.Round(seconds*gifFPS)), 1)
	for frame := range frames {
		for due := first + int64(math.Round(float64(frame)/gifFPS/step)); world.Steps() < due; {
			renderer.Track()
			if err := errors.Join(ctx.Err(), world.Step()); err != nil {
				return nil, err
			}
		}
		picture, err := renderer.Draw()
		if err == nil {
			err = errors.Join(ctx.Err(), encoder.Add(picture))
		}
		if err != nil {
			return nil, err
		}
		progress(float64(frame+1) / float64(frames))
	}
	err = encoder.Close()
	return file.Bytes(), err
}
