//go:build !child

package contender

import (
	"cmp"
	"context"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"syscall"
	"time"

	"github.com/coder/websocket"

	"github.com/mote-engine/mote/bench/internal/state"
	"github.com/mote-engine/mote/internal/studio"
)

// Studio is the studio's server playing the gas in real time, to a stand-in for its page on loopback.
// Its time is the whole process's processor time, so it includes the stand-in's reading. It needs no start.
type Studio struct {
	Count int
	// Watched asks for frames as fast as they come. Otherwise the world runs unseen.
	Watched bool
	// Look is the material's keys for drawing, in YAML.
	Look string
}

func (s Studio) scene() string {
	size := state.Box(2, s.Count, state.GasFraction).Size
	return fmt.Sprintf(`
bounds: &box {min: [0, 0], max: [%v, %v]}
materials: {gas: {radius: %v, mass: 1, restitution: 1, %s}}
particles: [{material: gas, count: %d, in: {box: *box}, velocity: {min: [-2.5, -2.5], max: [2.5, 2.5]}}]`,
		size[0], size[1], state.GasRadius, s.Look, s.Count)
}

// Run implements [Contender].
func (s Studio) Run(ctx context.Context, env Env, _ *state.State, span Span) (result Result, err error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return result, err
	}
	ctx, stop := context.WithCancel(ctx)
	server, served := &studio.Server{}, make(chan error)
	server.Threads = 1
	go func() { served <- server.Serve(ctx, listener) }()
	defer func() { stop(); err = cmp.Or(err, <-served) }()
	conn, _, err := websocket.Dial(ctx, "ws://"+listener.Addr().String()+"/session", nil)
	if err != nil {
		return result, err
	}
	defer func() { _ = conn.CloseNow() }()
	conn.SetReadLimit(-1)
	p := &page{ctx: ctx, conn: conn, scratch: make([]byte, 256<<10)}
	open, _ := json.Marshal(map[string]any{"type": "open", "name": "gas", "text": s.scene()})
	if err := errors.Join(p.tell(string(open)), p.tell(`{"type": "play", "speed": 1}`), s.watch(p, span.WarmUp)); err != nil {
		return result, err
	}
	before, began, used := *p, time.Now(), processorTime()
	err = env.Profile.during(func() error { return s.watch(p, span.Timed) })
	seconds := time.Since(began).Seconds()
	result.About = "mote studio: one thread, 60 steps a second if it can; processor time of the server and its reader together"
	if result.Mean = (processorTime() - used).Seconds() / float64(p.steps-before.steps); s.Watched {
		result.Frames, result.Bytes = float64(p.frames-before.frames)/seconds, float64(p.bytes-before.bytes)/seconds
	}
	return result, err
}

// watch returns once at least so many more steps have been taken.
func (s Studio) watch(p *page, steps int) error {
	for last := p.steps + steps; p.steps < last; {
		if !s.Watched {
			time.Sleep(time.Duration(max(last-p.steps, 30)) * time.Second / 60)
		}
		if err := p.frame(s.Count); err != nil {
			return err
		}
	}
	return nil
}

func processorTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // it cannot fail with these arguments
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}

// A page reads frames, and draws nothing.
type page struct {
	ctx                  context.Context
	conn                 *websocket.Conn
	scratch              []byte
	steps, frames, bytes int
}

func (p *page) tell(request string) error {
	return p.conn.Write(p.ctx, websocket.MessageText, []byte(request))
}

// frame fetches a frame, which must show every particle.
func (p *page) frame(count int) error {
	var reply struct {
		Type, Error string
		Body        struct{ Steps, Discs, Sprites int }
	}
	err := p.tell(`{"type": "frame", "camera": {"width": 1280, "height": 720}}`)
	for err == nil && reply.Type != "frame" && reply.Error == "" {
		err = p.read(&reply)
	}
	if shown := reply.Body.Discs + reply.Body.Sprites; err == nil && shown != count {
		return fmt.Errorf("a frame shows %d of %d particles %s", shown, count, reply.Error)
	}
	p.steps, p.frames = reply.Body.Steps, p.frames+1
	return err
}

func (p *page) read(reply any) error {
	_, message, err := p.conn.Reader(p.ctx)
	var length uint32
	if err == nil {
		err = binary.Read(message, binary.LittleEndian, &length)
	}
	if err == nil {
		err = json.NewDecoder(io.LimitReader(message, int64(length))).Decode(reply)
	}
	for n := 4 + int(length); err == nil; n, err = message.Read(p.scratch) {
		p.bytes += n
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}
