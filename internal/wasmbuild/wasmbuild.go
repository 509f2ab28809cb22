// Package wasmbuild chooses the Go toolchain that builds mote for a browser.
package wasmbuild

import (
	"context"
	"fmt"
	"go/version"
	"io"
	"os"
	"os/exec"
	"slices"
	"strings"
)

// Toolchain is what a Go before 1.27 fetches, since its own assembler has no WebAssembly SIMD.
const Toolchain = "go1.27.3"

// Env returns the environment in which the go command builds for js/wasm, with vector kernels if it can.
// If it cannot, as without a network or with GOTOOLCHAIN=local, a note says so, and the build still works.
func Env(ctx context.Context, notes io.Writer) []string {
	env := append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	setting := func(name string, env []string) string {
		command := exec.CommandContext(ctx, "go", "env", name)
		command.Env = env
		value, _ := command.Output() // a go command that fails gives no value, and its build will say why
		return strings.TrimSpace(string(value))
	}
	have := setting("GOVERSION", env)
	if version.Compare(have, "go1.27") < 0 {
		newer := slices.Concat(env, []string{"GOTOOLCHAIN=" + Toolchain})
		if !strings.HasSuffix(setting("GOTOOLCHAIN", env), "auto") || setting("GOVERSION", newer) != Toolchain {
			fmt.Fprintf(notes, "Building without vector kernels, so steps take two to four times as long. They need Go 1.27: "+
				"install it, or set GOTOOLCHAIN=auto with a network, to fetch %s.\n", Toolchain)
			return env
		}
		env, have = newer, Toolchain
	}
	if version.Lang(have) == "go1.27" && setting("GOEXPERIMENT", env) == "" {
		env = append(env, "GOEXPERIMENT=nojsonv2") // its new encoding/json would add 0.2 MB to a compressed download
	}
	return env
}
