//go:build unix

package cli

import (
	"os"
	"os/signal"
	"syscall"
)

func endingSignals() []os.Signal {
	if signal.Ignored(syscall.SIGHUP) { // as under nohup, which watching for it would undo
		return []os.Signal{os.Interrupt, syscall.SIGTERM}
	}
	return []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP}
}

func ignoreBrokenPipes() { signal.Ignore(syscall.SIGPIPE) }
