package cli

import (
	"os"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/mote-engine/mote/internal/atomicfile"
	"github.com/mote-engine/mote/internal/format/snapfile"
	"github.com/mote-engine/mote/internal/output"
)

// savedRun is what the command adds to a snapshot. Its keys are part of the file format.
type savedRun struct {
	Outputs output.State `key:"outputs"`
	// Unfinished is nil if the run took all its steps.
	Unfinished *savedProgress `key:"unfinished"`
}

// savedProgress is how far a run had come when it was stopped, or at a checkpoint.
type savedProgress struct {
	Steps    int64         `key:"steps"`
	Taken    int64         `key:"taken"`
	Stepping time.Duration `key:"stepping"`
	Crush    crushWatch    `key:"crush"`
}

func (r *savedRun) section() snapfile.Section {
	return snapfile.Section{Name: "run", Optional: true, Value: r}
}

// readSavedRun returns what the command added to the snapshot of that name. Any other scene has the zero value.
func readSavedRun(name string) (saved savedRun, err error) {
	if atomicfile.IsStream(name) {
		return saved, nil // which cannot be read twice
	}
	data, _ := os.ReadFile(name) // a built-in scene has no file
	if !snapfile.Is(data) {
		return saved, nil
	}
	if err := snapfile.Read(data, saved.section(), "world"); err != nil {
		return saved, badInputf("%s: %w", name, err)
	}
	if p := saved.Unfinished; p != nil && (p.Taken < 0 || p.Taken > p.Steps || p.Steps > maxSteps || p.Stepping < 0) {
		return saved, badInputf("%s: the snapshot is invalid: its run is at step %d of %d", name, p.Taken, p.Steps)
	}
	return saved, nil
}

// saysHowFar reports whether the flags choose the step at which to end.
func (f *sceneFlags) saysHowFar(cmd *cobra.Command) bool {
	setsDuration := func(override string) bool {
		path, _, _ := strings.Cut(override, "=")
		return strings.TrimSpace(path) == "duration"
	}
	return cmd.Flags().Changed("steps") || cmd.Flags().Changed("duration") || slices.ContainsFunc(f.set, setsDuration)
}

func (s *simulation) progress() *savedProgress {
	return &savedProgress{Steps: s.steps, Taken: s.taken, Stepping: s.stepping, Crush: s.crush}
}

// continueFrom makes the simulation the rest of a run that did not finish.
func (s *simulation) continueFrom(p *savedProgress) {
	s.steps = p.Steps
	s.taken = p.Taken
	s.stepping = p.Stepping
	s.crush = p.Crush
}

// warnOfGaps says which files can no longer be continued, once the snapshot that was resumed is saved over.
func (f *runFlags) warnOfGaps(cmd *cobra.Command, saved output.State) {
	const warning = "mote: warning: the snapshot was saved with --%s %s, which this run does not continue; give that flag again to keep it whole\n"
	if saved.Particles != nil && f.out == "" {
		cmd.PrintErrf(warning, "out", printable(saved.Particles.Name))
	}
	if saved.Stats != nil && f.stats == "" {
		cmd.PrintErrf(warning, "stats", printable(saved.Stats.Name))
	}
	if saved.Plot != nil && f.plot == "" {
		cmd.PrintErrf(warning, "plot", "FILE")
	}
}
