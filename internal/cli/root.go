// Package cli is the mote command, with one file for each subcommand.
package cli

import (
	"context"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"
)

// Main runs the command that the process was started with, and returns its exit status.
func Main() int {
	ctx, stop := watchSignals()
	defer stop()
	return execute(ctx, os.Args[1:], os.Stdout, os.Stderr)
}

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "mote",
		Short: "Simulate and draw particles in 2D and 3D",
		Long: "mote simulates particles in 2D and 3D, from scenes written in YAML.\n" +
			"Wherever a command takes a SCENE, give the name of a built-in scene, or a file:\n" +
			"a scene, a snapshot, a .pex or .plist effect, or a Tiled or LDtk level.",
		Example: `  mote                          # open the studio in your browser
  mote scenes                   # list the built-in scenes
  mote run gas                  # simulate one, and print a summary
  mote render gas -o gas.png    # see it
  mote scenes gas > my.yaml     # start your own from it`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.Flags().Bool("version", false, "print the version")
	root.SetVersionTemplate("mote {{.Version}} " + platform() + "\n")
	root.SetFlagErrorFunc(explainFlagError)
	runsStudio(root)
	root.AddCommand(
		newStudioCommand(),
		newRunCommand(),
		newRenderCommand(),
		newSweepCommand(),
		newCheckCommand(),
		newScenesCommand(),
		newSchemaCommand(),
		newConvertCommand(),
		newMazeCommand(),
		newCompletionCommand(),
	)
	completeOtherFlagsWithNothing(root)
	return root
}

// execute runs one command line. Cancelling ctx interrupts it.
func execute(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	root := newRootCommand()
	root.SetArgs(append([]string{}, args...)) // given nil, cobra would read os.Args
	root.SetOut(stdout)
	root.SetErr(stderr)
	understood := false
	root.PersistentPreRunE = func(cmd *cobra.Command, _ []string) error {
		// Cobra would check these only after this hook.
		if err := cmd.ValidateRequiredFlags(); err != nil {
			return err
		}
		err := cmd.ValidateFlagGroups()
		understood = err == nil
		return err
	}
	cmd, err := root.ExecuteContextC(ctx)
	if err == nil {
		return statusDone
	}
	if !understood {
		err = badInputf("%w\nSee '%s --help'.", trimmed(err), cmd.CommandPath())
	}
	fmt.Fprintln(stderr, report(err))
	return exitStatus(err)
}
