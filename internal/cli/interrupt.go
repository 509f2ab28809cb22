package cli

import (
	"context"
	"os/signal"
	"time"
)

// repeatGrace is how long further signals count as the first one again: tools
// such as timeout signal both a process and its group.
const repeatGrace = time.Second

// watchSignals returns a context that Ctrl-C, SIGTERM or a closed terminal cancels. A later signal ends the process at once.
func watchSignals() (context.Context, func()) {
	signalled, stop := signal.NotifyContext(context.Background(), endingSignals()...)
	ctx, cancel := context.WithCancel(context.Background())
	context.AfterFunc(signalled, func() {
		// The signal may have ended the reader of a pipe too, and a warning to it must not cost the results.
		ignoreBrokenPipes()
		cancel()
		time.AfterFunc(repeatGrace, stop)
	})
	return ctx, stop
}

// interruptible returns what work does, or errInterrupted as soon as ctx is
// cancelled. It is for work that leaves nothing to clean up.
func interruptible[T any](ctx context.Context, work func() (T, error)) (T, error) {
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
