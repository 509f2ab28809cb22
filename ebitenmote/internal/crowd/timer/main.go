// Timer times ebitenmote's Draw on a crowd for the benchmark, and prints the result as JSON. It needs a display.
// The world's steps and the graphics card's work are off the clock.
package main

import (
	"cmp"
	"encoding/json"
	"flag"
	"log"
	"os"
	"runtime"
	"time"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/mote-engine/mote/ebitenmote/internal/crowd"
)

var (
	load    = flag.String("load", "balls", "the `name` of the crowd")
	count   = flag.Int("count", 100_000, "the particles in a screen")
	screens = flag.Int("screens", 1, "the width of the world")
	warmUp  = flag.Int("warm-up", 10, "the frames before the clock starts")
	timed   = flag.Int("timed", 20, "the frames on the clock")
)

func main() {
	flag.Parse()
	if err := ebiten.RunGame(game{}); err != nil {
		log.Fatal(err)
	}
}

// A game does all its work in one update, since only a running game can wait for the graphics card.
type game struct{}

func (game) Draw(*ebiten.Image)         {}
func (game) Layout(int, int) (int, int) { return 1, 1 }

func (game) Update() error {
	c, err := crowd.New(*load, *count, *screens)
	if err != nil {
		return err
	}
	var result struct{ Mean, Slowest, Allocations float64 }
	for frame := range *warmUp + *timed {
		if err := c.World.Step(); err != nil {
			return err
		}
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		began := time.Now()
		if err := c.Draw(); err != nil {
			return err
		}
		took := time.Since(began).Seconds()
		runtime.ReadMemStats(&after)
		c.Finish()
		if frame >= *warmUp {
			result.Mean += took / float64(*timed)
			result.Slowest = max(result.Slowest, took)
			result.Allocations += float64(after.Mallocs-before.Mallocs) / float64(*timed)
		}
	}
	return cmp.Or(json.NewEncoder(os.Stdout).Encode(result), ebiten.Termination)
}
