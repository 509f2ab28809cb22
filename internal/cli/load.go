package cli

import (
	"fmt"
	"math"

	"github.com/spf13/cobra"

	"github.com/mote-engine/mote"
	"github.com/mote-engine/mote/scene"
)

// maxSteps keeps step numbers exact as float64.
const maxSteps = 1 << 53

// sceneFlags are the flags of every command that simulates a scene.
type sceneFlags struct {
	steps    int64
	duration float64
	set      []string
	threads  int
	kernel   string
	// noteFiles, if not nil, hears of the files that the scene needs, before the world reads them.
	noteFiles func(names []string)
}

func (f *sceneFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.SortFlags = false
	flags.Var(newIntFlag(&f.steps), "steps", "take `N` steps; 0 gives the initial state (default: the scene's duration)")
	flags.Float64Var(&f.duration, "duration", 0, "simulate this many `SECONDS`, rounded to whole steps")
	registerSet(cmd, &f.set)
	flags.Var(newIntFlag(&f.threads), "threads", "use at most `N` threads; never changes a result (default: every core)")
	flags.StringVar(&f.kernel, "kernel", string(mote.KernelAuto), "`NAME` of the instruction set: auto, go, avx2, avx512 or neon; never changes a result")
	completeFlags(cmd, completers{"kernel": words(mote.KernelAuto, mote.KernelGo, mote.KernelAVX2, mote.KernelAVX512, mote.KernelNEON)})
}

func registerSet(cmd *cobra.Command, set *[]string) {
	cmd.Flags().StringArrayVar(set, "set", nil, "override or add a scene key, as `PATH=VALUE` with VALUE in YAML; repeatable")
	completeFlags(cmd, completers{"set": completeKey})
}

// oneScene is the cobra.PositionalArgs of a command that takes a SCENE.
func oneScene(cmd *cobra.Command, args []string) error {
	if len(args) != 1 {
		return fmt.Errorf("%s takes one scene, and got %d; give a file, or a name from 'mote scenes'", cmd.Name(), len(args))
	}
	return nil
}

// A simulation is a scene, the world built from it, and how far to take it.
type simulation struct {
	scene *scene.Scene
	world *mote.World
	steps int64 // to take
	crush crushWatch
	stepTiming
}

// load reads the scene of that name and builds its world, as the flags ask.
func (f *sceneFlags) load(cmd *cobra.Command, name string) (*simulation, error) {
	if err := f.check(cmd); err != nil {
		return nil, err
	}
	return interruptible(cmd.Context(), func() (*simulation, error) {
		s, err := scene.Load(name, f.set...)
		if err != nil {
			return nil, badInput(err)
		}
		noteImport(cmd, name, s.Notes())
		warnOfImport(cmd, name, s.Warnings())
		s.Threads, s.Kernel = f.threads, mote.Kernel(f.kernel)
		if f.noteFiles != nil {
			f.noteFiles(s.FileNames())
		}
		world, err := s.Build()
		if err != nil {
			return nil, badInput(err)
		}
		steps, err := f.stepCount(cmd, s, world)
		return &simulation{scene: s, world: world, steps: steps}, err
	})
}

func (f *sceneFlags) check(cmd *cobra.Command) error {
	switch {
	case cmd.Flags().Changed("steps") && cmd.Flags().Changed("duration"):
		return badInputf("--steps and --duration both say how far to go; keep one")
	case f.steps < 0 || f.steps > maxSteps:
		return badInputf("--steps: %d is out of range; use 0 to %d", f.steps, int64(maxSteps))
	case f.duration < 0 || math.IsNaN(f.duration):
		return badInputf("--duration: %v is not a length of time; use 0 or more seconds", f.duration)
	}
	// An empty world checks these flags, so that their errors are not reported against the scene.
	for _, config := range []mote.Config{{Threads: f.threads}, {Kernel: mote.Kernel(f.kernel)}} {
		if _, err := mote.NewWorld(config); err != nil {
			return badInputf("--%w", err)
		}
	}
	return nil
}

func (f *sceneFlags) stepCount(cmd *cobra.Command, s *scene.Scene, world *mote.World) (int64, error) {
	switch {
	case cmd.Flags().Changed("steps"):
		return f.steps, nil
	case cmd.Flags().Changed("duration"):
		steps := math.Round(f.duration / world.Config().Step)
		if steps > maxSteps {
			return 0, badInputf("--duration: %v seconds is more than %d steps; use less", f.duration, int64(maxSteps))
		}
		return int64(steps), nil
	}
	return max(s.Steps()-world.Steps(), 0), nil
}
