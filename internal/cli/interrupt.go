package cli

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"
)

// repeatGrace is how long further signals count as the first one again: tools
// such as timeout signal both a process and its group.
const repeatGrace = time.Second

// watchSignals returns a context that Ctrl-C cancels. A later Ctrl-C ends the process at once.
func watchSignals() (context.Context, func()) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, func() { time.AfterFunc(repeatGrace, stop) })
	return ctx, stop
}

// abandonable returns what work does, or errInterrupted as soon as ctx is
// cancelled. It is for work that leaves nothing to clean up.
func abandonable[T any](ctx context.Context, work func() (T, error)) (T, error) {
	var value, none T
	done := make(chan error, 1)
	go func() {
		var err error
		value, err = work()
		done <- err
	}()
	select {
	case err := <-done:
		return value, err
	case <-ctx.Done():
		return none, errInterrupted
	}
}
