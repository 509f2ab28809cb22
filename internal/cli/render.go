package cli

import (
	"context"
	"errors"
	"fmt"
	"math"
	"regexp"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/internal/encode"
	"github.com/mote-engine/mote/internal/output"
	"github.com/mote-engine/mote/render"
)

type renderFlags struct {
	sceneFlags
	output, size, sheet string
	options             render.Options
	clip                render.Clip
}

func newRenderCommand() *cobra.Command {
	var f renderFlags
	cmd := &cobra.Command{
		Use:   "render SCENE -o FILE",
		Short: "Draw a scene to a picture, a GIF, a video or a sprite sheet",
		Long: "Simulate a scene and draw it. The name of the output gives its format:\n\n" +
			"  NAME.png         the last frame, or with --sheet, a sprite sheet\n" +
			"  frames/%04d.png  one file for each frame, numbered from 0\n" +
			"  NAME.gif         an animation\n" +
			"  NAME.mp4         a video; needs ffmpeg on the PATH",
		Example: `  mote render gas -o gas.png
  mote render gas -o gas.gif --duration 4 --loop
  mote render gas-3d -o gas.mp4 --size 1920x1080 --fps 60 --set view.orbit=12
  mote render my.yaml -o sheet.png --sheet 8x4 --size 128x128 --transparent`,
		Args:              oneScene,
		ValidArgsFunction: completeScene,
		RunE:              func(cmd *cobra.Command, args []string) error { return f.run(cmd, args[0]) },
	}
	flags := cmd.Flags()
	flags.StringVarP(&f.output, "out", "o", "", "write to `FILE`: .png, .gif, .mp4, or a pattern such as frames/%04d.png")
	flags.StringVar(&f.size, "size", "", "`WxH` of a frame, in pixels (default 1280x720; GIF 640x360; sheet 256x256)")
	flags.Float64Var(&f.clip.FPS, "fps", 0, "draw `N` frames for each simulated second (default 30)")
	flags.BoolVar(&f.options.Transparent, "transparent", false, "leave out the background")
	flags.StringVar(&f.sheet, "sheet", "", "lay `COLSxROWS` frames, spread over the run, out in one PNG")
	flags.BoolVar(&f.clip.Loop, "loop", false, "make the last frame lead seamlessly into the first")
	f.register(cmd)
	completeFlags(cmd, completers{"out": filesOf(".png", ".gif", ".mp4")})
	return cmd
}

func (f *renderFlags) run(cmd *cobra.Command, name string) error {
	if err := f.parse(cmd); err != nil {
		return err
	}
	sim, err := f.load(cmd, name)
	if err != nil {
		return err
	}
	if err := checkNotInputs([]destination{{"out", f.output}}, inputsOf(name, sim.scene)); err != nil {
		return err
	}
	f.options.View, f.clip.Steps = sim.scene.View, sim.steps
	if f.sheet != "" && f.clip.FPS > 0 && !cmd.Flags().Changed("steps") && !cmd.Flags().Changed("duration") {
		// The sheet and the rate together say how long the run is.
		seconds := float64(f.clip.Columns) * float64(f.clip.Rows) / f.clip.FPS
		f.clip.Steps = int64(min(math.Round(seconds/sim.world.Config().Step), maxSteps))
		sim.steps = f.clip.Steps
	}
	if !f.isStill() || f.saysHowFar(cmd) {
		return f.record(cmd, name, sim, nil)
	}
	var alive population
	if err := f.record(cmd, name, sim, &alive); !errors.Is(err, errDiedAway) {
		return err
	}
	world, err := sim.scene.Build()
	if err != nil {
		return err
	}
	if f.clip.Steps, err = alive.bestStep(cmd.Context(), world.Clone()); err != nil {
		return err
	}
	cmd.PrintErrf("mote: the effect has died away by the end, so this shows %.3g s; --duration chooses another time\n", float64(f.clip.Steps)*world.Config().Step)
	return f.record(cmd, name, &simulation{scene: sim.scene, world: world, steps: f.clip.Steps}, nil)
}

func (f *renderFlags) isStill() bool {
	return output.Extension(f.output) == ".png" && f.sheet == "" && encode.FrameNumbers(f.output) == 0
}

// record simulates and draws. Given a population to follow, it draws no last frame that would be empty.
func (f *renderFlags) record(cmd *cobra.Command, name string, sim *simulation, alive *population) error {
	recording, err := render.Record(cmd.Context(), sim.world, f.output, f.options, f.clip)
	if err != nil {
		return renderError(name, err)
	}
	defer recording.Discard()
	f.warn(cmd, recording)
	stopped := renderError(name, sim.advance(cmd, func() error {
		if alive != nil {
			alive.observe(sim.world)
			if sim.taken == sim.steps && alive.hasDiedAway(sim.world) {
				return errDiedAway
			}
		}
		return recording.Capture(cmd.Context())
	}))
	if stopped != nil && !errors.Is(stopped, errInterrupted) {
		return stopped
	}
	if err := recording.Close(); err != nil {
		return err
	}
	f.summarize(cmd, recording)
	return stopped
}

func (f *renderFlags) parse(cmd *cobra.Command) (err error) {
	if f.output == "" {
		return badInputf("render needs a file to write; add -o and a name ending in .png, .gif or .mp4")
	}
	if cmd.Flags().Changed("fps") && f.clip.FPS == 0 {
		return badInputf("--fps: 0 draws nothing; use a rate such as 30")
	}
	if cmd.Flags().Changed("size") {
		f.options.Width, f.options.Height, err = parsePair("size", f.size, "1280x720")
	}
	if err == nil && cmd.Flags().Changed("sheet") {
		f.clip.Columns, f.clip.Rows, err = parsePair("sheet", f.sheet, "8x4")
	}
	return err
}

var pairPattern = regexp.MustCompile(`^\s*0*([1-9][0-9]*)\s*[xX×]\s*0*([1-9][0-9]*)\s*$`)

func parsePair(flag, text, example string) (first, second int, err error) {
	parts := pairPattern.FindStringSubmatch(text)
	if parts == nil {
		return 0, 0, badInputf("--%s: %q is not two whole numbers above 0; write it as in %s", flag, text, example)
	}
	first, err = strconv.Atoi(parts[1])
	if err == nil {
		second, err = strconv.Atoi(parts[2])
	}
	if err != nil {
		return 0, 0, badInputf("--%s: %s is too large; use something like %s", flag, text, example)
	}
	return first, second, nil
}

// renderError blames the flags or the scene for what is their fault.
func renderError(sceneName string, err error) error {
	field, isField := errors.AsType[*mote.FieldError](err)
	switch {
	case errors.Is(err, context.Canceled):
		return errInterrupted
	case !isField:
		return err
	case field.Key == "output":
		return badInputf("%s", field.Problem)
	case strings.HasPrefix(field.Key, "materials."):
		return badInputf("%s: %w", sceneName, err)
	}
	return badInputf("--%w", field)
}

// warn tells where the format cannot give what the flags ask for.
func (f *renderFlags) warn(cmd *cobra.Command, recording *render.Recording) {
	if size := recording.Size(); f.size != "" && (size.X != f.options.Width || size.Y != f.options.Height) {
		cmd.PrintErrf("mote: warning: MP4 needs an even width and height; using %dx%d\n", size.X, size.Y)
	}
	if fps := recording.FPS(); f.sheet == "" && fps > 0 && fps < f.clip.FPS {
		cmd.PrintErrf("mote: warning: a GIF plays at most %g frames a second; using that\n", fps)
	}
}

func (f *renderFlags) summarize(cmd *cobra.Command, recording *render.Recording) {
	size := recording.Size()
	what := fmt.Sprintf("%dx%d", size.X, size.Y)
	if recording.Frames() > 1 {
		what = fmt.Sprintf("%d frames of %s", recording.Frames(), what)
		if fps := recording.FPS(); fps > 0 {
			what += fmt.Sprintf(", %.4g a second", fps)
		}
	}
	cmd.PrintErrf("wrote %s: %s\n", printable(f.output), what)
}
