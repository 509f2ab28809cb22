// Command mote simulates and draws particle scenes. Run it without arguments for help.
package main

import (
	"os"

	"github.com/mote-engine/mote/internal/cli"
)

func main() { os.Exit(cli.Main()) }
