//go:build !child

package contender

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"

	"github.com/mote-engine/mote/internal/wasmbuild"
)

// ReleaseCommit is the release that targets are ratios to.
const ReleaseCommit = "b272648"

// Build is a build of mote other than the one in this process.
type Build struct {
	Release bool // from git history, in place of the working tree
	Wasm    bool // as WebAssembly, under Node.js
}

func (b Build) String() string {
	name := "the working tree"
	if b.Release {
		name = "the release, " + ReleaseCommit
	}
	if b.Wasm {
		name += ", as WebAssembly"
	}
	return name
}

// built has the command line of each build that this process has made.
var built sync.Map

// command builds package child into env.Dir, the first time, and returns the command line that runs it.
// The tag child leaves out the contenders that need mote's internals, or more than the release has.
func (b Build) command(ctx context.Context, env Env) ([]string, error) {
	dir, err := filepath.Abs(env.Dir)
	if err != nil {
		return nil, err
	}
	program := filepath.Join(dir, fmt.Sprintf("child-release=%t-wasm=%t", b.Release, b.Wasm))
	if line, ok := built.Load(program); ok {
		return line.([]string), nil
	}
	line, arguments := []string{program}, []string{"build", "-tags", "child", "-o", program}
	if b.Release {
		modFile, err := exportRelease(ctx, dir)
		if err != nil {
			return nil, err
		}
		arguments = append(arguments, "-mod=mod", "-modfile", modFile)
	}
	if _, err := b.goCommand(ctx, append(arguments, "github.com/mote-engine/mote/bench/internal/child")...); err != nil {
		return nil, err
	}
	if b.Wasm {
		root, err := b.goCommand(ctx, "env", "GOROOT")
		if err != nil {
			return nil, err
		}
		line = []string{"node", filepath.Join(root, "lib", "wasm", "wasm_exec_node.js"), program}
	}
	built.Store(program, line)
	return line, nil
}

// goCommand runs the go command for this build, and returns the last line that it printed.
func (b Build) goCommand(ctx context.Context, arguments ...string) (string, error) {
	command := exec.CommandContext(ctx, "go", arguments...)
	if b.Wasm { // the release gets the same toolchain, so that the two differ in mote's code alone
		command.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm", "GOTOOLCHAIN="+wasmbuild.Toolchain)
	}
	printed, err := output(command)
	return lastLine(printed), err
}

func lastLine(printed string) string {
	printed = strings.TrimSpace(printed)
	return printed[strings.LastIndex(printed, "\n")+1:]
}

// exportRelease writes the release's files under dir, and returns a go.mod for the benchmark that uses them.
func exportRelease(ctx context.Context, dir string) (modFile string, err error) {
	ownModFile, err := Build{}.goCommand(ctx, "env", "GOMOD")
	if err != nil {
		return "", err
	}
	bench, release, archive := filepath.Dir(ownModFile), filepath.Join(dir, "release"), filepath.Join(dir, "release.tar")
	if _, err := output(exec.CommandContext(ctx, "git", "-C", filepath.Dir(bench), "archive", "--prefix=release/", "-o", archive, ReleaseCommit)); err != nil {
		return "", fmt.Errorf("the release comes from git history, which a shallow clone or an archive lacks; -rows can leave it out: %w", err)
	}
	_, err = output(exec.CommandContext(ctx, "tar", "-xf", archive, "-C", dir))
	if err := errors.Join(err, os.Remove(archive)); err != nil {
		return "", err
	}
	for _, extension := range []string{".mod", ".sum"} {
		content, err := os.ReadFile(filepath.Join(bench, "go"+extension))
		if err := errors.Join(err, os.WriteFile(release+extension, content, 0o644)); err != nil {
			return "", err
		}
	}
	_, err = Build{}.goCommand(ctx, "mod", "edit", "-replace", "github.com/mote-engine/mote="+release, release+".mod")
	return release + ".mod", err
}
