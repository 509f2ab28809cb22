// Command mote simulates and draws particle scenes. Without arguments it opens the studio; --help lists the rest.
package main

import (
	"os"

	"github.com/mote-engine/mote/internal/cli"
)

func main() { os.Exit(cli.Main()) }
