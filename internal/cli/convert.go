package cli

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/atomicfile"
	"github.com/mote-engine/mote/scene"
)

type convertFlags struct {
	out string
	scene.ConvertOptions
}

func newConvertCommand() *cobra.Command {
	var f convertFlags
	cmd := &cobra.Command{
		Use:   "convert FILE",
		Short: "Turn a .pex or .plist effect, a Tiled or LDtk level or a maze into a scene",
		Long: "Writes another tool's file as a scene to edit. An effect's texture goes beside it, as NAME-texture.png.\n" +
			"What cannot be honoured is named in a warning.",
		Example: `  mote convert fire.pex -o fire.yaml
  mote convert level.tmx --layer Walls --layer Crates -o level.yaml
  mote convert world.ldtk --level Cave --value dirt --value stone -o cave.yaml
  mote convert my.txt -o maze.yaml`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 {
				return fmt.Errorf("convert takes one file, and got %d; give an effect, a level or a maze", len(args))
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, args []string) error { return f.run(cmd, args[0]) },
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.StringVarP(&f.out, "out", "o", "", "write the scene to `FILE` (default: print it, without its texture)")
	flags.StringArrayVar(&f.Layers, "layer", nil, "make the layer or group of this `NAME` solid; repeatable")
	flags.StringVar(&f.Level, "level", "", "take the LDtk level of this `NAME` (default: the first)")
	flags.StringArrayVar(&f.Values, "value", nil, "make only the LDtk IntGrid value or group of this `NAME` or number solid; repeatable")
	flags.BoolVar(&f.FlipY, "flip-y", false, "turn it upside down, for a file whose y points the other way")
	flags.StringVar((*string)(&f.YAxis), "y-axis", "", "mirror coordinates for a scene whose y points `up|down` (default: as in the file)")
	completeFlags(cmd, completers{"y-axis": words(mote.YUp, mote.YDown), "out": filesOf(".yaml", ".yml")})
	return cmd
}

func (f *convertFlags) run(cmd *cobra.Command, name string) error {
	toFile := f.out != "" && !atomicfile.IsStream(f.out)
	if toFile {
		if err := f.checkOut(); err != nil {
			return err
		}
		f.TextureName = strings.TrimSuffix(filepath.Base(f.out), filepath.Ext(f.out)) + "-texture.png"
	}
	c, err := interruptible(cmd.Context(), func() (*scene.Conversion, error) {
		c, err := scene.Convert(nil, name, f.ConvertOptions)
		var s *scene.Scene
		if err == nil {
			s, err = c.Scene()
		}
		if err == nil {
			_, err = s.Build()
		}
		if err != nil {
			return nil, badInput(err)
		}
		if !toFile {
			return c, nil
		}
		destinations := []destination{{"out", f.out}}
		if c.Texture != nil {
			destinations = append(destinations, destination{"out", f.texturePath(c)})
		}
		return c, checkNotInputs(destinations, inputsOf(name, s))
	})
	if err != nil {
		return err
	}
	noteImport(cmd, name, c.Notes)
	warnOfImport(cmd, name, c.Warnings)
	if !toFile && c.Texture != nil {
		warnOfImport(cmd, name, []string{"the texture is not written; give -o with a file to get it too"})
		c.Texture = nil
	}
	if f.out == "" {
		_, err = cmd.OutOrStdout().Write(c.Text)
		return err
	}
	return f.write(c)
}

func (f *convertFlags) checkOut() error {
	if !slices.Contains([]string{".yaml", ".yml"}, strings.ToLower(filepath.Ext(f.out))) {
		return badInputf("--out: a scene is YAML; end %q with .yaml", f.out)
	}
	return nil
}

func (f *convertFlags) texturePath(c *scene.Conversion) string {
	return filepath.Join(filepath.Dir(f.out), c.TextureName)
}

// write commits neither file until both are written.
func (f *convertFlags) write(c *scene.Conversion) error {
	paths, contents := []string{f.out}, [][]byte{c.Text}
	if c.Texture != nil {
		paths, contents = append(paths, f.texturePath(c)), append(contents, c.Texture)
	}
	var files []*atomicfile.File
	for i, path := range paths {
		file, err := atomicfile.Create(path)
		if err != nil {
			return err
		}
		defer file.Discard()
		if _, err := file.Write(contents[i]); err != nil {
			return err
		}
		files = append(files, file)
	}
	for _, file := range slices.Backward(files) {
		if err := file.Commit(); err != nil {
			return err
		}
	}
	return nil
}

func noteImport(cmd *cobra.Command, name string, notes []string) {
	for _, note := range notes {
		cmd.PrintErrf("mote: %s: %s\n", printable(name), printable(note))
	}
}

func warnOfImport(cmd *cobra.Command, name string, warnings []string) {
	for _, warning := range warnings {
		cmd.PrintErrf("mote: warning: %s: %s\n", printable(name), printable(warning))
	}
}
