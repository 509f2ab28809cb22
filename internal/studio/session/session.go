// Package session runs one page's world, and answers the page. It knows nothing of
// HTTP or of disks: anything that carries messages can be its Link.
package session

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/mote-engine/mote/internal/studio/bundle"
	"github.com/mote-engine/mote/internal/studio/lesson"
)

// Link carries whole messages to and from one page.
type Link interface {
	Receive(ctx context.Context) ([]byte, error)
	// Send must not keep message.
	Send(ctx context.Context, message []byte) error
}

// Options is what a session may open, and how it runs.
type Options struct {
	// File is the scene file, if there is one.
	File File
	// Start is the built-in scene to open first, if any.
	Start string
	// Threads is the most threads that a step uses; 0 means every core.
	Threads int
	// Yield, if not nil, is called often during long work. In WebAssembly
	// nothing is preempted, so no message would arrive without it.
	Yield func()
}

// A session belongs to the one goroutine that runs its loop.
type session struct {
	Options
	ctx      context.Context
	out      *outbox
	document document
	sim      *simulation // nil until a scene without faults is open
	runs     int
	speed    float64
	viewer   viewer
	lessons  lesson.Lessons
	// recording holds a token while a GIF is being made.
	recording chan struct{}
}

// tick is the interval at which the world advances.
const tick = time.Second / 60

// Run serves a page until the link fails or ctx ends, and returns the cause.
func Run(ctx context.Context, link Link, options Options) error {
	ctx, end := context.WithCancelCause(ctx)
	defer end(nil)
	if options.Yield == nil {
		options.Yield = func() {}
	}
	s := &session{Options: options, ctx: ctx, out: newOutbox(ctx), recording: make(chan struct{}, 1)}
	s.close()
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
	greeting := hello{Start: s.Start}
	if s.File != nil {
		changed = s.File.Changed()
		greeting.File = new(s.File.State())
	}
	s.out.send(reply{Type: "hello", Body: greeting}, nil)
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
			s.out.send(reply{Type: "disk", Body: disk{File: s.File.State()}}, nil)
		case <-ticks:
			s.advance()
			s.catchUp(requests)
			s.Yield()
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

// A download is an answer that has the bytes of a file.
type download struct {
	Name string `json:"name"`
	data []byte
}

// errLater is returned for a request that will be answered by other means.
var errLater = errors.New("answered later")

func (s *session) answer(r *request) {
	body, err := s.handle(r)
	if !errors.Is(err, errLater) && (r.Serial != 0 || err != nil) {
		s.reply(r, body, err)
	}
}

func (s *session) reply(r *request, body any, err error) {
	if err != nil {
		s.out.send(reply{Type: "answer", Serial: r.Serial, Error: err.Error()}, nil)
		return
	}
	file, _ := body.(download)
	s.out.send(reply{Type: "answer", Serial: r.Serial, Body: body}, file.data)
}

func (s *session) handle(r *request) (any, error) {
	if len(r.Text) > bundle.MaxText {
		return nil, bundle.ErrTextTooLong
	}
	switch r.Type {
	case "ping":
	case "open":
		return s.open(r)
	case "close":
		s.close()
	case "text":
		return s.read(r.Text, r.Idle), nil
	case "edit":
		return s.edit(r)
	case "save":
		return s.save(r)
	case "import":
		return s.importFiles(r)
	case "attach":
		return s.attachAll(r.Files)
	case "gather":
		return s.gather(r)
	case "download":
		return s.download(r)
	case "play":
		const fastest = 16
		s.speed = min(max(r.Speed, 0), fastest)
	case "frame":
		s.viewer.ask(r.Camera, r.Ratio)
	case "lesson":
		return s.lessons.Figure(r.Name, r.Input)
	default:
		return s.act(r)
	}
	return nil, nil
}

// act handles the requests that need a world.
func (s *session) act(r *request) (any, error) {
	if s.sim == nil {
		return nil, errors.New("no scene is running; open one, or correct its errors")
	}
	switch r.Type {
	case "status":
		return s.sim.status(), nil
	case "pick":
		return s.sim.pick(&r.Camera, r.Pixel), nil
	case "checkpoint":
		return s.sim.checkpoint()
	case "export":
		return s.export(r)
	}
	s.viewer.stale = true
	switch r.Type {
	case "step":
		return nil, s.sim.stepOnce()
	case "seek":
		s.speed = 0
		return nil, s.restartIfEditsDoNotApply(s.sim.seek(r.Moment))
	case "reach":
		s.speed = 0
		return s.reach(r.Steps)
	case "reset":
		return nil, s.restart()
	case "brush":
		s.sim.beginStroke(r.Stroke)
		return nil, s.sim.hold(r.Brush, &r.Camera)
	case "swap":
		return nil, s.restartIfEditsDoNotApply(s.sim.swapStroke(r.Stroke))
	case "follow":
		return following{Found: s.sim.follow(&r.Camera, r.Pixel)}, nil
	}
	return nil, fmt.Errorf("there is no request of type %.40q", r.Type)
}

func (s *session) advance() {
	s.viewer.stale = true
	err := s.sim.advance(s.speed * tick.Seconds())
	if err == nil && s.sim.hasEnded() {
		err = s.restart()
	}
	if err != nil {
		s.speed = 0
		s.out.send(reply{Type: "stopped", Error: err.Error()}, nil)
	}
}

func (s *session) restart() error { return s.start(s.sim.scene, s.sim) }

// restartIfEditsDoNotApply starts the scene again if a moment of its past could not take up the edits made since.
func (s *session) restartIfEditsDoNotApply(err error) error {
	if errors.Is(err, errEditsDoNotApply) {
		return errors.Join(err, s.restart())
	}
	return err
}

// A pacedContext calls a function each time that its Err is asked for. A timer would not serve, since none fires
// in WebAssembly while the engine is busy.
type pacedContext struct {
	context.Context
	check func() error
}

func (c pacedContext) Err() error {
	if err := c.check(); err != nil {
		return err
	}
	return c.Context.Err()
}
