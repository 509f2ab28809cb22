package contender

import (
	"context"
	_ "embed" // for the driver's source
	"fmt"
	"strings"

	"github.com/mote-engine/mote/bench/internal/state"
)

//go:embed drivers/chipmunk.c
var chipmunkSource string

// Chipmunk is Chipmunk2D with its spatial hash and no sleeping.
type Chipmunk struct {
	Iterations     int     // of its solver
	Cell           float64 // the width of the hash's cells
	BucketsPerDisc int
}

// Run implements [Contender].
func (c Chipmunk) Run(ctx context.Context, env Env, start *state.State, span Span) (Result, error) {
	if err := checkPlainGas(start); err != nil {
		return Result{}, err
	}
	run, err := driver{"chipmunk", chipmunkSource}.run(ctx, env, start.Balls,
		len(start.Balls), start.Size[0], start.Size[1], state.StepSeconds, span.WarmUp, span.Timed,
		c.Iterations, c.Cell, c.BucketsPerDisc*len(start.Balls))
	about := fmt.Sprintf("Chipmunk2D %s: spatial hash with cells of %g and %d buckets a disc, %d solver iterations, no sleeping",
		run.version, c.Cell, c.BucketsPerDisc, c.Iterations)
	if strings.Contains(run.printed, "Debug Enabled") {
		about += "; this build of the library has its assertions on"
	}
	return Result{About: about, Final: run.final, Mean: run.seconds / float64(span.Timed)}, err
}
