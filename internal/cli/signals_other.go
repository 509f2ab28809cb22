//go:build !unix

package cli

import (
	"os"
	"syscall"
)

// endingSignals includes SIGTERM, which is how Go reports a closed console on Windows.
func endingSignals() []os.Signal { return []os.Signal{os.Interrupt, syscall.SIGTERM} }

func ignoreBrokenPipes() {}
