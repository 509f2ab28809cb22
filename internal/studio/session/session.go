// Package session runs one page's world, and answers the page. It knows nothing of
// HTTP: anything that carries messages can be its Link.
package session

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/mote-engine/mote/internal/studio/lesson"
	"github.com/mote-engine/mote/internal/studio/scenefile"
)

// Link carries whole messages to and from one page.
type Link interface {
	Receive(ctx context.Context) ([]byte, error)
	// Send must not keep message.
	Send(ctx context.Context, message []byte) error
}

// Options is what a session may open.
type Options struct {
	// File is the scene file, if there is one.
	File *scenefile.File
	// Start is the built-in scene to open first, if any.
	Start string
	// Threads is the most threads that a step uses; 0 means every core.
	Threads int
}

// A session belongs to the one goroutine that runs its loop.
type session struct {
	Options
	ctx     context.Context
	out     *outbox
	draft   draft
	sim     *simulation // nil until a scene without faults is open
	runs    int
	speed   float64
	viewer  viewer
	lessons lesson.Teacher
	// recording holds a token while a GIF is being made.
	recording chan struct{}
}

// tick is the interval at which the world advances.
const tick = time.Second / 60

// Run serves a page until the link fails or ctx ends, and returns the cause.
func Run(ctx context.Context, link Link, options Options) error {
	ctx, end := context.WithCancelCause(ctx)
	defer end(nil)
	s := &session{Options: options, ctx: ctx, out: newOutbox(ctx), recording: make(chan struct{}, 1)}
	requests := make(chan *request, maxWaiting)
	go func() { end(s.out.deliver(link)) }()
	go func() { end(receive(ctx, link, requests)) }()
	s.loop(requests)
	return context.Cause(ctx)
}

func receive(ctx context.Context, link Link, requests chan<- *request) error {
	for {
		message, err := link.Receive(ctx)
		if err != nil {
			return err
		}
		r := &request{}
		if err := json.Unmarshal(message, r); err != nil {
			return fmt.Errorf("the page sent a message that makes no sense: %w", err)
		}
		select {
		case requests <- r:
		case <-ctx.Done():
			return nil
		}
	}
}

func (s *session) loop(requests <-chan *request) {
	ticker := time.NewTicker(tick)
	defer ticker.Stop()
	var changed <-chan struct{}
	if s.File != nil {
		changed = s.File.Changed()
	}
	s.out.send(reply{Type: "hello", Body: s.hello()}, nil)
	for {
		var ticks <-chan time.Time
		if s.sim != nil && s.speed > 0 {
			ticks = ticker.C
		}
		select {
		case <-s.ctx.Done():
			return
		case r := <-requests:
			s.answer(r)
		case <-changed:
			changed = s.File.Changed()
			s.reportDisk()
		case <-ticks:
			s.advance()
			s.catchUp(requests)
		case buffer := <-s.readyForFrame():
			s.sendFrame(buffer)
		}
	}
}

// catchUp serves the page between steps, even if the next is overdue.
func (s *session) catchUp(requests <-chan *request) {
	for range len(requests) {
		s.answer(<-requests)
	}
	select {
	case buffer := <-s.readyForFrame():
		s.sendFrame(buffer)
	default:
	}
}

// errLater is returned for a request that will be answered by other means.
var errLater = errors.New("answered later")

func (s *session) answer(r *request) {
	body, err := s.handle(r)
	if !errors.Is(err, errLater) && (r.Serial != 0 || err != nil) {
		s.out.send(answerTo(r, body, err), nil)
	}
}

func answerTo(r *request, body any, err error) reply {
	if err != nil {
		return reply{Type: "answer", Serial: r.Serial, Error: err.Error()}
	}
	return reply{Type: "answer", Serial: r.Serial, Body: body}
}

func (s *session) handle(r *request) (any, error) {
	if r.Text != nil && len(*r.Text) > scenefile.MaxSize {
		return nil, errTooLong
	}
	switch r.Type {
	case "open":
		return s.open(r.Name, r.Text)
	case "close":
		s.close()
	case "text":
		return s.retype(r.Text)
	case "edit":
		return s.edit(r.Edits, r.Drag)
	case "save":
		return s.save(r.Text, r.Version)
	case "play":
		const fastest = 16
		s.speed = min(max(r.Speed, 0), fastest)
	case "frame":
		s.viewer.ask(r.Camera)
	case "lesson":
		return s.lessons.Figure(r.Name, r.Input)
	default:
		return nil, s.act(r)
	}
	return nil, nil
}

// act handles the requests that need a world.
func (s *session) act(r *request) error {
	if s.sim == nil {
		return errors.New("no scene is running; open one, or correct its errors")
	}
	s.viewer.stale = true
	switch r.Type {
	case "step":
		return s.sim.stepOnce()
	case "seek":
		s.speed = 0
		return s.sim.seek(r.Moment)
	case "reset":
		return s.restart()
	case "brush":
		return s.sim.hold(r.Brush)
	case "follow":
		s.sim.follow(&r.Camera, r.Pixel)
		return nil
	case "export":
		return s.export(r)
	}
	return fmt.Errorf("there is no request of type %.40q", r.Type)
}

func (s *session) advance() {
	s.viewer.stale = true
	err := s.sim.advance(s.speed * tick.Seconds())
	if err == nil && s.sim.over() {
		err = s.restart()
	}
	if err != nil {
		s.speed = 0
		s.out.send(reply{Type: "stopped", Error: err.Error()}, nil)
	}
}
