package cli

import (
	"github.com/spf13/cobra"

	"github.com/mote-engine/mote/scene"
)

func newSchemaCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "schema",
		Short: "Print the JSON Schema of scene files, for editors",
		Long: "Print the JSON Schema of scene files. An editor with a YAML language server completes\n" +
			"and explains keys once the schema is saved, and a scene starts with this line:\n\n" +
			"  # yaml-language-server: $schema=mote.schema.json",
		Example:           "  mote schema > mote.schema.json",
		Args:              cobra.NoArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
		RunE: func(cmd *cobra.Command, _ []string) error {
			_, err := cmd.OutOrStdout().Write(scene.Schema())
			return err
		},
	}
}
