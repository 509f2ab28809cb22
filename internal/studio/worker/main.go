//go:build js && wasm

// Worker is the engine of the static site: one session, inside a web worker. web/workers/engine.js starts it.
package main

import (
	"context"
	"log"
	"syscall/js"

	"github.com/mote-engine/mote/internal/studio/session"
)

func main() {
	link := &port{host: js.Global().Get("moteHost"), arrived: make(chan struct{}, 1)}
	link.host.Set("onRequest", js.FuncOf(link.take))
	log.Fatal(session.Run(context.Background(), link, session.Options{Threads: 1, Yield: link.yield}))
}

// A port is a session.Link to the page. Only one goroutine runs at a time here, so it needs no lock.
type port struct {
	host    js.Value
	waiting [][]byte
	arrived chan struct{}
}

// take is called by JavaScript, and so must not block.
func (p *port) take(_ js.Value, args []js.Value) any {
	message := make([]byte, args[0].Length())
	js.CopyBytesToGo(message, args[0])
	p.waiting = append(p.waiting, message)
	select {
	case p.arrived <- struct{}{}:
	default:
	}
	return nil
}

func (p *port) Receive(ctx context.Context) ([]byte, error) {
	for len(p.waiting) == 0 {
		select {
		case <-p.arrived:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
	message := p.waiting[0]
	p.waiting[0] = nil
	p.waiting = p.waiting[1:]
	return message, nil
}

func (p *port) Send(_ context.Context, message []byte) error {
	bytes := js.Global().Get("Uint8Array").New(len(message))
	js.CopyBytesToJS(bytes, message)
	p.host.Call("reply", bytes)
	return nil
}

// yield returns once the worker's event loop has had a turn.
func (p *port) yield() {
	done := make(chan struct{})
	resume := js.FuncOf(func(js.Value, []js.Value) any {
		close(done)
		return nil
	})
	defer resume.Release()
	p.host.Call("soon", resume)
	<-done
}
