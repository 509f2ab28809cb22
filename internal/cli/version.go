package cli

import (
	"fmt"
	"runtime"
	"runtime/debug"
)

// version returns what the Go toolchain stamped on this build: a release's tag, or a pseudo-version
// that ends in the commit, with +dirty after edits. It stamps nothing under go run or -buildvcs=false.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}

func platform() string {
	return fmt.Sprintf("%s %s/%s", runtime.Version(), runtime.GOOS, runtime.GOARCH)
}
