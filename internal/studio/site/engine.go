package site

import (
	"bytes"
	"compress/gzip"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/mote-engine/mote/internal/wasmbuild"
)

const module = "github.com/mote-engine/mote"

// coldPackages take no part in a step or in packing particles. Compiling them without inlining takes about 6% off the download.
var coldPackages = []string{
	"archive/...", "bufio", "bytes", "compress/...", "context", "crypto/...", "encoding/...", "errors", "fmt",
	"image/gif", "image/jpeg", "image/png", "io/...", "log", "os", "path/...", "reflect", "regexp/...",
	"strconv", "strings", "syscall/...", "testing/...", "time", "unicode",
	"internal/bisect", "internal/poll", "internal/reflectlite", "internal/strconv",
	"github.com/klauspost/...", "github.com/mazznoer/...", "go.yaml.in/...", "golang.org/x/...", "howett.net/...",
	module + "/maze", module + "/render/...", module + "/scene/...",
	module + "/internal/convert", module + "/internal/encode", module + "/internal/format/...",
	module + "/internal/picture", module + "/internal/scenery", module + "/internal/union",
	module + "/internal/studio/bundle", module + "/internal/studio/lesson", module + "/internal/studio/session",
}

// addEngine compiles the engine, and adds it with the script that Go's WebAssembly needs.
func (s Site) addEngine(ctx context.Context) error {
	folder, err := os.MkdirTemp("", "mote-site-")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(folder) }()
	program := filepath.Join(folder, "engine.wasm")
	env := wasmbuild.Env(ctx, os.Stderr)
	build := []string{"build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", program}
	for _, pattern := range coldPackages {
		build = append(build, "-gcflags="+pattern+"=-l")
	}
	if _, err := goCommand(ctx, env, append(build, module+"/internal/studio/worker")...); err != nil {
		return fmt.Errorf("cannot compile the engine; run this in a checkout of mote, with Go on the path: %w", err)
	}
	wasm, err := os.ReadFile(program)
	if err != nil {
		return err
	}
	if wasm, err = mergeDataSegments(wasm); err != nil {
		return err
	}
	end := endOfCode(wasm)
	s[EngineFile] = compress(append(splitOperands(wasm[:end], operandFilters), wasm[end:]...))
	root, err := goCommand(ctx, env, "env", "GOROOT")
	if err != nil {
		return err
	}
	s["workers/wasm_exec.js"], err = os.ReadFile(filepath.Join(root, "lib", "wasm", "wasm_exec.js"))
	return err
}

// goCommand runs go in an environment, and returns what it prints.
func goCommand(ctx context.Context, env []string, args ...string) (string, error) {
	var complaints strings.Builder
	command := exec.CommandContext(ctx, "go", args...)
	command.Env = env
	command.Stderr = &complaints
	out, err := command.Output()
	if err != nil {
		return "", fmt.Errorf("%w\n%s", err, strings.TrimSpace(complaints.String()))
	}
	return strings.TrimSpace(string(out)), nil
}

func compress(data []byte) []byte {
	var packed bytes.Buffer // Writing to it never fails.
	packer, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression)
	_, _ = packer.Write(data)
	_ = packer.Close()
	return packed.Bytes()
}
