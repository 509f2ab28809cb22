package cli

import (
	"fmt"
	"io"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"github.com/mote-engine/mote/scene"
)

func newScenesCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "scenes [NAME]",
		Short: "List the built-in scenes, or print one to copy and edit",
		Example: `  mote scenes
  mote scenes cradle > my.yaml`,
		Args:      cobra.MaximumNArgs(1),
		ValidArgs: scene.Builtins(),
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 {
				return listScenes(cmd.OutOrStdout())
			}
			source, err := scene.Builtin(args[0])
			if err != nil {
				return badInput(err)
			}
			_, err = cmd.OutOrStdout().Write(source)
			return err
		},
	}
}

func listScenes(out io.Writer) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	for _, name := range scene.Builtins() {
		source, err := scene.Builtin(name)
		if err != nil {
			return err
		}
		s, err := scene.Parse(name, source, nil)
		if err != nil {
			return err
		}
		fmt.Fprintf(table, "%s\t%s\n", name, strings.Join(strings.Fields(s.Description), " "))
	}
	return table.Flush()
}
