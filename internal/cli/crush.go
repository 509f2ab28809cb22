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
// Snapshots hold it under its keys.
type crushWatch struct {
	Steps   int     `key:"steps"` // in a row
	Since   float64 `key:"since"` // when they began
	Deepest float64 `key:"deepest"`
}

func (c *crushWatch) observe(world *mote.World) {
	switch overlap := world.Overlap(); {
	case c.Steps >= crushSteps:
		c.Deepest = max(c.Deepest, overlap)
	case overlap < crushOverlap:
		c.Steps = 0
	case c.Steps == 0:
		*c = crushWatch{1, world.Time(), overlap}
	default:
		c.Steps, c.Deepest = c.Steps+1, max(c.Deepest, overlap)
	}
}

func (c *crushWatch) warn(cmd *cobra.Command) {
	if c.Steps >= crushSteps {
		cmd.PrintErrf("mote: warning: from %.3g s on, balls were crushed into each other by up to %.0f%% of a diameter, "+
			"so the result cannot be trusted; give them more room, less load, closer masses or a shorter step\n", c.Since, 100*min(c.Deepest, 1))
	}
}
