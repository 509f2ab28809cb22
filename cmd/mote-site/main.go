// Mote-site writes the studio, with its lessons and its engine, as files for any web host.
//
// From a checkout of mote:
//
//	go run ./cmd/mote-site -o DIR
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/signal"

	"github.com/mote-engine/mote/internal/studio/site"
)

func main() {
	folder := flag.String("o", "", "write the site into `DIR`, which is new, empty or an earlier site")
	flag.Parse()
	if *folder == "" || flag.NArg() > 0 {
		fmt.Fprintln(os.Stderr, "usage: go run ./cmd/mote-site -o DIR")
		os.Exit(2)
	}
	if err := write(*folder); err != nil {
		fmt.Fprintln(os.Stderr, "mote-site:", err)
		os.Exit(1)
	}
}

func write(folder string) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	if err := site.CheckFolder(folder); err != nil {
		return err
	}
	files, err := site.Build(ctx)
	if err != nil {
		return err
	}
	if err := files.Write(folder); err != nil {
		return err
	}
	total := 0
	for _, data := range files {
		total += len(data)
	}
	fmt.Printf("Wrote %d files to %s: %.2f MB, of which the engine is %.2f MB.\n", len(files), folder, float64(total)/1e6, float64(len(files[site.EngineFile]))/1e6)
	return nil
}
