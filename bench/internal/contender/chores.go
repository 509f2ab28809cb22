//go:build !child

package contender

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"runtime/debug"
	"slices"
	"time"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/bench/internal/state"
	"github.com/mote-engine/mote/internal/format/csvout"
)

// timeChore times one job that is not a step.
func timeChore(env Env, about string, job func() error) (Result, error) {
	debug.FreeOSMemory()
	result := Result{About: about, Slowest: math.NaN()}
	err := env.Profile.during(func() error {
		began := time.Now()
		err := job()
		result.Mean = time.Since(began).Seconds()
		return err
	})
	return result, err
}

// Placing is mote placing the gas's discs at random in a box. It needs no start.
type Placing struct {
	Count    int
	Fraction float64 // of the area
}

func (p Placing) newWorld() (*mote.World, error) {
	size := vec(state.Box(2, p.Count, p.Fraction).Size)
	world, err := newWorld(mote.Config{Bounds: &mote.Bounds{Max: size}})
	if err != nil {
		return nil, err
	}
	gas, err := world.AddMaterial(mote.Material{Name: "gas", Radius: mote.Fixed(state.GasRadius), Mass: mote.Fixed(1), Restitution: 1})
	return world, errors.Join(err, world.Place(mote.Placement{
		Material: gas, In: mote.Box{Max: size}, Count: &p.Count, Launch: mote.Launch{Speed: mote.Range{Max: 3}},
	}))
}

// Run implements [Contender].
func (p Placing) Run(_ context.Context, env Env, _ *state.State, _ Span) (Result, error) {
	return timeChore(env, "mote's placement: threads 1", func() error {
		_, err := p.newWorld()
		return err
	})
}

// Loading is mote building a [Clutter] and taking its first step. It needs no start.
type Loading Clutter

// Run implements [Contender].
func (l Loading) Run(_ context.Context, env Env, _ *state.State, _ Span) (Result, error) {
	return timeChore(env, "mote's placement: threads 1", func() error {
		world, err := Clutter(l).newWorld()
		if err != nil {
			return err
		}
		return world.Step()
	})
}

// Writing is mote writing a gas as CSV to a file, as `mote run --out` does. It needs no start.
type Writing struct {
	Count int
	// Plain times writing the finished text instead.
	Plain bool
}

// Run implements [Contender].
func (w Writing) Run(_ context.Context, env Env, _ *state.State, _ Span) (result Result, err error) {
	world, err := Placing{w.Count, state.GasFraction}.newWorld()
	if err == nil {
		err = world.Step() // which takes the rows out of the order of their ids
	}
	if err != nil {
		return Result{}, err
	}
	write := func(out io.Writer) error {
		csv := csvout.NewParticles(out, world, nil)
		return cmp.Or(csv.Record(), csv.Flush())
	}
	var text bytes.Buffer
	if err := write(&text); err != nil {
		return Result{}, err
	}
	if lines := bytes.Count(text.Bytes(), []byte{'\n'}); lines != w.Count+1 {
		return Result{}, fmt.Errorf("%d particles made %d lines", w.Count, lines)
	}
	if w.Plain {
		write = func(out io.Writer) (err error) {
			for piece := range slices.Chunk(text.Bytes(), 1<<18) {
				if _, err = out.Write(piece); err != nil {
					break
				}
			}
			return err
		}
	}
	file, err := os.CreateTemp("", "mote-bench-*.csv")
	if err != nil {
		return Result{}, err
	}
	defer func() { err = errors.Join(err, file.Close(), os.Remove(file.Name())) }()
	return timeChore(env, fmt.Sprintf("CSV: %d bytes, to a temporary file, without syncing it", text.Len()), func() error { return write(file) })
}
