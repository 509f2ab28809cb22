package wasmbuild

import (
	"go/version"
	"runtime"
	"slices"
	"strings"
	"testing"
)

func TestAnOldGoThatMayNotFetchStillBuilds(t *testing.T) {
	t.Setenv("GOTOOLCHAIN", "local")
	var notes strings.Builder
	env := Env(t.Context(), &notes)
	if !slices.Contains(env, "GOARCH=wasm") || slices.Contains(env, "GOTOOLCHAIN="+Toolchain) {
		t.Errorf("the environment ends in %v", env[len(env)-3:])
	}
	if old := version.Compare(runtime.Version(), "go1.27") < 0; old && !strings.Contains(notes.String(), "without vector kernels") {
		t.Errorf("%s gives the note %q", runtime.Version(), &notes)
	}
}
