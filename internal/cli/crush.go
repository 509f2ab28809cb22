package cli

import (
	"github.com/spf13/cobra"

	"github.com/mote-engine/mote"
)

const (
	// Balls are crushed when some overlap by crushOverlap of a diameter for crushSteps
	// steps in a row. A falling column that lands does so for fewer.
	crushOverlap = 0.35
	crushSteps   = 60
)

// A crushWatch notices a run whose balls have no room, or more load than the solver can bear.
type crushWatch struct {
	steps   int     // in a row
	since   float64 // when they began
	deepest float64
}

func (c *crushWatch) observe(world *mote.World) {
	switch overlap := world.Overlap(); {
	case c.steps >= crushSteps:
		c.deepest = max(c.deepest, overlap)
	case overlap < crushOverlap:
		c.steps = 0
	case c.steps == 0:
		*c = crushWatch{1, world.Time(), overlap}
	default:
		c.steps, c.deepest = c.steps+1, max(c.deepest, overlap)
	}
}

func (c *crushWatch) warn(cmd *cobra.Command) {
	if c.steps >= crushSteps {
		cmd.PrintErrf("mote: warning: from %.3g s on, balls were crushed into each other by up to %.0f%% of a diameter, "+
			"so the result cannot be trusted; give them more room, less load, closer masses or a shorter step\n", c.since, 100*min(c.deepest, 1))
	}
}
