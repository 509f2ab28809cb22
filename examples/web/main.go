// Web builds an example for the browser, and serves it.
//
//	go run ./web                  # the game
//	go run ./web ./pointer        # another example
//	go run ./web -o site          # only writes the three files, for any web server
package main

import (
	"cmp"
	"context"
	_ "embed"
	"errors"
	"flag"
	"fmt"
	"log"
	"net"
	"net/http"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strings"

	"github.com/mote-engine/mote/internal/wasmbuild"
)

//go:embed index.html
var page []byte

func main() {
	address := flag.String("addr", "127.0.0.1:0", "the address to serve on; port 0 is any that is free")
	folder := flag.String("o", "", "write the files to this `folder`, and do not serve them")
	flag.Parse()
	log.SetFlags(0)
	if err := run(cmp.Or(flag.Arg(0), "./quench"), *folder, *address); err != nil {
		log.Fatal(err)
	}
}

func run(game, folder, address string) (err error) {
	if folder != "" {
		return build(game, folder)
	}
	interrupted, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	if folder, err = os.MkdirTemp("", "mote-web"); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(folder)) }()
	if err := build(game, folder); err != nil {
		return err
	}
	return serve(interrupted, folder, address)
}

// build writes the game, the script from the Go release that loads it, and a page.
func build(game, folder string) error {
	// This sets GOOS=js and GOARCH=wasm, and GOTOOLCHAIN too if your Go is older than the 1.27 that vector kernels need.
	env := wasmbuild.Env(context.Background(), os.Stderr)
	compile := exec.Command("go", "build", "-ldflags=-s -w", "-o", filepath.Join(folder, "game.wasm"), game)
	compile.Env, compile.Stderr = env, os.Stderr
	if err := compile.Run(); err != nil {
		return fmt.Errorf("building %s: %w", game, err)
	}
	ask := exec.Command("go", "env", "GOROOT")
	ask.Env = env
	root, err := ask.Output()
	if err != nil {
		return err
	}
	loader, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(root)), "lib", "wasm", "wasm_exec.js"))
	if err != nil {
		return err
	}
	return errors.Join(os.WriteFile(filepath.Join(folder, "wasm_exec.js"), loader, 0o644), os.WriteFile(filepath.Join(folder, "index.html"), page, 0o644))
}

func serve(ctx context.Context, folder, address string) error {
	listener, err := net.Listen("tcp", address)
	if err != nil {
		return err
	}
	fmt.Printf("http://%s/\n", listener.Addr())
	context.AfterFunc(ctx, func() { _ = listener.Close() })
	if err := http.Serve(listener, http.FileServer(http.Dir(folder))); ctx.Err() == nil {
		return err
	}
	return nil
}
