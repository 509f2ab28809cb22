package render

import (
	"context"
	"errors"
	"image"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/encode"
)

// Recording writes a run to a file while its caller steps the world.
type Recording struct {
	world    *mote.World // the caller's; a loop may draw a copy instead
	renderer *Renderer
	plan     plan
	encoder  encode.Encoder
	start    int64 // the world's steps at the first frame
	written  int
	closed   bool
}

var errClosed = errors.New("render: the recording is closed")

// Record starts a recording. The name gives the format: .gif, .mp4, .png for the
// last frame or a sheet, or a pattern such as frames/%04d.png for a file a frame.
// Without a size, a GIF is 640 × 360 and the frames of a sheet are 256 × 256.
//
// Call [Recording.Capture] now and after each step, then [Recording.Close].
// Every fault that can be known in advance is returned before any simulating,
// and bad values as [mote.FieldError]. Record may then step a copy of the world
// through the whole clip, for a loop or as [Renderer.LookAhead] does.
func Record(ctx context.Context, world *mote.World, path string, options Options, clip Clip) (*Recording, error) {
	if world == nil {
		return nil, errNoWorld
	}
	p, err := newPlan(path, &options, clip, world.Config().Step)
	if err != nil {
		return nil, err
	}
	rec := &Recording{world: world, plan: p, start: world.Steps()}
	options.Width, options.Height = p.size.X, p.size.Y
	if rec.renderer, err = New(world, options); err != nil {
		return nil, err
	}
	rec.encoder, err = p.open(path, options.Transparent)
	if errors.Is(err, encode.ErrNoFFmpeg) {
		return nil, err
	} else if err != nil {
		return nil, badValue("output", "%v", err)
	}
	if err := rec.lookAhead(ctx); err != nil {
		rec.Discard()
		return nil, err
	}
	return rec, nil
}

func (rec *Recording) lookAhead(ctx context.Context) error {
	switch {
	case rec.plan.format == stillFormat:
		return nil
	case !rec.plan.Loop:
		return rec.renderer.LookAhead(ctx, rec.plan.Steps)
	}
	return rec.renderer.builder.CloseLoop(ctx, rec.plan.Steps)
}

// Capture draws the frames that are due by the world's present step.
func (rec *Recording) Capture(ctx context.Context) error {
	if rec.closed {
		return errClosed
	}
	builder, taken := rec.renderer.builder, rec.world.Steps()-rec.start
	if err := builder.CatchUp(rec.world.Steps(), rec.plan.Steps); err != nil {
		return err
	}
	for ; rec.written < rec.plan.frames; rec.written++ {
		due, early := rec.plan.due(rec.written)
		if due > taken {
			if due == taken+1 && early > 0 {
				builder.SavePositions()
			}
			break
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := rec.write(early * rec.world.Config().Step); err != nil {
			return err
		}
	}
	builder.Track()
	return nil
}

func (rec *Recording) write(lag float64) error {
	r := rec.renderer
	if rec.plan.format == stillFormat {
		if err := r.builder.FrameAsItStands(); err != nil {
			return err
		}
	}
	frame, err := r.software.Draw(lag)
	if err != nil {
		return err
	}
	return rec.encoder.Add(frame)
}

// Close completes the file with the frames so far. If there are none, it draws the world as it stands.
func (rec *Recording) Close() error {
	if rec.closed {
		return errClosed
	}
	defer rec.Discard()
	if rec.written == 0 {
		if err := rec.write(0); err != nil {
			return err
		}
		rec.written++
	}
	return rec.encoder.Close()
}

// Discard leaves the file as it was, though numbered frames already written stay. After Close it does nothing.
func (rec *Recording) Discard() {
	rec.closed = true
	rec.encoder.Discard()
}

// Frames returns the number of frames drawn so far.
func (rec *Recording) Frames() int { return rec.written }

// Size returns the size of a frame. An MP4's is rounded up to even numbers.
func (rec *Recording) Size() image.Point { return rec.plan.size }

// FPS returns the rate at which the frames play at the speed of the simulation. It is 0 if no time passes.
func (rec *Recording) FPS() float64 {
	switch p := &rec.plan; {
	case p.format == stillFormat || p.stepsPerFrame == 0:
		return 0
	case p.format == sheetFormat:
		return 1 / (p.stepsPerFrame * rec.world.Config().Step)
	}
	return rec.plan.fps
}
