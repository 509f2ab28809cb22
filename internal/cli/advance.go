package cli

import (
	"fmt"
	"io"
	"os"
	"time"

	"github.com/spf13/cobra"
	"github.com/vbauerster/mpb/v8"
	"github.com/vbauerster/mpb/v8/decor"
	"golang.org/x/term"
)

// stepTiming counts the steps that advance has taken, and their time.
type stepTiming struct {
	taken    int64         // steps so far
	stepping time.Duration // wall time inside World.Step
	quiet    bool          // no progress bar, even on a terminal
}

// advance takes the simulation's steps. It calls visit, if not nil, with the
// state before the first step and after each one. On Ctrl-C it returns
// errInterrupted, with the world whole and as visit last saw it.
func (s *simulation) advance(cmd *cobra.Command, visit func() error) error {
	defer s.crush.warn(cmd)
	defer s.warnOfDrops(cmd)
	tick, finish := s.startProgress(cmd.ErrOrStderr())
	defer finish()
	for {
		if visit != nil {
			if err := visit(); err != nil {
				return err
			}
		}
		if s.taken == s.steps {
			return nil
		}
		if cmd.Context().Err() != nil {
			return fmt.Errorf("%w after %d of %d steps", errInterrupted, s.taken, s.steps)
		}
		start := time.Now()
		err := s.world.Step()
		s.stepping += time.Since(start)
		if err != nil {
			return err
		}
		s.taken++
		s.crush.observe(s.world)
		tick()
	}
}

// warnOfDrops says, once, that the world refused some particles, or had no room left for some.
func (s *simulation) warnOfDrops(cmd *cobra.Command) {
	stats := s.world.Stats()
	if stats.Buried > 0 {
		cmd.PrintErrf("mote: warning: %s particles were removed, since a solid appeared over them and left them no free place\n", grouped(stats.Buried))
	}
	if dropped := stats.Dropped; dropped > 0 {
		cmd.PrintErrf("mote: warning: %s particles were dropped, for lack of capacity (%s) or of room; emit fewer, raise capacity, or give them more room\n",
			grouped(dropped), grouped(int64(s.world.Config().Capacity)))
	}
}

// progressInterval is how often the bar hears of progress, which costs more than a small step.
const progressInterval = 50 * time.Millisecond

// startProgress shows a bar if out is a terminal. finish erases it.
func (s *simulation) startProgress(out io.Writer) (tick, finish func()) {
	if s.quiet || s.steps == s.taken || !isTerminal(out) {
		return func() {}, func() {}
	}
	begun := s.taken // in an earlier process, whose speed is unknown
	progress := mpb.New(mpb.WithOutput(out), mpb.WithWidth(40))
	bar := progress.New(s.steps-begun, mpb.BarStyle().Lbound("").Filler("━").Tip("━").Padding("·").Rbound(""),
		mpb.PrependDecorators(decor.CountersNoUnit("step %d/%d")),
		mpb.AppendDecorators(decor.Percentage(), decor.AverageETA(decor.ET_STYLE_GO, decor.WCSyncSpace), decor.Name(" left")),
		mpb.BarRemoveOnComplete())
	var told time.Time
	tick = func() {
		if time.Since(told) > progressInterval {
			told = time.Now()
			bar.SetCurrent(s.taken - begun)
		}
	}
	return tick, func() {
		bar.Abort(true)
		progress.Wait()
	}
}

func isTerminal(out io.Writer) bool {
	file, ok := out.(*os.File)
	return ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb"
}
