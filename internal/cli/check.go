package cli

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"
)

func newCheckCommand() *cobra.Command {
	var f sceneFlags
	cmd := &cobra.Command{
		Use:   "check SCENE...",
		Short: "Validate scenes and place their particles, without stepping",
		Example: `  mote check my.yaml
  mote check *.yaml --set seed=2`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) == 0 {
				return errors.New("check takes at least one scene; give files, or names from 'mote scenes'")
			}
			return nil
		},
		ValidArgsFunction: completeScenes,
		RunE: func(cmd *cobra.Command, names []string) error {
			var failures []error
			for _, name := range names {
				sim, err := f.load(cmd, name)
				if err == nil {
					_, err = fmt.Fprintf(cmd.OutOrStdout(), "%s: ok, %s in %dD\n",
						printable(name), counted(sim.world.Len(), "particle"), sim.world.Config().Dimensions)
				}
				failures = append(failures, err)
				if errors.Is(err, errInterrupted) {
					break
				}
			}
			return errors.Join(failures...)
		},
	}
	registerSet(cmd, &f.set)
	return cmd
}
